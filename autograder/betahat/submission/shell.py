"""An IPython shell without a kernel, and the statements that it finds in a cell."""

from __future__ import annotations

import ast
import copy
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, NoReturn

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from betahat.checker.reply import Reply, Status
from betahat.submission.code_text import top_level_blocks

UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


class QuietShell(InteractiveShell):
    """Magics work, but nothing is installed, timed or drawn on a screen."""

    def _ignore(self, *args: Any, **keywords: Any) -> Any:
        return None, None

    system = enable_gui = enable_matplotlib = showtraceback = _ignore

    def init_virtualenv(self) -> None:
        pass

    def ask_exit(self) -> NoReturn:
        raise SystemExit


@cache
def quiet_shell() -> Any:
    shell: Any = QuietShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    for magic in ("timeit", "pip", "conda", "debug", "pdb", "reset", "reset_selective"):
        shell.register_magic_function(lambda line, cell="": None, "line_cell", magic)
    return shell


@dataclass(frozen=True)
class Parsed:
    statements: list[ast.stmt]
    error: Reply | None = None
    # The functions that were lost to a syntax error.
    unparsable: dict[str, Reply] = field(default_factory=dict)


def parse(source: str, salvage: bool) -> Parsed:
    """With `salvage`, an error in one part of the cell does not cost the other parts."""
    try:
        statements = _statements(source)
        return Parsed(list(_single_imports(statements)) if salvage else statements)
    except UNPARSABLE as problem:
        error = _as_reply(problem, source)
    statements, unparsable = [], {}
    for block in top_level_blocks(source) if salvage else []:
        try:
            statements += _single_imports(_statements(block))
        except UNPARSABLE as problem:
            for name in re.findall(r"^[ \t]*def +(\w+)", block, re.MULTILINE):
                unparsable[name] = _as_reply(problem, source)
    return Parsed(statements, error, unparsable)


def only_defines(statement: ast.stmt) -> bool:
    """Whether a statement is sure to be quick, because it calls nothing."""
    if isinstance(statement, ast.Assign):
        calls = any(isinstance(n, ast.Call | ast.comprehension) for n in ast.walk(statement.value))
        return not calls or isinstance(statement.value, ast.Lambda)
    return isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef)


def names_bound(statement: ast.stmt) -> set[str]:
    """The names that an import, a definition or an assignment gives a value to."""
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return {alias.asname or alias.name.partition(".")[0] for alias in statement.names}
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    targets = [n for target in getattr(statement, "targets", []) for n in ast.walk(target)]
    return {n.id for n in targets if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}


def import_of(alias: ast.alias, statement: ast.Import | ast.ImportFrom) -> ast.stmt:
    """The statement, with only one of the names that it imports."""
    single = copy.copy(statement)
    single.names = [alias]
    return single


def _statements(source: str) -> list[ast.stmt]:
    try:
        return ast.parse(source).body
    except SyntaxError:  # It may be IPython's dialect, which is slower to read.
        blank_lines = len(source) - len(source.lstrip("\n"))
        return ast.parse("\n" * blank_lines + quiet_shell().transform_cell(source)).body


def _single_imports(statements: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Turn `import a, b` into two statements, so that a missing `a` does not cost `b`."""
    for statement in statements:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            yield from (import_of(alias, statement) for alias in statement.names)
        else:
            yield statement


def _as_reply(problem: Exception, source: str) -> Reply:
    bases = tuple(base.__name__ for base in type(problem).__mro__)
    reply = Reply(
        Status.CRASHED, error=bases[0], error_bases=bases, detail=getattr(problem, "msg", "")
    )
    number, lines = getattr(problem, "lineno", 0) or 0, source.split("\n")
    if 0 < number <= len(lines):
        return replace(reply, line_number=number, line=lines[number - 1].strip()[:200])
    return reply
