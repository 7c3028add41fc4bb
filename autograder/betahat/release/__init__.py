"""From a course to its keys, nbgrader notebooks and hand-outs, with proof that they work."""
