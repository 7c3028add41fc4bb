"""What happened when a student's function was called once."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import Any

from betahat.student.answers import Answer, pack, unpack

MAX_WORDS = 400
ANY_FUNCTION = "*"


@dataclass(frozen=True)
class Reply:
    # returned, crashed, unwritten (a stub or no such name), stopped (by a limit),
    # or waiting (for an earlier function whose right output was not recorded)
    kind: str
    value: Answer = None
    container: str = ""
    error: str = ""
    detail: str = ""
    line_number: int = 0
    line: str = ""
    shortcut: str = ""
    changed_argument: int = -1
    peak_bytes: int = 0
    # Names, separated by spaces.
    error_bases: str = ""
    leaned_on: str = ""
    notebook_functions: str = ANY_FUNCTION
    notebook_data: str = ""
    notebook_numbers: str = ""
    printed: str = ""

    def to_json(self) -> dict[str, Any]:
        return {name: item for name, item in vars(self).items() if item is not None} | {
            "value": pack(self.value)
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Reply:
        """Trusts nothing, as a student's process may have written `data`."""
        checked: dict[str, Any] = {"value": unpack(data.get("value"))}
        for field in fields(cls):
            if field.name != "value" and field.name in data:
                item = data[field.name]
                checked[field.name] = int(item) if field.type == "int" else str(item)[:MAX_WORDS]
        return cls(**checked)
