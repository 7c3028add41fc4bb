"""Cases, oracles and facts that several exercises share."""

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.metrics import root_mean_squared_error

from betahat import Case

from ..common import dataset, least_squares, made_up, with_gaps


def fit_cases(rng: np.random.Generator) -> list[Case]:
    def pair(X: pd.DataFrame, y: pd.Series) -> tuple[pd.Series, pd.Series]:
        return X.iloc[:, 0].rename("x"), y

    geyser = dataset("faithful")
    x, y = pair(*made_up(rng, 15, 1))
    across = pd.Series(np.linspace(-4, 7, 12) + rng.uniform(-0.4, 0.4, 12))
    falling = rng.uniform(-9, -4) - rng.uniform(1, 3) * across + rng.normal(size=12)
    return [
        Case("the eruptions", geyser["eruptions"], geyser["waiting"]),
        Case("5 made-up points", *pair(*made_up(rng, 5, 1))),
        Case("a falling line, with negative values", across, falling),
        Case(
            "rows whose index is shuffled and has gaps",
            *pair(*with_gaps(rng, *made_up(rng, 20, 1))),
        ),
        Case("whole numbers", (10 * x).astype("int64"), (10 * y).astype("int64")),
    ]


def predict_by_scikit_learn(x: pd.Series, intercept: float, slope: float) -> np.ndarray:
    model = LinearRegression()
    model.intercept_, model.coef_ = intercept, np.array([slope])
    return model.predict(x.to_numpy()[:, None])


def line_by_scikit_learn(x: pd.Series, y: pd.Series) -> np.ndarray:
    return least_squares(x.to_frame(), y)


def sigma_by_scikit_learn(x: pd.Series, y: pd.Series) -> float:
    return root_mean_squared_error(y, predict_by_scikit_learn(x, *line_by_scikit_learn(x, y)))


def line_cases(rng: np.random.Generator) -> list[Case]:
    """Lines a little off the best, so that residuals have both signs and do not average 0."""
    cases = []
    for case in fit_cases(rng):
        x, y = case.args
        intercept, slope = least_squares(x.to_frame(), y)
        noise = sigma_by_scikit_learn(x, y)
        tilt = rng.uniform(0.3, 0.6) * noise / x.std()
        lift = rng.uniform(0.3, 0.6) * noise - tilt * x.mean()
        cases.append(Case(case.about, x, y, intercept + lift, slope + tilt))
    return cases


def least_rss(x: pd.Series, y: pd.Series) -> float:
    return len(y) * sigma_by_scikit_learn(x, y) ** 2


def slope_facts(x: pd.Series, y: pd.Series) -> dict[str, float | np.ndarray]:
    return {"curvature": 2.0 * (x @ x), "sums": np.array([x @ y, x @ x], dtype=float)}
