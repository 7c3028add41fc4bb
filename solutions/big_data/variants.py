"""Right answers that are built differently from the solution. All must pass."""

import functools
import itertools
from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.linalg import cho_factor, cho_solve
from sklearn.preprocessing import add_dummy_feature

from betahat.course.authoring import variant

from .solution import coefficients, merge, summarise


@variant("mean_chunked")
def running_mean(pieces: Iterator[pd.Series]) -> float:
    mean, count = 0.0, 0
    for piece in pieces:
        count += piece.size
        mean += (piece.mean() - mean) * piece.size / count
    return mean


@variant("mean_chunked")
def weighted_means(pieces: Iterator[pd.Series]) -> float:
    means, sizes = zip(*[(piece.mean(), piece.count()) for piece in pieces])
    return np.average(means, weights=sizes)


@variant("mean_chunked")
def through_lists(pieces: Iterator[pd.Series]) -> float:
    total = count = 0
    for piece in pieces:
        values = piece.tolist()
        total, count = total + sum(values), count + len(values)
    return total / count


@variant("summarise")
def with_the_offered_helper(X: pd.DataFrame, y: pd.Series) -> list:
    A = add_dummy_feature(X)
    return [np.dot(A.T, A), np.dot(y, A)]


@variant("summarise")
def as_labelled_tables(X: pd.DataFrame, y: pd.Series) -> dict:
    A = X.copy()
    A.insert(0, "intercept", 1)
    return {"G": A.T @ A, "h": A.T @ y}


@variant("summarise")
def row_by_row(X: pd.DataFrame, y: pd.Series) -> tuple:
    G, h = np.zeros((X.shape[1] + 1,) * 2), np.zeros(X.shape[1] + 1)
    for row, value in zip(X.to_numpy(), y):
        a = np.append(1, row)
        G += np.outer(a, a)
        h += a * value
    return G, h


@variant("summarise")
def one_product_for_both(X: pd.DataFrame, y: pd.Series) -> tuple:
    B = np.c_[np.ones(len(X)), X, y]
    products = B.T @ B
    return products[:-1, :-1], products[:-1, -1:]


@variant("merge")
def part_by_part(first: tuple, second: tuple) -> list:
    return [np.add(a, b) for a, b in zip(first, second)]


@variant("merge")
def into_copies(first: tuple, second: tuple) -> tuple:
    G, h = first[0].copy(), first[1].copy()
    G += second[0]
    h += second[1]
    return G, h


@variant("merge")
def as_one_table(first: tuple, second: tuple) -> tuple:
    both = np.column_stack(first) + np.column_stack(second)
    return both[:, :-1], both[:, -1]


@variant("coefficients")
def by_inverse(summary: tuple) -> np.ndarray:
    return np.linalg.inv(summary[0]) @ summary[1]


@variant("coefficients")
def by_pseudo_inverse(summary: tuple) -> list:
    return list(np.linalg.pinv(summary[0]) @ summary[1])


@variant("coefficients")
def by_least_squares(summary: tuple) -> np.ndarray:
    return np.linalg.lstsq(summary[0], summary[1], rcond=None)[0]


@variant("coefficients")
def by_centring(summary: tuple) -> tuple:
    G, h = summary
    means = G[0, 1:] / G[0, 0]
    slopes = cho_solve(cho_factor(G[1:, 1:] - np.outer(means, G[0, 1:])), h[1:] - means * h[0])
    return h[0] / G[0, 0] - means @ slopes, slopes


@variant("lm_chunked")
def by_reduce(chunks: Iterator[tuple]) -> np.ndarray:
    return coefficients(functools.reduce(merge, itertools.starmap(summarise, chunks)))


@variant("lm_chunked")
def starting_from_nothing(chunks: Iterator[tuple]) -> np.ndarray:
    total = None
    for X, y in chunks:
        part = summarise(X, y)
        total = part if total is None else merge(total, part)
    assert total is not None
    return coefficients(total)


@variant("lm_chunked")
def keeping_every_summary(chunks: Iterator[tuple]) -> np.ndarray:
    matrices, vectors = zip(*[summarise(X, y) for X, y in chunks])
    return coefficients((np.sum(matrices, axis=0), np.sum(vectors, axis=0)))


@variant("lm_chunked")
def all_in_pandas(chunks: Iterator[tuple]) -> pd.Series:
    G = h = np.array(0.0)
    for X, y in chunks:
        A = pd.concat([pd.Series(1.0, X.index, name="intercept"), X], axis=1)
        G, h = A.T @ A + G, A.T @ y + h
    return pd.Series(np.linalg.inv(G) @ h, A.columns)


@variant("lm_chunked")
def by_updating_qr(chunks: Iterator[tuple]) -> np.ndarray:
    triangle: list = []
    for X, y in chunks:
        rows = np.c_[add_dummy_feature(X), y]
        triangle = [np.linalg.qr(np.vstack([*triangle, rows]), mode="r")]
    R = triangle[0]
    return np.linalg.solve(R[:-1, :-1], R[:-1, -1])


@variant("realign")
def entry_by_entry(summary: tuple, have: list[str], want: list[str]) -> tuple:
    old, new = ["1", *have], ["1", *want]
    G, h = np.zeros((len(new), len(new))), np.zeros(len(new))
    for i, a in enumerate(new):
        if a in old:
            h[i] = summary[1][old.index(a)]
            for j, b in enumerate(new):
                if b in old:
                    G[i, j] = summary[0][old.index(a), old.index(b)]
    return G, h


@variant("realign")
def by_reindexing(summary: tuple, have: list[str], want: list[str]) -> tuple:
    old, new = ["intercept", *have], ["intercept", *want]
    G = pd.DataFrame(summary[0], old, old).reindex(index=new, columns=new)
    return G.fillna(0), pd.Series(summary[1], old).reindex(new).fillna(0)


@variant("realign")
def through_a_spare_zero(summary: tuple, have: list[str], want: list[str]) -> tuple:
    G, h = np.pad(summary[0], (0, 1)), np.pad(summary[1], (0, 1))
    at = [0, *(have.index(name) + 1 if name in have else -1 for name in want)]
    return G[at][:, at], h[at]


@variant("summarise")
def one_row_at_a_time(X: pd.DataFrame, y: pd.Series) -> tuple:
    rows = [np.array([1, *row]) for row in X.itertuples(index=False)]
    return sum(np.outer(a, a) for a in rows), sum(a * value for a, value in zip(rows, y))
