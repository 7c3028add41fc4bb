"""Noticing syntax that the student's Python reads and the grader's older one does not."""

from __future__ import annotations

import ast
import io
import sys
import tokenize

F_STRING_ADVICE = "Between the braces of an f-string, use other quotes, and no backslash."


def syntax_caution(source: str, grader: tuple[int, ...]) -> str:
    if sys.version_info[:2] <= grader:
        return ""
    try:
        ast.parse(source)
    except SyntaxError:  # It has a magic in it.
        return ""
    try:
        ast.parse(source, feature_version=(grader[0], grader[1]))
        number, advice = _new_f_string(source) if grader < (3, 12) else 0, F_STRING_ADVICE
    except SyntaxError as error:
        number, advice = error.lineno or 1, f"{error.msg}."
    if not number:
        return ""
    line = source.split("\n")[number - 1].strip()
    return f"The grader has Python {grader[0]}.{grader[1]}, which cannot read `{line}`. {advice}"


def _new_f_string(source: str) -> int:
    """The line of the first f-string that needs Python 3.12, or 0. `ast` does not tell."""
    quotes: list[str] = []
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        kind = tokenize.tok_name[token.type]
        if kind == "FSTRING_END":
            quotes.pop()
        elif quotes and kind != "FSTRING_MIDDLE":
            is_broken_line = kind == "NL" and len(quotes[0]) == 1
            if (
                kind == "COMMENT"
                or is_broken_line
                or any(q in token.string for q in [*quotes, "\\"])
            ):
                return token.start[0]
        if kind == "FSTRING_START":
            quotes.append(token.string.lstrip("rRfF"))
    return 0
