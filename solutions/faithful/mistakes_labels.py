"""Loops over `range(len(x))`, which work until the rows have other labels."""

import pandas as pd

from betahat.course.authoring import mistake

from .solution import fit_line, log_likelihood, predict, rss, slope_through_origin


def by_label(column: pd.Series) -> pd.Series:
    return pd.Series([column[i] for i in range(len(column))])


@mistake("predict", credit=0.75)
def predictions_by_label(x: pd.Series, intercept: float, slope: float) -> pd.Series:
    """This is right when the rows are labelled 0, 1, 2, …, but it asks for a row labelled 0 where
    there is none. Square brackets on a Series look up labels. Could you loop over the values
    themselves, or do without a loop?"""
    return predict(by_label(x), intercept, slope)


@mistake("rss", credit=0.75)
def squares_by_label(x: pd.Series, y: pd.Series, intercept: float, slope: float) -> float:
    """This is right when the rows are labelled 0, 1, 2, …, but it asks for a row labelled 0 where
    there is none. Square brackets on a Series look up labels. How else could you pair each x with
    its y?"""
    return rss(by_label(x), by_label(y), intercept, slope)


@mistake("slope_through_origin", credit=0.75)
def products_by_label(x: pd.Series, y: pd.Series) -> float:
    """This is right when the rows are labelled 0, 1, 2, …, but it asks for a row labelled 0 where
    there is none. Square brackets on a Series look up labels. Could you multiply whole Series at
    once?"""
    return slope_through_origin(by_label(x), by_label(y))


@mistake("fit_line", credit=0.75)
def centred_by_label(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    """This is right when the rows are labelled 0, 1, 2, …, but it asks for a row labelled 0 where
    there is none. Square brackets on a Series look up labels. Could you centre a whole Series at
    once?"""
    return fit_line(by_label(x), by_label(y))


@mistake("log_likelihood", credit=0.75)
def terms_by_label(
    x: pd.Series, y: pd.Series, intercept: float, slope: float, sigma: float
) -> float:
    """This is right when the rows are labelled 0, 1, 2, …, but it asks for a row labelled 0 where
    there is none. Square brackets on a Series look up labels. Could you find all the residuals at
    once?"""
    return log_likelihood(by_label(x), by_label(y), intercept, slope, sigma)
