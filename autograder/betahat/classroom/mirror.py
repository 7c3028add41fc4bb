"""The attempt that counts, where nbgrader looks for it: classroom/submitted/STUDENT/LESSON/."""

import hashlib
import os
from datetime import UTC
from pathlib import Path

from betahat.classroom.attempt import Attempt
from betahat.classroom.gradebook import Gradebook
from betahat.classroom.marks import shown_for
from betahat.files import write_atomically
from betahat.intake.delivery import Delivery
from betahat.intake.times import TIMESTAMP, read_timestamp, timestamp


class Mirror:
    """nbgrader's exchange writes here too, so nothing is replaced before it has been stored."""

    def __init__(self, book: Gradebook, lesson: str, student: str) -> None:
        self.book, self.lesson, self.student = book, lesson, student
        self.folder = book.classroom.root / "submitted" / student / lesson
        self.notebook = self.folder / book.settings.lessons[lesson].notebook_name
        self.stamp = self.folder / TIMESTAMP

    def is_source_of(self, delivery: Delivery) -> bool:
        return delivery.folder is not None and delivery.folder == self.folder.resolve()

    def holds(self, digest: str) -> bool:
        return _digest(self.notebook) in (digest, None)

    def is_ours(self) -> bool:
        """Whether it holds what we last wrote there, and so nothing new."""
        shown = shown_for(self.book, self.lesson, self.student).attempt
        attempts = [a for a in self.book.history(self.lesson, self.student) if a.id == shown]
        found = _digest(self.notebook)
        return any(found == (a.file and a.digest) and self._has_time_of(a) for a in attempts)

    def show(self, attempt: Attempt | None) -> Path | None:
        """Returns where a notebook that was never taken in has been moved to."""
        if attempt and attempt.is_collected and attempt.problem:
            return None  # It stays as it is until one file can be picked from it.
        found, moved = _digest(self.notebook), None
        wanted = attempt.digest if attempt and attempt.file else None
        if found not in (None, wanted, shown_for(self.book, self.lesson, self.student).digest):
            moved = self._set_aside(self.notebook)
        if wanted is None or self.notebook.is_symlink():
            self.notebook.unlink(missing_ok=True)
        if attempt and attempt.file and found != wanted:
            write_atomically(self.notebook, self.book.path(self.lesson, attempt.file).read_bytes())
        if attempt is None or not self._has_time_of(attempt):
            if moved and self.stamp.is_file():
                self._set_aside(self.stamp)
            if attempt and attempt.handed_in:
                write_atomically(self.stamp, timestamp(attempt.handed_in))
            else:
                self.stamp.unlink(missing_ok=True)
        return None if attempt and attempt.is_collected else moved

    def _has_time_of(self, attempt: Attempt) -> bool:
        shown = None
        if self.stamp.is_file():
            with self.stamp.open(encoding="utf-8-sig", errors="replace") as stream:
                shown = read_timestamp(stream.read(200), self.book.settings.timezone)
        return shown == (attempt.handed_in and attempt.handed_in.astimezone(UTC))

    def _set_aside(self, path: Path) -> Path:
        # It is moved and not copied, as it may be far over the size limit.
        name = f"{self.student}/{(_digest(path) or 'link')[:16]}{path.suffix}"
        place = self.book.path(self.lesson, name)
        place.parent.mkdir(parents=True, exist_ok=True)
        os.replace(path, place)
        return place


def _digest(path: Path) -> str | None:
    if path.is_symlink() or not path.is_file():
        return None
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
