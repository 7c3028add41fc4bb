"""What grading found in one submission."""

from __future__ import annotations

import json
from dataclasses import dataclass, field

from betahat.student.verdict import Verdict


@dataclass(frozen=True)
class Result:
    # Why the file could not be graded; empty if it was.
    problem: str = ""
    notes: list[str] = field(default_factory=list)
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)
    automatic_score: float = 0.0
    # What was graded, against which release, and under which limits.
    digest: str = ""
    fingerprint: str = ""
    conditions: str = ""

    def to_json(self) -> str:
        verdicts = [verdict.to_json() for verdict in self.verdicts.values()]
        return json.dumps(vars(self) | {"verdicts": verdicts})

    @classmethod
    def from_json(cls, text: str) -> Result:
        data = json.loads(text)
        data["verdicts"] = {entry["name"]: Verdict.from_json(entry) for entry in data["verdicts"]}
        return cls(**data)
