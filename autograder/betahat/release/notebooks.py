"""Joining a notebook with its solutions: nbgrader's source and release notebooks."""

from __future__ import annotations

import base64
import copy
import textwrap
from dataclasses import dataclass, replace
from typing import Any

import nbformat

from betahat.course.authoring import Exercise, Guess, Written
from betahat.course.lessons import AuthoredLesson, Cell, answer_in, check_in, is_setup
from betahat.course.transplant import split_function, transplant
from betahat.errors import BetahatError
from betahat.release.edition import EDITION_FILE, Edition, graded_cell
from betahat.repair.template import TemplateCell
from betahat.student.kit import SUFFIX, Kit

SUPPORT_LINES = """\
import os
import sys

assert os.path.exists("{file}"), (
    "Put {file}, which came with this notebook, in the same folder "
    "(in Colab, upload it under Files), and run this cell again."
)
sys.path.insert(0, os.path.abspath("{file}"))

"""


@dataclass(frozen=True)
class Notebooks:
    source: Any
    release: Any
    edition: Edition

    def handout_kit(self, public: Kit) -> Kit:
        """`public` with the lesson as students see it, against which `betahat check` repairs."""
        cells = [
            replace(
                cell,
                cell=released,
                source=released.source if cell.role == "asserts" else cell.source,
            )
            for cell, released in zip(self.edition.cells, self.release.cells)
        ]
        edition = replace(self.edition, cells=cells, guides={})
        return Kit(public.files | {EDITION_FILE: edition.to_json().encode()})


def with_support_lines(lesson: str, cell: Cell) -> str:
    return SUPPORT_LINES.format(file=f"{lesson}{SUFFIX}") + cell["source"]


def build_notebooks(lesson: AuthoredLesson) -> Notebooks:
    from nbgrader import preprocessors as steps

    authored = lesson.notebook["cells"]
    source = nbformat.from_dict(copy.deepcopy(lesson.notebook))
    roles = [_join(lesson, cell) for cell in source.cells]
    path = lesson.course.notebook(lesson.name)
    resources = {
        "metadata": {"path": str(path.parent)},
        "nbgrader": {"assignment": lesson.name, "notebook": path.stem},
    }

    def through(notebook: Any, *passes: Any) -> Any:
        notebook = copy.deepcopy(notebook)
        try:
            for step in passes:
                notebook, _ = step().preprocess(notebook, resources)
        except Exception as error:
            raise BetahatError(f"{lesson.name}: nbgrader refuses {path.name}: {error}") from None
        return notebook

    source = through(source, steps.InstantiateTests, steps.CheckCellMetadata)
    master = through(source, steps.LockCells, steps.ClearSolutions)
    for cell, original in zip(master.cells, authored):
        if answer_in(original, lesson.declared):
            cell.source = original["source"]
    master = through(master, steps.ComputeChecksums)
    release = through(master, steps.ClearHiddenTests, steps.ClearMarkScheme, steps.ComputeChecksums)
    cells = [
        TemplateCell(
            role,
            name,
            released.source,
            _source_at_grading(role, original, kept, released),
            kept,
        )
        for (role, name), original, kept, released in zip(
            roles, authored, master.cells, release.cells
        )
    ]
    guides = {
        entry.name: f"**Marking guide.** {entry.marking_guide}\n\n"
        f"**Model answer.** {entry.model_answer}"
        for entry in lesson.declared.values()
        if isinstance(entry, Written)
    }
    for cell, solved in zip(cells, source.cells):
        if cell.role == "written" and cell.name not in guides:
            guides[cell.name] = f"**Model answer.** {solved.source}"
    is_ordinary = any("nbgrader" in cell["metadata"] for cell in authored)
    companions = {
        file.relative_to(path.parent).as_posix(): base64.b64encode(file.read_bytes()).decode()
        for file in lesson.course.companions(lesson.name)
        if is_ordinary and file.name not in ("figures.py", "autotests.yml")
    }
    fingerprint = lesson.course.fingerprint(lesson.name)
    edition = Edition(
        lesson.name,
        path.name,
        fingerprint,
        lesson.items,
        cells,
        release.metadata,
        guides,
        companions,
    )
    return Notebooks(source, release, edition)


def _source_at_grading(role: str, original: Cell, kept: Cell, released: Cell) -> str:
    if role in ("given", "check"):  # Without the lines that find the support file or the keys.
        return str(original["source"])
    return str((kept if role == "asserts" else released)["source"])


def _join(lesson: AuthoredLesson, cell: Any) -> tuple[str, str]:
    """Give one cell its nbgrader metadata and hidden parts. Returns its role and name."""
    items = {item.name: item for item in lesson.items}
    if name := answer_in(cell, lesson.declared):
        item = items[name]
        cell.source = _solved(lesson, lesson.declared[name], cell.source)
        _mark(cell, name, solution=True, points=item.points if item.kind == "written" else None)
        return item.kind, name
    if name := check_in(cell):
        cell.source += f'\n### BEGIN HIDDEN TESTS\nlesson.score("{name}")\n### END HIDDEN TESTS'
        _mark(cell, graded_cell(items[name]), points=items[name].points)
        return "check", graded_cell(items[name])
    if is_setup(cell):
        cell.source = with_support_lines(lesson.name, cell)
        _mark(cell, "setup")
        return "given", "setup"
    ordinary = cell.metadata.get("nbgrader", {})
    name = ordinary.get("grade_id", "")
    if name in items:
        ordinary["points"] = items[name].points
    if cell.cell_type != "code":
        return "written" if ordinary.get("solution") else "prose", name
    if "skip-execution" in cell.metadata.get("tags", []):
        return "illustration", name
    for flag, role in (("solution", "solution"), ("grade", "asserts"), ("locked", "locked")):
        if ordinary.get(flag):
            return role, name
    return "given", name


def _mark(cell: Any, name: str, solution: bool = False, points: float | None = None) -> None:
    cell.metadata["nbgrader"] = nbformat.from_dict(
        {"schema_version": 3, "grade_id": name, "grade": points is not None}
        | {"solution": solution, "locked": not solution, "task": False}
        | ({} if points is None else {"points": points})
    )


def _solved(lesson: AuthoredLesson, entry: Exercise | Guess | Written, stub: str) -> str:
    if isinstance(entry, Written):
        return entry.model_answer
    if isinstance(entry, Guess):
        return f'### BEGIN SOLUTION\n{entry.name} = "{entry.right}"\n### END SOLUTION'
    solution = transplant(lesson.solution(entry.name), entry.name, lesson.declared)
    _, docstring, _, _ = split_function(stub)
    helpers = [textwrap.indent(helper, "    ") + "\n" for helper in solution.helpers]
    hidden = ["    ### BEGIN SOLUTION", *helpers, solution.body, "    ### END SOLUTION"]
    return "\n".join(filter(None, [solution.untyped_signature, docstring, *hidden]))
