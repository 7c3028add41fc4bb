"""What each command does. `betahat.cli` imports one only when it is called."""
