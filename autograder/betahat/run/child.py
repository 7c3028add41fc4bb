"""Inside a submission's process: take orders, run cells and calls, answer in plain JSON.

Nothing here knows an expected value. Orders arrive pickled, as the grader is trusted.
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
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from betahat.student.calling import Request, crash
from betahat.student.inputs import Stream, decode, encode, fresh
from betahat.student.kit import Kit
from betahat.student.stand_ins import from_record
from betahat.student.workspace import Workspace


class Orders(pickle.Unpickler):
    """Knows our own two classes, whose modules a submission's process can no longer import."""

    def find_class(self, module: str, name: str) -> Any:
        if module.startswith("betahat."):
            return {"Request": Request, "Stream": Stream}[name]
        return super().find_class(module, name)


class Child:
    def __init__(self, orders: BinaryIO, answers: BinaryIO) -> None:
        self.orders, self.answers = orders, answers
        self.pid = os.getpid()

    def serve(self, scratch: Path) -> None:
        os.chdir(scratch)
        os.environ.update(HOME=str(scratch), TMPDIR=str(scratch))
        tempfile.tempdir = None
        sys.path.append(str(scratch))
        while True:
            try:
                name, *details = Orders(self.orders).load()
            except EOFError:
                return
            self.send({"done": getattr(self, name)(*details)})

    def send(self, message: dict[str, Any]) -> None:
        if os.getpid() != self.pid:  # A cell forked, and this is the copy.
            os._exit(0)
        self.answers.write(json.dumps(message).encode() + b"\n")
        self.answers.flush()

    def open(self, kit_files: dict[str, bytes], companions: dict[str, bytes]) -> None:
        for name, content in companions.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content)
        self.workspace = Workspace(Kit(kit_files))
        self.workspace.impersonate_betahat()
        _seed()

    def run(self, source: str, rank: int, mode: str, draw: bool) -> dict[str, Any]:
        depth = sys.getrecursionlimit()
        result = self.workspace.run(source, rank, mode)
        # What a cell sets here would strike some later, innocent step.
        sys.setrecursionlimit(max(depth, sys.getrecursionlimit()))
        if hasattr(signal, "alarm"):
            signal.alarm(0)
        error = result.error and result.error.to_json()
        return vars(result) | {"error": error, "pictures": _take_pictures(draw)}

    def finish(self) -> tuple[dict[str, int], bool]:
        return self.workspace.finish()

    def call(self, request: Request, pickled_args: bytes, measure: bool, newest: bool) -> Any:
        _seed()
        args = Orders(io.BytesIO(pickled_args)).load()
        reply = self.workspace.call(request, args, self._ask, measure, newest)
        _take_pictures(False)
        return reply.to_json() | {"printed": ""}

    def value(self, name: str) -> Any:
        return self.workspace.value(name).to_json()

    def evaluate(self, name: str, encoded_args: list[Any]) -> dict[str, Any]:
        """In the process that holds the solutions: what a stand-in should return."""
        try:
            args = [fresh(decode(argument)) for argument in encoded_args]
            result = encode(self.workspace.namespace[name](*args))
        except Exception as error:
            failure = crash(error, {})
            return {"error": failure.error, "detail": failure.detail}
        return {"result": result, "generators": [encode(arg) for arg in _generators(args)]}

    def _ask(self, name: str, args: Sequence[Any]) -> Any:
        listed = [Stream(list(arg)) if isinstance(arg, Iterator) else arg for arg in args]
        self.send({"ask": [name, [encode(argument) for argument in listed]]})
        answer = Orders(self.orders).load()
        if "recorded" in answer:
            return from_record(answer["recorded"])(name, args)
        if "error" in answer:
            raise type(answer["error"], (ValueError,), {})(answer["detail"])
        for generator, advanced in zip(_generators(args), answer["generators"]):
            generator.bit_generator.state = decode(advanced).bit_generator.state
        return decode(answer["result"])


def _generators(args: Sequence[Any]) -> list[np.random.Generator]:
    return [argument for argument in args if isinstance(argument, np.random.Generator)]


def _seed() -> None:
    """So that a regrade repeats, even for an answer that shuffles."""
    random.seed(0)
    np.random.seed(0)


def _take_pictures(draw: bool) -> list[str]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    if pyplot is None:
        return []
    pictures = []
    for number in pyplot.get_fignums()[:4] if draw else []:
        png = io.BytesIO()
        pyplot.figure(number).savefig(png, format="png", dpi=80)
        pictures.append(base64.b64encode(png.getvalue()).decode())
    pyplot.close("all")
    return pictures
