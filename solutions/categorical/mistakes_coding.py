"""Wrong codings that learners give. Each docstring is what they are told."""

import numpy as np
import pandas as pd

from betahat.course.authoring import mistake

from .solution import dummy_code, level_means, levels_of, ordinal_code


@mistake("levels_of", credit=0.25)
def order_of_appearance(column: pd.Series) -> list:
    """Your levels come in the order in which the rows first show them, so shuffling the rows would
    change the baseline. What should set the order, for each kind of column?"""
    return list(column.unique())


@mistake("levels_of", credit=0.5)
def always_sorted(column: pd.Series) -> list:
    """You sort the values even when the column is categorical, which loses its own order and any
    level that no row has. Where does such a column keep its levels?"""
    return sorted(set(column))


@mistake("levels_of", credit=0.5)
def text_left_unsorted(column: pd.Series) -> list:
    """Categorical columns are right. For the others, your levels come in the order in which the
    rows first show them. Would the baseline survive a shuffle of the rows?"""
    return list(column.cat.categories if column.dtype == "category" else column.unique())


@mistake("levels_of", credit=0.6)
def categories_sorted(column: pd.Series) -> list:
    """You find the declared categories, and then sort them. Whose order should they keep?"""
    return sorted(levels_of(column))


@mistake("levels_of", credit=0.6)
def absent_levels_dropped(column: pd.Series) -> list:
    """The order is right, but a declared level is missing when no row has it. Are you asking the
    rows, or the column's type?"""
    return list(column.sort_values().unique())


@mistake("levels_of", credit=0.6)
def baseline_left_out(column: pd.Series) -> list:
    """The first level is missing. It will get no dummy, but is it still a level?"""
    return levels_of(column)[1:]


@mistake("levels_of", credit=0.4)
def repeats_kept(column: pd.Series) -> list:
    """For a column that is not categorical, you return every row's value, sorted. How often should
    each level appear?"""
    return list(column.cat.categories) if column.dtype == "category" else sorted(column)


@mistake("levels_of", credit=0.6)
def numbers_made_text(column: pd.Series) -> list:
    """Numbers come back as text, and sorted as text, where '12' is before '4'. Need the values be
    converted at all?"""
    return levels_of(column if column.dtype == "category" else column.astype(str))


@mistake("dummy_code", credit=0.5)
def all_k_dummies(column: pd.Series) -> pd.DataFrame:
    """You made a dummy for every level, k in all. They add up to the intercept's column of ones,
    so the fit would have no single answer. Which level needs no column?"""
    return pd.get_dummies(column)


@mistake("dummy_code", credit=0.6)
def last_level_as_baseline(column: pd.Series) -> pd.DataFrame:
    """You left out the last level. That is a sound coding, but every coefficient would then be
    measured from it. Which level is our baseline?"""
    return pd.get_dummies(column).iloc[:, :-1]


@mistake("dummy_code", credit=0.5)
def dummies_by_appearance(column: pd.Series) -> np.ndarray:
    """Your columns follow the order in which the rows first show each level, so the baseline is
    whatever row one holds. Which of your functions settles the order?"""
    return np.column_stack([column == level for level in column.unique()[1:]])


@mistake("dummy_code", credit=0.6)
def dummies_always_sorted(column: pd.Series) -> np.ndarray:
    """Your columns follow the sorted values, even when the column declares its own levels and
    their order. Which of your functions knows about those?"""
    return np.column_stack([column == level for level in sorted(set(column))[1:]])


@mistake("dummy_code", credit=0.7)
def no_dummy_for_absent_levels(column: pd.Series) -> np.ndarray:
    """You count only the levels that some row has. A declared level keeps its place even when it
    is absent, so that any set of rows is coded alike. What would its column hold?"""
    return np.column_stack([column == level for level in column.sort_values().unique()[1:]])


@mistake("dummy_code", credit=0.1)
def one_number_for_each_level(column: pd.Series) -> np.ndarray:
    """You numbered the levels 0, 1, 2, … in a single column. One slope would then force them onto
    a line, evenly spaced. How can each level get a coefficient of its own?"""
    return pd.Categorical(column).codes


@mistake("dummy_code", credit=0.6)
def dummies_as_rows(column: pd.Series) -> np.ndarray:
    """The dummies are right, but each lies along a row. Which way should the n cases run?"""
    return dummy_code(column).T


@mistake("dummy_code", credit=0.6)
def ones_among_the_dummies(column: pd.Series) -> np.ndarray:
    """The dummies are right, but a column of ones comes before them. With two categorical
    predictors, how many such columns would the model get?"""
    return np.column_stack([np.ones(len(column)), dummy_code(column)])


@mistake("dummy_code", credit=0.5)
def baseline_wraps_round(column: pd.Series) -> np.ndarray:
    """The baseline's rows have a 1 in the last column, as if they were at the last level. In
    Python, which column is number −1?"""
    levels = levels_of(column)
    coded = np.zeros((len(column), len(levels) - 1))
    for row, value in enumerate(column):
        coded[row, levels.index(value) - 1] = 1
    return coded


@mistake("dummy_code", credit=0.4)
def dummies_inverted(column: pd.Series) -> np.ndarray:
    """Your 0s and 1s have changed places. What should a row hold in its own level's column?"""
    return 1 - dummy_code(column)


@mistake("ordinal_code", credit=0.25)
def dummies_for_steps(column: pd.Series) -> np.ndarray:
    """These are ordinary dummies: a row has a 1 at its own level only. Which other steps has it
    climbed on the way there?"""
    return dummy_code(column)


@mistake("ordinal_code", credit=0.6)
def own_level_not_reached(column: pd.Series) -> np.ndarray:
    """Each column turns to 1 a level too late, so the last one is all zeros. Has a row that is
    exactly at level j reached it?"""
    return np.column_stack([column > level for level in levels_of(column)[1:]])


@mistake("ordinal_code", credit=0.6)
def step_for_the_lowest_level(column: pd.Series) -> np.ndarray:
    """You have k columns, and the first is all ones, as every row has reached the lowest level.
    Which column of the design matrix does that job already?"""
    return np.column_stack([column >= level for level in levels_of(column)])


@mistake("ordinal_code", credit=0.5)
def steps_start_too_low(column: pd.Series) -> np.ndarray:
    """Your first column is all ones, and the top level has no column of its own. Which level
    should the first column ask about?"""
    return np.column_stack([column >= level for level in levels_of(column)[:-1]])


@mistake("ordinal_code", credit=0.5)
def step_beyond_the_top(column: pd.Series) -> np.ndarray:
    """You have k columns, and the last is all zeros. How many steps lie between k levels?"""
    return np.column_stack([column > level for level in levels_of(column)])


@mistake("ordinal_code", credit=0.4)
def ones_from_the_level_down(column: pd.Series) -> np.ndarray:
    """Your column j is 1 at level j and below it. Should a higher level have more 1s, or fewer?"""
    return np.column_stack([column <= level for level in levels_of(column)[1:]])


@mistake("ordinal_code", credit=0.4)
def steps_inverted(column: pd.Series) -> np.ndarray:
    """Your 0s and 1s have changed places. What should the lowest level's row hold?"""
    return 1 - ordinal_code(column)


@mistake("ordinal_code", credit=0.4)
def dummies_summed_rightwards(column: pd.Series) -> np.ndarray:
    """Your 1s run from a row's own level to the right, towards levels that it has not reached. On
    which side are the steps that it has climbed?"""
    return dummy_code(column).cumsum(axis=1)


@mistake("ordinal_code", credit=0.4)
def levels_in_alphabetical_order(column: pd.Series) -> np.ndarray:
    """Your steps follow the sorted values, where 'eight' comes before 'two', and not the column's
    own order. Where is that order kept?"""
    values = np.asarray(column)
    return np.column_stack([values >= level for level in sorted(set(values))[1:]])


@mistake("ordinal_code", credit=0.5)
def compared_as_plain_values(column: pd.Series) -> np.ndarray:
    """Your columns are in the right order, but each comparison is between plain values, where
    'eight' is less than 'two'. At what point does the column lose its own order?"""
    return np.array([[value >= level for level in levels_of(column)[1:]] for value in column])


@mistake("ordinal_code", credit=0.7)
def no_step_for_absent_levels(column: pd.Series) -> np.ndarray:
    """You count only the levels that some row has. A declared level keeps its step even when it
    is absent. Where does your list of levels come from?"""
    return ordinal_code(column.cat.remove_unused_categories())


@mistake("ordinal_code", credit=0.2)
def rank_as_one_number(column: pd.Series) -> pd.Series:
    """You gave each level's position, 0, 1, 2, …, in a single column, which would make every step
    the same height. How can each step get a coefficient of its own?"""
    return column.cat.codes


@mistake("level_means", credit=0.4)
def always_from_the_baseline(beta: np.ndarray, cumulative: bool) -> np.ndarray:
    """You read every coefficient as a gap from the first level, even when `cumulative` is True.
    Where does each step start from then?"""
    return level_means(beta, False)


@mistake("level_means", credit=0.4)
def always_a_running_total(beta: np.ndarray, cumulative: bool) -> np.ndarray:
    """You keep a running total even when `cumulative` is False. How many dummies are 1 in one
    row?"""
    return np.cumsum(beta)


@mistake("level_means", credit=0.5)
def codings_swapped(beta: np.ndarray, cumulative: bool) -> np.ndarray:
    """Each coding gets the other's answer. In which one do the coefficients pile up?"""
    return level_means(beta, not cumulative)


@mistake("level_means", credit=0.6)
def intercept_added_to_itself(beta: np.ndarray, cumulative: bool) -> np.ndarray:
    """With dummies, your first level gets twice the intercept. What is its gap from itself?"""
    return np.cumsum(beta) if cumulative else beta[0] + beta


@mistake("level_means", credit=0.6)
def first_level_missing(beta: np.ndarray, cumulative: bool) -> np.ndarray:
    """All are right, but the first level has no entry. What is its fitted value?"""
    return level_means(beta, cumulative)[1:]


@mistake("level_means", credit=0.6)
def baseline_missing_for_dummies(beta: np.ndarray, cumulative: bool) -> np.ndarray:
    """With dummies, the baseline has no entry. It has no dummy, so what is its fitted value?"""
    return np.cumsum(beta) if cumulative else beta[0] + beta[1:]


@mistake("level_means", credit=0.4)
def gaps_read_as_means(beta: np.ndarray, cumulative: bool) -> np.ndarray:
    """With dummies, you give the coefficients back as they came. Is `beta[1]` a level's mean, or
    its distance from something?"""
    return np.cumsum(beta) if cumulative else beta


@mistake("level_means", credit=0.4)
def only_the_last_two_steps(beta: np.ndarray, cumulative: bool) -> np.ndarray:
    """With cumulative coding, you add each coefficient to the coefficient before it. Should a step
    start from the previous coefficient, or from the previous level's mean?"""
    return np.r_[beta[0], beta[1:] + (beta[:-1] if cumulative else beta[0])]


@mistake("levels_of", credit=0.6)
def all_but_text_taken_for_categorical(column: pd.Series) -> list:
    """A plain column of whole numbers is asked for `.cat`, which only a categorical one has. If a
    column is not text, must it be categorical?"""
    return sorted(set(column)) if column.dtype == object else list(column.cat.categories)


@mistake("ordinal_code", credit=0.7)
def stops_at_the_highest_level_seen(column: pd.Series) -> np.ndarray:
    """Your columns stop at the highest level that some row has, and the declared levels above it
    get none. Does k come from the rows, or from the declared levels?"""
    codes = column.cat.codes.to_numpy()
    return codes[:, None] >= np.arange(1, codes.max() + 1)


@mistake("levels_of", credit=0.6)
def numbers_sorted_as_text(column: pd.Series) -> list:
    """Whole numbers are sorted by their spelling, which puts 12 before 4. What are the values
    compared as, while you sort them?"""
    return levels_of(column) if column.dtype == "category" else sorted(set(column), key=str)


@mistake("level_means", credit=0.4)
def intercept_counted_twice(beta: np.ndarray, cumulative: bool) -> np.ndarray:
    """With dummies, your first level gets twice the intercept. With cumulative coding, every level
    has one intercept too many. Is `beta[0]` already among the numbers that you add it to?"""
    return beta[0] + (np.cumsum(beta) if cumulative else beta)
