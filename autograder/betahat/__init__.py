"""Lessons in linear regression, with an autograder that names the mistake."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from betahat.student.lesson import Lesson


def open_lesson(name: str) -> Lesson:
    """Open a lesson's data, figures, checks and hints for the notebook that calls this."""
    # Imported late, so that the command line starts without the scientific stack.
    from betahat.student.kit import SUFFIX, Kit
    from betahat.student.lesson import Lesson

    support = Path(f"{name}{SUFFIX}")
    if support.exists():
        kit = Kit.read(support)
    else:  # Not a hand-out, but a notebook opened straight from a course folder.
        from betahat.release.kits import kit_from_nearest_course

        kit = kit_from_nearest_course(name)
    return Lesson(kit, sys._getframe(1).f_globals)
