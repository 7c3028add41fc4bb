"""Right answers that are built differently from the solution. All must pass."""

import math
import string

import numpy as np
import pandas as pd

from betahat.course.authoring import variant

from .solution import capitalised, distances


@variant("capitalised")
def by_alphabet(words: list[str]) -> list[bool]:
    found = []
    for word in words:
        found.append(word[0] in string.ascii_uppercase)
    return found


@variant("capitalised")
def as_ones_and_zeros(words: list[str]) -> np.ndarray:
    return np.array([1 if "A" <= word[0] <= "Z" else 0 for word in words])


@variant("capitalised")
def by_pandas(words: list[str]) -> pd.Series:
    return pd.Series(words).str[0].str.isupper()


@variant("capitalised")
def changed_by_lowering(words: list[str]) -> list[bool]:
    return [word[:1] != word[:1].lower() for word in words]


@variant("spot_names")
def with_a_flag(words: list[str]) -> list[bool]:
    names, starting = [], True
    for word in words:
        names.append(word[0].isupper() and not starting and word != "I")
        starting = word in ".?!"
    return names


@variant("spot_names")
def by_striking_out(words: list[str]) -> list[bool]:
    names = list(capitalised(words))
    for i in range(len(words)):
        if i == 0 or words[i - 1] in [".", "?", "!"] or words[i] == "I":
            names[i] = False
    return names


@variant("spot_names")
def by_shifting(words: list[str]) -> pd.Series:
    text = pd.Series(words)
    starts = text.shift(fill_value=".").isin([".", "?", "!"])
    return text.str.match("[A-Z]") & ~starts & (text != "I")


@variant("split")
def by_choice(n: int, n_test: int, rng: np.random.Generator) -> tuple[list[int], np.ndarray]:
    test = rng.choice(n, n_test, replace=False)
    chosen = set(test)
    return [row for row in range(n) if row not in chosen], test


@variant("split")
def shuffled_in_place(n: int, n_test: int, rng: np.random.Generator) -> list[list[int]]:
    rows = list(range(n))
    rng.shuffle(rows)
    return [sorted(rows[:-n_test]), sorted(rows[-n_test:])]


@variant("split")
def by_lottery(n: int, n_test: int, rng: np.random.Generator) -> dict[str, np.ndarray]:
    tickets = rng.random(n).argsort()
    return {"train": np.flatnonzero(tickets >= n_test), "test": np.flatnonzero(tickets < n_test)}


@variant("split")
def as_sets(n: int, n_test: int, rng: np.random.Generator) -> tuple[set[int], set[int]]:
    test: set[int] = set()
    while len(test) < n_test:
        test.add(int(rng.integers(n)))
    return set(range(n)) - test, test


@variant("distances")
def by_norm(examples: np.ndarray, query: np.ndarray) -> np.ndarray:
    return np.linalg.norm(query - examples, axis=1)


@variant("distances")
def by_plain_loops(examples: np.ndarray, query: np.ndarray) -> list[float]:
    return [sum((a - b) ** 2 for a, b in zip(row, query)) ** 0.5 for row in examples]


@variant("distances")
def by_the_standard_library(examples: np.ndarray, query: np.ndarray) -> list[float]:
    return [math.dist(row, query) for row in examples]


@variant("distances")
def as_a_column(examples: np.ndarray, query: np.ndarray) -> np.ndarray:
    return np.sqrt(np.square(examples - query).sum(axis=1, keepdims=True))


@variant("knn")
def by_sorting_pairs(examples: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int) -> float:
    ranked = sorted(zip(distances(examples, query), labels))
    return sum(label for _, label in ranked[:k]) / k


@variant("knn")
def by_partition(examples: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int) -> float:
    return np.mean(labels[np.argpartition(((examples - query) ** 2).sum(axis=1), k - 1)[:k]])


@variant("knn")
def within_a_radius(examples: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int) -> float:
    gaps = np.ravel(distances(examples, query))
    return labels[gaps <= np.sort(gaps)[k - 1]].mean()


@variant("knn")
def one_by_one(examples: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int) -> float:
    gaps, total = list(distances(examples, query)), 0.0
    for _ in range(k):
        at = gaps.index(min(gaps))
        total, gaps[at] = total + labels[at], math.inf
    return total / k


@variant("error_rate")
def by_counting(actual: np.ndarray, predicted: np.ndarray) -> float:
    wrong = 0
    for i in range(len(actual)):
        if actual[i] != predicted[i]:
            wrong += 1
    return wrong / len(actual)


@variant("error_rate")
def one_minus_accuracy(actual: np.ndarray, predicted: np.ndarray) -> float:
    return 1 - (actual == predicted).sum() / actual.size


@variant("error_rate")
def by_differences(actual: np.ndarray, predicted: np.ndarray) -> float:
    return np.abs(actual - predicted).mean()
