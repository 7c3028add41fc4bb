"""Building a lesson's bundle: for a hand-out, for self-study, or with the hidden keys."""

from __future__ import annotations

import json
import re
from dataclasses import replace
from itertools import compress
from zipfile import ZIP_DEFLATED

from betahat.checker.arguments import compacted
from betahat.checker.bundle import INDEX, Bundle, index_file
from betahat.checker.key import FunctionKey, key_codec
from betahat.course.authoring import Exercise, Guess
from betahat.course.extraction import extract_source
from betahat.course.lessons import AuthoredLesson
from betahat.course.recording import PUBLIC_SEED, earlier_results, record
from betahat.course.support import shipped_code
from betahat.errors import BetahatError
from betahat.files import zipped


def public_bundle(lesson: AuthoredLesson) -> Bundle:
    course = lesson.course
    notebook = course.notebook(lesson.name)
    files = {INDEX: index_file(lesson.name, notebook.name, lesson.questions)}
    for path in (notebook.with_name("figures.py"), course.solutions(lesson.name) / "public.py"):
        if path.is_file():
            files[path.name] = path.read_bytes()
    code = "\n".join(c["source"] for c in lesson.notebook["cells"] if c["cell_type"] == "code")
    for name in sorted(set(re.findall(r"""lesson\.data\(["']([\w-]+)["']\)""", code))):
        path = course.root / "datasets" / f"{name}.csv"
        if not path.is_file():
            raise BetahatError(
                f"{lesson.name}: the notebook asks for datasets/{path.name}, which is missing."
            )
        files[f"data/{path.name}"] = path.read_bytes()
    for exercise in lesson.exercises:
        key = record(lesson, exercise, PUBLIC_SEED)
        key = replace(key, earlier_results=earlier_results(lesson, key))
        files[f"public/{key.name}.json"] = _as_json(key)
    return Bundle(files)


def with_hidden_keys(bundle: Bundle, lesson: AuthoredLesson, seed: int) -> Bundle:
    hidden, copy = {}, Bundle(bundle.files)  # A bundle that has loaded its keys cannot be pickled.
    for exercise in lesson.exercises:
        public = copy.key(exercise.name).cases
        key = _only_new_cases(record(lesson, exercise, seed), [c.encoded_args for c in public])
        hidden[f"hidden/{key.name}.json"] = _as_json(key)
    cells = solution_cells(lesson).values()
    solution = "\n\n\n".join(["import numpy as np\nimport pandas as pd", *cells])
    return Bundle(bundle.files | hidden | {"solution.py": solution.encode()})


def _only_new_cases(key: FunctionKey, public_args: list[object]) -> FunctionKey:
    """A case that does not depend on the seed has been run already, among the public ones."""
    seen = set(map(json.dumps, public_args))
    is_new = [json.dumps(compacted(case.encoded_args)) not in seen for case in key.cases]
    if not any(is_new):
        return key
    mistakes = [replace(m, replies=list(compress(m.replies, is_new))) for m in key.mistakes]
    return replace(key, cases=list(compress(key.cases, is_new)), mistakes=mistakes)


def with_worked_answers(bundle: Bundle, lesson: AuthoredLesson) -> Bundle:
    return Bundle(bundle.files | {"worked.json": json.dumps(worked_answers(lesson)).encode()})


def solution_cells(lesson: AuthoredLesson) -> dict[str, str]:
    return {
        e.name: extract_source(lesson.solution(e.name), e.name, lesson.declared).cell(True)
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


def support_file(bundle: Bundle, method: int = ZIP_DEFLATED) -> bytes:
    """The bundle with the code that reads it, as a zip that Python can import from."""
    return zipped(shipped_code() | bundle.files, method)


def _as_json(key: FunctionKey) -> bytes:
    return json.dumps(key_codec({}).dump(key), separators=(",", ":")).encode()
