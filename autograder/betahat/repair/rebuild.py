"""The course's cells from the course, and the student's work from wherever they left it."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, replace

from betahat.repair.program import RUN_ROLES, OwnCell, Step, steps_for
from betahat.repair.reading import SubmittedCell, Unreadable, read_cells
from betahat.repair.template import Template, defined_in, squeezed
from betahat.student.verdict import listed

SHORTEST_ANSWER_WORDS = 8


@dataclass(frozen=True)
class Repaired:
    steps: list[Step]
    own: list[OwnCell]
    # Written answers: their text, or None where stray text may be the answer.
    written: dict[str, str | None]
    notes: list[str]


def repair(data: bytes, template: Template) -> Repaired:
    cells = read_cells(data)
    if reason := template.foreign(cells):
        raise Unreadable(reason)
    notes: list[str] = []
    own = _rejoined(_own_cells(cells, template, notes), notes)
    own = [_revived(cell, template, notes) for cell in own]
    written, own = _written_answers(own, template, notes)
    return Repaired(steps_for(own, template), own, written, notes)


def _own_cells(cells: list[SubmittedCell], template: Template, notes: list[str]) -> list[OwnCell]:
    own, seen, intact, anchor = [], [], set(), -1
    for rank, cell in enumerate(cells):
        if not cell.source.strip():
            continue
        origin = template.locate(cell, anchor)
        if origin is not None:
            seen.append(origin)
            anchor = origin
        if not template.is_verbatim(cell):
            own.append(OwnCell(rank, cell.source, cell.is_code, origin, anchor))
        elif cell.is_code:
            intact.add(origin)
    copied = [template.cells[at].name for at, count in Counter(seen).items() if count > 1]
    if names := [name for name in copied if name]:
        notes.append(f"More than one copy of {listed(names)}: the last real work counts.")
    needed = {at for at, cell in enumerate(template.cells) if cell.role in RUN_ROLES}
    if restored := len(needed - intact):
        notes.append(f"{restored} missing or changed course cell(s) came from the course instead.")
    if seen != sorted(seen):
        notes.append("Cells were out of the lesson's order.")
    if not {cell.name for cell in template.cells} & {mark for c in cells for mark in c.marks}:
        notes.append("The cells' metadata was gone, so answers were found by content and place.")
    return own


def _rejoined(own: list[OwnCell], notes: list[str]) -> list[OwnCell]:
    """Mend a function that was split across two cells."""
    whole: list[OwnCell] = []
    for cell in own:
        last = whole[-1] if whole else None
        if last and last.is_code == cell.is_code and _continues(last.source, cell.source):
            whole[-1] = replace(last, source=f"{last.source.rstrip()}\n{cell.source}")
            notes.append(f"Cell {cell.rank + 1} continues the function above it; they were joined.")
        else:
            whole.append(cell)
    return whole


def _continues(first: str, second: str) -> bool:
    def code_lines(source: str) -> list[str]:
        return [line for line in source.split("\n") if line.strip()[:1] not in ("", "#")]

    before, after = code_lines(first), code_lines(second)
    if not before or not after or not after[0][0].isspace():
        return False
    outermost = [line for line in before if re.match(r"[\w@]", line)]
    is_in_function = bool(outermost) and outermost[-1].startswith("def ")
    return is_in_function and not re.match(r"( {1,4}|\t)(return|raise)\b", before[-1])


def _revived(cell: OwnCell, template: Template, notes: list[str]) -> OwnCell:
    """Code in a cell that was turned into text is still code."""
    if cell.is_code:
        return cell
    fenced = re.findall(r"^```\w*\n(.*?)^```", cell.source[:100_000], re.M | re.S)
    source = "\n".join(fenced) or cell.source
    origin = template.cells[cell.origin] if cell.origin is not None else None
    was_code = origin is not None and origin.cell["cell_type"] == "code"
    defines_answer = template.answer_names.keys() & set(defined_in(source))
    is_helper = re.match(r"\s*(def \w+\(|import \w|from [\w.]+ import )", source)
    if (origin and not was_code) or not (was_code or defines_answer or is_helper):
        return cell
    notes.append(f"Cell {cell.rank + 1} held code as text, and was run as code.")
    return replace(cell, source=source, is_code=True, was_text=True)


def _written_answers(
    own: list[OwnCell], template: Template, notes: list[str]
) -> tuple[dict[str, str | None], list[OwnCell]]:
    """Each written answer, and the cells that are left."""
    answers: dict[str, str | None] = {}
    claimed: set[int] = set()
    for slot, question in enumerate(template.cells):
        if question.role != "written":
            continue
        asked_at = slot - 1
        while asked_at > 0 and template.cells[asked_at].role in ("illustration", "given"):
            asked_at -= 1
        is_prompted = asked_at >= 0 and template.cells[asked_at].role == "prose"
        place = range(asked_at if is_prompted else slot, slot + 1)
        pieces = []
        for cell in own:
            is_text = not cell.is_code or _reads_as_prose(cell.source)
            defines_answer = template.answer_names.keys() & set(defined_in(cell.source))
            if (cell.origin == slot and not defines_answer) or (is_text and cell.anchor in place):
                claimed.add(cell.rank)
                pieces.append(_added_text(cell, template))
                if cell.origin != slot and cell.anchor != slot and pieces[-1]:
                    notes.append(f"The answer to `{question.name}` was found by its place.")
        answers[question.name] = "\n\n".join(dict.fromkeys(filter(None, pieces)))
    left = [cell for cell in own if cell.rank not in claimed]
    stray = [_added_text(cell, template) for cell in left if not cell.is_code]
    if any(len(text.split()) >= SHORTEST_ANSWER_WORDS for text in stray):
        answers = {name: text or None for name, text in answers.items()}
    return answers, left


def _reads_as_prose(source: str) -> bool:
    lines = [line.strip() for line in source.split("\n") if line.strip()]
    words = source.split()
    is_comment = all(line.startswith("#") for line in lines)
    is_sentence = sum(word.strip(".,;'\"").isalpha() for word in words) > 0.8 * len(words)
    looks_like_code = defined_in(source) or re.match(r"\s*(import|from|for|while|if) ", source)
    return len(words) >= SHORTEST_ANSWER_WORDS and (
        is_comment or (is_sentence and not looks_like_code)
    )


def _added_text(cell: OwnCell, template: Template) -> str:
    """A text cell without the lines that were there when it was handed out."""
    lines = cell.source.split("\n")
    if cell.is_code:
        lines = [line.lstrip("# ") for line in lines]
    if cell.origin is not None:
        released = template.cells[cell.origin].released
        given = {squeezed(line) for line in released.split("\n")} - {""}
        lines = [line.replace(released, "") for line in lines if squeezed(line) not in given]
    return "\n".join(lines).strip()
