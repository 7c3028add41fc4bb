"""Cases, oracles and facts that several exercises share."""

import numpy as np

from betahat import Case

from ..common import dataset

FAMILIES = ["red", "orange", "yellow", "green", "blue", "purple", "pink", "brown"]
NAMES = ["Maya", "Omar", "Priya", "Chen", "Rosa", "Kofi", "Lena", "Amir", "Yuki", "Tom"]
FILLERS = ["saw", "met", "and", "with", "then", "asked", "thanked", "for", "near"]
SEARCHERS = ("sklearn", "scipy.spatial")


def colours() -> tuple[np.ndarray, np.ndarray]:
    """The notebook's inputs and labels."""
    survey = dataset("colours")
    family = survey["name"].str.split().str[-1]
    kept = family.isin(FAMILIES)
    rgb = survey.loc[kept, ["red", "green", "blue"]].to_numpy(dtype=float)
    return rgb, (family[kept] == "red").to_numpy(dtype=int)


def text(rng: np.random.Generator, about: str, pattern: str) -> Case:
    """In `pattern`, N stands for some name and _ for one to three small words."""
    words: list[str] = []
    for slot in pattern.split():
        if slot == "_":
            words += rng.choice(FILLERS, rng.integers(1, 4), replace=False).tolist()
        else:
            words.append(str(rng.choice(NAMES)) if slot == "N" else slot)
    return Case(f"{about} (`{' '.join(words)}`)", words)


def points(rng: np.random.Generator, n: int, p: int) -> tuple[np.ndarray, np.ndarray]:
    """Examples, and a query somewhere among them."""
    return rng.uniform(-6, 12, (n, p)), rng.uniform(0, 6, p)


def each_word(words: list[str]) -> list[str]:
    return words
