"""Take the course's cells from the course, and the student's work from wherever it is."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass

from betahat.submission.code_text import lessons_opened
from betahat.submission.fixes import find_code_in_text, fix_typing, join_split_functions
from betahat.submission.reading import CONFLICT, SubmittedCell, Unreadable, read_cells
from betahat.submission.steps import RUN_ROLES, OwnCell, Step, drop_unneeded_cells, steps_for
from betahat.submission.template import Template
from betahat.submission.written import written_answers
from betahat.words import listed


@dataclass(frozen=True)
class Repaired:
    steps: list[Step]
    own: list[OwnCell]
    # Written answers: their text, or None where other text may be the answer.
    written: dict[str, str | None]
    notes: list[str]
    # The cells as they were handed in, and any text of the student's that answers no question.
    cells: list[SubmittedCell]
    other_text: list[str]


def repair(data: bytes, template: Template) -> Repaired:
    cells = read_cells(data)
    if reason := template.why_foreign(cells):
        raise Unreadable(reason)
    notes: list[str] = []
    own, untouched = _separate(cells, template, notes)
    if any(_is_in_conflict(cell, template) for cell in own):
        raise Unreadable(CONFLICT)
    own = join_split_functions(own, template, notes)
    notes = _layout_notes(own, untouched, cells, template) + notes
    written, other_text, own = written_answers(
        find_code_in_text(own, template, notes), template, notes
    )
    own = [fix_typing(cell, template, notes) for cell in drop_unneeded_cells(own, template, notes)]
    return Repaired(
        steps_for(own, template), own, written, list(dict.fromkeys(notes)), cells, other_text
    )


def _separate(
    cells: list[SubmittedCell], template: Template, notes: list[str]
) -> tuple[list[OwnCell], dict[int, int]]:
    """The student's own cells, and for each untouched one its position in the lesson."""
    own, untouched, anchor, in_other_lesson = [], {}, -1, False
    for position, cell in enumerate(cells):
        if not cell.source.strip():
            continue
        origin, is_verbatim = template.locate(cell, anchor), template.is_verbatim(cell)
        opened = lessons_opened(cell.source) if cell.is_code else []
        if opened and template.lesson not in opened:
            notes.append(
                f"Cell {position + 1} opens another lesson. This lesson's cells come first."
            )
            in_other_lesson = True
        elif opened or template.is_certainly_ours(cell, origin):
            in_other_lesson = False
        if in_other_lesson:  # Lessons share some names, checks and placeholders.
            origin = None
        anchor = anchor if origin is None else origin
        if not is_verbatim:
            flags = {"is_fallback": in_other_lesson, "is_foreign": in_other_lesson}
            own.append(OwnCell(position, cell.source, cell.is_code, origin, anchor, **flags))
        elif origin is not None:
            untouched[position] = origin
    return own, untouched


def _is_in_conflict(cell: OwnCell, template: Template) -> bool:
    """A notebook-aware merge leaves valid JSON, with two versions inside one cell."""
    markers = set(re.findall(r"^(<{7}|>{7}) \w", cell.source, re.M))
    return len(markers) == 2 and bool(template.answers_in(cell.source))


def _layout_notes(
    own: list[OwnCell], untouched: dict[int, int], cells: list[SubmittedCell], template: Template
) -> list[str]:
    notes = []
    origins = untouched | {cell.position: cell.origin for cell in own if cell.origin is not None}
    copies = Counter(origin for _, origin in sorted(origins.items()))
    copied = [template.cells[at].name for at, count in copies.items() if count > 1]
    if names := [name for name in copied if name]:
        notes.append(f"More than one copy of {listed(names)}: the last real work counts.")
    needed = {at for at, cell in enumerate(template.cells) if cell.role in RUN_ROLES}
    if restored := len(
        needed - {at for position, at in untouched.items() if cells[position].is_code}
    ):
        notes.append(f"{restored} missing or changed course cell(s) came from the course instead.")
    single = [at for at, count in copies.items() if count == 1]
    if single != sorted(single):
        notes.append("Cells were out of the lesson's order.")
    if not {cell.name for cell in template.cells} & {id_ for c in cells for id_ in c.ids}:
        notes.append("The cells' grading metadata was gone, so answers were found without it.")
    return notes
