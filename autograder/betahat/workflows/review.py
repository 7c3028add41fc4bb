"""`betahat review`: formgrader on the classroom."""

from __future__ import annotations

from collections.abc import Sequence

from betahat.classroom.folder import Classroom
from betahat.classroom.grades import GradeStatus
from betahat.course.folder import Course
from betahat.output.feedback import write_pages
from betahat.workflows.export import released_manifests
from betahat.workflows.jupyter import serve
from betahat.workflows.reporting import Reporter

# Formgrader's pages may load nothing from outside the server. They do not need MathJax.
OFFLINE = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'self'"


def review(course: Course, options: Sequence[str], reporter: Reporter) -> None:
    classroom = Classroom(course)
    manifests = released_manifests(classroom)
    reporter.say("Marks are saved as you enter them. Press Ctrl-C twice when you are done.")
    headers = {"headers": {"Content-Security-Policy": OFFLINE}}
    options = [f"--ServerApp.tornado_settings={headers}", *options]
    serve(classroom.root, "/formgrader/gradebook", options, {}, extensions=["formgrader"])
    with classroom.locked():
        statuses = [
            s.status for manifest in manifests.values() for s in write_pages(classroom, manifest)
        ]
    left = statuses.count(GradeStatus.NEEDS_REVIEW)
    reporter.say(f"Feedback pages are up to date. {left} submission(s) still have answers to mark.")
