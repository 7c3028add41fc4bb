"""The numbers and claims that the cross-validation lesson quotes."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LassoCV
from sklearn.model_selection import KFold

from solutions.common import dataset
from solutions.cross_validation.solution import (
    choose_lambda,
    cv_error,
    dev_error,
    honest_error,
    loo_error,
    top_genes,
)

LINES = dataset("genes")
OTHERS, TARGET = LINES.drop(columns=["cancer", "g256"]), LINES["g256"]
FIFTY = OTHERS.iloc[:, :50]
SPLITTER = KFold(8, shuffle=True, random_state=0)
FOLDS = [held for _, held in SPLITTER.split(LINES)]


def tuned_lasso(X: pd.DataFrame, y: pd.Series) -> LassoCV:
    alphas = np.geomspace(300, 5, 8) / 56
    return LassoCV(alphas=alphas, cv=SPLITTER, tol=1e-3, max_iter=5000).fit(X, y)


def least_error(fit: LassoCV) -> float:
    return fit.mse_path_.mean(axis=1).min()


def test_the_table_has_the_quoted_size():
    assert OTHERS.shape == (64, 6829)
    assert {64 - len(fold) for fold in FOLDS} == {56}


def test_the_best_lambda_depends_on_the_split():
    lams = np.logspace(-1, 4, 11)
    splits = [np.random.default_rng(seed).permutation(64)[:16] for seed in range(1, 13)]
    best = [min(lams, key=lambda lam: dev_error(FIFTY, TARGET, lam, held)) for held in splits]
    assert max(best) > 9 * min(best)


def test_the_validation_curve_is_a_u_that_ends_at_the_mean():
    best, errors = choose_lambda(FIFTY, TARGET, np.logspace(-1, 4, 11), FOLDS)
    assert best == pytest.approx(10)
    assert errors[0] > 2 * TARGET.var()
    assert errors[-1] == pytest.approx(TARGET.var(), rel=0.03)
    assert loo_error(FIFTY, TARGET, best) / 64 == pytest.approx(errors.min(), rel=0.05)


def test_screening_before_the_split_predicts_noise_and_screening_inside_does_not():
    noises = [pd.Series(draw) for draw in np.random.default_rng(0).normal(size=(10, 64))]
    leaky = [cv_error(OTHERS.iloc[:, top_genes(OTHERS, y, 20)], y, 10, FOLDS) for y in noises]
    assert max(leaky) < 0.9
    assert sum(honest_error(OTHERS, y, 10, FOLDS, 20) > 1 for y in noises) >= 7


def test_the_lasso_recovers_a_sparse_truth_and_ridge_wins_on_a_dense_one():
    rng = np.random.default_rng(0)
    planted = pd.Series(0.0, index=OTHERS.columns)
    planted[rng.choice(OTHERS.var().nlargest(500).index, 3, replace=False)] = [1, -1, 1]
    truths = planted, rng.normal(0, 0.04, 6829)
    outcomes = [OTHERS @ truth + rng.normal(0, 0.7, 64) for truth in truths]
    sparse, dense = (tuned_lasso(OTHERS, y) for y in outcomes)
    ridges = [choose_lambda(OTHERS, y, np.logspace(2, 6, 5), FOLDS)[1].min() for y in outcomes]
    assert least_error(sparse) < ridges[0] / 4
    assert least_error(dense) > ridges[1]
    largest = np.argsort(-np.abs(sparse.coef_))[:3]
    assert set(largest) == set(np.flatnonzero(planted))
    assert np.abs(sparse.coef_).max() < 1


def test_a_twin_replaces_the_banned_favourite():
    y, X = LINES["g6149"], LINES.drop(columns=["cancer", "g6149"])
    X = X[X.var().nlargest(500).index]
    favourites = []
    for _ in range(3):
        fit = tuned_lasso(X, y)
        favourites.append(X.pop(X.columns[np.abs(fit.coef_).argmax()]))
        assert favourites[-1].corr(favourites[0]) > 0.95
        assert least_error(fit) < y.var() / 10
