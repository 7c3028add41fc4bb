"""What grading found in one submission."""

from __future__ import annotations

from dataclasses import dataclass, field

from betahat.checker.verdict import VERDICT, Verdict
from betahat.stored import Codec, record


@dataclass(frozen=True)
class Result:
    # Why the file could not be graded. It is empty if it was graded.
    problem: str = ""
    notes: list[str] = field(default_factory=list)
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    # The student's code or text for each question.
    answers: dict[str, str] = field(default_factory=dict)
    automatic_score: float = 0.0
    # Text of the student's that is in no answer's place. It is kept only if an answer is missing.
    other_text: str = ""
    # The versions of Python and the libraries on which the student last ran a check.
    versions: dict[str, str] = field(default_factory=dict)
    # Against which version of the lesson it was graded, and under which limits.
    fingerprint: str = ""
    conditions: str = ""


_VERDICTS: Codec[dict[str, Verdict]] = Codec(
    lambda verdicts: [VERDICT.dump(verdict) for verdict in verdicts.values()],
    lambda data: {verdict.name: verdict for verdict in map(VERDICT.load, data)},
)
RESULT = record(
    Result,
    problem="problem",
    notes="notes",
    verdicts=("verdicts", _VERDICTS),
    answers="answers",
    automatic_score="automatic_score",
    other_text="other_text",
    versions="versions",
    fingerprint="fingerprint",
    conditions="conditions",
)
