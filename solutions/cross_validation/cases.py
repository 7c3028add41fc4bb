"""Cases, oracles and facts that several exercises share."""

from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.metrics import mean_squared_error
from sklearn.model_selection import cross_val_predict

from ..common import dataset

TARGET = "g256"
VALIDATORS = ("sklearn.model_selection", "sklearn.linear_model.RidgeCV")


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
    """Shift the row labels by one, so that using a label as a position picks the wrong row.

    The labels are still 0 to n - 1, so that mistake raises no error.
    """
    index = pd.Index(np.roll(np.arange(len(y)), 1))
    return X.set_axis(index), y.set_axis(index)


def whole(X: pd.DataFrame, y: pd.Series) -> tuple[pd.DataFrame, pd.Series]:
    return (3 * X).astype("int64"), (3 * y).astype("int64")


def dealt(rng: np.random.Generator, *sizes: int) -> list[np.ndarray]:
    return np.split(rng.permutation(sum(sizes)), np.cumsum(sizes)[:-1])


def out_of_fold(model: Any, X: pd.DataFrame, y: pd.Series, folds: list[np.ndarray]) -> np.ndarray:
    splits = [(np.setdiff1d(np.arange(len(y)), fold), fold) for fold in folds]
    return cross_val_predict(model, X.to_numpy(float), y.to_numpy(float), cv=splits)


def facts_of(
    X: pd.DataFrame, y: pd.Series, folds: list[np.ndarray], model: Any, slips: dict[str, np.ndarray]
) -> dict[str, Any]:
    """Each row's right prediction, and the predictions that some likely mistakes would give."""
    rest = np.setdiff1d(np.arange(len(y)), np.concatenate(folds))
    predicted = out_of_fold(model, X, y, [*folds, rest] if len(rest) else folds)
    reordered = predicted.copy()
    for fold in folds:
        reordered[fold] = predicted[np.sort(fold)]
    seen = model.fit(X.to_numpy(float), y.to_numpy(float)).predict(X.to_numpy(float))
    slips = slips | {
        "the fit has seen the held-out rows": seen,
        "the predictions are in the table's order, but the y values are not": reordered,
    }
    return {"predicted": predicted, "folds": folds, "slips": slips}


def cv_facts(X: pd.DataFrame, y: pd.Series, lam: float, folds: list[np.ndarray]) -> dict[str, Any]:
    return facts_of(X, y, folds, Ridge(lam), {})


def cv_by_scikit_learn(X: pd.DataFrame, y: pd.Series, lam: float, folds: list[np.ndarray]) -> float:
    return mean_squared_error(y, out_of_fold(Ridge(lam), X, y, folds))
