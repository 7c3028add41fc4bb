"""Every attempt that a student made: classroom/attempts/LESSON/STUDENT/."""

import json
import re
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from betahat.classroom.attempt import Attempt
from betahat.classroom.roster import Roster
from betahat.course.settings import Settings
from betahat.errors import reading
from betahat.files import write_atomically
from betahat.intake.delivery import LmsIdentity
from betahat.stored import Codec, each, optional, record

_INDEX = "attempts.json"


@dataclass(frozen=True)
class Record:
    attempt: Attempt
    account: str
    serial: int | None = None
    rivals: tuple[str, ...] = ()  # Digests of attempts that arrived together in no known order.


class History:
    """The records, oldest first. The index is written after the files that it names."""

    def __init__(self, classroom: Path, lesson: str, student: str) -> None:
        self.student = student
        self.folder = classroom / "attempts" / lesson / student
        self.index = self.folder / _INDEX
        self.records: list[Record] = []
        if self.index.exists():
            with reading(self.index, "Delete it, and grade the download again."):
                self.records = _records_in(self.folder).load(json.loads(self.index.read_bytes()))

    def current(self, roster: Roster) -> Attempt:
        return replace(
            self.records[-1].attempt,
            name=roster.name(self.student),
            has_namesake=roster.has_namesake(self.student),
        )

    def place_for(self, digest: str, filename: str) -> Path:
        ending = re.search(r"\.[A-Za-z0-9]{1,5}$", filename)
        return self.folder / (digest[:16] + (ending[0].lower() if ending else ""))

    def has_seen(self, digest: str) -> bool:
        return any(digest in (r.attempt.digest, *r.rivals) for r in self.records)

    def add(self, new: Record, settings: Settings) -> bool:
        """File a record in its place, and say whether it is now the current one."""
        if not self.records:
            self.records.append(new)
            return True
        current = self.records[-1]
        same_bytes = [r for r in self.records if r.attempt.work_digest == new.attempt.work_digest]
        if not is_later(new, current, settings):
            superseded = any(is_later(record, new, settings) for record in self.records)
            if current in same_bytes and not is_later(current, new, settings):
                self.records[-1] = _refreshed(current, new)
                return True
            if superseded or same_bytes:
                if all(
                    is_later(r, new, settings) or is_later(new, r, settings) for r in same_bytes
                ):
                    self.records.insert(-1, new)
                return False
        self.records.append(_following(current, new))
        return True

    def save(self) -> None:
        entries = _records_in(self.folder).dump(self.records)
        write_atomically(self.index, json.dumps(entries, indent=1) + "\n")


def _records_in(folder: Path) -> Codec[list[Record]]:
    helper: Codec[tuple[str, Path]] = Codec(
        lambda pair: [pair[0], pair[1].name], lambda pair: (pair[0], folder / pair[1])
    )
    attempt = record(
        Attempt,
        student="student",
        name="name",
        file=("file", optional(Codec(lambda path: path.name, folder.joinpath))),
        filename="filename",
        digest="digest",
        handed_in=("handed_in", optional(Codec(datetime.isoformat, datetime.fromisoformat))),
        marked_late="marked_late",
        notes=("notes", Codec(list, tuple)),
        problem="problem",
        lms=("lms", optional(record(LmsIdentity, system="system", id="id", prefix="prefix"))),
        zone_assumed="zone_assumed",
        helpers=("helpers", each(helper, tuple)),
    )
    rivals = "rivals", Codec(list, tuple)
    return each(
        record(
            Record, attempt=("attempt", attempt), account="account", serial="serial", rivals=rivals
        )
    )


def histories(classroom: Path, lesson: str) -> list[History]:
    indexes = (classroom / "attempts" / lesson).glob(f"*/{_INDEX}")
    found = (History(classroom, lesson, name) for name in sorted(i.parent.name for i in indexes))
    return [history for history in found if history.records]


def current_attempts(classroom: Path, lesson: str) -> list[Attempt]:
    """The current attempt of everyone who has handed in so far."""
    roster = Roster(classroom)
    return [history.current(roster) for history in histories(classroom, lesson)]


def is_later(one: Record, other: Record, settings: Settings) -> bool:
    """True only where the downloads show it."""
    if one.serial and other.serial:
        return one.serial > other.serial
    first, second = one.attempt.time(settings), other.attempt.time(settings)
    return bool(first and second and first > second)


def _refreshed(current: Record, new: Record) -> Record:
    """The same file again. An LMS may know more about it, such as a lifted late mark."""
    timed = current.attempt if current.attempt.handed_in else new.attempt
    kept = new if new.attempt.lms else current
    attempt = replace(kept.attempt, handed_in=timed.handed_in, zone_assumed=timed.zone_assumed)
    return replace(kept, attempt=attempt)


def _following(previous: Record, new: Record) -> Record:
    """A file given by hand keeps the student's place in the LMS, and cannot undo lateness."""
    if new.attempt.lms:
        return new
    before = previous.attempt
    attempt = replace(new.attempt, lms=before.lms, marked_late=before.marked_late)
    if before.problem and not attempt.handed_in:  # It stands in for what could not be graded.
        attempt = replace(attempt, handed_in=before.handed_in, zone_assumed=before.zone_assumed)
    return replace(new, attempt=attempt, account=previous.account)
