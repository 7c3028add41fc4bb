"""Each student's grade as it is now, from stored results, manual marks and today's late policy."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from sqlite3 import Connection

from betahat.checker.question import Kind, Question
from betahat.checker.verdict import HEADLINES, Verdict
from betahat.classroom.attempt import Attempt
from betahat.classroom.lateness import Lateness, assess
from betahat.classroom.store import Store
from betahat.course.settings import Settings
from betahat.submission.manifest import Manifest, graded_cell
from betahat.submission.result import Result

OF_STUDENT = """
    JOIN base_cell AS cell ON cell.id = cell_id
    JOIN submitted_notebook AS handed ON handed.id = entry.notebook_id
    JOIN submitted_assignment AS submission ON submission.id = handed.assignment_id
    WHERE submission.assignment_id = ? AND student_id = ?
"""


class GradeStatus(StrEnum):
    GRADED = "graded"
    NEEDS_REVIEW = "needs-review"
    UNREADABLE = "unreadable"
    NOT_GRADED = "not-graded"


@dataclass(frozen=True)
class QuestionGrade:
    """One question of one student."""

    question: Question
    verdict: Verdict
    answer: str
    # None while a written answer waits for a mark.
    score: float | None
    by_hand: bool
    # The automatic score that a manual one hides, if it changed after the mark was entered.
    hidden_score: float | None

    @property
    def is_for_a_person(self) -> bool:
        return self.question.kind is Kind.WRITTEN or self.verdict.cause is not None

    @property
    def state(self) -> str:
        if self.is_for_a_person and (self.score is None or self.by_hand):
            return "to be marked" if self.score is None else "marked"
        return self.verdict.mistake.replace("_", " ") or HEADLINES[self.verdict.outcome]


@dataclass(frozen=True)
class Grade:
    lesson: str
    attempt: Attempt
    status: GradeStatus
    earned: float | None
    max_score: float
    lateness: Lateness
    # After the late penalty.
    score: float | None
    lines: list[QuestionGrade] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    comments: dict[str, str] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)
    versions: dict[str, str] = field(default_factory=dict)

    def without_details(self) -> Grade:
        """What an export needs, which is little enough to keep for a whole class."""
        overridden = [line for line in self.lines if line.hidden_score is not None]
        return replace(self, lines=overridden, answers={})

    @property
    def override_warnings(self) -> list[str]:
        return [
            f"The manual {line.score:g} for `{line.question.name}` hides an automatic score "
            f"that is now {line.hidden_score:g}."
            for line in self.lines
            if line.hidden_score is not None
        ]


def grades(
    database: Connection, manifest: Manifest, settings: Settings, attempts: Sequence[Attempt]
) -> Iterator[Grade]:
    store = Store(database, manifest)
    for attempt in attempts:
        result = store.result(attempt.student)
        lateness = assess(settings, manifest.lesson, attempt)
        if result is None or not is_current(result, attempt, manifest):
            yield Grade(
                manifest.lesson,
                attempt,
                GradeStatus.NOT_GRADED,
                None,
                manifest.max_score,
                lateness,
                None,
            )
        elif result.problem:
            notes = [result.problem, *attempt.notes]
            yield Grade(
                manifest.lesson,
                attempt,
                GradeStatus.UNREADABLE,
                None,
                manifest.max_score,
                lateness,
                None,
                [],
                notes,
            )
        else:
            yield _graded(store, attempt, result, lateness)


def is_current(result: Result, attempt: Attempt, manifest: Manifest) -> bool:
    return (result.digest, result.fingerprint) == (attempt.work_digest, manifest.fingerprint)


def _graded(store: Store, attempt: Attempt, result: Result, lateness: Lateness) -> Grade:
    manifest, who = store.manifest, [store.assignment, attempt.student]
    columns = "cell.name, manual_score, extra_credit, needs_manual_grade"
    rows = store.database.execute(f"SELECT {columns} FROM grade AS entry {OF_STUDENT}", who)
    marks = {name: entered for name, *entered in rows}
    query = f"SELECT cell.name, manual_comment FROM comment AS entry {OF_STUDENT}"
    comments = {name: text for name, text in store.database.execute(query, who) if text}
    lines = [
        _line(question, result, *marks.get(graded_cell(question), (None, None, False)))
        for question in manifest.questions
    ]
    earned = round(sum(line.score or 0 for line in lines), 2)
    return Grade(
        manifest.lesson,
        attempt,
        GradeStatus.NEEDS_REVIEW
        if any(line.score is None for line in lines)
        else GradeStatus.GRADED,
        earned,
        manifest.max_score,
        lateness,
        round(earned * (1 - lateness.percent / 100), 2),
        lines,
        [*attempt.notes, *result.notes],
        comments,
        result.answers,
        result.versions,
    )


def _line(
    question: Question, result: Result, manual: float | None, extra: float | None, in_doubt: bool
) -> QuestionGrade:
    verdict = result.verdicts[question.name]
    automatic = verdict.final_score(question.points)
    score, hidden_score = automatic if manual is None else manual, None
    if manual is not None and in_doubt:
        if question.kind is Kind.WRITTEN or automatic is None:
            score = None
        elif manual != automatic:
            hidden_score = automatic
    score = None if score is None else score + (extra or 0)
    return QuestionGrade(
        question,
        verdict,
        result.answers.get(question.name, ""),
        score,
        manual is not None,
        hidden_score,
    )
