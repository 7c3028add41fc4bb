"""A self-study workspace's start page, and the record of progress behind it."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

if TYPE_CHECKING:
    from betahat.student.kit import Kit
    from betahat.student.verdict import Verdict

PAGE = "Start here.md"
INDEX = Path(".betahat", "workspace.json")
RECORD = ".progress.json"
MARK = "<!-- betahat rewrites this page. Delete this line to keep your own version. -->"
ADVICE = """\
## How it works

- Open a lesson, and run its cells in order with <kbd>Shift</kbd>+<kbd>Enter</kbd>.
- Under each exercise is a check. It tells you at once how your answer did, and why.
- Stuck? `lesson.hint("name")` gives one more hint each time that you run it.
- Still stuck, or done? `lesson.reveal("name")` shows the worked solution. For a written
  question, it shows a model answer.

Each lesson takes about an hour, and stands alone. To see your latest progress, close this page
and open it again. Next time, run the same `betahat learn` command: your work is kept.
"""


def record(kit: Kit, folder: Path, verdicts: Sequence[Verdict]) -> None:
    """Only a self-study workspace keeps a record."""
    if "worked.json" not in kit.files:
        return
    # A restarted kernel knows no functions yet, which says nothing about the learner's work.
    news = {v.name: v.outcome for v in verdicts if v.outcome != "unattempted"}
    with suppress(OSError, ValueError):
        _replace(folder / RECORD, json.dumps(_outcomes(folder) | news))
        write_page(folder.parent)


def write_page(workspace: Path) -> None:
    page = workspace / PAGE
    if page.exists() and MARK not in page.read_text(encoding="utf-8", errors="replace"):
        return
    index = json.loads((workspace / INDEX).read_bytes())
    rows, next_up = [], ""
    for number, copies in enumerate(index["lessons"].values(), start=1):
        current = copies[-1]
        outcomes = _outcomes(workspace / current["folder"])
        done = [outcomes.get(name) == "correct" for name in current["checks"]]
        earlier = "".join(f" · {_link('your earlier copy', copy)}" for copy in copies[:-1])
        link = _link(current["notebook"].removesuffix(".ipynb"), current)
        dots = "".join("●" if passed else "○" for passed in done)
        count = "✓ done" if all(done) else f"{sum(done)} of {len(done)}"
        rows.append(f"| {number} | {link}{earlier} | {dots} | {count} |")
        if not next_up and not all(done):
            next_up = f"**{'Carry on with' if outcomes else 'Start'} {link}.**"
    table = "\n".join(["| | Lesson | Progress | Checks passed |", "|--:|:--|:--|:--|", *rows])
    lead = next_up or "**Every check passes. You have built it all.**"
    _replace(page, f"# {index['title']}\n\n{lead}\n\n{table}\n\n{ADVICE}\n{MARK}\n")


def _link(words: str, copy: dict[str, Any]) -> str:
    return f"[{words}]({quote(copy['folder'])}/{quote(copy['notebook'])})"


def _outcomes(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / RECORD).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _replace(path: Path, text: str) -> None:
    draft = path.with_name(f".draft-{os.getpid()}")
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)
