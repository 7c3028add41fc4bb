"""Simple relations between wrong numbers and right ones. Each must hold on every failing case."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from betahat.checker.values import Tolerance


@dataclass(frozen=True)
class Pair:
    given: np.ndarray
    expected: np.ndarray
    tolerance: Tolerance
    rows: int
    shape: tuple[int, ...]

    def fits(self, predicted: np.ndarray) -> bool:
        return bool(np.isfinite(predicted).all()) and self.tolerance.same(self.given, predicted)


Relation = Callable[[Pair], np.ndarray]

RELATIONS: list[tuple[Relation, str]] = [
    (lambda p: 0 * p.expected, "is all 0 or False. Is a starting value never updated, "
     "or a condition never met?"),
    (lambda p: np.cumsum(p.expected), "is a running total of the right entries. Where should the "
     "total go back to 0?"),
    (lambda p: -p.expected, "is right but for its sign. Which way round is each subtraction?"),
    (lambda p: p.expected[::-1], "has the right entries in reverse. Which should come first?"),
    (lambda p: np.abs(p.expected), "has the right sizes but no minus signs. Where do they go?"),
    (lambda p: p.expected**2, "is the square of the right one. Is a square root missing?"),
    (lambda p: np.sqrt(p.expected), "is the square root of the right one. Should it take a root?"),
    (lambda p: 1 / p.expected, "is one over the right one. Which side of the fraction is which?"),
    (lambda p: 1 - p.expected, "is one minus the right one. Which share are you measuring?"),
    (lambda p: np.exp(p.expected), "is e to the power of the right one. Is a log missing?"),
    (lambda p: np.log(p.expected), "is the log of the right one. Should it take a log?"),
    (lambda p: p.expected / (p.rows or np.nan), "is the right one divided by n, the number of "
     "rows. Is that a mean where the formula has a sum?"),
    (lambda p: p.expected * p.rows, "is the right one times n, the number of rows. Is that a sum "
     "where the formula has a mean?"),
    (lambda p: p.expected * p.rows / max(p.rows - 1, 1), "is the right one times n/(n − 1). Does "
     "something divide by n − 1, as pandas' `var`, `std` and `cov` do, where the formula has n?"),
    (lambda p: p.expected * (p.rows - 1) / (p.rows or np.nan), "is the right one times (n − 1)/n. "
     "Does one part divide by n and another by n − 1?"),
    (lambda p: np.trunc(p.expected), "is the right one with its fractions cut off. Is it stored in "
     "an array of integers, or divided with `//`?"),
]  # fmt: skip


def find_pattern(pairs: list[Pair]) -> str:
    # A lone number can stand in any of these relations by chance.
    if sum(pair.given.size for pair in pairs) > 1:
        for find in (_relation, _reshaping, _reordering, _factor, _offset):
            if words := find(pairs):
                return f"Your result {words}"
    return ""


def nearly_right(pairs: list[Pair]) -> str:
    if pairs and all(Tolerance(2e-3).same(pair.given, pair.expected) for pair in pairs):
        return (
            "Your result is close, but off in the later digits. Does it round, stop iterating "
            "too soon, or add a small constant somewhere?"
        )
    return ""


def _relation(pairs: list[Pair]) -> str:
    holding = (words for f, words in RELATIONS if all(pair.fits(f(pair)) for pair in pairs))
    return next(holding, "")


def _reshaping(pairs: list[Pair]) -> str:
    def is_reshaped(p: Pair) -> bool:
        layouts = (p.shape, p.shape[::-1])
        return len(p.shape) == 2 and any(p.fits(p.expected.reshape(s).T.ravel()) for s in layouts)

    if all(map(is_reshaped, pairs)):
        return "has its rows and columns mixed up. Is a `reshape` used in place of `.T`?"
    return ""


def _reordering(pairs: list[Pair]) -> str:
    # Any two tables of zeros and ones with equal counts are reorderings, which says nothing.
    is_sorted_alike = all(p.tolerance.same(np.sort(p.given), np.sort(p.expected)) for p in pairs)
    if is_sorted_alike and (_has_long(pairs) or pairs[0].given.size == 2):
        return "has the right entries in another order. Which order does the exercise ask for?"
    return ""


def _factor(pairs: list[Pair]) -> str:
    factors = [pair.given @ pair.expected / (pair.expected @ pair.expected) for pair in pairs]
    if all(pair.fits(factors[0] * pair.expected) for pair in pairs):
        simple = Fraction(factors[0]).limit_denominator(12)
        shown = simple if np.isclose(float(simple), factors[0]) else f"{factors[0]:.4g}"
        return f"is always {shown} times the right one. Where does that factor enter or get lost?"
    if _has_long(pairs) and all(p.fits(f * p.expected) for p, f in zip(pairs, factors)):
        return (
            f"is the right one with every entry multiplied by the same number (here "
            f"{factors[0]:.4g}). What does your code multiply or divide by?"
        )
    return ""


def _offset(pairs: list[Pair]) -> str:
    offsets = [float(np.mean(pair.given - pair.expected)) for pair in pairs]
    if all(pair.fits(pair.expected + offsets[0]) for pair in pairs):
        return f"is always off by {offsets[0]:+.4g}. Which constant term is extra or missing?"
    if _has_long(pairs) and all(p.fits(p.expected + by) for p, by in zip(pairs, offsets)):
        return (
            f"is the right one with every entry shifted by the same amount (here "
            f"{offsets[0]:+.4g}). Which term is the same for every entry, and is it counted once?"
        )
    return ""


def _has_long(pairs: list[Pair]) -> bool:
    return any(len(np.unique(pair.expected)) > 2 for pair in pairs)
