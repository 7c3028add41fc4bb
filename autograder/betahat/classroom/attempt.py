"""What one student handed in for one lesson."""

from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from betahat.course.settings import Settings
from betahat.intake.delivery import LmsIdentity


@dataclass(frozen=True)
class Attempt:
    student: str
    name: str
    file: Path | None
    filename: str
    digest: str  # Of the file, or of what arrived instead when there is none.
    handed_in: datetime | None = None
    marked_late: bool = False
    notes: tuple[str, ...] = ()
    problem: str | None = None
    lms: LmsIdentity | None = None
    zone_assumed: bool = False  # The LMS gave a clock time only.
    has_namesake: bool = False
    # The modules that came with the notebook: each one's path as imported, and its stored copy.
    helpers: tuple[tuple[str, Path], ...] = ()

    @property
    def work_digest(self) -> str:
        """This also changes with the helpers, whose stored names follow their contents."""
        return " ".join([self.digest, *(f"{name}={copy.stem}" for name, copy in self.helpers)])

    def time(self, settings: Settings) -> datetime | None:
        """`handed_in` in UTC. Correcting the course's time zone corrects a clock time too."""
        if self.handed_in is None:
            return None
        moment = self.handed_in.replace(tzinfo=None) if self.zone_assumed else self.handed_in
        return settings.in_zone(moment).astimezone(UTC)
