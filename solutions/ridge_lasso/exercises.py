"""Oracles, hints and model answers."""

import numpy as np
import pandas as pd
from sklearn.linear_model import Lasso, Ridge
from sklearn.preprocessing import StandardScaler, add_dummy_feature

from betahat.course.authoring import Exercise, Guess, Tolerance, Written

from ..common import LIBRARIES, coefficient_names, least_squares
from . import cases, public

MINIMISERS = (*LIBRARIES, "scipy.optimize")
# Room for any honest stopping rule. The cases' slopes are hundreds of times this.
ITERATED = Tolerance(0, 0.01)


def scaled_by_scikit_learn(X: pd.DataFrame) -> np.ndarray:
    return StandardScaler().fit_transform(X)


def ridge_by_scikit_learn(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    model = Ridge(alpha=lam, solver="svd").fit(X.to_numpy(float), y.to_numpy(float))
    return np.r_[model.intercept_, model.coef_]


def best_of_three(z: float, t: float) -> float:
    """(b - z)^2/2 + t|b| is least at its corner, or at the bottom of one of its two parabolas."""
    return min([0.0, z - t, z + t], key=lambda b: (b - z) ** 2 / 2 + t * abs(b))


def lasso_by_scikit_learn(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    if lam == 0:
        return least_squares(X, y)
    model = Lasso(alpha=lam / len(y), tol=1e-13, max_iter=100_000)
    model.fit(X.to_numpy(float), y.to_numpy(float))
    return np.r_[model.intercept_, model.coef_]


def path_by_scikit_learn(X: pd.DataFrame, y: pd.Series, lams: np.ndarray) -> list[np.ndarray]:
    return [lasso_by_scikit_learn(X, y, lam) for lam in lams]


def refitted_to_predictions(X: pd.DataFrame, gamma: np.ndarray) -> np.ndarray:
    return least_squares(X, add_dummy_feature(scaled_by_scikit_learn(X)) @ gamma)


def optimality_facts(X: pd.DataFrame, y: pd.Series, _: object) -> dict[str, np.ndarray]:
    """Enough to find any fit's mean residual, and each centred column's pull on its residuals."""
    probes = np.column_stack([np.full(len(X), 1 / len(X)), X - X.mean()]).T
    return {"at_zero": probes @ y.to_numpy(), "per_unit": probes @ add_dummy_feature(X)}


def column_facts(X: pd.DataFrame, _: object) -> dict[str, np.ndarray]:
    return {"spread": StandardScaler().fit(X).scale_, "average_row": np.r_[1, X.mean()]}


def table_labels(X: pd.DataFrame) -> list[str]:
    return [f"{name}, row {row}" for row in range(len(X)) for name in X]


def path_labels(X: pd.DataFrame, y: pd.Series, lams: np.ndarray) -> list[str]:
    return [f"{name} at lam = {lam:.4g}" for lam in lams for name in coefficient_names(X)]


EXERCISES = [
    Exercise(
        "standardise",
        cases=cases.table_cases,
        oracle=scaled_by_scikit_learn,
        returns="a table of the same shape as X",
        off_limits=(*LIBRARIES, "scipy.stats.zscore"),
        labels=table_labels,
        explain=public.mean_and_spread,
        hints=[
            "You need one mean and one standard deviation for each column: p of each.",
            "Arithmetic between a DataFrame and a Series of p numbers works column by column.",
            "`std` divides by n − `ddof`. pandas and numpy have different defaults for `ddof`.",
        ],
        walkthrough="A DataFrame's `mean` and `std` give one number a column, and pandas matches "
        "them to the columns by name. `ddof=0` divides by n, as scikit-learn's scaler does.",
    ),
    Exercise(
        "ridge",
        cases=cases.ridge_cases,
        oracle=ridge_by_scikit_learn,
        returns="p + 1 coefficients, intercept first",
        off_limits=MINIMISERS,
        labels=coefficient_names,
        facts=optimality_facts,
        explain=public.ridge_balance,
        hints=[
            "Work in three steps: centre, find the p slopes, then recover the intercept.",
            "`np.eye(p)` is the identity matrix. C has no column of ones, so its system is p by p.",
            "The intercept needs the means that X and y had before you centred them.",
        ],
        walkthrough="Centring takes the intercept out of the problem, so the penalty cannot reach "
        "it. With `lam` above 0 the matrix can always be inverted, even with more columns than "
        "rows. The intercept then puts the fit through the point of means.",
    ),
    Exercise(
        "soft_threshold",
        cases=cases.threshold_cases,
        oracle=best_of_three,
        returns="one number",
        off_limits=MINIMISERS,
        explain=public.towards_zero,
        hints=[
            "Sketch the result against z, for t = 2. How many straight pieces are there?",
            "Try z = 5, 1, −1 and −5 by hand. The result never has the opposite sign to z.",
        ],
        walkthrough="The size of z falls by t but stops at 0, and the sign is put back. Three "
        "branches of an `if` do the same job.",
    ),
    Exercise(
        "lasso",
        cases=cases.lasso_cases,
        oracle=lasso_by_scikit_learn,
        returns="p + 1 coefficients, intercept first",
        off_limits=MINIMISERS,
        tolerance=ITERATED,
        labels=coefficient_names,
        facts=optimality_facts,
        explain=public.lasso_balance,
        hints=[
            "It starts and ends as `ridge` does. Between them go two loops: sweeps, then columns.",
            "The partial residual leaves out column j alone, and uses the newest value of every "
            "other slope.",
            "To see how far a sweep moved the slopes, keep a copy from before it. A second name "
            "for the same array is not a copy.",
        ],
        walkthrough="Adding column j's own part back to the residuals leaves a problem with one "
        "slope, which `soft_threshold` solves exactly. No step can raise the objective. Dividing "
        "by `column @ column` is what lets the columns have any scale.",
    ),
    Exercise(
        "lasso_path",
        cases=cases.path_cases,
        oracle=path_by_scikit_learn,
        returns="a matrix with one row for each penalty, and p + 1 columns",
        off_limits=MINIMISERS,
        tolerance=ITERATED,
        labels=path_labels,
        explain=public.which_row,
        hints=[
            "Each row is something that you can already compute with one call.",
            "`np.array` turns a list of equally long vectors into a matrix, one to a row.",
        ],
        walkthrough="One fit for each penalty. Libraries go faster by working down from the "
        "largest penalty, and starting each fit at the previous answer.",
    ),
    Exercise(
        "original_units",
        cases=cases.unit_cases,
        oracle=refitted_to_predictions,
        returns="p + 1 coefficients, intercept first",
        off_limits=LIBRARIES,
        stretch=True,
        labels=coefficient_names,
        facts=column_facts,
        explain=public.same_predictions,
        hints=[
            "Multiply the brackets out. What multiplies each x, and what is left over?",
            "All that does not depend on x belongs to the intercept. Find the slopes first.",
        ],
        walkthrough="A slope per standard deviation, divided by that standard deviation, is a "
        "slope per unit. The old intercept was the prediction for the average row, so the new "
        "one takes off what the slopes contribute there.",
    ),
    Guess(
        "guess_huge_penalty",
        right="c",
        choices={
            "a": "The slopes do go to 0. But is every coefficient in the penalty?",
            "b": "That is the other end of the dial, where λ is 0. What does any slope cost when "
            "λ is enormous?",
            "c": "The slopes are squeezed to 0, but the intercept is free. With no slopes, the "
            "intercept with the least RSS is the mean of y.",
            "d": "The penalty would be enormous only if the slopes stayed as they were. The fit "
            "is free to change them. Which slopes make the penalty least?",
        },
    ),
    Written(
        "explain_zero",
        model_answer="No. A zero says only that, in this sample and at this penalty, the predictor "
        "added too little to those that the lasso kept. Weight is strongly correlated with width, "
        "engine size and power, so they can stand in for it, and which of them is kept changes "
        "from one sample of 15 cars to the next. Ridge shares the slope among such predictors, so "
        "its slope for weight is steadier, and nearly always positive.",
        marking_guide="Half the points: a zero does not mean unrelated, because correlated "
        "predictors stand in for one another. Half: evidence from the figure, either that the "
        "lasso keeps weight in some samples and drops it in others, or that ridge gives it a "
        "steady positive slope.",
    ),
]
