"""Cases, oracles and facts that several exercises share."""

import numpy as np
import pandas as pd
from sklearn.linear_model import Lasso
from sklearn.preprocessing import StandardScaler, add_dummy_feature

from betahat import Case, Tolerance

from ..common import LIBRARIES, cars, least_squares, made_up, with_gaps

MINIMISERS = (*LIBRARIES, "scipy.optimize")
# Loose enough for any reasonable stopping rule. The cases' slopes are hundreds of times this.
ITERATED = Tolerance(0, 0.01)


def table_cases(rng: np.random.Generator) -> list[Case]:
    return [
        Case("12 of the cars", cars(["width", "curb-weight", "horsepower"])[0].iloc[::17]),
        Case("9 made-up rows with 4 columns", made_up(rng, 9, 4)[0]),
        Case("a single column", made_up(rng, 7, 1)[0]),
        Case("rows whose index is shuffled and has gaps", with_gaps(rng, *made_up(rng, 8, 2))[0]),
        Case("columns of whole numbers", (10 * made_up(rng, 10, 3)[0]).astype("int64")),
    ]


def quick_to_converge(
    rng: np.random.Generator,
    n: int,
    slopes: list[float],
    spread: tuple[float, float] = (1, 1),
    centre: float = 0,
    correlation: float = 0.2,
) -> tuple[pd.DataFrame, pd.Series]:
    """Columns with exactly this correlation, so that no seed slows an iterative method down."""
    p = len(slopes)
    noise = rng.normal(size=(n, p))
    unrelated = np.sqrt(n) * np.linalg.qr(noise - noise.mean(axis=0))[0]
    related = unrelated @ np.linalg.cholesky(correlation + (1 - correlation) * np.eye(p)).T
    values = related * rng.permutation(np.linspace(*spread, p)) + centre * rng.uniform(0.8, 1, p)
    signal = values @ (slopes * rng.uniform(0.8, 1.2, p))
    response = rng.uniform(6, 9) + signal + rng.normal(0, 0.5, n)
    names = [f"x{letter}" for letter in "qdmawb"[:p]]
    return pd.DataFrame(values, columns=names), pd.Series(response, name="y")


def standardised_cars() -> tuple[pd.DataFrame, pd.Series]:
    """Four weakly correlated predictors, and few enough rows for a loop over every entry."""
    X, price = (part.iloc[::5] for part in cars(["horsepower", "height", "stroke", "peak-rpm"]))
    return (X - X.mean()) / X.std(ddof=0), price / 1000


def scaled_by_scikit_learn(X: pd.DataFrame) -> np.ndarray:
    return StandardScaler().fit_transform(X)


def lasso_by_scikit_learn(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    if lam == 0:
        return least_squares(X, y)
    model = Lasso(alpha=lam / len(y), tol=1e-13, max_iter=100_000)
    model.fit(X.to_numpy(float), y.to_numpy(float))
    return np.r_[model.intercept_, model.coef_]


def optimality_facts(X: pd.DataFrame, y: pd.Series, _: object) -> dict[str, np.ndarray]:
    """For computing any fit's mean residual, and its residuals' dot product with each column.

    The columns are centred first.
    """
    probes = np.column_stack([np.full(len(X), 1 / len(X)), X - X.mean()]).T
    return {"at_zero": probes @ y.to_numpy(), "per_unit": probes @ add_dummy_feature(X)}
