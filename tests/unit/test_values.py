"""Seeded properties of the values that pass between a student's process and the checker."""

import json

import numpy as np
import pandas as pd
import pytest

from betahat.checker.arguments import decode, encode, unchanged
from betahat.checker.values import Tolerance, pack, plain, unpack

CONTAINERS = [
    list, tuple, iter, pd.Series, pd.DataFrame, np.atleast_2d,
    lambda v: v[:, None],
    lambda v: v.astype(object),
    lambda v: v.astype("float32"),
    lambda v: dict(enumerate(v)),
    lambda v: (v[0], v[1:]),
    lambda v: [np.array([entry]) for entry in v],
]  # fmt: skip


def over_the_wire(value):
    return unpack(json.loads(json.dumps(pack(plain(value)))))


@pytest.mark.parametrize("seed", range(20))
def test_the_container_never_matters_and_one_wrong_entry_always_does(seed):
    rng = np.random.default_rng(seed)
    size = rng.integers(2, 9)
    right = rng.uniform(1, 100, size) * rng.choice([-1, 1], size) * 10.0 ** rng.integers(-5, 9)
    wrong = right.copy()
    wrong[rng.integers(size)] *= 1.001
    for container in CONTAINERS:
        assert Tolerance().same(over_the_wire(container(right)), right)
        assert not Tolerance().same(over_the_wire(container(wrong)), right)
        assert not Tolerance().same(over_the_wire(container(np.r_[right, 0])), right)


@pytest.mark.parametrize("seed", range(10))
def test_a_recorded_table_comes_back_as_it_was(seed):
    rng = np.random.default_rng(seed)
    n = rng.integers(1, 30)
    levels = rng.choice(["low", "mid", "high"], n)
    table = pd.DataFrame(
        {
            "real": np.where(rng.random(n) < 0.2, np.nan, rng.normal(size=n)),
            "whole": rng.integers(-9, 9, n, dtype="int32"),
            "flag": rng.random(n) < 0.5,
            "text": levels,
            "grade": pd.Categorical(levels, ["low", "mid", "high", "unused"], ordered=True),
        },
        index=rng.permutation(3 * n)[:n],
    )
    table["text"] = table["text"].astype(object)
    pd.testing.assert_frame_equal(decode(json.loads(json.dumps(encode(table)))), table)


def test_sorting_a_list_in_place_is_a_change():
    assert unchanged([2.0, float("nan"), "a"], [2.0, float("nan"), "a"])
    assert not unchanged([2.0, 1.0], [1.0, 2.0])
