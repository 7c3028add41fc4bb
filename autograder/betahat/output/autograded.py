"""The notebook that formgrader shows: the lesson, the student's work, verdicts and guides.

Formgrader renders markdown unsanitised and fetches MathJax from the internet, so all text goes
in as finished, inert HTML. Nothing of the submitted file's own outputs or metadata is kept.
"""

from __future__ import annotations

import json
import re
from typing import Any

from betahat.checker.question import Kind
from betahat.grading import MAX_ANSWER_CHARACTERS, GradedNotebook
from betahat.notebook import cards
from betahat.output.markup import course_text, students_text
from betahat.submission.executor import CellResult
from betahat.submission.manifest import Manifest, graded_cell
from betahat.submission.steps import slot_of
from betahat.submission.template import ANSWER_ROLES, Role, TemplateCell

Cell = dict[str, Any]
# On "Next", formgrader returns to the same box only once MathJax says that it has finished.
# Its link to the live notebook is switched off: there, a student's code would run unconfined.
PAGE_SETUP = (
    "<script>window.MathJax ||= {Hub: {Startup: {signal: {Interest: say => say('End')}}}}</script>"
    "<style>.prompt {display: none} math[display=block] {margin: .7em 0} "
    ".live-notebook a {pointer-events: none; color: inherit}</style>"
)


def autograded_notebook(manifest: Manifest, graded: GradedNotebook) -> str:
    result = graded.result
    ran = graded.outputs
    extras: dict[int, list[Cell]] = {}
    outputs: dict[int, list[Cell]] = {}
    for own in graded.own:
        shown = _outputs(ran.get(own.position))
        source = own.source[:MAX_ANSWER_CHARACTERS]
        if not own.is_code:
            text = _text(
                cards.box(
                    cards.GREY, f"<b>The student's text</b>{students_text(source, graded.pictures)}"
                )
            )
            extras.setdefault(max(own.anchor, 0), []).append(text)
        elif (slot := slot_of(own, manifest.template)) is not None:
            outputs.setdefault(slot, []).extend(shown)
        elif source not in result.answers.values():
            extras.setdefault(max(own.anchor, 0), []).append(_code(source, shown))
    cells = [_text(PAGE_SETUP), *(_text(cards.note("Note.", note).html) for note in result.notes)]
    first = _to_mark(manifest)
    for at in [*first, *(at for at in range(len(manifest.cells)) if at not in first)]:
        template = manifest.cells[at]
        if template.role not in (Role.ILLUSTRATION, Role.SUPPORT):
            cells.append(_filled(manifest, template, graded, outputs.get(at, [])))
        if (
            template.role is Role.WRITTEN
            and result.other_text
            and not result.answers[template.name]
        ):
            other = students_text(result.other_text, graded.pictures)
            cells.append(_text(cards.box(cards.AMBER, f"<b>Their text elsewhere</b>{other}")))
        if guide := manifest.guides.get(template.name):
            items = [
                f"- {share:.0%}: {words}"
                for share, words in manifest.rubrics.get(template.name, [])
            ]
            cells.append(_text(cards.box(cards.BLUE, course_text("\n\n".join([guide, *items])))))
        cells += extras.get(at, [])
    numbered = [cell | {"id": f"cell-{at}"} for at, cell in enumerate(cells)]
    notebook = {
        "cells": numbered,
        "metadata": manifest.metadata,
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook)


def _to_mark(manifest: Manifest) -> list[int]:
    """Each written answer with its question. They go first, to spare the marker a long scroll."""
    places, question = [], []
    for at, template in enumerate(manifest.cells):
        if template.role is Role.PROSE:
            question = [at]
        elif template.role is Role.WRITTEN:
            places += [*question, at]
            question = []
    return places


def _filled(
    manifest: Manifest, template: TemplateCell, graded: GradedNotebook, outputs: list[Cell]
) -> Cell:
    cell, result = template.cell, graded.result
    answer = result.answers.get(template.name) if template.role in ANSWER_ROLES else None
    if cell["cell_type"] != "code":
        html = students_text(answer, graded.pictures) if answer else course_text(cell["source"])
        return cell | {"source": _text(html)["source"]} if cell["cell_type"] == "markdown" else cell
    for question in manifest.questions:
        if graded_cell(question) == template.name and question.kind is not Kind.WRITTEN:
            card = cards.verdict_card(result.verdicts[question.name])
            outputs = [_display({"text/html": card.html, "text/plain": card.text})]
    given = template.source if template.role is Role.CHECK else cell["source"]
    return cell | {"source": answer or given, "outputs": outputs}


def _text(html: str) -> Cell:
    """One line of HTML with no maths delimiters, which markdown and MathJax both leave alone."""
    inert = re.sub(r"[\n\r$\\]", lambda found: f"&#{ord(found[0])};", html)
    return {
        "cell_type": "markdown",
        "metadata": {},
        "source": f'<div class="tex2jax_ignore">{inert}</div>',
    }


def _code(source: str, outputs: list[Cell]) -> Cell:
    cell: Cell = {"cell_type": "code", "metadata": {}, "execution_count": None}
    return cell | {"source": source, "outputs": outputs}


def _display(data: dict[str, str]) -> Cell:
    return {"output_type": "display_data", "metadata": {}, "data": data}


def _outputs(result: CellResult | None) -> list[Cell]:
    if result is None:
        return []
    error = f"{result.error.error}: {result.error.detail}".lstrip(": ") if result.error else ""
    text = "\n".join(filter(None, [result.printed.rstrip(), result.shown, error]))
    pictures = [p for p in result.pictures if re.fullmatch(r"[A-Za-z0-9+/=]+", p)]
    shown = [_display({"text/plain": text})] if text else []
    return shown + [_display({"image/png": picture}) for picture in pictures]
