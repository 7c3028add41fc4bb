"""Cases, oracles and facts that several exercises share."""

import numpy as np
import pandas as pd
from sklearn.preprocessing import OneHotEncoder

from betahat import Case

from ..common import cars, with_gaps

CYLINDERS = ["two", "three", "four", "five", "six", "eight", "twelve"]
COLOURS = ["amber", "blue", "coral", "green", "ivory", "lilac", "navy", "olive", "red", "teal"]
TOWNS = ["bath", "derby", "ely", "hull", "leeds", "perth", "ripon", "wells", "york"]
# "tiny" sorts after "small", so alphabetical order is wrong for the first two or more of these.
SIZES = ["tiny", "small", "medium", "large", "vast", "colossal"]


def scattered(rng: np.random.Generator, levels: list, n: int) -> pd.Series:
    """A random column in which every level occurs.

    The first row holds the second level, so code that takes the first value it sees as the
    baseline gives a wrong answer.
    """
    values = np.r_[levels, levels, rng.choice(levels, n)][: n - 1]
    return pd.Series([levels[1], *rng.permutation(values).tolist()])


def some(rng: np.random.Generator, words: list[str], k: int) -> list[str]:
    return sorted(rng.choice(words, k, replace=False).tolist())


def text(rng: np.random.Generator, k: int, n: int, words: list[str] = COLOURS) -> pd.Series:
    return scattered(rng, some(rng, words, k), n)


def declared(column: pd.Series, levels: list, ordered: bool = False) -> pd.Series:
    return column.astype(pd.CategoricalDtype(levels, ordered))


def unordered(rng: np.random.Generator, k: int, n: int) -> pd.Series:
    """A categorical column whose baseline is not the first in the alphabet."""
    first, *others = some(rng, TOWNS, k)
    return declared(scattered(rng, [*others, first], n), [*others, first])


def ordered(rng: np.random.Generator, k: int, n: int) -> pd.Series:
    return declared(scattered(rng, SIZES[:k], n), SIZES[:k], True)


def amounts(rng: np.random.Generator, n: int) -> pd.Series:
    return pd.Series(rng.normal(rng.uniform(3, 8), 2, n))


def gapped(rng: np.random.Generator, column: pd.Series) -> pd.Series:
    return with_gaps(rng, column.to_frame(), column)[1]


def cars_in_order(predictors: list[str]) -> tuple[pd.DataFrame, pd.Series]:
    X, y = cars(predictors)
    kind = pd.CategoricalDtype(CYLINDERS, ordered=True)
    return X.astype({"num-of-cylinders": kind}), y


def table(rng: np.random.Generator, **columns: pd.Series) -> tuple[pd.DataFrame, pd.Series]:
    """The columns, and a response on which each of them has an effect."""
    X = pd.DataFrame(columns)
    y = rng.uniform(20, 40) + rng.normal(size=len(X))
    for column in columns.values():
        codes, values = pd.factorize(column)
        effects = rng.uniform(2, 4) * rng.permutation(len(values))
        y += rng.uniform(1, 3) * column.to_numpy() if column.dtype == float else effects[codes]
    return X, pd.Series(y, name="y")


def column_cases(rng: np.random.Generator) -> list[Case]:
    lowest, *others = towns = some(rng, TOWNS, 4)
    numbers = [int(rng.integers(2, 6)), int(rng.integers(6, 10)), int(rng.integers(10, 20))]
    return [
        Case("the cars' drive wheels", cars(["drive-wheels"])[0]["drive-wheels"]),
        Case("text with a shuffled index", gapped(rng, text(rng, 5, 14))),
        Case("text with only two levels", text(rng, 2, 7)),
        Case("whole numbers used as labels", scattered(rng, numbers, 9)),
        Case("a categorical column that is not in alphabetical order", unordered(rng, 4, 12)),
        Case(
            "a categorical column with a level that no row has",
            declared(scattered(rng, [lowest, *others[1:]], 9), towns),
        ),
        Case(
            "a categorical column whose first level no row has",
            declared(scattered(rng, others, 9), towns),
        ),
    ]


def levels_by_pandas(column: pd.Series) -> list:
    return list(pd.Categorical(column).categories)


def dummies_by_scikit_learn(column: pd.Series) -> np.ndarray:
    categories = pd.Categorical(column)
    encoder = OneHotEncoder(categories=[list(range(len(categories.categories)))], drop="first")
    return encoder.fit_transform(categories.codes[:, None]).toarray()


def steps_from_dummies(column: pd.Series) -> np.ndarray:
    """A row has reached a level if it is at that one or at any above."""
    return dummies_by_scikit_learn(column)[:, ::-1].cumsum(axis=1)[:, ::-1]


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


def column_facts(column: pd.Series) -> dict[str, object]:
    return {"levels": [str(level) for level in levels_by_pandas(column)]}
