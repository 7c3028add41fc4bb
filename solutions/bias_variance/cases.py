"""Cases, oracles and facts that several exercises share."""

import numpy as np

from ..common import least_squares


def lesson_truth(x: np.ndarray) -> np.ndarray:
    return np.sin(3 * x + 0.5)


def spread_out(rng: np.random.Generator, n: int) -> np.ndarray:
    """Shuffled points that are almost evenly spaced, so that no fit is ill-conditioned."""
    return rng.permutation(np.linspace(-1, 1, n) + rng.uniform(-0.4, 0.4, n) / n)


def noisy(rng: np.random.Generator, x: np.ndarray, repeats: int, sigma: float = 0.3) -> np.ndarray:
    return lesson_truth(x) + rng.normal(0, sigma, (repeats, len(x)))


def refit_by_scikit_learn(
    x: np.ndarray, Y: np.ndarray, degree: int, x_new: np.ndarray
) -> np.ndarray:
    powers = np.arange(degree + 1)
    fits = [least_squares(x[:, None] ** powers[1:], y) if degree else [y.mean()] for y in Y]
    return np.array(fits) @ (x_new[:, None] ** powers).T


def by_subtraction(predictions: np.ndarray, truth: np.ndarray, sigma: float) -> list[float]:
    """Find the squared bias as the mean squared error against the truth, minus the variance."""
    error = np.mean([np.square(row - truth) for row in predictions])
    variance = np.mean([np.cov(column, bias=True) for column in predictions.T])
    return [sigma * sigma, error - variance, variance]
