"""What an export did, and what the instructor should know before uploading it."""

from dataclasses import dataclass, field
from pathlib import Path

from betahat.classroom.grades import Grade, GradeStatus
from betahat.errors import BetahatError
from betahat.files import write_atomically


@dataclass(frozen=True)
class Exported:
    written: int  # Scores.
    blank: list[str]  # Who got none, and why.
    warnings: list[str] = field(default_factory=list)


def final_score(grade: Grade) -> float | None:
    """Work that is not fully marked has no score to export, least of all 0."""
    return grade.score if grade.status is GradeStatus.GRADED else None


def about(lesson: str, student: str, name: str, fact: str) -> str:
    who = student if name in (student, "") else f"{name} ({student})"
    return f"{lesson}: {who}: {fact}"


def about_grade(grade: Grade, fact: str) -> str:
    return about(grade.lesson, grade.attempt.student, grade.attempt.name, fact)


def lateness_warnings(exported: list[Grade]) -> list[str]:
    return [about_grade(s, s.lateness.note) for s in exported if s.lateness.unknown]


def save(out: Path, content: bytes | str) -> None:
    try:
        write_atomically(out, content)
    except OSError as error:
        raise BetahatError(f"Cannot write {out}: {error.strerror}.") from None
