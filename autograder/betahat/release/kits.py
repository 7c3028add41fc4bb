"""Packing a lesson's support file: for a hand-out, for self-study, or with hidden keys."""

from __future__ import annotations

import json
import re
from dataclasses import asdict, replace
from itertools import compress
from pathlib import Path

from betahat.course.authoring import Exercise, Guess
from betahat.course.folder import PACKAGE, Course
from betahat.course.lessons import AuthoredLesson, load_lesson
from betahat.course.transplant import transplant
from betahat.errors import BetahatError
from betahat.release.recording import PUBLIC_SEED, earlier_results, record
from betahat.student.key import FunctionKey
from betahat.student.kit import FORMAT, Kit, zipped


def public_kit(lesson: AuthoredLesson) -> Kit:
    course = lesson.course
    notebook = course.notebook(lesson.name)
    manifest = {
        "format": FORMAT,
        "lesson": lesson.name,
        "notebook": notebook.name,
        "items": [asdict(item) for item in lesson.items],
    }
    files = {"lesson.json": json.dumps(manifest).encode()}
    for path in (notebook.with_name("figures.py"), course.solutions(lesson.name) / "public.py"):
        if path.is_file():
            files[path.name] = path.read_bytes()
    code = "\n".join(c["source"] for c in lesson.notebook["cells"] if c["cell_type"] == "code")
    for name in sorted(set(re.findall(r"""lesson\.data\(["']([\w-]+)["']\)""", code))):
        path = course.root / "datasets" / f"{name}.csv"
        if not path.is_file():
            raise BetahatError(f"{lesson.name}: the notebook asks for datasets/{path.name}.")
        files[f"data/{path.name}"] = path.read_bytes()
    for exercise in lesson.exercises:
        key = record(lesson, exercise, PUBLIC_SEED)
        key = replace(key, earlier_results=earlier_results(lesson, key))
        files[f"public/{key.name}.json"] = _as_json(key)
    return Kit(files)


def with_hidden_keys(kit: Kit, lesson: AuthoredLesson, seed: int) -> Kit:
    hidden = {}
    for exercise in lesson.exercises:
        public = json.loads(kit.files[f"public/{exercise.name}.json"])["cases"]
        key = _only_new_cases(record(lesson, exercise, seed), [c["encoded_args"] for c in public])
        hidden[f"hidden/{key.name}.json"] = _as_json(key)
    cells = solution_cells(lesson).values()
    solution = "\n\n\n".join(["import numpy as np\nimport pandas as pd", *cells])
    return Kit(kit.files | hidden | {"solution.py": solution.encode()})


def _only_new_cases(key: FunctionKey, public_args: list[object]) -> FunctionKey:
    """A case that does not depend on the seed has been run already, among the public ones."""
    seen = set(map(json.dumps, public_args))
    is_new = [json.dumps(case.encoded_args) not in seen for case in key.cases]
    if not any(is_new):
        return key
    mistakes = [replace(m, replies=list(compress(m.replies, is_new))) for m in key.mistakes]
    return replace(key, cases=list(compress(key.cases, is_new)), mistakes=mistakes)


def with_worked_answers(kit: Kit, lesson: AuthoredLesson) -> Kit:
    return Kit(kit.files | {"worked.json": json.dumps(worked_answers(lesson)).encode()})


def solution_cells(lesson: AuthoredLesson) -> dict[str, str]:
    return {
        e.name: transplant(lesson.solution(e.name), e.name, lesson.declared).cell(True)
        for e in lesson.exercises
    }


def worked_answers(lesson: AuthoredLesson) -> dict[str, str]:
    """Markdown for each exercise: its solution with the reasoning, or its model answer."""
    cells, worked = solution_cells(lesson), {}
    for name, entry in lesson.declared.items():
        if isinstance(entry, Exercise):
            worked[name] = f"```python\n{cells[name]}\n```\n\n{entry.walkthrough}"
        elif isinstance(entry, Guess):
            worked[name] = f"**({entry.right})** {entry.choices[entry.right]}"
        else:
            worked[name] = f"**A model answer.** {entry.model_answer}"
    return worked


def support_file(kit: Kit) -> bytes:
    """The kit with the code that reads it, as a zip that Python can import from."""
    code = [PACKAGE / "__init__.py", *sorted(PACKAGE.glob("student/*.py"))]
    files = {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in code}
    return zipped(files | kit.files)


def kit_from_nearest_course(name: str) -> Kit:
    course = Course.around(Path.cwd()) or Course.packaged()
    return public_kit(load_lesson(course, course.choose([name])[0]))


def _as_json(key: FunctionKey) -> bytes:
    return json.dumps(key.to_json(), separators=(",", ":")).encode()
