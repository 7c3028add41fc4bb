"""The calls that each exercise is tried on. They are tiny, as every fold costs a fit."""

from functools import cache

import numpy as np
import pandas as pd

from betahat.course.authoring import Case

from ..common import dataset, made_up, with_gaps

TARGET = "g256"


@cache
def _first_genes() -> pd.DataFrame:
    return dataset("genes")[[*(f"g{j}" for j in range(1, 13)), TARGET]]


def genes(n: int, p: int) -> tuple[pd.DataFrame, pd.Series]:
    """n cell lines from across the table, so that the index has gaps."""
    lines = _first_genes().iloc[:: 64 // n].head(n)
    return lines.iloc[:, :p], lines[TARGET]


def renumbered(X: pd.DataFrame, y: pd.Series) -> tuple[pd.DataFrame, pd.Series]:
    return X.reset_index(drop=True), y.reset_index(drop=True)


def relabelled(X: pd.DataFrame, y: pd.Series) -> tuple[pd.DataFrame, pd.Series]:
    """Labels 0 to n - 1, none at its own position: mixing the two up raises no error."""
    index = pd.Index(np.roll(np.arange(len(y)), 1))
    return X.set_axis(index), y.set_axis(index)


def whole(X: pd.DataFrame, y: pd.Series) -> tuple[pd.DataFrame, pd.Series]:
    return (3 * X).astype("int64"), (3 * y).astype("int64")


def dealt(rng: np.random.Generator, *sizes: int) -> list[np.ndarray]:
    return np.split(rng.permutation(sum(sizes)), np.cumsum(sizes)[:-1])


def dev_cases(rng: np.random.Generator) -> list[Case]:
    def drawn(about: str, data: tuple[pd.DataFrame, pd.Series], size: int) -> Case:
        return Case(about, *data, rng.uniform(3, 9), rng.permutation(len(data[1]))[:size])

    return [
        Case("16 cell lines and 4 genes", *renumbered(*genes(16, 4)), 2.0, np.array([1, 4, 7, 13])),
        drawn("a single held-out row", made_up(rng, 9, 2), 1),
        drawn("rows whose labels are not their positions", relabelled(*made_up(rng, 14, 3)), 5),
        drawn(
            "whole numbers, and an index with gaps", with_gaps(rng, *whole(*made_up(rng, 12, 1))), 3
        ),
    ]


def fold_cases(rng: np.random.Generator) -> list[Case]:
    k, size = int(rng.integers(4, 8)), int(rng.integers(3, 7))
    pairs = [(64, 8), (k * size + 1, k), (k * size + k - 1, k), (2 * size + 1, 2)]
    pairs += [(k + 4, k + 2), (k + 1, k + 1)]
    return [Case(f"{n} rows in {count} folds", n, count) for n, count in pairs]


def cv_cases(rng: np.random.Generator) -> list[Case]:
    blocks = np.split(np.arange(15), 3)
    mislabelled, gapped = relabelled(*made_up(rng, 10, 2)), with_gaps(rng, *made_up(rng, 11, 1))
    return [
        Case("15 cell lines in 3 equal folds", *renumbered(*genes(15, 4)), 2.0, blocks),
        Case("shuffled folds of unequal sizes", *made_up(rng, 13, 3), 6.0, dealt(rng, 5, 4, 4)),
        Case("rows whose labels are not their positions", *mislabelled, 3.5, dealt(rng, 5, 5)),
        Case("rows whose index has gaps", *gapped, rng.uniform(3, 9), dealt(rng, 6, 5)),
    ]


def loo_cases(rng: np.random.Generator) -> list[Case]:
    gapped = with_gaps(rng, *whole(*made_up(rng, 4, 1)))
    return [
        Case("4 cell lines and 2 genes", *renumbered(*genes(4, 2)), 2.0),
        Case("more predictors than rows", *made_up(rng, 3, 5), rng.uniform(3, 9)),
        Case("whole numbers, and an index with gaps", *gapped, rng.uniform(20, 40)),
    ]


def choice_cases(rng: np.random.Generator) -> list[Case]:
    def lams(*about: float) -> np.ndarray:
        return about * rng.uniform(0.8, 1.2, len(about))

    halves = [np.arange(0, 32, 2), np.arange(1, 32, 2)]
    signal, (X, y) = made_up(rng, 17, 2), with_gaps(rng, *made_up(rng, 12, 3))
    return [
        Case(
            "32 cell lines and 12 genes",
            *renumbered(*genes(32, 12)),
            # The errors rise, fall to their least, rise, and fall to below the first.
            np.array([0.1, 0.01, 10, 0.03, 3]),
            halves,
        ),
        Case("penalties in no order", *signal, lams(40, 0.5, 900), dealt(rng, 9, 8)),
        Case("large errors, and an index with gaps", X, 1000 * y, lams(300, 2), dealt(rng, 6, 6)),
    ]


def honest_cases(rng: np.random.Generator) -> list[Case]:
    X, y = made_up(rng, 13, 11)
    noise = pd.Series(rng.normal(size=len(y)))
    gapped = with_gaps(rng, *made_up(rng, 12, 3))
    return [
        Case(
            "16 cell lines and 12 genes",
            *renumbered(*genes(16, 12)),
            4.0,
            np.split(np.arange(16), 2),
            3,
        ),
        Case("pure noise, in unequal folds", X, noise, rng.uniform(2, 5), dealt(rng, 5, 4, 4), 2),
        Case("every column kept, and an index with gaps", *gapped, 3.0, dealt(rng, 6, 6), 3),
    ]
