"""Cases, oracles and facts that several exercises share."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pandas as pd

from betahat import Tolerance

Summary = tuple[np.ndarray, np.ndarray]
Chunk = tuple[pd.DataFrame, pd.Series]
PREDICTORS = ["width", "engine-size", "horsepower"]
# Only the model classes are off limits. Students may use add_dummy_feature and lstsq.
MODELS = ("sklearn.linear_model", "statsmodels")
# Sums have little rounding error. A tight tolerance catches errors in their small entries.
SUMS = Tolerance(1e-7)
# Keeping every row of a long stream uses up MAX_BYTES, while a right answer needs far less.
# A long stream repeats one chunk LONG times. With more, an answer that loops over the rows would
# time out, because measuring memory slows it down.
MAX_BYTES = 400_000
LONG = 25


def cut(X: pd.DataFrame, y: pd.Series, sizes: Sequence[int]) -> list[Chunk]:
    """Cut into chunks of these sizes, and a last chunk of the remaining rows.

    Row labels continue from one chunk to the next, as they do with `read_csv`.
    """
    edges = [0, *np.cumsum(sizes), len(y)]
    return [(X.iloc[start:stop], y.iloc[start:stop]) for start, stop in pairwise(edges)]


def whole(X: pd.DataFrame, y: pd.Series) -> Chunk:
    return (10 * X).astype("int64"), (10 * y).astype("int64")


def sums_over_rows(X: pd.DataFrame, y: pd.Series) -> Summary:
    rows = np.insert(X.to_numpy(dtype=float), 0, 1, axis=1)
    return np.einsum("ij,ik->jk", rows, rows), np.einsum("ij,i->j", rows, y.to_numpy())


def parts(*_: object) -> list[str]:
    return ["G", "h"]
