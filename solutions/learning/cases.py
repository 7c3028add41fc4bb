"""Synthetic sentences, colours from the survey, and made-up points."""

import numpy as np

from betahat.course.authoring import Case

from ..common import dataset

FAMILIES = ["red", "orange", "yellow", "green", "blue", "purple", "pink", "brown"]
NAMES = ["Maya", "Omar", "Priya", "Chen", "Rosa", "Kofi", "Lena", "Amir", "Yuki", "Tom"]
FILLERS = ["saw", "met", "and", "with", "then", "asked", "thanked", "for", "near"]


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


def word_cases(rng: np.random.Generator) -> list[Case]:
    return [
        text(rng, "a short sentence", "Yesterday Maya took the train to Leeds ."),
        text(rng, "plain words", "we _ N _ N"),
        text(rng, "capitals inside words", "N _ McCoy _ NASA _ iPhone"),
        text(rng, "numbers and punctuation", "I _ 42 , N _ 3D ?"),
    ]


def sentence_cases(rng: np.random.Generator) -> list[Case]:
    return [
        text(rng, "two short sentences", "We met Maya . Then I left ."),
        text(rng, "a question and an exclamation", "Who _ N ? N _ N ! They _ N ."),
        text(rng, "a text with no final full stop", "N _ N . She _ McCoy"),
        text(rng, "names that begin with I", "I _ Ines _ I _ Ivan ."),
        text(rng, "commas, and a name used twice", "Ben _ N , N _ Ben Okri ."),
    ]


def split_cases(rng: np.random.Generator) -> list[Case]:
    """Large enough that a random draw never looks like a block, and repeats always show."""
    sizes = [(528, 176)]
    for share in (0.23, 0.41, 0.65):
        n = int(rng.integers(400, 600))
        sizes.append((n, round(share * n)))
    return [
        Case(f"{n} rows with {n_test} to hold out", n, n_test, child)
        for (n, n_test), child in zip(sizes, rng.spawn(len(sizes)))
    ]


def points(rng: np.random.Generator, n: int, p: int) -> tuple[np.ndarray, np.ndarray]:
    """Examples, and a query somewhere among them."""
    return rng.uniform(-6, 12, (n, p)), rng.uniform(0, 6, p)


def distance_cases(rng: np.random.Generator) -> list[Case]:
    rgb, _ = colours()
    return [
        Case("six of the colours", rgb[rng.choice(len(rgb), 6)], np.array([215.0, 30, 40])),
        Case("5 points with 2 coordinates", *points(rng, 5, 2)),
        Case("4 points with 4 coordinates", *points(rng, 4, 4)),
        Case("7 points with 1 coordinate", *points(rng, 7, 1)),
        Case("whole numbers", rng.integers(-9, 20, (8, 3)), rng.integers(1, 9, 3)),
    ]


def knn_cases(rng: np.random.Generator) -> list[Case]:
    """Coordinates with random fractions do not tie, and random labels show who was asked."""

    def scattered(about: str, n: int, p: int, k: int) -> Case:
        examples, query = points(rng, n, p)
        return Case(f"{about}, with k = {k}", examples, rng.uniform(-5, 20, n), query, k)

    rgb, red = colours()
    examples, _ = points(rng, 15, 2)
    return [
        Case("a borderline red, with k = 5", rgb, red, np.array([235.3, 95.1, 60.7]), 5),
        scattered("30 points whose labels are any numbers", 30, 2, 4),
        scattered("60 points with 5 coordinates", 60, 5, 11),
        scattered("10 points", 10, 3, 1),
        scattered("12 points with 1 coordinate", 12, 1, 7),
        Case(
            "a query that is one of the examples, with k = 3",
            *(examples, rng.uniform(-5, 20, 15), examples[rng.integers(1, 14)].copy(), 3),
        ),
    ]


def error_cases(rng: np.random.Generator) -> list[Case]:
    def tally(found: int, missed: int, alarms: int, others: int) -> Case:
        pairs = np.repeat([(1, 1), (1, 0), (0, 1), (0, 0)], [found, missed, alarms, others], axis=0)
        about = f"{len(pairs)} labels (reds missed: {missed}, false alarms: {alarms})"
        return Case(about, *rng.permutation(pairs).T.copy())

    rgb, red = colours()
    by_rule = (rgb[:, 0] > 150) & (rgb[:, 1:].max(axis=1) < 80)
    return [
        Case("a rough rule for red, tried on the colours", red, by_rule.astype(int)),
        tally(2, 1, 2, int(rng.integers(3, 9))),
        tally(*rng.integers([5, 6, 1, 15], [9, 10, 5, 25])),
        tally(0, int(rng.integers(2, 6)), 0, 17),
        tally(3, 0, 0, 4),
        tally(0, int(rng.integers(3, 6)), 2, 0),
    ]
