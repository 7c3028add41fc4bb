"""Making the student's code runnable, without writing any of it for them."""

from __future__ import annotations

import re
from dataclasses import replace

from betahat.submission import code_text
from betahat.submission.steps import OwnCell
from betahat.submission.template import ANSWER_ROLES, Role, Template

_WRAPPING_MAGIC = re.compile(r"\A(\s*+)%%(time|capture|prun|timeit)\b.*")
_NOT_RUN = re.compile(r"^[ \t]*+(?:!(?!=)|%(?:pip|conda|reset)\b|pip3? install )", re.M)


def join_split_functions(own: list[OwnCell], template: Template, notes: list[str]) -> list[OwnCell]:
    """Join the parts of each function that was split across cells."""
    groups: list[list[OwnCell]] = []
    indent = None
    for cell in own:
        if indent and _may_continue(cell, indent, template):
            groups[-1].append(cell)
        else:
            groups.append([cell])
            indent = _unfinished_body(cell.source)
    whole = []
    for first, *rest in groups:
        ends = (at for at, cell in enumerate(rest) if _may_end_a_function(cell.source))
        count = max(ends, default=-1) + 1
        if count:
            source = "\n".join(cell.source.rstrip() for cell in [first, *rest[:count]])
            first = replace(first, source=source)
            notes.append(f"The function in cell {first.number} was split, and was joined again.")
        whole += [first, *rest[count:]]
    return whole


def _unfinished_body(source: str) -> str | None:
    """How a line must start to go on with the function at the end, if that has not returned."""
    lines = [line for line in code_text.without_strings(source).split("\n") if line.strip()]
    start = max((at for at, line in enumerate(lines) if re.match(r"[\w@]", line)), default=None)
    if start is None or not lines[start].startswith("def "):
        return None
    body = lines[start + 1 :]
    text = "".join(lines[start:])
    if not body or sum(map(text.count, "([{")) > sum(map(text.count, ")]}")):
        return r"[ \t]"
    indent = min((line[: len(line) - len(line.lstrip())] for line in body), key=len) or "    "
    has_returned = any(line.startswith(f"{indent}return") for line in body)
    return None if has_returned else indent[:16]


def _may_continue(cell: OwnCell, indent: str, template: Template) -> bool:
    lines = (line for line in cell.source.split("\n") if line.strip()[:1] not in ("", "#"))
    return bool(re.match(indent, next(lines, "    "))) and not template.answers_in(cell.source)


def _may_end_a_function(source: str) -> bool:
    closes_more = sum(map(source.count, ")]}")) > sum(map(source.count, "([{"))
    return closes_more or bool(code_text.words_in(source) & {"return", "yield"})


def find_code_in_text(own: list[OwnCell], template: Template, notes: list[str]) -> list[OwnCell]:
    """Take code that was turned into a text cell as a fallback."""
    live = "\n".join(cell.source for cell in own if cell.is_code)
    lacking = code_text.words_in(code_text.without_strings(live)) - set(code_text.defined_in(live))
    # Other variables may be a function's own, or a formula's in the student's notes.
    constants = {name for name in lacking if name.isupper() and len(name) > 1}
    cells = []
    for cell in own:
        if cell.is_code:
            cells.append(cell)
            continue
        # In Jupyter, a stray digit key makes a cell a heading.
        text = re.sub(r"\A#{1,6} (?=def |\w+ = )", "", template.without_prose(cell.source))
        fenced = "\n".join(re.split(r"^```.*", text, flags=re.M)[1::2])
        source = fenced or text
        role = template.role_of(cell.origin)
        was_answer = role in ANSWER_ROLES and role is not Role.WRITTEN
        is_needed = lacking & set(code_text.functions_in(source)) or (
            not code_text.reads_as_prose(source)
            and (was_answer or constants & set(code_text.variables_in(source)))
        )
        is_code = template.answers_in(source) or is_needed or code_text.has_import(source)
        if (
            not is_code or fenced or role in (Role.PROSE, Role.WRITTEN)
        ):  # It may hold words as well.
            cells.append(cell)
        if is_code:
            notes.append(f"Cell {cell.number} held code as text, and was run as code.")
            origin = None if role is Role.WRITTEN else cell.origin
            cells.append(
                replace(cell, source=source, is_code=True, is_fallback=True, origin=origin)
            )
    return cells


def fix_typing(cell: OwnCell, template: Template, notes: list[str]) -> OwnCell:
    """Undo what a word processor, a forgotten pair of quotes or a cell magic did to the code."""
    if not cell.is_code:
        return cell
    source = template.without_prose(cell.source)
    if not source.isascii() and (plain := code_text.without_typography(source)) != source:
        notes.append(f"Cell {cell.number} had typographic spaces, quotes or dashes, read as plain.")
        source = plain
    for name in template.guesses:
        unquoted = rf"^([ \t]*+{name}[ \t]*+=[ \t]*+)\(?([a-hA-H])\)?(?=[ \t]*+(?:#|$))"
        source, count = re.subn(unquoted, r'\1"\2"', source, flags=re.M)
        if count:
            notes.append(f"The letter for `{name}` had no quotes, and was read as if it had.")
    if _NOT_RUN.search(code_text.without_strings(source)):
        notes.append(
            f"Cell {cell.number} has a shell command, install or reset, which was not run."
        )
    magic = _WRAPPING_MAGIC.match(source)
    # A kernel forgets what %%timeit defines, so that is no later version of an answer.
    is_timed = magic is not None and magic[2] == "timeit"
    if magic and (not is_timed or template.answers_in(source)):
        source = _WRAPPING_MAGIC.sub(r"\1", source)
    return replace(cell, source=source, is_fallback=cell.is_fallback or is_timed)
