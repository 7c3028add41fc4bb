"""The inputs on which each exercise is tried."""

import numpy as np
import pandas as pd

from betahat.course.authoring import Case

from ..common import cars, with_gaps

CYLINDERS = ["two", "three", "four", "five", "six", "eight", "twelve"]
COLOURS = ["amber", "blue", "coral", "green", "ivory", "lilac", "navy", "olive", "red", "teal"]
TOWNS = ["bath", "derby", "ely", "hull", "leeds", "perth", "ripon", "wells", "york"]
# However many are taken from the front, the lowest is not the first in the alphabet.
SIZES = ["tiny", "small", "medium", "large", "vast", "colossal"]


def scattered(rng: np.random.Generator, levels: list, n: int) -> pd.Series:
    """Every level occurs. The first row holds the second, so first seen is not the baseline."""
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


def ordinal_cases(rng: np.random.Generator) -> list[Case]:
    ranks = sorted(rng.choice(20, 4, replace=False).tolist(), reverse=True)
    return [
        Case("the cars' cylinders", cars_in_order(["num-of-cylinders"])[0]["num-of-cylinders"]),
        Case("four sizes with a shuffled index", gapped(rng, ordered(rng, 4, 12))),
        Case("only two levels", ordered(rng, 2, 7)),
        Case(
            "levels that are numbers, largest first",
            declared(scattered(rng, ranks, 11), ranks, True),
        ),
        Case(
            "a column with a level that no row has",
            declared(scattered(rng, [SIZES[0], *SIZES[2:5]], 11), SIZES[:5], True),
        ),
        Case(
            "a column whose lowest and highest levels no row has",
            declared(scattered(rng, SIZES[1:4], 9), SIZES[:5], True),
        ),
    ]


def coefficient_cases(rng: np.random.Generator) -> list[Case]:
    def beta(k: int) -> np.ndarray:
        signs = (-1) ** np.arange(k - 1)
        return np.r_[rng.uniform(20, 40), signs * rng.uniform(1, 9, k - 1)].round(2)

    steps = np.array([13020.00, -7869.00, 5152.20, 11704.40, 1664.23, 15228.17, -2900.00])
    return [
        Case("the cylinders' cumulative coefficients", steps, True),
        Case("dummy coding with 4 levels", beta(4), False),
        Case("cumulative coding with 5 levels", beta(5), True),
        Case("dummy coding with 2 levels", beta(2), False),
        Case("dummy coding with 7 levels", beta(7), False),
    ]


def fit_cases(rng: np.random.Generator) -> list[Case]:
    def mixed(n: int) -> tuple[pd.DataFrame, pd.Series]:
        return table(
            rng, size=ordered(rng, 4, n), age=amounts(rng, n), colour=text(rng, 3, n),
            town=unordered(rng, 3, n),
        )  # fmt: skip

    zones = [int(rng.integers(1, 4)), int(rng.integers(4, 7)), int(rng.integers(12, 20))]
    zone = declared(scattered(rng, zones, 40), zones)
    counts = pd.Series(rng.permutation(40) % 6)
    return [
        Case("the cars' drive wheels and horsepower", *cars(["drive-wheels", "horsepower"])),
        Case("the cars' cylinders, an ordered category", *cars_in_order(["num-of-cylinders"])),
        Case("numeric columns alone", *table(rng, weight=amounts(rng, 15), age=amounts(rng, 15))),
        Case(
            "an unordered category with its own baseline", *table(rng, town=unordered(rng, 4, 20))
        ),
        Case(
            "a True/False column beside text",
            *table(rng, sold=scattered(rng, [False, True], 40), colour=text(rng, 3, 40)),
        ),
        Case(
            "whole numbers, one column plain and one categorical",
            *table(rng, owners=counts, zone=zone),
        ),
        Case("columns of every kind, with a shuffled index", *with_gaps(rng, *mixed(60))),
    ]


def prediction_cases(rng: np.random.Generator) -> list[Case]:
    """New rows come with fewer levels, or with the same ones under another type."""
    autos, price = cars(["drive-wheels", "horsepower"])
    X, y = table(rng, age=amounts(rng, 30), colour=text(rng, 4, 30))
    colours = sorted(set(X["colour"]))
    stranger = str(rng.choice(sorted(set(COLOURS) - set(colours))))

    def rows(values: list[str]) -> pd.DataFrame:
        return pd.DataFrame({"age": amounts(rng, len(values)), "colour": values})

    sized = table(rng, size=ordered(rng, 4, 30), age=amounts(rng, 30))
    sizes = pd.DataFrame({"size": rng.permutation(SIZES[:4]).tolist(), "age": amounts(rng, 4)})
    towns = table(rng, town=unordered(rng, 3, 15))
    own_order = pd.DataFrame({"town": sorted(set(towns[0]["town"]))}).astype("category")
    larger = pd.DataFrame({"size": ["medium", "colossal"], "age": amounts(rng, 2)})
    return [
        Case("eight of the cars, with every kind of drive", autos, price, autos.iloc[9:1:-1]),
        Case("new rows that lack the baseline", X, y, rows(colours[:0:-1])),
        Case("a single new row", X, y, rows(colours[2:3])),
        Case("an ordered category that comes back as plain text", *sized, sizes),
        Case("new rows whose categories are in another order", *towns, own_order),
        Case(
            "an unseen colour, which calls for a ValueError",
            X,
            y,
            rows([*colours[:3], stranger]),
            raises=ValueError,
        ),
        Case("an unseen size, which calls for a ValueError", *sized, larger, raises=ValueError),
    ]
