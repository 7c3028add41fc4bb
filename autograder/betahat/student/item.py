"""One thing in a lesson that earns points."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Item:
    name: str
    # function, guess, written, or (in an ordinary nbgrader cell) asserts
    kind: str
    points: float
    stretch: bool = False
    hints: list[str] = field(default_factory=list)
    # A guess's choices, each with what to say to a student who picks it.
    choices: dict[str, str] = field(default_factory=dict)
    right_choice: str = ""
