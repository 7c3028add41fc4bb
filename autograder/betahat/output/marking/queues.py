"""What the marking page shows: queues of cards, each with one answer and its mark."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from html import escape
from typing import Any

from betahat.checker.question import Kind, Question
from betahat.checker.verdict import CAUSES, Cause
from betahat.classroom import marks
from betahat.classroom.grades import Grade, LessonGrades, QuestionGrade
from betahat.classroom.marking import Given
from betahat.classroom.rubrics import ITEMS, rubric_of
from betahat.output.feedback import pictures_of
from betahat.output.markup import course_text, students_text, verdict_html
from betahat.output.questions import wording
from betahat.submission.template import Role

Json = dict[str, Any]
OVERRIDES = "overrides"


@dataclass
class Card:
    """Equal answers that have equal marks share one card."""

    grade: Grade
    line: QuestionGrade
    digest: str
    attempts: list[str] = field(default_factory=list)

    @property
    def is_waiting(self) -> bool:
        return self.line.score is None or self.line.hides_new_score

    @property
    def text(self) -> str:
        is_written = self.line.question.kind is Kind.WRITTEN
        return self.line.answer or (self.grade.result.other_text if is_written else "")


def queue_of(line: QuestionGrade) -> str | None:
    if line.has_full_credit or not line.question.points:
        return None
    if line.question.kind is Kind.WRITTEN:
        return line.question.name if line.automatic is None or line.mark.has_points else None
    if line.verdict.cause:
        return f"held:{line.verdict.cause}"
    return OVERRIDES if line.by_hand or line.mark.is_stale else None


def label_of(queue: str) -> str:
    if queue.startswith("held:"):
        return f"Held: {CAUSES[Cause(queue.removeprefix('held:'))]}"
    return "Overrides" if queue == OVERRIDES else queue


def cards_by_queue(
    lesson: LessonGrades,
    grades: Iterable[Grade],
    queue_for: Callable[[QuestionGrade], str | None] = queue_of,
) -> dict[str, list[Card]]:
    queues: dict[str, dict[object, Card]] = {q.name: {} for q in lesson.manifest.questions}
    for grade in grades:
        digests = marks.answer_digests(lesson.manifest, grade.result)
        for line in grade.lines:
            if queue := queue_for(line):
                name, mark = line.question.name, Given.of(line.mark, line.question)
                # The same code may do differently beside another student's helpers.
                same = name, digests[name], mark, line.verdict.message, line.verdict.crash
                card = queues.setdefault(queue, {}).setdefault(
                    same, Card(grade, line, digests[name])
                )
                card.attempts.append(grade.attempt.id)
    return {queue: list(cards.values()) for queue, cards in queues.items() if cards}


def summary(lesson: LessonGrades, queue: str, cards: list[Card]) -> Json:
    waiting = sum(len(card.attempts) for card in cards if card.is_waiting)
    return {"lesson": lesson.lesson, "id": queue, "label": label_of(queue), "waiting": waiting}


def in_marking_order(cards: list[Card]) -> list[Card]:
    """Question by question, with similar answers together. It gives away nothing of the roster."""
    from betahat.output.marking.similarity import similar_together

    ordered = []
    for name in sorted({card.line.question.name for card in cards}):
        own = sorted((c for c in cards if c.line.question.name == name), key=lambda c: c.digest)
        ordered += [own[at] for at in similar_together([card.text for card in own])]
    return ordered


def queue_json(
    lesson: LessonGrades, queue: str, cards: list[Card], hide_names: bool = True
) -> Json:
    questions = {card.line.question.name: card.line.question for card in cards}
    return summary(lesson, queue, cards) | {
        "questions": {name: _question_json(lesson, q) for name, q in questions.items()},
        "cards": [_card_json(lesson, card, hide_names) for card in cards],
    }


def _question_json(lesson: LessonGrades, question: Question) -> Json:
    return {
        "points": question.points,
        "wording": course_text(wording(lesson.manifest, question.name)),
        "guide": course_text(lesson.manifest.guides.get(question.name, "")),
        "rubric": ITEMS.dump(rubric_of(lesson, question)),
    }


def _card_json(lesson: LessonGrades, card: Card, hide_names: bool) -> Json:
    line, grade = card.line, card.grade
    return {
        "question": line.question.name,
        "answer": card.digest,
        "attempts": card.attempts,
        "html": _answer_html(lesson, card, hide_names),
        "automatic": line.automatic,
        "extra": line.mark.extra,
        "mark": Given.of(line.mark, line.question).model_dump(),
        "earlier_comment": _earlier_comment(lesson, grade, line) if line.mark.is_stale else "",
    }


def _earlier_comment(lesson: LessonGrades, grade: Grade, line: QuestionGrade) -> str:
    earlier = marks.archive_of(lesson.book, lesson.lesson, grade.holder.id)[line.question.name]
    return next((mark.comment for mark in reversed(earlier.values()) if mark.comment), "")


def _answer_html(lesson: LessonGrades, card: Card, hide_names: bool) -> str:
    line, grade, text = card.line, card.grade, card.text
    roles = {cell.name: cell.role for cell in lesson.manifest.cells}
    role = roles.get(line.question.name)
    if role in (Role.ASSERTS, Role.PROSE):  # It has no answer of its own, and rests on the others.
        others = [name for name in roles if roles[name] is Role.SOLUTION]
        text = "\n\n".join(grade.result.answers.get(name, "") for name in others)
    for person in [grade.holder, *grade.members] if hide_names else []:
        for known in (k for k in (person.email, person.name) if " " in k or "@" in k):
            text = re.sub(re.escape(known), "[name]", text, flags=re.IGNORECASE)
    if role is not Role.WRITTEN:
        verdict = "" if line.question.kind is Kind.WRITTEN else verdict_html(line.verdict)
        return f"<pre>{escape(text)}</pre>{verdict}"
    if not line.answer:
        place = "This is their text from elsewhere in the notebook." if text else ""
        text = f"*The answer's own cell is blank. {place}".strip() + f"*\n\n{text}"
    return str(students_text(text, pictures_of(lesson, grade)))
