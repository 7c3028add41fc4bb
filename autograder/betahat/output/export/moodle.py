"""Where grades go in a Moodle grading worksheet, and the submission times that it holds."""

from pathlib import Path

from betahat.classroom.filing import record_times
from betahat.classroom.history import current_attempts
from betahat.course.settings import Settings
from betahat.errors import BetahatError
from betahat.intake.times import clock_time
from betahat.output.export.outcome import about
from betahat.output.export.places import Place
from betahat.output.export.sheet import PARTICIPANT, Row, Sheet, read_sheet

_SUBMITTED = "Last modified (submission)"


def moodle_places(sheet: Sheet, column: str | None) -> list[Place]:
    grade = sheet.column(column or "Grade")
    if grade is None:
        raise BetahatError(
            f"{sheet.name} has no column '{column or 'Grade'}'. Give --column the one for grades, "
            f"out of: {', '.join(sheet.headers)}."
        )
    # Headers are in the instructor's language, but their order is fixed.
    maximum = sheet.column("Maximum grade") or min(grade + 1, len(sheet.headers) - 1)
    name, email = sheet.column("Full name") or 1, sheet.column("Email address")
    logins = [sheet.column(header) for header in ("Username", "ID number")]
    can_change = sheet.column("Grade can be changed")
    places = []
    for number, row in _participants(sheet):
        aliases = (row[name], row[email], row[email].partition("@")[0], *(row[c] for c in logins))
        closed = "locked in the sheet" if row[can_change].lower() == "no" else None
        places.append(
            Place(row, grade, sheet.maximum(row, maximum), number, row[name], aliases, closed)
        )
    return places


def take_times(classroom: Path, lesson: str, sheet: Path, settings: Settings) -> list[str]:
    """Record the submission times in a Moodle worksheet for good, and return warnings.

    A Canvas gradebook, or another lesson's worksheet, changes nothing.
    """
    worksheet = read_sheet(sheet)
    if worksheet.kind != "moodle":
        return []
    attempts = {
        attempt.lms.id: attempt
        for attempt in current_attempts(classroom, lesson)
        if attempt.lms and attempt.lms.system == "moodle"
    }
    rows = [(attempts[n], row) for n, row in _participants(worksheet) if n in attempts]
    column = worksheet.column(_SUBMITTED)
    times, warnings = {}, []
    for attempt, row in rows:
        if time := clock_time(row[column]):
            times[attempt.student] = time
        elif attempt.handed_in is None:
            fact = f"'{row[column]}' on line {row.line} is not one clear time."
            warnings.append(about(lesson, attempt.student, attempt.name, fact))
    record_times(classroom, lesson, times, settings)
    if not warnings or settings.lessons[lesson].due is None:
        return []
    if column is None:
        warnings = [f"{lesson}: {worksheet.name} has no column '{_SUBMITTED}'."]
    advice = (
        "Without a time, nobody counts as late. Download the worksheet in English and use it "
        f"as it comes, or give the times under [lessons.{lesson}.handed_in] in course.toml."
    )
    return [*warnings, advice]


def _participants(sheet: Sheet) -> list[tuple[str, Row]]:
    identifier = sheet.column("Identifier") or 0
    tried = ((PARTICIPANT.fullmatch(row[identifier]), row) for row in sheet.body)
    return [(found[1], row) for found, row in tried if found]
