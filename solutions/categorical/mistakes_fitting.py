"""Wrong fits and predictions that learners give. Each docstring is what they are told."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from betahat.course.authoring import mistake

from .solution import (
    as_numbers,
    coded_design,
    dummy_code,
    levels_of,
    lm,
    ordinal_code,
    predict,
    with_levels_of,
)


def is_number(column: pd.Series) -> bool:
    return pd.api.types.is_numeric_dtype(column)


def has_order(column: pd.Series) -> bool:
    return column.dtype == "category" and column.cat.ordered


def fit_with(code: Callable, X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    A = np.column_stack([np.ones(len(X)), *(code(X[name]) for name in X)]).astype(float)
    return np.linalg.lstsq(A, y)[0]


@mistake("lm", credit=0.4)
def no_intercept(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """Your columns are coded rightly, but the fit is forced through the origin, so the intercept
    is missing. What would the baseline's fitted value be without it?"""
    return np.linalg.lstsq(coded_design(X)[:, 1:], y)[0]


@mistake("lm", credit=0.75)
def intercept_last(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """The fit is right, but its intercept comes last. The others may come in any order, but that
    one must be first. Where is your column of ones?"""
    return np.roll(lm(X, y), -1)


@mistake("lm", credit=0.6)
def slopes_only(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """All the other coefficients are right, but the intercept is not among your numbers. Where
    does it get dropped?"""
    return lm(X, y)[1:]


@mistake("lm", credit=0.5)
def fitted_values_for_coefficients(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """These are the best fit's n fitted values. Which numbers produced them?"""
    return coded_design(X) @ lm(X, y)


@mistake("lm", credit=0.4)
def dummy_trap(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """Each unordered column gets a dummy for every level. Those add up to the column of ones, so
    countless fits tie, and your solver picked one. Which level needs no dummy?"""
    return fit_with(
        lambda c: as_numbers(c) if is_number(c) or has_order(c) else pd.get_dummies(c), X, y
    )


@mistake("lm", credit=0.25)
def dummy_trap_for_every_category(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """Every level of every category gets a dummy, ordered or not. A column's k dummies add up to
    the column of ones, so countless fits tie. How many columns should k levels give?"""
    return fit_with(lambda c: c if is_number(c) else pd.get_dummies(c), X, y)


@mistake("lm", credit=0.6)
def order_ignored(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """Ordered categories get ordinary dummies, so their coefficients are gaps from the lowest
    level, and not steps. How can your code tell that a column is ordered?"""
    return fit_with(lambda c: c if is_number(c) else dummy_code(c), X, y)


@mistake("lm", credit=0.6)
def every_categorical_ordered(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """Every column of the categorical type is coded cumulatively, even one that has no order. Does
    having that type make a column ordered?"""
    return lm(X.apply(lambda c: c.cat.as_ordered() if c.dtype == "category" else c), y)


@mistake("lm", credit=0.4)
def everything_cumulative(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """Text and unordered categories are coded cumulatively too, as if 'red' were a step up from
    'blue'. Which columns have an order?"""
    return fit_with(
        lambda c: c if is_number(c) else ordinal_code(c.astype("category").cat.as_ordered()), X, y
    )


@mistake("lm", credit=0.2)
def categories_as_one_number(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """Each category goes in as one column, numbered 0, 1, 2, …, which forces its levels onto a
    line. How many coefficients do k levels need?"""
    return fit_with(lambda c: c if is_number(c) else pd.Categorical(c).codes, X, y)


@mistake("lm", credit=0.5)
def ordered_as_one_number(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """An ordered category goes in as one column of positions, which makes all its steps the same
    height. Which of your functions gives each step a column?"""
    return fit_with(lambda c: c.cat.codes if has_order(c) else as_numbers(c), X, y)


@mistake("lm", credit=0.6)
def gaps_from_the_last_level(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """The fitted values are right, but your dummies' coefficients are gaps from the last level.
    Which level is our baseline?"""
    return fit_with(
        lambda c: as_numbers(c) if is_number(c) or has_order(c) else pd.get_dummies(c).iloc[:, :-1],
        X,
        y,
    )


@mistake("lm", credit=0.6)
def first_row_as_baseline(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """The fitted values are right, but your dummies' baseline is whichever level the first row
    has. Which of your functions settles the order of the levels?"""
    return fit_with(
        lambda c: (
            as_numbers(c)
            if is_number(c) or has_order(c)
            else dummy_code(pd.Series(pd.factorize(c)[0]))
        ),
        X,
        y,
    )


@mistake("lm", credit=0.7)
def declared_baseline_ignored(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """For an unordered category, your baseline is the first level in the alphabet, and not the
    first that the column declares. Where does it lose its own order?"""
    return fit_with(
        lambda c: as_numbers(c) if is_number(c) or has_order(c) else dummy_code(c.astype(object)),
        X,
        y,
    )


@mistake("lm", credit=0.5)
def steps_in_alphabetical_order(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """An ordered category's steps follow the alphabet, where 'eight' comes before 'two'. Where
    does the column lose its own order?"""
    return lm(X.apply(lambda c: c.cat.reorder_categories(sorted(set(c))) if has_order(c) else c), y)


@mistake("lm", credit=0.1)
def categories_left_out(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """Yours is the fit on the numeric columns alone. Where do the coded columns join them?"""
    return lm(X[[name for name in X if is_number(X[name])]], y)


@mistake("lm", credit=0.4)
def numbers_left_out(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """Yours is the fit on the categories alone. What happens to a column that needs no coding?"""
    return lm(X[[name for name in X if not is_number(X[name])]], y)


@mistake("lm", credit=0.5)
def text_left_out(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """Columns of plain text never reach your fit. Here their dtype is `object`, which is neither
    numeric nor categorical. Which of your branches should take them?"""
    return lm(X[[name for name in X if is_number(X[name]) or X[name].dtype == "category"]], y)


@mistake("lm", credit=0.75)
def booleans_left_out(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """A True/False column never reaches your fit. It is a dummy already. Which of your branches
    should take it?"""
    return lm(X.select_dtypes(exclude=bool), y)


@mistake("lm", credit=0.5)
def text_left_uncoded(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """A column of text reaches the arithmetic without being coded. Here its dtype is `object`,
    which is neither numeric nor categorical. Which of your branches takes it?"""
    return fit_with(lambda c: as_numbers(c) if c.dtype == "category" else c.astype(float), X, y)


@mistake("lm", credit=0.3)
def numbers_coded_too(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """Numeric columns are dummy-coded too, with a column for every distinct value. Which columns
    should go in as they are?"""
    return fit_with(lambda c: ordinal_code(c) if has_order(c) else dummy_code(c), X, y)


@mistake("lm", credit=0.6)
def whole_numbers_coded(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """A plain column of whole numbers gets dummies, as if it were a category. Are floats the only
    numeric type?"""
    return fit_with(lambda c: dummy_code(c) if c.dtype.kind == "i" else as_numbers(c), X, y)


@mistake("lm", credit=0.6)
def numbered_category_left_uncoded(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """A categorical column whose levels are numbers goes in as one numeric column. Should its
    values decide how it is treated, or its type?"""
    return fit_with(
        lambda c: as_numbers(c) if isinstance(c.iloc[0], str) else c.astype(float), X, y
    )


@mistake("lm", credit=0.5)
def cut_to_integers(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """The numeric columns lose their fractions before the fit. Does a conversion that was meant
    for the dummies reach the whole table?"""
    return np.linalg.lstsq(coded_design(X).astype(int), y)[0]


@mistake("lm", credit=0.5)
def array_of_objects(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """Your design matrix holds Python objects, not floats. pandas makes such an array when
    True/False columns, like those of `get_dummies`, sit beside numbers. What are your dtypes?"""
    parts = [
        ordinal_code(X[name]) if has_order(X[name]) else pd.get_dummies(X[[name]], drop_first=True)
        for name in X
    ]
    A = pd.concat([pd.DataFrame(part, X.index) for part in [np.ones(len(X)), *parts]], axis=1)
    return np.linalg.lstsq(A.to_numpy(), y)[0]


def with_raw_text(X: pd.DataFrame) -> np.ndarray:
    parts = [as_numbers(X[name]) if X[name].dtype == "category" else X[name] for name in X]
    return np.column_stack([np.ones(len(X)), *parts])


@mistake("lm", credit=0.5)
def text_handed_to_lstsq(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """It crashes only when X has a column of text, which does not end up as floats. Here its
    dtype is `object`, not `str` or `category`. Which of your branches takes it?"""
    return np.linalg.lstsq(with_raw_text(X), y)[0]


@mistake("lm", credit=0.5)
def text_multiplied(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """A column of text reaches a product without being coded. Here its dtype is `object`, not
    `str` or `category`. Which of your branches takes it?"""
    A = with_raw_text(X)
    return np.linalg.solve(A.T @ A, A.T @ y)


@mistake("lm", credit=0.75)
def all_that_lstsq_returns(X: pd.DataFrame, y: pd.Series) -> tuple:
    """The fit is right, but you return all four results of `lstsq`. Which of them holds the
    coefficients?"""
    return np.linalg.lstsq(coded_design(X), y)


def matched(X: pd.DataFrame, new: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame({name: with_levels_of(X[name], new[name]) for name in X})


@mistake("predict", credit=0.2)
def levels_learnt_again(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> np.ndarray:
    """You code `new` by its own levels, so its columns are not the ones that the coefficients were
    fitted to. Which table should the levels come from?"""
    return coded_design(new) @ lm(X, y)


@mistake("predict", credit=0.4)
def levels_learnt_again_after_a_check(
    X: pd.DataFrame, y: pd.Series, new: pd.DataFrame
) -> np.ndarray:
    """Unseen levels are refused, but `new` is then coded by its own levels, so its columns are not
    the ones that were fitted. Which table should the levels come from?"""
    matched(X, new)
    return coded_design(new) @ lm(X, y)


@mistake("predict", credit=0.6)
def unseen_level_as_baseline(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> np.ndarray:
    """A level that X never had is coded as all zeros, so it silently gets the baseline's
    prediction. How could you notice it, and raise `ValueError`?"""
    for name in X:
        if not is_number(X[name]):
            levels = levels_of(X[name])
            new = new.assign(**{name: [v if v in levels else levels[0] for v in new[name]]})
    return predict(X, y, new)


@mistake("predict", credit=0.5)
def order_lost_in_new_rows(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> np.ndarray:
    """An ordered category is fitted as steps, but its new rows get ordinary dummies, so each
    climbs only its last step. What must the new column take from X, besides the levels?"""
    alike = matched(X, new).apply(lambda c: c.cat.as_unordered() if has_order(c) else c)
    return coded_design(alike) @ lm(X, y)


@mistake("predict", credit=0.5)
def intercept_not_added(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> np.ndarray:
    """Every prediction is off by exactly the intercept. Do the new rows get their ones?"""
    return predict(X, y, new) - lm(X, y)[0]


@mistake("predict", credit=0.2)
def old_rows_predicted(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> np.ndarray:
    """These are the fitted values for the rows of X. Which rows were you asked about?"""
    matched(X, new)
    return coded_design(X) @ lm(X, y)


@mistake("predict", credit=0.5)
def baseline_dropped_from_new_rows(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> np.ndarray:
    """The first level among the new rows is taken for the baseline, and gets the baseline's
    prediction, even when X's baseline is another. Which table decides the level to drop?"""
    matched(X, new)
    old = pd.get_dummies(X, drop_first=True, dtype=float)
    coded = pd.get_dummies(new, drop_first=True, dtype=float)
    return coded_design(coded.reindex(columns=old.columns, fill_value=0)) @ lm(old, y)


@mistake("predict", credit=0.7)
def error_returned(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> np.ndarray | ValueError:
    """Your predictions are right, but for an unseen level you hand back a value, and the caller
    carries on. Which keyword stops a function with an error?"""
    try:
        return predict(X, y, new)
    except ValueError as error:
        return error
