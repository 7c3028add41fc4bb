"""Late penalties, worked out from the current settings each time that a grade is shown."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import TypeVar
from zoneinfo import ZoneInfo

from betahat.classroom.attempt import Attempt
from betahat.classroom.cells import dates_in_formgrader
from betahat.classroom.gradebook import Gradebook
from betahat.classroom.records import Record
from betahat.classroom.roster import Student
from betahat.words import bare, counted

T = TypeVar("T")


@dataclass(frozen=True)
class Lateness:
    days: int = 0
    percent: float = 0.0  # Of the earned score.
    note: str = ""
    # If it is not known whether, or by how much, the work is late: how to settle that.
    question: str = ""


class Deadlines:
    """One lesson's rules of time, from course.toml, Moodle's worksheets and formgrader."""

    def __init__(self, book: Gradebook, lesson: str) -> None:
        self.book, self.lesson, self.settings = book, lesson, book.settings
        self.rules = book.settings.lessons[lesson]
        # Settings that cannot be followed. Nothing is exported until they are mended.
        self.problems: list[str] = []
        self.extensions = self.by_student("extensions", self.rules.extensions)
        self.typed_keys = self.by_student("handed_in", {key: key for key in self.rules.handed_in})
        self.from_moodle = book.records.all(Record.DEADLINE, lesson)
        self.by_section = {bare(key): self._utc(due) for key, due in self.rules.section_due.items()}
        known = set().union(*(student.sections for student in book.roster.people))
        self.problems += [
            f"{self._place('section_due')}: nobody is in a section '{key}'. `betahat students` "
            "shows the sections."
            for key in self.rules.section_due
            if bare(key) not in known
        ]
        in_formgrader, self.extra_time = dates_in_formgrader(book.database, lesson)
        self.due = self._utc(self.rules.due) if self.rules.due else in_formgrader
        if in_formgrader and self.due and abs(self.due - in_formgrader) >= timedelta(minutes=1):
            self.problems.append(
                f"{lesson} is due on {self._shown(self.due)} in course.toml, but on "
                f"{self._shown(in_formgrader)} in formgrader. Change or clear one of the two."
            )

    def by_student(self, table: str, entries: Mapping[str, T]) -> dict[str, T]:
        found = {}
        for key, value in entries.items():
            if len(fits := self.book.roster.called(key)) == 1:
                found[fits[0].id] = value
            else:
                why = self.book.roster.why_not_one(key)
                self.problems.append(f"{self._place(table)}: '{key}' {why}")
        return found

    def bind_typed_time(self, people: Sequence[Student], attempt: Attempt) -> None:
        """A new time under `handed_in` belongs from now on to the attempt that counts now.

        Undo leaves this alone, or the time would pass to an attempt that it was not meant for.
        """
        for key in filter(None, (self.typed_keys.get(person.id) for person in people)):
            bound = self.book.records.get(Record.TYPED_TIMES, self.lesson, key) or {}
            bound.setdefault(self.rules.handed_in[key].isoformat(), attempt.work_digest)
            self.book.records.put(Record.TYPED_TIMES, self.lesson, key, bound, undoable=False)

    def typed_time(self, people: Sequence[Student], attempt: Attempt) -> datetime | None:
        for key in filter(None, (self.typed_keys.get(person.id) for person in people)):
            bound = self.book.records.get(Record.TYPED_TIMES, self.lesson, key) or {}
            for text in [self.rules.handed_in[key].isoformat(), *reversed(bound)]:
                if bound.get(text) == attempt.work_digest:
                    return self._utc(datetime.fromisoformat(text))
        return None

    def assess(self, people: Sequence[Student], attempt: Attempt) -> Lateness:
        """`people` are the student, or a group and its members, who share their latest deadline."""
        policy = self.settings.late
        # A group has no section, so it counts only if it was given more time itself.
        given_time = self.extensions.keys() | self.extra_time.keys()
        relevant = [p for p in people if not p.is_group or p.id in given_time] or people
        dated = [pair for pair in map(self._deadline, relevant) if pair]
        if policy.by_lms or not dated:
            return Lateness()
        earliest, due = (max(side) for side in zip(*dated))
        handed_in = self.typed_time(people, attempt) or attempt.time(self.settings)
        if handed_in is None:
            is_on_time = attempt.system == "canvas" or policy.untimed_is_on_time
            if is_on_time and not attempt.marked_late:
                return Lateness()
            return Lateness(question=self._how_to_time(people[0], attempt))
        is_extended = self.due and due > self.due and due not in self.by_section.values()
        deadline = f"the {'extended ' if is_extended else ''}deadline of {self._shown(due)}"
        if handed_in - earliest <= timedelta(minutes=policy.grace_minutes):
            return Lateness(note=f"On time for {deadline}." if is_extended else "")
        if earliest < due:
            return Lateness(
                question="Their section is not known. Give it with `betahat students import`."
            )
        days = math.ceil((handed_in - due) / timedelta(days=1))
        percent = min(days * policy.percent_per_day, policy.max_percent)
        note = (
            f"Handed in {self._shown(handed_in)}, {counted(days, 'day')} late for {deadline}: "
            f"{f'{percent:g}% off' if percent else 'no penalty'}."
        )
        return Lateness(days, percent, note)

    def _deadline(self, person: Student) -> tuple[datetime, datetime] | None:
        """The earliest and the latest that it can be. They differ if the section is not known."""
        if own := self.extensions.get(person.id):
            return self._utc(own), self._utc(own)
        usual = [self.due] if self.due else []
        dates = [self.by_section[s] for s in person.sections & self.by_section.keys()] or usual
        if not person.sections:
            dates = [*usual, *self.by_section.values()]
        elif dates:
            dates = [max(dates)]
        if dates and (text := self.from_moodle.get(person.id)):
            in_moodle = self._utc(datetime.fromisoformat(text))
            # Moodle shows no seconds, and shows the usual date to those who have no override.
            is_usual = self.due and abs(in_moodle - self.due) < timedelta(minutes=1)
            dates = dates if is_usual else [in_moodle]
        extra = self.extra_time.get(person.id, timedelta())
        return (min(dates) + extra, max(dates) + extra) if dates else None

    def _how_to_time(self, student: Student, attempt: Attempt) -> str:
        key = json.dumps(student.id, ensure_ascii=False)
        typed = f"put {key} = YYYY-MM-DD HH:MM:SS under [lessons.{self.lesson}.handed_in]"
        if student.id in self.typed_keys:
            return f"The time under `handed_in` is another attempt's. In its place, {typed}."
        if attempt.system == "moodle":
            return f"No worksheet has given its time. Use an English one, or {typed}."
        if attempt.marked_late:
            return (
                f"Canvas does not say how late it is. Set `by_lms = true` under [late], or {typed}."
            )
        return f"Its time is not known. Set `untimed_is_on_time = true` under [late], or {typed}."

    def _place(self, table: str) -> str:
        return f"course.toml: lessons.{self.lesson}.{table}"

    def _utc(self, moment: datetime) -> datetime:
        """Python subtracts two times of one zone by the clock, even across a change of clocks."""
        return self.settings.in_zone(moment).astimezone(UTC)

    def _shown(self, moment: datetime) -> str:
        return moment.astimezone(ZoneInfo(self.settings.timezone)).strftime("%Y-%m-%d %H:%M %Z")
