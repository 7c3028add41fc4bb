"""The walkthroughs: every lesson solved and run, as a static site."""
