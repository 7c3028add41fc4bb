"""Wrong answers to the first four exercises. Each docstring is what the learner is told."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from betahat.course.authoring import mistake


@mistake("mean_chunked", credit=0.5)
def mean_of_means(pieces: Iterator[pd.Series]) -> float:
    """Yours is the average of the pieces' means, which gives a short piece as much say as a long
    one. What should count equally, each piece or each value?"""
    return float(np.mean([piece.mean() for piece in pieces]))


@mistake("mean_chunked", credit=0.25)
def last_piece_only(pieces: Iterator[pd.Series]) -> float:
    """Yours is the mean of the last piece alone. Does each turn of the loop add to your running
    numbers, or replace them?"""
    return [piece.mean() for piece in pieces][-1]


@mistake("mean_chunked", credit=0.25)
def first_piece_only(pieces: Iterator[pd.Series]) -> float:
    """Yours is the mean of the first piece alone. Does the function return before the loop has
    ended?"""
    return next(pieces).mean()


@mistake("mean_chunked", credit=0.4)
def total_not_divided(pieces: Iterator[pd.Series]) -> float:
    """This is the sum of all the values. What else must you keep track of, to turn it into a
    mean?"""
    return sum(piece.sum() for piece in pieces)


@mistake("mean_chunked", credit=0.4)
def divided_by_number_of_pieces(pieces: Iterator[pd.Series]) -> float:
    """Yours is the total divided by the number of pieces. What should the bottom of the fraction
    count?"""
    return float(np.mean([piece.sum() for piece in pieces]))


@mistake("mean_chunked", credit=0.5)
def divided_by_last_length(pieces: Iterator[pd.Series]) -> float:
    """Yours is the whole total divided by the length of the last piece. Does your count build up as
    your total does?"""
    sums = [(piece.sum(), len(piece)) for piece in pieces]
    return sum(total for total, _ in sums) / sums[-1][1]


@mistake("mean_chunked", credit=0.5)
def last_total_over_whole_count(pieces: Iterator[pd.Series]) -> float:
    """Yours is the last piece's sum divided by the number of all the values. Does your total build
    up as your count does?"""
    sums = [(piece.sum(), len(piece)) for piece in pieces]
    return sums[-1][0] / sum(count for _, count in sums)


@mistake("mean_chunked", credit=0.4)
def means_over_count(pieces: Iterator[pd.Series]) -> float:
    """Yours is the sum of the pieces' means, divided by the number of values. What should each
    piece add to the top of the fraction?"""
    means, counts = np.array([(piece.mean(), len(piece)) for piece in pieces]).T
    return means.sum() / counts.sum()


@mistake("mean_chunked", credit=0.3)
def halfway_each_time(pieces: Iterator[pd.Series]) -> float:
    """Your answer moves halfway to each new piece's mean, so the early pieces fade away. Which two
    running numbers would treat every value alike?"""
    mean = next(pieces).mean()
    for piece in pieces:
        mean = (mean + piece.mean()) / 2
    return mean


@mistake("mean_chunked", credit=0.4)
def counted_on_a_second_pass(pieces: Iterator[pd.Series]) -> float:
    """Your result is infinite, as when a total is divided by a count of 0. An iterator is empty
    once it has been read. Do you find the total and the count in the same pass?"""
    return sum(piece.sum() for piece in pieces) / sum(len(piece) for piece in pieces)


@mistake("mean_chunked", credit=0.25)
def summed_on_a_second_pass(pieces: Iterator[pd.Series]) -> float:
    """Your result is always 0, as when nothing reaches the total. An iterator is empty once it has
    been read. Do you find the total and the count in the same pass?"""
    count = sum(len(piece) for piece in pieces)
    return sum(piece.sum() for piece in pieces) / count


@mistake("summarise", credit=0.4)
def ones_left_out(X: pd.DataFrame, y: pd.Series) -> tuple:
    """These are the cross-products of X itself, one row and column short. Which column does the
    intercept need?"""
    return X.T @ X, X.T @ y


@mistake("summarise", credit=0.6)
def ones_last(X: pd.DataFrame, y: pd.Series) -> tuple:
    """The sums are right, but those for the column of ones come last. Where does the intercept
    go?"""
    A = np.c_[X, np.ones(len(X))]
    return A.T @ A, A.T @ y


@mistake("summarise", credit=0.4)
def zeros_for_ones(X: pd.DataFrame, y: pd.Series) -> tuple:
    """The intercept's row and column are all zeros, though the corner of G should count the rows.
    What fills the first column of your design matrix?"""
    A = np.c_[np.zeros(len(X)), X]
    return A.T @ A, A.T @ y


@mistake("summarise", credit=0.75)
def pair_swapped(X: pd.DataFrame, y: pd.Series) -> tuple:
    """Both parts are right, but the vector comes before the matrix. In which order does the
    exercise ask for them?"""
    A = np.c_[np.ones(len(X)), X]
    return A.T @ y, A.T @ A


@mistake("summarise", credit=0.4)
def rows_against_rows(X: pd.DataFrame, y: pd.Series) -> tuple:
    """Your G is n by n: it pairs rows with rows, and grows with the data. Which factor should be
    transposed, to pair columns with columns?"""
    A = np.c_[np.ones(len(X)), X]
    return A @ A.T, A.T @ y


@mistake("summarise", credit=0.6)
def averaged_over_rows(X: pd.DataFrame, y: pd.Series) -> tuple:
    """Your entries are means over the rows. Means from chunks of different sizes do not simply add.
    Need you divide at all?"""
    A = np.c_[np.ones(len(X)), X]
    return A.T @ A / len(A), A.T @ y / len(A)


@mistake("summarise", credit=0.4)
def inverted_early(X: pd.DataFrame, y: pd.Series) -> tuple:
    """Your first part is the inverse of G. Inverses do not add up over chunks. What should be kept
    until every row is in?"""
    A = np.c_[np.ones(len(X)), X]
    return np.linalg.inv(A.T @ A), A.T @ y


@mistake("summarise", credit=0.6)
def ones_missing_from_h(X: pd.DataFrame, y: pd.Series) -> tuple:
    """G is right, but h lacks its first entry, the sum of y. Are both built from the same
    matrix?"""
    A = np.c_[np.ones(len(X)), X]
    return A.T @ A, X.T @ y


@mistake("summarise", credit=0.5)
def h_not_summed(X: pd.DataFrame, y: pd.Series) -> tuple:
    """G is right, but your h holds each row's products, not yet added up. Which operator multiplies
    and also sums?"""
    A = np.c_[np.ones(len(X)), X]
    return A.T @ A, A.T * y.to_numpy()


@mistake("summarise", credit=0.4)
def matrix_only(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """This is G alone. What is on the other side of the normal equations?"""
    A = np.c_[np.ones(len(X)), X]
    return A.T @ A


@mistake("summarise", credit=0.5)
def ones_aligned_by_index(X: pd.DataFrame, y: pd.Series) -> tuple:
    """It works when the rows are labelled 0, 1, 2, …, and fails when they are not, as in every
    chunk of a file but the first. Does pandas line your ones up with X by label? How could they be
    joined by position?"""
    A = pd.concat([pd.Series(np.ones(len(X))), X], axis=1).to_numpy()
    return A.T @ A, A.T @ y.to_numpy()


@mistake("merge", credit=0.25)
def tuples_joined(first: tuple, second: tuple) -> tuple:
    """You returned all four parts in a row, which is what `+` does to two tuples. What should be
    added to what?"""
    return first + second


@mistake("merge", credit=0.5)
def summaries_averaged(first: tuple, second: tuple) -> tuple:
    """Yours is the average of the two summaries. The corner of G counts rows: how many are there in
    the two sets together?"""
    return (first[0] + second[0]) / 2, (first[1] + second[1]) / 2


@mistake("merge", credit=0.5)
def weighted_by_rows(first: tuple, second: tuple) -> tuple:
    """Yours is an average, weighted by the numbers of rows. Each entry is a sum, so a larger chunk
    already counts for more. Is any weight needed?"""
    share = first[0][0, 0] / (first[0][0, 0] + second[0][0, 0])
    return tuple(share * a + (1 - share) * b for a, b in zip(first, second))


@mistake("merge", credit=0.25)
def summaries_stacked(first: tuple, second: tuple) -> tuple:
    """You stacked the two summaries, so the result is twice as long. How large is a summary,
    however many rows it stands for?"""
    return tuple(np.concatenate(parts) for parts in zip(first, second))


@mistake("merge", credit=0.2)
def summaries_multiplied(first: tuple, second: tuple) -> tuple:
    """You multiplied the summaries, entry by entry. If one counts 120 rows and the other 79, what
    should the merged one count?"""
    return first[0] * second[0], first[1] * second[1]


@mistake("merge", credit=0.5)
def first_h_kept(first: tuple, second: tuple) -> tuple:
    """G is right, but h is still that of the first summary. Where do the second set's values of y
    come in?"""
    return first[0] + second[0], first[1]


@mistake("merge", credit=0.5)
def second_h_kept(first: tuple, second: tuple) -> tuple:
    """G is right, but h is that of the second summary alone. Where do the first set's values of y
    come in?"""
    return first[0] + second[0], second[1]


@mistake("merge", credit=0.2)
def added_within_each(first: tuple, second: tuple) -> tuple:
    """You added each summary's h to its own G. Which parts of the two summaries match each
    other?"""
    return first[0] + first[1], second[0] + second[1]


@mistake("coefficients", credit=0.25)
def inverse_forgotten(summary: tuple) -> np.ndarray:
    """You multiplied h by G. In the normal equations, G multiplies β. How is that undone?"""
    G, h = summary
    return G @ h


@mistake("coefficients", credit=0.25)
def divided_by_the_matrix(summary: tuple) -> np.ndarray:
    """You got a square table, because `/` divides h by G entry by entry. What takes the place of
    division for a matrix?"""
    G, h = summary
    return h / G


@mistake("coefficients", credit=0.3)
def reciprocal_for_inverse(summary: tuple) -> np.ndarray:
    """You took one over each entry of G, which is what `** -1` and `1 /` do to an array. Is that
    the matrix inverse?"""
    G, h = summary
    return (1 / G) @ h


@mistake("coefficients", credit=0.5)
def star_for_matrix_product(summary: tuple) -> np.ndarray:
    """You got a square table, because the inverse and h were multiplied entry by entry. Which
    operator is the matrix product?"""
    G, h = summary
    return np.linalg.inv(G) * h


@mistake("coefficients", credit=0.25)
def diagonal_only(summary: tuple) -> np.ndarray:
    """You divided h by the diagonal of G, as if each column were fitted alone. What do the other
    entries of G say?"""
    G, h = summary
    return h / np.diag(G)


@mistake("coefficients", credit=0.6)
def intercept_dropped(summary: tuple) -> np.ndarray:
    """The slopes are right, but the intercept is not among your numbers. Where is it lost?"""
    return np.linalg.solve(*summary)[1:]


@mistake("coefficients", credit=0.4)
def inverse_only(summary: tuple) -> np.ndarray:
    """This is the inverse of G. Where does h come in?"""
    return np.linalg.inv(summary[0])
