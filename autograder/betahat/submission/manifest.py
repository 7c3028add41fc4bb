"""A manifest: a lesson as it was released, which is all that grading needs besides the keys."""

from __future__ import annotations

import base64
import json
from dataclasses import dataclass, field
from functools import cached_property

from betahat.checker.question import CHECKED, QUESTION, Question
from betahat.stored import each, record
from betahat.submission.template import TEMPLATE_CELL, Role, Template, TemplateCell

MANIFEST_FILE = "edition.json"


@dataclass(frozen=True)
class Manifest:
    lesson: str
    notebook: str
    # A digest of the files that it was built from.
    fingerprint: str
    questions: list[Question]
    cells: list[TemplateCell]
    metadata: dict[str, object]
    # Markdown for whoever marks each written answer.
    guides: dict[str, str]
    # The files that come with an ordinary nbgrader notebook, in base 64.
    encoded_companions: dict[str, str]
    # For each written question, the share and the words of each item.
    rubrics: dict[str, list[tuple[float, str]]] = field(default_factory=dict)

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
        return sum(question.points for question in self.questions)

    @property
    def imports(self) -> list[str]:
        """The lesson's own import lines, which are worth running once for the whole class."""
        given = [cell.source for cell in self.cells if cell.role in (Role.GIVEN, Role.LOCKED)]
        lines = [line for source in given for line in source.split("\n")]
        return [line for line in lines if line.startswith(("import ", "from ")) and "(" not in line]


MANIFEST = record(
    Manifest,
    lesson="lesson",
    notebook="notebook",
    fingerprint="fingerprint",
    questions=("items", each(QUESTION)),
    cells=("cells", each(TEMPLATE_CELL)),
    metadata="metadata",
    guides="guides",
    encoded_companions="encoded_companions",
    rubrics="rubrics",
)


def dump_manifest(manifest: Manifest) -> bytes:
    return json.dumps(MANIFEST.dump(manifest)).encode()


def load_manifest(data: bytes) -> Manifest:
    return MANIFEST.load(json.loads(data))


def graded_cell(question: Question) -> str:
    """The `grade_id` of the cell that carries this question's points."""
    return f"{question.name}-check" if question.kind in CHECKED else question.name
