"""The order in which the course's cells and the student's are run."""

from __future__ import annotations

from dataclasses import dataclass

from betahat.repair.template import Template, defined_in

RUN_ROLES = ("given", "check", "locked", "asserts")
# Added to the rank of live code, so that it outranks any that was turned into text.
LIVE = 10**9


@dataclass(frozen=True)
class OwnCell:
    """A cell that the student wrote or changed."""

    rank: int
    source: str
    is_code: bool
    # The lesson's cell that it is a changed copy of, and the one that it comes after.
    origin: int | None
    anchor: int
    was_text: bool = False

    @property
    def precedence(self) -> int:
        return self.rank + (0 if self.was_text else LIVE)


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


def steps_for(own: list[OwnCell], template: Template) -> list[Step]:
    after: dict[int, list[Step]] = {}
    filled = set()
    furthest = next((at for at, cell in enumerate(template.cells) if cell.name == "setup"), 0)
    for cell in own:
        if not cell.is_code:
            continue
        if (slot := slot_of(cell, template)) is not None:  # Before its tests, wherever it was.
            filled.add(slot)
            by_hand = template.cells[slot].cell["metadata"]["nbgrader"]["grade"]
            step = Step(cell.source, cell.precedence, "strict", draw=by_hand)
            after.setdefault(slot, []).append(step)
        elif cell.origin is None or template.cells[cell.origin].role not in ("locked", "asserts"):
            # Tests depend on what has run before them. Without any, the student's order stands.
            furthest = max(cell.anchor, 0 if template.has_asserts else furthest)
            after.setdefault(furthest, []).append(Step(cell.source, cell.precedence, "lenient"))
    steps = []
    for at, given in enumerate(template.cells):
        is_stub = given.role in ("function", "guess", "solution") and at not in filled
        if given.role in RUN_ROLES or is_stub:
            steps.append(Step(given.source, -1, "strict", given.name * (given.role == "asserts")))
        steps += after.get(at, [])
    return steps
