"""Running a lesson in a real kernel, with the right answers typed in."""

from __future__ import annotations

import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError

from betahat.checker.bundle import SUFFIX
from betahat.checker.record import MIME_TYPE
from betahat.course.bundles import public_bundle, solution_cells, support_file
from betahat.course.lessons import AuthoredLesson
from betahat.course.notebooks import build_notebooks
from betahat.errors import BetahatError
from betahat.files import write_atomically
from betahat.submission.template import Role

CELL_SECONDS = 600
ABOUT_PROGRESS = re.compile(r"^lesson\.(summary|check_saved)\(", re.MULTILINE)


@dataclass(frozen=True)
class SolvedCell:
    role: Role
    name: str
    # What a learner is given, and the notebook cell once it is solved.
    given: str
    cell: Any


@dataclass(frozen=True)
class Walkthrough:
    lesson: AuthoredLesson
    steps: list[SolvedCell]
    # What the kernel finds in its folder.
    files: dict[str, bytes]


def solved(lesson: AuthoredLesson) -> Walkthrough:
    notebooks, solutions = build_notebooks(lesson), solution_cells(lesson)
    steps = []
    for template, cell in zip(notebooks.manifest.cells, notebooks.source.cells):
        if template.role in (Role.GIVEN, Role.CHECK):
            given = cell.source = template.source
        elif template.role is Role.ASSERTS:
            given = cell.source = template.released
        else:
            given = template.released
            unmarked = re.sub(r"(?m)^ *### (BEGIN|END) SOLUTION *\n?", "", cell.source)
            cell.source = solutions.get(template.name, unmarked)
        if not (cell.cell_type == "code" and ABOUT_PROGRESS.search(given)):
            cell.metadata.pop("tags", None)  # Grading skips the figures; here they are wanted.
            steps.append(SolvedCell(template.role, template.name, given, cell))
    folder = lesson.course.notebook(lesson.name).parent
    files = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in lesson.course.companions(lesson.name)
    }
    files[f"{lesson.name}{SUFFIX}"] = support_file(public_bundle(lesson))
    return Walkthrough(lesson, steps, files)


def run(walkthrough: Walkthrough) -> Walkthrough:
    """Fill in the outputs. A lesson that crashes or fails its own check is not published."""
    name = walkthrough.lesson.name
    notebook = nbformat.v4.new_notebook()
    notebook.cells = [step.cell for step in walkthrough.steps]
    # With no folders to search, the kernel is this Python and not one that the user installed.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))

    def stop_at_error(cell: Any, execute_reply: Any, **_: Any) -> None:
        error = execute_reply["content"]
        raise BetahatError(
            f"{name}: this cell fails with {error['ename']}: {error['evalue']}\n{cell.source}"
        )

    client = NotebookClient(
        notebook,
        kernel,
        timeout=CELL_SECONDS,
        startup_timeout=CELL_SECONDS,
        store_widget_state=False,
        on_cell_error=stop_at_error,
    )
    with tempfile.TemporaryDirectory() as folder:
        for file, content in walkthrough.files.items():
            write_atomically(Path(folder, file), content)
        try:
            client.execute(cwd=folder, cleanup_kc=True, stderr=subprocess.DEVNULL)
        except (CellTimeoutError, DeadKernelError) as error:
            raise BetahatError(f"{name} does not run to its end. {error}") from None
    for step in walkthrough.steps:
        if step.role is Role.CHECK:
            card = step.cell.outputs[-1].data
            if not any(check["credit"] == 1 for check in card.get(MIME_TYPE, [])):
                raise BetahatError(f"{name}: a solution fails its check.\n{card['text/plain']}")
    return walkthrough
