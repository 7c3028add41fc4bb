"""Putting one lesson's scores into one column of a sheet that an LMS gave."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from betahat.classroom.grades import GradeStatus
from betahat.classroom.roster import Student
from betahat.intake.people import Person
from betahat.intake.sheet import Row, Sheet, number
from betahat.output.export.entries import Entries, Exported
from betahat.words import counted


@dataclass(frozen=True)
class Place:
    """One student's cell."""

    person: Person
    student: Student | None
    maximum: float
    # Why the cell must stay as it is, and what to say if there is no work.
    closed: str = ""
    absence: str = ""


def fill(
    sheet: Sheet, column: int, places: Sequence[Place], entries: Entries, exported: Exported
) -> list[Row]:
    """Returns the rows that were given a grade."""
    lesson, filled, scored = entries.lesson, [], 0
    for place in places:
        row, entry, who = (
            place.person.row,
            entries.of(place.student),
            f"{lesson}: {place.person.label}",
        )
        score, before = entry.scaled(place.maximum), row[column]
        if entry.status is GradeStatus.EXCUSED and sheet.kind == "canvas" and not place.closed:
            sheet.put(row, column, "EX")
            filled.append(row)
        if entry.grade is None or score is None or place.closed:
            absence = place.absence if entry.status is GradeStatus.ABSENT else ""
            kept = (
                f"; the sheet's {before} stays"
                if row[column] == before != "" and not place.closed
                else ""
            )
            exported.blank.append(f"{who}: {place.closed or absence or entry.reason}{kept}")
            continue
        if score > place.maximum and sheet.kind == "moodle":
            exported.warnings.append(
                f"{who}: {score:g} is capped at {place.maximum:g}, as Moodle takes no more."
            )
            score = place.maximum
        if number(before) != score:
            sheet.put(row, column, score)
            if before:
                exported.warnings.append(f"{who}: the sheet's {before} becomes {row[column]}.")
        filled.append(row)
        exported.final.append(entry.grade)
        scored += 1
    placed = {place.student.id for place in places if place.student}
    exported.blank += [
        f"{lesson}: {member.label}: handed in, but is not in {sheet.name}"
        for grade in entries.grades
        for member in grade.members
        if member.id not in placed
    ]
    maxima = " or ".join(sorted({f"{place.maximum:g}" for place in places}))
    exported.summaries.append(
        f"{lesson}: wrote {counted(scored, 'score')} to the column "
        f"'{sheet.headers[column]}', out of {maxima}."
    )
    return filled
