"""Wrong answers to `lm_chunked` and `realign`. Each docstring is what the learner is told."""

from collections.abc import Iterator

import numpy as np

from betahat.course.authoring import mistake

from .solution import coefficients, merge, realign, summarise


def added_up(parts: list[tuple]) -> tuple:
    return sum(G for G, _ in parts), sum(h for _, h in parts)


@mistake("lm_chunked", credit=0.3)
def coefficients_averaged(chunks: Iterator[tuple]) -> np.ndarray:
    """Yours is the average of the chunks' own coefficients, which is not the fit to all their rows.
    What does add up over chunks, and when should you solve?"""
    return np.mean([coefficients(summarise(X, y)) for X, y in chunks], axis=0)


@mistake("lm_chunked", credit=0.4)
def coefficients_weighted_by_rows(chunks: Iterator[tuple]) -> np.ndarray:
    """Yours is the average of the chunks' own coefficients, weighted by their sizes. That works for
    a mean, but a chunk's say in a slope also depends on its spread. What does add up over
    chunks?"""
    parts = [summarise(X, y) for X, y in chunks]
    fits = [coefficients(part) for part in parts]
    return np.average(fits, axis=0, weights=[G[0, 0] for G, _ in parts])


@mistake("lm_chunked", credit=0.2)
def coefficients_added(chunks: Iterator[tuple]) -> np.ndarray:
    """Yours is the sum of the chunks' own coefficients. It is the summaries that add. How many
    times should you solve?"""
    return np.sum([coefficients(summarise(X, y)) for X, y in chunks], axis=0)


@mistake("lm_chunked", credit=0.2)
def a_fit_for_each_chunk(chunks: Iterator[tuple]) -> np.ndarray:
    """You returned a separate fit for each chunk. What could be merged first, to give one fit for
    them all?"""
    return np.array([coefficients(summarise(X, y)) for X, y in chunks])


@mistake("lm_chunked", credit=0.3)
def last_chunk_only(chunks: Iterator[tuple]) -> np.ndarray:
    """Yours is the fit to the last chunk alone. Does each turn of the loop add to the running
    summary, or replace it?"""
    parts = [summarise(X, y) for X, y in chunks]
    return coefficients(parts[-1])


@mistake("lm_chunked", credit=0.3)
def first_chunk_only(chunks: Iterator[tuple]) -> np.ndarray:
    """Yours is the fit to the first chunk alone. Do you return inside the loop, or merge without
    keeping the result?"""
    return coefficients(summarise(*next(chunks)))


@mistake("lm_chunked", credit=0.6)
def first_chunk_lost(chunks: Iterator[tuple]) -> np.ndarray:
    """Yours is the fit to every chunk but the first. An iterator never gives the same chunk again,
    even one that you only looked at to learn p. Where do that chunk's rows go?"""
    parts = [summarise(X, y) for X, y in chunks]
    return coefficients(added_up(parts[1:]))


@mistake("lm_chunked", credit=0.6)
def last_chunk_lost(chunks: Iterator[tuple]) -> np.ndarray:
    """Yours is the fit to every chunk but the last. Is the final chunk merged in before you
    solve?"""
    parts = [summarise(X, y) for X, y in chunks]
    return coefficients(added_up(parts[:-1]))


@mistake("lm_chunked", credit=0.6)
def first_chunk_twice(chunks: Iterator[tuple]) -> np.ndarray:
    """Your fit counts the first chunk twice. If that chunk starts the running summary, should it
    also be merged in?"""
    parts = [summarise(X, y) for X, y in chunks]
    return coefficients(added_up([parts[0], *parts]))


@mistake("lm_chunked", credit=0.5)
def first_and_last_only(chunks: Iterator[tuple]) -> np.ndarray:
    """Yours is the fit to the first and last chunks, without those between. Is each chunk merged
    with the running summary, or with the one you started from?"""
    parts = [summarise(X, y) for X, y in chunks]
    return coefficients(merge(parts[0], parts[-1]))


@mistake("lm_chunked", credit=0.5)
def last_two_only(chunks: Iterator[tuple]) -> np.ndarray:
    """Yours is the fit to the last two chunks. Is each chunk merged with all that came before, or
    only with the previous chunk?"""
    parts = [summarise(X, y) for X, y in chunks]
    return coefficients(merge(parts[-2], parts[-1]))


@mistake("lm_chunked", credit=0.5)
def h_replaced(chunks: Iterator[tuple]) -> np.ndarray:
    """Your G covers all the rows, but your h only the last chunk. Do both build up in the loop?"""
    parts = [summarise(X, y) for X, y in chunks]
    return coefficients((added_up(parts)[0], parts[-1][1]))


@mistake("lm_chunked", credit=0.5)
def g_replaced(chunks: Iterator[tuple]) -> np.ndarray:
    """Your h covers all the rows, but your G only the last chunk. Do both build up in the loop?"""
    parts = [summarise(X, y) for X, y in chunks]
    return coefficients((parts[-1][0], added_up(parts)[1]))


@mistake("lm_chunked", credit=0.5)
def chunks_weighted_equally(chunks: Iterator[tuple]) -> np.ndarray:
    """Your fit gives each chunk the same weight, whatever its size, as when summaries are divided
    by their numbers of rows. Should a row count for more because its chunk is short?"""
    parts = [summarise(X, y) for X, y in chunks]
    return coefficients(added_up([(G / G[0, 0], h / G[0, 0]) for G, h in parts]))


@mistake("lm_chunked", credit=0.5)
def no_intercept(chunks: Iterator[tuple]) -> np.ndarray:
    """Yours is the fit through the origin, one coefficient short. Does each chunk get its column of
    ones?"""
    parts = [summarise(X, y) for X, y in chunks]
    G, h = added_up(parts)
    return coefficients((G[1:, 1:], h[1:]))


@mistake("lm_chunked", credit=0.75)
def intercept_last(chunks: Iterator[tuple]) -> np.ndarray:
    """The fit is right, but its intercept comes last. Where is your column of ones?"""
    parts = [summarise(X, y) for X, y in chunks]
    return np.roll(coefficients(added_up(parts)), -1)


@mistake("lm_chunked", credit=0.6)
def summary_not_solved(chunks: Iterator[tuple]) -> tuple:
    """This is the summary of all the rows, and it is right. Which step turns it into
    coefficients?"""
    return added_up([summarise(X, y) for X, y in chunks])


@mistake("lm_chunked", credit=0.3)
def iterator_read_twice(chunks: Iterator[tuple]) -> np.ndarray:
    """Every coefficient is 0, as happens when h is still all zeros. An iterator is empty once it
    has been read. Do G and h both build up in the same pass?"""
    G = np.sum([summarise(X, y)[0] for X, y in chunks], axis=0)
    h = np.zeros(len(G))
    for X, y in chunks:
        h += summarise(X, y)[1]
    return coefficients((G, h))


@mistake("realign", credit=0.3)
def padded_at_the_end(summary: tuple, have: list[str], want: list[str]) -> tuple:
    """You add zeros at the end, and leave the old sums where they were, whatever the order of
    `want`. Where does each name belong now?"""
    extra = sum(name not in have for name in want)
    return np.pad(summary[0], (0, extra)), np.pad(summary[1], (0, extra))


@mistake("realign", credit=0.3)
def resized_only(summary: tuple, have: list[str], want: list[str]) -> tuple:
    """Your summary has the right size, but the old sums stay at their old positions. Where in
    `want` is the name that each belongs to?"""
    size = len(want) + 1
    G, h = np.pad(summary[0], (0, size)), np.pad(summary[1], (0, size))
    return G[:size, :size], h[:size]


@mistake("realign", credit=0.5)
def intercept_cut_off(summary: tuple, have: list[str], want: list[str]) -> tuple:
    """The predictors' sums are in place, but the intercept's row and column are gone. It is in
    neither list: which position is it always given?"""
    G, h = realign(summary, have, want)
    return G[1:, 1:], h[1:]


@mistake("realign", credit=0.6)
def intercept_left_zero(summary: tuple, have: list[str], want: list[str]) -> tuple:
    """The predictors' sums are in place, but all of the intercept's are 0. It is in neither list:
    where do its row and column get copied?"""
    G, h = realign(summary, have, want)
    return np.pad(G[1:, 1:], (1, 0)), np.pad(h[1:], (1, 0))


@mistake("realign", credit=0.6)
def only_the_corner_copied(summary: tuple, have: list[str], want: list[str]) -> tuple:
    """The rest is right, but the first row and column of G are 0 outside the corner. They pair the
    ones with each predictor. Where are those sums copied?"""
    G, h = map(np.array, realign(summary, have, want))
    G[0, 1:] = G[1:, 0] = 0
    return G, h


@mistake("realign", credit=0.4)
def intercept_not_counted(summary: tuple, have: list[str], want: list[str]) -> tuple:
    """Your summary is one short, and each name has the sums of the column before it. Which column
    comes first in a summary, though it is not in `have`?"""
    G, h = np.pad(summary[0], (0, 1)), np.pad(summary[1], (0, 1))
    at = [have.index(name) if name in have else -1 for name in want]
    return G[np.ix_(at, at)], h[at]


@mistake("realign", credit=0.5)
def positions_off_by_one(summary: tuple, have: list[str], want: list[str]) -> tuple:
    """Each name has the sums of the column before it. If the intercept holds position 0, where is
    the first name of `have`?"""
    G, h = np.pad(summary[0], (0, 1)), np.pad(summary[1], (0, 1))
    at = [0, *(have.index(name) if name in have else -1 for name in want)]
    return G[np.ix_(at, at)], h[at]


@mistake("realign", credit=0.6)
def only_the_diagonal_copied(summary: tuple, have: list[str], want: list[str]) -> tuple:
    """Only the diagonal of G was copied. Indexing with two lists picks one entry for each pair of
    positions, not a block. How can you reach every row with every column?"""
    G, h = realign(summary, have, want)
    return np.diag(np.diag(G)), h


@mistake("realign", credit=0.5)
def rows_moved_but_not_columns(summary: tuple, have: list[str], want: list[str]) -> tuple:
    """The rows of G follow `want`, but its columns still follow `have`. How many of the design
    matrix's columns does each entry involve?"""
    G, h = np.pad(summary[0], (0, 1)), np.pad(summary[1], (0, 1))
    at = [0, *(have.index(name) + 1 if name in have else -1 for name in want)]
    return G[at, :-1], h[at]


@mistake("realign", credit=0.6)
def h_left_alone(summary: tuple, have: list[str], want: list[str]) -> tuple:
    """G is right, but h is as it came in. Which column does each of its entries belong to?"""
    return realign(summary, have, want)[0], summary[1]


@mistake("realign", credit=0.6)
def names_sorted(summary: tuple, have: list[str], want: list[str]) -> tuple:
    """Your columns are in alphabetical order. Which order was asked for?"""
    return realign(summary, have, sorted(want))


@mistake("realign", credit=0.6)
def new_sums_missing(summary: tuple, have: list[str], want: list[str]) -> tuple:
    """The sums for a new column are NaN, which is how pandas fills a label that it lacks. That
    column is 0 in every row: what are its sums?"""
    G, h = summary
    G, h = np.pad(G, (0, 1), constant_values=np.nan), np.append(h, np.nan)
    at = [0, *(have.index(name) + 1 if name in have else -1 for name in want)]
    return G[np.ix_(at, at)], h[at]
