"""A question's rubric: as the lesson ships it, until it is first used or edited."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from betahat.checker.question import Kind, Question
from betahat.classroom.grades import LessonGrades
from betahat.classroom.records import Record
from betahat.errors import BetahatError
from betahat.stored import each, record


@dataclass(frozen=True)
class Item:
    id: str
    # Of the question's points, so that a change of those needs no new marking.
    share: float
    words: str
    # Whether it goes with no other item.
    is_alone: bool = False


ITEMS = each(record(Item, id="id", share="share", words="words", is_alone="alone"))


def rubric_of(grades: LessonGrades, question: Question) -> list[Item]:
    if stored := grades.book.records.get(Record.RUBRIC, grades.lesson, question.name):
        return list(ITEMS.load(stored))
    shipped = grades.manifest.rubrics.get(question.name) or [(0.5, "This is partly right.")]
    parts = [Item(f"part-{at}", share, words) for at, (share, words) in enumerate(shipped, 1)]
    wrong = (
        "This misses what the question asks."
        if question.kind is Kind.WRITTEN
        else "This is not right."
    )
    return [
        Item("all", 1, "This is complete and right.", True),
        *parts,
        Item("none", 0, wrong, True),
    ]


def save_rubric(grades: LessonGrades, question: Question, rubric: list[Item]) -> None:
    stored = ITEMS.dump(rubric)
    grades.book.records.put(Record.RUBRIC, grades.lesson, question.name, stored, undoable=False)


def score_of(items: Sequence[str], rubric: Sequence[Item], question: Question) -> float:
    shares = {item.id: item.share for item in rubric}
    if not shares.keys() >= set(items):
        raise BetahatError("It uses an item that is no longer in the rubric.")
    return round(sum(shares[item] for item in set(items)) * question.points, 6)
