"""The order in which the course's cells and the student's are run."""

from __future__ import annotations

from dataclasses import dataclass

from betahat.repair.code_text import defined_in, has_import, words_in
from betahat.repair.template import Template

RUN_ROLES = ("given", "check", "locked", "asserts")
# Added to the rank of live code, so that it outranks any that is spare.
LIVE = 10**9
# With more code cells than this, only those that the answers need are run.
MOST_CELLS = 500


@dataclass(frozen=True)
class OwnCell:
    """A cell that the student wrote or changed."""

    rank: int
    source: str
    is_code: bool
    # The lesson's cell that it is a changed copy of, and the one that it comes after.
    origin: int | None
    anchor: int
    # Text, a timing or another lesson's cell: it counts only for what no live code defines.
    is_spare: bool = False
    is_foreign: bool = False

    @property
    def number(self) -> int:
        return self.rank + 1

    @property
    def precedence(self) -> int:
        return self.rank + (0 if self.is_spare else LIVE)


@dataclass(frozen=True)
class Step:
    source: str
    # Of two definitions, that of higher rank counts. The course's own cells have -1.
    rank: int
    mode: str
    # The name of the ordinary nbgrader test that this is, if it is one.
    test: str = ""
    # Whether a marker will want to see its figures.
    draw: bool = False


def slot_of(cell: OwnCell, template: Template) -> int | None:
    """The position of the ordinary nbgrader answer cell that this cell fills."""
    defined = [template.answer_names.get(name) for name in defined_in(cell.source)]
    candidates = [cell.origin, *defined]
    if cell.origin is None:  # With no metadata, an answer is what stands where the stub stood.
        candidates.append(cell.anchor + 1 if cell.anchor + 1 < len(template.cells) else None)
    slots = (at for at in candidates if at is not None and template.cells[at].role == "solution")
    return next(slots, None)


def worth_running(own: list[OwnCell], template: Template, notes: list[str]) -> list[OwnCell]:
    code = [cell for cell in own if cell.is_code]
    if len(code) <= MOST_CELLS:
        return own
    last_copies = {(cell.source, cell.is_spare): cell for cell in code}.values()
    definers: dict[str, list[OwnCell]] = {}
    for cell in last_copies:
        for name in defined_in(cell.source):
            definers.setdefault(name, []).append(cell)
    kept = {c for c in last_copies if c.origin is not None or has_import(c.source)}
    wanted = [*template.answer_names, *(name for cell in kept for name in words_in(cell.source))]
    while wanted:
        new = set(definers.pop(wanted.pop(), [])) - kept
        kept |= new
        wanted += [name for cell in new for name in words_in(cell.source)]
    if left_out := len(code) - len(kept):
        notes.append(
            f"Of {len(code):,} code cells, {left_out:,} that no answer needs were not run."
        )
    return [cell for cell in own if cell in kept or not cell.is_code]


def steps_for(own: list[OwnCell], template: Template) -> list[Step]:
    after: dict[int, list[Step]] = {}
    filled = set()
    setup = next((at for at, cell in enumerate(template.cells) if cell.name == "setup"), 0)
    furthest, early = setup, []
    live = {name for c in own if c.is_code and not c.is_spare for name in defined_in(c.source)}
    for cell in own:
        if not cell.is_code:
            continue
        if (slot := slot_of(cell, template)) is not None:  # Before its tests, wherever it was.
            filled.add(slot)
            by_hand = template.cells[slot].cell["metadata"]["nbgrader"]["grade"]
            step = Step(cell.source, cell.precedence, "strict", draw=by_hand)
            after.setdefault(slot, []).append(step)
        elif cell.is_foreign or (cell.is_spare and live.intersection(defined_in(cell.source))):
            early.append(Step(cell.source, cell.precedence, "lenient"))  # So that live code wins.
        elif cell.origin is None or template.cells[cell.origin].role not in ("locked", "asserts"):
            # Tests depend on what has run before them. Without any, the student's order stands.
            furthest = max(cell.anchor, 0 if template.has_asserts else furthest)
            after.setdefault(furthest, []).append(Step(cell.source, cell.precedence, "lenient"))
    after[setup] = early + after.get(setup, [])
    steps = []
    for at, given in enumerate(template.cells):
        is_stub = given.role in ("function", "guess", "solution") and at not in filled
        if given.role in RUN_ROLES or is_stub:
            steps.append(Step(given.source, -1, "strict", given.name * (given.role == "asserts")))
        steps += after.get(at, [])
    return steps
