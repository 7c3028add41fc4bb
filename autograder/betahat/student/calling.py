"""Calling a student's function in the process where it lives, and reporting plainly."""

from __future__ import annotations

import builtins
import dis
import inspect
import io
import linecache
import traceback
import tracemalloc
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field, replace
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any

import numpy as np
import pandas as pd

from betahat.student import shortcuts
from betahat.student.answers import plain
from betahat.student.inputs import fresh, unchanged
from betahat.student.reply import ANY_FUNCTION, MAX_WORDS, Reply
from betahat.student.stand_ins import NotRecorded, RightResult, stand_in

Namespace = dict[str, Any]
ABSENT = object()
SMALLEST_DATA = 10


@dataclass(frozen=True)
class Request:
    name: str
    off_limits: list[str] = field(default_factory=list)
    # Earlier functions to replace by right ones: the container that the student's own gave,
    # and how many arguments the right one takes.
    stand_ins: dict[str, tuple[str, int]] = field(default_factory=dict)
    hidden_names: list[str] = field(default_factory=list)


class Printed(io.StringIO):
    """Keeps the start of what is printed, so that an endless loop of prints takes no memory."""

    def write(self, text: str) -> int:
        if self.tell() < 2000:
            super().write(text[:2000])
        return len(text)


def call(
    namespace: Namespace,
    request: Request,
    args: Sequence[Any],
    right_result: RightResult,
    measure_memory: bool = False,
) -> Reply:
    function = namespace.get(request.name)
    if function is None or is_stub(function):
        return Reply("unwritten")
    if not callable(function):
        found_instead = type(function).__name__
        return Reply("crashed", error="TypeError", detail=(
            f"the name {request.name} now holds a {found_instead}, not your function. "
            "Run the cell that defines it again, and give the other value its own name"
        ))  # fmt: skip
    found: list[str] = []
    leaned_on: set[str] = set()
    swaps = dict.fromkeys(request.hidden_names, ABSENT) | {
        name: stand_in(name, *form, right_result, leaned_on, namespace.get(name))
        for name, form in request.stand_ins.items()
    }
    given = [fresh(argument) for argument in args]
    printed = Printed()
    with swapped(namespace, swaps), _quiet(printed), _peak_memory(measure_memory) as peak:
        try:
            with shortcuts.watching(request.off_limits, found):
                result = function(*given)
                if isinstance(result, Iterator):  # A generator does its work only now.
                    result = plain(result)
            reply = Reply("returned", plain(result), type(result).__name__, peak_bytes=peak())
        except NotRecorded:
            reply = Reply("waiting")
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            reply = crash(error, namespace)
    if reply.error == "NotImplementedError":
        reply = replace(reply, kind="unwritten")
    changed = [at for at, pair in enumerate(zip(args, given)) if not unchanged(*pair)]
    return replace(
        reply,
        shortcut=found[0] if found else "",
        changed_argument=changed[0] if changed else -1,
        leaned_on=" ".join(sorted(leaned_on)),
        printed=printed.getvalue(),
        **_notebook_names(function, namespace),
    )


def value_of(namespace: Namespace, name: str) -> Reply:
    return Reply("returned", plain(namespace[name])) if name in namespace else Reply("unwritten")


def crash(error: BaseException, namespace: Namespace) -> Reply:
    """The error and the innermost of the student's own lines. No library frames."""
    frames = traceback.walk_tb(error.__traceback__)
    own = [(f.f_code.co_filename, number) for f, number in frames if f.f_globals is namespace]
    filename, number = own[-1] if own else ("", 0)
    try:
        detail = str(error).strip()[:MAX_WORDS]
    except Exception:
        detail = ""
    line = linecache.getline(filename, number).strip()[:MAX_WORDS]
    name = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
    bases = " ".join(base.__name__ for base in type(error).__mro__)
    reply = Reply("crashed", error=name, error_bases=bases, detail=detail)
    return replace(reply, line_number=number, line=line)


def is_stub(function: object) -> bool:
    """True of a body that only passes or raises NotImplementedError."""
    return isinstance(function, FunctionType) and _does_nothing(function.__code__)


@lru_cache(maxsize=256)
def _does_nothing(code: CodeType) -> bool:
    for step in dis.get_instructions(code):
        if step.opname == "RAISE_VARARGS":
            return code.co_names[:1] == ("NotImplementedError",)
        is_constant = "CONST" in step.opname or "SMALL_INT" in step.opname
        if is_constant and not isinstance(step.argval, str | type(None) | type(...)):
            return False
        if any(word in step.opname for word in ("LOAD_FAST", "DEREF", "JUMP")):
            return False
        if step.opname == "LOAD_GLOBAL" and step.argval != "NotImplementedError":
            return False
    return True


@lru_cache(maxsize=256)
def _globals_read(code: CodeType) -> frozenset[str]:
    own = {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"}
    return frozenset(own).union(*(_globals_read(c) for c in code.co_consts if inspect.iscode(c)))


def _notebook_names(function: object, namespace: Namespace) -> dict[str, Any]:
    """The notebook's functions, data and lower-case numbers that a function or its helpers name."""
    names: set[str] = set()
    queue, is_opaque = [function], False
    while queue:
        current = queue.pop()
        if isinstance(current, FunctionType) and current.__globals__ is namespace:
            new = _globals_read(current.__code__) - names
            names |= new
            queue += [namespace.get(name) for name in new]
            is_opaque |= bool(current.__closure__)
        elif callable(current):
            is_opaque |= current is function or _may_hide_own_code(current, namespace)
    functions, data, numbers = [], [], []
    for name in sorted(names):
        value = namespace.get(name)
        is_large_array = isinstance(value, np.ndarray) and value.size >= SMALLEST_DATA
        if isinstance(value, pd.DataFrame | pd.Series) or is_large_array:
            data.append(name)
        elif isinstance(value, int | float | np.ndarray) and not name.isupper():
            numbers.append(name)
        elif callable(value) or (value is None and not hasattr(builtins, name)):
            functions.append(name)
    return {
        "notebook_functions": ANY_FUNCTION if is_opaque else " ".join(functions),
        "notebook_data": " ".join(data),
        "notebook_numbers": " ".join(numbers),
    }


def _may_hide_own_code(value: object, namespace: Namespace) -> bool:
    """A wrapper, or a class of the student's, may call what its user does not name."""
    is_own = getattr(value, "__module__", None) in (namespace.get("__name__"), "functools")
    return is_own or isinstance(value, np.vectorize)


@contextmanager
def swapped(namespace: Namespace, swaps: Namespace) -> Iterator[None]:
    before = {name: namespace.get(name, ABSENT) for name in swaps}
    _assign(namespace, swaps)
    try:
        yield
    finally:
        _assign(namespace, before)


def _assign(namespace: Namespace, values: Namespace) -> None:
    for name, value in values.items():
        if value is ABSENT:
            namespace.pop(name, None)
        else:
            namespace[name] = value


@contextmanager
def _quiet(printed: Printed) -> Iterator[None]:
    with redirect_stdout(printed), redirect_stderr(printed), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        with np.errstate(all="ignore"):
            yield


@contextmanager
def _peak_memory(wanted: bool) -> Iterator[Callable[[], int]]:
    if not wanted:
        yield lambda: 0
        return
    tracemalloc.stop()
    tracemalloc.start()
    try:
        # A function that turns the measurement off does not get the benefit of the doubt.
        yield lambda: tracemalloc.get_traced_memory()[1] if tracemalloc.is_tracing() else 2**40
    finally:
        tracemalloc.stop()
