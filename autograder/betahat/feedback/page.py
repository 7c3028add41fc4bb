"""One self-contained page for each student. It holds no hidden case and no solution."""

from __future__ import annotations

from betahat.feedback.markup import templates
from betahat.files import write_whole
from betahat.gradebook.classroom import Classroom
from betahat.gradebook.standing import Standing
from betahat.intake.mirror import TIMESTAMP
from betahat.intake.times import timestamp
from betahat.release.edition import Edition


def render_page(edition: Edition, standing: Standing) -> str:
    # Ordinary nbgrader answer cells earn their points through tests that have other names.
    named = {item.name for item in edition.items}
    others = [c.name for c in edition.cells if c.role == "solution" and c.name not in named]
    in_prose = {cell.name for cell in edition.cells if cell.role == "written"}
    page = templates().get_template("feedback.html")
    return page.render(edition=edition, standing=standing, others=others, in_prose=in_prose)


def write_page(classroom: Classroom, edition: Edition, standing: Standing) -> None:
    attempt = standing.attempt
    path = classroom.feedback(edition, attempt.student)
    if standing.status == "not-graded":
        return
    write_whole(path, render_page(edition, standing))
    # nbgrader takes a folder to be up to date when its timestamp is the submission's.
    for folder in (path.parent, classroom.autograded(edition, attempt.student).parent):
        if attempt.handed_in and folder.exists():
            write_whole(folder / TIMESTAMP, timestamp(attempt.handed_in))
        else:
            (folder / TIMESTAMP).unlink(missing_ok=True)
