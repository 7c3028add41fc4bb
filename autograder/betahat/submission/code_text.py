"""What can be told about code from its text alone.

A submission is never parsed in the grader's own process, and much of it would not parse anyway.
Every pattern here takes time in proportion to the text.
"""

from __future__ import annotations

import re

_FUNCTION = re.compile(r"^[^\S\n]*+(?:def|class)[^\S\n]++(\w++)[^\S\n]*+[(:]", re.M)
_VARIABLE = re.compile(r"^[^\S\n]?(\w++)[^\S\n]*+(?::[^=\n]++)?=(?!=)[^\S\n]*+(lambda\b)?", re.M)
_IMPORT = re.compile(
    r"^[ \t]*+(?:from [\w.]++ import [\w(*]|import [\w.]++(?: as \w++)?[ \t]*+(?:[,;#]|$))", re.M
)
_STRING_OR_COMMENT = re.compile(
    r"""(\#.*+ | \"\"\"(?s:.*?)(?:\"\"\"|\Z) | '''(?s:.*?)(?:'''|\Z)
    | "(?:\\.|[^"\\\n])*+"? | '(?:\\.|[^'\\\n])*+'? )""",
    re.X,
)
_TYPOGRAPHY = str.maketrans("\u00a0\u2003\u202f\u3000“”‘’−–", "    \"\"''--", "\u200b")
SHORTEST_PROSE_WORDS = 6
MAX_BLOCKS = 500


def functions_in(source: str) -> list[str]:
    lambdas = [name for name, is_lambda in _VARIABLE.findall(source) if is_lambda]
    return _FUNCTION.findall(source) + lambdas


def variables_in(source: str) -> list[str]:
    return [name for name, is_lambda in _VARIABLE.findall(source) if not is_lambda]


def defined_in(source: str) -> list[str]:
    return functions_in(source) + variables_in(source)


def words_in(source: str) -> set[str]:
    return set(re.findall(r"\w+", source))


def has_import(source: str) -> bool:
    return _IMPORT.search(source) is not None


def lessons_opened(source: str) -> list[str]:
    return re.findall(r"""open_lesson\(["']([\w-]{1,40})["']\)""", source)


def without_strings(source: str) -> str:
    """The code with its comments gone and its strings emptied."""
    return _STRING_OR_COMMENT.sub(lambda found: "" if found[0][0] == "#" else "''", source)


def top_level_blocks(source: str) -> list[str]:
    """The cell cut before each unindented line. Blank lines keep each piece's line numbers."""
    lines = source.split("\n")
    starts, quotes = [0], 0
    for at, line in enumerate(lines):
        is_outermost = re.match(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]", line)
        is_cut = at and is_outermost and quotes % 2 == 0 and not lines[at - 1].startswith("@")
        if is_cut and len(starts) < MAX_BLOCKS:
            starts.append(at)
        quotes += line.count('"""') + line.count("'''")
    return ["\n" * a + "\n".join(lines[a:b]) for a, b in zip(starts, [*starts[1:], len(lines)])]


def without_typography(source: str) -> str:
    """A word processor's spaces, quotes and dashes made plain, where Python would refuse them."""
    pieces = _STRING_OR_COMMENT.split(source)
    pieces[::2] = [code.translate(_TYPOGRAPHY) for code in pieces[::2]]
    return "".join(pieces)


def is_long_enough(text: str) -> bool:
    """Whether it has enough words to be a sentence. Some languages put no spaces between them."""
    unspaced = len(re.findall(r"[\u0e00-\u0eff\u3040-\u9fff]", text))
    return len(text.split()) + unspaced // 2 >= SHORTEST_PROSE_WORDS


def reads_as_prose(source: str) -> bool:
    if not is_long_enough(source) or functions_in(source) or has_import(source):
        return False
    if not without_strings(source).replace("''", "").strip():
        return True
    words = source.split()
    plain = sum(re.sub(r"""[,;'"’?!*。，-]""", "", word.strip(".:()")).isalpha() for word in words)
    return plain > 0.7 * len(words) and not re.search(r":\n[ \t]", source)
