"""`betahat review`: formgrader on the classroom."""

from __future__ import annotations

from collections.abc import Sequence

from betahat.commands.export import refreshed, released_editions
from betahat.commands.jupyter import serve
from betahat.commands.terminal import out
from betahat.course.folder import Course
from betahat.gradebook.classroom import Classroom

# Formgrader's pages may load nothing from outside the server. They do not need MathJax.
OFFLINE = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'self'"


def review(course: Course, options: Sequence[str]) -> None:
    classroom = Classroom(course)
    editions = released_editions(classroom)
    out.print("Marks are saved as you enter them. Press Ctrl-C twice when you are done.")
    headers = {"headers": {"Content-Security-Policy": OFFLINE}}
    options = [f"--ServerApp.tornado_settings={headers}", *options]
    serve(classroom.root, "/formgrader/gradebook", options, {}, extensions=["formgrader"])
    with classroom.locked():
        statuses = [
            s.status for edition in editions.values() for s in refreshed(classroom, edition)
        ]
    left = statuses.count("needs-review")
    out.print(f"Feedback pages are up to date. {left} submission(s) still have answers to mark.")
