"""Putting a submission before the judge, which lives in `student/` so that notebooks share it."""
