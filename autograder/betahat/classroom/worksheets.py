"""Learning from a Moodle worksheet who each sender is, and when their work came in."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from betahat.classroom.attempt import Attempt
from betahat.classroom.enrolment import enrol
from betahat.classroom.gradebook import Gradebook
from betahat.classroom.groups import Groups
from betahat.classroom.moving import move_attempts
from betahat.classroom.records import Record
from betahat.classroom.roster import Student
from betahat.intake.people import Person, people_in
from betahat.intake.sheet import Sheet
from betahat.intake.worksheet import State, Submission, submission_in
from betahat.words import bare

_NEVER = datetime.min.replace(tzinfo=UTC)
NEWER = "Moodle has a newer submission. Download the submissions again, and grade them"
OLDER = (
    "the worksheet's time is that of an earlier attempt. Download the worksheet again, or if the "
    "last zip that you graded was an old one, take it back with `betahat undo`"
)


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
    book: Gradebook, sheet: Sheet, lessons: Sequence[str]
) -> tuple[list[Student], list[str]]:
    """Learn all that a sheet of any kind can teach. Returns its students, and warnings."""
    people = people_in(sheet)
    lesson = lesson_of(book, lessons, sheet, people) if sheet.kind == "moodle" else None
    if lesson is None:
        return list(filter(None, enrol(book, people))), []
    learned = learn(book, lesson, sheet, people)
    doubts = [(p.label, learned.doubts[p.row.line]) for p in people if p.row.line in learned.doubts]
    warnings = [*learned.warnings, *(f"{lesson}: {who}: {doubt}." for who, doubt in doubts)]
    return list(filter(None, learned.students)), warnings


def learn(book: Gradebook, lesson: str, sheet: Sheet, people: Sequence[Person]) -> Worksheet:
    own, of_groups = senders_in(book, lesson, sheet, people)
    learned = Worksheet(enrol(book, people, own))
    book.records.put(Record.PARTICIPANTS, lesson, "", sorted(p.participant for p in people))
    students = {person.row.line: student for person, student in zip(people, learned.students)}
    holders = {line: student.id for line, student in students.items() if student}
    groups = Groups(book, lesson)
    for account, rows in of_groups.items():
        if sender := book.roster.owner(account):
            members = [student for person in rows if (student := students[person.row.line])]
            group = groups.define(rows[0].group or sender.name, members, sender)
            if group != sender.id:
                move_attempts(book, lesson, sender.id, group, account)
            holders |= dict.fromkeys((person.row.line for person in rows), group)
    said = {person.row.line: submission_in(sheet, person.row) for person in people}
    for line, submission in said.items():
        history = book.history(lesson, holders.get(line, ""))
        if submission.state is State.REOPENED:
            learned.absences[line] = "reopened in Moodle, with nothing new handed in"
        elif submission.state is State.SUBMITTED:
            learned.absences[line] = "handed in on Moodle, but not in any download that was graded"
        if submission.unclear and book.settings.lessons[lesson].due:
            learned.doubts[line] = f"'{submission.unclear}' is not one clear time"
            continue
        doubts = [_take_time(book, lesson, holders[line], history, submission) if history else ""]
        if student := students[line]:
            doubts.append(_take_deadline(book, lesson, student, submission))
        if any(doubts):
            learned.doubts[line] = doubts[0] or doubts[1]
    learned.warnings += _due_date_conflict(book, lesson, sheet, list(said.values()))
    return learned


def _take_time(
    book: Gradebook, lesson: str, holder: str, history: list[Attempt], submission: Submission
) -> str:
    """The time goes to the latest attempt from Moodle, if it can be that attempt's."""
    settings = book.settings
    places = [at for at, attempt in enumerate(history) if attempt.system == "moodle"]
    if not places or submission.time is None:
        return ""
    attempt, moment = history[places[-1]], settings.in_zone(submission.time)
    known = attempt.time(settings)
    others = [history[at] for at in places[:-1] if history[at].work_digest != attempt.work_digest]
    is_draft = submission.state is State.DRAFT
    if known and moment < known:
        return ""
    if not known and any(moment <= (other.time(settings) or _NEVER) for other in others):
        return OLDER
    came_after_download = attempt.taken_in and attempt.taken_in < moment <= datetime.now(UTC)
    is_overtaken = moment > known if known else bool(came_after_download)
    if is_overtaken:
        history[places[-1]] = replace(attempt, is_overtaken=True)
    else:
        history[places[-1]] = replace(
            attempt, handed_in=moment, zone_assumed=True, is_draft=is_draft
        )
    book.save_history(lesson, holder, history)
    return NEWER if is_overtaken and places[-1] == len(history) - 1 else ""


def _take_deadline(book: Gradebook, lesson: str, student: Student, submission: Submission) -> str:
    """Nothing says which of two worksheets is the newer, so a deadline can only move later."""
    known = book.records.get(Record.DEADLINE, lesson, student.id)
    given = submission.deadline and submission.deadline.isoformat()
    if given and given >= (known or ""):
        book.records.put(Record.DEADLINE, lesson, student.id, given)
    elif known and submission.state is State.SUBMITTED:
        rules = book.settings.lessons[lesson]
        is_settled = any(student in book.roster.called(key) for key in rules.extensions)
        now = submission.deadline or rules.due
        is_after = (
            now
            and submission.time
            and book.settings.in_zone(submission.time) > book.settings.in_zone(now)
        )
        if (
            is_after
            and not is_settled
            and not book.settings.late.by_lms
            and known != (now and now.isoformat())
        ):
            return (
                f"another worksheet gave them until {known.replace('T', ' ')}, and this one does "
                f"not. Use a fresh worksheet, or put their deadline under "
                f"[lessons.{lesson}.extensions]"
            )
    return ""


def _due_date_conflict(
    book: Gradebook, lesson: str, sheet: Sheet, said: list[Submission]
) -> list[str]:
    due, in_zone = book.settings.lessons[lesson].due, book.settings.in_zone
    dates = {in_zone(submission.deadline) for submission in said if submission.deadline}
    if (
        due
        and dates
        and sheet.column("Due date") is not None
        and in_zone(due).replace(second=0) not in dates
    ):
        return [f"{lesson}: no due date in {sheet.name} is the one in course.toml. Moodle's count."]
    return []
