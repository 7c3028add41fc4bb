"""The numbers that the faithful lesson quotes."""

import numpy as np
import pandas as pd
import pytest

from solutions.common import dataset
from solutions.faithful.solution import (
    best_sigma,
    fit_line,
    log_likelihood,
    predict,
    rss,
    slope_through_origin,
)

GEYSER = dataset("faithful")
X, Y = GEYSER["eruptions"], GEYSER["waiting"]
BEST = fit_line(X, Y)


def test_the_fit_and_its_predictions_are_the_lectures():
    assert (len(X), X.min()) == (272, 1.6)
    assert fit_line(X, Y) == pytest.approx((33.4744, 10.72964), abs=5e-6)
    waits = predict(pd.Series([2.0, 2.7, 3.8, 4.9]), *BEST)
    assert list(waits) == pytest.approx([54.93368, 62.44443, 74.24703, 86.04964], abs=5e-6)


def test_the_line_through_the_origin_has_about_four_times_the_rss():
    slope = slope_through_origin(X, Y)
    assert slope == pytest.approx(19.401941, abs=5e-7)
    assert rss(X, Y, 0, slope) / rss(X, Y, *BEST) == pytest.approx(4, abs=0.15)


def test_the_two_slopes_agree_when_x_is_centred_or_the_intercept_is_zero():
    assert slope_through_origin(X - X.mean(), Y) == pytest.approx(BEST[1])
    assert slope_through_origin(X, Y - BEST[0]) == pytest.approx(BEST[1])


def test_the_sliders_can_reach_the_challenge():
    assert rss(X, Y, 33, 11) < 9600


@pytest.mark.parametrize("sigma", [4, 6, 12])
def test_the_least_squares_line_is_the_likeliest_whatever_sigma(sigma):
    nudged = BEST + 0.01 * np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])
    peak = log_likelihood(X, Y, *BEST, sigma)
    assert all(log_likelihood(X, Y, *line, sigma) < peak for line in nudged)


def test_even_the_highest_likelihood_rounds_to_zero():
    sigma = best_sigma(X, Y)
    below, peak, above = (log_likelihood(X, Y, *BEST, sigma + by) for by in (-0.01, 0, 0.01))
    assert below < peak > above
    assert np.exp(peak) == 0


def test_two_sigmas_are_twelve_minutes_and_hold_about_95_per_cent():
    margin = 2 * best_sigma(X, Y)
    assert round(margin) == 12
    assert np.mean(np.abs(Y - predict(X, *BEST)) <= margin) == pytest.approx(0.95, abs=0.02)
