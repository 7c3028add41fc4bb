"""Who is who, from one lesson to the next: classroom/roster.json."""

import json
import re
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from betahat.errors import BetahatError
from betahat.files import write_atomically
from betahat.intake.choose import digest_of
from betahat.intake.delivery import Delivery
from betahat.words import bare, listed

_SAFE = re.compile(r"[^\W_]([\w .@-]*[\w-])?")
_WINDOWS_DEVICES = re.compile(r"(?i)(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(\..*)?")


def account_of(delivery: Delivery, lesson: str) -> str:
    """The roster's key for a sender. Moodle numbers its participants afresh in each lesson."""
    if delivery.lms is None:
        return f"file {delivery.name}"
    scope = f" {lesson}" if delivery.lms.system == "moodle" else ""
    return f"{delivery.lms.system}{scope} {delivery.lms.id}"


class Roster:
    def __init__(self, classroom: Path) -> None:
        self.path = classroom / "roster.json"
        self.students: dict[str, str] = {}  # By account.
        self._names: dict[str, str] = {}  # By account.
        self._accounts: dict[str, list[str]] = defaultdict(list)  # By student.
        self._folders: dict[str, str] = {}  # Students, as a disk that ignores case sees them.
        self._called: dict[str, set[str]] = defaultdict(set)  # Students, by bare name or id.
        if self.path.exists():
            self._read()

    def name(self, student: str) -> str:
        accounts = self._accounts.get(student, [])
        from_lms = [account for account in accounts if not account.startswith("file ")]
        return self._names[(from_lms or accounts)[0]] if accounts else student

    def has_namesake(self, student: str) -> bool:
        return len(self._called[bare(self.name(student))]) > 1

    def identify(self, deliveries: Sequence[Delivery], lesson: str) -> dict[str, str]:
        """The student behind each account in `deliveries`. Newcomers are added."""
        senders = {account_of(delivery, lesson): delivery for delivery in deliveries}
        in_moodle: dict[str, set[str]] = defaultdict(set)
        for account, name in (self._names | {a: d.name for a, d in senders.items()}).items():
            if account.startswith("moodle "):
                in_moodle[name.casefold()].add(account)
        students = {}
        # LMS accounts go first, so that a loose file can be named after one of them.
        for account, sender in sorted(senders.items(), key=lambda s: (not s[1].lms, s[0])):
            if account in self.students:
                students[account] = self.students[account]
            elif sender.lms is None and sender.name in self._accounts:
                students[account] = sender.name
            else:
                students[account] = self._place(sender, in_moodle[sender.name.casefold()])
                self._add(account, students[account], sender.name)
        return students

    def doubts(self, accounts: Sequence[str], lesson: str) -> list[str]:
        """Warnings about senders who may be someone known from elsewhere under another id."""
        present = {self.students[account] for account in accounts if account in self.students}
        warnings = []
        for account in accounts:
            student = self.students.get(account)
            # Only Moodle and file names leave it open who somebody is.
            if not student or not account.startswith(("moodle ", "file ")):
                continue
            name = self._names[account]
            if len(self._accounts[student]) > 1 or _is_anonymous(name):
                continue
            others = sorted(
                other
                for other in self._called[bare(name)] - present
                if not any(a.startswith(f"moodle {lesson} ") for a in self._accounts[other])
            )
            if others:
                warnings.append(
                    f"{name} is graded as '{student}', but may be one of: {listed(others)}. If so, "
                    f'put that id as the "student" of "{account}" in {self.path}, and run this '
                    "command again before you mark by hand."
                )
        return warnings

    def save(self) -> None:
        lines = [
            json.dumps(
                {account: {"student": student, "name": self._names[account]}}, ensure_ascii=False
            )[1:-1]
            for account, student in self.students.items()
        ]
        write_atomically(self.path, "{\n" + ",\n".join(lines) + "\n}\n")

    def _place(self, sender: Delivery, moodle_namesakes: set[str]) -> str:
        if sender.lms and sender.lms.system == "moodle":
            return self._place_by_name(sender.name, sender.lms.id, moodle_namesakes)
        wanted = sender.lms.id if sender.lms else sender.name
        if self._accounts.get(wanted) == [f"file {wanted}"]:
            return wanted  # A loose file was named after this LMS id earlier.
        return self._free(wanted, f"{_slug(wanted)}-{digest_of(wanted.encode())[:6]}")

    def _place_by_name(self, name: str, number: str, accounts: set[str]) -> str:
        numbered = f"{_slug(name.lower())}-{number}"
        lessons = set()
        for account in accounts:
            lesson = account.split()[1]
            if lesson in lessons or _is_anonymous(name):
                return self._free(numbered, numbered)
            lessons.add(lesson)
        known = {self.students[account] for account in accounts if account in self.students}
        if len(known) > 1:
            return self._free(numbered, numbered)
        return known.pop() if known else self._free(_slug(name.lower()), numbered)

    def _free(self, wanted: str, fallback: str) -> str:
        def choices() -> Iterator[str]:
            yield from (wanted, fallback)
            yield from (f"{_slug(fallback)}-{n}" for n in count(2))

        return next(c for c in choices() if _is_safe(c) and c.casefold() not in self._folders)

    def _add(self, account: str, student: str, name: str) -> None:
        self.students[account], self._names[account] = student, name
        self._accounts[student].append(account)
        self._folders[student.casefold()] = student
        for spelling in (name, student):
            self._called[bare(spelling)].add(student)

    def _read(self) -> None:
        """The instructor may have edited the file, so nothing in it is taken on trust."""
        try:
            entries = json.loads(self.path.read_text(encoding="utf-8-sig"))
            lines = [(key, str(e["student"]), str(e["name"])) for key, e in entries.items()]
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise BetahatError(
                f"{self.path} cannot be read ({error}). Each entry looks like "
                '"canvas 4101": {"student": "4101", "name": "Ada"}, with commas between entries.'
            ) from None
        for account, student, name in lines:
            if not _is_safe(student) or self._folders.get(student.casefold(), student) != student:
                raise BetahatError(
                    f"{self.path}: '{student}' cannot be a student's id. Use letters, digits and "
                    "hyphens, and no id that differs from another only in letter case."
                )
            scope = account.rpartition(" ")[0] + " "
            twins = [other for other in self._accounts[student] if other.startswith(scope)]
            if twins and account.startswith("moodle "):
                raise BetahatError(
                    f'{self.path}: "{twins[0]}" and "{account}" are two people, so they cannot '
                    f"both be '{student}'."
                )
            self._add(account, student, name)


def _is_safe(student: str) -> bool:
    """Fit to be one folder name on any system, and to stand in nbgrader's patterns."""
    on_disk = student.encode(sys.getfilesystemencoding(), "replace")
    if len(on_disk) > 100 or b"?" in on_disk or _WINDOWS_DEVICES.fullmatch(student):
        return False
    return bool(_SAFE.fullmatch(student))


def _slug(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[A-Za-z0-9]+", plain))[:60].strip("-") or "student"


def _is_anonymous(name: str) -> bool:
    return name in ("Participant", "")
