"""The cells that grades can go into, and whose they are."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from betahat.classroom.attempt import Attempt
from betahat.errors import BetahatError
from betahat.output.export.sheet import Row, Sheet


@dataclass(frozen=True)
class Place:
    row: Row
    column: int
    maximum: float
    id: str
    name: str
    aliases: tuple[str, ...]  # Logins and the like, after which a loose file may be named.
    closed: str | None = None  # Why the cell must stay as it is.


def owners(sheet: Sheet, places: Sequence[Place], attempts: Sequence[Attempt]) -> dict[str, str]:
    """The student of each place's id. Work that came through the LMS is matched by id alone."""
    lines: dict[str, int] = {}
    called: dict[str, set[str]] = defaultdict(set)
    for place in places:
        if (first := lines.setdefault(place.id, place.row.line)) != place.row.line:
            raise BetahatError(
                f"{sheet.name}: lines {first} and {place.row.line} are the same student, "
                f"{place.id}. Delete one of them."
            )
        for alias in filter(None, place.aliases):
            called[alias.casefold()].add(place.id)
    by_id: dict[str, str] = {}
    claims: dict[str, list[str]] = defaultdict(list)
    for attempt in attempts:
        if attempt.lms and attempt.lms.system == sheet.kind:
            by_id[attempt.lms.id] = attempt.student
            continue
        fits = called[attempt.student.casefold()] or called[attempt.name.casefold()]
        if len(fits) == 1:
            claims[min(fits)].append(attempt.student)
    by_alias = {key: students[0] for key, students in claims.items() if len(students) == 1}
    return {key: student for key, student in (by_alias | by_id).items() if key in lines}
