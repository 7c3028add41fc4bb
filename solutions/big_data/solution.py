"""Least squares on more rows than fit in memory."""

from collections.abc import Iterator

import numpy as np
import pandas as pd


def mean_chunked(pieces: Iterator[pd.Series]) -> float:
    """The mean of a column that arrives in pieces."""
    total, count = 0.0, 0
    for piece in pieces:
        total += piece.sum()
        count += len(piece)
    return total / count


def summarise(X: pd.DataFrame, y: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    """A'A and A'y: all that least squares needs to know of these rows."""
    A = np.column_stack([np.ones(len(X)), X])
    return A.T @ A, A.T @ np.asarray(y)


def merge(
    first: tuple[np.ndarray, np.ndarray], second: tuple[np.ndarray, np.ndarray]
) -> tuple[np.ndarray, np.ndarray]:
    """The summary of two sets of rows together."""
    (G1, h1), (G2, h2) = first, second
    return G1 + G2, h1 + h2


def coefficients(summary: tuple[np.ndarray, np.ndarray]) -> np.ndarray:
    """The fit to the rows behind a summary, intercept first."""
    G, h = summary
    return np.linalg.solve(G, h)


def lm_chunked(chunks: Iterator[tuple[pd.DataFrame, pd.Series]]) -> np.ndarray:
    """The fit to all the rows, in one pass that keeps none of them."""
    total = summarise(*next(chunks))
    for X, y in chunks:
        total = merge(total, summarise(X, y))
    return coefficients(total)


def realign(
    summary: tuple[np.ndarray, np.ndarray], have: list[str], want: list[str]
) -> tuple[np.ndarray, np.ndarray]:
    """The summary of the same rows with the columns `want`, of which any new one is all zeros."""
    G, h = summary
    # A @ S is the new design matrix. None stands for the column of ones.
    S = np.array([[old == new for new in [None, *want]] for old in [None, *have]], dtype=float)
    return S.T @ G @ S, S.T @ h
