"""What `betahat grade` prints."""

from __future__ import annotations

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from betahat.commands.terminal import out, safe
from betahat.gradebook.standing import Line, Standing
from betahat.judge.result import Result
from betahat.release.edition import Edition
from betahat.student.verdict import HEADLINES

SIGNS = {
    "correct": ("✓", "green"),
    "mistake": ("m", "yellow"),
    "wrong": ("w", "yellow"),
    "shortcut": ("s", "magenta"),
    "error": ("e", "red"),
    "timeout": ("t", "red"),
    "unattempted": ("·", "dim"),
    "needs-review": ("?", "blue"),
}
LEGEND = HEADLINES | {"mistake": "named mistake", "wrong": "wrong", "shortcut": "shortcut"}
WIDEST_NAME = 34


def print_json(edition: Edition, standings: Iterable[Standing]) -> None:
    # Written piece by piece, so that memory does not grow with the class.
    sys.stdout.write(f'{{"lesson": {json.dumps(edition.lesson)}, "submissions": [')
    for count, standing in enumerate(standings):
        sys.stdout.write(f"{',' * bool(count)}\n  {json.dumps(_submission(standing))}")
    sys.stdout.write("]}\n")


def _submission(standing: Standing) -> dict[str, Any]:
    return {
        "student": standing.attempt.student,
        "status": "unreadable" if standing.score is None else "graded",
        "score": standing.score,
        "max_score": standing.max_score,
        "notes": [*standing.notes, *filter(None, [standing.lateness.note])],
        "exercises": [
            {
                "name": line.item.name,
                "outcome": line.verdict.outcome,
                "score": line.score,
                "max_score": line.item.points,
                "message": line.verdict.text(),
            }
            for line in standing.lines
        ],
    }


def print_table(edition: Edition, standings: Iterable[Standing]) -> None:
    rows, statuses = [], Counter[str]()
    for standing in standings:
        attempt = standing.attempt
        statuses[standing.status] += 1
        who = (
            attempt.student
            if attempt.name in ("", attempt.student)
            else f"{attempt.student} {attempt.name}"
        )
        score = "–" if standing.score is None else f"{standing.score:g}"
        rows.append(
            (safe(who).plain, score, [_sign(line) for line in standing.lines], _remark(standing))
        )
    width = min(WIDEST_NAME, max([7, *(cell_len(row[0]) for row in rows)]))
    numbers = "".join(f"{number:>3}" for number in range(1, len(edition.items) + 1))
    lines = [Text(f"{'student':<{width}}  {f'of {edition.max_score:g}':>6} {numbers}", "bold")]
    for who, score, signs, remark in rows:
        start = f"{set_cell_size(who, width)}  {score:>6} "
        lines.append(Text.assemble(start, *signs, safe(f"  {remark}".rstrip(), "dim")))
    out.print(Text("\n").join(lines))
    names = "  ".join(f"{number}\xa0{item.name}" for number, item in enumerate(edition.items, 1))
    signs_explained = "  ".join(f"{sign} {LEGEND[outcome]}" for outcome, (sign, _) in SIGNS.items())
    out.print(f"\n{names}\n{signs_explained}\n", style="dim")
    summary = f"{edition.lesson}: {statuses.total() - statuses['unreadable']} graded"
    if statuses["unreadable"]:
        summary += f", {statuses['unreadable']} unreadable"
    if statuses["needs-review"]:
        summary += f". {statuses['needs-review']} have written answers to mark: `betahat review`"
    out.print(f"{summary}.")


def _sign(line: Line) -> tuple[str, str]:
    is_marked = line.item.kind == "written" and line.score is not None and line.by_hand
    outcome = (
        "needs-review" if line.score is None else "correct" if is_marked else line.verdict.outcome
    )
    return f"{SIGNS[outcome][0]:>3}", SIGNS[outcome][1]


def _remark(standing: Standing) -> str:
    if standing.status == "unreadable":
        return f"unreadable: {standing.notes[0]}"
    lateness, notes = standing.lateness, standing.notes
    late = f"late, {lateness.percent:g}% off." if lateness.days else "late?" * lateness.unknown
    more = f"(+{len(notes) - 1} more)" if len(notes) > 1 else ""
    return " ".join(filter(None, [late, *notes[:1], more]))


def changes(edition: Edition, student: str, before: Result | None, now: Result) -> Iterator[str]:
    if before is None:
        return
    old, new = ("no score" if r.problem else f"{r.automatic_score:g}" for r in (before, now))
    cause = "regraded" if before.digest == now.digest else "resubmitted"
    if old != new:
        yield f"{student}: {cause}; the automatic score moved from {old} to {new}."
    for name in (item.name for item in edition.items if item.kind == "written" and not now.problem):
        earlier = before.answers.get(name, "").split()
        if earlier and earlier != now.answers.get(name, "").split():
            yield f"{student}: the written answer `{name}` has changed, and is up for review."
