"""Wrong answers about learning from examples. Each docstring is what the learner is told."""

from typing import Any

import numpy as np

from betahat.course.authoring import mistake

from .solution import distances, error_rate, knn


@mistake("split", credit=0.4)
def never_shuffled(n: int, n_test: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """The sizes are right, but your test rows are a block or a regular pattern, which is unfair on
    a sorted file. Does a shuffle decide which rows are chosen, and do you keep its result?"""
    return np.arange(n_test, n), np.arange(n_test)


@mistake("split", credit=0.65)
def sizes_exchanged(n: int, n_test: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Your first array has `n_test` rows, and your second has the rest. Which of the two is the
    test set?"""
    shuffled = rng.permutation(n)
    return shuffled[:n_test], shuffled[n_test:]


@mistake("split", credit=0.35)
def sets_overlap_and_miss(
    n: int, n_test: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Some rows are in both of your sets, and others are in neither. That happens with two separate
    shuffles, or two slices from the same end. How can training get exactly what the test set
    leaves?"""
    return rng.permutation(n)[n_test:], rng.permutation(n)[:n_test]


@mistake("split", credit=0.35)
def test_rows_also_trained_on(
    n: int, n_test: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Every row is used, but test rows turn up in your training set too, so the exam would hold
    questions already seen. What should training leave out?"""
    shuffled = rng.permutation(n)
    return shuffled, shuffled[:n_test]


@mistake("split", credit=0.55)
def drawn_with_replacement(
    n: int, n_test: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """The same position comes more than once in a set. `rng.choice` and `rng.integers` can pick a
    row again. Which way of drawing uses each row only once?"""
    test = rng.choice(n, n_test)
    return np.setdiff1d(np.arange(n), test), test


@mistake("split", credit=0.65)
def rows_lost_at_the_cut(
    n: int, n_test: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Your test set is fine, but at least one row is in neither set. A slice includes its start and
    leaves out its end. Does training get all the rest?"""
    shuffled = rng.permutation(n)
    return shuffled[n_test + 1 :], shuffled[:n_test]


@mistake("split", credit=0.65)
def counted_from_one(
    n: int, n_test: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """The sizes are right, but some position is missing, and something else stands in for it. Do
    your positions run from 0 to n − 1?"""
    shuffled = rng.permutation(n) + 1
    return shuffled[n_test:], shuffled[:n_test]


@mistake("split", credit=0.5)
def masks_for_positions(
    n: int, n_test: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Your test array has an entry for every row, and values repeat, as in a list of True and
    False. Which positions do the chosen rows have?"""
    held_out = rng.permutation(n) < n_test
    return ~held_out, held_out


@mistake("distances", credit=0.25)
def squares_down_the_columns(examples: np.ndarray, query: np.ndarray) -> np.ndarray:
    """You have one total of squares for each coordinate, not for each row, and no root. Which
    `axis` adds along a row, and what is the formula's last step?"""
    return np.sum((examples - query) ** 2, axis=0)


@mistake("distances", credit=0.6)
def root_not_taken(examples: np.ndarray, query: np.ndarray) -> np.ndarray:
    """These are the squares of the distances. What is the last step of Pythagoras?"""
    return np.sum((examples - query) ** 2, axis=1)


@mistake("distances", credit=0.5)
def summed_down_the_columns(examples: np.ndarray, query: np.ndarray) -> np.ndarray:
    """You have one number for each coordinate, because your sum runs down the columns. Which axis
    gives one total for each row?"""
    return np.sqrt(np.sum((examples - query) ** 2, axis=0))


@mistake("distances", credit=0.5)
def summed_over_everything(examples: np.ndarray, query: np.ndarray) -> float:
    """You have one number, because the squares of all the rows went into one total. How do you ask
    for a total for each row?"""
    return np.sqrt(np.sum((examples - query) ** 2))


@mistake("distances", credit=0.3)
def never_summed(examples: np.ndarray, query: np.ndarray) -> np.ndarray:
    """You have the size of the gap in every coordinate of every row. What must happen between the
    square and the root?"""
    return np.sqrt((examples - query) ** 2)


@mistake("distances", credit=0.5)
def gaps_added(examples: np.ndarray, query: np.ndarray) -> np.ndarray:
    """You add the sizes of the gaps, which is the distance along city streets. It also comes from
    taking roots before adding. For gaps of 3 and 4, what does Pythagoras give?"""
    return np.sum(np.abs(examples - query), axis=1)


@mistake("distances", credit=0.35)
def squared_after_adding(examples: np.ndarray, query: np.ndarray) -> np.ndarray:
    """You add the gaps with their signs, so a gap of +3 cancels one of −3. Which comes first, the
    square or the sum?"""
    return np.sqrt(np.sum(examples - query, axis=1) ** 2)


@mistake("distances", credit=0.6)
def mean_of_squares(examples: np.ndarray, query: np.ndarray) -> np.ndarray:
    """You average the squares before the root. Does the formula divide by p?"""
    return np.sqrt(np.mean((examples - query) ** 2, axis=1))


@mistake("distances", credit=0.5)
def halved_for_root(examples: np.ndarray, query: np.ndarray) -> np.ndarray:
    """Yours are half the squared distances. Python reads `a ** 1 / 2` as `(a ** 1) / 2`. How else
    can you take a root?"""
    return np.sum((examples - query) ** 2, axis=1) ** 1 / 2


@mistake("distances", credit=0.2)
def query_ignored(examples: np.ndarray, query: np.ndarray) -> np.ndarray:
    """These are the distances from the point whose coordinates are all 0. Where does `query` come
    in?"""
    return np.sqrt(np.sum(examples**2, axis=1))


@mistake("distances", credit=0.7)
def sorted_too_soon(examples: np.ndarray, query: np.ndarray) -> np.ndarray:
    """The distances are right, but sorted, so nobody can tell which row each belongs to. Which
    order was asked for?"""
    return np.sort(distances(examples, query))


@mistake("distances", credit=0.4)
def first_row_only(examples: np.ndarray, query: np.ndarray) -> float:
    """That is the distance of the first row alone. Is your `return` inside a loop?"""
    return distances(examples, query)[0]


@mistake("knn", credit=0.5)
def farthest_asked(examples: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int) -> float:
    """You average the labels of the k farthest examples. At which end of the ranking are the small
    distances?"""
    order = np.argsort(distances(examples, query))
    return labels[order[-k:]].mean()


@mistake("knn", credit=0.6)
def votes_added(examples: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int) -> float:
    """Yours is the total of the k nearest labels. What turns a total into an average?"""
    return k * knn(examples, labels, query, k)


@mistake("knn", credit=0.55)
def divided_by_all(examples: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int) -> float:
    """You add the right k labels, but divide by the number of all the examples. How many took part
    in the vote?"""
    return k * knn(examples, labels, query, k) / len(labels)


@mistake("knn", credit=0.4)
def nearest_alone(examples: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int) -> float:
    """Yours is the label of the single nearest example, whatever k is. How many should have a
    vote?"""
    return knn(examples, labels, query, 1)


@mistake("knn", credit=0.65)
def one_too_many(examples: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int) -> float:
    """You average k + 1 neighbours. How many entries does your slice or loop take?"""
    return knn(examples, labels, query, k + 1)


@mistake("knn", credit=0.65)
def one_too_few(examples: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int) -> float:
    """You average k − 1 neighbours. A slice already leaves out its end: how many entries does yours
    take?"""
    order = np.argsort(distances(examples, query))
    return labels[order[: k - 1]].mean()


@mistake("knn", credit=0.6)
def nearest_skipped(examples: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int) -> float:
    """You skip the very nearest example, and ask the next k. At which position does an array
    start?"""
    order = np.argsort(distances(examples, query))
    return labels[order[1 : k + 1]].mean()


@mistake("knn", credit=0.4)
def single_neighbour_at_k(
    examples: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int
) -> float:
    """Yours is the label of one example: the next after the k nearest. What is the difference
    between `[k]` and `[:k]`?"""
    order = np.argsort(distances(examples, query))
    return labels[order[k]]


@mistake("knn", credit=0.35)
def distances_averaged(
    examples: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int
) -> float:
    """Yours is the mean distance to the k nearest examples. What do those examples vote with?"""
    return np.sort(distances(examples, query))[:k].mean()


@mistake("knn", credit=0.4)
def positions_averaged(
    examples: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int
) -> float:
    """You found the right neighbours, but averaged their positions. How do you get from positions
    to labels?"""
    order = np.argsort(distances(examples, query))
    return order[:k].mean()


@mistake("knn", credit=0.4)
def coordinates_averaged(
    examples: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int
) -> float:
    """You found the right neighbours, but averaged their coordinates. Which array holds their
    votes?"""
    order = np.argsort(distances(examples, query))
    return examples[order[:k]].mean()


@mistake("knn", credit=0.2)
def first_rows_asked(examples: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int) -> float:
    """You average the first k labels, wherever those examples lie. Does the ranking by distance
    come before you keep k, and does it reach the labels?"""
    return labels[:k].mean()


@mistake("knn", credit=0.2)
def everyone_asked(examples: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int) -> float:
    """Yours is the mean of all the labels. Where do you keep only the k nearest?"""
    return labels.mean()


@mistake("knn", credit=0.6)
def vote_decided(examples: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int) -> float:
    """You return a verdict, 1 or 0, by whether the average is above one half. That step comes
    later. What should `knn` itself give?"""
    return float(knn(examples, labels, query, k) > 0.5)


@mistake("knn", credit=0.7)
def average_rounded(examples: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int) -> float:
    """Yours is the right average, rounded to a whole number. Should 3 votes out of 5 look the same
    as 5 out of 5?"""
    return round(knn(examples, labels, query, k))


@mistake("knn", credit=0.5)
def median_label(examples: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int) -> float:
    """Yours is the middle one of the k nearest labels, their median. Which average does the formula
    use?"""
    order = np.argsort(distances(examples, query))
    return np.median(labels[order[:k]])


@mistake("knn", credit=0.6)
def labels_not_averaged(
    examples: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int
) -> np.ndarray:
    """These are the labels of the right neighbours. How do they become one number?"""
    order = np.argsort(distances(examples, query))
    return labels[order[:k]]


@mistake("knn", credit=0.6)
def nearest_by_city_streets(
    examples: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int
) -> float:
    """Your neighbours are those nearest by the sum of the gaps' sizes, which is not always the
    order that Pythagoras gives. Which of your functions already measures the right distance?"""
    return labels[np.argsort(np.abs(examples - query).sum(axis=1))[:k]].mean()


@mistake("knn", credit=0)
def function_name_reused(
    examples: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int
) -> float:
    """Inside `knn` you have a variable called `distances`, which hides your function of that name,
    and it is read before it has a value. What else could the variable be called?"""
    distances: Any = distances(examples, query)  # noqa: F823
    return labels[np.argsort(distances)[:k]].mean()


@mistake("error_rate", credit=0.5)
def share_right(actual: np.ndarray, predicted: np.ndarray) -> float:
    """Yours is the share that is right, called the accuracy. What should perfect predictions score
    here?"""
    return np.mean(actual == predicted)


@mistake("error_rate", credit=0.5)
def errors_counted(actual: np.ndarray, predicted: np.ndarray) -> float:
    """Yours is the number of wrong predictions. Out of how many?"""
    return np.sum(actual != predicted)


@mistake("error_rate", credit=0.75)
def as_a_percentage(actual: np.ndarray, predicted: np.ndarray) -> float:
    """Yours is a percentage. What should come back when every prediction is wrong?"""
    return 100 * error_rate(actual, predicted)


@mistake("error_rate", credit=0.4)
def misses_only(actual: np.ndarray, predicted: np.ndarray) -> float:
    """You count the reds that were missed, but not the false alarms. In how many ways can a
    prediction be wrong?"""
    return float(np.mean(actual > predicted))


@mistake("error_rate", credit=0.4)
def false_alarms_only(actual: np.ndarray, predicted: np.ndarray) -> float:
    """You count the false alarms, but not the reds that were missed. In how many ways can a
    prediction be wrong?"""
    return float(np.mean(actual < predicted))


@mistake("error_rate", credit=0.35)
def errors_cancel(actual: np.ndarray, predicted: np.ndarray) -> float:
    """In yours, each false alarm cancels a missed red, as +1 and −1 do in a sum. How could both
    count as one?"""
    return (actual - predicted).mean()


@mistake("error_rate", credit=0.35)
def errors_cancel_in_reverse(actual: np.ndarray, predicted: np.ndarray) -> float:
    """In yours, each missed red cancels a false alarm, as −1 and +1 do in a sum. How could both
    count as one?"""
    return (predicted - actual).mean()


@mistake("error_rate", credit=0.35)
def totals_compared(actual: np.ndarray, predicted: np.ndarray) -> float:
    """You compare how many reds there are with how many were predicted, so two opposite errors
    cancel. Could you compare row by row first?"""
    return abs(actual.mean() - predicted.mean())


@mistake("error_rate", credit=0.5)
def floor_division(actual: np.ndarray, predicted: np.ndarray) -> float:
    """You get 0 unless every prediction is wrong, as if the fraction were cut off. What is the
    difference between `//` and `/`?"""
    return np.sum(actual != predicted) // len(actual)


@mistake("knn", credit=0.5)
def order_read_as_ranks(
    examples: np.ndarray, labels: np.ndarray, query: np.ndarray, k: int
) -> float:
    """You pick the rows where the result of `argsort` is below k, as if it gave each row's rank.
    It gives positions, nearest first. Which part of that list do you need?"""
    return labels[np.argsort(distances(examples, query)) < k].mean()
