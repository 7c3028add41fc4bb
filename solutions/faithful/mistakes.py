"""Wrong answers that learners give. Each docstring is what they are told."""

import numpy as np
import pandas as pd

from betahat.course.authoring import mistake

from .solution import fit_line, predict, rss, slope_through_origin


@mistake("predict", credit=0.3)
def intercept_left_out(x: pd.Series, intercept: float, slope: float) -> pd.Series:
    """Each prediction is off by exactly the intercept, so your line goes through the origin. What
    should it predict at x = 0?"""
    return slope * x


@mistake("predict", credit=0.4)
def coefficients_swapped(x: pd.Series, intercept: float, slope: float) -> pd.Series:
    """Your line has the intercept as its slope, and the slope as its intercept. Which of the two
    multiplies x?"""
    return slope + intercept * x


@mistake("predict", credit=0.3)
def sum_times_x(x: pd.Series, intercept: float, slope: float) -> pd.Series:
    """Your predictions are x times the sum of the two coefficients. Should x multiply the intercept
    too?"""
    return (intercept + slope) * x


@mistake("predict", credit=0.3)
def slope_times_sum(x: pd.Series, intercept: float, slope: float) -> pd.Series:
    """In your predictions the slope multiplies the intercept as well as x. What should the line's
    height be at x = 0?"""
    return slope * (x + intercept)


@mistake("predict", credit=0.4)
def slope_subtracted(x: pd.Series, intercept: float, slope: float) -> pd.Series:
    """Your line starts at the right height and tilts the opposite way. With a positive slope,
    should predictions rise or fall?"""
    return intercept - slope * x


@mistake("predict", credit=0.4)
def intercept_subtracted(x: pd.Series, intercept: float, slope: float) -> pd.Series:
    """Your line has the right slope, but its height at x = 0 is minus the intercept. What should it
    be there?"""
    return slope * x - intercept


@mistake("predict", credit=0.2)
def slope_left_out(x: pd.Series, intercept: float, slope: float) -> pd.Series:
    """Your line rises by 1 for each step in x, whatever `slope` is. Where should the slope come
    in?"""
    return intercept + x


@mistake("predict", credit=0.4)
def first_prediction_only(x: pd.Series, intercept: float, slope: float) -> float:
    """That is the prediction for the first x alone. Does a `return` inside a loop end it early, or
    does your code pick out one entry?"""
    return intercept + slope * x.iloc[0]


@mistake("predict", credit=0.4)
def predictions_added_up(x: pd.Series, intercept: float, slope: float) -> float:
    """That is the total of the n predictions. How many numbers should come back?"""
    return np.sum(intercept + slope * x)


@mistake("predict", credit=0.4)
def last_prediction_only(x: pd.Series, intercept: float, slope: float) -> float:
    """That is the prediction for the last x alone. Does your loop keep each result, or replace the
    one before?"""
    return intercept + slope * x.iloc[-1]


@mistake("rss", credit=0.6)
def mean_of_squares(x: pd.Series, y: pd.Series, intercept: float, slope: float) -> float:
    """Yours is the RSS divided by n: the mean squared error. Does the formula average the squares,
    or add them?"""
    return np.mean((y - predict(x, intercept, slope)) ** 2)


@mistake("rss", credit=0.75)
def halved(x: pd.Series, y: pd.Series, intercept: float, slope: float) -> float:
    """Yours is half the RSS, as some books define it. Does our formula have a half?"""
    return rss(x, y, intercept, slope) / 2


@mistake("rss", credit=0.6)
def rooted(x: pd.Series, y: pd.Series, intercept: float, slope: float) -> float:
    """Yours is the square root of the RSS: the distance itself. Does the formula take a root?"""
    return np.sqrt(rss(x, y, intercept, slope))


@mistake("rss", credit=0.5)
def root_mean_square(x: pd.Series, y: pd.Series, intercept: float, slope: float) -> float:
    """Yours is the root of the mean squared residual. Does the formula divide by n, or take a
    root?"""
    return np.sqrt(np.mean((y - predict(x, intercept, slope)) ** 2))


@mistake("rss", credit=0.25)
def never_squared(x: pd.Series, y: pd.Series, intercept: float, slope: float) -> float:
    """Yours is the plain sum of the residuals, in which misses above and below the line cancel.
    What stops them cancelling?"""
    return np.sum(y - predict(x, intercept, slope))


@mistake("rss", credit=0.4)
def squared_after_adding(x: pd.Series, y: pd.Series, intercept: float, slope: float) -> float:
    """Yours is the square of the residuals' total, so misses above and below cancel before they are
    squared. Which should come first, the square or the sum?"""
    return np.sum(y - predict(x, intercept, slope)) ** 2


@mistake("rss", credit=0.4)
def absolute_misses(x: pd.Series, y: pd.Series, intercept: float, slope: float) -> float:
    """Yours adds up the sizes of the residuals. How much more should a miss of 10 cost than a miss
    of 1?"""
    return np.sum(np.abs(y - predict(x, intercept, slope)))


@mistake("rss", credit=0.3)
def doubled_for_squared(x: pd.Series, y: pd.Series, intercept: float, slope: float) -> float:
    """Yours is twice the sum of the residuals. In Python, which operator raises to a power?"""
    return np.sum((y - predict(x, intercept, slope)) * 2)


@mistake("rss", credit=0.5)
def brackets_missing(x: pd.Series, y: pd.Series, intercept: float, slope: float) -> float:
    """Your residuals take the intercept from y, but add the slope's part. Is the whole prediction
    inside what you subtract?"""
    return np.sum((y - intercept + slope * x) ** 2)


@mistake("rss", credit=0.4)
def only_prediction_squared(x: pd.Series, y: pd.Series, intercept: float, slope: float) -> float:
    """You square each prediction, and then take it from y. Which brackets would make the
    subtraction happen first?"""
    return np.sum(y - predict(x, intercept, slope) ** 2)


@mistake("rss", credit=0.25)
def difference_of_squares(x: pd.Series, y: pd.Series, intercept: float, slope: float) -> float:
    """You square y and the prediction separately, then subtract. Is a² − b² the same as (a −
    b)²?"""
    return np.sum(y**2 - predict(x, intercept, slope) ** 2)


@mistake("rss", credit=0.4)
def line_through_origin(x: pd.Series, y: pd.Series, intercept: float, slope: float) -> float:
    """Yours is the RSS of a line with this slope and no intercept. Where does `intercept` enter
    your predictions?"""
    return rss(x, y, 0, slope)


@mistake("rss", credit=0.5)
def line_swapped(x: pd.Series, y: pd.Series, intercept: float, slope: float) -> float:
    """Yours is the RSS of the line with intercept and slope exchanged. In which order does
    `predict` take them?"""
    return rss(x, y, slope, intercept)


@mistake("rss", credit=0.4)
def x_predicted_from_y(x: pd.Series, y: pd.Series, intercept: float, slope: float) -> float:
    """Your residuals compare x with the line's height at y. Which one is the input, and which the
    output?"""
    return rss(y, x, intercept, slope)


@mistake("rss", credit=0.4)
def last_square_only(x: pd.Series, y: pd.Series, intercept: float, slope: float) -> float:
    """That is the squared residual of the last point alone. Does your loop add to its total, or
    replace it?"""
    return (y.iloc[-1] - intercept - slope * x.iloc[-1]) ** 2


@mistake("rss", credit=0.4)
def first_square_only(x: pd.Series, y: pd.Series, intercept: float, slope: float) -> float:
    """That is the squared residual of the first point alone. Is your `return` inside the loop?"""
    return (y.iloc[0] - intercept - slope * x.iloc[0]) ** 2


@mistake("slope_through_origin", credit=0.5)
def centred_too_soon(x: pd.Series, y: pd.Series) -> float:
    """Yours is the slope of the best line with an intercept, which comes from centred data. This
    line must pass through (0, 0). Does its formula have any means in it?"""
    dx, dy = x - x.mean(), y - y.mean()
    return np.sum(dx * dy) / np.sum(dx**2)


@mistake("slope_through_origin", credit=0.3)
def ratio_of_totals(x: pd.Series, y: pd.Series) -> float:
    """Yours equals the total of y over the total of x, which aims the line at the point of means.
    Can an x be cancelled from two sums? Is each product formed before adding?"""
    return y.sum() / x.sum()


@mistake("slope_through_origin", credit=0.5)
def square_of_the_total(x: pd.Series, y: pd.Series) -> float:
    """Your denominator is the square of the total of x. Which comes first in Σx², the square or the
    sum?"""
    return np.sum(x * y) / np.sum(x) ** 2


@mistake("slope_through_origin", credit=0.4)
def product_of_totals(x: pd.Series, y: pd.Series) -> float:
    """Your numerator is the total of x times the total of y. Which y should each x be multiplied
    by?"""
    return x.sum() * y.sum() / np.sum(x**2)


@mistake("slope_through_origin", credit=0.4)
def denominator_not_squared(x: pd.Series, y: pd.Series) -> float:
    """Your denominator is the plain total of x. What does the derivative leave multiplying β?"""
    return np.sum(x * y) / np.sum(x)


@mistake("slope_through_origin", credit=0.4)
def divided_by_squares_of_y(x: pd.Series, y: pd.Series) -> float:
    """You divide by the squares of y, which gives the slope for predicting x from y. Which of the
    two is the input?"""
    return np.sum(x * y) / np.sum(y**2)


@mistake("slope_through_origin", credit=0.4)
def fraction_upside_down(x: pd.Series, y: pd.Series) -> float:
    """Yours is one over the slope. Which sum multiplies β, and so ends up underneath?"""
    return np.sum(x**2) / np.sum(x * y)


@mistake("slope_through_origin", credit=0.3)
def ratios_not_added(x: pd.Series, y: pd.Series) -> pd.Series:
    """You have y/x for each point, n slopes in all. Where are the formula's two sums?"""
    return x * y / x**2


@mistake("slope_through_origin", credit=0.3)
def ratios_added(x: pd.Series, y: pd.Series) -> float:
    """Yours is the total of y/x over the points, so the division came before the sum. How many sums
    does the formula have?"""
    return np.sum(x * y / x**2)


@mistake("slope_through_origin", credit=0.3)
def ratios_averaged(x: pd.Series, y: pd.Series) -> float:
    """Yours is the average of y/x over the points, which is not the slope with the least RSS. Does
    the formula divide before it adds, or after?"""
    return np.mean(y / x)


@mistake("fit_line", credit=0.75)
def slope_first(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    """The line is right, but its slope comes first. Which order does the exercise ask for?"""
    intercept, slope = fit_line(x, y)
    return slope, intercept


@mistake("fit_line", credit=0.5)
def slope_alone(x: pd.Series, y: pd.Series) -> float:
    """That is the right slope, with no intercept. Which point must the line pass through, and what
    does that make its height at 0?"""
    return fit_line(x, y)[1]


@mistake("fit_line", credit=0.4)
def origin_slope_reused(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    """Your slope is Σxy / Σx², which holds only without an intercept. What must be done to x and y
    before that formula applies here?"""
    slope = slope_through_origin(x, y)
    return y.mean() - slope * x.mean(), slope


@mistake("fit_line", credit=0.25)
def forced_through_origin(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    """Yours is the best line through the origin, with an intercept of 0. Which point does the best
    of all lines pass through instead?"""
    return 0, slope_through_origin(x, y)


@mistake("fit_line", credit=0.6)
def means_taken_after_centring(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    """The slope is right, but your intercept is 0, as it is for centred data. Does it use the means
    of the original x and y, or of the centred ones?"""
    _, slope = fit_line(x, y)
    return 0, slope


@mistake("fit_line", credit=0.6)
def intercept_is_the_mean(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    """The slope is right, but your intercept is the mean of y: the line's height at the mean of x.
    What is its height at x = 0?"""
    _, slope = fit_line(x, y)
    return y.mean(), slope


@mistake("fit_line", credit=0.6)
def intercept_sign(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    """The slope is right, but your intercept adds the slope times the mean of x. To get from the
    point of means back to x = 0, which way do you go?"""
    _, slope = fit_line(x, y)
    return y.mean() + slope * x.mean(), slope


@mistake("fit_line", credit=0.6)
def means_swapped(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    """The slope is right, but the two means have changed places in your intercept. Which mean
    should the slope multiply?"""
    _, slope = fit_line(x, y)
    return x.mean() - slope * y.mean(), slope


@mistake("fit_line", credit=0.5)
def intercept_without_slope(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    """The slope is right, but your intercept is just the mean of y minus the mean of x. How far
    does the line climb between 0 and the mean of x?"""
    _, slope = fit_line(x, y)
    return y.mean() - x.mean(), slope


@mistake("fit_line", credit=0.5)
def intercept_for_each_point(x: pd.Series, y: pd.Series) -> tuple[pd.Series, float]:
    """The slope is right, but you have n intercepts, one for a line through each point. Which
    single point must the line pass through?"""
    _, slope = fit_line(x, y)
    return y - slope * x, slope


@mistake("fit_line", credit=0.5)
def denominator_not_centred(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    """The top of your slope is that of centred data, but the bottom is Σx² as it came. From where
    should each x be measured?"""
    dx, dy = x - x.mean(), y - y.mean()
    slope = np.sum(dx * dy) / np.sum(x**2)
    return y.mean() - slope * x.mean(), slope


@mistake("fit_line", credit=0.5)
def numerator_not_centred(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    """The bottom of your slope is centred, but the top is Σxy as it came. From where should x and y
    be measured there?"""
    slope = np.sum(x * y) / np.sum((x - x.mean()) ** 2)
    return y.mean() - slope * x.mean(), slope


@mistake("fit_line", credit=0.7)
def two_kinds_of_average(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    """Your slope is n/(n − 1) times too large, as when `np.cov`, which divides by n − 1, meets
    `np.var`, which divides by n. Need either divide at all?"""
    slope = np.cov(x, y)[0, 1] / np.var(x)
    return y.mean() - slope * x.mean(), slope


@mistake("fit_line", credit=0.5)
def divided_by_spread_of_y(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    """Your slope divides by the squares of centred y. Which variable is squared in the formula?"""
    dx, dy = x - x.mean(), y - y.mean()
    slope = np.sum(dx * dy) / np.sum(dy**2)
    return y.mean() - slope * x.mean(), slope


@mistake("fit_line", credit=0.5)
def x_fitted_on_y(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    """Yours is the best line for predicting x from y. Which of the two is the input?"""
    return fit_line(y, x)


@mistake("fit_line", credit=0.3)
def correlation_as_slope(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    """Your slope is the correlation of x and y, which has no units and never exceeds 1. What
    belongs under the fraction?"""
    slope = np.corrcoef(x, y)[0, 1]
    return y.mean() - slope * x.mean(), slope
