"""Opening a course folder. What an earlier betahat stored there is brought up to date first."""

from pathlib import Path

from betahat.classroom.folder import Classroom
from betahat.classroom.migration import migrate_classroom
from betahat.course.folder import SETTINGS, Course
from betahat.course.migration import migrate_course
from betahat.errors import BetahatError


def find_course(start: Path) -> Course | None:
    if course := Course.around(start):
        migrate_classroom(Classroom(course))
        migrate_course(course)
    return course


def open_course(start: Path) -> Course:
    if course := find_course(start):
        return course
    raise BetahatError(
        f"There is no {SETTINGS} in this folder or above it. "
        "Go to your course folder, or make one with `betahat init DIR`."
    )
