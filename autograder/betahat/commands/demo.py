"""`betahat demo`: a whole lesson's grading, on a synthetic class."""

from __future__ import annotations

import json
import time
from itertools import count
from pathlib import Path

from betahat.commands.export import report
from betahat.commands.grade import grade
from betahat.commands.release import release
from betahat.commands.terminal import near, out, safe
from betahat.course.folder import Course, copy_course
from betahat.files import write_whole
from betahat.gradebook.classroom import Classroom
from betahat.run.confinement import unavailable

LESSON = "lm"
CLASS_SIZE = 30


def demo(folder: Path | None) -> Path:
    """Returns the class report."""
    names = (Path(f"betahat-demo{f'-{n}' * (n > 1)}") for n in count(1))
    folder = folder or next(name for name in names if not name.exists())
    copy_course(folder)
    course = Course.at(folder)
    out.print(safe(f"Made a copy of the course in {folder}"))
    release(course, [LESSON])
    submissions = course.root / "sample-class"
    write_class(course, LESSON, submissions, CLASS_SIZE)
    out.print(safe(f"Wrote {CLASS_SIZE} synthetic students' notebooks to {near(submissions)}\n"))
    began = time.monotonic()
    # These notebooks hold only the course's own code, so they are safe to run anywhere.
    grade(course, LESSON, [submissions], as_json=False, confined=not unavailable())
    out.print(f"Grading took {time.monotonic() - began:.1f} s.")
    return report(course, LESSON)


def write_class(course: Course, lesson: str, folder: Path, size: int, seed: int = 0) -> None:
    from betahat.course.lessons import load_lesson
    from betahat.demo.synthetic import synthetic_class

    classroom = Classroom(course)
    released = classroom.root / "release" / lesson / classroom.edition(lesson).notebook
    students = synthetic_class(
        load_lesson(course, lesson), json.loads(released.read_bytes()), size, seed
    )
    for student, notebook in students:
        write_whole(folder / f"{student}.ipynb", notebook)
