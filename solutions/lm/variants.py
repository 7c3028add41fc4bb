"""Right answers that are built differently from the solution. All must pass."""

import numpy as np
import pandas as pd
from scipy.linalg import cho_factor, cho_solve, solve_triangular

from betahat.course.authoring import variant

from .solution import design_matrix, residuals


@variant("design_matrix")
def as_a_frame(X: pd.DataFrame) -> pd.DataFrame:
    A = X.copy()
    A.insert(0, "intercept", 1)
    return A


@variant("design_matrix")
def row_by_row(X: pd.DataFrame) -> np.ndarray:
    return np.array([[1, *row] for row in X.itertuples(index=False)])


@variant("design_matrix")
def filled_in(X: pd.DataFrame) -> np.ndarray:
    A = np.ones((len(X), X.shape[1] + 1))
    A[:, 1:] = X
    return A


@variant("residuals")
def intercept_apart(X: pd.DataFrame, y: pd.Series, beta: np.ndarray) -> pd.Series:
    return y - beta[0] - X @ beta[1:]


@variant("residuals")
def in_a_loop(X: pd.DataFrame, y: pd.Series, beta: np.ndarray) -> list[float]:
    rows = X.to_numpy()
    return [actual - beta[0] - sum(row * beta[1:]) for actual, row in zip(y, rows)]


@variant("residuals")
def column_by_column(X: pd.DataFrame, y: pd.Series, beta: np.ndarray) -> np.ndarray:
    left = y.to_numpy() - beta[0]
    for name, slope in zip(X, beta[1:]):
        left = left - slope * X[name].to_numpy()
    return left


@variant("gradient")
def multiplied_out(X: pd.DataFrame, y: pd.Series, beta: np.ndarray) -> np.ndarray:
    A = np.asarray(design_matrix(X))
    return 2 * (A.T @ A @ beta - A.T @ y)


@variant("gradient")
def one_sum_each(X: pd.DataFrame, y: pd.Series, beta: np.ndarray) -> dict[str, float]:
    r = np.asarray(residuals(X, y, beta))
    return {"intercept": -2 * r.sum()} | {name: -2 * (X[name] * r).sum() for name in X}


@variant("gradient")
def as_a_row(X: pd.DataFrame, y: pd.Series, beta: np.ndarray) -> np.ndarray:
    return -2 * np.atleast_2d(residuals(X, y, beta)) @ np.asarray(design_matrix(X))


@variant("lm")
def by_inverse(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    A = design_matrix(X)
    return np.dot(np.dot(np.linalg.inv(np.dot(A.T, A)), A.T), y)


@variant("lm")
def by_pseudo_inverse(X: pd.DataFrame, y: pd.Series) -> pd.Series:
    return pd.Series(np.linalg.pinv(design_matrix(X)) @ y, index=["intercept", *X.columns])


@variant("lm")
def by_centring(X: pd.DataFrame, y: pd.Series) -> tuple[float, np.ndarray]:
    centred = X - X.mean()
    slopes = np.linalg.solve(centred.T @ centred, centred.T @ y)
    return y.mean() - X.mean() @ slopes, slopes


@variant("lm")
def by_cholesky(X: pd.DataFrame, y: pd.Series) -> list[float]:
    A = np.c_[np.ones(len(X)), X]
    return list(cho_solve(cho_factor(A.T @ A), A.T @ y))


@variant("lm")
def by_matrix_class(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    A = np.asmatrix(np.c_[np.ones(len(X)), X])
    return (A.T * A).I * A.T * np.asmatrix(y.to_numpy()).T


@variant("r_squared")
def by_means(y: pd.Series, fitted: np.ndarray) -> float:
    return 1 - np.mean((y - fitted) ** 2) / y.var(ddof=0)


@variant("r_squared")
def by_norms(y: pd.Series, fitted: np.ndarray) -> float:
    return float(1 - (np.linalg.norm(y - fitted) / np.linalg.norm(y - y.mean())) ** 2)


@variant("r_squared")
def by_plain_sums(y: pd.Series, fitted: np.ndarray) -> float:
    mean = sum(y) / len(y)
    total = sum((actual - mean) ** 2 for actual in y)
    return (total - sum((actual - guess) ** 2 for actual, guess in zip(y, fitted))) / total


@variant("lm_qr")
def by_triangular_solver(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    Q, R = np.linalg.qr(design_matrix(X))
    return solve_triangular(R, Q.T @ y)


@variant("lm_qr")
def by_inverting_the_triangle(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    Q, R = np.linalg.qr(design_matrix(X))
    return np.linalg.inv(R) @ Q.T @ y


@variant("lm_qr")
def by_back_substitution(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    _, R = np.linalg.qr(np.column_stack([design_matrix(X), y]))
    beta = np.zeros(len(R) - 1)
    for j in reversed(range(len(beta))):
        beta[j] = (R[j, -1] - R[j, :-1] @ beta) / R[j, j]
    return beta
