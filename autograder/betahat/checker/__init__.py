"""Calls a function on cases, and gives the verdict. A hand-out carries a copy of this folder."""
