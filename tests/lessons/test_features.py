"""The numbers that the features lesson quotes, and the fairness of its bar."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import root_mean_squared_error as rmse

from solutions.common import cars, dataset
from solutions.features.predict_height import (
    GALTON_BAR,
    a_fit_for_each_gender,
    as_galton_did,
    every_kind_of_feature,
    height_cases,
    mother_and_gender_in_logs,
    nearest_neighbours,
    parents_left_out,
    tall_or_not,
)
from solutions.features.solution import fit_linear, indicator, polynomial, predict_height

SENSIBLE_MODELS = [
    predict_height,
    every_kind_of_feature,
    a_fit_for_each_gender,
    as_galton_did,
    mother_and_gender_in_logs,
    tall_or_not,
    nearest_neighbours,
]


def fitted_error(features, y):
    table = np.column_stack([features])
    return rmse(y, fit_linear(table, y).predict(table))


def score(model, case):
    return rmse(case.facts["actual"], model(*case.args))


@pytest.fixture
def galton():
    return height_cases(np.random.default_rng(0))[0]


def test_the_interaction_changes_sons_coefficient_but_not_the_gap():
    children = dataset("heights")
    assert (len(children), children["family"].nunique()) == (934, 205)
    m, s = (children["father"] + children["mother"]) / 2, children["gender"] == "male"
    parallel = fit_linear(np.c_[m, s], children["childHeight"]).coef_
    _, son, product = fit_linear(np.c_[m, s, m * s], children["childHeight"]).coef_
    assert (round(parallel[1], 2), round(son, 2), round(product, 3)) == (5.22, 1.27, 0.059)
    assert round(son + 67 * product, 1) == 5.2


def test_midparent_adds_nothing_to_the_two_parents():
    children = dataset("heights")
    parents, y = children[["father", "mother"]], children["childHeight"]
    assert fitted_error(np.c_[parents, parents.mean(axis=1)], y) == pytest.approx(
        fitted_error(parents, y)
    )


def test_one_indicator_nearly_matches_old_faithfuls_line():
    geyser = dataset("faithful")
    x, y = geyser["eruptions"], geyser["waiting"]
    assert round(fitted_error(x, y), 2) == 5.89
    assert fitted_error(indicator(x, 3.0, 5.5), y) < 6


def test_the_supplied_fit_keeps_every_power():
    geyser = dataset("faithful")
    x, y = geyser["eruptions"], geyser["waiting"]
    errors = [fitted_error(polynomial(x - x.mean(), degree), y) for degree in range(1, 11)]
    assert errors == sorted(errors, reverse=True)
    assert len(y) * fitted_error(polynomial(x, 5), y) ** 2 == pytest.approx(8391.68, abs=0.005)


def test_weight_costs_more_with_rear_wheel_drive():
    X, price = cars(["curb-weight", "drive-wheels"])
    weight, rear = X["curb-weight"], X["drive-wheels"] == "rwd"
    assert fit_linear(np.c_[weight, rear, weight * rear], price).coef_[2] > 0


def test_three_features_meet_the_challenge_and_more_do_no_better(galton):
    assert 2 < score(predict_height, galton) < 2.1
    assert score(every_kind_of_feature, galton) > score(predict_height, galton)


def test_gender_alone_misses_the_bar(galton):
    assert round(score(parents_left_out, galton), 2) == 2.62 > GALTON_BAR


def test_galtons_split_does_not_depend_on_the_seed(galton):
    other = height_cases(np.random.default_rng(1))[0]
    pd.testing.assert_frame_equal(galton.args[2], other.args[2])


@pytest.mark.parametrize("seed", range(3))
def test_sensible_models_clear_the_made_up_bars_with_room_to_spare(seed):
    for case in height_cases(np.random.default_rng(seed))[1:]:
        assert max(score(model, case) for model in SENSIBLE_MODELS) < 0.7 * case.facts["bar"]
