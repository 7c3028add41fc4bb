"""Wrong answers to the last three exercises. Each docstring is what the learner is told."""

import numpy as np

from betahat.course.authoring import mistake

from .solution import decompose, error_by_degree, exact_variance, refit


@mistake("decompose", credit=0.7)
def noise_not_squared(predictions: np.ndarray, truth: np.ndarray, sigma: float) -> tuple:
    """Your noise is σ itself, while the other two parts are in squared units. What is the expected
    square of ε?"""
    return sigma, *decompose(predictions, truth, sigma)[1:]


@mistake("decompose", credit=0.5)
def bias_not_squared(predictions: np.ndarray, truth: np.ndarray, sigma: float) -> tuple:
    """Your second number is the average miss with its sign, so too high here cancels too low there.
    What is done to each point's miss before averaging?"""
    noise, _, variance = decompose(predictions, truth, sigma)
    return noise, np.mean(predictions - truth), variance


@mistake("decompose", credit=0.5)
def bias_squared_too_late(predictions: np.ndarray, truth: np.ndarray, sigma: float) -> tuple:
    """You average the bias over the points and then square it, so too high here cancels too low
    there. Which should come first?"""
    noise, _, variance = decompose(predictions, truth, sigma)
    return noise, np.mean(predictions - truth) ** 2, variance


@mistake("decompose", credit=0.5)
def bias_in_absolute_value(predictions: np.ndarray, truth: np.ndarray, sigma: float) -> tuple:
    """Your second number is the average size of the bias. Which power of it is in the formula?"""
    noise, _, variance = decompose(predictions, truth, sigma)
    misses = predictions.mean(axis=0) - truth
    return noise, np.abs(misses).mean(), variance


@mistake("decompose", credit=0.7)
def bias_rooted(predictions: np.ndarray, truth: np.ndarray, sigma: float) -> tuple:
    """Your second number is the root of the squared bias. In which form do the three parts add
    up?"""
    noise, squared_bias, variance = decompose(predictions, truth, sigma)
    return noise, np.sqrt(squared_bias), variance


@mistake("decompose", credit=0.4)
def bias_of_each_fit(predictions: np.ndarray, truth: np.ndarray, sigma: float) -> tuple:
    """Your squared bias is each fit's own squared miss, averaged, and that includes the variance.
    Which single curve should be compared with the truth?"""
    noise, _, variance = decompose(predictions, truth, sigma)
    return noise, np.mean((predictions - truth) ** 2), variance


@mistake("decompose", credit=0.4)
def bias_of_the_grand_mean(predictions: np.ndarray, truth: np.ndarray, sigma: float) -> tuple:
    """Your squared bias compares the truth with one number, the mean of all the predictions. Along
    which axis should you average, to keep a value for each point?"""
    noise, _, variance = decompose(predictions, truth, sigma)
    return noise, np.mean((predictions.mean() - truth) ** 2), variance


@mistake("decompose", credit=0.3)
def grand_mean_throughout(predictions: np.ndarray, truth: np.ndarray, sigma: float) -> tuple:
    """Your average fit is one number, the mean of all the predictions. Along which axis should you
    average, to keep a value for each point?"""
    return sigma**2, np.mean((predictions.mean() - truth) ** 2), predictions.var()


@mistake("decompose", credit=0.5)
def variance_of_everything(predictions: np.ndarray, truth: np.ndarray, sigma: float) -> tuple:
    """Your variance is that of all the predictions together, so it also counts the rise and fall of
    the curve. At one point, what varies?"""
    noise, squared_bias, _ = decompose(predictions, truth, sigma)
    return noise, squared_bias, predictions.var()


@mistake("decompose", credit=0.5)
def variance_along_each_curve(predictions: np.ndarray, truth: np.ndarray, sigma: float) -> tuple:
    """Your variance measures how each curve rises and falls along x. Which axis runs over the
    different fits?"""
    noise, squared_bias, _ = decompose(predictions, truth, sigma)
    return noise, squared_bias, predictions.var(axis=1).mean()


@mistake("decompose", credit=0.4)
def variance_about_the_truth(predictions: np.ndarray, truth: np.ndarray, sigma: float) -> tuple:
    """Your variance measures the fits from the truth, and that includes the squared bias. What
    should they be measured from?"""
    noise, squared_bias, _ = decompose(predictions, truth, sigma)
    return noise, squared_bias, np.mean((predictions - truth) ** 2)


@mistake("decompose", credit=0.3)
def variance_of_the_average(predictions: np.ndarray, truth: np.ndarray, sigma: float) -> tuple:
    """Your variance is that of the average curve along x. Once the fits are averaged, is their
    disagreement still there to see?"""
    noise, squared_bias, _ = decompose(predictions, truth, sigma)
    return noise, squared_bias, predictions.mean(axis=0).var()


@mistake("decompose", credit=0.6)
def sd_for_variance(predictions: np.ndarray, truth: np.ndarray, sigma: float) -> tuple:
    """Your third number is the average standard deviation of the fits. In which form do the three
    parts add up?"""
    noise, squared_bias, _ = decompose(predictions, truth, sigma)
    return noise, squared_bias, predictions.std(axis=0).mean()


@mistake("decompose", credit=0.8)
def one_fit_fewer(predictions: np.ndarray, truth: np.ndarray, sigma: float) -> tuple:
    """Your variance divides by one less than the number of fits, as pandas' `var` does. With which
    divisor do the parts add up exactly?"""
    noise, squared_bias, _ = decompose(predictions, truth, sigma)
    return noise, squared_bias, predictions.var(axis=0, ddof=1).mean()


@mistake("decompose", credit=0.6)
def summed_over_points(predictions: np.ndarray, truth: np.ndarray, sigma: float) -> tuple:
    """Your squared bias and variance are summed over the points, so they grow with m. What puts
    them on the same footing as the noise?"""
    noise, squared_bias, variance = decompose(predictions, truth, sigma)
    return noise, squared_bias * len(truth), variance * len(truth)


@mistake("decompose", credit=0.6)
def not_averaged_over_points(predictions: np.ndarray, truth: np.ndarray, sigma: float) -> tuple:
    """You have the squared bias and the variance at each point. What makes one number of each?"""
    misses = predictions.mean(axis=0) - truth
    return sigma**2, misses**2, predictions.var(axis=0)


@mistake("decompose", credit=0.75)
def bias_and_variance_swapped(predictions: np.ndarray, truth: np.ndarray, sigma: float) -> tuple:
    """The three parts are right, but the variance comes before the squared bias. Which order was
    asked for?"""
    noise, squared_bias, variance = decompose(predictions, truth, sigma)
    return noise, variance, squared_bias


@mistake("decompose", credit=0.75)
def noise_last(predictions: np.ndarray, truth: np.ndarray, sigma: float) -> tuple:
    """The three parts are right, but the noise comes last. Which order was asked for?"""
    noise, squared_bias, variance = decompose(predictions, truth, sigma)
    return squared_bias, variance, noise


@mistake("decompose", credit=0.5)
def parts_added(predictions: np.ndarray, truth: np.ndarray, sigma: float) -> float:
    """This is the total of the three parts. Can you hand them back separately?"""
    return sum(decompose(predictions, truth, sigma))


@mistake("error_by_degree", credit=0.75)
def degrees_in_columns(
    x: np.ndarray, Y: np.ndarray, degrees: list, x_new: np.ndarray, truth: np.ndarray, sigma: float
) -> np.ndarray:
    """The numbers are right, but each degree runs down a column. What should a row stand for?"""
    return error_by_degree(x, Y, degrees, x_new, truth, sigma).T


@mistake("error_by_degree", credit=0.6)
def totals_only(
    x: np.ndarray, Y: np.ndarray, degrees: list, x_new: np.ndarray, truth: np.ndarray, sigma: float
) -> np.ndarray:
    """You have each degree's total error. Which three parts should its row hold?"""
    return error_by_degree(x, Y, degrees, x_new, truth, sigma).sum(axis=1)


@mistake("error_by_degree", credit=0.5)
def positions_for_degrees(
    x: np.ndarray, Y: np.ndarray, degrees: list, x_new: np.ndarray, truth: np.ndarray, sigma: float
) -> np.ndarray:
    """You fitted degrees 0, 1, 2, …, which are the positions in `degrees`. What are the values
    there?"""
    return error_by_degree(x, Y, list(range(len(degrees))), x_new, truth, sigma)


@mistake("error_by_degree", credit=0.4)
def degrees_counted_from_one(
    x: np.ndarray, Y: np.ndarray, degrees: list, x_new: np.ndarray, truth: np.ndarray, sigma: float
) -> np.ndarray:
    """You fitted degrees 1, 2, 3, …, whatever is in `degrees`. What should the loop run over?"""
    return error_by_degree(x, Y, list(range(1, len(degrees) + 1)), x_new, truth, sigma)


@mistake("error_by_degree", credit=0.75)
def degrees_sorted(
    x: np.ndarray, Y: np.ndarray, degrees: list, x_new: np.ndarray, truth: np.ndarray, sigma: float
) -> np.ndarray:
    """Your rows are in increasing order of degree. In which order were the degrees given?"""
    return error_by_degree(x, Y, sorted(degrees), x_new, truth, sigma)


@mistake("error_by_degree", credit=0.6)
def every_degree_one_too_high(
    x: np.ndarray, Y: np.ndarray, degrees: list, x_new: np.ndarray, truth: np.ndarray, sigma: float
) -> np.ndarray:
    """Each row is for one degree more than was asked. Does anything need adding to the degree?"""
    return error_by_degree(x, Y, [degree + 1 for degree in degrees], x_new, truth, sigma)


@mistake("error_by_degree", credit=0.3)
def first_degree_only(
    x: np.ndarray, Y: np.ndarray, degrees: list, x_new: np.ndarray, truth: np.ndarray, sigma: float
) -> np.ndarray:
    """This is the first degree's row alone. Does the function return before the loop has ended?"""
    return error_by_degree(x, Y, degrees, x_new, truth, sigma)[0]


@mistake("error_by_degree", credit=0.3)
def last_degree_only(
    x: np.ndarray, Y: np.ndarray, degrees: list, x_new: np.ndarray, truth: np.ndarray, sigma: float
) -> np.ndarray:
    """This is the last degree's row alone. Where are the earlier rows kept?"""
    return error_by_degree(x, Y, degrees, x_new, truth, sigma)[-1]


@mistake("error_by_degree", credit=0.4)
def judged_at_training_points(
    x: np.ndarray, Y: np.ndarray, degrees: list, x_new: np.ndarray, truth: np.ndarray, sigma: float
) -> np.ndarray:
    """Your fits are read at `x`, but `truth` holds the values at `x_new`. Where should the
    predictions be made?"""
    return np.array([decompose(refit(x, Y, degree, x), truth, sigma) for degree in degrees])


@mistake("error_by_degree", credit=0.7)
def sigma_squared_twice(
    x: np.ndarray, Y: np.ndarray, degrees: list, x_new: np.ndarray, truth: np.ndarray, sigma: float
) -> np.ndarray:
    """Your noise is σ⁴. Does `decompose` take the standard deviation, or its square?"""
    return error_by_degree(x, Y, degrees, x_new, truth, sigma**2)


@mistake("exact_variance", credit=0.7)
def sigma_not_squared(A: np.ndarray, A_new: np.ndarray, sigma: float) -> np.ndarray:
    """Yours has σ where the variance has σ². What is the variance of one observation?"""
    return exact_variance(A, A_new, sigma) / sigma


@mistake("exact_variance", credit=0.6)
def sigma_left_out(A: np.ndarray, A_new: np.ndarray, sigma: float) -> np.ndarray:
    """These are the sums of the squared weights. Should louder noise change the variance?"""
    return exact_variance(A, A_new, sigma) / sigma**2


@mistake("exact_variance", credit=0.7)
def standard_deviations(A: np.ndarray, A_new: np.ndarray, sigma: float) -> np.ndarray:
    """These are the predictions' standard deviations. Does a variance take a root?"""
    return np.sqrt(exact_variance(A, A_new, sigma))


@mistake("exact_variance", credit=0.7)
def noise_included(A: np.ndarray, A_new: np.ndarray, sigma: float) -> np.ndarray:
    """Yours is σ² too high: it includes the noise of a new observation. Is that part of how the
    prediction varies?"""
    return exact_variance(A, A_new, sigma) + sigma**2


@mistake("exact_variance", credit=0.4)
def weights_not_squared(A: np.ndarray, A_new: np.ndarray, sigma: float) -> np.ndarray:
    """Every entry is σ², as when the weights are added before any squaring: each row of W adds up
    to 1. What happens to a variance when its variable is multiplied by w?"""
    W = A_new @ np.linalg.pinv(A)
    return sigma**2 * W.sum(axis=1)


@mistake("exact_variance", credit=0.5)
def summed_down_columns(A: np.ndarray, A_new: np.ndarray, sigma: float) -> np.ndarray:
    """You added the squared weights down the columns of W, which gives a number for each training
    row. Which axis holds one prediction's weights?"""
    W = A_new @ np.linalg.pinv(A)
    return sigma**2 * np.sum(W**2, axis=0)


@mistake("exact_variance", credit=0.6)
def weights_averaged(A: np.ndarray, A_new: np.ndarray, sigma: float) -> np.ndarray:
    """Yours is the variance divided by n. Are the squared weights averaged or added?"""
    return exact_variance(A, A_new, sigma) / len(A)


@mistake("exact_variance", credit=0.6)
def whole_covariance(A: np.ndarray, A_new: np.ndarray, sigma: float) -> np.ndarray:
    """This is the m by m table of covariances between the predictions. Where in it are the
    variances?"""
    W = A_new @ np.linalg.pinv(A)
    return sigma**2 * W @ W.T


@mistake("exact_variance", credit=0.4)
def at_training_rows(A: np.ndarray, A_new: np.ndarray, sigma: float) -> np.ndarray:
    """These are the variances at the training rows. Where does `A_new` come in?"""
    return exact_variance(A, A, sigma)


@mistake("exact_variance", credit=0.25)
def inverse_left_out(A: np.ndarray, A_new: np.ndarray, sigma: float) -> np.ndarray:
    """Your weights multiply by AᵀA. What does the formula for the coefficients do with that
    matrix?"""
    return sigma**2 * np.sum((A_new @ A.T @ A @ A.T) ** 2, axis=1)
