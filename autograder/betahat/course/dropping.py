"""Leaving out of a notebook the questions that course.toml drops."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping

from betahat.course.cells import Cell, check_in, is_illustration, is_stretch_heading

LEFT_OUT = "*A figure or table is left out here, together with the exercise that it needs.*"
_HEADING = re.compile(r"^(#{1,6}) .*", re.MULTILINE)


def without(cells: list[Cell], dropped: Collection[str], places: Mapping[str, int]) -> list[Cell]:
    """`places` has the position of each question's answer cell."""
    kept: dict[int, Cell] = dict(enumerate(cells))
    for name in dropped:
        others = [at for other, at in places.items() if other not in dropped]
        start, end = _section(cells, places[name], others)
        for at, cell in list(kept.items()):
            text = cell["source"]
            if start[0] <= at <= end[0] and not (
                cell["cell_type"] == "code" and _is_given(cell, at, places)
            ):
                before = text[: start[1]] if at == start[0] else ""
                after = cells[at]["source"][end[1] :] if at == end[0] else ""
                kept[at] = cell | {"source": (before + after).strip()}
            elif check_in(cell) == name or text.strip() == f'lesson.hint("{name}")':
                kept[at] = cell | {"source": ""}
            elif is_illustration(cell) and re.search(rf"""needs\([^)]*["']{name}["']""", text):
                note = {"cell_type": "markdown", "id": cell["id"], "metadata": {}}
                kept[at] = note | {"source": LEFT_OUT}
    return [cell for at, cell in kept.items() if cell["source"] or not cells[at]["source"]]


def _is_given(cell: Cell, at: int, places: Mapping[str, int]) -> bool:
    """Later cells may need what such a cell defines."""
    return not (at in places.values() or check_in(cell) or is_illustration(cell))


def _section(
    cells: list[Cell], place: int, others: list[int]
) -> tuple[tuple[int, int], tuple[int, int]]:
    """From where to where a question reaches, each as a cell and an offset in its text.

    That is from its heading to its answer cell. Nothing builds on a stretch exercise, so it takes
    its whole section with it.
    """
    headings = [
        (at, found)
        for at, cell in enumerate(cells)
        if cell["cell_type"] == "markdown"
        for found in _HEADING.finditer(cell["source"])
    ]
    previous = max((at for at in others if at < place), default=-1)
    above = [(at, found) for at, found in headings if previous < at < place and len(found[1]) > 1]
    below = [(at, found) for at, found in headings if at > place and len(found[1]) <= 2]
    stretch = [(at, found) for at, found in above if is_stretch_heading(found[0])]
    if stretch and below and not any(place < at < below[0][0] for at in others):
        return (stretch[-1][0], stretch[-1][1].start()), (below[0][0], below[0][1].start())
    start = (above[-1][0], above[-1][1].start()) if above else (place, 0)
    return start, (place, len(cells[place]["source"]))
