"""Each piece of advice is given for the real error, or the real numbers, that it is meant for."""

import numpy as np
import pandas as pd
import pytest

from betahat.checker import crashes, patterns
from betahat.checker.calling import crash
from betahat.checker.values import Tolerance

CRASHES = {
    "x = (": "Python cannot read that cell",
    "betta": "not defined when the function runs",
    "def f():\n    total += 1\nf()": "read before the function gives it a value",
    "(lambda a: a)(1, 2)": "more or fewer arguments",
    "(A - 1) ^ 2": "`^` is not a power",
    "A >= 0.5 & A <= 2": "its own brackets",
    "A * np.ones(3)": "entry-by-entry operation",
    "A @ A": "as many columns as the right has rows",
    "table.T @ pd.Series([1, 2], index=[7, 8])": "pandas multiplies by matching labels",
    "np.linalg.inv(A.T @ A)": "no inverse",
    "np.linalg.inv(A)": "Only a square matrix",
    "float('audi')": "not a number",
    "n = np.arange(3); n /= 2": "integers cannot take fractions",
    "np.broadcast_to(1, 3)[0] = 2": "writes into the caller's data",
    "table[0]": "by label, not by position",
    "A[5]": "That position does not exist",
    "bool(A)": "need one True or False",
    "np.hstack([A, np.ones(3)])": "pieces being joined do not fit",
    "None + 1": "is `None`",
    "len(x for x in A)": "An iterator has no length",
    "table['a'].cat": "Only some kinds of column",
    "A.values": "not of the type that the line expects",
    "A(0)": "Round brackets call a function",
    "def f():\n    f()\nf()": "calls itself without end",
    "np.ones(2**56)": "too much memory",
    "1 / 0": "divides by is zero",
}
RIGHT = np.array([0.3, 2.5, 7.25, 1.75])
RELATIONS = [
    (0 * RIGHT, "is all 0"),
    (RIGHT.cumsum(), "a running total"),
    (-RIGHT, "but for its sign"),
    (RIGHT[::-1], "in reverse"),
    (RIGHT**2, "the square of"),
    (RIGHT**0.5, "the square root of"),
    (1 / RIGHT, "one over"),
    (1 - RIGHT, "one minus"),
    (np.exp(RIGHT), "e to the power"),
    (np.log(RIGHT), "the log of"),
    (RIGHT / 10, "divided by n"),
    (RIGHT * 10, "times n, the number"),
    (RIGHT * 10 / 9, "times n/(n − 1)"),
    (RIGHT * 9 / 10, "times (n − 1)/n"),
    (RIGHT // 1, "fractions cut off"),
    (RIGHT[[1, 0, 2, 3]], "in another order"),
    (RIGHT / 2, "always 1/2 times"),
    (RIGHT + 3, "always off by +3"),
]


def advice_for(source):
    try:
        exec(
            source, {"np": np, "pd": pd, "A": np.ones((3, 2)), "table": pd.DataFrame({"a": [1, 2]})}
        )
    except Exception as error:
        return crashes.advice(crash(error, {}))


def pattern_in(given, expected=RIGHT):
    with np.errstate(all="ignore"):
        return patterns.find_pattern([patterns.Pair(given, expected, Tolerance(), 10, (4,))])


@pytest.mark.parametrize(("source", "words"), CRASHES.items())
def test_advice_for_a_crash(source, words):
    assert words in advice_for(source)


def test_no_advice_is_untested_or_hidden_by_an_earlier_one():
    assert set(map(advice_for, CRASHES)) == {words for _, words in crashes.ADVICE}


@pytest.mark.parametrize(("given", "words"), RELATIONS)
def test_a_relation_between_the_numbers(given, words):
    assert words in pattern_in(given)


def test_lost_minus_signs_are_seen_and_unrelated_numbers_are_not():
    assert "no minus signs" in pattern_in(RIGHT, RIGHT * [1, -1, 1, -1])
    assert pattern_in(np.array([5.0, 1.0, 4.0, 9.0])) == ""
