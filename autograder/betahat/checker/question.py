"""A question: anything in a lesson that earns points."""

from dataclasses import dataclass, field
from enum import StrEnum

from betahat.stored import record, text_of


class Kind(StrEnum):
    FUNCTION = "function"
    GUESS = "guess"
    WRITTEN = "written"
    # An ordinary nbgrader test cell.
    ASSERTS = "asserts"


# The kinds that the checker gives a verdict on.
CHECKED = (Kind.FUNCTION, Kind.GUESS)


@dataclass(frozen=True)
class Question:
    name: str
    kind: Kind
    points: float
    stretch: bool = False
    hints: list[str] = field(default_factory=list)
    # A guess's choices, each with what to say to a student who picks it.
    choices: dict[str, str] = field(default_factory=dict)
    right_choice: str = ""


QUESTION = record(
    Question,
    name="name",
    kind=("kind", text_of(Kind)),
    points="points",
    stretch="stretch",
    hints="hints",
    choices="choices",
    right_choice="right_choice",
)
