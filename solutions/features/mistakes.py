"""Wrong features that learners make. Each docstring is what they are told."""

from itertools import combinations, combinations_with_replacement, pairwise, permutations, product

import numpy as np
import pandas as pd

from betahat.course.authoring import mistake

from .solution import indicator, interactions, polynomial, wave


@mistake("indicator", credit=0.6)
def both_ends_left_out(x: pd.Series, low: float, high: float) -> pd.Series:
    """A value that is exactly `low` or `high` gets 0. Do the ends belong to the interval?"""
    return (low < x) & (x < high)


@mistake("indicator", credit=0.7)
def upper_end_left_out(x: pd.Series, low: float, high: float) -> pd.Series:
    """A value that is exactly `high` gets 0. Does that end belong to the interval?"""
    return (low <= x) & (x < high)


@mistake("indicator", credit=0.7)
def lower_end_left_out(x: pd.Series, low: float, high: float) -> pd.Series:
    """A value that is exactly `low` gets 0. Does that end belong to the interval?"""
    return (low < x) & (x <= high)


@mistake("indicator", credit=0.2)
def either_test_will_do(x: pd.Series, low: float, high: float) -> pd.Series:
    """Every value gets 1, as happens when passing either test is enough. How many of the two must
    a value pass?"""
    return (low <= x) | (x <= high)


@mistake("indicator", credit=0.3)
def upper_end_ignored(x: pd.Series, low: float, high: float) -> pd.Series:
    """Values above `high` get 1 too. Where does your code use that end?"""
    return low <= x


@mistake("indicator", credit=0.3)
def lower_end_ignored(x: pd.Series, low: float, high: float) -> pd.Series:
    """Values below `low` get 1 too. Where does your code use that end?"""
    return x <= high


@mistake("indicator", credit=0.4)
def inside_out(x: pd.Series, low: float, high: float) -> np.ndarray:
    """You mark the values outside the interval. Which ones should get the 1?"""
    return 1 - indicator(x, low, high)


@mistake("indicator", credit=0.3)
def rows_filtered(x: pd.Series, low: float, high: float) -> pd.Series:
    """You return the values that are inside, and drop the rest. A feature needs an entry for every
    row. What did you use to pick them?"""
    return x[x.between(low, high)]


@mistake("indicator", credit=0.4)
def values_kept_inside(x: pd.Series, low: float, high: float) -> pd.Series:
    """Outside the interval you give 0, but inside it you give x itself. What should be there?"""
    return x * indicator(x, low, high)


@mistake("indicator", credit=0)
def chained_comparison(x: pd.Series, low: float, high: float) -> pd.Series:
    """Python wanted one True or False, and got a whole column. `if`, `and` and a chain such as
    `a <= x <= b` all do that. Which operator joins two tests row by row?"""
    return low <= x <= high


@mistake("interactions", credit=0.5)
def squares_included(X: pd.DataFrame) -> np.ndarray:
    """Each column is also multiplied by itself. Where should the second of a pair start from?"""
    return np.column_stack([X[a] * X[b] for a, b in combinations_with_replacement(X, 2)])


@mistake("interactions", credit=0.5)
def each_pair_twice(X: pd.DataFrame) -> np.ndarray:
    """Each product is there twice, once for each order of its pair. Is b times a anything new?"""
    return np.column_stack([X[a] * X[b] for a, b in permutations(X, 2)])


@mistake("interactions", credit=0.4)
def every_column_with_every_column(X: pd.DataFrame) -> np.ndarray:
    """You have all p² products, with the squares, and every pair twice. Which columns should the
    second of a pair run over?"""
    return np.column_stack([X[a] * X[b] for a, b in product(X, X)])


@mistake("interactions", credit=0.4)
def neighbours_only(X: pd.DataFrame) -> np.ndarray:
    """Each column meets only the next one. When does the first meet the third?"""
    return np.column_stack([X[a] * X[b] for a, b in pairwise(X)])


@mistake("interactions", credit=0.4)
def first_column_only(X: pd.DataFrame) -> np.ndarray:
    """You have only the pairs with the first column in them. Does your outer loop get to a second
    turn?"""
    return interactions(X)[:, : X.shape[1] - 1]


@mistake("interactions", credit=0.2)
def first_pair_only(X: pd.DataFrame) -> np.ndarray:
    """You have only the product of the first two columns. What about the other pairs?"""
    return interactions(X)[:, 0]


@mistake("interactions", credit=0.2)
def one_product_of_all(X: pd.DataFrame) -> pd.Series:
    """You multiply all the columns together into one. How many go into each product?"""
    return X.prod(axis=1)


@mistake("interactions", credit=0.7)
def originals_kept(X: pd.DataFrame) -> np.ndarray:
    """The products are right, but X's own columns come before them. A model would want both, but
    what is this function asked for?"""
    return np.column_stack([X, interactions(X)])


@mistake("interactions", credit=0.7)
def pairs_by_their_second_column(X: pd.DataFrame) -> np.ndarray:
    """The products are right, but the pair (1, 2) comes before (0, 3). Which column should finish
    all its pairs first?"""
    return np.column_stack([X[a] * X[b] for j, b in enumerate(X) for a in X.columns[:j]])


@mistake("interactions", credit=0.7)
def pairs_in_alphabetical_order(X: pd.DataFrame) -> np.ndarray:
    """The products are right, but they follow the sorted names. Whose order should they keep?"""
    return interactions(X[sorted(X)])


@mistake("interactions", credit=0.3)
def sums_for_products(X: pd.DataFrame) -> np.ndarray:
    """You add each pair. A linear model can add columns by itself. What can it not do?"""
    return np.column_stack([X[a] + X[b] for a, b in combinations(X, 2)])


@mistake("interactions", credit=0.3)
def dot_products(X: pd.DataFrame) -> list[float]:
    """Each pair gives one number, its products added up over the rows. Which operator multiplies
    without adding?"""
    return [X[a] @ X[b] for a, b in combinations(X, 2)]


@mistake("interactions", credit=0.7)
def products_as_rows(X: pd.DataFrame) -> np.ndarray:
    """The products are right, but each lies along a row. Which way should the n cases run?"""
    return interactions(X).T


@mistake("polynomial", credit=0.6)
def power_zero_included(x: pd.Series, degree: int) -> np.ndarray:
    """The powers are right, but a column of ones, x to the power 0, comes first. What in the fit
    does that job already?"""
    return np.vander(x.astype(float), degree + 1, increasing=True)


@mistake("polynomial", credit=0.5)
def powers_from_zero(x: pd.Series, degree: int) -> np.ndarray:
    """Your powers run from 0 to `degree` − 1. Where should they start and end?"""
    return np.vander(x.astype(float), degree, increasing=True)


@mistake("polynomial", credit=0.6)
def top_power_missing(x: pd.Series, degree: int) -> np.ndarray:
    """Your powers stop at `degree` − 1. Does `range` include its end?"""
    return polynomial(x, degree)[:, :-1]


@mistake("polynomial", credit=0.6)
def highest_power_first(x: pd.Series, degree: int) -> np.ndarray:
    """The columns are right, but the highest power comes first. Which should?"""
    return polynomial(x, degree)[:, ::-1]


@mistake("polynomial", credit=0.2)
def top_power_only(x: pd.Series, degree: int) -> np.ndarray:
    """You have only the highest power. What does the model need for the lower terms?"""
    return polynomial(x, degree)[:, -1]


@mistake("polynomial", credit=0.2)
def multiples_for_powers(x: pd.Series, degree: int) -> np.ndarray:
    """Your columns are x, 2x, 3x, …, which all describe the same straight line. Which operator
    raises to a power?"""
    return np.outer(x, range(1, degree + 1))


@mistake("polynomial", credit=0.4)
def squared_again_and_again(x: pd.Series, degree: int) -> np.ndarray:
    """Each column is the square of the one before: x, x², x⁴, …. What should it be multiplied
    by?"""
    return np.column_stack([x.astype(float) ** 2**j for j in range(degree)])


@mistake("polynomial", credit=0.75)
def integers_overflow(x: pd.Series, degree: int) -> np.ndarray:
    """It is right until the powers of whole numbers pass about 9e18, where numpy's integers wrap
    round without a warning. What is the dtype at the moment that you raise to the power?"""
    return np.column_stack([x**power for power in range(1, degree + 1)])


@mistake("polynomial", credit=0.45)
def power_zero_and_overflow(x: pd.Series, degree: int) -> np.ndarray:
    """A column of ones, x to the power 0, comes first, and large whole numbers overflow. Where
    should the powers start, and what dtype should x have?"""
    return np.column_stack([x**power for power in range(degree + 1)])


@mistake("polynomial", credit=0.7)
def powers_as_rows(x: pd.Series, degree: int) -> np.ndarray:
    """The powers are right, but each lies along a row. Which way should the n cases run?"""
    return polynomial(x, degree).T


@mistake("polynomial", credit=0)
def caret_for_power(x: pd.Series, degree: int) -> np.ndarray:
    """In Python, `^` is exclusive-or, which works on bits. Which operator raises to a power?"""
    return np.column_stack([x.astype(float) ^ power for power in range(1, degree + 1)])


@mistake("wave", credit=0.7)
def sine_first(t: pd.Series, period: float) -> np.ndarray:
    """Both columns are right, but the sine comes first. Which should?"""
    return wave(t, period)[:, ::-1]


@mistake("wave", credit=0.4)
def two_pi_left_out(t: pd.Series, period: float) -> np.ndarray:
    """Your angle gains only 1 radian in each period. How many make a full turn?"""
    return wave(t, 2 * np.pi * period)


@mistake("wave", credit=0.5)
def half_a_turn(t: pd.Series, period: float) -> np.ndarray:
    """Your wave takes two periods to repeat. Is π radians a full turn?"""
    return wave(t, 2 * period)


@mistake("wave", credit=0.4)
def period_as_frequency(t: pd.Series, period: float) -> np.ndarray:
    """You multiply by the period, so a longer one gives a faster wave. How many cycles have passed
    by time t?"""
    return wave(t, 1 / period)


@mistake("wave", credit=0.4)
def degrees_for_radians(t: pd.Series, period: float) -> np.ndarray:
    """Your angle gains 360 in each period. In which unit do `np.cos` and `np.sin` take it?"""
    return wave(t, 2 * np.pi * period / 360)


@mistake("wave", credit=0.3)
def period_ignored(t: pd.Series, period: float) -> np.ndarray:
    """These are the cosine and sine of t itself, which repeat every 2π. Where does `period` come
    in?"""
    return wave(t, 2 * np.pi)


@mistake("wave", credit=0.4)
def columns_added_up(t: pd.Series, period: float) -> np.ndarray:
    """You add the cosine to the sine, which fixes where the peak falls. How can each get a
    coefficient of its own?"""
    return wave(t, period).sum(axis=1)


@mistake("wave", credit=0.7)
def waves_as_rows(t: pd.Series, period: float) -> np.ndarray:
    """The cosine and sine are right, but each lies along a row, or they are two separate results.
    How do you set them side by side?"""
    return wave(t, period).T


@mistake("indicator", credit=0.6)
def ones_in_x_survive(x: pd.Series, low: float, high: float) -> pd.Series:
    """An x that is itself 1 gets a 1, even outside the interval. If you write the answers over the
    values, can a later step tell which is which?"""
    return x.between(low, high) | (x == 1)


@mistake("interactions", credit=0.6)
def products_reshaped(X: pd.DataFrame) -> np.ndarray:
    """The products are right, but each one runs along the rows, where it should run down a column.
    Does `reshape` turn rows into columns, or only cut the same run of numbers anew?"""
    return interactions(X).T.reshape(len(X), -1)


@mistake("interactions", credit=0.5)
def inner_loop_from_one(X: pd.DataFrame) -> np.ndarray:
    """With four columns or more, some pairs come twice, such as (1, 2) and (2, 1). Should the
    second of a pair always start from the same column?"""
    pairs = product(X.columns[:-1], X.columns[1:])
    return np.column_stack([X[a] * X[b] for a, b in pairs if a != b])


@mistake("polynomial", credit=0.6)
def powers_reshaped(x: pd.Series, degree: int) -> np.ndarray:
    """The powers are right, but each one runs along the rows, where it should run down a column.
    Does `reshape` turn rows into columns, or only cut the same run of numbers anew?"""
    return polynomial(x, degree).T.reshape(len(x), -1)


@mistake("indicator", credit=0.6)
def zeros_tested_again(x: pd.Series, low: float, high: float) -> pd.Series:
    """When 0 lies in the interval, every value gets 1. If you write 0 over the values outside, what
    does a later test make of those zeros?"""
    return x.between(low, high) | (low <= 0 <= high)


@mistake("interactions", credit=0.5)
def inner_loop_over_all_but_the_first(X: pd.DataFrame) -> np.ndarray:
    """Pairs without the first column come twice, such as (1, 2) and (2, 1). Should the second of a
    pair always start from the same column?"""
    return np.column_stack([X[a] * X[b] for a, b in product(X, X.columns[1:]) if a != b])


@mistake("wave", credit=0.4)
def divided_outside(t: pd.Series, period: float) -> np.ndarray:
    """You divide by the period after taking the cosine and the sine, which shrinks the wave but
    does not slow it. Where should each bracket close?"""
    return np.column_stack([np.cos(2 * np.pi * t), np.sin(2 * np.pi * t)]) / period
