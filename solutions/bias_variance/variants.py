"""Right answers that are built differently from the solution. All must pass."""

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error

from betahat.course.authoring import variant

from .solution import decompose, refit


@variant("two_errors")
def by_normal_equations(
    x: np.ndarray, y: np.ndarray, degree: int, x_new: np.ndarray, y_new: np.ndarray
) -> list:
    A, A_new = np.vander(x, degree + 1), np.vander(x_new, degree + 1)
    beta = np.linalg.inv(A.T @ A) @ A.T @ y
    r, r_new = y - A @ beta, y_new - A_new @ beta
    return [r @ r / len(r), r_new @ r_new / len(r_new)]


@variant("two_errors")
def with_library_scores(
    x: np.ndarray, y: np.ndarray, degree: int, x_new: np.ndarray, y_new: np.ndarray
) -> dict:
    curve = np.polynomial.Polynomial.fit(x, y, degree)
    return {
        "train": mean_squared_error(y, curve(x)),
        "test": mean_squared_error(y_new, curve(x_new)),
    }


@variant("two_errors")
def one_point_at_a_time(
    x: np.ndarray, y: np.ndarray, degree: int, x_new: np.ndarray, y_new: np.ndarray
) -> tuple:
    curve = np.poly1d(np.polyfit(x, y, degree))

    def error(inputs: np.ndarray, outputs: np.ndarray) -> float:
        return sum((curve(a) - b) ** 2 for a, b in zip(inputs, outputs)) / len(inputs)

    return error(x, y), error(x_new, y_new)


@variant("simulate")
def centred_on_the_truth(
    truth: np.ndarray, sigma: float, repeats: int, rng: np.random.Generator
) -> np.ndarray:
    return rng.normal(truth, sigma, (repeats, len(truth)))


@variant("simulate")
def one_draw_at_a_time(
    truth: np.ndarray, sigma: float, repeats: int, rng: np.random.Generator
) -> list:
    return [[value + rng.normal(0, sigma) for value in truth] for _ in range(repeats)]


@variant("simulate")
def column_by_column(
    truth: np.ndarray, sigma: float, repeats: int, rng: np.random.Generator
) -> pd.DataFrame:
    return pd.DataFrame(
        {at: value - sigma * rng.standard_normal(repeats) for at, value in enumerate(truth)}
    )


@variant("simulate")
def through_scipy(
    truth: np.ndarray, sigma: float, repeats: int, rng: np.random.Generator
) -> np.ndarray:
    return stats.norm.rvs(truth, sigma, size=(repeats, len(truth)), random_state=rng)


@variant("simulate")
def as_one_gaussian_vector(
    truth: np.ndarray, sigma: float, repeats: int, rng: np.random.Generator
) -> np.ndarray:
    return rng.multivariate_normal(truth, sigma**2 * np.eye(len(truth)), repeats)


@variant("refit")
def all_sets_at_once(x: np.ndarray, Y: np.ndarray, degree: int, x_new: np.ndarray) -> np.ndarray:
    return (np.vander(x_new, degree + 1) @ np.polyfit(x, Y.T, degree)).T


@variant("refit")
def filled_in(x: np.ndarray, Y: np.ndarray, degree: int, x_new: np.ndarray) -> np.ndarray:
    predictions = np.empty((len(Y), len(x_new)))
    for at in range(len(Y)):
        predictions[at] = np.polynomial.Polynomial.fit(x, Y[at], degree)(x_new)
    return predictions


@variant("refit")
def with_a_library_model(x: np.ndarray, Y: np.ndarray, degree: int, x_new: np.ndarray) -> list:
    model = LinearRegression(fit_intercept=False).fit(np.vander(x, degree + 1), Y.T)
    return list(model.predict(np.vander(x_new, degree + 1)).T)


@variant("decompose")
def with_var(predictions: np.ndarray, truth: np.ndarray, sigma: float) -> dict:
    return {
        "noise": sigma * sigma,
        "bias": np.square((predictions - truth).mean(axis=0)).mean(),
        "variance": predictions.var(axis=0).mean(),
    }


@variant("decompose")
def one_column_at_a_time(predictions: np.ndarray, truth: np.ndarray, sigma: float) -> np.ndarray:
    parts = [(sigma**2, (c.mean() - f) ** 2, np.var(c)) for c, f in zip(predictions.T, truth)]
    return np.mean(parts, axis=0)


@variant("decompose")
def by_moments(predictions: np.ndarray, truth: np.ndarray, sigma: float) -> tuple:
    table = pd.DataFrame(predictions)
    variance = ((table**2).mean() - table.mean() ** 2).mean()
    return sigma**2, ((table - truth) ** 2).to_numpy().mean() - variance, variance


@variant("error_by_degree")
def as_a_frame(
    x: np.ndarray, Y: np.ndarray, degrees: list, x_new: np.ndarray, truth: np.ndarray, sigma: float
) -> pd.DataFrame:
    rows = [decompose(refit(x, Y, degree, x_new), truth, sigma) for degree in degrees]
    return pd.DataFrame(rows, index=degrees, columns=["noise", "bias", "variance"])


@variant("error_by_degree")
def keyed_by_degree(
    x: np.ndarray, Y: np.ndarray, degrees: list, x_new: np.ndarray, truth: np.ndarray, sigma: float
) -> dict:
    return {degree: decompose(refit(x, Y, degree, x_new), truth, sigma) for degree in degrees}


@variant("error_by_degree")
def from_scratch(
    x: np.ndarray, Y: np.ndarray, degrees: list, x_new: np.ndarray, truth: np.ndarray, sigma: float
) -> np.ndarray:
    table = np.full((len(degrees), 3), sigma**2)
    for at, degree in enumerate(degrees):
        fits = np.vander(x_new, degree + 1) @ np.polyfit(x, Y.T, degree)
        table[at, 1:] = np.mean((fits.mean(axis=1) - truth) ** 2), fits.var(axis=1).mean()
    return table


@variant("exact_variance")
def by_quadratic_form(A: np.ndarray, A_new: np.ndarray, sigma: float) -> np.ndarray:
    return sigma**2 * np.diag(A_new @ np.linalg.inv(A.T @ A) @ A_new.T)


@variant("exact_variance")
def by_pseudo_inverse(A: np.ndarray, A_new: np.ndarray, sigma: float) -> list:
    undo = np.linalg.pinv(A)
    return [sum((sigma * w) ** 2 for w in row @ undo) for row in A_new]


@variant("exact_variance")
def by_qr(A: np.ndarray, A_new: np.ndarray, sigma: float) -> np.ndarray:
    _, R = np.linalg.qr(A)
    return np.linalg.norm(sigma * np.linalg.solve(R.T, A_new.T), axis=0) ** 2
