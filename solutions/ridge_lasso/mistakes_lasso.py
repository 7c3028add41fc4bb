"""Wrong answers on the lasso. Each docstring is what the student is told."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from betahat.course.authoring import mistake

from .mistakes_ridge import through_means, with_ones
from .solution import lasso, ridge, soft_threshold


def descend(
    C: np.ndarray, y: pd.Series, update: Callable[[float, float, int], float], sweeps: int = 200
) -> np.ndarray:
    """Coordinate descent, where `update` takes z, the column's sum of squares, and its place."""
    target, beta = np.asarray(y), np.zeros(C.shape[1])
    for _ in range(sweeps):
        before = beta.copy()
        for j, column in enumerate(C.T):
            beta[j] = update(column @ (target - C @ beta + column * beta[j]), column @ column, j)
        if np.abs(beta - before).max() < 1e-7:
            break
    return beta


def centred_descent(
    X: pd.DataFrame, y: pd.Series, update: Callable[[float, float, int], float], sweeps: int = 200
) -> np.ndarray:
    return through_means(X, y, descend(np.asarray(X - X.mean()), y, update, sweeps))


@mistake("soft_threshold", credit=0.4)
def negatives_zeroed(z: float, t: float) -> float:
    """Positive z is right, but every negative z comes out as 0. What should happen to a z far
    below −t?"""
    return max(z - t, 0)


@mistake("soft_threshold", credit=0.5)
def sign_lost(z: float, t: float) -> float:
    """The size is right, but a negative z comes out positive. How does the result get the sign
    of z back?"""
    return max(abs(z) - t, 0)


@mistake("soft_threshold", credit=0.3)
def hard_threshold(z: float, t: float) -> float:
    """A small z becomes 0, but a large one is not moved at all. What does the penalty do to the
    values that survive?"""
    return z if abs(z) > t else 0


@mistake("soft_threshold", credit=0.3)
def hard_threshold_from_the_edge(z: float, t: float) -> float:
    """A z nearer to 0 than t becomes 0, but any other is not moved at all. What does the penalty
    do to the values that survive?"""
    return z if abs(z) >= t else 0


@mistake("soft_threshold", credit=0.4)
def overshoots_zero(z: float, t: float) -> float:
    """A z between −t and t is pushed through 0 and out on the other side. Where should it stop?"""
    return np.sign(z) * (abs(z) - t)


@mistake("soft_threshold", credit=0.5)
def always_subtracts(z: float, t: float) -> float:
    """A z below −t moves further from 0. Which way is towards 0 from there?"""
    return z - t if abs(z) > t else 0


@mistake("soft_threshold", credit=0.4)
def moves_outwards(z: float, t: float) -> float:
    """Beyond the threshold, z moves away from 0 by t. Should a penalty make it larger?"""
    return z + np.sign(z) * t if abs(z) > t else 0


@mistake("soft_threshold", credit=0.5)
def lower_edge_at_plus_t(z: float, t: float) -> float:
    """Every z below t has t added, even one that is close to 0. Where does the lowest of the
    three pieces begin?"""
    return z - t if z > t else z + t if z < t else 0


@mistake("soft_threshold", credit=0.5)
def small_values_kept(z: float, t: float) -> float:
    """A z between −t and t comes back unchanged. What should the middle piece give?"""
    return z - t if z > t else z + t if z < -t else z


@mistake("soft_threshold", credit=0.2)
def clipped(z: float, t: float) -> float:
    """You return z held between −t and t. That is the amount to take away. What is left?"""
    return min(max(z, -t), t)


@mistake("soft_threshold", credit=0.6)
def threshold_halved(z: float, t: float) -> float:
    """This is the soft threshold at t/2, as in books with no half on the RSS. How far does ours
    move z?"""
    return soft_threshold(z, t / 2)


@mistake("lasso", credit=0.7)
def lasso_penalty_halved(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """This is the lasso fit for half of `lam`, as in books with no half on the RSS. What is the
    threshold for our objective?"""
    return lasso(X, y, lam / 2)


@mistake("lasso", credit=0.7)
def lasso_penalty_doubled(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """This is the lasso fit for twice `lam`. What is the slope of λ|β| on either side of 0?"""
    return lasso(X, y, 2 * lam)


@mistake("lasso", credit=0.7)
def lasso_penalty_times_n(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """Every slope is 0 whenever there is a penalty, as happens when the threshold is far too
    large for z. Do you compare `lam` itself with the whole dot product, or has one of them already
    been multiplied or divided?"""
    return lasso(X, y, len(y) * lam)


@mistake("lasso", credit=0.7)
def lasso_penalty_over_n(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """This is the lasso fit for `lam` divided by n. scikit-learn's `alpha` needs that division.
    Does our objective?"""
    return lasso(X, y, lam / len(y))


@mistake("lasso", credit=0.2)
def lasso_penalty_ignored(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """These are the least squares coefficients, whatever `lam` is. Where should it enter?"""
    return ridge(X, y, 0)


@mistake("lasso", credit=0.1)
def ridge_again(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """These are the ridge coefficients, so none is exactly 0. Which step can put a slope at 0?"""
    return ridge(X, y, lam)


@mistake("lasso", credit=0.6)
def assumes_unit_scale(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """Each update is divided by n, which is a column's sum of squares only when it has been
    standardised. What is it for the columns that you were given?"""
    return centred_descent(X, y, lambda z, size, j: soft_threshold(z, lam) / len(y))


@mistake("lasso", credit=0.5)
def never_divided(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """With one predictor, your slope is the thresholded dot product itself, and with more the
    slopes blow up. What does the update divide by?"""
    return centred_descent(X, y, lambda z, size, j: soft_threshold(z, lam), sweeps=1000)


@mistake("lasso", credit=0.6)
def only_threshold_divided(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """Your fit acts as if the threshold were `lam` divided by each column's sum of squares, while
    z stays whole. Should the division come before or after the thresholding?"""
    return centred_descent(X, y, lambda z, size, j: soft_threshold(z, lam / size) / size)


@mistake("lasso", credit=0.5)
def assumes_centred_columns(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """Your intercept is the mean of y, and your slopes fit the rest with the columns as they
    came. That works only when their means are 0. What must happen to X first?"""
    slopes = descend(X.to_numpy(), y - y.mean(), lambda z, size, j: soft_threshold(z, lam) / size)
    return np.r_[y.mean(), slopes]


@mistake("lasso", credit=0.5)
def columns_not_centred(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """Your slopes come from a centred y, but uncentred columns. What is c in the update?"""
    slopes = descend(X.to_numpy(), y - y.mean(), lambda z, size, j: soft_threshold(z, lam) / size)
    return through_means(X, y, slopes)


@mistake("lasso", credit=0.4)
def nothing_centred(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """Your slopes are those of a lasso fit through the origin, with an intercept worked out
    afterwards. What must happen to the data before the sweeps?"""
    slopes = descend(X.to_numpy(), y, lambda z, size, j: soft_threshold(z, lam) / size)
    return through_means(X, y, slopes)


@mistake("lasso", credit=0.3)
def lasso_through_origin(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """You returned p numbers: those of a lasso fit forced through the origin. How does the fit
    get a constant term?"""
    return descend(X.to_numpy(), y, lambda z, size, j: soft_threshold(z, lam) / size)


@mistake("lasso", credit=0.5)
def intercept_shrunk(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """The intercept has been thresholded along with the slopes. Which coefficients does the
    penalty sum over?"""
    return descend(with_ones(X), y, lambda z, size, j: soft_threshold(z, lam) / size)


@mistake("lasso", credit=0.7)
def lasso_intercept_is_mean(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """The slopes are right, but your intercept is the mean of y, which suits only centred
    columns. What do the slopes contribute at the means of the original X?"""
    return np.r_[y.mean(), lasso(X, y, lam)[1:]]


@mistake("lasso", credit=0.7)
def lasso_intercept_is_zero(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """The slopes are right, but your intercept is 0, as it is for centred data. Does it use the
    means from before the centring?"""
    return np.r_[0, lasso(X, y, lam)[1:]]


@mistake("lasso", credit=0.7)
def lasso_slopes_only(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """The slopes are right, but the intercept is missing. How did `ridge` get it back?"""
    return lasso(X, y, lam)[1:]


@mistake("lasso", credit=0.75)
def lasso_intercept_last(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """Every number is right, but the intercept comes last. Where should it be?"""
    return np.roll(lasso(X, y, lam), -1)


@mistake("lasso", credit=0.6)
def one_sweep(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """These are the slopes that one sweep gives: each allows only for the columns before it. Does
    the partial residual take off the later columns too? If so, does your loop go round again, and
    are the old slopes that it compares with a copy, or the same array under another name?"""
    return centred_descent(X, y, lambda z, size, j: soft_threshold(z, lam) / size, sweeps=1)


@mistake("lasso", credit=0.75)
def only_rises_count(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """Your sweeps stop as soon as no slope rises, though some are still falling. Does your test
    for stopping look at the size of each move, or at its signed value?"""
    C, target = np.asarray(X - X.mean()), np.asarray(y - y.mean())
    slopes, before = np.zeros(X.shape[1]), np.full(X.shape[1], -1.0)
    while (slopes - before).max() > 1e-6:
        before = slopes.copy()
        for j, c in enumerate(C.T):
            slopes[j] = soft_threshold(c @ (target - C @ slopes + c * slopes[j]), lam) / (c @ c)
    return through_means(X, y, slopes)


@mistake("lasso", credit=0.3)
def each_column_alone(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """Each slope is what it would be if its column were the only predictor. What should be taken
    from y before column j is fitted to it?"""
    C = np.asarray(X - X.mean())
    return through_means(X, y, np.array([soft_threshold(c @ y, lam) / (c @ c) for c in C.T]))


@mistake("lasso", credit=0.4)
def own_term_left_in(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """Your updates fit each column to the full residuals, from which its own part has already
    been taken, so the slopes never settle. Which column should the partial residual leave out?"""
    C, target = np.asarray(X - X.mean()), np.asarray(y - y.mean())
    slopes = np.zeros(X.shape[1])
    for _ in range(1000):
        for j, column in enumerate(C.T):
            slopes[j] = soft_threshold(column @ (target - C @ slopes), lam) / (column @ column)
    return through_means(X, y, slopes)


@mistake("lasso", credit=0.5)
def negative_slopes_zeroed(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """This is the best fit in which no slope may be negative. What does your update do with a z
    far below −lam?"""
    return centred_descent(X, y, lambda z, size, j: max(z - lam, 0) / size)


@mistake("lasso", credit=0.4)
def survivors_not_shrunk(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """Some slopes are 0, but the rest are not shrunk at all. What does the soft threshold do to a
    z that is beyond `lam`?"""
    return centred_descent(X, y, lambda z, size, j: z / size if abs(z) > lam else 0)


@mistake("lasso", credit=0.6)
def first_slope_not_thresholded(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """The first slope escapes the penalty. After centring there is no column of ones, so what
    does position 0 belong to?"""
    return centred_descent(X, y, lambda z, size, j: soft_threshold(z, lam if j else 0) / size)


@mistake("lasso", credit=0.5)
def first_column_skipped(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """The first slope stays at 0, and the others are fitted without it. Where does your loop over
    the columns start?"""
    return centred_descent(X, y, lambda z, size, j: soft_threshold(z, lam) / size if j else 0)


@mistake("lasso", credit=0.25)
def least_squares_thresholded(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """You shrank each least squares slope once. That is the lasso only if the columns are
    uncorrelated. When one slope shrinks, what should the others do?"""
    sizes = ((X - X.mean()) ** 2).sum()
    slopes = [soft_threshold(b, lam / size) for b, size in zip(ridge(X, y, 0)[1:], sizes)]
    return through_means(X, y, np.array(slopes))


@mistake("lasso", credit=0.5)
def lasso_left_standardised(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """These are the coefficients for standardised columns, not for the X that was passed in.
    Whose job is the scaling, the caller's or this function's?"""
    return lasso((X - X.mean()) / X.std(ddof=0), y, lam)


@mistake("lasso", credit=0.6)
def lasso_standardised_and_back(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """You penalised the slopes of standardised columns, then changed the units back. That is
    often wise, but it is another objective. Which slopes does ours penalise?"""
    spread = X.std(ddof=0)
    return through_means(X, y, lasso(X / spread, y, lam)[1:] / spread.to_numpy())


@mistake("lasso", credit=0.6)
def slopes_stored_as_integers(X: pd.DataFrame, y: pd.Series, lam: float) -> np.ndarray:
    """Every slope is a whole number. What dtype has the array that holds them?"""
    return centred_descent(X, y, lambda z, size, j: int(soft_threshold(z, lam) / size))


@mistake("lasso_path", credit=0.75)
def one_column_per_penalty(X: pd.DataFrame, y: pd.Series, lams: np.ndarray) -> np.ndarray:
    """The fits are right, but each is a column. Which way should one fit run?"""
    return np.column_stack([lasso(X, y, lam) for lam in lams])


@mistake("lasso_path", credit=0.75)
def path_without_intercepts(X: pd.DataFrame, y: pd.Series, lams: np.ndarray) -> np.ndarray:
    """The slopes are right, but the intercepts are missing. How many columns should there be?"""
    return np.array([lasso(X, y, lam)[1:] for lam in lams])


@mistake("lasso_path", credit=0.6)
def sorted_upwards(X: pd.DataFrame, y: pd.Series, lams: np.ndarray) -> np.ndarray:
    """Your rows run from the smallest penalty to the largest. In which order did the caller give
    them?"""
    return np.array([lasso(X, y, lam) for lam in sorted(lams)])


@mistake("lasso_path", credit=0.6)
def sorted_downwards(X: pd.DataFrame, y: pd.Series, lams: np.ndarray) -> np.ndarray:
    """Your rows run from the largest penalty to the smallest. In which order did the caller give
    them?"""
    return np.array([lasso(X, y, lam) for lam in sorted(lams, reverse=True)])


@mistake("lasso_path", credit=0.25)
def only_last_fit(X: pd.DataFrame, y: pd.Series, lams: np.ndarray) -> np.ndarray:
    """This is the fit for the last penalty alone. Where are the earlier ones kept?"""
    return lasso(X, y, lams[-1])


@mistake("lasso_path", credit=0.25)
def only_first_fit(X: pd.DataFrame, y: pd.Series, lams: np.ndarray) -> np.ndarray:
    """This is the fit for the first penalty alone. Is your `return` inside the loop?"""
    return lasso(X, y, lams[0])


@mistake("lasso_path", credit=0.4)
def position_as_penalty(X: pd.DataFrame, y: pd.Series, lams: np.ndarray) -> np.ndarray:
    """These are the fits for penalties of 0, 1, 2, …. Does your loop pass on each penalty, or its
    position?"""
    return np.array([lasso(X, y, at) for at in range(len(lams))])


@mistake("lasso_path", credit=0.5)
def fits_end_to_end(X: pd.DataFrame, y: pd.Series, lams: np.ndarray) -> np.ndarray:
    """The fits are right, but joined into one long vector. How does each get its own row?"""
    return np.concatenate([lasso(X, y, lam) for lam in lams])


@mistake("lasso_path", credit=0.5)
def path_standardised(X: pd.DataFrame, y: pd.Series, lams: np.ndarray) -> np.ndarray:
    """This is the path for standardised columns, not for the X that was passed in. Whose job is
    the scaling?"""
    return np.array([lasso((X - X.mean()) / X.std(ddof=0), y, lam) for lam in lams])


@mistake("lasso_path", credit=0.4)
def path_of_ridge(X: pd.DataFrame, y: pd.Series, lams: np.ndarray) -> np.ndarray:
    """These are ridge's coefficients for each penalty. Which fit should each row come from?"""
    return np.array([ridge(X, y, lam) for lam in lams])
