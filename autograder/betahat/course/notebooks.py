"""Joining a notebook with its solutions: nbgrader's source and release notebooks."""

from __future__ import annotations

import base64
import copy
import re
import textwrap
from dataclasses import dataclass, replace
from typing import Any
from zipfile import ZIP_STORED

import nbformat

from betahat.checker.bundle import SUFFIX, Bundle
from betahat.course import inputs
from betahat.course.authoring import Exercise, Guess, Written
from betahat.course.bundles import support_file
from betahat.course.cells import Cell, answer_in, check_in, is_illustration, is_setup
from betahat.course.extraction import extract_source, split_function
from betahat.course.lessons import AuthoredLesson
from betahat.errors import BetahatError
from betahat.submission import support_cell
from betahat.submission.manifest import MANIFEST_FILE, Manifest, dump_manifest, graded_cell
from betahat.submission.template import SETUP, Role, TemplateCell

PLACEHOLDER = "*Double-click here, and replace this line with your answer.*"
OPENING = re.compile(r"^.*= open_lesson\(.*\n?", re.M)


@dataclass(frozen=True)
class Notebooks:
    source: Any
    release: Any
    manifest: Manifest

    def handout_bundle(self, public: Bundle) -> Bundle:
        """`public` with the lesson as students see it, against which `betahat check` repairs."""
        cells = [
            replace(
                cell,
                cell=released,
                source=released.source if cell.role is Role.ASSERTS else cell.source,
            )
            for cell, released in zip(self.manifest.cells, self.release.cells)
        ]
        manifest = replace(self.manifest, cells=cells, guides={}, rubrics={})
        return Bundle(public.files | {MANIFEST_FILE: dump_manifest(manifest)})

    def handout(self, public: Bundle) -> Any:
        """The release notebook, with the support file packed into it."""
        from nbgrader.utils import compute_checksum

        notebook = copy.deepcopy(self.release)
        for cell, template in zip(notebook.cells, self.manifest.cells):
            if template.role is Role.SUPPORT:
                # It is compressed as a whole, which gives fewer bytes than file by file.
                packed = support_file(self.handout_bundle(public), ZIP_STORED)
                cell.source = support_cell.with_support(cell.source, packed)
                cell.metadata.nbgrader.checksum = compute_checksum(cell)
        return notebook


def _with_support_cell(lesson: AuthoredLesson) -> list[Cell]:
    """The author's cells. Above the set-up goes a new one, which takes over opening the lesson."""
    cells = list(lesson.notebook["cells"])
    for at, cell in enumerate(cells):
        if is_setup(cell):
            opening = OPENING.findall(cell["source"])[0].strip()
            code = support_cell.CODE.format(file=f"{lesson.name}{SUFFIX}", opening=opening)
            new = {"id": _support_id(lesson), "metadata": support_cell.METADATA, "source": code}
            return [*cells[:at], cell | new, *cells[at:]]
    return cells


def _support_id(lesson: AuthoredLesson) -> str:
    return f"support-{lesson.name}"[:64]


def build_notebooks(lesson: AuthoredLesson) -> Notebooks:
    from nbgrader import preprocessors as steps

    authored = _with_support_cell(lesson)
    source = nbformat.from_dict(copy.deepcopy(lesson.notebook | {"cells": authored}))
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
        if name := answer_in(original, lesson.declared):
            cell.source = _blank(lesson.declared[name], original["source"])
        if cell.metadata.get("nbgrader", {}).get("solution"):  # A picture may be an answer too.
            cell.pop("attachments", None)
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
    written = [entry for entry in lesson.declared.values() if isinstance(entry, Written)]
    guides = {
        entry.name: f"**Model answer.** {entry.model_answer}"
        + f"\n\n**Marking guide.** {entry.marking_guide}" * bool(entry.marking_guide)
        for entry in written
    }
    for cell, solved in zip(cells, source.cells):
        if cell.role is Role.WRITTEN and cell.name not in guides:
            guides[cell.name] = f"**Model answer.** {solved.source}"
    is_ordinary = any("nbgrader" in cell["metadata"] for cell in authored)
    companions = {
        file.relative_to(path.parent).as_posix(): base64.b64encode(file.read_bytes()).decode()
        for file in lesson.course.companions(lesson.name)
        if is_ordinary and file.name not in ("figures.py", "autotests.yml")
    }
    fingerprint = inputs.fingerprint(lesson.course, lesson.name)
    manifest = Manifest(
        lesson.name,
        path.name,
        fingerprint,
        lesson.questions,
        cells,
        release.metadata,
        guides,
        companions,
        {entry.name: [(item.share, item.words) for item in entry.rubric] for entry in written},
    )
    return Notebooks(source, release, manifest)


def _source_at_grading(role: Role, original: Cell, kept: Cell, released: Cell) -> str:
    if role in (
        Role.GIVEN,
        Role.CHECK,
    ):  # As its author wrote it.
        return str(original["source"])
    return str((kept if role is Role.ASSERTS else released)["source"])


def _join(lesson: AuthoredLesson, cell: Any) -> tuple[Role, str]:
    """Give one cell its nbgrader metadata and hidden parts. Returns its role and name."""
    questions = {question.name: question for question in lesson.questions}
    if name := answer_in(cell, lesson.declared):
        question = questions[name]
        cell.source = _solved(lesson, lesson.declared[name], cell.source)
        _mark(
            cell,
            name,
            solution=True,
            points=question.points if isinstance(lesson.declared[name], Written) else None,
        )
        return Role(question.kind), name
    if name := check_in(cell):
        cell.source += f'\n### BEGIN HIDDEN TESTS\nlesson.score("{name}")\n### END HIDDEN TESTS'
        _mark(cell, graded_cell(questions[name]), points=questions[name].points)
        return Role.CHECK, graded_cell(questions[name])
    if cell.id == _support_id(lesson):
        _mark(cell, Role.SUPPORT.value)
        return Role.SUPPORT, Role.SUPPORT.value
    if is_setup(cell):
        rest = OPENING.sub("", cell.source).replace("from betahat import open_lesson\n", "")
        cell.source = re.sub(r"\n{4,}", "\n\n", rest).strip()
        _mark(cell, SETUP)
        return Role.GIVEN, SETUP
    ordinary = cell.metadata.get("nbgrader", {})
    name = ordinary.get("grade_id", "")
    if name in questions:
        ordinary["points"] = questions[name].points
    if cell.cell_type != "code":
        return Role.WRITTEN if ordinary.get("solution") else Role.PROSE, name
    if is_illustration(cell):
        return Role.ILLUSTRATION, name
    for flag, role in (
        ("solution", Role.SOLUTION),
        ("grade", Role.ASSERTS),
        ("locked", Role.LOCKED),
    ):
        if ordinary.get(flag):
            return role, name
    return Role.GIVEN, name


def _mark(cell: Any, name: str, solution: bool = False, points: float | None = None) -> None:
    cell.metadata["nbgrader"] = nbformat.from_dict(
        {"schema_version": 3, "grade_id": name, "grade": points is not None}
        | {"solution": solution, "locked": not solution, "task": False}
        | ({} if points is None else {"points": points})
    )


def _blank(entry: Exercise | Guess | Written, typed: str) -> str:
    """An answer cell for the hand-out, without any answer that the author typed into it."""
    if isinstance(entry, Written):
        return PLACEHOLDER
    if isinstance(entry, Guess):
        return re.sub(rf"""^{entry.name} = ["'].["']""", f'{entry.name} = "?"', typed, flags=re.M)
    return typed


def _solved(lesson: AuthoredLesson, entry: Exercise | Guess | Written, stub: str) -> str:
    if isinstance(entry, Written):
        return entry.model_answer
    if isinstance(entry, Guess):
        return f'### BEGIN SOLUTION\n{entry.name} = "{entry.right}"\n### END SOLUTION'
    solution = extract_source(lesson.solution(entry.name), entry.name, lesson.declared)
    _, docstring, _ = split_function(stub)
    helpers = [textwrap.indent(helper, "    ") + "\n" for helper in solution.helpers]
    hidden = ["    ### BEGIN SOLUTION", *helpers, solution.body, "    ### END SOLUTION"]
    return "\n".join(filter(None, [solution.untyped_signature, docstring, *hidden]))
