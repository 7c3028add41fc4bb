"""Cases, oracles, hints and model answers."""

from fractions import Fraction

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score
from sklearn.preprocessing import add_dummy_feature

from betahat.course.authoring import Case, Exercise, Guess, Tolerance, Written

from ..common import (
    FITTERS,
    LIBRARIES,
    by_conditioning,
    cars,
    coefficient_names,
    dataset,
    least_squares,
    made_up,
    with_gaps,
)
from . import public

PREDICTORS = ["length", "width", "curb-weight", "engine-size", "horsepower"]


def fit_cases(rng: np.random.Generator) -> list[Case]:
    X, y = made_up(rng, 25, 2)
    return [
        Case("the cars", *cars(PREDICTORS)),
        Case("12 made-up rows with 3 predictors", *made_up(rng, 12, 3)),
        Case("a single predictor", *made_up(rng, 20, 1)),
        Case("rows whose index is shuffled and has gaps", *with_gaps(rng, *made_up(rng, 30, 4))),
        Case("columns of whole numbers", (10 * X).astype("int64"), (10 * y).astype("int64")),
    ]


def design_cases(rng: np.random.Generator) -> list[Case]:
    return [Case(case.about, case.args[0]) for case in fit_cases(rng)]


def trial_cases(rng: np.random.Generator) -> list[Case]:
    """Coefficients well away from the best. Residuals have both signs, and do not average 0."""
    cases = []
    for case in fit_cases(rng):
        X, y = case.args
        slopes = least_squares(X, y)[1:] * rng.uniform(0.3, 0.8, X.shape[1])
        left = y - X @ slopes
        intercept = left.mean() - rng.uniform(0.3, 0.6) * left.std()
        cases.append(Case(case.about, X, y, np.r_[intercept, slopes]))
    return cases


def score_cases(rng: np.random.Generator) -> list[Case]:
    def fitted(X: pd.DataFrame, y: pd.Series) -> tuple[pd.Series, np.ndarray]:
        return y, add_dummy_feature(X) @ least_squares(X, y)

    y, good = fitted(*made_up(rng, 25, 2))
    gapped, _ = fitted(*with_gaps(rng, *made_up(rng, 30, 3)))
    return [
        Case("the cars", *fitted(*cars(PREDICTORS))),
        Case("predictions that all run too high", y, good + 0.5 * y.std()),
        Case("predictions that are worse than the mean", y, 2 * y.mean() - 0.8 * good),
        Case("a shuffled index", gapped, gapped.to_numpy() + rng.normal(0, gapped.std() / 2, 30)),
    ]


def fragile_cases(rng: np.random.Generator) -> list[Case]:
    """Near twins have a condition number near 1e7: QR keeps about 8 digits, and A'A about 2.

    Any closer, and A'A often rounds to a singular matrix, so that `solve` crashes instead.
    """

    def near_twins(about: str, n: int, p: int) -> Case:
        X, _ = made_up(rng, n, p)
        X["twin"] = X.iloc[:, 0] + 1e-6 * rng.normal(size=n)
        y = 20 + X @ rng.uniform(1, 3, p + 1) + 1e-8 * rng.normal(size=n)
        return Case(about, X, y, tolerance=Tolerance(1e-5), facts={"fragile": True})

    longley = dataset("longley")
    return [
        Case(
            "Longley's data", longley.iloc[:, 1:], longley["TOTEMP"], tolerance=Tolerance(1e-5, 0)
        ),
        *fit_cases(rng)[1:4],
        near_twins("two columns that agree to six digits", 20, 2),
        near_twins("near-twin columns among several others", 25, 4),
    ]


def residuals_by_scikit_learn(X: pd.DataFrame, y: pd.Series, beta: np.ndarray) -> np.ndarray:
    model = LinearRegression()
    model.intercept_, model.coef_ = beta[0], beta[1:]
    return y.to_numpy() - model.predict(X.to_numpy())


def gradient_by_differences(X: pd.DataFrame, y: pd.Series, beta: np.ndarray) -> list[float]:
    """A central difference is exact on a quadratic, whatever the step."""

    def rss(at: np.ndarray) -> float:
        return float(np.sum((y - at[0] - X.to_numpy() @ at[1:]) ** 2))

    return [(rss(beta + step) - rss(beta - step)) / 2 for step in np.eye(len(beta))]


def exact_least_squares(X: pd.DataFrame, y: pd.Series) -> list[float]:
    """Gauss-Jordan elimination in fractions, which lose no digit."""
    table = np.vectorize(Fraction)(np.column_stack([np.ones(len(X)), X, y]))
    system = table[:, :-1].T @ table
    for row in range(len(system)):
        pivot = system[row] / system[row, row]
        system = system - np.outer(system[:, row], pivot)
        system[row] = pivot
    return [float(value) for value in system[:, -1]]


def residual_facts(X: pd.DataFrame, *_: object) -> dict[str, np.ndarray]:
    design = add_dummy_feature(X)
    return {"redo": design, "undo": np.linalg.pinv(design)}


def gradient_facts(X: pd.DataFrame, y: pd.Series, beta: np.ndarray) -> dict[str, np.ndarray]:
    return {
        "from_y": np.array(gradient_by_differences(X, y, 0 * beta)),
        "first_misses": residuals_by_scikit_learn(X, y, beta)[:3],
    }


def fit_facts(X: pd.DataFrame, *_: object) -> dict[str, np.ndarray]:
    """How an error in the coefficients shows in the residuals' mean and covariances."""
    return {
        "leaning": add_dummy_feature((X - X.mean()) / X.std()).T @ add_dummy_feature(X) / len(X)
    }


EXERCISES = [
    Exercise(
        "design_matrix",
        cases=design_cases,
        oracle=add_dummy_feature,
        returns="a matrix of n rows and p + 1 columns",
        off_limits=LIBRARIES,
        explain=public.which_column,
        hints=[
            "The result has one more column than `X`. How long must that new column be?",
            "`np.ones(n)` makes the new column, and `len(X)` counts the rows.",
            "`np.column_stack` takes a list of columns and tables, and sets them side by side.",
        ],
        walkthrough="The ones go first because the intercept is the first coefficient. "
        "`np.column_stack` builds a new array, so the caller's `X` is untouched and its index "
        "plays no part.",
    ),
    Exercise(
        "residuals",
        cases=trial_cases,
        oracle=residuals_by_scikit_learn,
        returns="n residuals, one for each row",
        off_limits=LIBRARIES,
        facts=residual_facts,
        explain=public.implied_coefficients,
        hints=[
            "Find all n fitted values first. You have already built the matrix that they need.",
            "`@` is the matrix product. `*` multiplies entry by entry, and adds nothing up.",
            "A residual is positive when the observed value lies above the fitted one.",
        ],
        walkthrough="Each row of the design matrix, times `beta`, is one fitted value, so a single "
        "product gives all n. Both sides of the subtraction have shape (n,).",
    ),
    Exercise(
        "gradient",
        cases=trial_cases,
        oracle=gradient_by_differences,
        returns="p + 1 derivatives, the intercept's first",
        off_limits=LIBRARIES,
        labels=coefficient_names,
        facts=gradient_facts,
        explain=public.slope_of_rss,
        hints=[
            "Entry j pairs column j of the design matrix with the residuals. You have both.",
            "Transposing turns columns into rows, so that one product does every column at once.",
            "The chain rule leaves a constant in front. Keep both its size and its sign.",
        ],
        walkthrough="Row j of the transposed design matrix is column j, so its product with the "
        "residuals is the sum in the j-th derivative. The 2 comes from the square, and the minus "
        "from `beta` being subtracted inside it.",
    ),
    Exercise(
        "lm",
        cases=fit_cases,
        oracle=least_squares,
        returns="p + 1 coefficients, intercept first",
        off_limits=FITTERS,
        tolerance=by_conditioning,
        labels=coefficient_names,
        facts=fit_facts,
        explain=public.leftover_pattern,
        hints=[
            "The formula's A is the design matrix, not `X` itself.",
            "Build the two sides of the normal equations apart: a square matrix, and a vector.",
            "`np.linalg.solve(M, v)` finds the b for which `M @ b` equals v.",
        ],
        walkthrough="`A.T @ A` is p + 1 by p + 1 and `A.T @ y` has p + 1 entries, however many "
        "rows there are. `solve` gives what multiplying by the inverse would, with less work.",
    ),
    Exercise(
        "r_squared",
        cases=score_cases,
        oracle=r2_score,
        returns="one number, at most 1",
        off_limits=LIBRARIES,
        facts=lambda y, _: {"total": len(y) * float(np.var(y))},
        explain=public.share_of_error,
        hints=[
            "You need two sums of squares: one for the fit, and one for predicting the mean of y.",
            "Square each difference first, then add. The result is negative for a very poor fit.",
        ],
        walkthrough="`rss / tss` is the share of the mean's squared error that is still there. "
        "Nothing here assumes that `fitted` came from least squares, so it also scores "
        "predictions on new data, where it can fall below 0.",
    ),
    Exercise(
        "lm_qr",
        cases=fragile_cases,
        oracle=exact_least_squares,
        returns="p + 1 coefficients, intercept first",
        off_limits=FITTERS,
        stretch=True,
        labels=coefficient_names,
        facts=fit_facts,
        explain=public.leftover_pattern,
        hints=[
            "Which matrix does the text factor? It has a column of ones.",
            "R is square, so the last equation above is a small linear system in `beta`.",
        ],
        walkthrough="R has the condition number of A itself, where A'A has its square. So solving "
        "with R loses half as many digits.",
    ),
    Guess(
        "guess_residual_sum",
        right="b",
        choices={
            "a": "That would be so of the squared residuals. Residuals have signs: if they added "
            "up to something positive, what would raising the intercept do to the RSS?",
            "b": "The first column of A is all ones, so the first entry of the gradient is −2 "
            "times the sum of the residuals. At the best fit, that is 0.",
            "c": "A few dear cars do have large positive residuals, but the fit answers to them. "
            "What does the gradient's first entry say, where every A_i0 is 1?",
            "d": "The RSS does depend on the predictors. But one column of A is the same in every "
            "model. What does setting its derivative to 0 force?",
        },
    ),
    Written(
        "explain_length",
        model_answer="Alone, the slope compares all long cars with all short ones, and long cars "
        "are also heavier, with bigger engines, which is what costs money. In the full model it "
        "compares cars of the same width, weight, engine size and power, and among those the "
        "longer ones are no dearer. The two slopes answer different questions. Neither says what "
        "would happen if a maker lengthened a car, as this was no experiment.",
        marking_guide="Half the points: the second slope holds the other predictors fixed. Half: "
        "length is correlated with weight or engine size, and stood in for them when alone. "
        "Do not give full marks to an answer that calls either slope a causal effect.",
    ),
]
