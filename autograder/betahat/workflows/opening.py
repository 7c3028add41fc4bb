"""Opening a course folder. What an earlier betahat stored there is brought up to date first."""

from pathlib import Path

from betahat.classroom.folder import Classroom
from betahat.classroom.gradebook import Gradebook
from betahat.classroom.grades import GradeStatus, LessonGrades
from betahat.classroom.migration import migrate_classroom
from betahat.classroom.showing import settle
from betahat.course import inputs
from betahat.course.folder import SETTINGS, Course
from betahat.course.migration import migrate_course
from betahat.errors import BetahatError
from betahat.output.feedback import write_pages
from betahat.submission.manifest import Manifest
from betahat.workflows.reporting import Reporter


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


def released_manifests(classroom: Classroom) -> dict[str, Manifest]:
    if manifests := classroom.released():
        return manifests
    raise BetahatError("No lesson is released yet. Start with `betahat release`.")


def current_grades(book: Gradebook, manifest: Manifest, reporter: Reporter) -> LessonGrades:
    grades, warnings = settle(book, manifest)
    name = manifest.lesson
    if grades.histories and manifest.fingerprint != inputs.fingerprint(book.classroom.course, name):
        warnings.append(
            f"{name} has changed since it was graded. `betahat grade {name}` applies that."
        )
    reporter.warn(warnings)
    return grades


def refresh(book: Gradebook, reporter: Reporter) -> None:
    """Bring nbgrader's rows and every feedback page up to date."""
    for manifest in book.classroom.released().values():
        grades, warnings = settle(book, manifest)
        statuses = [grade.status for grade in write_pages(grades)]
        if waiting := statuses.count(GradeStatus.NOT_GRADED):
            warnings.append(
                f"{manifest.lesson}: {waiting} to grade. Run `betahat grade {manifest.lesson}`."
            )
        reporter.warn(warnings)
