"""How the cells of an author's notebook are recognised."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import Any

Cell = dict[str, Any]


def answer_in(cell: Cell, questions: Collection[str]) -> str | None:
    """The question whose answer goes in this cell."""
    if cell["cell_type"] == "markdown":
        tags = cell["metadata"].get("tags", [])
        names = [tag.removeprefix("answer:") for tag in tags if tag.startswith("answer:")]
    else:
        names = re.findall(r"^def (\w+)\(", cell["source"], re.MULTILINE)
        names += re.findall(r"""^(\w+) = ["'].["']""", cell["source"], re.MULTILINE)
    return next((name for name in names if name in questions), None)


def check_in(cell: Cell) -> str | None:
    found = re.search(r"""^lesson\.check\(["'](\w+)["']\)""", cell["source"], re.MULTILINE)
    return found[1] if found and cell["cell_type"] == "code" else None


def is_setup(cell: Cell) -> bool:
    return cell["cell_type"] == "code" and "= open_lesson(" in cell["source"]


def is_illustration(cell: Cell) -> bool:
    return cell["cell_type"] == "code" and "skip-execution" in cell["metadata"].get("tags", [])


def is_stretch_heading(heading: str) -> bool:
    return re.match(r"## [\d. ]*Stretch\b", heading) is not None
