"""Recovering a student's work from whatever state their notebook is in."""
