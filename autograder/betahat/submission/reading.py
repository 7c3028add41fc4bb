"""From a submitted file's bytes to its cells, or the reason why it has none."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from betahat.checker.record import MIME_TYPE, RECORDS, CheckRecord
from betahat.renames import without_old_support_lines
from betahat.submission.pictures import name_pictures
from betahat.submission.support_cell import support_in, without_support

CONFLICT = "The file holds conflict markers from a merge. Resolve them, and hand it in again."


class Unreadable(Exception):
    """The file cannot be graded. The message is for the instructor and the student."""


@dataclass(frozen=True)
class SubmittedCell:
    is_code: bool
    source: str
    # Its nbgrader id, its answer tag and its own id, as far as they have survived.
    ids: tuple[str, ...]
    # What the checks in this cell said, when they were last run.
    records: tuple[CheckRecord, ...] = ()
    # The pictures in a text cell as data addresses, by the names that `source` has for them.
    pictures: dict[str, str] = field(default_factory=dict)


def read_cells(data: bytes) -> list[SubmittedCell]:
    return [_cell(cell) for cell in _raw_cells(data)]


def read_support(data: bytes, max_bytes: int) -> bytes:
    """The support file that is packed into a notebook, or no bytes."""
    found = (support_in(_source(cell), max_bytes) for cell in _raw_cells(data))
    return next(filter(None, found), b"")


def read_pictures(data: bytes) -> dict[str, str]:
    return {name: address for cell in read_cells(data) for name, address in cell.pictures.items()}


def _raw_cells(data: bytes) -> list[dict[str, Any]]:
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
    return [cell for cell in cells if isinstance(cell, dict)]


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


def _source(cell: dict[str, Any]) -> str:
    source = cell.get("source", cell.get("input"))
    parts = source if isinstance(source, list) else [source]
    lines = [part for part in parts if isinstance(part, str)]
    # Some tools leave the line ends out of a list of lines.
    text = ("" if any("\n" in line for line in lines) else "\n").join(lines)
    if "\r" in text:
        text = re.sub(r"\r\n?", "\n", text)
    return text.replace("\0", "").replace("\ufeff", "")


def _cell(cell: dict[str, Any]) -> SubmittedCell:
    text = without_old_support_lines(without_support(_source(cell)))
    is_code = cell.get("cell_type", "code") == "code"
    text, pictures = (text, {}) if is_code else name_pictures(text, _dict(cell.get("attachments")))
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
        is_code,
        text.encode("utf-8", "replace").decode(),
        tuple(id_ for id_ in ids if isinstance(id_, str)),
        tuple(found for output in _list(cell.get("outputs")) for found in _records(_dict(output))),
        pictures,
    )


def _records(output: dict[str, Any]) -> list[CheckRecord]:
    shown = _dict(output.get("data"))
    with suppress(ValueError, TypeError, OverflowError):
        if MIME_TYPE in shown:
            return list(RECORDS.load(shown[MIME_TYPE]))
        # The checks of format 1 left only their words.
        words = shown.get("text/plain", "")
        if passed := re.match(r"(\w+): correct\.", words[0] if _list(words) else words):
            return [CheckRecord(passed[1], 1.0)]
    return []


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _dict(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
