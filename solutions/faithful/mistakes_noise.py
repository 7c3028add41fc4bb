"""Wrong answers about the likelihood. Each docstring is what the learner is told."""

from typing import Any

import numpy as np
import pandas as pd

from betahat.course.authoring import mistake

from .solution import fit_line, log_likelihood, predict, rss, slope_through_origin


def bell_heights(misses: pd.Series, sigma: float) -> pd.Series:
    return np.exp(-(misses**2) / (2 * sigma**2)) / np.sqrt(2 * np.pi * sigma**2)


@mistake("log_likelihood", credit=0.6)
def negated(x: pd.Series, y: pd.Series, intercept: float, slope: float, sigma: float) -> float:
    """Yours is minus the log-likelihood, so a worse line scores higher. Which sign does each term
    have?"""
    return -log_likelihood(x, y, intercept, slope, sigma)


@mistake("log_likelihood", credit=0.6)
def log_term_once(
    x: pd.Series, y: pd.Series, intercept: float, slope: float, sigma: float
) -> float:
    """Your log term is counted once. It stands inside the sum, so how many times should it come?"""
    error = rss(x, y, intercept, slope)
    return -np.log(2 * np.pi * sigma**2) / 2 - error / (2 * sigma**2)


@mistake("log_likelihood", credit=0.4)
def log_term_dropped(
    x: pd.Series, y: pd.Series, intercept: float, slope: float, sigma: float
) -> float:
    """You have the cost of the misses, but no log term. Without it, wider bells would always win.
    What does the front of the density become under a log?"""
    return -rss(x, y, intercept, slope) / (2 * sigma**2)


@mistake("log_likelihood", credit=0.7)
def two_pi_dropped(
    x: pd.Series, y: pd.Series, intercept: float, slope: float, sigma: float
) -> float:
    """Yours lacks the 2π inside the log. That would not change the best line, but it is part of the
    density. Which constants does the formula keep?"""
    error = rss(x, y, intercept, slope)
    return -len(y) * np.log(sigma) - error / (2 * sigma**2)


@mistake("log_likelihood", credit=0.6)
def log_term_not_halved(
    x: pd.Series, y: pd.Series, intercept: float, slope: float, sigma: float
) -> float:
    """Your log term is twice what it should be. What does a square root become under a log?"""
    error = rss(x, y, intercept, slope)
    return -len(y) * np.log(2 * np.pi * sigma**2) - error / (2 * sigma**2)


@mistake("log_likelihood", credit=0.6)
def log_term_added(
    x: pd.Series, y: pd.Series, intercept: float, slope: float, sigma: float
) -> float:
    """Your log term has the wrong sign. The density divides by that root: what does dividing become
    under a log?"""
    error = rss(x, y, intercept, slope)
    return len(y) / 2 * np.log(2 * np.pi * sigma**2) - error / (2 * sigma**2)


@mistake("log_likelihood", credit=0.6)
def sigma_as_variance(
    x: pd.Series, y: pd.Series, intercept: float, slope: float, sigma: float
) -> float:
    """You use `sigma` where the formula has σ², in both terms. Is `sigma` the variance, or the
    standard deviation?"""
    return log_likelihood(x, y, intercept, slope, np.sqrt(sigma))


@mistake("log_likelihood", credit=0.6)
def sigma_unsquared_in_log(
    x: pd.Series, y: pd.Series, intercept: float, slope: float, sigma: float
) -> float:
    """The misses' term is right, but your log holds 2πσ. Which power of σ belongs there?"""
    error = rss(x, y, intercept, slope)
    return -len(y) / 2 * np.log(2 * np.pi * sigma) - error / (2 * sigma**2)


@mistake("log_likelihood", credit=0.6)
def sigma_unsquared_below(
    x: pd.Series, y: pd.Series, intercept: float, slope: float, sigma: float
) -> float:
    """The log term is right, but you divide the squared misses by 2σ. Which power of σ would cancel
    their units?"""
    error = rss(x, y, intercept, slope)
    return -len(y) / 2 * np.log(2 * np.pi * sigma**2) - error / (2 * sigma)


@mistake("log_likelihood", credit=0.6)
def times_the_variance(
    x: pd.Series, y: pd.Series, intercept: float, slope: float, sigma: float
) -> float:
    """Your squared misses are halved and then multiplied by σ². Python reads `a / 2 * b` from left
    to right. How do you divide by all of 2σ²?"""
    error = rss(x, y, intercept, slope)
    return -len(y) / 2 * np.log(2 * np.pi * sigma**2) - error / 2 * sigma**2


@mistake("log_likelihood", credit=0.6)
def misses_not_halved(
    x: pd.Series, y: pd.Series, intercept: float, slope: float, sigma: float
) -> float:
    """The log term is right, but the misses cost twice what they should. What stands beside σ²
    under the fraction?"""
    error = rss(x, y, intercept, slope)
    return -len(y) / 2 * np.log(2 * np.pi * sigma**2) - error / sigma**2


@mistake("log_likelihood", credit=0.5)
def misses_rewarded(
    x: pd.Series, y: pd.Series, intercept: float, slope: float, sigma: float
) -> float:
    """The log term is right, but your misses raise the score. Should a dot far from the line be
    more likely, or less?"""
    error = rss(x, y, intercept, slope)
    return -len(y) / 2 * np.log(2 * np.pi * sigma**2) + error / (2 * sigma**2)


@mistake("log_likelihood", credit=0.5)
def rss_squared_again(
    x: pd.Series, y: pd.Series, intercept: float, slope: float, sigma: float
) -> float:
    """Your second term holds the square of the RSS. Are the residuals in it not squared already?"""
    error = rss(x, y, intercept, slope)
    return -len(y) / 2 * np.log(2 * np.pi * sigma**2) - error**2 / (2 * sigma**2)


@mistake("log_likelihood", credit=0.4)
def misses_not_squared(
    x: pd.Series, y: pd.Series, intercept: float, slope: float, sigma: float
) -> float:
    """The log term is right, but your residuals are added up with their signs. What is done to each
    in the bell's exponent?"""
    error = np.sum(y - predict(x, intercept, slope))
    return -len(y) / 2 * np.log(2 * np.pi * sigma**2) - error / (2 * sigma**2)


@mistake("log_likelihood", credit=0.7)
def log_to_base_ten(
    x: pd.Series, y: pd.Series, intercept: float, slope: float, sigma: float
) -> float:
    """Your log term is in base 10. Which log undoes `exp`?"""
    error = rss(x, y, intercept, slope)
    return -len(y) / 2 * np.log10(2 * np.pi * sigma**2) - error / (2 * sigma**2)


@mistake("log_likelihood", credit=0.6)
def averaged_over_points(
    x: pd.Series, y: pd.Series, intercept: float, slope: float, sigma: float
) -> float:
    """Yours is the log-likelihood divided by n. When densities multiply, are their logs averaged or
    added?"""
    return log_likelihood(x, y, intercept, slope, sigma) / len(y)


@mistake("log_likelihood", credit=0.75)
def log_of_the_product(
    x: pd.Series, y: pd.Series, intercept: float, slope: float, sigma: float
) -> float:
    """This is right on a few points, but on the eruptions it gives minus infinity, as the log of a
    product that has rounded to 0 does. Could you take the logs before combining them?"""
    return np.log(np.prod(bell_heights((y - predict(x, intercept, slope)), sigma)))


@mistake("log_likelihood", credit=0.4)
def log_never_taken(
    x: pd.Series, y: pd.Series, intercept: float, slope: float, sigma: float
) -> float:
    """Yours is the likelihood itself, which rounds to 0 on the eruptions. What turns that product
    into a sum?"""
    return np.prod(bell_heights((y - predict(x, intercept, slope)), sigma))


@mistake("log_likelihood", credit=0.25)
def heights_added(
    x: pd.Series, y: pd.Series, intercept: float, slope: float, sigma: float
) -> float:
    """You add up the heights of the bells. Independent densities multiply, so what is it that may
    be added?"""
    return np.sum(bell_heights((y - predict(x, intercept, slope)), sigma))


@mistake("best_sigma", credit=0.6)
def variance_returned(x: pd.Series, y: pd.Series) -> float:
    """Yours is σ², in squared units of y. What is the last step in solving for σ?"""
    return rss(x, y, *fit_line(x, y)) / len(y)


@mistake("best_sigma", credit=0.7)
def divided_by_n_less_one(x: pd.Series, y: pd.Series) -> float:
    """Yours divides the RSS by n − 1, as pandas' `std` does. What does the equation say to divide
    by?"""
    return np.sqrt(rss(x, y, *fit_line(x, y)) / (len(y) - 1))


@mistake("best_sigma", credit=0.75)
def divided_by_n_less_two(x: pd.Series, y: pd.Series) -> float:
    """Yours divides the RSS by n − 2. That is the statistics books' estimate, but not the peak of
    the likelihood. What does the equation give?"""
    return np.sqrt(rss(x, y, *fit_line(x, y)) / (len(y) - 2))


@mistake("best_sigma", credit=0.4)
def never_divided(x: pd.Series, y: pd.Series) -> float:
    """Yours is the root of the whole RSS, which grows as data are added. Where has the equation's n
    gone?"""
    return np.sqrt(rss(x, y, *fit_line(x, y)))


@mistake("best_sigma", credit=0.5)
def divided_after_the_root(x: pd.Series, y: pd.Series) -> float:
    """You take the root of the RSS, and then divide by n. Does n belong inside the root or
    outside?"""
    return np.sqrt(rss(x, y, *fit_line(x, y))) / len(y)


@mistake("best_sigma", credit=0.25)
def spread_of_y(x: pd.Series, y: pd.Series) -> float:
    """Yours is the spread of y about its mean, which ignores x. Around what are the bells
    centred?"""
    return np.std(y)


@mistake("best_sigma", credit=0.4)
def noise_about_origin_line(x: pd.Series, y: pd.Series) -> float:
    """Yours measures the misses of the best line through the origin. Which line has the most
    likelihood?"""
    return np.sqrt(rss(x, y, 0, slope_through_origin(x, y)) / len(y))


@mistake("best_sigma", credit=0.5)
def line_unpacked_backwards(x: pd.Series, y: pd.Series) -> float:
    """Yours measures the misses of a line with the best intercept and slope exchanged. In which
    order does `fit_line` give them?"""
    slope, intercept = fit_line(x, y)
    return np.sqrt(rss(x, y, intercept, slope) / len(y))


@mistake("best_sigma", credit=0.3)
def mean_absolute_miss(x: pd.Series, y: pd.Series) -> float:
    """Yours is the average size of the residuals. Which measure of the misses does the equation
    hold?"""
    return np.mean(np.abs(y - predict(x, *fit_line(x, y))))


@mistake("log_likelihood", credit=0)
def variable_hides_rss(
    x: pd.Series, y: pd.Series, intercept: float, slope: float, sigma: float
) -> float:
    """You have a variable called `rss`, which hides your function of that name, and it is read
    before it has a value. What else could the variable be called?"""
    rss: Any = rss(x, y, intercept, slope)  # noqa: F823
    return -len(y) / 2 * np.log(2 * np.pi * sigma**2) - rss / (2 * sigma**2)


@mistake("best_sigma", credit=0)
def rss_named_twice(x: pd.Series, y: pd.Series) -> float:
    """Here `rss` names a variable as well as your function, and the variable is read before it has
    a value. Could the two have different names?"""
    rss: Any = rss(x, y, *fit_line(x, y))  # noqa: F823
    return np.sqrt(rss / len(y))
