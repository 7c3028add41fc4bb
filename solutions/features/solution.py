"""New columns from old, so that a linear model can bend."""

from itertools import combinations

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import StandardScaler


def fit_linear(features: pd.DataFrame | pd.Series | np.ndarray, y: pd.Series) -> LinearRegression:
    """Least squares with an intercept. The notebook supplies this one."""
    table = np.column_stack([features]).astype(float)
    scaler = StandardScaler(with_mean=False)
    model = LinearRegression().fit(scaler.fit_transform(table), y)
    model.coef_ /= scaler.scale_
    return model


def indicator(x: pd.Series, low: float, high: float) -> np.ndarray:
    """1 where x is from `low` to `high`, both included, and 0 elsewhere."""
    return np.asarray((low <= x) & (x <= high), dtype=float)


def interactions(X: pd.DataFrame) -> np.ndarray:
    """The product of each pair of different columns."""
    return np.column_stack([X[a] * X[b] for a, b in combinations(X, 2)])


def power_law(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    """The a and b of y = a * x**b, from the line log y = log a + b log x."""
    line = fit_linear(np.log(x), np.log(y))
    return np.exp(line.intercept_), line.coef_[0]


def polynomial(x: pd.Series, degree: int) -> np.ndarray:
    """The powers of x from 1 to `degree`, in floats, as integers would overflow."""
    return np.column_stack([x.astype(float) ** power for power in range(1, degree + 1)])


def family_features(X: pd.DataFrame) -> np.ndarray:
    """Both parents' heights, and an indicator of a son."""
    return np.column_stack([X["father"], X["mother"], X["gender"] == "male"])


def predict_height(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> np.ndarray:
    """Learn from the children in X, and predict for those in `new`."""
    return fit_linear(family_features(X), y).predict(family_features(new))


def wave(t: pd.Series, period: float) -> np.ndarray:
    """A cosine and a sine. Some sum of the two is any wave of this period."""
    angle = 2 * np.pi * t / period
    return np.column_stack([np.cos(angle), np.sin(angle)])
