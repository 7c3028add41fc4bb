"""How long `lesson.check` takes in a real kernel, on every right and wrong sample answer."""

import json
from pathlib import Path

import nbclient
import nbformat

from betahat.course.folder import Course
from betahat.course.lessons import load_lesson
from betahat.course.samples import as_typed

TIMER = """
import json, time
_seconds = []
for _name, _source in {answers!r}:
    _solution = globals()[_name]
    exec(_source)
    _began = time.perf_counter()
    lesson.check(_name)
    _seconds.append(time.perf_counter() - _began)
    globals()[_name] = _solution
print(json.dumps(_seconds))
"""


def check_seconds(course: Course, name: str) -> list[float]:
    """The student's own code is included, and so is each exercise's first, cold check."""
    lesson, folder = load_lesson(course, name), Path(course.root, "classroom", "source", name)
    notebook = nbformat.read(folder / course.notebook(name).name, 4)
    answers = [(s.exercise, as_typed(lesson, s.exercise, s.function)) for s in lesson.samples]
    notebook.cells = [cell for cell in notebook.cells if "lesson.check(" not in cell.source]
    notebook.cells.append(nbformat.v4.new_code_cell(TIMER.format(answers=answers)))
    nbclient.execute(notebook, cwd=str(folder), extra_arguments=["--log-level=ERROR"])
    return list(json.loads(notebook.cells[-1].outputs[-1].text))
