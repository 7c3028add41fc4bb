"""A lesson as it was released: all that grading needs besides the keys. Imports nothing heavy."""

from __future__ import annotations

import base64
import json
from dataclasses import asdict, dataclass
from functools import cached_property

from betahat.repair.template import Template, TemplateCell
from betahat.student.item import Item

EDITION_FILE = "edition.json"


@dataclass(frozen=True)
class Edition:
    lesson: str
    notebook: str
    fingerprint: str
    items: list[Item]
    cells: list[TemplateCell]
    metadata: dict[str, object]
    # Markdown for whoever marks each written answer.
    guides: dict[str, str]
    # The files that come with an ordinary nbgrader notebook, in base 64.
    encoded_companions: dict[str, str]

    @property
    def title(self) -> str:
        return self.notebook.removesuffix(".ipynb")

    @cached_property
    def template(self) -> Template:
        return Template(self.lesson, self.cells)

    @cached_property
    def companions(self) -> dict[str, bytes]:
        return {name: base64.b64decode(text) for name, text in self.encoded_companions.items()}

    @property
    def max_score(self) -> float:
        return sum(item.points for item in self.items)

    @property
    def imports(self) -> list[str]:
        """The lesson's own import lines, which are worth running once for the whole class."""
        given = [cell.source for cell in self.cells if cell.role in ("given", "locked")]
        lines = [line for source in given for line in source.split("\n")]
        return [line for line in lines if line.startswith(("import ", "from ")) and "(" not in line]

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: bytes) -> Edition:
        data = json.loads(text)
        data["items"] = [Item(**item) for item in data["items"]]
        data["cells"] = [TemplateCell(**cell) for cell in data["cells"]]
        return cls(**data)


def graded_cell(item: Item) -> str:
    """The `grade_id` of the cell that carries this item's points."""
    return f"{item.name}-check" if item.kind in ("function", "guess") else item.name
