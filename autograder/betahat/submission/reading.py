"""From a submitted file's bytes to its cells, or the reason why it has none."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from typing import Any

CONFLICT = "The file holds conflict markers from a merge. Resolve them, and hand it in again."


class Unreadable(Exception):
    """The file cannot be graded. The message is for the instructor and the student."""


@dataclass(frozen=True)
class SubmittedCell:
    is_code: bool
    source: str
    # Its nbgrader id, its answer tag and its own id, as far as they have survived.
    ids: tuple[str, ...]


def read_cells(data: bytes) -> list[SubmittedCell]:
    text = data.decode(json.detect_encoding(data), "replace")
    try:
        notebook = json.loads(text.rstrip("\0\x1a"), strict=False)
    except (ValueError, RecursionError):
        raise Unreadable(_cause(text)) from None
    cells = _dict(notebook).get("cells")
    sheets = _dict(notebook).get("worksheets")
    if cells is None and isinstance(sheets, list):  # Format 3.
        cells = [cell for sheet in sheets for cell in _list(_dict(sheet).get("cells"))]
    if not isinstance(cells, list):
        raise Unreadable("The file is JSON, but not a Jupyter notebook.")
    return [_cell(cell) for cell in cells if isinstance(cell, dict)]


def _cause(text: str) -> str:
    start = text[:2000].lstrip().lower()
    wanted = "Hand in the .ipynb file itself."
    if not text.strip("\0 \t\r\n"):
        return "The file is empty."
    if start.startswith("%pdf"):
        return f"The file is a PDF. {wanted}"
    if re.search(r"^(<{7}|>{7}) ", text, re.MULTILINE):
        return CONFLICT
    if start.startswith("<"):
        return f"The file is an HTML page. {wanted}"
    if start.startswith("{") and '"' in start[:40]:
        return "The notebook is cut short or damaged: its JSON does not parse."
    return f"The file is not a Jupyter notebook. {wanted}"


def _cell(cell: dict[str, Any]) -> SubmittedCell:
    source = cell.get("source", cell.get("input"))
    parts = source if isinstance(source, list) else [source]
    lines = [part for part in parts if isinstance(part, str)]
    # Some tools leave the line ends out of a list of lines.
    text = ("" if any("\n" in line for line in lines) else "\n").join(lines)
    text = re.sub(r"\r\n?", "\n", text).replace("\0", "").replace("\ufeff", "")
    metadata = _dict(cell.get("metadata"))
    tags = _list(metadata.get("tags"))
    if cell.get("cell_type") == "heading" and cell.get("level") in range(1, 7):  # Format 3.
        text = f"{'#' * int(cell['level'])} {text}"
    ids = [
        _dict(metadata.get("nbgrader")).get("grade_id"),
        *(tag.removeprefix("answer:") for tag in tags if str(tag).startswith("answer:")),
        cell.get("id"),
        metadata.get("id"),
    ]
    return SubmittedCell(
        cell.get("cell_type", "code") == "code",
        text.encode("utf-8", "replace").decode(),
        tuple(id_ for id_ in ids if isinstance(id_, str)),
    )


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _dict(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
