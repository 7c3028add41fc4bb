"""Rules written by hand, and learning from the nearest examples."""

import numpy as np


def capitalised(words: list[str]) -> list[bool]:
    """Does each word begin with a capital letter?"""
    return [word[0].isupper() for word in words]


def spot_names(words: list[str]) -> list[bool]:
    """A name is capitalised, does not open a sentence, and is not "I"."""
    previous = [".", *words]  # The text starts as if a sentence had just ended.
    return [
        capital and before not in {".", "?", "!"} and word != "I"
        for before, word, capital in zip(previous, words, capitalised(words))
    ]


def split(n: int, n_test: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Training positions and test positions: one shuffle, cut in two."""
    shuffled = rng.permutation(n)
    return shuffled[n_test:], shuffled[:n_test]


def distances(examples: np.ndarray, query: np.ndarray) -> np.ndarray:
    """How far each row is from the query."""
    return np.sqrt(np.sum((examples - query) ** 2, axis=1))


def knn(examples: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int) -> float:
    """The mean label of the k nearest examples."""
    nearest = np.argsort(distances(examples, query))[:k]
    return labels[nearest].mean()


def error_rate(actual: np.ndarray, predicted: np.ndarray) -> float:
    """The share of predictions that are wrong."""
    return np.mean(actual != predicted)
