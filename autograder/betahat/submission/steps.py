"""The order in which the course's cells and the student's are run."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

from betahat.submission.code_text import defined_in, has_import, words_in
from betahat.submission.template import SETUP, Role, Template

RUN_ROLES = (Role.GIVEN, Role.CHECK, Role.LOCKED, Role.ASSERTS)
COURSE_RANK = -1
# Added to the rank of ordinary code cells, so that they outrank every fallback.
LIVE = 10**9
# With more code cells than this, only those that the answers need are run.
MAX_CELLS = 500


class Mode(Enum):
    # Stop at the first error, as a kernel does.
    STRICT = auto()
    # After an error, go on to the next statement.
    LENIENT = auto()
    # Leave out every statement that might take time.
    DEFINITIONS = auto()


@dataclass(frozen=True)
class OwnCell:
    """A cell that the student wrote or changed."""

    # Its position in the student's file.
    position: int
    source: str
    is_code: bool
    # The lesson's cell that it is a changed copy of, and the one that it comes after.
    origin: int | None
    anchor: int
    # Code found in a text cell, under %%timeit, or in another lesson's cell is a fallback. It
    # counts only for names that no ordinary code cell defines.
    is_fallback: bool = False
    is_foreign: bool = False

    @property
    def number(self) -> int:
        return self.position + 1

    @property
    def rank(self) -> int:
        return self.position + (0 if self.is_fallback else LIVE)


@dataclass(frozen=True)
class Step:
    source: str
    # Of two definitions, that of higher rank counts. The course's cells have COURSE_RANK.
    rank: int
    mode: Mode
    # The name of the ordinary nbgrader test that this is, if it is one.
    test: str = ""
    # Whether a marker will want to see its figures.
    draw: bool = False
    # The numbers of the statements to leave out.
    skip: tuple[int, ...] = ()


def slot_of(cell: OwnCell, template: Template) -> int | None:
    """The position of the ordinary nbgrader answer cell that this cell fills."""
    defined = [template.answer_names.get(name) for name in defined_in(cell.source)]
    candidates = [cell.origin, *defined]
    if cell.origin is None:  # With no metadata, an answer is what stands where the stub stood.
        candidates.append(cell.anchor + 1 if cell.anchor + 1 < len(template.cells) else None)
    slots = (at for at in candidates if at is not None and template.cells[at].role is Role.SOLUTION)
    return next(slots, None)


def drop_unneeded_cells(own: list[OwnCell], template: Template, notes: list[str]) -> list[OwnCell]:
    code = [cell for cell in own if cell.is_code]
    if len(code) <= MAX_CELLS:
        return own
    last_copies = {(cell.source, cell.is_fallback): cell for cell in code}.values()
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
    setup = next((at for at, cell in enumerate(template.cells) if cell.name == SETUP), 0)
    furthest, early = setup, []
    live = {name for c in own if c.is_code and not c.is_fallback for name in defined_in(c.source)}
    for cell in own:
        if not cell.is_code:
            continue
        if (slot := slot_of(cell, template)) is not None:  # It runs before its tests.
            filled.add(slot)
            by_hand = template.cells[slot].cell["metadata"]["nbgrader"]["grade"]
            step = Step(cell.source, cell.rank, Mode.STRICT, draw=by_hand)
            after.setdefault(slot, []).append(step)
        elif cell.is_foreign or (cell.is_fallback and live.intersection(defined_in(cell.source))):
            early.append(Step(cell.source, cell.rank, Mode.LENIENT))
        elif cell.origin is None or template.cells[cell.origin].role not in (
            Role.LOCKED,
            Role.ASSERTS,
        ):
            # Tests depend on what has run before them. Without any, the student's order stands.
            furthest = max(cell.anchor, 0 if template.has_asserts else furthest)
            after.setdefault(furthest, []).append(Step(cell.source, cell.rank, Mode.LENIENT))
    after[setup] = early + after.get(setup, [])
    steps = []
    for at, given in enumerate(template.cells):
        is_stub = given.role in (Role.FUNCTION, Role.GUESS, Role.SOLUTION) and at not in filled
        if given.role in RUN_ROLES or is_stub:
            steps.append(
                Step(
                    given.source,
                    COURSE_RANK,
                    Mode.STRICT,
                    given.name if given.role is Role.ASSERTS else "",
                )
            )
        steps += after.get(at, [])
    return steps
