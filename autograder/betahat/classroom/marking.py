"""Giving marks. None is ever attached to an answer that its marker did not see, or lost unseen."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from betahat.checker.question import Kind, Question
from betahat.classroom import marks, rubrics
from betahat.classroom.grades import LessonGrades
from betahat.classroom.marks import Mark
from betahat.classroom.rows import Rows
from betahat.classroom.showing import show
from betahat.errors import BetahatError

MAX_COMMENT = 20_000
MAX_ITEMS = 30


class Sent(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Given(Sent):
    """A mark as the marking page holds it."""

    score: float | None = None
    items: Annotated[tuple[str, ...], Field(max_length=MAX_ITEMS)] = ()
    comment: Annotated[str, Field(max_length=MAX_COMMENT)] = ""
    # Why it is not settled: the answer has changed since, or the automatic score has.
    doubt: Literal["", "changed", "regraded"] = ""

    @classmethod
    def of(cls, mark: Mark, question: Question) -> Given:
        is_for_other_work = mark.is_stale or question.kind is Kind.WRITTEN
        doubt = ("changed" if is_for_other_work else "regraded") if mark.needs_confirming else ""
        score = mark.for_question(question.points, None).score
        return cls.model_construct(
            score=score, items=mark.items, comment=mark.comment or "", doubt=doubt
        )

    def is_same(self, other: Given) -> bool:
        """The score of a mark that has items follows the rubric, so it does not count."""
        return (set(self.items), self.comment, self.doubt) == (
            set(other.items),
            other.comment,
            other.doubt,
        ) and (bool(self.items) or self.score == other.score)


class Change(Sent):
    """One mark for one answer, which several attempts may share."""

    lesson: str
    question: str
    answer: str
    attempts: list[str]
    out_of: Annotated[float, Field(ge=0)]
    mark: Given
    # The marks that the page believes the answer may have. Any other is someone else's work.
    bases: list[Given] = []
    time: int = 0


class Saved(StrEnum):
    SAVED = "saved"
    # It is stored, but the student has since handed in another answer, or has left.
    STALE = "stale"
    CONFLICT = "conflict"


class Marker:
    """Each method must be called inside a transaction."""

    def __init__(self, grades: LessonGrades) -> None:
        self.grades, self.book, self.lesson = grades, grades.book, grades.lesson

    @cached_property
    def _holders(self) -> dict[str, str]:
        return {a.id: holder for holder, history in self.grades.histories.items() for a in history}

    def holder(self, attempt: str) -> str:
        if attempt not in self._holders:
            raise BetahatError("This work is no longer in the class.")
        return self._holders[attempt]

    def question(self, name: str) -> Question:
        for question in self.grades.manifest.questions:
            if question.name == name:
                return question
        raise BetahatError(f"The lesson has no question '{name}' now.")

    def current(self, attempt: str, name: str, answer: str) -> Mark:
        archive = marks.archive_of(self.book, self.lesson, self.holder(attempt))
        return marks.mark_for(archive, name, answer)

    def save(self, change: Change) -> tuple[Saved, Given]:
        """Returns what happened, and the mark that the answer has now."""
        question, new = self.question(change.question), self.checked(change)
        # If all of them have left the class, the first is kept, to be refused.
        attempts = [a for a in change.attempts if a in self._holders] or change.attempts[:1]
        for attempt in attempts:
            now = Given.of(self.current(attempt, question.name, change.answer), question)
            if not any(map(now.is_same, [change.mark, *change.bases])):
                return Saved.CONFLICT, now
        counts = [self.put(attempt, question.name, change.answer, new) for attempt in attempts]
        return Saved.SAVED if all(counts) else Saved.STALE, Given.of(new, question)

    def checked(self, change: Change) -> Mark:
        """The mark, in the question's present points. One that is out of range is refused."""
        question, given = self.question(change.question), change.mark
        score = given.score
        if given.items:
            rubric = rubrics.rubric_of(self.grades, question)
            score = rubrics.score_of(given.items, rubric, question)
            rubrics.save_rubric(self.grades, question, rubric)
        elif score is not None and change.out_of:
            score = round(score * question.points / change.out_of, 6)
        if not given.doubt:
            _require_in_range(score, question)
        return Mark(
            score,
            comment=given.comment or None,
            items=given.items,
            out_of=question.points,
            needs_confirming=bool(given.doubt),
            is_stale=given.doubt == "changed",
        )

    def put(self, attempt: str, name: str, answer: str, mark: Mark) -> bool:
        """Returns whether that answer is still the one that counts."""
        holder = self.holder(attempt)
        archive = marks.archive_of(self.book, self.lesson, holder)
        extra = marks.mark_for(archive, name, answer).extra
        results = (
            self.book.result(self.lesson, a)
            for a in self.grades.histories[holder]
            if a.id == attempt
        )
        verdict = result.verdicts.get(name) if (result := next(results)) else None
        automatic = verdict.final_score(self.question(name).points) if verdict else None
        archive[name].pop(answer, None)
        archive[name][answer] = replace(mark, extra=extra, automatic=automatic)
        self._store(holder, archive)
        return marks.shown_for(self.book, self.lesson, holder).answers.get(name) == answer

    def change_rubric(self, name: str, old: rubrics.Item | None, new: rubrics.Item | None) -> None:
        """Add, edit or remove one item, and give everyone who has it their new score."""
        question = self.question(name)
        rubric = rubrics.rubric_of(self.grades, question)
        if old is None and new and new.id not in {item.id for item in rubric}:
            rubric.append(new)
        elif old and old in rubric:
            rubric[rubric.index(old) : rubric.index(old) + 1] = [new] if new else []
        elif new not in rubric:
            raise BetahatError("Someone has changed this item meanwhile. Reload, and try again.")
        if len(rubric) > MAX_ITEMS or (new and not -1 <= new.share <= 1):
            raise BetahatError(
                f"A rubric has at most {MAX_ITEMS} items, each worth at most {question.points:g}."
            )
        rubrics.save_rubric(self.grades, question, rubric)
        for holder in self.grades.histories if old else []:
            self._rescore(holder, question, old.id if old else "", rubric)

    def _rescore(
        self, holder: str, question: Question, item: str, rubric: Sequence[rubrics.Item]
    ) -> None:
        archive = marks.archive_of(self.book, self.lesson, holder)
        having = {answer: m for answer, m in archive[question.name].items() if item in m.items}
        if having and item not in {one.id for one in rubric}:
            raise BetahatError("This item is in use, so it cannot be removed.")
        for answer, mark in having.items():
            score = rubrics.score_of(mark.items, rubric, question)
            _require_in_range(score, question, "With this change, someone's mark")
            archive[question.name][answer] = replace(
                mark.for_question(question.points, mark.automatic), score=score
            )
        if having:
            self._store(holder, archive)

    def _store(self, holder: str, archive: marks.Archive) -> None:
        show(self.grades, Rows(self.book.database, self.grades.manifest), holder, archive=archive)


def _require_in_range(score: float | None, question: Question, what: str = "That") -> None:
    if score is not None and not 0 <= round(score, 2) <= question.points:
        raise BetahatError(f"{what} would be {score:g}, and must be from 0 to {question.points:g}.")
