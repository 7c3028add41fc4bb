"""The marking page, which is served by `betahat review` or written as an offline file."""
