"""The inputs on which each exercise is tried."""

import numpy as np
import pandas as pd

from betahat.course.authoring import Case

from ..common import cars, dataset, made_up, with_gaps

PREDICTORS = ["father", "mother", "gender"]
# On Galton's held-out families, gender alone scores 2.62, and gender with either parent under 2.4.
GALTON_BAR = 2.5
# On made-up families, the bar is this many times the error of the formula that made them. It is
# there to catch a model that does not learn, and leaves any other far more room than luck takes.
ROOM = 2


def readings(rng: np.random.Generator, n: int, low: float, high: float) -> pd.Series:
    """Unsorted numbers under an index that is shuffled and has gaps."""
    values = pd.Series(rng.uniform(low, high, n))
    return with_gaps(rng, values.to_frame(), values)[1]


def interval_cases(rng: np.random.Generator) -> list[Case]:
    start = int(rng.integers(2, 30))
    counts = pd.Series(start + rng.permutation(9))
    near_the_ends = pd.Series(rng.permutation(np.r_[-1.3, -0.8, 0.8, 1.3, rng.uniform(-3, 3, 5)]))
    return [
        Case("eruptions from 3 to 4.5 minutes", dataset("faithful")["eruptions"], 3.0, 4.5),
        Case("the interval from −1 to 1", near_the_ends, -1.0, 1.0),
        Case("values that fall exactly on the ends", counts, start + 2, start + 5),
        Case("an interval with no upper end", readings(rng, 9, -5, 5), -0.5, np.inf),
        Case("a 0 and a 1 below the interval", counts - start, 3, 6),
        Case("an interval of a single point", counts, start + 4, start + 4),
    ]


def pair_cases(rng: np.random.Generator) -> list[Case]:
    children = dataset("heights").iloc[::40]
    galton = children[["father", "mother"]].assign(son=1.0 * (children["gender"] == "male"))
    counts = made_up(rng, 7, 3)[0]
    return [
        Case("some of Galton's children", galton),
        Case("just two columns", made_up(rng, 6, 2)[0]),
        Case("four columns, with a shuffled index", with_gaps(rng, *made_up(rng, 9, 4))[0]),
        Case("five columns", made_up(rng, 8, 5)[0]),
        Case("whole numbers beside fractions", counts.astype({counts.columns[0]: "int64"})),
    ]


def power_cases(rng: np.random.Generator) -> list[Case]:
    def noisy(x: pd.Series, b: float) -> tuple[pd.Series, pd.Series]:
        return x, rng.uniform(4, 9) * x**b * np.exp(rng.normal(0, 0.1, len(x)))

    engines, _ = cars(["horsepower", "city-mpg"])
    sizes, costs = noisy(pd.Series(rng.choice(np.arange(2, 60), 15, replace=False)), 1.5)
    return [
        Case("the cars' power and fuel economy", engines["horsepower"], engines["city-mpg"]),
        Case("a rising curve", *noisy(readings(rng, 20, 1, 30), rng.uniform(1.5, 2.5))),
        Case("values of x below 1", *noisy(readings(rng, 20, 0.05, 0.9), rng.uniform(-2, -1.2))),
        Case("whole numbers", sizes, costs.astype("int64")),
    ]


def basis_cases(rng: np.random.Generator) -> list[Case]:
    return [
        Case("some eruptions, to degree 3", dataset("faithful")["eruptions"].iloc[:10], 3),
        Case("values of both signs, to degree 5", readings(rng, 8, -1, 2) - 0.5, 5),
        Case("degree 1", readings(rng, 6, 1, 9), 1),
        Case("degree 2", readings(rng, 7, -9, -1), 2),
        Case(
            "whole numbers in the thousands, to degree 6", pd.Series(rng.integers(2000, 4000, 5)), 6
        ),
    ]


def wave_cases(rng: np.random.Generator) -> list[Case]:
    return [
        Case("days of the year", pd.Series(range(10, 365, 45)), 365.25),
        Case("whole hours over several days", pd.Series(rng.choice(100, 9, replace=False)), 24),
        Case("times before and after 0", readings(rng, 8, -10, 10), rng.uniform(2, 5)),
        Case("a period shorter than 1", readings(rng, 7, 0, 2), rng.uniform(0.3, 0.9)),
    ]


def galton_split() -> tuple[pd.DataFrame, pd.DataFrame]:
    """Every fifth family is held out, as in the notebook."""
    children = dataset("heights")
    held_out = children.groupby("family").ngroup() % 5 == 0
    return children[~held_out], children[held_out]


def sons_among(rng: np.random.Generator, n: int, share: float) -> np.ndarray:
    """A daughter comes first if there are any, so that no seed decides `pd.factorize`'s codes."""
    return np.r_[share == 1, rng.random(n - 1) < share]


def population(rng: np.random.Generator, about: str, shift: float, sons: float = 0.5) -> Case:
    """Families like Galton's, whose children are all `shift` inches taller."""

    def children(n: int, share_of_sons: float) -> tuple[pd.DataFrame, pd.Series, pd.Series]:
        # Cut off at two SDs, so that no new row lies beyond the old, where polynomials run wild.
        father, mother = (2.4 * rng.normal(size=(2, n)).clip(-2, 2)).round(1)
        son = sons_among(rng, n, share_of_sons)
        X = pd.DataFrame(
            {
                "father": 69 + father,
                "mother": 64 + mother,
                "gender": np.where(son, "male", "female"),
            }
        )
        truth = 64 + shift + 0.4 * father + 0.3 * mother + 5.2 * son
        X, y = with_gaps(
            rng, X, pd.Series(truth + rng.normal(0, 2, n), name="childHeight").round(1)
        )
        return X, y, truth

    X, y, _ = children(500, 0.5)
    new, actual, truth = children(200, sons)
    bar = round(ROOM * float(np.sqrt(np.mean((actual - truth) ** 2))), 2)
    return Case(about, X, y, new, facts={"actual": actual.to_numpy(), "bar": bar})


def tall_parents(rng: np.random.Generator) -> Case:
    """New rows from the middle of the taller half, where even a crude model is about right.

    Each couple is alike in height, so that either parent alone will do.
    """

    def children(n: int, low: float, high: float) -> tuple[pd.DataFrame, np.ndarray, np.ndarray]:
        father, mother = (rng.uniform(low, high, n) + rng.uniform(-0.5, 0.5, (2, n))).round(1)
        son = sons_among(rng, n, 0.5)
        gender = np.where(son, "male", "female")
        X = pd.DataFrame({"father": 69 + father, "mother": 64 + mother, "gender": gender})
        truth = 64 + 0.4 * father + 0.3 * mother + 5.2 * son
        return X, (truth + rng.normal(0, 1, n)).round(1), truth

    X, y, _ = children(400, -8, 8)
    new, actual, truth = children(100, 3.5, 4.5)
    bar = round(ROOM * float(np.sqrt(np.mean((actual - truth) ** 2))), 2)
    about = "new rows that all have tall parents"
    return Case(
        about, X, pd.Series(y, name="childHeight"), new, facts={"actual": actual, "bar": bar}
    )


def height_cases(rng: np.random.Generator) -> list[Case]:
    """The only close call is the same in the notebook as at grading, so no seed decides it."""
    train, test = galton_split()
    facts = {"actual": test["childHeight"].to_numpy(), "bar": GALTON_BAR}
    galton = train[PREDICTORS], train["childHeight"], test[PREDICTORS]
    return [
        Case("Galton's held-out families", *galton, facts=facts),
        population(rng, "made-up families with taller children", rng.uniform(5, 6)),
        population(rng, "made-up families with shorter children", -rng.uniform(5, 6)),
        population(rng, "new rows that are all sons", rng.uniform(-1, 1), sons=1),
        tall_parents(rng),
    ]
