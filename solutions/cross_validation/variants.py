"""Right answers that are built differently from the solution. All must pass."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.metrics import mean_squared_error
from sklearn.preprocessing import StandardScaler

from betahat.course.authoring import variant

from .mistakes_scoring import others
from .solution import cv_error, dev_error, kfold, ridge_predict, top_genes


@variant("dev_error")
def with_a_mask(X: pd.DataFrame, y: pd.Series, lam: float, held_out: np.ndarray) -> float:
    out = np.isin(np.arange(len(y)), held_out)
    return ((y[out] - ridge_predict(X[~out], y[~out], X[out], lam)) ** 2).mean()


@variant("dev_error")
def through_labels(X: pd.DataFrame, y: pd.Series, lam: float, held_out: np.ndarray) -> float:
    labels = X.index[held_out]
    model = Ridge(lam).fit(X.drop(labels), y.drop(labels))
    return mean_squared_error(y[labels], model.predict(X.loc[labels]))


@variant("dev_error")
def row_by_row(X: pd.DataFrame, y: pd.Series, lam: float, held_out: np.ndarray) -> float:
    train = [i for i in range(len(y)) if i not in held_out]
    predicted = [ridge_predict(X.iloc[train], y.iloc[train], X.iloc[i], lam) for i in held_out]
    return sum((y.iloc[i] - guess) ** 2 for i, guess in zip(held_out, predicted)) / len(held_out)


@variant("kfold")
def shuffled(n: int, k: int) -> list[np.ndarray]:
    return np.array_split(np.random.default_rng().permutation(n), k)


@variant("kfold")
def blocks_as_ranges(n: int, k: int) -> Iterator[range]:
    for i in range(k):
        yield range(i * n // k, (i + 1) * n // k)


@variant("kfold")
def by_fold_number(n: int, k: int) -> dict[int, list[int]]:
    folds: dict[int, list[int]] = {}
    for row in range(n):
        folds.setdefault(row % k, []).append(row)
    return folds


@variant("cv_error")
def predictions_first(X: pd.DataFrame, y: pd.Series, lam: float, folds: list) -> float:
    predicted = np.zeros(len(y))
    for fold in folds:
        train = others(y, fold)
        predicted[fold] = ridge_predict(X.iloc[train], y.iloc[train], X.iloc[fold], lam)
    return np.mean((y - predicted) ** 2)


@variant("cv_error")
def weighted_average(X: pd.DataFrame, y: pd.Series, lam: float, folds: list) -> float:
    return np.average([dev_error(X, y, lam, f) for f in folds], weights=list(map(len, folds)))


@variant("cv_error")
def other_folds_joined(X: pd.DataFrame, y: pd.Series, lam: float, folds: list) -> float:
    errors: list[float] = []
    for i, fold in enumerate(folds):
        train = np.concatenate(folds[:i] + folds[i + 1 :])
        errors += list(
            y.iloc[fold] - ridge_predict(X.iloc[train], y.iloc[train], X.iloc[fold], lam)
        )
    return np.dot(errors, errors) / len(errors)


@variant("loo_error")
def n_folds(X: pd.DataFrame, y: pd.Series, lam: float) -> float:
    return len(y) * cv_error(X, y, lam, kfold(len(y), len(y)))


@variant("loo_error")
def each_label_dropped(X: pd.DataFrame, y: pd.Series, lam: float) -> float:
    return sum((y[i] - ridge_predict(X.drop(i), y.drop(i), X.loc[i], lam)) ** 2 for i in X.index)


@variant("loo_error")
def by_leverage(X: pd.DataFrame, y: pd.Series, lam: float) -> float:
    C = np.asarray(X - X.mean())
    hat = 1 / len(y) + C @ np.linalg.inv(C.T @ C + lam * np.eye(C.shape[1])) @ C.T
    return np.sum(((y - hat @ y) / (1 - np.diag(hat))) ** 2)


@variant("choose_lambda")
def best_so_far(X: pd.DataFrame, y: pd.Series, lams: np.ndarray, folds: list) -> list:
    best, errors = lams[0], [cv_error(X, y, lams[0], folds)]
    for lam in lams[1:]:
        error = cv_error(X, y, lam, folds)
        best = lam if error < min(errors) else best
        errors.append(error)
    return [best, errors]


@variant("choose_lambda")
def as_a_series(X: pd.DataFrame, y: pd.Series, lams: np.ndarray, folds: list) -> tuple:
    errors = pd.Series({lam: cv_error(X, y, lam, folds) for lam in lams})
    return errors.idxmin(), errors


@variant("choose_lambda")
def folds_outermost(X: pd.DataFrame, y: pd.Series, lams: np.ndarray, folds: list) -> tuple:
    errors = dict.fromkeys(lams, 0.0)
    for fold in folds:
        for lam in lams:
            errors[lam] += dev_error(X, y, lam, fold) * len(fold) / len(y)
    return min(errors, key=errors.__getitem__), errors


@variant("honest_error")
def with_a_scaler(X: pd.DataFrame, y: pd.Series, lam: float, folds: list, m: int) -> float:
    predicted = np.zeros(len(y))
    for fold in folds:
        old, known = X.iloc[others(y, fold)], y.iloc[others(y, fold)]
        keep = top_genes(old, known, m)
        scaler = StandardScaler().fit(old.iloc[:, keep])
        new = scaler.transform(X.iloc[fold, keep])
        predicted[fold] = ridge_predict(scaler.transform(old.iloc[:, keep]), known, new, lam)
    return mean_squared_error(y, predicted)


@variant("honest_error")
def scaled_then_screened(X: pd.DataFrame, y: pd.Series, lam: float, folds: list, m: int) -> float:
    errors = []
    for fold in folds:
        old = X.drop(X.index[fold])
        Z = (X - old.mean()) / old.std(ddof=0)
        names = Z.loc[old.index].corrwith(y[old.index]).abs().nlargest(m).index
        errors += [dev_error(Z[names], y, lam, fold)] * len(fold)
    return sum(errors) / len(y)


@variant("honest_error")
def centring_left_to_ridge(X: pd.DataFrame, y: pd.Series, lam: float, folds: list, m: int) -> float:
    def fold_sum(fold: np.ndarray) -> float:
        train = others(y, fold)
        kept = X.iloc[:, top_genes(X.iloc[train], y.iloc[train], m)]
        return len(fold) * dev_error(kept / kept.iloc[train].std(ddof=0), y, lam, fold)

    return sum(map(fold_sum, folds)) / len(y)
