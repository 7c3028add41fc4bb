"""From a function's replies to a verdict, in the order that a teaching assistant would look."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from betahat.checker import crashes, shortcuts
from betahat.checker.comparison import side_by_side
from betahat.checker.explanation import explain, where_it_works
from betahat.checker.key import FunctionKey, KnownMistake, RecordedCase
from betahat.checker.reply import Reply, Status
from betahat.checker.values import Tolerance, conform, describe, flat, leaves, thinned
from betahat.checker.verdict import Outcome, Verdict
from betahat.files import MEGABYTE
from betahat.words import listed

CREDIT_FOR_CHANGING_INPUT = 0.75
CREDIT_FOR_ROUNDING = 0.75
CREDIT_FOR_TOO_MUCH_MEMORY = 0.25


@dataclass(frozen=True)
class Evidence:
    key: FunctionKey
    # The replies as they came. In `replies`, each value is summarised if the exercise asks for it.
    raw: list[Reply]
    # Calls the function again, with the given notebook variables taken away.
    call_without: Callable[[list[str], RecordedCase], Reply]

    @cached_property
    def replies(self) -> list[Reply]:
        return [self.key.comparable(*pair) for pair in zip(self.raw, self.key.cases)]

    @cached_property
    def failing(self) -> list[int]:
        pairs = enumerate(zip(self.key.cases, self.replies))
        return [at for at, (case, reply) in pairs if not case.accepts(reply)]

    @cached_property
    def crashed(self) -> list[int]:
        return [at for at in self.failing if self.replies[at].status is Status.CRASHED]

    @cached_property
    def always_the_same(self) -> bool:
        values = [reply.value for reply in self.raw if leaves(reply.value)]
        exact = Tolerance(0, 0)
        return len(values) == len(self.raw) > 2 and all(exact.same(v, values[0]) for v in values)

    def verdict(self, outcome: Outcome, message: str, credit: float = 0, **more: Any) -> Verdict:
        return Verdict(self.key.name, outcome, credit, message, **more)

    def illustrated(
        self, outcome: Outcome, message: str, credit: float = 0, **more: Any
    ) -> Verdict:
        """A verdict with the first crash, and the first wrong numbers, laid out under it."""
        wrong = [at for at in self.failing if at not in self.crashed]
        if self.crashed:
            more["crash"] = crashes.report(self.key, self.crashed[0], self.raw[self.crashed[0]])
        if wrong:
            more["comparison"] = side_by_side(self.key, wrong[0], self.replies[wrong[0]].value)
        printed = self.raw[self.failing[0]].printed
        return self.verdict(outcome, message, credit, printed=printed, **more)


def diagnose(evidence: Evidence) -> Verdict:
    steps = _unfinished, _shortcut, _right, _no_return, _known, _ignores_arguments, _crash, _rounded
    verdict = next(filter(None, (step(evidence) for step in steps)), None) or _wrong(evidence)
    failures = [evidence.raw[at] for at in evidence.failing if evidence.raw[at].is_failure]
    return replace(
        verdict,
        caution=next((reply.deprecation for reply in evidence.raw if reply.deprecation), ""),
        failure=failures[0] if failures else None,
        was_right_so_far=evidence.failing == [len(evidence.raw) - 1] != [0],
    )


def _wrong(evidence: Evidence) -> Verdict:
    words, explained = explain(evidence.key, evidence.raw, evidence.replies, evidence.failing)
    return evidence.illustrated(
        Outcome.WRONG,
        f"{words}{_notebook_remark(evidence)}",
        explained=explained,
        output_digest=_digest(evidence.replies),
    )


def _unfinished(evidence: Evidence) -> Verdict | None:
    reply = evidence.raw[-1]
    if reply.status is Status.WAITING:
        return evidence.verdict(Outcome.WRONG, "", is_waiting=True)
    if reply.status is Status.STOPPED:
        outcome = Outcome.TIMEOUT if reply.is_timeout else Outcome.ERROR
        return evidence.verdict(outcome, reply.detail, crash=crashes.place(reply))
    if reply.status is not Status.UNWRITTEN:
        return None
    if reply.line:
        message = "Your code stops at a `raise NotImplementedError`. Delete that line."
        return evidence.verdict(Outcome.UNATTEMPTED, message, crash=crashes.place(reply))
    message = "Write your function in the cell above and run it. Then run this check again."
    return evidence.verdict(Outcome.UNATTEMPTED, message)


def _shortcut(evidence: Evidence) -> Verdict | None:
    used = next((reply.shortcut for reply in evidence.raw if reply.shortcut), None)
    if used == shortcuts.TRACING_DISABLED:
        message = "It turns off Python's tracing, so the check cannot see what does the work."
        return evidence.verdict(
            Outcome.SHORTCUT, f"{message} Is a debugger or profiler left in it?"
        )
    if used is None:
        return None
    return evidence.verdict(
        Outcome.SHORTCUT,
        f"While it runs, it calls on `{used}`, which is off limits in this exercise. "
        "Comparing with it elsewhere in the notebook is fine. How would you get there from "
        "the formula?",
    )


def _right(evidence: Evidence) -> Verdict | None:
    key = evidence.key
    if evidence.failing:
        return None
    for case, reply in zip(key.cases, evidence.replies):
        if case.is_over_memory(reply):
            return evidence.verdict(
                Outcome.MISTAKE,
                f"The numbers are right, but on {case.about} it held more than "
                f"{case.max_bytes / MEGABYTE:.3g} MB at once. What does it keep for too long?",
                CREDIT_FOR_TOO_MUCH_MEMORY,
                mistake="holds_too_much_memory",
            )
    for reply in evidence.replies:
        if 0 <= reply.changed_argument < len(key.parameters):
            return evidence.verdict(
                Outcome.MISTAKE,
                f"The numbers are right, but the call changes the caller's "
                f"`{key.parameters[reply.changed_argument]}`, so a second call would see different "
                "data. Which line writes into it, and could that line work on a copy?",
                CREDIT_FOR_CHANGING_INPUT,
                mistake="changes_its_input",
            )
    agrees = "agrees with scikit-learn on" if key.oracle == "scikit-learn" else "passes"
    return evidence.verdict(Outcome.CORRECT, f"It {agrees} all {len(key.cases)} cases.", 1.0)


def _no_return(evidence: Evidence) -> Verdict | None:
    returned = [reply for reply in evidence.raw if reply.status is Status.RETURNED]
    if not returned or any(reply.value is not None for reply in returned):
        return None
    message = (
        f"It gives back `None`, and should give {evidence.key.returns}. "
        "Printing a result does not hand it to the caller. Does every path end in a `return`?"
    )
    return evidence.verdict(Outcome.MISTAKE, message, mistake="returns_nothing")


def _known(evidence: Evidence) -> Verdict | None:
    known = next((m for m in evidence.key.mistakes if _reproduces(m, evidence)), None)
    if known is None:
        return None
    outcome = Outcome.ERROR if evidence.crashed == evidence.failing else Outcome.MISTAKE
    return evidence.illustrated(outcome, known.message, known.credit, mistake=known.name)


def _reproduces(known: KnownMistake, evidence: Evidence) -> bool:
    """A wrong name is worse than none, so the mistake must match on every case."""
    if [at for at, reply in enumerate(known.replies) if reply] != evidence.failing:
        return False
    for at in evidence.failing:
        theirs, recorded = evidence.replies[at], known.replies[at]
        if recorded is None or (theirs.status, theirs.error) != (recorded.status, recorded.error):
            return False
        # If it only crashes, there are no numbers to compare, so the error must be the same.
        if evidence.crashed == evidence.failing and crashes.stable_part(
            theirs
        ) != crashes.stable_part(recorded):
            return False
        if not evidence.key.cases[at].tolerance.same(
            thinned(theirs.value), thinned(recorded.value)
        ):
            return False
    return True


def _read_from_notebook(evidence: Evidence, names: tuple[str, ...]) -> str:
    """One of `names` that the function really reads when it fails."""
    if not names:
        return ""
    reply = evidence.call_without(list(names), evidence.key.cases[evidence.failing[0]])
    return reply.undefined_name if reply.undefined_name in names else ""


def _ignores_arguments(evidence: Evidence) -> Verdict | None:
    key = evidence.key
    works_once = len(evidence.failing) < len(key.cases)
    if not (works_once or evidence.always_the_same):
        return None
    if name := _read_from_notebook(evidence, evidence.raw[0].notebook_data):
        message = (
            f"It reads `{name}` from the notebook, so it cannot follow the data that it is given. "
            f"Can you write it with only {listed(key.parameters)}?"
        )
        # It earns no credit, because the variable could hold the answer itself.
        return evidence.illustrated(Outcome.MISTAKE, message, mistake="reads_a_notebook_variable")
    if evidence.always_the_same:
        message = (
            f"It gives the same answer on all {len(key.cases)} cases, whatever goes in. "
            f"Where does the result depend on {listed(key.parameters)}?"
        )
        return evidence.illustrated(Outcome.MISTAKE, message, mistake="same_answer_for_every_input")
    return None


def _notebook_remark(evidence: Evidence) -> str:
    first = evidence.raw[0]
    works_once = len(evidence.failing) < len(evidence.key.cases)
    name = _read_from_notebook(
        evidence, first.notebook_numbers if works_once else first.notebook_data
    )
    return name and f" It reads `{name}` from the notebook: does that value suit every input?"


def _crash(evidence: Evidence) -> Verdict | None:
    if not evidence.crashed:
        return None
    first = evidence.crashed[0]
    wanted = evidence.key.cases[first].raises
    advice = crashes.advice(evidence.raw[first]) + _notebook_remark(evidence)
    sentences = [
        where_it_works(evidence.key, evidence.failing, first, "crashes"),
        f"It should raise an error there, but the error should be a `{wanted}`. Where could "
        "you raise one?"
        if wanted
        else advice,
    ]
    verdict = evidence.illustrated(Outcome.ERROR, " ".join(filter(None, sentences)))
    return replace(verdict, comparison=None)


def _rounded(evidence: Evidence) -> Verdict | None:
    cases, replies = evidence.key.cases, evidence.replies
    pairs = [(replies[at].value, cases[at].expected) for at in evidence.failing]
    entries = [(flat(conform(given, right)), flat(right)) for given, right in pairs]
    if evidence.key.summarise or any(a.size != b.size or b.dtype.kind != "f" for a, b in entries):
        return None
    for places in range(1, 7):
        if all(b.size and np.allclose(a, b.round(places), 1e-12, 0) for a, b in entries):
            message = (
                f"Your result is the right one, rounded to the nearest {10**-places:g}. Other code "
                "will compute with it. Could the rounding wait until it is printed?"
            )
            return evidence.illustrated(
                Outcome.MISTAKE, message, CREDIT_FOR_ROUNDING, mistake="rounds_its_result"
            )
    return None


def _digest(replies: list[Reply]) -> str:
    def rounded(reply: Reply) -> str:
        entries = flat(reply.value)[:50]
        if entries.dtype.kind == "f":
            noise = 1e-9 * np.nanmax(np.abs(entries), initial=0)
            entries = np.array([f"{0 if abs(entry) <= noise else entry:.4g}" for entry in entries])
        return f"{describe(reply.value)}{entries.tolist()}"

    return hashlib.sha256("".join(map(rounded, replies)).encode()).hexdigest()[:12]
