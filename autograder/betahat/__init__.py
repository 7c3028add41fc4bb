"""Lessons in linear regression, with an autograder that names the mistake."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from betahat.student.lesson import Lesson


def open_lesson(name: str) -> Lesson:
    """Open a lesson's data, figures, checks and hints for the notebook that calls this."""
    # Imported late, so that the command line starts without the scientific stack.
    from betahat.student.lesson import Lesson

    return Lesson.open(name)
