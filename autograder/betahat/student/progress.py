"""The summary of points so far, at a lesson's end."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from betahat.student import cards
from betahat.student.kit import Kit
from betahat.student.verdict import HEADLINES, Verdict


def summary_card(kit: Kit, verdicts: Sequence[Verdict], title: str) -> cards.Card:
    items = [kit.items[verdict.name] for verdict in verdicts]
    scores = [verdict.score(item.points) for verdict, item in zip(verdicts, items)]
    heading = f"{title}: {sum(scores):g} of {sum(item.points for item in items):g}."
    rows = [
        [
            f"{cards.LOOKS[verdict.outcome][1]} {item.name}{' (stretch)' * item.stretch}",
            HEADLINES[verdict.outcome],
            f"{score:g} / {item.points:g}",
        ]
        for verdict, item, score in zip(verdicts, items, scores)
    ]
    left = sum(verdict.outcome != "correct" for verdict in verdicts)
    words = f"{left} of {len(verdicts)} left to do." if left else "Every check passes."
    if written := [kit.items[name] for name in kit.names("written")]:
        worth = sum(item.points for item in written)
        words += f" Written answers are worth {worth:g} more, and are not checked here."
    table = cards.grid(["exercise", "state", "points"], rows, ["left", "left", "right"])
    width = max((len(row[0]) for row in rows), default=0)
    lines = [f"  {name:<{width}}  {state:<16}  {points}" for name, state, points in rows]
    return cards.Card(
        "\n".join([f"{heading} {words}", *lines]),
        cards.box(cards.BLUE if left else cards.GREEN, f"<b>{escape(heading)}</b> {words}{table}"),
    )
