"""The calls that each exercise is tried on."""

import numpy as np
import pandas as pd

from betahat.course.authoring import Case

from ..common import cars, made_up, with_gaps

PREDICTORS = [
    "wheel-base", "length", "width", "height", "curb-weight",
    "engine-size", "bore", "horsepower", "city-mpg", "highway-mpg",
]  # fmt: skip


def table_cases(rng: np.random.Generator) -> list[Case]:
    return [
        Case("12 of the cars", cars(["width", "curb-weight", "horsepower"])[0].iloc[::17]),
        Case("9 made-up rows with 4 columns", made_up(rng, 9, 4)[0]),
        Case("a single column", made_up(rng, 7, 1)[0]),
        Case("rows whose index is shuffled and has gaps", with_gaps(rng, *made_up(rng, 8, 2))[0]),
        Case("columns of whole numbers", (10 * made_up(rng, 10, 3)[0]).astype("int64")),
    ]


def unit_cases(rng: np.random.Generator) -> list[Case]:
    cases = []
    for case in table_cases(rng):
        p = case.args[0].shape[1]
        gamma = np.r_[rng.uniform(10, 20), rng.uniform(1, 4, p) * rng.choice([-1, 1], p)]
        gamma[4:5] = 0  # As the lasso leaves some.
        cases.append(Case(case.about, case.args[0], gamma))
    return cases


def ridge_cases(rng: np.random.Generator) -> list[Case]:
    sizes, price = cars(["width", "height", "engine-size", "horsepower"])
    X, y = made_up(rng, 25, 2)
    whole = (3 * X).astype("int64"), (3 * y).astype("int64")
    gapped = with_gaps(rng, *made_up(rng, 20, 4))
    return [
        Case("the cars (lam = 300)", sizes, price / 1000, 300.0),
        Case("12 made-up rows with 3 predictors", *made_up(rng, 12, 3), rng.uniform(5, 10)),
        Case("a single predictor", *made_up(rng, 15, 1), rng.uniform(20, 40)),
        Case("more predictors than rows", *made_up(rng, 5, 7), rng.uniform(2, 4)),
        Case("rows whose index is shuffled and has gaps", *gapped, rng.uniform(25, 50)),
        Case("columns of whole numbers", *whole, rng.integers(30, 60) + 0.5),
        Case("lam = 0", *made_up(rng, 14, 2), 0.0),
    ]


def threshold_cases(rng: np.random.Generator) -> list[Case]:
    def pair(low: float, high: float) -> tuple[float, float]:
        t = round(rng.uniform(1.2, 2.8), 2)
        return round(t * rng.uniform(low, high), 2), t

    edge = pair(1, 1)[1]
    pairs = [
        (5.0, 2.0), pair(2.2, 4), pair(-4, -2.2), pair(0.55, 0.9), pair(-0.9, -0.55),
        pair(1.1, 1.3), pair(-1.3, -1.1), (edge, edge), (-edge, edge), (0.0, edge),
        (pair(-3, -1)[0], 0.0), (round(rng.uniform(0.5, 0.9), 2), 0.25),
    ]  # fmt: skip
    return [Case(f"z = {z:g} with t = {t:g}", z, t) for z, t in pairs]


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
    """Four predictors that hardly overlap, and few enough rows for a loop over every entry."""
    X, price = (part.iloc[::5] for part in cars(["horsepower", "height", "stroke", "peak-rpm"]))
    return (X - X.mean()) / X.std(ddof=0), price / 1000


def lasso_cases(rng: np.random.Generator) -> list[Case]:
    def lam(about: float) -> float:
        return about * rng.uniform(0.9, 1.1)

    unequal = quick_to_converge(rng, 20, [3, 0, -4], spread=(0.8, 1.7))
    shifted = quick_to_converge(rng, 24, [-4, 3, 0], centre=0.45)
    both = quick_to_converge(rng, 25, [2, -3, 0, 3], (1.4, 1.8), centre=-0.45, correlation=0.1)
    overlapping = quick_to_converge(rng, 30, [3, 4, 2, 5], correlation=0.45)
    single = quick_to_converge(rng, 12, [-3], spread=(1.5, 1.5), centre=0.7)
    X, y = quick_to_converge(rng, 30, [3, -2], spread=(1.5, 1.8), centre=0.4, correlation=0)
    whole = X.round().astype("int64"), y.round().astype("int64")
    falling = quick_to_converge(rng, 12, [-3, -4], correlation=0.45)
    return [
        Case("some standardised cars (lam = 12)", *standardised_cars(), 12.0),
        Case("centred columns with unequal spreads", *unequal, lam(14)),
        Case("columns whose means are not 0", *shifted, lam(18)),
        Case("unscaled columns under a shuffled index", *with_gaps(rng, *both), lam(35)),
        Case("four correlated columns", *overlapping, lam(20)),
        Case("slopes that are all negative", *falling, lam(8)),
        Case("a single predictor", *single, lam(16)),
        Case("columns of whole numbers", *whole, lam(40)),
        Case("a penalty that removes every slope", *shifted, lam(400)),
        Case("lam = 0", *unequal, 0.0),
    ]


def path_cases(rng: np.random.Generator) -> list[Case]:
    def lams(*about: float) -> np.ndarray:
        return about * rng.uniform(0.9, 1.1, len(about))

    unscaled = quick_to_converge(rng, 20, [3, -4], spread=(1.2, 1.6), centre=0.5)
    gapped = with_gaps(rng, *quick_to_converge(rng, 18, [-4, 0, 3], spread=(0.8, 1.5)))
    return [
        Case("some standardised cars", *standardised_cars(), np.array([4.0, 40.0, 160.0])),
        Case("unscaled columns, with penalties in no order", *unscaled, lams(30, 400, 4, 60)),
        Case("two falling penalties", *gapped, lams(30, 8)),
    ]
