"""The record of a class: an nbgrader course root, written a whole submission at a time."""
