"""The `classroom/` folder: where things are, its format, its seed and its lock."""

from __future__ import annotations

import json
import secrets
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from betahat.classroom.database import create_gradebook, open_gradebook
from betahat.course.folder import Course
from betahat.errors import BetahatError, NewerFormat, reading
from betahat.files import write_atomically
from betahat.submission.manifest import Manifest, load_manifest

if TYPE_CHECKING:
    from betahat.checker.bundle import Bundle

FORMAT = 2
HEADER, GRADEBOOK = "classroom.json", "gradebook.db"
NBGRADER_CONFIG = """\
# Written by betahat. These lines send formgrader's buttons, and nbgrader's commands, through
# betahat, so that submissions stay confined and hidden tests stay out of feedback.
import os

c = get_config()  # noqa: F821
c.CourseDirectory.root = os.path.dirname(os.path.abspath(__file__))
c.GenerateAssignment.exporter_class = "betahat.gradebook.buttons.Release"
c.Autograde.exporter_class = "betahat.gradebook.buttons.Grade"
c.GenerateFeedback.exporter_class = "betahat.gradebook.buttons.Feedback"
"""


@dataclass(frozen=True)
class Classroom:
    course: Course

    @property
    def root(self) -> Path:
        return self.course.root / "classroom"

    def manifest_file(self, lesson: str) -> Path:
        return self.root / "keys" / f"{lesson}.json"

    def written_file(self, lesson: str) -> Path:
        return self.root / "keys" / f"{lesson}.written.json"

    def keys_file(self, lesson: str) -> Path:
        return self.root / "keys" / f"{lesson}.betahat"

    def handout(self, lesson: str) -> Path:
        return self.root / "handouts" / f"{lesson}.zip"

    def handout_notebook(self, lesson: str) -> Path:
        return self.root / "handouts" / f"{lesson}.ipynb"

    def autograded(self, manifest: Manifest, student: str) -> Path:
        return self.root / "autograded" / student / manifest.lesson / manifest.notebook

    def feedback(self, manifest: Manifest, student: str) -> Path:
        return self.root / "feedback" / student / manifest.lesson / f"{manifest.title}.html"

    def report(self, lesson: str) -> Path:
        return self.root / "reports" / f"{lesson}.html"

    def header(self) -> tuple[int, int] | None:
        """The format, and the secret from which hidden cases are drawn. None before any release."""
        path = self.root / HEADER
        if not path.exists():
            return None
        with reading(path, "Restore it from a backup."):
            stored = json.loads(path.read_bytes())
            if stored["format"] > FORMAT:
                raise NewerFormat("This classroom", stored["format"], FORMAT)
            return stored["format"], int(stored["seed"])

    def seed(self) -> int:
        return header[1] if (header := self.header()) else secrets.randbits(127) + 1

    def create(self, seed: int) -> None:
        config = self.root / "nbgrader_config.py"
        if not config.exists():
            write_atomically(config, NBGRADER_CONFIG)
        create_gradebook(self.root / GRADEBOOK)
        write_atomically(self.root / HEADER, json.dumps({"format": FORMAT, "seed": seed}))

    def routes_nbgrader(self) -> bool:
        """Whether nbgrader's own commands go through betahat. A config that was there is kept."""
        return b"betahat.gradebook.buttons" in (self.root / "nbgrader_config.py").read_bytes()

    def is_released(self, lesson: str) -> bool:
        return self.manifest_file(lesson).exists()

    def manifest(self, lesson: str) -> Manifest:
        if self.header() is None or not self.is_released(lesson):
            raise BetahatError(f"'{lesson}' is not released. Run `betahat release {lesson}`.")
        with reading(self.manifest_file(lesson), _release_again(lesson)):
            return load_manifest(self.manifest_file(lesson).read_bytes())

    def released(self) -> dict[str, Manifest]:
        names = filter(self.is_released, self.course.settings.lessons)
        return {name: self.manifest(name) for name in names}

    def bundle(self, lesson: str) -> Bundle:
        """The lesson's bundle with its hidden keys."""
        from betahat.checker.bundle import Bundle  # This imports pandas, which `export` can spare.

        return Bundle.read(self.keys_file(lesson), _release_again(lesson))

    @contextmanager
    def locked(self) -> Iterator[None]:
        """One writer at a time. The system frees the lock if its holder is killed."""
        self.root.mkdir(exist_ok=True)
        lock = FileLock(self.root / ".lock")
        try:
            lock.acquire(timeout=0)
        except Timeout:
            print("Waiting for another betahat command to finish here…", file=sys.stderr)
            lock.acquire()
        try:
            yield
        finally:
            lock.release()

    def database(self) -> AbstractContextManager[sqlite3.Connection]:
        return open_gradebook(self.root / GRADEBOOK)


def _release_again(lesson: str) -> str:
    return f"Run `betahat release {lesson}` to write it again. No grade is lost."
