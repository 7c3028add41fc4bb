"""Scoring a fit on rows that it has not seen."""

import numpy as np
import pandas as pd
from sklearn.feature_selection import r_regression
from sklearn.linear_model import ridge_regression


def ridge_predict(
    X_train: pd.DataFrame, y_train: pd.Series, X_new: pd.DataFrame, lam: float
) -> np.ndarray:
    """Supplied by the notebook."""
    rows, actual = np.asarray(X_train, dtype=float), np.ravel(y_train)
    centre, level = rows.mean(axis=0), actual.mean()
    slopes = ridge_regression(rows - centre, actual - level, lam, check_input=False)
    return level + (np.atleast_2d(X_new) - centre) @ slopes


def top_genes(X: pd.DataFrame, y: pd.Series, m: int) -> np.ndarray:
    """Supplied by the notebook."""
    return np.argsort(-np.abs(r_regression(np.asarray(X), np.asarray(y))))[:m]


def dev_error(X: pd.DataFrame, y: pd.Series, lam: float, held_out: np.ndarray) -> float:
    """The mean squared error on the held-out rows, of ridge fitted to the others."""
    train = np.delete(np.arange(len(y)), held_out)
    rows, actual = np.asarray(X), np.asarray(y)
    predicted = ridge_predict(rows[train], actual[train], rows[held_out], lam)
    return np.mean((actual[held_out] - predicted) ** 2)


def kfold(n: int, k: int) -> list[np.ndarray]:
    """Deal the positions out like cards."""
    return [np.arange(first, n, k) for first in range(k)]


def cv_error(X: pd.DataFrame, y: pd.Series, lam: float, folds: list[np.ndarray]) -> float:
    """The mean squared error over all rows, each predicted without its own fold."""
    return sum(len(fold) * dev_error(X, y, lam, fold) for fold in folds) / len(y)


def loo_error(X: pd.DataFrame, y: pd.Series, lam: float) -> float:
    """The sum of the squared errors, each row predicted from all the others."""
    return sum(dev_error(X, y, lam, np.array([i])) for i in range(len(y)))


def choose_lambda(
    X: pd.DataFrame, y: pd.Series, lams: np.ndarray, folds: list[np.ndarray]
) -> tuple[float, np.ndarray]:
    """The penalty with the least cross-validation error, and the error of each."""
    errors = np.array([cv_error(X, y, lam, folds) for lam in lams])
    return lams[errors.argmin()], errors


def honest_error(
    X: pd.DataFrame, y: pd.Series, lam: float, folds: list[np.ndarray], m: int
) -> float:
    """The cross-validation error of screening, scaling and ridge, all learnt within each fold."""
    rows, actual, total = np.asarray(X), np.asarray(y), 0.0
    for fold in folds:
        train = np.delete(np.arange(len(y)), fold)
        kept = rows[:, top_genes(rows[train], actual[train], m)]
        scaled = (kept - kept[train].mean(axis=0)) / kept[train].std(axis=0)
        total += len(fold) * dev_error(scaled, y, lam, fold)
    return total / len(y)
