"""Cells that show a student's own functions at work, and say so while those are not written."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from IPython.display import display

from betahat.checker.arguments import fresh
from betahat.checker.bundle import Bundle
from betahat.checker.calling import swapped
from betahat.checker.checker import Checker
from betahat.checker.inspection import Namespace, is_stub
from betahat.checker.question import Kind
from betahat.checker.values import Value, conform, flat, plain
from betahat.checker.verdict import Outcome
from betahat.notebook import cards
from betahat.notebook.stopping import without_traceback
from betahat.words import listed


@contextmanager
def needing(
    bundle: Bundle, namespace: Namespace, names: Sequence[str], checker: Checker, hanging: list[str]
) -> Iterator[None]:
    own = {name: None if name in hanging else namespace.get(name) for name in names}
    functions = [name for name in names if bundle.questions[name].kind is Kind.FUNCTION]
    swaps = {name: _returning_arrays(bundle, name, own, namespace) for name in functions}
    pyplot = sys.modules.get("matplotlib.pyplot")
    open_before = set(pyplot.get_fignums()) if pyplot else set()
    try:
        with without_traceback(namespace), swapped(namespace, swaps):
            yield
    except Exception as error:
        verdicts = [checker.public_verdict(name) for name in names]
        faulty = [v for v in verdicts if not v.is_right_alone]
        if not faulty and not isinstance(error, NotImplementedError):
            raise
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            for number in set(pyplot.get_fignums()) - open_before:
                pyplot.close(number)
        wanted = listed([verdict.name for verdict in faulty] or list(names))
        if all(verdict.outcome is Outcome.UNATTEMPTED for verdict in faulty):
            words = f"This cell needs your {wanted}. Run it again once that is written."
        else:
            words = f"This cell needs a working {wanted}. The check above says what is wrong."
        display(cards.note("Waiting.", words))


def _returning_arrays(
    bundle: Bundle, name: str, own: Namespace, namespace: Namespace
) -> Callable[..., Any]:
    """The student's function, giving arrays and floats whatever container they chose."""
    function = own[name]
    key = bundle.key(name)
    example = None if key.summarise else next(c.expected for c in key.cases if not c.raises)

    def tidy(*args: Any, **keywords: Any) -> Any:
        if function is None or is_stub(function):
            raise NotImplementedError(name)
        # Their other functions must see this one as they wrote it.
        with swapped(namespace, {other: f for other, f in own.items() if f is not None}):
            result = plain(function(*map(_copy, args), **keywords))
        return _like(result, example)

    return tidy


def _copy(argument: Any) -> Any:
    """A copy of the lesson's data, in case the function changes it. A random generator is
    passed as it is, so that two calls give different numbers."""
    return argument if isinstance(argument, np.random.Generator) else fresh(argument)


def _like(result: Value, example: Value) -> Any:
    """`result` with as many dimensions as `example`, whose sizes may differ from its own."""
    if isinstance(example, list) and isinstance(result, list | np.ndarray):
        return tuple(_like(plain(part), model) for part, model in zip(result, example, strict=True))
    if isinstance(example, np.ndarray) and example.ndim <= 1:
        vector = conform(result, flat(result))
        if not isinstance(vector, np.ndarray):
            raise TypeError("the result is not a vector")
        return vector if example.ndim else vector.item()
    if isinstance(example, np.ndarray) and isinstance(result, np.ndarray) and result.ndim == 1:
        return result[:, None]
    return result
