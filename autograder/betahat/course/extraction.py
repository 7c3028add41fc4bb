"""A function from `solutions/` as the text of a notebook cell, with all that it needs."""

from __future__ import annotations

import ast
import inspect
import re
import sys
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.util import resolve_name
from types import ModuleType
from typing import Any

from betahat.errors import BetahatError
from betahat.submission.shell import import_of

# Every lesson's set-up cell imports these.
ALREADY_IMPORTED = {"np", "pd"}


@dataclass(frozen=True)
class FunctionSource:
    helpers: list[str]
    signature: str
    docstring: str
    body: str

    @property
    def untyped_signature(self) -> str:
        """For a cell that cannot import what the annotations name before the `def` line."""
        function: Any = ast.parse(f"{self.signature}\n    pass").body[0]
        for node in ast.walk(function.args):
            if isinstance(node, ast.arg):
                node.annotation = None
        return f"def {function.name}({ast.unparse(function.args)}):"

    def cell(self, with_docstring: bool = False) -> str:
        parts = [self.signature, self.docstring if with_docstring else "", self.body]
        return "\n\n\n".join([*self.helpers, "\n".join(filter(None, parts))])


def extract_source(
    function: Callable[..., Any], name: str, exercises: Collection[str]
) -> FunctionSource:
    """`function`, renamed to `name`. Calls to other exercises are left to the notebook's own."""
    module = sys.modules[function.__module__]
    nodes = [
        n for n in _statements(module).get(function.__name__, []) if isinstance(n, ast.FunctionDef)
    ]
    if not nodes:
        raise BetahatError(f"Write '{name}' as a plain `def` at the top level of its file.")
    # Each statement that is needed, after all that it needs in turn.
    helpers: dict[ast.stmt, str] = {}
    seen = {(module, function.__name__)} if function.__name__ == name else set()

    def gather(home: ModuleType, word: str) -> None:
        if (home, word) in seen or word in ALREADY_IMPORTED or (word in exercises and word != name):
            return
        seen.add((home, word))
        for statement in _statements(home).get(word, []):
            if isinstance(statement, ast.ImportFrom) and statement.level:
                follow(home, statement, word)
            elif isinstance(statement, ast.Import | ast.ImportFrom):
                alias = next(a for a in statement.names if _bound_by(a) == word)
                single = import_of(alias, statement)
                helpers[single] = ast.unparse(single)
            else:
                for used in _free_names(statement):
                    gather(home, used)
                helpers[statement] = _helper_text(home, statement)

    def follow(home: ModuleType, statement: ast.ImportFrom, word: str) -> None:
        original = next(a.name for a in statement.names if _bound_by(a) == word)
        path = resolve_name("." * statement.level + (statement.module or ""), home.__package__)
        if isinstance(value := vars(home)[word], ModuleType):
            members = re.findall(rf"\b{word}\.(\w+)", inspect.getsource(home))
            for member in members:
                gather(value, member)
            fields = ", ".join(f"{m}={m}" for m in dict.fromkeys(members) if hasattr(value, m))
            helpers[ast.Pass()] = f"import types\n{word} = types.SimpleNamespace({fields})"
            return
        gather(sys.modules[path], original)
        if original != word:
            helpers[ast.Pass()] = f"{word} = {f'plain_{name}' if original == name else original}"

    for word in _free_names(nodes[-1], with_decorators=False):
        gather(module, word)
    signature, docstring, body = _split(nodes[-1], _lines(module))
    texts = [*dict.fromkeys(helpers.values()), body]
    if any(isinstance(s, ast.FunctionDef) and s.name == name for s in helpers):
        # A sample builds on the solution that it replaces, so the solution needs another name.
        texts = [re.sub(rf"(?<![\w.]){name}(?=\()", f"plain_{name}", text) for text in texts]
    signature = signature.replace(f"def {function.__name__}(", f"def {name}(", 1)
    return FunctionSource(texts[:-1], signature, docstring, texts[-1])


def split_function(source: str) -> tuple[str, str, str]:
    """The signature, docstring and body of the last function in `source`."""
    functions = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    return _split(functions[-1], source.split("\n"))


def _split(node: ast.FunctionDef, lines: list[str]) -> tuple[str, str, str]:
    first = node.body[0]
    if lines[first.lineno - 1].encode()[: first.col_offset].strip():  # It is all on one line.
        return split_function(ast.unparse(node))
    start = _first_line(first) - 1
    while lines[start - 1].lstrip().startswith("#"):
        start -= 1
    body_start = (first.end_lineno or 0) if ast.get_docstring(node) else start
    return (
        "\n".join(lines[node.lineno - 1 : start]),
        "\n".join(lines[start:body_start]),
        "\n".join(lines[body_start : node.end_lineno]).strip("\n"),
    )


def _helper_text(module: ModuleType, statement: ast.stmt) -> str:
    lines = _lines(module)
    if not isinstance(statement, ast.FunctionDef):
        return "\n".join(lines[_first_line(statement) - 1 : statement.end_lineno])
    signature, _, body = _split(statement, lines)
    decorators = [f"@{ast.unparse(decorator)}" for decorator in _own_decorators(statement)]
    return "\n".join([*decorators, signature, body])


def _first_line(statement: ast.stmt) -> int:
    return min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])


def _own_decorators(function: ast.FunctionDef) -> list[ast.expr]:
    """Those other than `@mistake` and `@variant`."""
    ours = ("mistake(", "variant(")
    return [node for node in function.decorator_list if not ast.unparse(node).startswith(ours)]


@cache
def _lines(module: ModuleType) -> list[str]:
    return inspect.getsource(module).split("\n")


@cache
def _statements(module: ModuleType) -> dict[str, list[ast.stmt]]:
    """For each name, the module's top-level statements that give it a value or change it."""
    found: dict[str, list[ast.stmt]] = {}
    for statement in ast.parse("\n".join(_lines(module))).body:
        for name in dict.fromkeys(_names_set(statement)):
            found.setdefault(name, []).append(statement)
    return found


def _names_set(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        yield node.name
    elif isinstance(node, ast.alias):
        yield _bound_by(node)
    elif isinstance(getattr(node, "ctx", None), ast.Store) and not hasattr(node, "elts"):
        yield from re.findall(r"^\w+", ast.unparse(node))  # As in `x`, `x[0]` or `x.y`.
    elif isinstance(node, ast.Expr):  # As in `x.append(1)`.
        yield from re.findall(r"^(\w+)\.\w+\(", ast.unparse(node))
    elif not isinstance(node, ast.comprehension | ast.Lambda):
        for child in ast.iter_child_nodes(node):
            yield from _names_set(child)


def _bound_by(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _free_names(statement: ast.stmt, with_decorators: bool = True) -> list[str]:
    """The names that a statement reads from its module."""
    parts: list[Any] = [statement]
    if isinstance(statement, ast.FunctionDef):
        decorators = _own_decorators(statement) if with_decorators else []
        parts = [*decorators, statement.args, statement.returns, *statement.body]
    nodes = [node for part in parts if part for node in ast.walk(part)]
    local = {node.arg for node in nodes if isinstance(node, ast.arg)}
    local |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    # A default value, as in `scale=scale`, is read from the module.
    defaults = [*statement.args.defaults] if isinstance(statement, ast.FunctionDef) else []
    local -= {node.id for node in defaults if isinstance(node, ast.Name)}
    return [node.id for node in nodes if isinstance(node, ast.Name) and node.id not in local]
