"""Late penalties, worked out from the current settings each time that a grade is shown."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from difflib import get_close_matches
from zoneinfo import ZoneInfo

from betahat.classroom.attempt import Attempt
from betahat.course.settings import Settings
from betahat.words import bare


@dataclass(frozen=True)
class Lateness:
    days: int = 0
    percent: float = 0.0  # Of the earned score.
    unknown: bool = False
    note: str = ""


def assess(settings: Settings, lesson: str, attempt: Attempt) -> Lateness:
    rules = settings.lessons[lesson]
    extension = _entry(rules.extensions, attempt)
    due = extension or rules.due
    handed_in = _entry(rules.handed_in, attempt) or attempt.time(settings)
    if due is None or handed_in is None:
        if not attempt.marked_late:
            return Lateness()
        return Lateness(unknown=True, note=_what_to_add(lesson, attempt, due, handed_in))
    # In UTC, because Python subtracts times of one zone by the clock, across a clock change too.
    due, handed_in = (settings.in_zone(moment).astimezone(UTC) for moment in (due, handed_in))
    deadline = f"the {'extended ' if extension else ''}deadline of {_shown(due, settings)}"
    if handed_in - due <= timedelta(minutes=settings.late.grace_minutes):
        return Lateness(note=f"On time for {deadline}." if extension else "")
    days = math.ceil((handed_in - due) / timedelta(days=1))
    percent = min(days * settings.late.percent_per_day, settings.late.max_percent)
    note = (
        f"Handed in {_shown(handed_in, settings)}, {days} day{'s' * (days != 1)} late for "
        f"{deadline}: {f'{percent:g}% off' if percent else 'no penalty'}."
    )
    return Lateness(days, percent, note=note)


def unmatched_keys(settings: Settings, lesson: str, attempts: Sequence[Attempt]) -> list[str]:
    """Warnings for the extensions and supplied times that apply to nobody so far."""
    rules = settings.lessons[lesson]
    ids = {attempt.student for attempt in attempts}
    called: dict[str, list[Attempt]] = {}
    for attempt in attempts:
        for spelling in {bare(attempt.name), bare(attempt.student)}:
            called.setdefault(spelling, []).append(attempt)
    warnings = []
    for table, keys in (("extensions", rules.extensions), ("handed_in", rules.handed_in)):
        for key in keys:
            alike = called.get(bare(key), [])
            if key in ids or any(_names(key, attempt) for attempt in alike):
                continue
            where = f"course.toml: lessons.{lesson}.{table}: '{key}'"
            if any(attempt.has_namesake for attempt in alike):
                choices = " or ".join(f"'{attempt.student}'" for attempt in alike)
                warnings.append(f"{where} fits more than one student. Use the id, {choices}.")
                continue
            nearest = [called[name][0] for name in get_close_matches(bare(key), called, 1, 0.5)]
            advice = "".join(f" Did you mean '{a.student}' ({a.name})?" for a in nearest)
            warnings.append(f"{where} matches nobody who has handed in so far.{advice}")
    return warnings


def _entry(table: Mapping[str, datetime], attempt: Attempt) -> datetime | None:
    by_name = (moment for key, moment in table.items() if _names(key, attempt))
    return table.get(attempt.student) or next(by_name, None)


def _names(key: str, attempt: Attempt) -> bool:
    return not attempt.has_namesake and bare(key) == bare(attempt.name) != ""


def _what_to_add(
    lesson: str, attempt: Attempt, due: datetime | None, handed_in: datetime | None
) -> str:
    missing = []
    if due is None:
        missing.append(f"due = YYYY-MM-DD HH:MM:SS under [lessons.{lesson}]")
    if handed_in is None:
        key = json.dumps(attempt.student, ensure_ascii=False)
        missing.append(f"{key} = YYYY-MM-DD HH:MM:SS under [lessons.{lesson}.handed_in]")
    return (
        "Marked late by the LMS, but by how much is not known, so there is no penalty yet. "
        f"To settle it, the instructor adds {' and '.join(missing)} in course.toml."
    )


def _shown(moment: datetime, settings: Settings) -> str:
    return moment.astimezone(ZoneInfo(settings.timezone)).strftime("%Y-%m-%d %H:%M %Z")
