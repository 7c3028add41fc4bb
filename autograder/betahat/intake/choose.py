"""Finding, by content, the file to grade among those that one student sent."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from functools import partial

from betahat.course.settings import Limits
from betahat.files import MEGABYTE
from betahat.intake.delivery import Delivery
from betahat.intake.entries import Entry, Refused, read_zip
from betahat.submission.helpers import MAX_HELPER_BYTES, imported_helpers, module_path
from betahat.words import listed

MatchScore = Callable[[bytes], float]

FOREIGN = 0.3  # The match score of another lesson's notebook.
UNTOUCHED = 0.6  # The match score of the hand-out itself.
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
    helpers: dict[str, bytes] = field(default_factory=dict)


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def nothing_to_grade(problem: str, filename: str, evidence: object) -> Choice:
    """`evidence` tells this attempt from another one with the same problem."""
    return Choice(filename, digest_of(repr((problem, evidence)).encode()), problem=problem)


def choose(delivery: Delivery, limits: Limits, match_score: MatchScore) -> Choice:
    with ExitStack() as stack:
        entries = _candidates(delivery.entries, limits, stack)
        if not entries:
            sent = "Only a text entry or a link" if delivery.has_text_entry else "No notebook"
            return nothing_to_grade(f"{sent} was handed in.", "", None)
        choice = (
            _best(entries, limits, match_score) if len(entries) > 1 else _take(entries[0], limits)
        )
    if delivery.has_text_entry:
        return replace(choice, notes=(*choice.notes, "The text entry was ignored."))
    return choice


def helpers_among(entries: list[Entry], notebook: Entry, limits: Limits) -> dict[str, Entry]:
    """The modules beside a notebook that it imports."""
    depth = len(notebook.parts) - 1
    modules = {
        module_path("/".join(entry.parts[depth:])): entry
        for entry in entries
        if entry.parts[:depth] == notebook.parts[:depth]
        and entry.name.endswith(".py")
        and entry.size <= MAX_HELPER_BYTES
    }
    with suppress(Refused):
        readers = {name: partial(entry.read, limits) for name, entry in modules.items()}
        found = imported_helpers(notebook.read(limits), readers) if modules else {}
        return {name: modules[name] for name in found}
    return {}


def _candidates(entries: list[Entry], limits: Limits, stack: ExitStack) -> list[Entry]:
    opened = 0
    for _ in range(_ZIP_DEPTH):
        unpacked = []
        for entry in entries:
            if not entry.is_zip or entry.refusal or opened == _ZIPS_OPENED:
                unpacked.append(entry)
                continue
            opened += 1
            try:
                inside = read_zip(entry, limits, stack)
                unpacked += [inner.at(*entry.parts, *inner.parts) for inner in inside]
            except Refused as refusal:
                unpacked.append(replace(entry, refusal=str(refusal)))
        entries = unpacked
    entries = [entry for entry in entries if not entry.is_support_file]
    current = [entry for entry in entries if not entry.name.endswith("-checkpoint.ipynb")]
    return current if any(entry.named_as_notebook for entry in current) else entries


def _take(entry: Entry, limits: Limits) -> Choice:
    try:
        content = entry.read(limits)
    except Refused as refusal:
        return nothing_to_grade(f"{entry.label} {refusal}.", entry.name, entry.size)
    return Choice(entry.name, digest_of(content), content)


def _best(entries: list[Entry], limits: Limits, match_score: MatchScore) -> Choice:
    ranked = sorted(_scores(entries, limits, match_score), key=lambda pair: -pair[0])
    top, best = ranked[0]
    choice = _take(best, limits)
    answered = [(score, entry) for score, entry in ranked if score > _DAMAGED]
    contents = tuple((entry.label, entry.read(limits)) for _, entry in answered)
    if len(tied := [entry.label for score, entry in answered if score == top]) > 1:
        problem = (
            f"{listed(tied)} are different notebooks of this lesson, and nothing shows which "
            "one is meant."
        )
        evidence = sorted(digest_of(content) for _, content in contents)
        return replace(nothing_to_grade(problem, best.name, evidence), passed_over=contents)
    helpers = helpers_among(entries, best, limits)
    others = [
        entry.label for entry in entries if entry is not best and entry not in helpers.values()
    ]
    why = ", which has the most answers" if len(answered) > 1 else ""
    return replace(
        choice,
        notes=(f"Took `{best.label}`{why}, and ignored {listed(others)}.",) if others else (),
        passed_over=contents[1:],
        helpers={name: entry.read(limits) for name, entry in helpers.items()},
    )


def _scores(
    entries: list[Entry], limits: Limits, match_score: MatchScore
) -> Iterator[tuple[float, Entry]]:
    """The match score of each distinct file, likeliest names first."""
    seen, budget = set(), _NOTEBOOKS_READ * limits.notebook_mb * MEGABYTE
    for entry in sorted(entries, key=lambda entry: (not entry.named_as_notebook, len(entry.label))):
        if entry.size <= limits.notebook_mb * MEGABYTE and (budget := budget - entry.size) < 0:
            return
        file = _take(entry, limits)
        if file.digest not in seen:
            seen.add(file.digest)
            score = match_score(file.content) if file.content else 0
            may_hold_work = entry.name.lower().endswith((".ipynb", ".zip")) and entry.size > 0
            yield _DAMAGED if score == 0 and may_hold_work else score, entry
