"""Wrong answers on folds and held-out errors. Each docstring is what the student is told."""

import numpy as np
import pandas as pd

from betahat.course.authoring import mistake

from .solution import cv_error, dev_error, loo_error, ridge_predict


def others(y: pd.Series, held_out: np.ndarray) -> np.ndarray:
    return np.setdiff1d(np.arange(len(y)), held_out)


def misses(
    X: pd.DataFrame, y: pd.Series, lam: float, fit_on: np.ndarray, score_on: np.ndarray
) -> np.ndarray:
    rows, actual = np.asarray(X), np.asarray(y)
    return actual[score_on] - ridge_predict(rows[fit_on], actual[fit_on], rows[score_on], lam)


def held_out_misses(X: pd.DataFrame, y: pd.Series, lam: float, folds: list) -> np.ndarray:
    return np.concatenate([misses(X, y, lam, others(y, fold), fold) for fold in folds])


def training_misses(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    return np.asarray(y) - ridge_predict(X, y, X, lam)


@mistake("dev_error", credit=0.25)
def scored_on_training_rows(
    X: pd.DataFrame, y: pd.Series, lam: float, held_out: np.ndarray
) -> float:
    """You fit to the right rows, but score on those same rows. Which has the fit not seen?"""
    return np.mean(misses(X, y, lam, others(y, held_out), others(y, held_out)) ** 2)


@mistake("dev_error", credit=0.25)
def fitted_to_every_row(X: pd.DataFrame, y: pd.Series, lam: float, held_out: np.ndarray) -> float:
    """You score the held-out rows, but the fit has seen them. Which rows should it be given?"""
    return np.mean(training_misses(X, y, lam)[held_out] ** 2)


@mistake("dev_error", credit=0)
def nothing_held_out(X: pd.DataFrame, y: pd.Series, lam: float, held_out: np.ndarray) -> float:
    """This is the training error of a fit to every row. Where should `held_out` come in?"""
    return np.mean(training_misses(X, y, lam) ** 2)


@mistake("dev_error", credit=0.4)
def roles_swapped(X: pd.DataFrame, y: pd.Series, lam: float, held_out: np.ndarray) -> float:
    """You fit to the held-out rows and score on the rest. What are they held out of?"""
    return np.mean(misses(X, y, lam, held_out, others(y, held_out)) ** 2)


@mistake("dev_error", credit=0.25)
def only_held_out_rows(X: pd.DataFrame, y: pd.Series, lam: float, held_out: np.ndarray) -> float:
    """You both fit and score on the held-out rows. What are the other rows for?"""
    return np.mean(misses(X, y, lam, held_out, held_out) ** 2)


@mistake("dev_error", credit=0.5)
def positions_inverted(X: pd.DataFrame, y: pd.Series, lam: float, held_out: np.ndarray) -> float:
    """Your training rows are the held-out positions counted from the far end. That is what `~`
    does to whole numbers. On what kind of array does it mean "all the others"?"""
    return np.mean(misses(X, y, lam, ~held_out, held_out) ** 2)


@mistake("dev_error", credit=0.7)
def summed(X: pd.DataFrame, y: pd.Series, lam: float, held_out: np.ndarray) -> float:
    """This is the sum of the held-out squared errors. What would make it comparable between
    held-out sets of different sizes?"""
    return len(held_out) * dev_error(X, y, lam, held_out)


@mistake("dev_error", credit=0.7)
def rooted(X: pd.DataFrame, y: pd.Series, lam: float, held_out: np.ndarray) -> float:
    """This is the square root of the mean squared error. Does the formula take a root?"""
    return np.sqrt(dev_error(X, y, lam, held_out))


@mistake("dev_error", credit=0.6)
def divided_by_every_row(X: pd.DataFrame, y: pd.Series, lam: float, held_out: np.ndarray) -> float:
    """The held-out squared errors are divided by the number of all the rows. How many errors did
    you add up?"""
    return len(held_out) * dev_error(X, y, lam, held_out) / len(y)


@mistake("dev_error", credit=0.5)
def absolute_errors(X: pd.DataFrame, y: pd.Series, lam: float, held_out: np.ndarray) -> float:
    """This is the mean absolute error. What does the formula do to each miss?"""
    return np.mean(np.abs(held_out_misses(X, y, lam, [held_out])))


@mistake("dev_error", credit=0.5)
def squared_after_averaging(
    X: pd.DataFrame, y: pd.Series, lam: float, held_out: np.ndarray
) -> float:
    """You square the average miss, so misses of opposite signs cancel. Which comes first, the
    square or the mean?"""
    return np.mean(held_out_misses(X, y, lam, [held_out])) ** 2


@mistake("dev_error", credit=0.5)
def variance_of_misses(X: pd.DataFrame, y: pd.Series, lam: float, held_out: np.ndarray) -> float:
    """This is the variance of the misses, which takes off their mean before squaring. If every
    prediction were 5 too high, what should the error be?"""
    return np.var(held_out_misses(X, y, lam, [held_out]))


@mistake("dev_error", credit=0.6)
def labels_for_positions(X: pd.DataFrame, y: pd.Series, lam: float, held_out: np.ndarray) -> float:
    """You hold out the rows with those labels, which works only while the index is 0, 1, 2, ….
    How does pandas pick rows by position?"""
    predicted = ridge_predict(X.drop(held_out), y.drop(held_out), X.loc[held_out], lam)
    return np.mean((y.loc[held_out] - predicted) ** 2)


@mistake("dev_error", credit=0.6)
def dropped_by_label(X: pd.DataFrame, y: pd.Series, lam: float, held_out: np.ndarray) -> float:
    """You score rows by position, but remove them from the training set by label, as `drop` does.
    When the two differ, which rows does the fit see?"""
    predicted = ridge_predict(X.drop(held_out), y.drop(held_out), X.iloc[held_out], lam)
    return np.mean((y.iloc[held_out] - predicted) ** 2)


@mistake("dev_error", credit=0.6)
def two_orders(X: pd.DataFrame, y: pd.Series, lam: float, held_out: np.ndarray) -> float:
    """It works only when `held_out` is sorted: otherwise predictions meet the wrong y values. A
    mask gives rows in the table's order. Do you pick the rows of X and of y in the same way?"""
    predicted = y.to_numpy()[np.sort(held_out)] - held_out_misses(X, y, lam, [np.sort(held_out)])
    return np.mean((y.to_numpy()[held_out] - predicted) ** 2)


@mistake("kfold", credit=0.5)
def remainder_left_out(n: int, k: int) -> list[np.ndarray]:
    """When k does not divide n, the rows left over are never held out. Where could they go?"""
    return [np.arange(i * (n // k), (i + 1) * (n // k)) for i in range(k)]


@mistake("kfold", credit=0.7)
def remainder_in_one_fold(n: int, k: int) -> list[np.ndarray]:
    """Every row is held out once, but all the leftover rows land in one fold. How could they be
    shared out, to keep the sizes within one of each other?"""
    return np.split(np.arange(n), n // k * np.arange(1, k))


@mistake("kfold", credit=0.6)
def size_rounded_up(n: int, k: int) -> list[np.ndarray]:
    """With the fold size rounded up, the rows run out early, and leave a fold short or empty. How
    many of the folds need the larger size?"""
    return np.split(np.arange(n), -(-n // k) * np.arange(1, k))


@mistake("kfold", credit=0.5)
def remainder_as_more_folds(n: int, k: int) -> list[np.ndarray]:
    """When k does not divide n, the leftover rows make extra folds. How could they join the k
    folds that you have?"""
    return [np.arange(n)[start : start + n // k] for start in range(0, n, n // k)]


@mistake("kfold", credit=0.3)
def folds_of_size_k(n: int, k: int) -> list[np.ndarray]:
    """Your folds hold k rows each, as far as the rows last. What does k count?"""
    return [np.arange(n)[start : start + k] for start in range(0, n, k)]


@mistake("kfold", credit=0.6)
def counted_from_one(n: int, k: int) -> list[np.ndarray]:
    """One row is never held out, and one entry is not a position at all, as when counting from 1
    to n. What are the first and last positions of n rows?"""
    return np.array_split(np.arange(1, n + 1), k)


@mistake("kfold", credit=0.4)
def training_positions(n: int, k: int) -> list[np.ndarray]:
    """With more than two folds, every row is in several of them, as it is in the training sets.
    Which rows should each array list?"""
    return [np.delete(np.arange(n), fold) for fold in np.array_split(np.arange(n), k)]


@mistake("cv_error", credit=0.75)
def folds_weighted_equally(X: pd.DataFrame, y: pd.Series, lam: float, folds: list) -> float:
    """You average the folds' means, so a row in a small fold counts for more than one in a large
    fold. How can every row get the same weight?"""
    return sum(dev_error(X, y, lam, fold) for fold in folds) / len(folds)


@mistake("cv_error", credit=0.5)
def fold_means_added(X: pd.DataFrame, y: pd.Series, lam: float, folds: list) -> float:
    """This is the sum of the folds' means, which grows with the number of folds. What does the
    formula add up, and what does it divide by?"""
    return sum(dev_error(X, y, lam, fold) for fold in folds)


@mistake("cv_error", credit=0.5)
def divided_twice(X: pd.DataFrame, y: pd.Series, lam: float, folds: list) -> float:
    """You add the folds' means and divide by n, so each error is divided twice. How do you get a
    fold's sum from its mean?"""
    return sum(dev_error(X, y, lam, fold) for fold in folds) / len(y)


@mistake("cv_error", credit=0.7)
def never_divided(X: pd.DataFrame, y: pd.Series, lam: float, folds: list) -> float:
    """This is the sum of all n squared errors. What turns it into their mean?"""
    return len(y) * cv_error(X, y, lam, folds)


@mistake("cv_error", credit=0.6)
def divided_by_k(X: pd.DataFrame, y: pd.Series, lam: float, folds: list) -> float:
    """The sum of the squared errors is divided by the number of folds. How many errors are in
    that sum?"""
    return len(y) * cv_error(X, y, lam, folds) / len(folds)


@mistake("cv_error", credit=0.3)
def first_fold_only(X: pd.DataFrame, y: pd.Series, lam: float, folds: list) -> float:
    """This is the error of the first fold alone. Is your `return` inside the loop?"""
    return dev_error(X, y, lam, folds[0])


@mistake("cv_error", credit=0.3)
def last_fold_only(X: pd.DataFrame, y: pd.Series, lam: float, folds: list) -> float:
    """This is the error of the last fold alone. Does each turn of the loop add to the total, or
    replace it?"""
    return dev_error(X, y, lam, folds[-1])


@mistake("cv_error", credit=0.2)
def one_fit_for_all_folds(X: pd.DataFrame, y: pd.Series, lam: float, folds: list) -> float:
    """This is the training error: each row is predicted by a fit that has seen it. How many fits
    do k folds need?"""
    return np.mean(training_misses(X, y, lam) ** 2)


@mistake("cv_error", credit=0.5)
def predictions_out_of_order(X: pd.DataFrame, y: pd.Series, lam: float, folds: list) -> float:
    """Your predictions are in the order of the folds, but are compared with y in its own order.
    Which row does each prediction belong to?"""
    predicted = y.to_numpy()[np.concatenate(folds)] - held_out_misses(X, y, lam, folds)
    return np.mean((y - predicted) ** 2)


@mistake("cv_error", credit=0.4)
def own_folds(X: pd.DataFrame, y: pd.Series, lam: float, folds: list) -> float:
    """You cut the rows into consecutive blocks of your own. Which rows does `folds` ask for?"""
    return cv_error(X, y, lam, np.array_split(np.arange(len(y)), len(folds)))


@mistake("loo_error", credit=0.75)
def averaged(X: pd.DataFrame, y: pd.Series, lam: float) -> float:
    """This is the mean of the n squared errors. Is the formula here a mean or a sum?"""
    return loo_error(X, y, lam) / len(y)


@mistake("loo_error", credit=0.2)
def row_not_left_out(X: pd.DataFrame, y: pd.Series, lam: float) -> float:
    """This is the RSS of one fit to every row. Which row must be missing when you predict row
    i?"""
    return np.sum(training_misses(X, y, lam) ** 2)


@mistake("loo_error", credit=0.6)
def last_row_skipped(X: pd.DataFrame, y: pd.Series, lam: float) -> float:
    """The last row's error is missing. Each fit has n − 1 rows, but how many fits are there?"""
    return sum(dev_error(X, y, lam, np.array([i])) for i in range(len(y) - 1))


@mistake("loo_error", credit=0.6)
def first_row_skipped(X: pd.DataFrame, y: pd.Series, lam: float) -> float:
    """The first row's error is missing. The formula counts from 1. Where does Python start?"""
    return sum(dev_error(X, y, lam, np.array([i])) for i in range(1, len(y)))


@mistake("loo_error", credit=0.5)
def squared_twice(X: pd.DataFrame, y: pd.Series, lam: float) -> float:
    """You add up the fourth powers of the misses. Is what you square already a squared error?"""
    return sum(dev_error(X, y, lam, np.array([i])) ** 2 for i in range(len(y)))


@mistake("loo_error", credit=0.5)
def sizes_added(X: pd.DataFrame, y: pd.Series, lam: float) -> float:
    """You add up the sizes of the misses. What does the formula do to each one first?"""
    return sum(dev_error(X, y, lam, np.array([i])) ** 0.5 for i in range(len(y)))


@mistake("loo_error", credit=0.6)
def left_out_by_label(X: pd.DataFrame, y: pd.Series, lam: float) -> float:
    """You look a row up by its label, which fails when the index is not 0, 1, 2, …. How does
    pandas pick rows by position?"""
    predicted = [ridge_predict(X.drop(i), y.drop(i), X.iloc[[i]], lam)[0] for i in range(len(y))]
    return np.sum((y - predicted) ** 2)
