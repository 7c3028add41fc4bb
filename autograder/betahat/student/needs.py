"""Cells that show a student's own functions at work, and stay calm until those are written."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from IPython.display import display

from betahat.student import cards
from betahat.student.answers import Answer, conform, flat, plain
from betahat.student.calling import Namespace, is_stub, swapped
from betahat.student.inputs import fresh
from betahat.student.judge import Judge, LocalStudent
from betahat.student.kit import Kit
from betahat.student.verdict import listed


@contextmanager
def needing(kit: Kit, namespace: Namespace, names: Sequence[str]) -> Iterator[None]:
    own = {name: namespace.get(name) for name in names}
    functions = [name for name in names if kit.items[name].kind == "function"]
    swaps = {name: _tidied(kit, name, own, namespace) for name in functions}
    pyplot = sys.modules.get("matplotlib.pyplot")
    open_before = set(pyplot.get_fignums()) if pyplot else set()
    try:
        with swapped(namespace, swaps):
            yield
    except Exception as error:
        judge = Judge(kit, LocalStudent(kit, namespace))
        verdicts = [judge.verdict(name) for name in names]
        faulty = [v for v in verdicts if v.outcome != "correct" or v.leans_on]
        if not faulty and not isinstance(error, NotImplementedError):
            raise
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            for number in set(pyplot.get_fignums()) - open_before:
                pyplot.close(number)
        wanted = listed([verdict.name for verdict in faulty] or list(names))
        if all(verdict.outcome == "unattempted" for verdict in faulty):
            words = f"This cell needs your {wanted}. Run it again once that is written."
        else:
            words = f"This cell needs a working {wanted}. The check above says what is wrong."
        display(cards.note("Waiting.", words))


def _tidied(kit: Kit, name: str, own: Namespace, namespace: Namespace) -> Callable[..., Any]:
    """The student's function, giving arrays and floats whatever container they chose."""
    function = own[name]
    key = kit.key(name)
    example = None if key.summarise else next(c.expected for c in key.cases if not c.raises)

    def tidy(*args: Any, **keywords: Any) -> Any:
        if function is None or is_stub(function):
            raise NotImplementedError(name)
        # Their other functions must see this one as they wrote it.
        with swapped(namespace, {other: f for other, f in own.items() if f is not None}):
            result = plain(function(*map(_spare, args), **keywords))
        return _like(result, example)

    return tidy


def _spare(argument: Any) -> Any:
    """A copy of the lesson's data, in case the function changes it. A generator must move on."""
    return argument if isinstance(argument, np.random.Generator) else fresh(argument)


def _like(result: Answer, example: Answer) -> Any:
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
