"""Least squares with a penalty on the slopes."""

import numpy as np
import pandas as pd


def standardise(X: pd.DataFrame) -> pd.DataFrame:
    """Each column with mean 0 and standard deviation 1."""
    return (X - X.mean()) / X.std(ddof=0)


def ridge(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """The minimiser of RSS/2 + lam/2 * (sum of squared slopes), intercept first."""
    C, target = np.asarray(X - X.mean()), np.asarray(y - y.mean())
    slopes = np.linalg.solve(C.T @ C + lam * np.eye(X.shape[1]), C.T @ target)
    return np.r_[y.mean() - X.mean() @ slopes, slopes]


def soft_threshold(z: float, t: float) -> float:
    """z moved towards 0 by t, and no further than 0."""
    return np.sign(z) * max(abs(z) - t, 0)


def lasso(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """The minimiser of RSS/2 + lam * (sum of absolute slopes), intercept first."""
    C, target = np.asarray(X - X.mean()), np.asarray(y - y.mean())
    slopes = np.zeros(X.shape[1])
    for _ in range(1000):
        before = slopes.copy()
        for j, column in enumerate(C.T):
            partial = target - C @ slopes + column * slopes[j]
            slopes[j] = soft_threshold(column @ partial, lam) / (column @ column)
        if np.abs(slopes - before).max() < 1e-6:
            break
    return np.r_[y.mean() - X.mean() @ slopes, slopes]


def lasso_path(X: pd.DataFrame, y: pd.Series, lams: np.ndarray) -> np.ndarray:
    """One row of lasso coefficients for each penalty."""
    return np.array([lasso(X, y, lam) for lam in lams])


def original_units(X: pd.DataFrame, gamma: np.ndarray) -> np.ndarray:
    """The coefficients for X that predict what `gamma` predicts from standardise(X)."""
    slopes = gamma[1:] / X.std(ddof=0)
    return np.r_[gamma[0] - X.mean() @ slopes, slopes]
