"""Least squares on columns that are not numbers."""

import numpy as np
import pandas as pd


def levels_of(column: pd.Series) -> list:
    """The declared categories, or else the sorted values. The first is the baseline."""
    if column.dtype == "category":
        return list(column.cat.categories)
    return sorted(column.unique())


def dummy_code(column: pd.Series) -> np.ndarray:
    """For each level after the baseline: is this row at that level?"""
    return np.column_stack([column == level for level in levels_of(column)[1:]]).astype(float)


def ordinal_code(column: pd.Series) -> np.ndarray:
    """For each level after the lowest: has this row reached that level?"""
    return np.column_stack([column >= level for level in levels_of(column)[1:]]).astype(float)


def level_means(beta: np.ndarray, cumulative: bool) -> np.ndarray:
    """The fitted value at each level, from the coefficients of either coding."""
    return np.cumsum(beta) if cumulative else beta[0] + np.r_[0, beta[1:]]


def as_numbers(column: pd.Series) -> np.ndarray:
    """One column of any kind, as the columns of numbers that stand for it."""
    if pd.api.types.is_numeric_dtype(column):
        return column.to_numpy(dtype=float)
    if column.dtype == "category" and column.cat.ordered:
        return ordinal_code(column)
    return dummy_code(column)


def coded_design(X: pd.DataFrame) -> np.ndarray:
    """A column of ones, then each predictor as numbers."""
    return np.column_stack([np.ones(len(X)), *(as_numbers(X[name]) for name in X)])


def lm(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """The coefficients of least RSS, intercept first."""
    return np.linalg.lstsq(coded_design(X), y)[0]


def with_levels_of(old: pd.Series, new: pd.Series) -> pd.Series:
    """`new`, made to be coded exactly as `old` was."""
    if pd.api.types.is_numeric_dtype(old):
        return new
    levels = levels_of(old)
    if unseen := set(new) - set(levels):
        raise ValueError(f"{old.name} has levels that the model never saw: {sorted(unseen)}")
    ordered = old.dtype == "category" and old.cat.ordered
    return pd.Series(pd.Categorical(new, levels, ordered), new.index)


def predict(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> np.ndarray:
    """Fit on X and y, then predict for each row of `new`."""
    alike = pd.DataFrame({name: with_levels_of(X[name], new[name]) for name in X})
    return coded_design(alike) @ lm(X, y)
