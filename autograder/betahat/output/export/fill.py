"""Filling in the sheet that the LMS gave, so that it takes the same sheet back."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from betahat.classroom.grades import Grade
from betahat.course.settings import Settings
from betahat.errors import BetahatError
from betahat.output.export.canvas import canvas_places
from betahat.output.export.moodle import moodle_places
from betahat.output.export.outcome import (
    Exported,
    about,
    about_grade,
    final_score,
    lateness_warnings,
    save,
)
from betahat.output.export.places import Place, owners
from betahat.output.export.sheet import Sheet, number, read_sheet


def fill_sheet(
    grades: Sequence[Grade],
    lessons: Sequence[str],
    titles: Mapping[str, str],
    sheet: Path,
    column: str | None,
    out: Path,
    settings: Settings,
) -> Exported:
    table = read_sheet(sheet)
    work = {lesson: [s for s in grades if s.lesson == lesson] for lesson in lessons}
    if table.kind == "canvas":
        places = canvas_places(table, lessons, titles, column)
    else:
        cells = moodle_places(table, column)
        places = {_worksheet_lesson(table, cells, work): cells}
    warnings = table.upload_warnings()
    written = 0
    blank: list[str] = []
    for lesson, its_work in work.items():
        if lesson in places:
            part = _fill(table, lesson, places[lesson], its_work)
            written, blank = written + part.written, blank + part.blank
            warnings += part.warnings + _double_penalty(table, lesson, its_work, settings)
        elif its_work:
            warnings.append(f"{lesson}: not exported, because {table.name} has no column for it.")
    save(out, table.text())
    return Exported(written, blank, warnings)


def _worksheet_lesson(sheet: Sheet, places: list[Place], work: dict[str, list[Grade]]) -> str:
    """A worksheet does not name its assignment, but its participant numbers belong to one."""
    numbers = {place.id for place in places}
    sent = {
        lesson: {
            s.attempt.lms.id for s in its if s.attempt.lms and s.attempt.lms.system == "moodle"
        }
        for lesson, its in work.items()
    }
    fits = [lesson for lesson in work if sent[lesson] & numbers]
    if not fits and len(work) == 1:
        fits = [lesson for lesson in work if not sent[lesson]]
    if len(fits) != 1:
        raise BetahatError(
            f"{sheet.name} cannot be matched to one lesson out of: {', '.join(work)}. Moodle has "
            "a worksheet for each assignment: name one lesson, and give that lesson's worksheet."
        )
    return fits[0]


def _fill(sheet: Sheet, lesson: str, places: list[Place], work: list[Grade]) -> Exported:
    students = owners(sheet, places, [grade.attempt for grade in work])
    unplaced = {grade.attempt.student: grade for grade in work}
    scored, blank, warnings = [], [], []
    for place in places:
        grade = unplaced.pop(students.get(place.id, ""), None)
        score = final_score(grade) if grade else None
        before = place.row[place.column]
        if grade is None or score is None or place.closed:
            why = place.closed or (grade.status if grade else "absent")
            kept = f"; the sheet's {before} stays" if before and not place.closed else ""
            blank.append(about(lesson, place.id, place.name, why + kept))
            continue
        scaled = round(score / grade.max_score * place.maximum, 2) if grade.max_score else 0
        scored.append(grade)
        if number(before) != scaled:
            sheet.put(place.row, place.column, scaled)
            if before:
                fact = f"the sheet's {before} becomes {place.row[place.column]}."
                warnings.append(about(lesson, place.id, place.name, fact))
    blank += [about_grade(s, f"{s.status}, but not in {sheet.name}") for s in unplaced.values()]
    return Exported(len(scored), blank, warnings + lateness_warnings(scored))


def _double_penalty(sheet: Sheet, lesson: str, work: list[Grade], settings: Settings) -> list[str]:
    """Canvas may have a late policy of its own, on top of ours."""
    if sheet.kind != "canvas" or not any(grade.lateness.percent for grade in work):
        return []
    return [
        f"{lesson}: late work already has {settings.late.percent_per_day:g}% a day taken off. "
        "If Canvas has a late policy too, turn one of the two off."
    ]
