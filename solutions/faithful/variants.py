"""Right answers that are built differently from the solution. All must pass."""

import math

import numpy as np
import pandas as pd

from betahat.course.authoring import variant

from .solution import fit_line, predict, rss


@variant("predict")
def one_at_a_time(x: pd.Series, intercept: float, slope: float) -> list[float]:
    return [intercept + slope * value for value in x]


@variant("predict")
def as_a_polynomial(x: pd.Series, intercept: float, slope: float) -> np.ndarray:
    return np.polyval([slope, intercept], x)


@variant("predict")
def as_a_column(x: pd.Series, intercept: float, slope: float) -> np.ndarray:
    return np.c_[np.ones(len(x)), x] @ np.array([[intercept], [slope]])


@variant("predict")
def by_apply(x: pd.Series, intercept: float, slope: float) -> pd.Series:
    return x.apply(lambda value: slope * value + intercept)


@variant("rss")
def running_total(x: pd.Series, y: pd.Series, intercept: float, slope: float) -> float:
    total = 0.0
    for across, up in zip(x, y):
        total += (up - intercept - slope * across) ** 2
    return total


@variant("rss")
def by_dot_product(x: pd.Series, y: pd.Series, intercept: float, slope: float) -> float:
    misses = np.asarray(predict(x, intercept, slope)) - y.to_numpy()
    return misses @ misses


@variant("rss")
def by_distance(x: pd.Series, y: pd.Series, intercept: float, slope: float) -> float:
    return math.dist(y, predict(x, intercept, slope)) ** 2


@variant("slope_through_origin")
def by_dot_products(x: pd.Series, y: pd.Series) -> float:
    return x.dot(y) / x.dot(x)


@variant("slope_through_origin")
def by_plain_sums(x: pd.Series, y: pd.Series) -> float:
    return sum(a * b for a, b in zip(x, y)) / sum(a * a for a in x)


@variant("slope_through_origin")
def by_means(x: pd.Series, y: pd.Series) -> float:
    return (x * y).mean() / (x**2).mean()


@variant("slope_through_origin")
def by_pseudo_inverse(x: pd.Series, y: pd.Series) -> np.ndarray:
    return np.linalg.pinv(x.to_frame()) @ y


@variant("fit_line")
def by_covariance(x: pd.Series, y: pd.Series) -> list[float]:
    slope = x.cov(y) / x.var()
    return [y.mean() - slope * x.mean(), slope]


@variant("fit_line")
def by_correlation(x: pd.Series, y: pd.Series) -> dict[str, float]:
    slope = np.corrcoef(x, y)[0, 1] * np.std(y) / np.std(x)
    return {"intercept": np.mean(y - slope * x), "slope": slope}


@variant("fit_line")
def by_raw_sums(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    n = len(x)
    slope = (n * sum(x * y) - sum(x) * sum(y)) / (n * sum(x * x) - sum(x) ** 2)
    return (sum(y) - slope * sum(x)) / n, slope


@variant("fit_line")
def by_inverse(x: pd.Series, y: pd.Series) -> np.ndarray:
    A = np.column_stack([np.ones(len(x)), x])
    return np.linalg.inv(A.T @ A) @ A.T @ y


@variant("log_likelihood")
def term_by_term(x: pd.Series, y: pd.Series, intercept: float, slope: float, sigma: float) -> float:
    z = (y - predict(x, intercept, slope)) / sigma
    return np.sum(-np.log(sigma) - 0.5 * np.log(2 * np.pi) - 0.5 * z**2)


@variant("log_likelihood")
def log_of_each_height(
    x: pd.Series, y: pd.Series, intercept: float, slope: float, sigma: float
) -> float:
    total = 0.0
    for across, up in zip(x, y):
        exponent = -((up - intercept - slope * across) ** 2) / (2 * sigma**2)
        total += math.log(math.exp(exponent) / (sigma * math.sqrt(2 * math.pi)))
    return total


@variant("log_likelihood")
def half_taken_out(
    x: pd.Series, y: pd.Series, intercept: float, slope: float, sigma: float
) -> float:
    variance = sigma * sigma
    return -0.5 * (len(x) * math.log(math.tau * variance) + rss(x, y, intercept, slope) / variance)


@variant("best_sigma")
def spread_of_residuals(x: pd.Series, y: pd.Series) -> float:
    return np.std(y - predict(x, *fit_line(x, y)))


@variant("best_sigma")
def from_the_correlation(x: pd.Series, y: pd.Series) -> float:
    return y.std(ddof=0) * math.sqrt(1 - x.corr(y) ** 2)


@variant("best_sigma")
def by_norm(x: pd.Series, y: pd.Series) -> float:
    intercept, slope = fit_line(x, y)
    return float(np.linalg.norm(y - intercept - slope * x)) / len(x) ** 0.5
