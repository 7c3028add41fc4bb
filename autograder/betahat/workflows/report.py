"""`betahat report`."""

from pathlib import Path

from betahat.classroom.folder import Classroom
from betahat.classroom.gradebook import open_class
from betahat.course.folder import Course
from betahat.files import write_atomically
from betahat.output.feedback import write_pages
from betahat.output.report import render_report
from betahat.workflows.opening import current_grades
from betahat.workflows.reporting import Reporter, near


def report(course: Course, lesson: str, reporter: Reporter) -> Path:
    classroom = Classroom(course)
    manifest = classroom.manifest(course.choose([lesson])[0])
    with classroom.locked(), open_class(classroom) as book:
        grades = current_grades(book, manifest, reporter)
        reporter.warn(grades.problems)
        write_atomically(classroom.report(lesson), render_report(grades, write_pages(grades)))
    reporter.say(f"Class report: {near(classroom.report(lesson))}")
    return classroom.report(lesson)
