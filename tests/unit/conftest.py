"""A tiny lesson that is built in memory, so that these tests need no course and no process."""

import json

import numpy as np
import pytest

from betahat.checker.arguments import encode
from betahat.checker.bundle import INDEX, Bundle, index_file
from betahat.checker.key import FunctionKey, KnownMistake, RecordedCase, key_codec
from betahat.checker.question import Kind, Question
from betahat.checker.reply import Reply, Status
from betahat.checker.values import Tolerance

INPUTS = {
    "public": [
        np.array([1.0, 2.0, 6.5]),
        np.array([4.0, -1.0, 0.25, 9.0]),
        np.arange(5.0) ** 3 / 7,
    ],
    "hidden": [np.array([7.0, 1.5, 3.0, 3.0, 8.0, 2.0])],
}
ORACLES = {"center": lambda x: x - x.mean(), "variance": lambda x: np.asarray(x.var())}


def key_file(name, inputs):
    cases = [
        RecordedCase(f"{len(x)} numbers", [encode(x)], Tolerance(), ORACLES[name](x))
        for x in inputs
    ]
    replies = [Reply(Status.RETURNED, x - np.median(x)) for x in inputs]
    mistakes = [KnownMistake("median", "Which average?", 0.5, replies)] * (name == "center")
    key = FunctionKey(name, ["x"], "numbers", "expected", ["numpy.var"], cases, mistakes)
    return json.dumps(key_codec({}).dump(key)).encode()


@pytest.fixture(scope="session")
def bundle():
    questions = [Question(name, Kind.FUNCTION, 2) for name in ORACLES]
    questions.append(
        Question("guess", Kind.GUESS, 1, choices={"a": "No.", "b": "Yes."}, right_choice="b")
    )
    keys = {f"{k}/{name}.json": key_file(name, xs) for k, xs in INPUTS.items() for name in ORACLES}
    return Bundle(keys | {INDEX: index_file("tiny", "Tiny.ipynb", questions)})
