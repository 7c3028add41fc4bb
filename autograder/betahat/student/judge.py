"""The one judge: in a notebook, under stock nbgrader and in `betahat grade`.

Only the way in which the student's function is called differs. Every word comes from the
public cases; hidden cases can only take credit away, so they never reach a student.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Protocol

import numpy as np

from betahat.student import calling
from betahat.student.calling import Namespace, Request
from betahat.student.diagnosis import Evidence, diagnose
from betahat.student.item import Item
from betahat.student.key import FunctionKey, RecordedCase
from betahat.student.kit import Kit
from betahat.student.reply import ANY_FUNCTION, Reply
from betahat.student.stand_ins import RightResult, from_record
from betahat.student.verdict import AS_IF, Verdict, listed

# After one of these, the remaining cases would tell nothing new.
FINAL_KINDS = ("unwritten", "stopped", "waiting")


class Student(Protocol):
    def call(self, request: Request, cases: Sequence[RecordedCase]) -> list[Reply]:
        """One reply for each case, ending early after a reply of one of FINAL_KINDS."""

    def value(self, name: str) -> Reply: ...


class LocalStudent:
    """A student whose functions live in this process."""

    def __init__(self, kit: Kit, namespace: Namespace, right: RightResult | None = None) -> None:
        self.kit, self.namespace, self.right = kit, namespace, right

    def call(self, request: Request, cases: Sequence[RecordedCase]) -> list[Reply]:
        right = self.right or from_record(self.kit.key(request.name).earlier_results)
        replies = []
        for case in cases:
            replies.append(self.call_once(request, case, right))
            if replies[-1].kind in FINAL_KINDS:
                break
        return replies

    def call_once(self, request: Request, case: RecordedCase, right: RightResult) -> Reply:
        return calling.call(self.namespace, request, case.args, right, case.max_bytes > 0)

    def value(self, name: str) -> Reply:
        return calling.value_of(self.namespace, name)


class Judge:
    def __init__(self, kit: Kit, student: Student) -> None:
        self.kit, self.student = kit, student
        self._public: dict[str, Verdict] = {}
        self._confirmed: dict[str, Verdict] = {}
        self._containers: dict[str, str] = {}
        self._may_call: dict[str, list[str]] = {}

    def verdict(self, name: str) -> Verdict:
        """The verdict on the public cases."""
        if name not in self._public:
            item = self.kit.items[name]
            is_guess = item.kind == "guess"
            self._public[name] = self._judge_guess(item) if is_guess else self._judge_public(name)
        return self._public[name]

    def confirmed(self, name: str) -> Verdict:
        """The public verdict, if the hidden cases bear it out."""
        if name not in self._confirmed:
            verdict = self.verdict(name)
            if verdict.credit and self.kit.items[name].kind == "function":
                verdict = self._confirm(verdict)
            self._confirmed[name] = verdict
        return self._confirmed[name]

    def settle(self, verdict: Verdict, confirmed: bool) -> None:
        """Take a verdict as known, which saves running that exercise."""
        self._public[verdict.name] = verdict
        if confirmed:
            self._confirmed[verdict.name] = verdict

    def _earlier(self, name: str) -> list[str]:
        """The earlier functions that this one may call."""
        functions = self.kit.names("function")
        named = self._may_call.get(name, [ANY_FUNCTION])
        earlier = functions[: functions.index(name)]
        return earlier if ANY_FUNCTION in named else [other for other in earlier if other in named]

    def _run(self, key: FunctionKey, stand_ins: Sequence[str] = ()) -> Verdict:
        forms = {
            name: (self._containers.get(name, ""), len(self.kit.key(name).parameters))
            for name in stand_ins
        }
        request = Request(key.name, key.off_limits, forms)
        replies = self.student.call(request, key.cases)
        self._may_call.setdefault(key.name, replies[0].notebook_functions.split())
        if returned := [reply.container for reply in replies if reply.container]:
            self._containers.setdefault(key.name, returned[0])
        verdict = diagnose(Evidence(key, replies, partial(self._call_without, request)))
        called = {name for reply in replies for name in reply.leaned_on.split()}
        return replace(verdict, leans_on=[name for name in stand_ins if name in called])

    def _call_without(self, request: Request, names: list[str], case: RecordedCase) -> Reply:
        return self.student.call(replace(request, hidden_names=names), [case])[0]

    def _judge_public(self, name: str) -> Verdict:
        key = self.kit.key(name)
        # Waiting out a known hang once for each function that calls it would only waste time.
        hanging = any(
            other in self._public and self._public[other].outcome == "timeout"
            for other in self._earlier(name)
        )
        own = None if hanging else self._run(key)
        if own and (own.outcome == "correct" or (own.outcome == "unattempted" and not own.crash)):
            return own
        faulty = [other for other in self._earlier(name) if not _sound(self.verdict(other))]
        if own and not faulty:
            return own
        helped = self._run(key, faulty)
        if own and (not helped.leans_on or own.credit > helped.credit):
            return _with_waiting(own, helped)
        return _with_leaning(helped)

    def _confirm(self, verdict: Verdict) -> Verdict:
        key = self.kit.key(verdict.name, hidden=True)
        key = replace(key, mistakes=[m for m in key.mistakes if m.name == verdict.mistake])

        def bears_out(hidden: Verdict) -> bool:
            return hidden.outcome == "correct" or (
                bool(hidden.mistake) and hidden.mistake == verdict.mistake
            )

        hidden = self._run(key, verdict.leans_on)
        if bears_out(hidden):
            return verdict
        faulty = [name for name in self._earlier(key.name) if not _sound(self.confirmed(name))]
        if set(faulty) - set(verdict.leans_on):
            helped = self._run(key, faulty)
            if bears_out(helped):
                return _with_leaning(replace(verdict, leans_on=helped.leans_on))
        return _overturned(verdict, hidden)

    def _judge_guess(self, item: Item) -> Verdict:
        given = self.student.value(item.name).value
        is_text = isinstance(given, np.ndarray) and given.dtype.kind == "U" and given.size == 1
        typed = str(given.item()) if is_text and isinstance(given, np.ndarray) else ""
        letter = typed.strip(" \t\n().:'\"").lower()
        letters = ", ".join(f'"{choice}"' for choice in item.choices)
        if given is None or (is_text and letter in ("", "?")):
            advice = f"Set it to one of {letters}, and run that cell."
            return Verdict(item.name, "unattempted", message=advice)
        if letter[1:2] in (")", ".", ":"):  # The letter, followed by the choice's words.
            letter = letter[0]
        if letter not in item.choices:
            return Verdict(item.name, "wrong", message=f"Answer with one of {letters}, in quotes.")
        if letter == item.right_choice:
            return Verdict(item.name, "correct", 1.0, item.choices[letter])
        return Verdict(item.name, "mistake", 0.0, item.choices[letter], f"choice_{letter}")


def _sound(verdict: Verdict) -> bool:
    return verdict.outcome == "correct" and not verdict.leans_on


def _with_waiting(own: Verdict, helped: Verdict) -> Verdict:
    """Without the right results of a faulty earlier function, no name can be trusted."""
    return _with_leaning(helped) if helped.outcome == "wrong" and not helped.message else own


def _with_leaning(verdict: Verdict) -> Verdict:
    if not verdict.leans_on:
        return verdict
    earlier = listed(verdict.leans_on)
    if verdict.outcome == "correct":
        message = (
            f"It calls your {earlier}, which is not right yet: fix that first. With a right one, "
            f"`{verdict.name}` passes, so the fault costs its points only there."
        )
    elif not verdict.message:
        message = (
            f"It calls your {earlier}, which is not right yet. Fix that first, then run this "
            "check again. At grading, a fault there costs its points only once."
        )
    else:
        message = f"{verdict.message}{AS_IF}{earlier} were right. Fix that too.)"
    return replace(verdict, message=message)


def _overturned(verdict: Verdict, hidden: Verdict) -> Verdict:
    """Takes only the outcome from `hidden`, whose words may quote hidden inputs."""
    outcome = hidden.outcome if hidden.outcome in ("shortcut", "error", "timeout") else "wrong"
    what = {
        "shortcut": "hands the work to a library that is off limits",
        "error": "crashes",
        "timeout": "runs past its limits",
        "wrong": "gives wrong answers" if verdict.outcome == "correct" else "goes wrong otherwise",
    }[outcome]
    start = "It passes the cases in the notebook, but" if verdict.outcome == "correct" else (
        "It is wrong on the cases in the notebook, and"
    )  # fmt: skip
    message = (
        f"{start} {what} on new data of the same kinds. "
        "Is any number, name or size typed in, where it should come from the arguments?"
    )
    return Verdict(verdict.name, outcome, message=message, comparison=verdict.comparison)
