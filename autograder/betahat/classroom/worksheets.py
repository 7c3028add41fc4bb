"""Learning from a Moodle worksheet who each sender is, and when their work came in."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from betahat.classroom.enrolment import enrol
from betahat.classroom.gradebook import Gradebook
from betahat.classroom.grades import LessonGrades
from betahat.classroom.groups import Groups
from betahat.classroom.moodle_times import due_date_conflict, take_deadline, take_time
from betahat.classroom.moving import move_attempts
from betahat.classroom.records import Record
from betahat.classroom.roster import Student
from betahat.classroom.showing import bind_typed_times
from betahat.intake.people import Person, people_in
from betahat.intake.sheet import Sheet
from betahat.intake.worksheet import State, submission_in
from betahat.words import bare

ABSENCES = {
    State.REOPENED: "reopened in Moodle, with nothing new handed in",
    State.SUBMITTED: "handed in on Moodle, but not in any download that was graded",
}
OR_BY_HAND = ". If both downloads are fresh, give the time under `handed_in`"


@dataclass
class Worksheet:
    """What was learned. Rows are known by their lines."""

    students: list[Student | None]
    # Why a row must get no grade from this worksheet, and why a row without work has none.
    doubts: dict[int, str] = field(default_factory=dict)
    absences: dict[int, str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def senders_in(
    book: Gradebook, lesson: str, sheet: Sheet, people: Sequence[Person]
) -> tuple[dict[int, str], dict[str, list[Person]]]:
    """The account of each row that has its own, and the rows of each account that is a group's.

    In a download, a group's id looks just like a participant's number, so the name must decide.
    """
    numbered = {person.participant: person for person in people}
    is_english = sheet.column("Identifier") is not None
    with_cell: dict[str, list[Person]] = defaultdict(list)
    for person in people:
        for text in [person.group or ""] if is_english else set(person.row.values()[2:]):
            with_cell[bare(text)].append(person)
    attempts = (attempt for history in book.histories(lesson).values() for attempt in history)
    own, groups = {}, {}
    for account, name in {
        a.account: bare(a.name) for a in attempts if a.system == "moodle"
    }.items():
        person_or_none = numbered.get(account.rpartition(" ")[2])
        if name and name in with_cell:
            groups[account] = with_cell[name]
        elif person_or_none and person_or_none.group is None:
            row = person_or_none.row
            if is_english or name in (bare(row[1]), bare(row[0].rstrip("0123456789"))):
                own[row.line] = account
    return own, groups


def lesson_of(
    book: Gradebook, lessons: Sequence[str], sheet: Sheet, people: Sequence[Person]
) -> str | None:
    """Which of these lessons a worksheet is for. It does not name its assignment.

    A participant's number belongs to one assignment, but a group keeps its id in all of them.
    """
    numbers, seen = {person.participant for person in people}, {}
    for lesson in book.records.lessons(Record.PARTICIPANTS):
        seen[lesson] = bool(numbers & set(book.records.get(Record.PARTICIPANTS, lesson, "")))
    found = {n: senders_in(book, n, sheet, people) for n in book.records.lessons(Record.ATTEMPTS)}
    if certain := [lesson for lesson, (own, _) in found.items() if own or seen.get(lesson)]:
        fits = [lesson for lesson in lessons if lesson in certain]
    else:
        fits = [n for n in lessons if n in found and found[n][1] and n not in seen]
    if not fits and not certain and len(lessons) == 1:  # All the work may have come another way.
        attempts = [a for history in book.histories(lessons[0]).values() for a in history]
        fits = [] if any(attempt.system == "moodle" for attempt in attempts) else list(lessons)
    return fits[0] if len(fits) == 1 else None


def learn_from(
    book: Gradebook, sheet: Sheet, lessons: Sequence[str], regroup: bool = False
) -> tuple[list[Student], list[str]]:
    """Learn all that a sheet of any kind can teach. Returns its students, and warnings."""
    people = people_in(sheet)
    lesson = lesson_of(book, lessons, sheet, people) if sheet.kind == "moodle" else None
    if lesson is None:
        return list(filter(None, enrol(book, people))), []
    learned = learn(book, lesson, sheet, people, regroup)
    doubts = [(p.label, learned.doubts[p.row.line]) for p in people if p.row.line in learned.doubts]
    warnings = [*learned.warnings, *(f"{lesson}: {who}: {doubt}." for who, doubt in doubts)]
    return list(filter(None, learned.students)), warnings


def learn(
    book: Gradebook, lesson: str, sheet: Sheet, people: Sequence[Person], regroup: bool = False
) -> Worksheet:
    """Groups keep the members that the lesson's first worksheet gave them, unless `regroup`."""
    keeps_groups = not regroup and book.records.get(Record.PARTICIPANTS, lesson, "")
    own, of_groups = senders_in(book, lesson, sheet, people)
    learned = Worksheet(enrol(book, people, own))
    book.records.put(Record.PARTICIPANTS, lesson, "", sorted(p.participant for p in people))
    students = {person.row.line: student for person, student in zip(people, learned.students)}
    holders = {line: student.id for line, student in students.items() if student}
    groups = Groups(book, lesson)
    for account, rows in of_groups.items():
        if sender := book.roster.owner(account):
            members = [student for person in rows if (student := students[person.row.line])]
            known = groups.members.get(sender.id)
            if keeps_groups and known and known != sorted(member.id for member in members):
                learned.warnings.append(
                    f"{lesson}: {sender.name} has other members in {sheet.name} than before, and "
                    f"keeps the earlier ones. To change that, run `betahat students import "
                    f"{sheet.name} --lesson {lesson}`."
                )
                continue
            group = groups.define(rows[0].group or sender.name, members, sender)
            if group != sender.id:
                move_attempts(book, lesson, sender.id, group, account)
            holders |= dict.fromkeys((person.row.line for person in rows), group)
    said = {person.row.line: submission_in(sheet, person.row) for person in people}
    about_time = {}
    for line, submission in said.items():
        history = book.history(lesson, holders.get(line, ""))
        if submission.state in ABSENCES:
            learned.absences[line] = ABSENCES[submission.state]
        if submission.unclear and book.settings.lessons[lesson].due:
            about_time[line] = f"'{submission.unclear}' is not one clear time"
            continue
        if history and (doubt := take_time(book, lesson, holders[line], history, submission)):
            about_time[line] = doubt
        if (student := students[line]) and (
            doubt := take_deadline(book, lesson, student, submission)
        ):
            learned.doubts[line] = doubt
    timed = _timed_by_hand(book, lesson) if about_time else set()
    learned.doubts |= {
        n: doubt + OR_BY_HAND for n, doubt in about_time.items() if holders.get(n) not in timed
    }
    learned.warnings += due_date_conflict(book, lesson, sheet, list(said.values()))
    return learned


def _timed_by_hand(book: Gradebook, lesson: str) -> set[str]:
    """A time that the instructor has given settles what the worksheet could not."""
    grades = LessonGrades(book, book.classroom.manifest(lesson))
    bind_typed_times(grades)
    typed_time = grades.deadlines.typed_time
    return {h for h in grades.histories if typed_time(grades.people(h), grades.counted(h))}
