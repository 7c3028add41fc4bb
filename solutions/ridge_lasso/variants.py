"""Right answers that are built differently from the solution. All must pass."""

import numpy as np
import pandas as pd

from betahat.course.authoring import variant

from .mistakes_ridge import through_means, with_ones
from .solution import lasso, soft_threshold, standardise


@variant("standardise")
def with_numpy(X: pd.DataFrame) -> np.ndarray:
    values = X.to_numpy()
    return (values - values.mean(axis=0)) / values.std(axis=0)


@variant("standardise")
def column_by_column(X: pd.DataFrame) -> pd.DataFrame:
    Z = X.copy()
    for name in Z:
        Z[name] = (Z[name] - np.mean(Z[name])) / np.std(Z[name])
    return Z


@variant("standardise")
def from_the_definition(X: pd.DataFrame) -> pd.DataFrame:
    centred = X - X.sum() / len(X)
    return centred.apply(lambda column: column / np.sqrt(column @ column / len(X)))


@variant("ridge")
def zero_on_the_diagonal(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    A = with_ones(X)
    penalty = lam * np.eye(A.shape[1])
    penalty[0, 0] = 0
    return np.linalg.inv(A.T @ A + penalty) @ A.T @ y


@variant("ridge")
def by_added_rows(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    p = X.shape[1]
    A = np.vstack([with_ones(X), np.sqrt(lam) * np.eye(p + 1)[1:]])
    return np.linalg.lstsq(A, np.r_[y, np.zeros(p)])[0]


@variant("ridge")
def by_the_dual(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    C = np.asarray(X - X.mean())
    weights = np.linalg.pinv(C @ C.T + lam * np.eye(len(C)), rcond=1e-12) @ (y - y.mean())
    return through_means(X, y, C.T @ weights)


@variant("ridge")
def by_svd(X: pd.DataFrame, y: pd.Series, lam: float) -> tuple[float, np.ndarray]:
    U, d, Vt = np.linalg.svd(X - X.mean(), full_matrices=False)
    slopes = Vt.T @ (d / (d**2 + lam) * (U.T @ (y - y.mean())))
    return (y - X @ slopes).mean(), slopes


@variant("soft_threshold")
def three_branches(z: float, t: float) -> float:
    if z > t:
        return z - t
    if z < -t:
        return z + t
    return 0


@variant("soft_threshold")
def less_the_clipped_part(z: float, t: float) -> float:
    return z - np.clip(z, -t, t)


@variant("soft_threshold")
def two_hinges(z: float, t: float) -> float:
    return max(z - t, 0) - max(-z - t, 0)


def sweep(A: np.ndarray, y: np.ndarray, beta: np.ndarray, lam: float, order: list[int]) -> None:
    """One pass, in which column 0 holds the ones and is not penalised."""
    for j in order:
        z = A[:, j] @ (y - A @ beta + A[:, j] * beta[j])
        beta[j] = soft_threshold(z, lam if j else 0) / (A[:, j] @ A[:, j])


@variant("lasso")
def a_hundred_sweeps(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    A, beta = with_ones(X), np.zeros(X.shape[1] + 1)
    for _ in range(100):
        sweep(A, y.to_numpy(), beta, lam, list(range(len(beta))))
    return beta


@variant("lasso")
def random_order_loose_stop(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    rng = np.random.default_rng(0)
    A, beta, before = with_ones(X), np.zeros(X.shape[1] + 1), np.ones(X.shape[1] + 1)
    while np.abs(beta - before).max() > 1e-4:
        before = beta.copy()
        sweep(A, y.to_numpy(), beta, lam, rng.permutation(len(beta)).tolist())
    return beta


@variant("lasso")
def until_the_objective_settles(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    A, target, beta, last = with_ones(X), y.to_numpy(), np.zeros(X.shape[1] + 1), np.inf
    while True:
        sweep(A, target, beta, lam, [*range(1, len(beta)), 0])
        objective = np.sum((target - A @ beta) ** 2) / 2 + lam * np.abs(beta[1:]).sum()
        if last - objective < 1e-4:
            return beta
        last = objective


@variant("lasso")
def a_hundred_proximal_steps(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    A, target, beta = with_ones(X), y.to_numpy(), np.zeros(X.shape[1] + 1)
    step = 1 / np.linalg.norm(A, 2) ** 2
    for _ in range(100):
        beta += step * A.T @ (target - A @ beta)
        beta[1:] -= np.clip(beta[1:], -step * lam, step * lam)
    return beta


@variant("lasso")
def centred_proximal_steps(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    C, target = np.asarray(X - X.mean()), y.to_numpy()
    slopes, step = np.zeros(X.shape[1]), 1 / np.sum(C**2)
    while True:
        moved = slopes + step * C.T @ (target - C @ slopes)
        before, slopes = slopes, moved - np.clip(moved, -step * lam, step * lam)
        if np.abs(slopes - before).max() < 1e-4:
            return through_means(X, y, slopes)


@variant("lasso")
def running_residuals(X: pd.DataFrame, y: pd.Series, lam: float) -> list[float]:
    C, left = np.asarray(X - X.mean()), np.array(y - y.mean())
    slopes, moved = np.zeros(X.shape[1]), 1.0
    while moved > 1e-3:
        moved = 0
        for j, c in enumerate(C.T):
            change = soft_threshold(slopes[j] + c @ left / (c @ c), lam / (c @ c)) - slopes[j]
            slopes[j] += change
            left -= change * c
            moved = max(moved, abs(change))
    return list(through_means(X, y, slopes))


@variant("lasso_path")
def filled_in(X: pd.DataFrame, y: pd.Series, lams: np.ndarray) -> np.ndarray:
    path = np.zeros((len(lams), X.shape[1] + 1))
    for row, lam in enumerate(lams):
        path[row] = lasso(X, y, lam)
    return path


@variant("lasso_path")
def as_a_frame(X: pd.DataFrame, y: pd.Series, lams: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame({lam: lasso(X, y, lam) for lam in lams}, index=["intercept", *X]).T


@variant("lasso_path")
def warm_starts(X: pd.DataFrame, y: pd.Series, lams: np.ndarray) -> list[np.ndarray]:
    A, beta, fits = with_ones(X), np.zeros(X.shape[1] + 1), {}
    for lam in sorted(lams, reverse=True):
        for _ in range(30):
            sweep(A, y.to_numpy(), beta, lam, list(range(len(beta))))
        fits[lam] = beta.copy()
    return [fits[lam] for lam in lams]


@variant("original_units")
def term_by_term(X: pd.DataFrame, gamma: np.ndarray) -> list[float]:
    beta = [gamma[0]]
    for name, slope in zip(X, gamma[1:]):
        beta.append(slope / np.std(X[name]))
        beta[0] -= beta[-1] * X[name].mean()
    return beta


@variant("original_units")
def refitted(X: pd.DataFrame, gamma: np.ndarray) -> np.ndarray:
    return np.linalg.pinv(with_ones(X)) @ with_ones(standardise(X)) @ gamma


@variant("original_units")
def prediction_at_the_origin(X: pd.DataFrame, gamma: np.ndarray) -> tuple[float, np.ndarray]:
    values = X.to_numpy()
    origin = -values.mean(axis=0) / values.std(axis=0)
    return gamma[0] + origin @ gamma[1:], gamma[1:] / values.std(axis=0)
