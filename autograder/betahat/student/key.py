"""The recorded numbers and words from which an exercise is judged. No solution code."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from betahat.student.answers import Answer, Opaque, Tolerance, pack, plain, unpack
from betahat.student.inputs import decode, encode
from betahat.student.reply import Reply


@dataclass(frozen=True)
class RecordedCase:
    about: str
    encoded_args: list[Any]
    tolerance: Tolerance
    expected: Any = None
    raises: str = ""
    labels: list[str] = field(default_factory=list)
    facts: dict[str, Any] = field(default_factory=dict)
    max_bytes: int = 0

    @cached_property
    def args(self) -> tuple[Any, ...]:
        return tuple(map(decode, self.encoded_args))

    def accepts(self, reply: Reply) -> bool:
        if self.raises:
            return reply.kind == "crashed" and self.raises in reply.error_bases.split()
        return reply.kind == "returned" and self.tolerance.same(reply.value, self.expected)

    def overdrawn(self, reply: Reply) -> bool:
        return 0 < self.max_bytes < reply.peak_bytes


@dataclass(frozen=True)
class KnownMistake:
    name: str
    message: str
    credit: float
    # One for each case; None where the mistake does not show.
    replies: list[Reply | None]


@dataclass(frozen=True)
class FunctionKey:
    name: str
    parameters: list[str]
    returns: str
    oracle: str
    off_limits: list[str]
    cases: list[RecordedCase]
    mistakes: list[KnownMistake] = field(default_factory=list)
    summarise: Callable[[Any, RecordedCase], Any] | None = None
    explain: Callable[[Any, RecordedCase], str | None] | None = None
    # What the right versions of earlier functions returned, by a digest of the call.
    earlier_results: dict[str, Any] = field(default_factory=dict)

    def comparable(self, reply: Reply, case: RecordedCase) -> Reply:
        """Where many answers are right, the summary of one is what gets compared."""
        if self.summarise is None or reply.value is None or isinstance(reply.value, Opaque):
            return reply
        summary: Answer
        try:
            summary = plain(self.summarise(reply.value, case))
        except Exception:  # Authors write summaries for answers of the stated form.
            summary = None
        return replace(reply, value=Opaque("unusable") if summary is None else summary)

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {
            "cases": [_case_to_json(case) for case in self.cases],
            "mistakes": [
                vars(mistake) | {"replies": [r and r.to_json() for r in mistake.replies]}
                for mistake in self.mistakes
            ],
            "summarise": self.summarise and self.summarise.__name__,
            "explain": self.explain and self.explain.__name__,
        }

    @classmethod
    def from_json(cls, data: dict[str, Any], public: Mapping[str, Any]) -> FunctionKey:
        mistakes = [
            KnownMistake(
                **known | {"replies": [r and Reply.from_json(r) for r in known["replies"]]}
            )
            for known in data["mistakes"]
        ]
        rebuilt: dict[str, Any] = {
            "cases": [_case_from_json(case) for case in data["cases"]],
            "mistakes": mistakes,
            "summarise": public.get(data["summarise"]),
            "explain": public.get(data["explain"]),
        }
        return cls(**data | rebuilt)


def _case_to_json(case: RecordedCase) -> dict[str, Any]:
    return {name: item for name, item in vars(case).items() if name != "args"} | {
        "tolerance": vars(case.tolerance),
        "expected": pack(case.expected),
        "facts": encode(case.facts),
    }


def _case_from_json(data: dict[str, Any]) -> RecordedCase:
    rebuilt: dict[str, Any] = {
        "tolerance": Tolerance(**data["tolerance"]),
        "expected": unpack(data["expected"]),
        "facts": decode(data["facts"]),
    }
    return RecordedCase(**data | rebuilt)
