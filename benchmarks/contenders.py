"""betahat and stock nbgrader, each set up on its own copy of one released course."""

import os
import shutil
import sqlite3
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

PROGRAMS = Path(sys.executable).parent
ENVIRONMENT = os.environ | {"PATH": f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"}
ENVIRONMENT.pop("PYTHONDONTWRITEBYTECODE", None)
SCORES = """SELECT student_id, cell.name, auto_score FROM grade
    JOIN base_cell AS cell ON cell.id = cell_id
    JOIN submitted_notebook AS handed ON handed.id = grade.notebook_id
    JOIN submitted_assignment AS submission ON submission.id = handed.assignment_id"""

Work = Mapping[str, bytes]


@dataclass(frozen=True)
class Run:
    seconds: float
    # The most that the command's own process held.
    megabytes: float


def run(folder: Path, *command: object, may_fail: bool = False) -> Run:
    began, most = time.perf_counter(), 0
    quiet = subprocess.DEVNULL
    process = psutil.Popen(
        [*map(str, command)], cwd=folder, env=ENVIRONMENT, stdout=quiet, stderr=quiet
    )
    while process.poll() is None:
        with suppress(psutil.Error):
            most = max(most, process.memory_info().rss)
        time.sleep(min(0.02, (time.perf_counter() - began) / 100))
    if process.returncode and not may_fail:
        raise SystemExit(f"{' '.join(map(str, command))} failed in {folder}")
    return Run(time.perf_counter() - began, most / 1e6)


def scores(classroom: Path) -> dict[tuple[str, str], float | None]:
    with closing(sqlite3.connect(classroom / "gradebook.db")) as database:
        return {(student, cell): score for student, cell, score in database.execute(SCORES)}


class Ours:
    def __init__(self, released: Path, folder: Path, lesson: str) -> None:
        self.root, self.lesson = Path(shutil.copytree(released, folder)), lesson
        self.classroom = self.root / "classroom"
        (self.root / "class").mkdir()

    def grade(self, work: Work) -> Run:
        for student, notebook in work.items():
            (self.root / "class" / f"{student}.ipynb").write_bytes(notebook)
        return run(self.root, "betahat", "grade", self.lesson, "class")


class Stock:
    """Without our nbgrader_config.py, nbgrader uses its default preprocessors."""

    def __init__(self, released: Path, folder: Path, lesson: str) -> None:
        self.classroom, self.lesson = Path(shutil.copytree(released / "classroom", folder)), lesson
        (self.classroom / "nbgrader_config.py").unlink()
        self.notebook = next((self.classroom / "release" / lesson).glob("*.ipynb")).name

    def grade(self, work: Work, options: Sequence[str] = ()) -> float:
        for student, notebook in work.items():
            folder = self.classroom / "submitted" / student / self.lesson
            folder.mkdir(parents=True)
            (folder / self.notebook).write_bytes(notebook)
        steps = ("autograde", "generate_feedback")
        return sum(run(self.classroom, "nbgrader", s, self.lesson, *options).seconds for s in steps)
