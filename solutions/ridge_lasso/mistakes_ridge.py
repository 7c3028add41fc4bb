"""Wrong answers on scaling and ridge. Each docstring is what the student is told."""

import numpy as np
import pandas as pd

from betahat.course.authoring import mistake

from .solution import ridge


def with_ones(X: pd.DataFrame) -> np.ndarray:
    return np.column_stack([np.ones(len(X)), X])


def through_means(X: pd.DataFrame, y: pd.Series, slopes: np.ndarray) -> np.ndarray:
    return np.r_[y.mean() - X.mean() @ slopes, slopes]


def penalised(A: np.ndarray, y: pd.Series, weights: np.ndarray) -> np.ndarray:
    return np.linalg.solve(A.T @ A + np.diag(weights), A.T @ y)


@mistake("standardise", credit=0.75)
def sample_deviation(X: pd.DataFrame) -> pd.DataFrame:
    """Your standard deviation divides by n − 1, which is pandas' default. What does the
    formula divide by, and which argument of `std` sets that?"""
    return (X - X.mean()) / X.std()


@mistake("standardise", credit=0.5)
def divided_by_variance(X: pd.DataFrame) -> pd.DataFrame:
    """Each centred column is divided by its variance. Which measure of spread has the same units
    as the column?"""
    return (X - X.mean()) / X.var(ddof=0)


@mistake("standardise", credit=0.25)
def only_centred(X: pd.DataFrame) -> pd.DataFrame:
    """The columns have mean 0, but keep their old spreads. What would make each spread 1?"""
    return X - X.mean()


@mistake("standardise", credit=0.25)
def only_scaled(X: pd.DataFrame) -> pd.DataFrame:
    """The columns have standard deviation 1, but were never centred. What would make each mean
    0?"""
    return X / X.std(ddof=0)


@mistake("standardise", credit=0.5)
def brackets_missing(X: pd.DataFrame) -> pd.DataFrame:
    """Only the mean was divided by the standard deviation. Which happens first in your line, the
    subtraction or the division?"""
    return X - X.mean() / X.std(ddof=0)


@mistake("standardise", credit=0.25)
def whole_table_at_once(X: pd.DataFrame) -> np.ndarray:
    """One mean and one standard deviation were used for the whole table. How many of each do p
    columns need?"""
    values = X.to_numpy()
    return (values - values.mean()) / values.std()


@mistake("standardise", credit=0.25)
def along_rows(X: pd.DataFrame) -> np.ndarray:
    """Each row has been standardised, which mixes different predictors. Along which axis does one
    predictor lie?"""
    values = X.to_numpy()
    return (values - values.mean(axis=1, keepdims=True)) / values.std(axis=1, keepdims=True)


@mistake("standardise", credit=0.25)
def zero_to_one(X: pd.DataFrame) -> pd.DataFrame:
    """Each column now runs from 0 to 1. That is another kind of scaling. What should its mean
    and standard deviation be?"""
    return (X - X.min()) / (X.max() - X.min())


@mistake("standardise", credit=0.75)
def stored_as_integers(X: pd.DataFrame) -> np.ndarray:
    """When X holds whole numbers, your results lose their fractions. What dtype has the array
    that you store them in?"""
    Z = X.to_numpy().copy()
    Z[:] = (X - X.mean()) / X.std(ddof=0)
    return Z


@mistake("ridge", credit=0.5)
def intercept_penalised(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """These coefficients come from penalising the intercept along with the slopes, so adding 100
    to every y would change your slopes. Which coefficients should `lam` reach?"""
    return penalised(with_ones(X), y, np.full(X.shape[1] + 1, lam))


@mistake("ridge", credit=0.5)
def centred_intercept_penalised(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """The slopes are right, but your intercept is the mean of y, shrunk by the penalty. Once the
    columns are centred, does the system need a column of ones? Where does the intercept come
    from instead?"""
    return penalised(with_ones(X - X.mean()), y, np.full(X.shape[1] + 1, lam))


@mistake("ridge", credit=0.25)
def no_intercept(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """You returned p numbers: those of a ridge fit forced through the origin. How does the fit
    get a constant term?"""
    return penalised(X.to_numpy(), y, np.full(X.shape[1], lam))


@mistake("ridge", credit=0.6)
def slopes_only(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """The slopes are right, but the intercept is missing. How do you get it back from the
    means?"""
    return ridge(X, y, lam)[1:]


@mistake("ridge", credit=0.75)
def intercept_last(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """Every number is right, but the intercept comes last. Where should it be?"""
    return np.roll(ridge(X, y, lam), -1)


@mistake("ridge", credit=0.6)
def intercept_is_mean(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """The slopes are right, but your intercept is the mean of y, which suits only centred
    columns. What do the slopes contribute at the means of the original X?"""
    return np.r_[y.mean(), ridge(X, y, lam)[1:]]


@mistake("ridge", credit=0.6)
def intercept_is_zero(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """The slopes are right, but your intercept is 0, as it is for centred data. Does it use the
    means from before the centring?"""
    return np.r_[0, ridge(X, y, lam)[1:]]


@mistake("ridge", credit=0.7)
def means_added(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """The slopes are right, but their part at the means of X is added to the mean of y. What
    should your fit predict for the average row?"""
    slopes = ridge(X, y, lam)[1:]
    return np.r_[y.mean() + X.mean() @ slopes, slopes]


@mistake("ridge", credit=0.7)
def penalty_doubled(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """This is the ridge fit for twice `lam`. What becomes of the half in front of the penalty
    when you differentiate the square?"""
    return ridge(X, y, 2 * lam)


@mistake("ridge", credit=0.7)
def penalty_halved(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """This is the ridge fit for half of `lam`. The objective has a half on both of its terms.
    Does either survive differentiation?"""
    return ridge(X, y, lam / 2)


@mistake("ridge", credit=0.7)
def penalty_times_n(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """This is the ridge fit for n times `lam`, as if the objective held the mean squared error.
    Is the RSS a mean or a sum?"""
    return ridge(X, y, len(y) * lam)


@mistake("ridge", credit=0.7)
def penalty_over_n(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """This is the ridge fit for `lam` divided by n. Does n appear anywhere in our objective?"""
    return ridge(X, y, lam / len(y))


@mistake("ridge", credit=0.6)
def penalty_squared(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """This is the ridge fit for `lam` squared. What ends up on the diagonal of the matrix that
    you solve with?"""
    return ridge(X, y, lam**2)


@mistake("ridge", credit=0.5)
def penalty_subtracted(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """This is the fit for minus `lam`, which rewards large slopes. With which sign does the
    penalty join the matrix?"""
    return ridge(X, y, -lam)


@mistake("ridge", credit=0.2)
def penalty_ignored(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """These are the least squares coefficients, whatever `lam` is. Where should it enter?"""
    return through_means(X, y, np.linalg.pinv(X - X.mean(), rcond=1e-10) @ y)


@mistake("ridge", credit=0.5)
def penalty_on_every_entry(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """`lam` has been added to every entry of the matrix. Which entries of λI are not 0?"""
    C = np.asarray(X - X.mean())
    return through_means(X, y, np.linalg.pinv(C.T @ C + lam, rcond=1e-10) @ C.T @ y)


@mistake("ridge", credit=0.4)
def never_centred(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """Your slopes are those of a ridge fit through the origin, with an intercept worked out
    afterwards. What must happen to the columns before the slopes are solved for?"""
    return through_means(X, y, penalised(X.to_numpy(), y, np.full(X.shape[1], lam)))


@mistake("ridge", credit=0.5)
def only_y_centred(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """Your slopes come from a centred y, but uncentred columns. What is C in the formula?"""
    return through_means(X, y, penalised(X.to_numpy(), y - y.mean(), np.full(X.shape[1], lam)))


@mistake("ridge", credit=0.6)
def centred_by_one_mean(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """Your slopes come from taking one overall mean off the whole of X, as an array's `mean` gives
    with no axis. How many means do p columns need?"""
    C = X.to_numpy() - X.to_numpy().mean()
    return through_means(X, y, penalised(C, y - y.mean(), np.full(X.shape[1], lam)))


@mistake("ridge", credit=0.5)
def first_slope_spared(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """The first slope escapes the penalty. After centring there is no column of ones, so what
    does the first entry of the diagonal belong to?"""
    weights = np.r_[0, 0, np.full(X.shape[1] - 1, lam)]
    return penalised(with_ones(X), y, weights)


@mistake("ridge", credit=0.5)
def last_slope_spared(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """The intercept is penalised, and the last slope is not. Which position on the diagonal
    belongs to the column of ones?"""
    return penalised(with_ones(X), y, np.r_[np.full(X.shape[1], lam), 0])


@mistake("ridge", credit=0.5)
def left_standardised(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """These are the coefficients for standardised columns, not for the X that was passed in.
    Whose job is the scaling, the caller's or this function's?"""
    return ridge((X - X.mean()) / X.std(ddof=0), y, lam)


@mistake("ridge", credit=0.6)
def standardised_and_back(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """You penalised the slopes of standardised columns, then changed the units back. That is
    often wise, but it is another objective. Which slopes does ours penalise?"""
    return penalised(with_ones(X), y, np.r_[0, lam * X.var(ddof=0)])


@mistake("ridge", credit=0.75)
def penalty_cut_to_integer(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """When X holds whole numbers, `lam` loses its fraction. What dtype has the matrix that you
    add it into?"""
    return ridge(X, y, int(lam) if X.to_numpy().dtype.kind == "i" else lam)


@mistake("original_units", credit=0.75)
def two_deviations_mixed(X: pd.DataFrame, gamma: np.ndarray) -> np.ndarray:
    """You undo the scaling with the standard deviation that divides by n − 1. Which one did
    `standardise` use?"""
    slopes = gamma[1:] / X.std()
    return np.r_[gamma[0] - X.mean() @ slopes, slopes]


@mistake("original_units", credit=0.4)
def multiplied_by_deviation(X: pd.DataFrame, gamma: np.ndarray) -> np.ndarray:
    """Each slope is multiplied by its column's standard deviation. If one standard deviation is
    500 pounds, should the slope per pound be larger or smaller?"""
    slopes = gamma[1:] * X.std(ddof=0)
    return np.r_[gamma[0] - X.mean() @ slopes, slopes]


@mistake("original_units", credit=0.5)
def intercept_kept(X: pd.DataFrame, gamma: np.ndarray) -> np.ndarray:
    """The slopes are right, but the intercept is unchanged. It was the prediction where every
    predictor is at its mean. Where is the new one the prediction?"""
    return np.r_[gamma[0], gamma[1:] / X.std(ddof=0)]


@mistake("original_units", credit=0.6)
def intercept_from_old_slopes(X: pd.DataFrame, gamma: np.ndarray) -> np.ndarray:
    """The slopes are right, but the intercept multiplies the means by the standardised slopes.
    Which slopes have the units to match those means?"""
    return np.r_[gamma[0] - X.mean() @ gamma[1:], gamma[1:] / X.std(ddof=0)]


@mistake("original_units", credit=0.6)
def shift_added(X: pd.DataFrame, gamma: np.ndarray) -> np.ndarray:
    """The slopes are right, but their part at the means is added to the intercept. Which sign
    do the means have inside the brackets?"""
    slopes = gamma[1:] / X.std(ddof=0)
    return np.r_[gamma[0] + X.mean() @ slopes, slopes]


@mistake("original_units", credit=0.4)
def intercept_dropped(X: pd.DataFrame, gamma: np.ndarray) -> np.ndarray:
    """The slopes are right, but there is no intercept. Which terms do not depend on x?"""
    return gamma[1:] / X.std(ddof=0)
