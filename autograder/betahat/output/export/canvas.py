"""Where grades go in a Canvas gradebook."""

import re
from collections.abc import Mapping, Sequence

from betahat.errors import BetahatError
from betahat.output.export.places import Place
from betahat.output.export.sheet import Row, Sheet
from betahat.words import bare

_ASSIGNMENT_ID = re.compile(r"\s*\(\d+\)$")
_CLOSED = {"EX": "excused in the sheet", "N/A": "not assigned, or still anonymous, in the sheet"}


def canvas_places(
    sheet: Sheet, lessons: Sequence[str], titles: Mapping[str, str], column: str | None
) -> dict[str, list[Place]]:
    """Each lesson's cells. Lessons that have no column are left out."""
    if column and len(lessons) != 1:
        raise BetahatError("--column goes with one lesson: betahat export LESSON --column NAME ...")
    columns: dict[str, int] = {}
    for lesson in lessons:
        names = [column] if column else [titles.get(lesson, lesson), lesson]
        fits = _columns_named(sheet, names)
        if len(fits) > 1 or set(fits) & set(columns.values()):
            raise _which_column(sheet, f"does not show which column is meant for {lesson}", fits)
        if fits:
            columns[lesson] = fits[0]
    if not columns:
        wanted = f"'{column}'" if column else " or ".join(lessons)
        raise _which_column(sheet, f"has no column for {wanted}", _assignments(sheet))
    return {lesson: _places(sheet, at) for lesson, at in columns.items()}


def _assignments(sheet: Sheet) -> list[int]:
    points = _points_row(sheet)
    return [at for at in range(len(sheet.headers)) if points[at][:1].isdigit()]


def _columns_named(sheet: Sheet, names: list[str]) -> list[int]:
    wanted = {bare(name) for name in names}
    fits = []
    for at in _assignments(sheet):
        title = _ASSIGNMENT_ID.sub("", sheet.headers[at])
        if sheet.headers[at] in names:
            return [at]
        after_label = re.split(r": | [-–] ", title, maxsplit=1)[-1]  # As in `Lab 3: The title`.
        if wanted & {bare(sheet.headers[at]), bare(title), bare(after_label)}:
            fits.append(at)
    return fits


def _which_column(sheet: Sheet, trouble: str, columns: list[int]) -> BetahatError:
    choices = ", ".join(f"'{sheet.headers[at]}'" for at in columns)
    return BetahatError(
        f"{sheet.name} {trouble}. Export one lesson at a time, and give --column one of: {choices}."
    )


def _points_row(sheet: Sheet) -> Row:
    for row in sheet.body:
        if "pointspossible" in map(bare, row.values()) and not row[sheet.column("ID")]:
            return row
    raise BetahatError(
        f"{sheet.name} has no 'Points Possible' row, so scores cannot be scaled. "
        "Export the gradebook from Canvas again."
    )


def _places(sheet: Sheet, column: int) -> list[Place]:
    maximum = sheet.maximum(_points_row(sheet), column)
    user = sheet.column("ID")
    names = [sheet.column(header) for header in ("Student", "LastName", "FirstName")]
    logins = [sheet.column(header) for header in ("ID", "SIS User ID", "SIS Login ID")]
    places = []
    for row in sheet.body:
        name = ", ".join(filter(None, (row[at] for at in names)))
        if found := re.fullmatch(r"(\d+)(?:[.,]0+)?", row[user]):
            aliases = (name, *(row[at] for at in logins))
            closed = _CLOSED.get(row[column].upper())
            places.append(Place(row, column, maximum, found[1], name, aliases, closed))
    return places
