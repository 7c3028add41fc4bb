"""Wrong answers to the first three exercises. Each docstring is what the learner is told."""

import numpy as np

from betahat.course.authoring import mistake

from .solution import refit, two_errors


@mistake("two_errors", credit=0.75)
def errors_swapped(
    x: np.ndarray, y: np.ndarray, degree: int, x_new: np.ndarray, y_new: np.ndarray
) -> tuple:
    """Both errors are right, but the test error comes first. Which order was asked for?"""
    return two_errors(x, y, degree, x_new, y_new)[::-1]


@mistake("two_errors", credit=0.6)
def sums_for_means(
    x: np.ndarray, y: np.ndarray, degree: int, x_new: np.ndarray, y_new: np.ndarray
) -> tuple:
    """These are sums of squares, which grow with the number of points. How can two sets of
    different sizes be made comparable?"""
    training, test = two_errors(x, y, degree, x_new, y_new)
    return training * len(y), test * len(y_new)


@mistake("two_errors", credit=0.6)
def roots_taken(
    x: np.ndarray, y: np.ndarray, degree: int, x_new: np.ndarray, y_new: np.ndarray
) -> tuple:
    """These are the square roots of the two errors. Does a mean squared error take a root?"""
    training, test = two_errors(x, y, degree, x_new, y_new)
    return np.sqrt(training), np.sqrt(test)


@mistake("two_errors", credit=0.4)
def absolute_misses(
    x: np.ndarray, y: np.ndarray, degree: int, x_new: np.ndarray, y_new: np.ndarray
) -> tuple:
    """You average the sizes of the misses. What does a mean squared error do to each miss?"""
    curve = np.polyfit(x, y, degree)
    misses = y - np.polyval(curve, x), y_new - np.polyval(curve, x_new)
    return tuple(np.abs(miss).mean() for miss in misses)


@mistake("two_errors", credit=0.25)
def misses_not_squared(
    x: np.ndarray, y: np.ndarray, degree: int, x_new: np.ndarray, y_new: np.ndarray
) -> tuple:
    """You average the misses with their signs, so they cancel: on the training points, to 0. What
    stops them cancelling?"""
    curve = np.polyfit(x, y, degree)
    misses = y - np.polyval(curve, x), y_new - np.polyval(curve, x_new)
    return tuple(miss.mean() for miss in misses)


@mistake("two_errors", credit=0.4)
def squared_after_averaging(
    x: np.ndarray, y: np.ndarray, degree: int, x_new: np.ndarray, y_new: np.ndarray
) -> tuple:
    """You average the misses and then square, so they cancel first. Which step should come
    first?"""
    curve = np.polyfit(x, y, degree)
    misses = y - np.polyval(curve, x), y_new - np.polyval(curve, x_new)
    return tuple(miss.mean() ** 2 for miss in misses)


@mistake("two_errors", credit=0.6)
def variance_of_misses(
    x: np.ndarray, y: np.ndarray, degree: int, x_new: np.ndarray, y_new: np.ndarray
) -> tuple:
    """Your test error is the variance of the misses, which forgives a curve that is too high
    everywhere. Should they be centred before squaring?"""
    curve = np.polyfit(x, y, degree)
    misses = y - np.polyval(curve, x), y_new - np.polyval(curve, x_new)
    return tuple(miss.var() for miss in misses)


@mistake("two_errors", credit=0.4)
def refitted_on_new_points(
    x: np.ndarray, y: np.ndarray, degree: int, x_new: np.ndarray, y_new: np.ndarray
) -> tuple:
    """Your test error comes from a second curve, fitted to the new points, so it is a training
    error too. Which curve should the new points judge?"""
    return two_errors(x, y, degree, x_new, y_new)[0], two_errors(x_new, y_new, degree, x, y)[0]


@mistake("two_errors", credit=0.4)
def fitted_on_all_points(
    x: np.ndarray, y: np.ndarray, degree: int, x_new: np.ndarray, y_new: np.ndarray
) -> tuple:
    """Your curve was fitted to the old and new points together. Can points that it has seen test
    it?"""
    curve = np.polyfit(np.r_[x, x_new], np.r_[y, y_new], degree)
    return tuple(np.mean((b - np.polyval(curve, a)) ** 2) for a, b in ((x, y), (x_new, y_new)))


@mistake("two_errors", credit=0.6)
def test_divided_by_n(
    x: np.ndarray, y: np.ndarray, degree: int, x_new: np.ndarray, y_new: np.ndarray
) -> tuple:
    """Your test error is divided by the number of training points. How many misses are in that
    sum?"""
    training, test = two_errors(x, y, degree, x_new, y_new)
    return training, test * len(y_new) / len(y)


@mistake("two_errors", credit=0.4)
def always_a_line(
    x: np.ndarray, y: np.ndarray, degree: int, x_new: np.ndarray, y_new: np.ndarray
) -> tuple:
    """These are the errors of a straight line, whatever `degree` is. Where should that argument
    go?"""
    return two_errors(x, y, 1, x_new, y_new)


@mistake("two_errors", credit=0.4)
def test_error_only(
    x: np.ndarray, y: np.ndarray, degree: int, x_new: np.ndarray, y_new: np.ndarray
) -> float:
    """This is the test error alone. What is the other number that was asked for?"""
    return two_errors(x, y, degree, x_new, y_new)[1]


@mistake("simulate", credit=0.4)
def same_noise_in_every_row(
    truth: np.ndarray, sigma: float, repeats: int, rng: np.random.Generator
) -> np.ndarray:
    """Every row is the same, so you have one training set many times over. How many draws does the
    whole table need?"""
    return np.tile(truth + rng.normal(0, sigma, len(truth)), (repeats, 1))


@mistake("simulate", credit=0.4)
def one_draw_for_each_row(
    truth: np.ndarray, sigma: float, repeats: int, rng: np.random.Generator
) -> np.ndarray:
    """Within a row, every point has the same noise, which only shifts the curve up or down. Does
    each point get its own draw?"""
    return truth + rng.normal(0, sigma, (repeats, 1))


@mistake("simulate", credit=0.6)
def variance_for_sd(
    truth: np.ndarray, sigma: float, repeats: int, rng: np.random.Generator
) -> np.ndarray:
    """Your noise has a standard deviation of σ². Does `rng.normal` take a variance or a standard
    deviation?"""
    return truth + rng.normal(0, sigma**2, (repeats, len(truth)))


@mistake("simulate", credit=0.6)
def root_of_sigma(
    truth: np.ndarray, sigma: float, repeats: int, rng: np.random.Generator
) -> np.ndarray:
    """Your noise has a standard deviation of √σ. Is `sigma` a variance, or a standard deviation
    already?"""
    return truth + rng.normal(0, np.sqrt(sigma), (repeats, len(truth)))


@mistake("simulate", credit=0.5)
def sigma_ignored(
    truth: np.ndarray, sigma: float, repeats: int, rng: np.random.Generator
) -> np.ndarray:
    """Your noise has a standard deviation of 1, whatever `sigma` is. Where should that argument
    go?"""
    return truth + rng.normal(size=(repeats, len(truth)))


@mistake("simulate", credit=0.4)
def sigma_as_the_mean(
    truth: np.ndarray, sigma: float, repeats: int, rng: np.random.Generator
) -> np.ndarray:
    """Your noise has mean σ and standard deviation 1. What is the first argument of
    `rng.normal`?"""
    return truth + rng.normal(sigma, size=(repeats, len(truth)))


@mistake("simulate", credit=0.4)
def truth_left_out(
    truth: np.ndarray, sigma: float, repeats: int, rng: np.random.Generator
) -> np.ndarray:
    """This is the noise alone, centred on 0. What should each value be centred on?"""
    return rng.normal(0, sigma, (repeats, len(truth)))


@mistake("simulate", credit=0.5)
def truth_added_twice(
    truth: np.ndarray, sigma: float, repeats: int, rng: np.random.Generator
) -> np.ndarray:
    """Your values are centred on twice the truth. If the draws are already centred on it, need it
    be added?"""
    return truth + rng.normal(truth, sigma, (repeats, len(truth)))


@mistake("simulate", credit=0.3)
def noise_from_zero_to_sigma(
    truth: np.ndarray, sigma: float, repeats: int, rng: np.random.Generator
) -> np.ndarray:
    """Your noise is spread evenly from 0 to σ, so it is never negative. Which of `rng`'s methods is
    Gaussian?"""
    return truth + sigma * rng.random((repeats, len(truth)))


@mistake("simulate", credit=0.5)
def noise_piles_up(
    truth: np.ndarray, sigma: float, repeats: int, rng: np.random.Generator
) -> np.ndarray:
    """Each row adds its noise to the row before, so the rows wander ever further off. What should
    each start from?"""
    return truth + np.cumsum(rng.normal(0, sigma, (repeats, len(truth))), axis=0)


@mistake("simulate", credit=0.5)
def sets_in_columns(
    truth: np.ndarray, sigma: float, repeats: int, rng: np.random.Generator
) -> np.ndarray:
    """Your table has a row for each point and a column for each repeat. Which way round was it
    asked for?"""
    return rng.normal(truth, sigma, (repeats, len(truth))).T


@mistake("simulate", credit=0.3)
def one_set_only(
    truth: np.ndarray, sigma: float, repeats: int, rng: np.random.Generator
) -> np.ndarray:
    """You returned a single row of n values. Where does `repeats` come in?"""
    return rng.normal(truth, sigma)


@mistake("simulate", credit=0.6)
def other_draws(
    truth: np.ndarray, sigma: float, repeats: int, rng: np.random.Generator
) -> np.ndarray:
    """Your noise has about the right mean and spread, but it is not what `rng.normal` gives with
    one draw for each entry. Does all of it come from the `rng` that was passed in, with no draw
    thrown away?"""
    return np.random.default_rng(0).normal(truth, sigma, (repeats, len(truth)))


@mistake("refit", credit=0.75)
def fits_in_columns(x: np.ndarray, Y: np.ndarray, degree: int, x_new: np.ndarray) -> np.ndarray:
    """The predictions are right, but each fit runs down a column. What should a row stand for?"""
    return refit(x, Y, degree, x_new).T


@mistake("refit", credit=0.5)
def read_at_training_points(
    x: np.ndarray, Y: np.ndarray, degree: int, x_new: np.ndarray
) -> np.ndarray:
    """These are the fitted values at `x`. Where were the predictions wanted?"""
    return refit(x, Y, degree, x)


@mistake("refit", credit=0.4)
def coefficients_returned(
    x: np.ndarray, Y: np.ndarray, degree: int, x_new: np.ndarray
) -> np.ndarray:
    """These are each polynomial's coefficients. What turns them into predictions at `x_new`?"""
    return np.array([np.polyfit(x, y, degree) for y in Y])


@mistake("refit", credit=0.4)
def first_set_every_time(
    x: np.ndarray, Y: np.ndarray, degree: int, x_new: np.ndarray
) -> np.ndarray:
    """Every row is the fit to the first training set. Does the row of `Y` change as your loop goes
    round?"""
    return refit(x, Y[[0] * len(Y)], degree, x_new)


@mistake("refit", credit=0.4)
def last_set_every_time(x: np.ndarray, Y: np.ndarray, degree: int, x_new: np.ndarray) -> np.ndarray:
    """Every row is the fit to the last training set. Is each curve read before the next one
    replaces it?"""
    return refit(x, Y[[-1] * len(Y)], degree, x_new)


@mistake("refit", credit=0.3)
def only_the_first_fit(x: np.ndarray, Y: np.ndarray, degree: int, x_new: np.ndarray) -> np.ndarray:
    """This is the first training set's fit alone. Does the function return before the loop has
    ended?"""
    return refit(x, Y, degree, x_new)[0]


@mistake("refit", credit=0.3)
def only_the_last_fit(x: np.ndarray, Y: np.ndarray, degree: int, x_new: np.ndarray) -> np.ndarray:
    """This is the last training set's fit alone. Where are the earlier ones kept?"""
    return refit(x, Y, degree, x_new)[-1]


@mistake("refit", credit=0.4)
def fits_averaged(x: np.ndarray, Y: np.ndarray, degree: int, x_new: np.ndarray) -> np.ndarray:
    """This is the average of the fits, which hides how they differ. How many rows should there
    be?"""
    return refit(x, Y, degree, x_new).mean(axis=0)


@mistake("refit", credit=0.6)
def degree_one_too_high(x: np.ndarray, Y: np.ndarray, degree: int, x_new: np.ndarray) -> np.ndarray:
    """Your polynomials are of one degree more than was asked. Does `np.polyfit` take the highest
    power, or the number of coefficients?"""
    return refit(x, Y, degree + 1, x_new)


@mistake("refit", credit=0.5)
def coefficients_reversed(
    x: np.ndarray, Y: np.ndarray, degree: int, x_new: np.ndarray
) -> np.ndarray:
    """Your curves have the right coefficients on the wrong powers. Does `np.polyfit` give the
    highest power first, or the constant?"""
    return np.array([np.polyval(np.polyfit(x, y, degree)[::-1], x_new) for y in Y])


@mistake("refit", credit=0.4)
def polyval_arguments_swapped(
    x: np.ndarray, Y: np.ndarray, degree: int, x_new: np.ndarray
) -> np.ndarray:
    """You used `x_new` as the coefficients, and the coefficients as the points. Which does
    `np.polyval` take first?"""
    return np.array([np.polyval(x_new, np.polyfit(x, y, degree)) for y in Y])


@mistake("refit", credit=0.6)
def stored_as_integers(x: np.ndarray, Y: np.ndarray, degree: int, x_new: np.ndarray) -> np.ndarray:
    """With whole numbers going in, your predictions lose their fractions. What dtype does the array
    that holds them have?"""
    return refit(x, Y, degree, x_new).astype(Y.dtype)


@mistake("refit", credit=0.4)
def x_fitted_on_y(x: np.ndarray, Y: np.ndarray, degree: int, x_new: np.ndarray) -> np.ndarray:
    """Your curves predict x from y. Which of the two does `np.polyfit` take first?"""
    return np.array([np.polyval(np.polyfit(y, x, degree), x_new) for y in Y])


@mistake("refit", credit=0.6)
def fits_reshaped(x: np.ndarray, Y: np.ndarray, degree: int, x_new: np.ndarray) -> np.ndarray:
    """The predictions are right, but each row mixes several fits. Does `reshape` turn columns into
    rows, or only cut the same run of numbers anew?"""
    return refit(x, Y, degree, x_new).T.reshape(len(Y), -1)
