"""The numbers that the lm lesson quotes."""

import numpy as np
import pytest

from solutions.common import cars, dataset
from solutions.lm.cases import PREDICTORS
from solutions.lm.solution import design_matrix, lm, lm_qr, r_squared, residuals

NIST_CERTIFIED = [
    -3482258.63459582, 15.0618722713733, -0.0358191792925910, -2.02022980381683,
    -1.03322686717359, -0.0511041056535807, 1829.15146461355,
]  # fmt: skip


def test_qr_gives_the_certified_longley_coefficients_with_more_digits_than_lm():
    longley = dataset("longley")
    X, y = longley.drop(columns="TOTEMP"), longley["TOTEMP"]
    assert len(longley) == 16
    assert lm_qr(X, y) == pytest.approx(NIST_CERTIFIED, rel=1e-9)
    errors = [np.abs(fit(X, y) / NIST_CERTIFIED - 1).max() for fit in (lm_qr, lm)]
    assert errors[0] < errors[1] / 10


def test_the_slope_of_length_changes_sign():
    X, y = cars(PREDICTORS)
    assert lm(X[["length"]], y)[1] > 0 > lm(X, y)[1]


def test_the_fit_explains_about_four_fifths_and_its_residuals_sum_to_zero():
    X, y = cars(PREDICTORS)
    assert r_squared(y, design_matrix(X) @ lm(X, y)) == pytest.approx(0.8, abs=0.025)
    assert residuals(X, y, lm(X, y)).sum() == pytest.approx(0, abs=1e-4)


def test_the_sliders_can_reach_the_challenge():
    X, y = cars(PREDICTORS)
    X, slopes = X[["width", "horsepower"]], np.array([1500, 120])
    misses = residuals(X, y, np.r_[y.mean() - X.mean() @ slopes, slopes])
    assert misses @ misses < 3.2e9
