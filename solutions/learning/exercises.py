"""Oracles, hints and model answers."""

import re

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.metrics import pairwise_distances, zero_one_loss
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsRegressor

from betahat.course.authoring import Exercise, Guess, Written

from . import cases, public

SEARCHERS = ("sklearn", "scipy.spatial")
NO_RULE = "no rule excludes it"


def capitals_by_pattern(words: list[str]) -> list[bool]:
    return [bool(re.match("[A-Z]", word)) for word in words]


def rulings(words: list[str]) -> list[str]:
    """For each word, the first rule that excludes it."""
    found = []
    for at, word in enumerate(words):
        if not re.match("[A-Z]", word):
            found.append("it does not begin with a capital (rule 1)")
        elif re.search(r"(^|[.?!])$", "".join(words[:at])):
            found.append("it is the first word of a sentence (rule 2)")
        else:
            found.append("rule 3 excludes it" if word == "I" else NO_RULE)
    return found


def names_by_pattern(words: list[str]) -> list[bool]:
    return [ruling == NO_RULE for ruling in rulings(words)]


def split_by_scikit_learn(n: int, n_test: int, rng: np.random.Generator) -> list[np.ndarray]:
    return train_test_split(np.arange(n), test_size=n_test, random_state=int(rng.integers(2**31)))


def distances_by_scikit_learn(examples: np.ndarray, query: np.ndarray) -> np.ndarray:
    # The default metric multiplies the square out, which loses digits near 0.
    return pairwise_distances(examples, query[None], metric="minkowski")[:, 0]


def knn_by_scikit_learn(
    examples: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int
) -> float:
    return KNeighborsRegressor(k).fit(examples, labels).predict(query[None])[0]


def neighbour_facts(
    examples: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int
) -> dict[str, np.ndarray]:
    ranking = cdist(examples, query[None])[:, 0].argsort()
    return {"positions": ranking[:k], "votes": labels[ranking[:k]]}


def each_word(words: list[str]) -> list[str]:
    return words


EXERCISES = [
    Exercise(
        "capitalised",
        cases=cases.word_cases,
        oracle=capitals_by_pattern,
        returns="a list with one True or False for each word",
        labels=each_word,
        explain=public.first_character,
        hints=[
            "Start with one word. Positions count from 0, so `word[0]` is its first character.",
            'Strings can tell you about their case. Try `"M".isupper()` and `"m".isupper()` in '
            "a new cell.",
            "`[len(word) for word in words]` makes a list of each word's length. What do you "
            "want to know about each word instead?",
        ],
        walkthrough="`word[0]` is the first character, and `isupper` is False for small letters, "
        "digits and punctuation alike. The square brackets collect one answer for each word.",
    ),
    Exercise(
        "spot_names",
        cases=cases.sentence_cases,
        oracle=names_by_pattern,
        returns="a list with one True or False for each word",
        labels=each_word,
        facts=lambda words: {"rulings": rulings(words)},
        explain=public.which_rule,
        hints=[
            "A name must get past all three rules. Join the three conditions with `and`.",
            "Rule 2 needs the word before. `for i, word in enumerate(words)` gives you each "
            "word's position too, and `in` tests whether something is in a list.",
            "The word at position 0 has none before it. Take care: `words[-1]` is the last word.",
        ],
        walkthrough="Putting a full stop in front of the list shifts it by one, so `zip` pairs "
        "each word with the one before, and the very first word needs no special case.",
    ),
    Exercise(
        "split",
        cases=cases.split_cases,
        oracle=split_by_scikit_learn,
        returns="two arrays of positions: training, then test",
        off_limits=("sklearn",),
        labels=lambda *_: public.SPLIT_FACTS,
        summarise=public.split_facts,
        explain=public.unfair_exam,
        hints=[
            "Think of a pack of cards: shuffle it once, then cut it in two.",
            "`a[:3]` is the first three entries of `a`, and `a[3:]` is all the others.",
            "`return first, second` hands back two things. Which must have `n_test` entries?",
        ],
        walkthrough="Both sets are cut from the same shuffle at the same place, so each position "
        "lands in exactly one. Two shuffles would let test rows leak into training.",
    ),
    Exercise(
        "distances",
        cases=cases.distance_cases,
        oracle=distances_by_scikit_learn,
        returns="n distances, one for each row of examples",
        off_limits=SEARCHERS,
        facts=lambda examples, query: {"gaps": examples - query},
        explain=public.one_distance,
        hints=[
            "Read the formula from the inside out: subtract, square, add up, take the root.",
            "After subtracting and squaring you still have n rows by p columns. Which sum "
            "leaves one number for each row?",
        ],
        walkthrough="numpy takes `query` from every row. `axis=1` then adds along each row, "
        "leaving n totals, and the root comes last.",
    ),
    Exercise(
        "knn",
        cases=cases.knn_cases,
        oracle=knn_by_scikit_learn,
        returns="one number, the mean of k labels",
        off_limits=SEARCHERS,
        facts=neighbour_facts,
        explain=public.who_votes,
        hints=[
            "There are three steps: find every distance, pick the k nearest, average their labels.",
            "Sorting the distances loses track of whose they are. `np.argsort` gives positions.",
            "`[:k]` keeps the first k of an array, and `.mean()` averages one.",
        ],
        walkthrough="`argsort` ranks the rows from nearest to farthest. A row and its label share "
        "a position, so the first k positions pick out the labels to average.",
    ),
    Exercise(
        "error_rate",
        cases=cases.error_cases,
        oracle=zero_one_loss,
        returns="one number from 0 to 1",
        off_limits=("sklearn",),
        explain=public.count_of_errors,
        hints=[
            "`!=` between two arrays compares them entry by entry, and gives an array of True "
            "and False.",
            "In arithmetic, True counts as 1 and False as 0. What is the sum of such an array?",
        ],
        walkthrough="The comparison is True for each wrong prediction. True counts as 1, so the "
        "mean is the number wrong over the number of predictions.",
    ),
    Guess(
        "guess_training_error",
        right="a",
        choices={
            "a": "Each training colour is its own nearest neighbour, at distance 0, so it is "
            "handed its own label. That is memory, and says nothing about new colours.",
            "b": "Some reds do lie close to pinks. But the colour that we ask about comes from "
            "the training set. Which training colour is the very closest to it?",
            "c": "A test colour has never been seen, and a training colour has. What is the "
            "smallest distance that `knn` finds for each kind?",
            "d": 'That is the error of always saying "not red". When we ask about a red from '
            "the training set, which single example gets the vote?",
        },
    ),
    Written(
        "explain_two_boasts",
        model_answer="With k = 1 each training colour is its own nearest neighbour, so a training "
        "error of 0 would appear even with random labels. Only unseen colours can show learning, "
        "and on the test set it does make mistakes. Always saying healthy is right on 99% of "
        "patients, so 98% makes twice as many mistakes as the laziest method. By itself it shows "
        "no learning: we would want to know how many of the ill patients the program finds.",
        marking_guide="One point each: with k = 1 a training example finds itself, so 0 is "
        "automatic; performance on new colours must be judged by the test error; always saying "
        '"healthy" scores 99%, because the illness is rare, so 98% is no evidence of learning.',
    ),
]
