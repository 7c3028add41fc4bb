"""Who is in the class, and by which names, addresses and accounts each is known."""

from __future__ import annotations

import hashlib
import re
from collections import defaultdict
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import chain, count

from betahat.classroom.ids import is_safe, slug
from betahat.classroom.records import Record, Records
from betahat.stored import TUPLE, record
from betahat.words import bare, listed, name_key


@dataclass(frozen=True)
class Student:
    id: str
    # From a sheet. Until one gives it, the name on the student's files is shown.
    full_name: str = ""
    email: str = ""
    # Logins, student numbers and former ids.
    other_ids: tuple[str, ...] = ()
    section: str = ""
    group: str = ""
    # Each account that work came from, such as `canvas 4101`, with the name that it came under.
    accounts: dict[str, str] = field(default_factory=dict)
    # Whether a sheet has listed them.
    is_listed: bool = False
    # A group has an entry too, under which its work is filed.
    is_group: bool = False

    @property
    def name(self) -> str:
        from_lms = [
            name for account, name in self.accounts.items() if not account.startswith("file ")
        ]
        return self.full_name or [*from_lms, *self.accounts.values(), self.id][0]

    @property
    def label(self) -> str:
        return self.id if self.name == self.id else f"{self.name} ({self.id})"

    @property
    def sections(self) -> set[str]:
        """Canvas writes several as `A, B, and C`."""
        parts = [self.section, *re.split(r",? and |[,;] ?", self.section)]
        return set(filter(None, map(bare, parts)))

    def account_in(self, scope: str) -> str | None:
        """`scope` is `canvas`, or `moodle lm`, as Moodle numbers people afresh in each lesson."""
        return next((a for a in self.accounts if a.rpartition(" ")[0] == scope), None)


STUDENT = record(
    Student,
    id="id",
    full_name="name",
    email="email",
    other_ids=("other_ids", TUPLE),
    section="section",
    group="group",
    accounts="accounts",
    is_listed="listed",
    is_group="is_group",
)


class Roster:
    def __init__(self, records: Records) -> None:
        self._records = records
        self.students: dict[str, Student] = {}
        self._index: dict[tuple[str, str], set[str]] = defaultdict(set)
        for stored in records.all(Record.STUDENT).values():
            self._enter(STUDENT.load(stored))

    def __getitem__(self, student: str) -> Student:
        return self.students[student]

    @property
    def people(self) -> list[Student]:
        return [student for _, student in sorted(self.students.items()) if not student.is_group]

    def save(self, student: Student) -> Student:
        if self.students.get(student.id) != student:
            self._forget(student.id)
            self._enter(student)
            self._records.put(Record.STUDENT, "", student.id, STUDENT.dump(student))
        return student

    def remove(self, student: str) -> None:
        self._forget(student)
        self._records.put(Record.STUDENT, "", student, None)

    def owner(self, account: str) -> Student | None:
        return next(iter(self._look_up("account", account)), None)

    def with_id(self, text: str) -> list[Student]:
        """By an id, a login or an e-mail address, in any letter case."""
        return [self[text]] if text in self.students else self._look_up("id", text.casefold())

    def with_name(self, text: str) -> list[Student]:
        return self._look_up("name", name_key(text)) or self._look_up("name", bare(text))

    def called(self, text: str) -> list[Student]:
        """Everyone that an instructor could mean by this."""
        return self.with_id(text) or self.with_name(text)

    def listed_as(self, text: str) -> list[Student]:
        """The same, among those whom a sheet has listed."""
        by_id = [student for student in self._look_up("id", text.casefold()) if student.is_listed]
        return by_id or [student for student in self.with_name(text) if student.is_listed]

    def why_not_one(self, text: str) -> str:
        """The end of a sentence about a name that fits nobody, or several."""
        if fits := self.called(text):
            return f"fits more than one student. Use an id: {listed([s.id for s in fits])}."
        spellings = {
            key: ids for (kind, key), ids in self._index.items() if ids and kind != "account"
        }
        nearest = get_close_matches(name_key(text), spellings, n=1, cutoff=0.6)
        guess = "".join(f" Did you mean {self[min(spellings[key])].label}?" for key in nearest)
        return f"matches nobody in the class.{guess}"

    def is_free(self, wanted: str) -> bool:
        """On some disks, two folders cannot differ only in letter case."""
        return is_safe(wanted) and not self._look_up("folder", wanted.casefold())

    def new_id(self, wanted: str, suffix: str = "") -> str:
        fallback = (
            f"{slug(wanted)}-{slug(suffix or hashlib.sha256(wanted.encode()).hexdigest()[:6])}"
        )
        numbered = (f"{fallback}-{number}" for number in count(2))
        return next(filter(self.is_free, chain([wanted, fallback], numbered)))

    def _look_up(self, kind: str, key: str) -> list[Student]:
        return [self[student] for student in sorted(self._index.get((kind, key), ())) if key]

    def _enter(self, student: Student) -> None:
        self.students[student.id] = student
        for key in _keys(student):
            self._index[key].add(student.id)

    def _forget(self, student: str) -> None:
        for key in _keys(self.students.pop(student)) if student in self.students else []:
            self._index[key].discard(student)


def _keys(student: Student) -> list[tuple[str, str]]:
    ids = [student.email, student.email.partition("@")[0], *student.other_ids]
    ids += [student.id] if student.is_listed else []
    names = [student.full_name, *student.accounts.values()]
    return [
        ("folder", student.id.casefold()),
        *(("account", account) for account in student.accounts),
        *(("id", text.casefold()) for text in ids),
        *(("name", key) for name in names for key in (name_key(name), bare(name))),
    ]
