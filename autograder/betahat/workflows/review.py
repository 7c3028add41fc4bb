"""`betahat review`: formgrader on the classroom."""

from __future__ import annotations

from collections.abc import Sequence

from betahat.classroom.folder import Classroom
from betahat.classroom.gradebook import open_class
from betahat.course.folder import Course
from betahat.workflows.jupyter import serve
from betahat.workflows.opening import refresh, released_manifests
from betahat.workflows.reporting import Reporter

# Formgrader's pages may load nothing from outside the server. They do not need MathJax.
OFFLINE = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'self'"


def review(course: Course, options: Sequence[str], reporter: Reporter) -> None:
    classroom = Classroom(course)
    released_manifests(classroom)
    reporter.say("Marks are saved as you enter them. Press Ctrl-C twice when you are done.")
    headers = {"headers": {"Content-Security-Policy": OFFLINE}}
    options = [f"--ServerApp.tornado_settings={headers}", *options]
    serve(classroom.root, "/formgrader/gradebook", options, {}, extensions=["formgrader"])
    classroom = Classroom(Course.at(course.root))
    with classroom.locked(), open_class(classroom) as book:
        refresh(book, reporter)
