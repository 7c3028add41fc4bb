"""What an export did, and what the instructor should know before uploading it."""

from dataclasses import dataclass, field
from pathlib import Path

from betahat.errors import BetahatError
from betahat.files import write_whole
from betahat.gradebook.standing import Standing


@dataclass(frozen=True)
class Exported:
    written: int  # Scores.
    blank: list[str]  # Who got none, and why.
    warnings: list[str] = field(default_factory=list)


def final_score(standing: Standing) -> float | None:
    """Work that is not fully marked has no score to export, least of all 0."""
    return standing.score if standing.status == "graded" else None


def about(lesson: str, student: str, name: str, fact: str) -> str:
    who = student if name in (student, "") else f"{name} ({student})"
    return f"{lesson}: {who}: {fact}"


def about_standing(standing: Standing, fact: str) -> str:
    return about(standing.lesson, standing.attempt.student, standing.attempt.name, fact)


def lateness_warnings(exported: list[Standing]) -> list[str]:
    return [about_standing(s, s.lateness.note) for s in exported if s.lateness.unknown]


def save(out: Path, content: bytes | str) -> None:
    try:
        write_whole(out, content)
    except OSError as error:
        raise BetahatError(f"Cannot write {out}: {error.strerror}.") from None
