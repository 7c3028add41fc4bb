"""Sphinx's sources. Only headings and code are its to render; the rest is finished HTML."""

from __future__ import annotations

import base64
import re
import textwrap
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from markupsafe import Markup

from betahat.course.authoring import Exercise
from betahat.course.bundles import worked_answers
from betahat.course.lessons import AuthoredLesson
from betahat.notebook.cards import inline
from betahat.notebook.plotting import NO_SLIDERS, WIDGET
from betahat.output.markup import course_text
from betahat.output.questions import ABOUT_THE_NOTEBOOK
from betahat.output.site.solving import SolvedCell, Walkthrough
from betahat.submission.template import Role

HEADING_OR_FENCE = re.compile(r"^```(?s:.*?)^```|^(#{1,6}) +(.+)$", re.MULTILINE)
UNDERLINES = "=-~^+'"
READ_ONLY = "This is the notebook, solved. To run its cells and checks, use `betahat learn`."
WELCOME = """\
Each lesson here is solved and run, with its figures. Hints and solutions stay folded until you \
ask for them, so try each exercise first.

To type your own answers, have them checked and move the sliders, run `betahat learn`.
"""


def front_page(title: str, lessons: Sequence[AuthoredLesson]) -> str:
    names = "\n".join(page_name(lesson) for lesson in lessons)
    contents = _directive("toctree::", f":maxdepth: 1\n\n{names}")
    return "\n".join([_heading(title, 1), _html(course_text(WELCOME)), contents])


def page_name(lesson: AuthoredLesson) -> str:
    """Sphinx keeps names such as `index` and `search` for itself."""
    return f"lesson-{lesson.name}"


def lesson_page(walkthrough: Walkthrough) -> tuple[str, dict[str, bytes]]:
    """The page, and its figures by their addresses."""
    lesson = walkthrough.lesson
    figures: dict[str, bytes] = {}

    def as_file(image: re.Match[str]) -> str:
        address = f"figures/{lesson.name}-{len(figures) + 1}.png"
        figures[address] = base64.b64decode(image[1])
        # On a phone, a tap opens the figure at its full size.
        return f'<a class="figure" href="{address}"><img src="{address}"{image[2]}></a>'

    blocks = [block for step in walkthrough.steps for block in _blocks(lesson, step)]
    title = _heading(lesson.course.notebook(lesson.name).stem, 1)
    page = "\n".join([title, _html(f'<div class="aside">{course_text(READ_ONLY)}</div>'), *blocks])
    return re.sub(r'<img src="data:image/png;base64,([^"]+)"([^>]*)>', as_file, page), figures


def _blocks(lesson: AuthoredLesson, step: SolvedCell) -> Iterator[str]:
    entry = lesson.declared.get(step.name)
    if isinstance(entry, Exercise):
        yield _code(step.given)
        for number, hint in enumerate(entry.hints, start=1):
            yield _folded(f"Hint {number}", _html(f"<p>{inline(hint)}</p>"), kind="hint")
        yield _folded("Solution", _code(step.cell.source), _html(course_text(entry.walkthrough)))
    elif entry:
        yield _folded("Answer", _html(course_text(worked_answers(lesson)[step.name])))
    elif step.role is Role.WRITTEN:
        yield _folded("Answer", _html(course_text(step.cell.source)))
    elif step.role is Role.SOLUTION:
        yield _code(step.given)
        yield _folded("Solution", _code(step.cell.source), *_outputs(step.cell))
    elif step.cell.cell_type == "markdown":
        yield from _prose(ABOUT_THE_NOTEBOOK.sub("", step.given))
    elif step.cell.cell_type == "code" and step.role not in (Role.CHECK, Role.SUPPORT):
        yield _code(step.given)
        yield from _outputs(step.cell)


def _prose(markdown: str) -> Iterator[str]:
    done = 0
    for heading in HEADING_OR_FENCE.finditer(markdown):
        if heading[1]:
            yield _html(course_text(markdown[done : heading.start()]))
            if len(heading[1]) > 1:  # The page has its title already.
                yield _heading(heading[2], len(heading[1]))
            done = heading.end()
    yield _html(course_text(markdown[done:]))


def _outputs(cell: Any) -> Iterator[str]:
    for output in cell.outputs:
        data = output.get("data", {})
        if WIDGET in data:
            continue
        if "text/html" in data:
            html = data["text/html"].replace(
                NO_SLIDERS, "In the notebook, sliders move this figure."
            )
        elif png := data.get("image/png"):
            source = f"data:image/png;base64,{png.strip()}"
            html = f'<img src="{source}" alt="The figure that the code above draws.">'
        elif "text/markdown" in data:
            html = course_text(data["text/markdown"])
        elif "text/plain" in data or output.get("name") == "stdout":
            html = f"<pre>{escape(data.get('text/plain') or output.get('text', ''))}</pre>"
        else:
            continue
        yield _html(f'<div class="output">{html}</div>')


def _folded(label: str, *blocks: str, kind: str = "answer") -> str:
    opening = _html(f'<details class="{kind}"><summary>{label}</summary>')
    return "\n".join([opening, *blocks, _html("</details>")])


def _heading(markdown: str, level: int) -> str:
    # As a heading, so that "1. Start" is not taken for a list.
    words = Markup.striptags(course_text(f"# {markdown}"))
    literal = re.sub(r"([^\w\s])", r"\\\1", words).replace("_", r"\_")
    return f"{literal}\n{UNDERLINES[level - 1] * 2 * len(literal)}\n"


def _code(source: str) -> str:
    return _directive("code-block:: ipython3", f"\n{source}")


def _html(html: str) -> str:
    return _directive("raw:: html", f"\n{html}")


def _directive(head: str, body: str) -> str:
    return f".. {head}\n{textwrap.indent(body, '   ')}\n" if body.strip() else ""
