"""Where each student stands now: stored results, manual marks and today's late policy."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import Literal

from betahat.course.settings import Settings
from betahat.gradebook.lateness import Lateness, assess
from betahat.gradebook.store import Store
from betahat.intake import Attempt
from betahat.judge.result import Result
from betahat.release.edition import Edition, graded_cell
from betahat.student.item import Item
from betahat.student.verdict import HEADLINES, Verdict

Status = Literal["graded", "needs-review", "unreadable", "not-graded"]
OF_STUDENT = """
    JOIN base_cell AS cell ON cell.id = cell_id
    JOIN submitted_notebook AS handed ON handed.id = entry.notebook_id
    JOIN submitted_assignment AS submission ON submission.id = handed.assignment_id
    WHERE submission.assignment_id = ? AND student_id = ?
"""


@dataclass(frozen=True)
class Line:
    """One exercise of one student."""

    item: Item
    verdict: Verdict
    answer: str
    # None while a written answer waits for a mark.
    score: float | None
    by_hand: bool
    # The automatic score that a manual one hides, if it changed after the mark was entered.
    masked: float | None

    @property
    def state(self) -> str:
        if self.item.kind == "written" and (self.score is None or self.by_hand):
            return "to be marked" if self.score is None else "marked"
        return self.verdict.mistake.replace("_", " ") or HEADLINES[self.verdict.outcome]


@dataclass(frozen=True)
class Standing:
    lesson: str
    attempt: Attempt
    status: Status
    earned: float | None
    max_score: float
    lateness: Lateness
    # After the late penalty.
    score: float | None
    lines: list[Line] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    comments: dict[str, str] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)

    @property
    def masked_warnings(self) -> list[str]:
        return [
            f"The manual {line.score:g} for `{line.item.name}` hides an automatic score that is "
            f"now {line.masked:g}."
            for line in self.lines
            if line.masked is not None
        ]


def standings(
    database: Connection, edition: Edition, settings: Settings, attempts: Sequence[Attempt]
) -> Iterator[Standing]:
    store = Store(database, edition)
    for attempt in attempts:
        result = store.result(attempt.student)
        lateness = assess(settings, edition.lesson, attempt)
        if result is None or not is_current(result, attempt, edition):
            yield Standing(
                edition.lesson, attempt, "not-graded", None, edition.max_score, lateness, None
            )
        elif result.problem:
            notes = [result.problem, *attempt.notes]
            yield Standing(
                edition.lesson,
                attempt,
                "unreadable",
                None,
                edition.max_score,
                lateness,
                None,
                [],
                notes,
            )
        else:
            yield _graded(store, attempt, result, lateness)


def is_current(result: Result, attempt: Attempt, edition: Edition) -> bool:
    return (result.digest, result.fingerprint) == (attempt.digest, edition.fingerprint)


def _graded(store: Store, attempt: Attempt, result: Result, lateness: Lateness) -> Standing:
    edition, who = store.edition, [store.assignment, attempt.student]
    columns = "cell.name, manual_score, extra_credit, needs_manual_grade"
    rows = store.database.execute(f"SELECT {columns} FROM grade AS entry {OF_STUDENT}", who)
    marks = {name: entered for name, *entered in rows}
    query = f"SELECT cell.name, manual_comment FROM comment AS entry {OF_STUDENT}"
    comments = {name: text for name, text in store.database.execute(query, who) if text}
    lines = [
        _line(item, result, *marks.get(graded_cell(item), (None, None, False)))
        for item in edition.items
    ]
    earned = round(sum(line.score or 0 for line in lines), 2)
    return Standing(
        edition.lesson,
        attempt,
        "needs-review" if any(line.score is None for line in lines) else "graded",
        earned,
        edition.max_score,
        lateness,
        round(earned * (1 - lateness.percent / 100), 2),
        lines,
        [*attempt.notes, *result.notes],
        comments,
        result.answers,
    )


def _line(
    item: Item, result: Result, manual: float | None, extra: float | None, in_doubt: bool
) -> Line:
    verdict = result.verdicts[item.name]
    automatic = None if verdict.outcome == "needs-review" else verdict.score(item.points)
    score, masked = automatic if manual is None else manual, None
    if manual is not None and in_doubt:
        if item.kind == "written":
            score = None
        elif manual != automatic:
            masked = automatic
    score = None if score is None else score + (extra or 0)
    return Line(item, verdict, result.answers.get(item.name, ""), score, manual is not None, masked)
