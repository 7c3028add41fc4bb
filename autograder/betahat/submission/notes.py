"""Notes on what was passed over or put right while the cells ran."""

from __future__ import annotations

import builtins
import re
from collections.abc import Iterator, Mapping

from betahat.checker.reply import Reply
from betahat.submission import code_text
from betahat.submission.steps import OwnCell
from betahat.submission.template import Role, Template


def error_name(error: str) -> str:
    """Only a built-in name is shown, as a student could spell out a hidden test in their own."""
    return error if hasattr(builtins, error) else "an error"


def error_notes(
    code: list[OwnCell], errors: Mapping[int, Reply], lesson: Template
) -> Iterator[str]:
    # Illustrations are not run, so it is no fault of a scratch cell that it lacks their variables.
    never_set = set(lesson.set_by_illustrations)
    for cell in code:
        error = errors.get(cell.position)
        if error is None or cell.is_foreign or error.error == "NotImplementedError":
            continue
        if error.stop:
            yield f"Cell {cell.number}: {error.detail} Grading went on without that statement."
        elif error.error == "NameError" and error.undefined_name in never_set:
            never_set |= code_text.names_assigned(cell.source)
        elif lesson.role_of(cell.origin) is not Role.SUPPORT:
            yield f"Cell {cell.number} raised {error_name(error.error)}. Grading went on."


def name_notes(
    code: list[OwnCell], defining: dict[str, OwnCell], lesson: Template
) -> Iterator[str]:
    """`defining` has the cell that gave each answer."""
    has_ids = any(lesson.role_of(cell.origin) in (Role.FUNCTION, Role.GUESS) for cell in code)
    for name, cell in defining.items():
        if has_ids and cell.origin != lesson.answer_names[name]:
            yield f"The answer to `{name}` was taken from cell {cell.number}."
    answers = "\n".join(code_text.without_strings(cell.source) for cell in set(defining.values()))
    helpers = {name for cell in code for name in code_text.functions_in(cell.source)}
    called = set(re.findall(r"(?<![\w.])(\w++)\(", answers)) & (helpers | vars(builtins).keys())
    guarded = called | lesson.modules | (defining.keys() - lesson.guesses)
    for cell in code:
        source = code_text.without_strings(cell.source)
        deleted = re.findall(r"^del (\w+)", source, re.M)
        for name in sorted(guarded & {*code_text.variables_in(source), *deleted}):
            if defining.get(name) is not cell:
                yield (
                    f"Cell {cell.number} reuses or deletes the name `{name}`. "
                    "Grading kept the function or module of that name."
                )
