"""The current attempt where nbgrader looks for it: classroom/submitted/STUDENT/LESSON/."""

import hashlib
import os
from datetime import UTC
from pathlib import Path

from betahat.classroom.history import History
from betahat.course.settings import Settings
from betahat.files import write_atomically
from betahat.intake.delivery import Delivery
from betahat.intake.times import TIMESTAMP, read_timestamp, timestamp


class Mirror:
    """nbgrader's exchange writes here too, so nothing is replaced before it has been stored."""

    def __init__(self, classroom: Path, lesson: str, history: History, settings: Settings) -> None:
        self.history = history
        self.folder = classroom / "submitted" / history.student / lesson
        self.notebook = self.folder / settings.lessons[lesson].notebook_name
        self.stamp = self.folder / TIMESTAMP

    def is_source_of(self, delivery: Delivery) -> bool:
        return delivery.folder is not None and delivery.folder == self.folder.resolve()

    def shows_current(self) -> bool:
        if not self.history.records:
            return False
        attempt = self.history.records[-1].attempt
        digest = attempt.digest if attempt.file else None
        return _digest(self.notebook) == digest and self._stamp_is_current()

    def update(self) -> list[Path]:
        """Show the current attempt. Returns where notebooks never taken in were moved to."""
        attempt = self.history.records[-1].attempt
        found = _digest(self.notebook)
        strange = found is not None and not self.history.has_seen(found)
        moved = [self._store(self.notebook)] if strange else []
        if attempt.file is None or self.notebook.is_symlink():
            self.notebook.unlink(missing_ok=True)
        if attempt.file:
            write_atomically(self.notebook, attempt.file.read_bytes())
        if not self._stamp_is_current():
            times = [record.attempt.handed_in for record in self.history.records]
            ours = {timestamp(time) for time in times if time}
            if self.stamp.is_file() and self._stamp_text() not in ours:
                self._store(self.stamp)
            if attempt.handed_in:
                write_atomically(self.stamp, timestamp(attempt.handed_in))
            else:
                self.stamp.unlink(missing_ok=True)
        return moved

    def _stamp_text(self) -> str:
        with self.stamp.open(encoding="utf-8-sig", errors="replace") as stream:
            return stream.read(200)

    def _stamp_is_current(self) -> bool:
        shown = read_timestamp(self._stamp_text()) if self.stamp.is_file() else None
        time = self.history.records[-1].attempt.handed_in
        return shown == (time and time.astimezone(UTC))

    def _store(self, path: Path) -> Path:
        # Moved, not copied: it may be far over the size limit.
        place = self.history.place_for(_digest(path) or "link", path.name)
        os.replace(path, place)
        return place


def _digest(path: Path) -> str | None:
    if path.is_symlink() or not path.is_file():
        return None
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
