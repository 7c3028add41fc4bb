"""Inside a submission's process: take orders, run cells and calls, and reply in plain JSON.

Nothing here knows an expected value. Orders arrive pickled, because their sender is trusted.
"""

from __future__ import annotations

import base64
import io
import json
import os
import pickle
import random
import signal
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from betahat.checker.arguments import Stream, decode, encode, fresh
from betahat.checker.bundle import Bundle
from betahat.checker.calling import Request, crash
from betahat.checker.reply import REPLY
from betahat.checker.stand_ins import from_record
from betahat.submission.executor import CELL_RESULT, MAX_PICTURES, Executor
from betahat.submission.steps import Mode, Step


class Orders(pickle.Unpickler):
    """Finds our own classes directly, because the worker can no longer import betahat."""

    def find_class(self, module: str, name: str) -> Any:
        if module.startswith("betahat."):
            return {cls.__name__: cls for cls in (Request, Stream, Step, Mode)}[name]
        return super().find_class(module, name)


def take_standard_streams() -> tuple[int, int]:
    """Keep standard input and output for our own use, so that no cell can read or print there."""
    orders, replies = os.dup(0), os.dup(1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    return orders, replies


def serve(orders: int, replies: int, scratch: Path) -> None:
    """Follow orders until there are no more, and then end the process."""
    os.dup2(1, 2)
    os.chdir(scratch)
    os.environ.update(HOME=str(scratch), TMPDIR=str(scratch))
    tempfile.tempdir = None
    sys.path.append(str(scratch))
    try:
        with open(orders, "rb") as incoming, open(replies, "wb") as outgoing:
            worker = Worker(incoming, outgoing)
            while True:
                name, *details = Orders(incoming).load()
                worker.send({"done": getattr(worker, name)(*details)})
    finally:
        os._exit(0)


class Worker:
    """Each public method but `send` is an order that a Session can give."""

    def __init__(self, orders: BinaryIO, replies: BinaryIO) -> None:
        self.orders, self.replies = orders, replies
        self.pid = os.getpid()

    def send(self, message: dict[str, Any]) -> None:
        if os.getpid() != self.pid:  # A cell forked, and this is the copy.
            os._exit(0)
        self.replies.write(json.dumps(message).encode() + b"\n")
        self.replies.flush()

    def open(self, bundle_files: dict[str, bytes], companions: dict[str, bytes]) -> None:
        for name, content in companions.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content)
        self.executor = Executor(Bundle(bundle_files))
        self.executor.replace_betahat()
        _seed()

    def run(self, step: Step) -> Any:
        depth = sys.getrecursionlimit()
        result = self.executor.run(step, lambda number: self.send({"statement": number}))
        # A low recursion limit, or an alarm, would break some later cell that is not at fault.
        sys.setrecursionlimit(max(depth, sys.getrecursionlimit()))
        if hasattr(signal, "alarm"):
            signal.alarm(0)
        return CELL_RESULT.dump(replace(result, pictures=_take_pictures(step.draw)))

    def finish(self) -> tuple[dict[str, int], bool]:
        return self.executor.finish()

    def call(self, request: Request, pickled_args: bytes, measure: bool, newest: bool) -> Any:
        _seed()
        args = Orders(io.BytesIO(pickled_args)).load()
        reply = self.executor.call(request, args, self._ask, measure, newest)
        _take_pictures(False)
        return REPLY.dump(reply)

    def value(self, name: str) -> Any:
        return REPLY.dump(self.executor.value(name))

    def evaluate(self, name: str, encoded_args: list[Any]) -> dict[str, Any]:
        """In the process that holds the solutions: what a stand-in should return."""
        try:
            args = [fresh(decode(argument)) for argument in encoded_args]
            result = encode(self.executor.namespace[name](*args))
        except Exception as error:
            failure = crash(error, {})
            return {"error": failure.error, "detail": failure.detail}
        return {"result": result, "generators": [encode(arg) for arg in _generators(args)]}

    def _ask(self, name: str, args: Sequence[Any]) -> Any:
        listed = [Stream(list(arg)) if isinstance(arg, Iterator) else arg for arg in args]
        self.send({"ask": [name, [encode(argument) for argument in listed]]})
        response = Orders(self.orders).load()
        if "recorded" in response:
            return from_record(response["recorded"])(name, args)
        if "error" in response:
            raise type(response["error"], (ValueError,), {})(response["detail"])
        for generator, advanced in zip(_generators(args), response["generators"]):
            generator.bit_generator.state = decode(advanced).bit_generator.state
        return decode(response["result"])


def _generators(args: Sequence[Any]) -> list[np.random.Generator]:
    return [argument for argument in args if isinstance(argument, np.random.Generator)]


def _seed() -> None:
    """A regrade then gives the same result, even for an answer that shuffles."""
    random.seed(0)
    np.random.seed(0)


def _take_pictures(draw: bool) -> list[str]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    if pyplot is None:
        return []
    pictures = []
    for number in pyplot.get_fignums()[:MAX_PICTURES] if draw else []:
        png = io.BytesIO()
        pyplot.figure(number).savefig(png, format="png", dpi=80)
        pictures.append(base64.b64encode(png.getvalue()).decode())
    pyplot.close("all")
    return pictures
