"""The numbers and claims that the ridge-lasso lesson quotes."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Lasso, Ridge

from solutions.common import cars
from solutions.ridge_lasso.lasso import lasso_cases
from solutions.ridge_lasso.solution import lasso, lasso_path, original_units, ridge, standardise

PREDICTORS = [
    "wheel-base", "length", "width", "height", "curb-weight",
    "engine-size", "bore", "horsepower", "city-mpg", "highway-mpg",
]  # fmt: skip
FEATURES, DOLLARS = (part.reset_index(drop=True) for part in cars(PREDICTORS))
SCALED, PRICE = standardise(FEATURES), DOLLARS / 1000
KNOWN = FEATURES.sample(15, random_state=2).index
OTHERS = FEATURES.index.drop(KNOWN)


def predictions(lam: float) -> pd.Series:
    beta = ridge(SCALED.loc[KNOWN], PRICE[KNOWN], lam)
    return beta[0] + SCALED @ beta[1:]


def miss(lam: float, rows: pd.Index) -> float:
    return np.sqrt(np.mean((PRICE - predictions(lam))[rows] ** 2))


def test_least_squares_on_fifteen_cars_is_hardly_better_than_the_average():
    assert FEATURES.shape == (195, 10)
    assert miss(0, KNOWN) < 1
    assert 0.85 < miss(0, OTHERS) / miss(1e12, OTHERS) < 1
    assert predictions(0).min() < 0


def test_the_dial_can_reach_the_challenge():
    assert min(miss(lam, OTHERS) for lam in np.logspace(-3, 3, 25)) < 4.5


def test_a_huge_penalty_predicts_the_mean():
    assert predictions(1e12).to_numpy() == pytest.approx(PRICE[KNOWN].mean())


def test_lam_is_alpha_for_ridge_and_n_alpha_for_the_lasso():
    X, y = SCALED.loc[KNOWN], PRICE[KNOWN]
    assert ridge(X, y, 5)[1:] == pytest.approx(Ridge(5).fit(X, y).coef_)
    assert lasso(X, y, 5)[1:] == pytest.approx(Lasso(5 / 15, tol=1e-8).fit(X, y).coef_, abs=1e-4)


def test_the_lasso_rests_where_no_column_pulls_harder_than_lam():
    beta = lasso(SCALED, PRICE, 200)
    pulls, kept = (SCALED.T @ (PRICE - beta[0] - SCALED @ beta[1:])).to_numpy(), beta[1:] != 0
    assert pulls[kept] == pytest.approx(200 * np.sign(beta[1:][kept]), rel=1e-4)
    assert np.abs(pulls[~kept]).max() < 200


def test_the_pictured_diamond_is_touched_at_a_corner():
    two = SCALED[["engine-size", "length"]]
    assert lasso(two, PRICE, 850)[2] == 0 < ridge(two, PRICE, 850)[2]


def test_engine_size_leaves_the_path_last_at_the_largest_pull():
    largest = (SCALED.T @ (PRICE - PRICE.mean())).abs().max()
    before, after = lasso_path(SCALED, PRICE, largest * np.array([0.99, 1.01]))[:, 1:]
    assert list(SCALED.columns[before != 0]) == ["engine-size"]
    assert not after.any()


def test_across_draws_ridge_is_steady_on_weight_and_the_lasso_is_not():
    draws = [FEATURES.sample(15, random_state=seed).index for seed in range(40)]
    at = 1 + PREDICTORS.index("curb-weight")
    plain, ridged, lassoed = (
        np.array([fit(SCALED.loc[rows], PRICE[rows], lam)[at] for rows in draws])
        for fit, lam in ((ridge, 0), (ridge, 5), (lasso, 5))
    )
    assert np.sum(ridged > 0) >= 38
    assert 10 < np.count_nonzero(lassoed) < 30
    assert 2 * ridged.std() < lassoed.std() < plain.std() / 2


def test_original_units_keep_the_predictions():
    gamma = lasso(SCALED, PRICE, 200)
    beta = original_units(FEATURES, gamma)
    assert np.allclose(beta[0] + FEATURES @ beta[1:], gamma[0] + SCALED @ gamma[1:])


@pytest.mark.parametrize("seed", range(5))
def test_no_lasso_case_is_slow_to_converge(seed):
    for case in lasso_cases(np.random.default_rng(seed)):
        X = case.args[0]
        assert np.linalg.cond(np.column_stack([np.ones(len(X)), X])) ** 2 < 10
