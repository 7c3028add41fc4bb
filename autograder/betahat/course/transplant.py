"""A function from `solutions/` as the text of a notebook cell, with the helpers that it needs."""

from __future__ import annotations

import ast
import inspect
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache
from types import FunctionType, ModuleType
from typing import Any

# Every lesson's set-up cell imports these.
AT_HAND = {"np", "pd"}


@dataclass(frozen=True)
class Transplant:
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


def transplant(function: Callable[..., Any], name: str, exercises: Collection[str]) -> Transplant:
    """`function`, renamed to `name`. Calls to other exercises are left to the notebook's own."""
    helpers: dict[str, str] = {}

    def renamed(text: str) -> str:
        # A sample may build on the solution that it replaces.
        return re.sub(rf"(?<![\w.]){name}(?=\()", f"plain_{name}", text)

    def gather(user: Callable[..., Any]) -> None:
        for word in _parts(user)[3]:
            if word in helpers or word in AT_HAND or word not in user.__globals__:
                continue
            value = user.__globals__[word]
            if value is function or (word in exercises and word != name):
                continue
            helpers[word] = ""
            if isinstance(value, FunctionType) and _same_course(value, function):
                gather(value)
                signature, _, body, _ = _parts(value)
                text = renamed(f"{signature.replace(value.__name__, word, 1)}\n{body}")
            else:
                text = _binding(word, value)
            del helpers[word]  # It goes after all that it needs.
            helpers[word] = text

    gather(function)
    signature, docstring, body, _ = _parts(function)
    signature = signature.replace(f"def {function.__name__}(", f"def {name}(", 1)
    body = renamed(body) if name in helpers else body
    return Transplant(list(helpers.values()), signature, docstring, body)


def _same_course(one: Callable[..., Any], other: Callable[..., Any]) -> bool:
    return one.__module__.partition(".")[0] == other.__module__.partition(".")[0]


def _binding(word: str, value: Any) -> str:
    if isinstance(value, ModuleType):
        module = value.__name__
        return f"import {module}" if module == word else f"import {module} as {word}"
    if callable(value):
        package = re.split(r"\._", getattr(value, "__module__", None) or "numpy")[0]
        name = getattr(value, "__name__", word)
        return f"from {package} import {name}" + f" as {word}" * (word != name)
    return f"{word} = {value!r}"


@cache
def _parts(function: Callable[..., Any]) -> tuple[str, str, str, list[str]]:
    return split_function(inspect.getsource(function))


def split_function(source: str) -> tuple[str, str, str, list[str]]:
    """The last function in `source`: signature, docstring, body, and the outer names it uses."""
    node = [n for n in ast.parse(source).body if isinstance(n, ast.FunctionDef)][-1]
    lines = source.splitlines()
    first = node.body[0]
    start = min([first.lineno, *(d.lineno for d in getattr(first, "decorator_list", []))]) - 1
    while lines[start - 1].lstrip().startswith("#"):
        start -= 1
    body_start = (first.end_lineno or 0) if ast.get_docstring(node) else start
    nodes = [n for part in (node.args, node.returns, *node.body) if part for n in ast.walk(part)]
    local = {n.arg for n in nodes if isinstance(n, ast.arg)}
    local |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return (
        "\n".join(lines[node.lineno - 1 : start]),
        "\n".join(lines[start:body_start]),
        "\n".join(lines[body_start : node.end_lineno]).strip("\n"),
        [n.id for n in nodes if isinstance(n, ast.Name) and n.id not in local],
    )
