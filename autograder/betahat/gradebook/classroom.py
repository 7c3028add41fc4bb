"""The `classroom/` folder: where things are, its format, its seed and its lock."""

from __future__ import annotations

import json
import secrets
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from betahat.course.folder import Course
from betahat.errors import BetahatError
from betahat.files import write_whole
from betahat.release.edition import Edition

FORMAT = 1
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
OWN_TABLES = """
CREATE TABLE betahat_result (
    lesson TEXT, student TEXT, result TEXT NOT NULL, PRIMARY KEY (lesson, student));
CREATE TABLE betahat_retired_mark (
    lesson TEXT, student TEXT, cell TEXT, manual_score FLOAT, extra_credit FLOAT, comment TEXT,
    PRIMARY KEY (lesson, student, cell));
CREATE INDEX betahat_grade_by_notebook ON grade (notebook_id);
CREATE INDEX betahat_comment_by_notebook ON comment (notebook_id);
CREATE INDEX betahat_notebook_by_submission ON submitted_notebook (assignment_id);
"""


@dataclass(frozen=True)
class Classroom:
    course: Course

    @property
    def root(self) -> Path:
        return self.course.root / "classroom"

    def edition_file(self, lesson: str) -> Path:
        return self.root / "keys" / f"{lesson}.json"

    def keys_file(self, lesson: str) -> Path:
        return self.root / "keys" / f"{lesson}.betahat"

    def handout(self, lesson: str) -> Path:
        return self.root / "handouts" / f"{lesson}.zip"

    def autograded(self, edition: Edition, student: str) -> Path:
        return self.root / "autograded" / student / edition.lesson / edition.notebook

    def feedback(self, edition: Edition, student: str) -> Path:
        return self.root / "feedback" / student / edition.lesson / f"{edition.title}.html"

    def report(self, lesson: str) -> Path:
        return self.root / "reports" / f"{lesson}.html"

    def stored_seed(self) -> int | None:
        """The secret from which hidden cases are drawn; None before the first release."""
        path = self.root / "classroom.json"
        if not path.exists():
            return None
        try:
            stored = json.loads(path.read_bytes())
            if stored["format"] == FORMAT:
                return int(stored["seed"])
        except (ValueError, KeyError, TypeError):
            raise BetahatError(f"{path} is damaged. Restore it from a backup.") from None
        raise BetahatError(
            f"This classroom has format {stored['format']!r}, and this betahat reads format "
            f"{FORMAT}. If a newer betahat made it, upgrade."
        )

    def seed(self) -> int:
        return self.stored_seed() or secrets.randbits(127) + 1

    def create(self, seed: int) -> None:
        write_whole(self.root / "classroom.json", json.dumps({"format": FORMAT, "seed": seed}))
        config = self.root / "nbgrader_config.py"
        if not config.exists():
            write_whole(config, NBGRADER_CONFIG)
        if not (self.root / "gradebook.db").exists():
            write_whole(self.root / "gradebook.db", _empty_gradebook())

    def is_released(self, lesson: str) -> bool:
        return self.edition_file(lesson).exists()

    def edition(self, lesson: str) -> Edition:
        if self.stored_seed() is None or not self.is_released(lesson):
            raise BetahatError(f"'{lesson}' is not released. Run `betahat release {lesson}`.")
        return Edition.from_json(self.edition_file(lesson).read_bytes())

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

    @contextmanager
    def database(self) -> Iterator[sqlite3.Connection]:
        """nbgrader's tables, by plain SQL: importing its API would take longer than most jobs."""
        path = self.root / "gradebook.db"
        if not path.exists():
            raise BetahatError(f"{path} is missing. Restore it, or release and grade again.")
        try:
            with closing(sqlite3.connect(path, 60, isolation_level="IMMEDIATE")) as database:
                yield database
        except sqlite3.DatabaseError as error:
            raise BetahatError(f"{path}: {error}. Nothing was half stored.") from None


def _empty_gradebook() -> bytes:
    """As nbgrader's `Gradebook` makes it, which would need `alembic` on the PATH."""
    from alembic.script import ScriptDirectory
    from nbgrader.api import Base
    from nbgrader.dbutil import ALEMBIC_DIR
    from sqlalchemy import create_engine

    with closing(sqlite3.connect(":memory:")) as database:
        Base.metadata.create_all(create_engine("sqlite://", creator=lambda: database))
        database.executescript(OWN_TABLES)
        database.execute("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL)")
        version = ScriptDirectory(ALEMBIC_DIR).get_current_head()
        database.execute("INSERT INTO alembic_version VALUES (?)", [version])
        database.execute("INSERT INTO course VALUES ('default_course')")
        database.commit()
        return database.serialize()
