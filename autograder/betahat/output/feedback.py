"""One self-contained page for each student. It holds no hidden case and no solution."""

from __future__ import annotations

from collections.abc import Iterator

from betahat.classroom.folder import Classroom
from betahat.classroom.grades import Grade, GradeStatus, grades
from betahat.classroom.history import current_attempts
from betahat.files import write_atomically
from betahat.intake.times import TIMESTAMP, timestamp
from betahat.output.markup import templates
from betahat.submission.manifest import Manifest
from betahat.submission.reading import read_pictures
from betahat.submission.template import Role


def render_page(manifest: Manifest, grade: Grade) -> str:
    # Ordinary nbgrader answer cells earn their points through tests that have other names.
    named = {question.name for question in manifest.questions}
    others = [c.name for c in manifest.cells if c.role is Role.SOLUTION and c.name not in named]
    in_prose = {cell.name for cell in manifest.cells if cell.role is Role.WRITTEN}
    page = templates().get_template("feedback.html")
    file, has_pictures = grade.attempt.file, any("](picture:" in a for a in grade.answers.values())
    pictures = read_pictures(file.read_bytes()) if file and has_pictures and file.exists() else {}
    return page.render(
        manifest=manifest, grade=grade, others=others, in_prose=in_prose, pictures=pictures
    )


def write_pages(classroom: Classroom, manifest: Manifest) -> Iterator[Grade]:
    """Bring each student's page up to date, and yield their grade."""
    attempts = current_attempts(classroom.root, manifest.lesson)
    with classroom.database() as database:
        for grade in grades(database, manifest, classroom.course.settings, attempts):
            _write_page(classroom, manifest, grade)
            yield grade


def _write_page(classroom: Classroom, manifest: Manifest, grade: Grade) -> None:
    attempt = grade.attempt
    path = classroom.feedback(manifest, attempt.student)
    if grade.status is GradeStatus.NOT_GRADED:
        return
    write_atomically(path, render_page(manifest, grade))
    # nbgrader takes a folder to be up to date when its timestamp is the submission's.
    for folder in (path.parent, classroom.autograded(manifest, attempt.student).parent):
        if attempt.handed_in and folder.exists():
            write_atomically(folder / TIMESTAMP, timestamp(attempt.handed_in))
        else:
            (folder / TIMESTAMP).unlink(missing_ok=True)
