"""Reads what an author wrote, and builds keys and hand-outs from it."""
