"""Our own records in the gradebook, and the log from which `betahat undo` restores them.

A record is JSON under a kind, a lesson and a key. nbgrader's tables and folders follow from these.
"""

from __future__ import annotations

import json
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from sqlite3 import Connection
from typing import Any

from betahat.classroom.database import transaction

MAX_CHANGES = 20
_ONE = "kind = ? AND lesson = ? AND key = ?"


class Record(StrEnum):
    """The kinds, each with what its key is."""

    STUDENT = "student"  # The student's id. It has no lesson.
    ATTEMPTS = "attempts"  # The id of a student or a group.
    MARKS = "marks"  # The same.
    SHOWN = "shown"  # The same.
    GROUP = "group"  # The group's id.
    DEADLINE = "deadline"  # The student's id.
    RESULT = "result"  # The digest of the work.
    NOTEBOOK = "notebook"  # The same.
    TYPED_TIMES = "typed-times"  # A key of `handed_in` in course.toml.
    RUBRIC = "rubric"  # The question.
    MERGE = "merge"  # A random id.
    COLUMN = "column"  # None: a lesson has one Canvas column,
    PARTICIPANTS = "participants"  # and one list of Moodle's numbers.


@dataclass(frozen=True)
class Undone:
    command: str
    time: datetime
    # The kind, lesson and key of each record that was restored.
    records: list[tuple[Record, str, str]]
    # What each MERGE record held, by lesson.
    merges: list[tuple[str, Any]]


class Records:
    def __init__(self, database: Connection, command: str = "") -> None:
        """What is stored through this is one change, named `command`. Without one, it is final."""
        self.database, self._command = database, command
        self._change: int | None = None

    def raw(self, kind: Record, lesson: str, key: str) -> Any:
        query = f"SELECT value FROM betahat_record WHERE {_ONE}"
        row = self.database.execute(query, [kind.value, lesson, key]).fetchone()
        return row and row[0]

    def get(self, kind: Record, lesson: str, key: str) -> Any:
        return json.loads(self.raw(kind, lesson, key) or "null")

    def all(self, kind: Record, lesson: str = "") -> dict[str, Any]:
        query = "SELECT key, value FROM betahat_record WHERE kind = ? AND lesson = ? ORDER BY key"
        return {
            key: json.loads(text)
            for key, text in self.database.execute(query, [kind.value, lesson])
        }

    def lessons(self, kind: Record) -> list[str]:
        query = "SELECT DISTINCT lesson FROM betahat_record WHERE kind = ?"
        return [lesson for (lesson,) in self.database.execute(query, [kind.value])]

    def put(self, kind: Record, lesson: str, key: str, value: Any, undoable: bool = True) -> None:
        """Store JSON or bytes. None removes the record."""
        new = value if value is None or isinstance(value, bytes) else json.dumps(value)
        with transaction(self.database):
            if (old := self.raw(kind, lesson, key)) == new:
                return
            if undoable and self._command:
                self.database.execute(
                    """INSERT OR IGNORE INTO betahat_undo (change, kind, lesson, key, value)
                    VALUES (?, ?, ?, ?, ?)""",
                    [self._open_change(), kind.value, lesson, key, old],
                )
            self._write(kind, lesson, key, new)

    def finish(self) -> None:
        """Until this is called, the same command run again carries on with the same change."""
        if self._command and (self._change or self._unfinished()):
            self.database.execute("UPDATE betahat_change SET is_finished = 1")

    def undo(self) -> Undone | None:
        run = self.database.execute
        with transaction(self.database):
            last = run("SELECT id, command, time FROM betahat_change ORDER BY id DESC").fetchone()
            if last is None:
                return None
            query = "SELECT kind, lesson, key, value FROM betahat_undo WHERE change = ?"
            restored, merges = [], []
            for kind, lesson, key, value in run(query, last[:1]):
                if kind == Record.MERGE:
                    merges.append((lesson, self.get(Record.MERGE, lesson, key)))
                self._write(Record(kind), lesson, key, value)
                restored.append((Record(kind), lesson, key))
            self._forget("=", last[0])
        return Undone(last[1], datetime.fromisoformat(last[2]), restored, merges)

    def _write(self, kind: Record, lesson: str, key: str, value: Any) -> None:
        place = [kind.value, lesson, key]
        if value is None:
            self.database.execute(f"DELETE FROM betahat_record WHERE {_ONE}", place)
        else:
            insert = "REPLACE INTO betahat_record (kind, lesson, key, value) VALUES (?, ?, ?, ?)"
            self.database.execute(insert, [*place, value])

    def _unfinished(self) -> int | None:
        query = "SELECT id, command, is_finished FROM betahat_change ORDER BY id DESC"
        last = self.database.execute(query).fetchone()
        return last[0] if last and last[1:] == (self._command, 0) else None

    def _open_change(self) -> int | None:
        self._change = self._unfinished()
        if self._change is None:
            insert = "INSERT INTO betahat_change (command, time, is_finished) VALUES (?, ?, 0)"
            now = datetime.now(UTC).isoformat()
            self._change = self.database.execute(insert, [self._command, now]).lastrowid or 0
            self._forget("<=", self._change - MAX_CHANGES)
        return self._change

    def _forget(self, comparison: str, change: int) -> None:
        self.database.execute(f"DELETE FROM betahat_undo WHERE change {comparison} ?", [change])
        self.database.execute(f"DELETE FROM betahat_change WHERE id {comparison} ?", [change])
