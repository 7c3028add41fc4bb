"""Warm, confined processes in which submissions run."""
