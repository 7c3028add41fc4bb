"""Finding, by content, the file to grade among those that one student sent."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace

from betahat.course.settings import Limits
from betahat.intake.delivery import Delivery
from betahat.intake.items import MB, Item, Refused, listed, zip_items

Likeness = Callable[[bytes], float]

UNTOUCHED = 0.6  # The likeness of the hand-out itself.
# A notebook that cannot be read may hold the work, so it must not lose to a blank hand-out.
_DAMAGED = UNTOUCHED + 1e-9
# Bounds on the work that one student's zips can cause.
_ZIP_DEPTH, _ZIPS_OPENED, _NOTEBOOKS_READ = 2, 8, 10


@dataclass(frozen=True)
class Choice:
    filename: str
    digest: str
    content: bytes | None = None
    notes: tuple[str, ...] = ()
    problem: str | None = None
    # The student's other notebooks with answers in them, as (name, content).
    passed_over: tuple[tuple[str, bytes], ...] = ()


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def nothing_to_grade(problem: str, filename: str, evidence: object) -> Choice:
    """`evidence` tells this attempt from another one with the same problem."""
    return Choice(filename, digest_of(repr((problem, evidence)).encode()), problem=problem)


def choose(delivery: Delivery, limits: Limits, likeness: Likeness) -> Choice:
    with ExitStack() as stack:
        items = _candidates(delivery.items, limits, stack)
        if not items:
            sent = "Only a text entry or a link" if delivery.has_text_entry else "No notebook"
            return nothing_to_grade(f"{sent} was handed in.", "", None)
        choice = _best(items, limits, likeness) if len(items) > 1 else _take(items[0], limits)
    if delivery.has_text_entry:
        return replace(choice, notes=(*choice.notes, "The text entry was ignored."))
    return choice


def _candidates(items: list[Item], limits: Limits, stack: ExitStack) -> list[Item]:
    opened = 0
    for _ in range(_ZIP_DEPTH):
        unpacked = []
        for item in items:
            if not item.is_zip or item.refusal or opened == _ZIPS_OPENED:
                unpacked.append(item)
                continue
            opened += 1
            try:
                inside = zip_items(item, limits, stack)
                unpacked += [entry.at(*item.parts, *entry.parts) for entry in inside]
            except Refused as refusal:
                unpacked.append(replace(item, refusal=str(refusal)))
        items = unpacked
    items = [item for item in items if not item.is_support_file]
    current = [item for item in items if not item.name.endswith("-checkpoint.ipynb")]
    return current if any(item.named_as_notebook for item in current) else items


def _take(item: Item, limits: Limits) -> Choice:
    try:
        content = item.read(limits)
    except Refused as refusal:
        return nothing_to_grade(f"{item.label} {refusal}.", item.name, item.size)
    return Choice(item.name, digest_of(content), content)


def _best(items: list[Item], limits: Limits, likeness: Likeness) -> Choice:
    ranked = sorted(_scores(items, limits, likeness), key=lambda pair: -pair[0])
    top, best = ranked[0]
    choice = _take(best, limits)
    answered = [(score, item) for score, item in ranked if score > _DAMAGED]
    contents = tuple((item.label, item.read(limits)) for _, item in answered)
    if len(tied := [item.label for score, item in answered if score == top]) > 1:
        problem = (
            f"{listed(tied)} are different notebooks of this lesson, and nothing shows which "
            "one is meant."
        )
        evidence = sorted(digest_of(content) for _, content in contents)
        return replace(nothing_to_grade(problem, best.name, evidence), passed_over=contents)
    others = listed([item.label for item in items if item is not best])
    why = ", which has the most answers" if len(answered) > 1 else ""
    note = f"Took {best.label}{why}, and ignored {others}."
    return replace(choice, notes=(note,), passed_over=contents[1:])


def _scores(items: list[Item], limits: Limits, likeness: Likeness) -> Iterator[tuple[float, Item]]:
    """The likeness of each distinct file, likeliest names first."""
    seen, budget = set(), _NOTEBOOKS_READ * limits.notebook_mb * MB
    for item in sorted(items, key=lambda item: (not item.named_as_notebook, len(item.label))):
        if item.size <= limits.notebook_mb * MB and (budget := budget - item.size) < 0:
            return
        file = _take(item, limits)
        if file.digest not in seen:
            seen.add(file.digest)
            score = likeness(file.content) if file.content else 0
            may_hold_work = item.name.lower().endswith((".ipynb", ".zip")) and item.size > 0
            yield _DAMAGED if score == 0 and may_hold_work else score, item
