"""The words of a question, for pages that show it without its notebook."""

import re

from betahat.checker.question import Question
from betahat.checker.verdict import Verdict
from betahat.submission.manifest import Manifest
from betahat.submission.template import Role

# Paragraphs that say how to work the notebook, which the reader of a page cannot do.
ABOUT_THE_NOTEBOOK = re.compile(
    r"^(Run the cells in order|Put your letter|Replace the question mark|Before you hand in)"
    r".*(\n.+)*",
    re.MULTILINE,
)


def wording(manifest: Manifest, name: str) -> str:
    """The text above a question's answer cell, from its heading on."""
    prose = ""
    for cell in manifest.cells:
        if cell.name == name:
            own = cell.released if cell.role is Role.PROSE else prose  # An nbgrader task is text.
            text = ABOUT_THE_NOTEBOOK.sub("", re.split(r"(?m)^#{1,6} .*\n", own)[-1])
            return text.replace("Run the next cell. ", "").strip()
        prose = cell.released if cell.role is Role.PROSE else prose
    return ""


def choice_made(manifest: Manifest, question: Question, verdict: Verdict) -> str:
    """A guess's chosen line, such as `**(b)** Zero`, or an empty text if it has none."""
    letter = question.right_choice if verdict.credit else verdict.mistake.removeprefix("choice_")
    line = re.search(rf"(?m)^\W*\({re.escape(letter)}\).*", wording(manifest, question.name))
    return line[0].lstrip("- ") if line and letter else ""
