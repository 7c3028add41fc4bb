"""Oracles, hints and model answers."""

import numpy as np
import pandas as pd
from sklearn.preprocessing import OneHotEncoder

from betahat.course.authoring import Exercise, Guess, Written

from ..common import LIBRARIES, least_squares
from . import cases, public


def levels_by_pandas(column: pd.Series) -> list:
    return list(pd.Categorical(column).categories)


def dummies_by_scikit_learn(column: pd.Series) -> np.ndarray:
    categories = pd.Categorical(column)
    encoder = OneHotEncoder(categories=[list(range(len(categories.categories)))], drop="first")
    return encoder.fit_transform(categories.codes[:, None]).toarray()


def steps_from_dummies(column: pd.Series) -> np.ndarray:
    """A row has reached a level if it is at that one or at any above."""
    return dummies_by_scikit_learn(column)[:, ::-1].cumsum(axis=1)[:, ::-1]


def means_by_design(beta: np.ndarray, cumulative: bool) -> np.ndarray:
    one_of_each = pd.Series(range(len(beta)))
    code = steps_from_dummies if cumulative else dummies_by_scikit_learn
    return beta[0] + code(one_of_each) @ beta[1:]


def is_ordered(column: pd.Series) -> bool:
    return bool(getattr(column.dtype, "ordered", False))


def encoded(X: pd.DataFrame) -> dict[str, np.ndarray]:
    """Each coded column, under the name that a student is shown."""
    columns = {}
    for name, column in X.items():
        if column.dtype.kind in "biuf":
            columns[name] = column.to_numpy(dtype=float)
            continue
        sign, code = (
            ("≥", steps_from_dummies) if is_ordered(column) else ("=", dummies_by_scikit_learn)
        )
        names = [f"{name} {sign} {level}" for level in levels_by_pandas(column)[1:]]
        columns.update(zip(names, code(column).T))
    return columns


def fit_by_scikit_learn(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    return least_squares(pd.DataFrame(encoded(X)), y)


def predict_by_stacking(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> np.ndarray:
    """Old and new rows are coded as one table. Predictions do not depend on the coding."""
    both = pd.DataFrame({name: [*X[name], *new[name]] for name in X})
    coded = pd.DataFrame(encoded(both)).to_numpy()
    beta = least_squares(coded[: len(X)], y)
    return beta[0] + coded[len(X) :] @ beta[1:]


def fit_facts(X: pd.DataFrame, y: pd.Series) -> dict[str, object]:
    widths = {name: len(encoded(X[[name]])) for name in X}

    return {"beta": fit_by_scikit_learn(X, y), "widths": widths}


def column_facts(column: pd.Series) -> dict[str, object]:
    return {"levels": [str(level) for level in levels_by_pandas(column)]}


EXERCISES = [
    Exercise(
        "levels_of",
        cases=cases.column_cases,
        oracle=levels_by_pandas,
        returns="a list of the k levels, baseline first",
        off_limits=LIBRARIES,
        facts=column_facts,
        explain=public.which_levels,
        hints=[
            "There are two cases. Start with the test that tells them apart.",
            "A categorical column already knows its levels and their order. Look under `.cat`.",
            "`unique` gives values in the order that it meets them, which depends on the rows.",
        ],
        walkthrough="A categorical column carries its levels with it, even those that no row has. "
        "For any other column we sort, so that shuffling the rows cannot change the baseline.",
    ),
    Exercise(
        "dummy_code",
        cases=cases.column_cases,
        oracle=dummies_by_scikit_learn,
        returns="a matrix of 0s and 1s, with n rows and k − 1 columns",
        off_limits=LIBRARIES,
        facts=column_facts,
        explain=public.which_dummy,
        hints=[
            "Each column of the result asks every row one question. Which levels get a question?",
            "Comparing a Series with one value gives a True or False for every row.",
            "Make a list of columns, then set them side by side.",
        ],
        walkthrough="Each level after the first gives one comparison, and so one column. The "
        "baseline's rows match none of them. We convert to floats because numpy's matrix product "
        "of two True/False arrays is True/False again, and not a count.",
    ),
    Exercise(
        "level_means",
        cases=cases.coefficient_cases,
        oracle=means_by_design,
        returns="k fitted values, one for each level, the first level's first",
        off_limits=LIBRARIES,
        labels=lambda beta, _: [f"level {j}" for j in range(len(beta))],
        explain=public.which_gap,
        hints=[
            "Write out the coded row for level 2 in each coding. Which coefficients meet a 1?",
            "Level 0 gets the intercept alone, in both codings.",
            "One coding needs a running total. The other adds the same number to each of the rest.",
        ],
        walkthrough="A fitted value is the sum of the coefficients that meet a 1. With dummies, "
        "that is the intercept and at most one other. With cumulative coding it is all of them up "
        "to the row's own level.",
    ),
    Exercise(
        "ordinal_code",
        cases=cases.ordinal_cases,
        oracle=steps_from_dummies,
        returns="a matrix of 0s and 1s, with n rows and k − 1 columns",
        off_limits=LIBRARIES,
        facts=column_facts,
        explain=public.which_step,
        hints=[
            "This is `dummy_code` with another question. What does column j ask of a row now?",
            "An ordered column can be compared with one of its levels, and follows its own order. "
            "Plain text follows the alphabet.",
            "A row that is exactly at level j has reached level j.",
        ],
        walkthrough="Only the comparison differs from `dummy_code`. It must be made while the "
        "column is still an ordered category: as text, 'eight' comes before 'two'.",
    ),
    Exercise(
        "lm",
        cases=cases.fit_cases,
        oracle=fit_by_scikit_learn,
        returns="the intercept, then one coefficient for each coded column",
        off_limits=LIBRARIES,
        labels=lambda X, _: ["intercept", *encoded(X)],
        facts=fit_facts,
        summarise=public.in_expected_order,
        explain=public.which_coefficients,
        hints=[
            "First write a helper that turns one column, of any kind, into numbers. You will "
            "want it again for `predict`.",
            "Ask whether the column is numeric first. Only a categorical column has `.cat`, so "
            "check for that before you ask whether it is ordered.",
            "Collect the pieces in a list, with the intercept's column at the front, and set them "
            "side by side. From there it is ordinary least squares.",
        ],
        walkthrough="All that is new is in `as_numbers`. Text is whatever is left after numbers "
        "and categories, so it also works on tables where pandas calls text `str`. The "
        "normal equations would do as well as `lstsq` in the last line.",
    ),
    Exercise(
        "predict",
        cases=cases.prediction_cases,
        oracle=predict_by_stacking,
        returns="one prediction for each row of `new`",
        off_limits=LIBRARIES,
        stretch=True,
        labels=lambda X, y, new: [f"new row {i}" for i in range(len(new))],
        explain=public.which_rows,
        hints=[
            "Each coefficient belongs to a column that was made from X. Whose levels must the "
            "columns for `new` come from?",
            "If you give each column of `new` the same levels as in X, and the same answer to "
            "'is it ordered?', your coding functions do the rest.",
            "Look for unseen values before you convert: `pd.Categorical` does not reliably "
            "refuse them. A difference of two sets finds them.",
        ],
        walkthrough="The levels are part of the fitted model, as much as the coefficients are. "
        "`with_levels_of` hands them to the new rows, so that each coefficient meets the column "
        "that it was fitted to, even when that column is all zeros.",
    ),
    Guess(
        "guess_two_estimates",
        right="c",
        choices={
            "a": "That needs an intercept that stands for the average car. But which cars have 0 "
            "in all 21 dummies, and so get the intercept alone?",
            "b": "An Audi's row has two 1s in it: one for the intercept, and one for its own "
            "dummy. What is its fitted value, then?",
            "c": "An Alfa Romeo is fitted by β₀ and an Audi by β₀ + β₁. Each make has a number of "
            "its own, and the one number closest to a group's prices is their mean.",
            "d": "The baseline has no dummy, but its rows still have a 1 for the intercept. If β₀ "
            "were 0, what price would the model give an Alfa Romeo?",
        },
    ),
    Written(
        "explain_step",
        model_answer="It is the mean price of the three-cylinder cars minus that of the "
        "two-cylinder cars. That is one Chevrolet against four Mazdas with rotary engines, so it "
        "rests on five cars, which differ in much besides their cylinders. It says nothing "
        "reliable about what adding a cylinder to a given car would do.",
        marking_guide="Half the points: the coefficient is a difference of mean prices between "
        "two neighbouring levels, three minus two. Half: a sound reason to reject the claim, "
        "either that the groups are tiny or that they differ in other ways (make, engine type).",
    ),
]
