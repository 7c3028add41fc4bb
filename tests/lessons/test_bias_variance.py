"""The claims that the bias-variance lesson makes."""

import numpy as np
import pytest

from solutions.bias_variance.cases import lesson_truth
from solutions.bias_variance.solution import (
    decompose,
    error_by_degree,
    exact_variance,
    refit,
    simulate,
    two_errors,
)
from solutions.common import dataset

SIGMA = 0.3
GRID = np.linspace(-1, 1, 101)


def training_sets(n):
    x = np.linspace(-1, 1, n)
    return x, simulate(lesson_truth(x), SIGMA, 500, np.random.default_rng(1))


def table(n, degrees):
    return error_by_degree(*training_sets(n), degrees, GRID, lesson_truth(GRID), SIGMA)


def test_degree_five_hits_the_six_cars_and_predicts_the_others_worst():
    cars = dataset("autos").query("horsepower <= 210")[["horsepower", "highway-mpg"]]
    six = cars.loc[[42, 127, 136, 148, 184, 204]]
    old, new = six.to_numpy().T, cars.drop(six.index).to_numpy().T
    training, test = np.array([two_errors(*old, degree, *new) for degree in range(6)]).T
    assert (np.diff(training) < 0).all()
    assert training[5] == pytest.approx(0, abs=1e-9)
    assert (test.argmin(), test.argmax()) == (2, 5)


def test_the_three_parts_add_up_to_the_error_on_new_observations():
    lines = refit(*training_sets(15), 1, GRID)
    unseen = simulate(lesson_truth(GRID), SIGMA, len(lines), np.random.default_rng(2))
    parts = decompose(lines, lesson_truth(GRID), SIGMA)
    assert sum(parts) == pytest.approx(np.mean((unseen - lines) ** 2), rel=0.02)


def test_ten_times_the_points_cut_only_the_variance_to_a_tenth():
    noise, squared_bias, variance = (table(150, [1]) / table(15, [1]))[0]
    assert noise == 1
    assert squared_bias > 0.9
    assert variance == pytest.approx(0.1, abs=0.025)


def test_the_error_is_least_at_a_middling_degree_which_rises_with_more_points():
    few, many = table(15, range(13)), table(150, range(13))
    assert few.sum(axis=1).argmin() == 4 < many.sum(axis=1).argmin()
    assert (np.diff(few[:, 2]) > 0).all()
    assert few[12, 1] < few[12, 2] / 100


def test_the_exact_variance_matches_the_simulation():
    x, Y = training_sets(15)
    exact = exact_variance(np.vander(x, 5), np.vander(GRID, 5), SIGMA)
    assert refit(x, Y, 4, GRID).var(axis=0) == pytest.approx(exact, rel=0.2)


def test_at_half_as_many_predictors_as_rows_the_error_is_about_twice_the_noise():
    n, p, rng = 30, 15, np.random.default_rng(0)
    designs = np.insert(rng.normal(size=(200, n + 50, p)), 0, 1, axis=2)
    variances = np.array([exact_variance(A[:n], A, 1) for A in designs])
    assert variances[:, :n].mean(axis=1) == pytest.approx((p + 1) / n)
    assert 1 + variances[:, n:].mean() == pytest.approx(2, abs=0.3)
