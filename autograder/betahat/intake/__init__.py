"""Parses what an instructor downloaded. It stores nothing."""
