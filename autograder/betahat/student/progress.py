"""Points so far: the summary at a lesson's end, and the record behind the start page."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from html import escape
from pathlib import Path

from betahat.student import cards
from betahat.student.kit import Kit
from betahat.student.verdict import HEADLINES, Verdict

RECORD = ".progress.json"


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


def read_record(folder: Path) -> dict[str, str]:
    """Each checked exercise's last outcome."""
    try:
        return dict(json.loads((folder / RECORD).read_text(encoding="utf-8")))
    except (OSError, ValueError, TypeError):
        return {}


def record(kit: Kit, folder: Path, verdicts: Sequence[Verdict]) -> None:
    """Only a self-study workspace keeps a record."""
    if "worked.json" not in kit.files:
        return
    # A restarted kernel knows no functions yet, which says nothing about the learner's work.
    news = {v.name: v.outcome for v in verdicts if v.outcome != "unattempted"}
    with suppress(OSError):
        draft = folder / f"{RECORD}.{os.getpid()}"
        draft.write_text(json.dumps(read_record(folder) | news), encoding="utf-8")
        draft.replace(folder / RECORD)
