"""Finds the work in a saved notebook, and runs its cells. A hand-out carries this folder too."""
