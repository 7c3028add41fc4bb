"""Times as an LMS or nbgrader writes them. One that could mean two things is no time."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from zoneinfo import ZoneInfo

TIMESTAMP = "timestamp.txt"
_DAYS = ("%d %B %Y", "%B %d %Y", "%d %b %Y", "%b %d %Y", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%Y")
_CLOCKS = ("%I:%M %p", "%I:%M:%S %p", "%H:%M", "%H:%M:%S")


def clock_time(text: str) -> datetime | None:
    """Read 'Monday, 9 March 2026, 2:05 PM' and its relatives."""
    words = " ".join(text.replace(",", " ").split())
    found = re.fullmatch(r"(?i)(?:[a-z]+day )?(.+?)[ T](\d{1,2}:\d\d.*)", words)
    if not found:
        return None
    day = _only_reading(found[1].replace("-", "/"), _DAYS)
    if re.fullmatch(r"\d+\.\d+\.\d{4}", found[1]):  # With dots, the day is always first.
        day = _only_reading(found[1], ("%d.%m.%Y",))
    clock = _only_reading(found[2], _CLOCKS)
    return datetime.combine(day, clock.time()) if day and clock else None


def read_timestamp(text: str, course_zone: str = "UTC") -> datetime | None:
    """Read nbgrader's timestamp.txt, in which a time without a zone is in UTC.

    An abbreviation such as CST means several things, so it is read only as the course's own zone.
    """
    words = text.split()
    named = words.pop() if len(words) == 3 and words[2][0].isalpha() else "UTC"
    with suppress(ValueError, OverflowError, KeyError, OSError):
        moment = datetime.fromisoformat(" ".join(words[:2]) + "".join(words[2:]))
        local = [moment.replace(tzinfo=ZoneInfo(course_zone), fold=fold) for fold in (0, 1)]
        zoned = moment if moment.tzinfo else next((m for m in local if m.tzname() == named), None)
        return (zoned or moment.replace(tzinfo=ZoneInfo(named))).astimezone(UTC)
    return None


def timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).strftime("%Y-%m-%d %H:%M:%S.%f UTC")


@lru_cache(maxsize=2048)
def _only_reading(text: str, formats: tuple[str, ...]) -> datetime | None:
    readings = set()
    for form in formats:
        with suppress(ValueError):
            readings.add(datetime.strptime(text, form))
    return readings.pop() if len(readings) == 1 else None
