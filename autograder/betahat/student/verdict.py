"""What a student is told about one exercise, as data and as plain text."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import Any

AS_IF = " (Judged as if your "
HEADLINES = {
    "correct": "correct",
    "unattempted": "not started",
    "mistake": "not yet",
    "wrong": "not yet",
    "shortcut": "not from scratch",
    "error": "crashed",
    "timeout": "stopped",
    "needs-review": "to be marked",
}


@dataclass(frozen=True)
class Comparison:
    caption: str
    header: list[str]
    # Label, the student's entry, the expected entry, and a remark such as "≠".
    rows: list[list[str]]
    # For a long answer, (expected, given) pairs to draw.
    points: list[list[float]] = field(default_factory=list)


@dataclass(frozen=True)
class Verdict:
    name: str
    outcome: str
    credit: float = 0.0
    # Sentences in which `backticks` mark code.
    message: str = ""
    mistake: str = ""
    crash: str = ""
    comparison: Comparison | None = None
    # The faulty earlier functions that this one calls.
    leans_on: list[str] = field(default_factory=list)
    # False where the judge can say only that the numbers differ.
    explained: bool = True
    # Equal for students whose outputs are equal.
    output_digest: str = ""
    printed: str = ""

    @property
    def headline(self) -> str:
        if self.leans_on and self.outcome in ("correct", "wrong") and not self.comparison:
            state = "correct, but needs" if self.outcome == "correct" else "waiting for"
            return f"{self.name}: {state} {' and '.join(self.leans_on)}."
        return f"{self.name}: {HEADLINES[self.outcome]}."

    @property
    def own_message(self) -> str:
        """The message without its remark on earlier functions."""
        return self.message.partition(AS_IF)[0]

    def score(self, points: float) -> float:
        return round(self.credit * points, 2)

    def text(self) -> str:
        blocks = [f"{self.headline} {self.message}".strip(), _indented(self.crash)]
        if table := self.comparison:
            rows = [[*table.header, ""], *table.rows]
            label, given, expected = (max(len(row[at]) for row in rows) for at in range(3))
            lines = [f"{a:<{label}}  {b:>{given}}  {c:>{expected}} {d}" for a, b, c, d in rows]
            blocks.append(f"{table.caption}\n" + _indented("\n".join(lines)))
        return "\n\n".join(block for block in blocks if block)

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"printed": ""}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Verdict:
        table: Any = data["comparison"] and Comparison(**data["comparison"])
        return cls(**data | {"comparison": table})


def _indented(text: str) -> str:
    return "\n".join(f"    {line}".rstrip() for line in text.splitlines())


def listed(names: list[str], most: int = 4) -> str:
    """Names in a sentence: `a`, `b` and `c`."""
    shown = [f"`{name}`" for name in names[:most]]
    if len(names) > most:
        shown.append(f"{len(names) - most} more")
    return f"{', '.join(shown[:-1])} and {shown[-1]}" if len(shown) > 1 else "".join(shown)
