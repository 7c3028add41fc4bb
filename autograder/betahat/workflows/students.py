"""`betahat students` and `betahat undo`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from zoneinfo import ZoneInfo

from betahat.classroom import moving, worksheets
from betahat.classroom.folder import Classroom
from betahat.classroom.gradebook import Gradebook, open_class
from betahat.classroom.grades import LessonGrades
from betahat.classroom.groups import Groups
from betahat.classroom.marking import Marker
from betahat.classroom.merging import take_back
from betahat.classroom.records import Record
from betahat.classroom.roster import Roster, Student
from betahat.course.folder import Course
from betahat.errors import BetahatError
from betahat.intake.sheet import read_sheet
from betahat.words import counted, listed
from betahat.workflows.opening import refresh
from betahat.workflows.reporting import Reporter

RESTORED = {
    Record.ATTEMPTS: "the attempts of {}",
    Record.STUDENT: "the roster's entry for {}",
    Record.DEADLINE: "the deadline of {}",
    Record.GROUP: "the members of {}",
}


def list_students(course: Course) -> list[Student]:
    classroom = Classroom(course)
    if classroom.header() is None:
        return []
    with open_class(classroom) as book:
        return book.roster.people


def import_sheet(course: Course, path: Path, lesson: str | None, reporter: Reporter) -> None:
    sheet = read_sheet(path)
    lessons = course.choose([lesson] if lesson else [])
    with _changing(course, f"students import {path.name}", reporter) as book:
        known = set(book.roster.students)
        students, warnings = worksheets.learn_from(book, sheet, lessons, regroup=bool(lesson))
        if lesson and sheet.kind != "moodle":
            Groups(book, lesson).take_members_from_roster()
        reporter.warn(warnings)
        found = [student.id for student in students]
        if strangers := [student.id for student in book.roster.people if not student.is_listed]:
            advice = "`betahat students rename OLD NEW` gives their work to someone who is."
            reporter.warn([f"On no sheet so far: {listed(strangers, 10, quote='')}. {advice}"])
    reporter.say(
        f"Read {counted(len(found), 'student')} from {path.name}: {len(set(found) - known)} new."
    )


def rename(course: Course, old: str, new: str, reporter: Reporter) -> None:
    with _changing(course, f"students rename {old} {new}", reporter) as book:
        student, roster = _one(book, old), book.roster
        target = next((s for s in roster.with_id(new) if s.id != student.id), None)
        if len(roster.with_id(new)) > 1:
            raise BetahatError(f"'{new}' {roster.why_not_one(new)}")
        if target is None and not roster.is_free(new):
            raise BetahatError(
                f"'{new}' cannot be their id. Use letters, digits and hyphens, and no id that "
                "differs from one in use only in letter case."
            )
        moving.merge(book, student, target or replace(student, id=new))
    done = (
        f"Merged {student.label} into {target.label}"
        if target
        else f"Renamed {student.id} to {new}"
    )
    reporter.say(f"{done}. Their attempts and marks went with them.")
    if target:
        reporter.say(
            "Where both handed in one lesson, the work counts as two attempts of one student."
        )


def remove(course: Course, name: str, reporter: Reporter) -> None:
    with _changing(course, f"students remove {name}", reporter) as book:
        student = _one(book, name)
        moving.remove(book, student.id)
    reporter.say(
        f"Removed {student.label} and their work. Their files stay in classroom/attempts/."
    )


def undo(course: Course, reporter: Reporter) -> None:
    with _changing(course, "", reporter) as book:
        undone = book.records.undo()
        if undone is None:
            raise BetahatError("There is nothing to take back.")
        book.roster = Roster(book.records)
        for lesson, log in undone.merges:
            take_back(Marker(LessonGrades(book, book.classroom.manifest(lesson))), log)
    time = undone.time.astimezone(ZoneInfo(course.settings.timezone))
    lines = [f"Took back `betahat {undone.command}`, of {time:%Y-%m-%d %H:%M}. Restored:"]
    for kind, words in RESTORED.items():
        if keys := sorted({key for of, _, key in undone.records if of is kind}):
            lines.append(words.format(listed(keys, quote="")))
    if results := sum(kind is Record.RESULT for kind, _, _ in undone.records):
        lines.append(counted(results, "result"))
    lines += [counted(len(log), "mark") for _, log in undone.merges]
    reporter.say("\n  ".join(lines))


@contextmanager
def _changing(course: Course, command: str, reporter: Reporter) -> Iterator[Gradebook]:
    """The block is one transaction. What follows from it is brought up to date afterwards."""
    classroom = Classroom(course)
    with classroom.locked():
        if classroom.header() is None:
            classroom.create(classroom.seed())
        with open_class(classroom, command) as book:
            with book.transaction():
                yield book
            refresh(book, reporter)


def _one(book: Gradebook, name: str) -> Student:
    if len(fits := book.roster.called(name)) != 1:
        raise BetahatError(f"'{name}' {book.roster.why_not_one(name)}")
    return fits[0]
