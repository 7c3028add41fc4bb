"""The summary of points so far, at a lesson's end."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from betahat.checker.bundle import Bundle
from betahat.checker.question import Kind
from betahat.checker.verdict import HEADLINES, Outcome, Verdict
from betahat.notebook import cards


def summary_card(
    bundle: Bundle, verdicts: Sequence[Verdict], title: str, blank: Sequence[str] = ()
) -> cards.Card:
    """`blank` has the written questions that are known to have no answer."""
    questions = [bundle.questions[verdict.name] for verdict in verdicts]
    scores = [verdict.score(question.points) for verdict, question in zip(verdicts, questions)]
    heading = f"{title}: {sum(scores):g} of {sum(question.points for question in questions):g}."
    rows = [
        [
            f"{cards.LOOKS[verdict.outcome][1]} {question.name}{' (stretch)' * question.stretch}",
            HEADLINES[verdict.outcome],
            f"{score:g} / {question.points:g}",
        ]
        for verdict, question, score in zip(verdicts, questions, scores)
    ]
    left = sum(verdict.outcome is not Outcome.CORRECT for verdict in verdicts)
    words = f"{left} of {len(verdicts)} left to do." if left else "Every check passes."
    if blank:
        words = f"{words if left else 'The code passes.'} Still to write: {', '.join(blank)}."
    elif written := [bundle.questions[name] for name in bundle.names(Kind.WRITTEN)]:
        worth = sum(question.points for question in written)
        words += f" Written answers are worth {worth:g} more, and are not checked here."
    table = cards.grid(["exercise", "state", "points"], rows, ["left", "left", "right"])
    width = max((len(row[0]) for row in rows), default=0)
    lines = [f"  {name:<{width}}  {state:<16}  {points}" for name, state, points in rows]
    return cards.Card(
        "\n".join([f"{heading} {words}", *lines]),
        cards.box(
            cards.BLUE if left or blank else cards.GREEN, f"<b>{escape(heading)}</b> {words}{table}"
        ),
    )
