"""Wrong answers on choosing lambda and on leakage. Each docstring is what the student is told."""

import numpy as np
import pandas as pd

from betahat.course.authoring import mistake

from .mistakes_scoring import others, training_misses
from .solution import cv_error, dev_error, honest_error, ridge_predict, top_genes


def scaled_like(X: pd.DataFrame, model: pd.DataFrame, ddof: int = 0) -> pd.DataFrame:
    return (X - model.mean()) / model.std(ddof=ddof)


def screened(X: pd.DataFrame, y: pd.Series, fold: np.ndarray, m: int) -> pd.DataFrame:
    train = others(y, fold)
    return X.iloc[:, top_genes(X.iloc[train], y.iloc[train], m)]


def curve(X: pd.DataFrame, y: pd.Series, lams: np.ndarray, folds: list) -> np.ndarray:
    return np.array([cv_error(X, y, lam, folds) for lam in lams])


@mistake("choose_lambda", credit=0.5)
def largest_error(X: pd.DataFrame, y: pd.Series, lams: np.ndarray, folds: list) -> tuple:
    """The errors are right, but you pick the penalty with the largest. Is a high error good?"""
    errors = curve(X, y, lams, folds)
    return lams[errors.argmax()], errors


@mistake("choose_lambda", credit=0.6)
def position_returned(X: pd.DataFrame, y: pd.Series, lams: np.ndarray, folds: list) -> tuple:
    """The errors are right, but you return the position of the least. Which penalty is there?"""
    errors = curve(X, y, lams, folds)
    return errors.argmin(), errors


@mistake("choose_lambda", credit=0.5)
def least_error_returned(X: pd.DataFrame, y: pd.Series, lams: np.ndarray, folds: list) -> tuple:
    """The errors are right, but you return the least error itself. Which penalty gave it?"""
    errors = curve(X, y, lams, folds)
    return errors.min(), errors


@mistake("choose_lambda", credit=0.4)
def last_penalty(X: pd.DataFrame, y: pd.Series, lams: np.ndarray, folds: list) -> tuple:
    """The errors are right, but you always pick the last penalty. If you track the best error so
    far, is it ever updated?"""
    return lams[-1], curve(X, y, lams, folds)


@mistake("choose_lambda", credit=0.6)
def compared_with_first(X: pd.DataFrame, y: pd.Series, lams: np.ndarray, folds: list) -> tuple:
    """The errors are right, but you pick a later penalty than the best, one that only beats some
    of the others. Is each error compared with the least so far, and is that kept up to date?"""
    errors = curve(X, y, lams, folds)
    return lams[errors <= errors[0]][-1], errors


@mistake("choose_lambda", credit=0.75)
def pair_swapped(X: pd.DataFrame, y: pd.Series, lams: np.ndarray, folds: list) -> tuple:
    """Both parts are right, but the errors come first. Which order does the exercise ask for?"""
    errors = curve(X, y, lams, folds)
    return errors, lams[errors.argmin()]


@mistake("choose_lambda", credit=0.6)
def errors_not_returned(X: pd.DataFrame, y: pd.Series, lams: np.ndarray, folds: list) -> float:
    """That is the right penalty, but it comes alone. What else does the caller need, to draw the
    curve?"""
    return lams[curve(X, y, lams, folds).argmin()]


@mistake("choose_lambda", credit=0.6)
def only_least_error(X: pd.DataFrame, y: pd.Series, lams: np.ndarray, folds: list) -> tuple:
    """That is the right penalty, but with only its own error. How many errors should there be?"""
    errors = curve(X, y, lams, folds)
    return lams[errors.argmin()], errors.min()


@mistake("choose_lambda", credit=0.2)
def by_training_error(X: pd.DataFrame, y: pd.Series, lams: np.ndarray, folds: list) -> tuple:
    """These are training errors, so the smallest penalty always wins. What are `folds` for?"""
    errors = np.array([np.mean(training_misses(X, y, lam) ** 2) for lam in lams])
    return lams[errors.argmin()], errors


@mistake("honest_error", credit=0.3)
def screened_before_the_split(
    X: pd.DataFrame, y: pd.Series, lam: float, folds: list, m: int
) -> float:
    """Your columns are chosen on all the rows, so the held-out y values still have a say. Which
    rows should `top_genes` see?"""
    return honest_error(X.iloc[:, top_genes(X, y, m)], y, lam, folds, m)


@mistake("honest_error", credit=0.6)
def scaled_before_the_split(
    X: pd.DataFrame, y: pd.Series, lam: float, folds: list, m: int
) -> float:
    """The columns are chosen honestly, but your means and standard deviations include the
    held-out rows. Which rows may they be learnt from?"""
    Z = scaled_like(X, X)
    return sum(len(f) * dev_error(screened(Z, y, f, m), y, lam, f) for f in folds) / len(y)


@mistake("honest_error", credit=0.1)
def both_before_the_split(X: pd.DataFrame, y: pd.Series, lam: float, folds: list, m: int) -> float:
    """The columns are chosen and scaled on all the rows, and only ridge is refitted. Which of the
    three steps learn something from the data?"""
    return cv_error(scaled_like(X, X).iloc[:, top_genes(X, y, m)], y, lam, folds)


@mistake("honest_error", credit=0.5)
def never_scaled(X: pd.DataFrame, y: pd.Series, lam: float, folds: list, m: int) -> float:
    """The columns are chosen honestly, but reach ridge unscaled. What is the second step?"""
    return sum(len(f) * dev_error(screened(X, y, f, m), y, lam, f) for f in folds) / len(y)


@mistake("honest_error", credit=0.3)
def never_screened(X: pd.DataFrame, y: pd.Series, lam: float, folds: list, m: int) -> float:
    """Every column reaches ridge, whatever `m` is. Where are the chosen columns picked out?"""
    return honest_error(X, y, lam, folds, X.shape[1])


@mistake("honest_error", credit=0.75)
def sample_deviation(X: pd.DataFrame, y: pd.Series, lam: float, folds: list, m: int) -> float:
    """Nothing leaks, but your standard deviations divide by one less than the number of training
    rows, as pandas' do by default. Which `ddof` does the exercise ask for?"""
    tables = [screened(scaled_like(X, X.iloc[others(y, f)], 1), y, f, m) for f in folds]
    return sum(len(f) * dev_error(Z, y, lam, f) for Z, f in zip(tables, folds)) / len(y)


@mistake("honest_error", credit=0.5)
def held_out_scaled_by_itself(
    X: pd.DataFrame, y: pd.Series, lam: float, folds: list, m: int
) -> float:
    """The held-out rows are scaled by their own means and standard deviations, so they are not in
    the units that the fit learnt. Whose numbers should scale them?"""
    total = 0.0
    for fold in folds:
        kept, train = screened(X, y, fold, m), others(y, fold)
        old, new = (scaled_like(kept.iloc[rows], kept.iloc[rows]) for rows in (train, fold))
        total += np.sum((y.iloc[fold] - ridge_predict(old, y.iloc[train], new, lam)) ** 2)
    return total / len(y)


@mistake("honest_error", credit=0.75)
def honest_folds_weighted_equally(
    X: pd.DataFrame, y: pd.Series, lam: float, folds: list, m: int
) -> float:
    """Nothing leaks, but you average the folds' means. How did `cv_error` weigh unequal folds?"""
    return sum(honest_error(X, y, lam, [f], m) * len(y) / len(f) for f in folds) / len(folds)


@mistake("honest_error", credit=0.5)
def held_out_not_scaled(X: pd.DataFrame, y: pd.Series, lam: float, folds: list, m: int) -> float:
    """The training rows are scaled, but the held-out rows reach the fit in their old units. Are
    they scaled too, with the means and deviations that the training rows had before scaling?"""
    total = 0.0
    for fold in folds:
        kept, train = screened(X, y, fold, m), others(y, fold)
        old = scaled_like(kept.iloc[train], kept.iloc[train])
        predicted = ridge_predict(old, y.iloc[train], kept.iloc[fold], lam)
        total += np.sum((y.iloc[fold] - predicted) ** 2)
    return total / len(y)
