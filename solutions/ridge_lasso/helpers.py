"""Code that several exercises' mistakes or variants use."""

import numpy as np
import pandas as pd

from .solution import soft_threshold


def with_ones(X: pd.DataFrame) -> np.ndarray:
    return np.column_stack([np.ones(len(X)), X])


def through_means(X: pd.DataFrame, y: pd.Series, slopes: np.ndarray) -> np.ndarray:
    return np.r_[y.mean() - X.mean() @ slopes, slopes]


def sweep(A: np.ndarray, y: np.ndarray, beta: np.ndarray, lam: float, order: list[int]) -> None:
    """One pass of coordinate descent. Column 0 holds the ones, and is not penalised."""
    for j in order:
        z = A[:, j] @ (y - A @ beta + A[:, j] * beta[j])
        beta[j] = soft_threshold(z, lam if j else 0) / (A[:, j] @ A[:, j])
