"""The stored class, while it is open: its records, its roster and its attempts."""

from __future__ import annotations

import json
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from sqlite3 import Connection

from betahat.classroom.attempt import ATTEMPT, Attempt
from betahat.classroom.database import transaction
from betahat.classroom.folder import Classroom
from betahat.classroom.records import Record, Records
from betahat.classroom.roster import Roster
from betahat.stored import each
from betahat.submission.result import RESULT, Result

_HISTORY = each(ATTEMPT)


class Gradebook:
    def __init__(self, classroom: Classroom, database: Connection, command: str = "") -> None:
        self.classroom, self.database = classroom, database
        self.settings = classroom.course.settings
        self.records = Records(database, command)
        self.roster = Roster(self.records)

    def transaction(self) -> AbstractContextManager[None]:
        return transaction(self.database)

    def history(self, lesson: str, student: str) -> list[Attempt]:
        return list(_HISTORY.load(self.records.get(Record.ATTEMPTS, lesson, student) or []))

    def histories(self, lesson: str) -> dict[str, list[Attempt]]:
        stored = self.records.all(Record.ATTEMPTS, lesson)
        return {student: _HISTORY.load(history) for student, history in stored.items()}

    def save_history(self, lesson: str, student: str, history: list[Attempt]) -> None:
        self.records.put(Record.ATTEMPTS, lesson, student, _HISTORY.dump(history) or None)

    def path(self, lesson: str, stored: str) -> Path:
        return self.classroom.root / "attempts" / lesson / stored

    def result(self, lesson: str, attempt: Attempt) -> Result | None:
        text = self.records.raw(Record.RESULT, lesson, attempt.work_digest)
        return RESULT.load(json.loads(text)) if text else None

    def notebook(self, lesson: str, attempt: Attempt) -> bytes:
        """The autograded notebook, or no bytes."""
        packed = self.records.raw(Record.NOTEBOOK, lesson, attempt.work_digest)
        return zlib.decompress(packed) if packed else b""

    def save_result(self, lesson: str, attempt: Attempt, result: Result, notebook: bytes) -> None:
        packed = zlib.compress(notebook, 1) if notebook else None
        with self.transaction():
            self.records.put(Record.RESULT, lesson, attempt.work_digest, RESULT.dump(result))
            self.records.put(Record.NOTEBOOK, lesson, attempt.work_digest, packed)


@contextmanager
def open_class(classroom: Classroom, command: str = "") -> Iterator[Gradebook]:
    """`command` names the change for `betahat undo`. The caller holds the classroom's lock."""
    with classroom.database() as database:
        book = Gradebook(classroom, database, command)
        yield book
        book.records.finish()
