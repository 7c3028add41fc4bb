"""Cases, oracles and facts that several exercises share."""

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import add_dummy_feature

from betahat import Case

from ..common import cars, least_squares, made_up, with_gaps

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


def residuals_by_scikit_learn(X: pd.DataFrame, y: pd.Series, beta: np.ndarray) -> np.ndarray:
    model = LinearRegression()
    model.intercept_, model.coef_ = beta[0], beta[1:]
    return y.to_numpy() - model.predict(X.to_numpy())


def fit_facts(X: pd.DataFrame, *_: object) -> dict[str, np.ndarray]:
    """The matrix that maps coefficient errors to the residuals' mean and covariances."""
    return {
        "leaning": add_dummy_feature((X - X.mean()) / X.std()).T @ add_dummy_feature(X) / len(X)
    }
