"""Wrong answers that learners give. Each docstring is what they are told."""

import numpy as np
import pandas as pd

from betahat.course.authoring import mistake

from .solution import design_matrix, residuals


@mistake("design_matrix", credit=0)
def ones_left_out(X: pd.DataFrame) -> np.ndarray:
    """This is X as it came in. Which column would the intercept multiply?"""
    return X.to_numpy()


@mistake("design_matrix", credit=0.5)
def ones_last(X: pd.DataFrame) -> np.ndarray:
    """Your column of ones is on the right. The intercept is the first coefficient, so which
    column must it meet?"""
    return np.column_stack([X, np.ones(len(X))])


@mistake("design_matrix", credit=0.25)
def zeros_for_ones(X: pd.DataFrame) -> np.ndarray:
    """Your new column is all zeros, which wipes the intercept out. What leaves it as it is?"""
    return np.column_stack([np.zeros(len(X)), X])


@mistake("design_matrix", credit=0.25)
def row_of_ones(X: pd.DataFrame) -> np.ndarray:
    """You added a row of ones, as if there were one more car. Along which axis should X grow?"""
    return np.vstack([np.ones(X.shape[1]), X])


@mistake("design_matrix", credit=0.25)
def first_predictor_overwritten(X: pd.DataFrame) -> np.ndarray:
    """The ones have taken the place of the first predictor. How many columns should there be?"""
    A = np.array(X, dtype=float)
    A[:, 0] = 1
    return A


@mistake("design_matrix", credit=0.5)
def ones_aligned_by_index(X: pd.DataFrame) -> pd.DataFrame:
    """Your ones are labelled 0, 1, 2, …, and pandas lined them up with X's own row labels, which
    have gaps. That made extra rows and NaN. How could the two be joined by position?"""
    return pd.concat([pd.Series(np.ones(len(X))), X], axis=1)


@mistake("design_matrix", credit=0.5)
def cut_to_integers(X: pd.DataFrame) -> np.ndarray:
    """The predictors have lost their fractions. What dtype does the array that holds them have?"""
    A = np.ones((len(X), X.shape[1] + 1), dtype=int)
    A[:, 1:] = X
    return A


@mistake("residuals", credit=0.5)
def fitted_minus_observed(X: pd.DataFrame, y: pd.Series, beta: np.ndarray) -> pd.Series:
    """Every residual has the right size and the wrong sign. Should a car that costs more than
    predicted get a positive or a negative residual?"""
    return design_matrix(X) @ beta - y


@mistake("residuals", credit=0.25)
def fitted_values_returned(X: pd.DataFrame, y: pd.Series, beta: np.ndarray) -> np.ndarray:
    """These are the fitted values. How far is each from what was observed?"""
    return design_matrix(X) @ beta


@mistake("residuals", credit=0.4)
def intercept_ignored(X: pd.DataFrame, y: pd.Series, beta: np.ndarray) -> pd.Series:
    """Each residual is off by exactly `beta[0]`. Where does the intercept enter your fit?"""
    return y - X @ beta[1:]


@mistake("residuals", credit=0.5)
def intercept_added(X: pd.DataFrame, y: pd.Series, beta: np.ndarray) -> pd.Series:
    """The slopes' part is taken from y, but the intercept is added to it. Is the whole fitted
    value inside what you subtract?"""
    return y - X @ beta[1:] + beta[0]


@mistake("residuals", credit=0.4)
def intercept_read_last(X: pd.DataFrame, y: pd.Series, beta: np.ndarray) -> pd.Series:
    """Your fit treats the last entry of `beta` as the intercept. Where does it come?"""
    return y - (X @ beta[:-1] + beta[-1])


@mistake("residuals", credit=0.5)
def column_minus_vector(X: pd.DataFrame, y: pd.Series, beta: np.ndarray) -> np.ndarray:
    """You got an n by n table: every y minus every fitted value. numpy does that when a flat
    vector, shape (n,), meets a column, shape (n, 1). What are your two shapes?"""
    return y.to_numpy() - design_matrix(X) @ beta.reshape(-1, 1)


@mistake("residuals", credit=0.5)
def observed_as_column(X: pd.DataFrame, y: pd.Series, beta: np.ndarray) -> np.ndarray:
    """You got an n by n table, because y is a column, shape (n, 1), while the fitted values are
    flat, shape (n,). How can you give the two the same shape?"""
    return y.to_numpy().reshape(-1, 1) - design_matrix(X) @ beta


@mistake("residuals", credit=0.5)
def fitted_aligned_by_index(X: pd.DataFrame, y: pd.Series, beta: np.ndarray) -> pd.Series:
    """Your fitted values are a Series labelled 0, 1, 2, …, and pandas matched them to y by label.
    y's labels have gaps, so rows got mixed. How could you subtract by position?"""
    return y - pd.Series(design_matrix(X) @ beta)


@mistake("residuals", credit=0.4)
def residuals_squared(X: pd.DataFrame, y: pd.Series, beta: np.ndarray) -> pd.Series:
    """These are the squares of the residuals. Does a residual have a sign?"""
    return (y - design_matrix(X) @ beta) ** 2


@mistake("residuals", credit=0.4)
def rss_returned(X: pd.DataFrame, y: pd.Series, beta: np.ndarray) -> float:
    """That is the residual sum of squares, one number. What does each row get before squaring?"""
    return np.sum((y - design_matrix(X) @ beta) ** 2)


@mistake("gradient", credit=0.6)
def minus_sign_dropped(X: pd.DataFrame, y: pd.Series, beta: np.ndarray) -> np.ndarray:
    """Your gradient points exactly the other way. What is the derivative of y − Aβ with respect
    to β, sign and all?"""
    return 2 * design_matrix(X).T @ residuals(X, y, beta)


@mistake("gradient", credit=0.7)
def factor_two_dropped(X: pd.DataFrame, y: pd.Series, beta: np.ndarray) -> np.ndarray:
    """Yours is half the gradient, as if the RSS had a ½ in front. What is the derivative of a
    square?"""
    return -design_matrix(X).T @ residuals(X, y, beta)


@mistake("gradient", credit=0.5)
def constant_dropped(X: pd.DataFrame, y: pd.Series, beta: np.ndarray) -> np.ndarray:
    """You have the sums, but not the constant that the chain rule puts in front. What do the
    square, and the minus inside it, each contribute?"""
    return design_matrix(X).T @ residuals(X, y, beta)


@mistake("gradient", credit=0.7)
def gradient_of_the_mean(X: pd.DataFrame, y: pd.Series, beta: np.ndarray) -> np.ndarray:
    """Yours is the gradient divided by n, which belongs to the mean squared error. Is the RSS a
    mean or a sum?"""
    return -2 / len(y) * design_matrix(X).T @ residuals(X, y, beta)


@mistake("gradient", credit=0.5)
def no_entry_for_the_intercept(X: pd.DataFrame, y: pd.Series, beta: np.ndarray) -> np.ndarray:
    """The slopes' derivatives are right, but the intercept has none. Which matrix has a column
    for every coefficient?"""
    return -2 * X.to_numpy().T @ residuals(X, y, beta)


@mistake("gradient", credit=0.25)
def response_for_residuals(X: pd.DataFrame, y: pd.Series, beta: np.ndarray) -> np.ndarray:
    """Yours is the gradient at β = 0, whatever `beta` is. What should the columns be paired with,
    in place of y?"""
    return -2 * design_matrix(X).T @ y


@mistake("gradient", credit=0.4)
def terms_not_summed(X: pd.DataFrame, y: pd.Series, beta: np.ndarray) -> np.ndarray:
    """You have each row's term of each derivative, not yet added up. Which operator multiplies
    and also sums?"""
    return -2 * design_matrix(X).T * np.asarray(residuals(X, y, beta))


@mistake("lm", credit=0.4)
def no_intercept(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """You returned one coefficient for each predictor, and there should be one more. Your numbers
    are exactly those of a fit forced through the origin, so the intercept is missing. What would
    you add to X to give the model a constant term?"""
    return np.linalg.inv(X.T @ X) @ (X.T @ y)


@mistake("lm", credit=0.75)
def intercept_last(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """The fit is right, but its intercept comes last, and it should come first. Where is your
    column of ones?"""
    A = np.column_stack([X, np.ones(len(X))])
    return np.linalg.inv(A.T @ A) @ A.T @ y


@mistake("lm", credit=0.6)
def slopes_only(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """All the slopes are right, but the intercept is not among your numbers. Where does it get
    dropped, or how could you recover it?"""
    A = design_matrix(X)
    return np.linalg.solve(A.T @ A, A.T @ y)[1:]


@mistake("lm", credit=0.25)
def inverse_forgotten(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """Your numbers come from multiplying by AᵀA. To get β on its own, what must you do with that
    matrix instead?"""
    A = design_matrix(X)
    return (A.T @ A) @ A.T @ y


@mistake("lm", credit=0.25)
def right_hand_side_only(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """This is Aᵀy, one side of the normal equations. What multiplies β on the other side?"""
    return design_matrix(X).T @ y


@mistake("lm", credit=0.3)
def reciprocal_for_inverse(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """You took one over each entry of AᵀA, which is what `** -1` and `1 /` do to an array. Is that
    the matrix inverse?"""
    A = design_matrix(X)
    return (A.T @ A) ** -1 @ A.T @ y


@mistake("lm", credit=0.4)
def star_for_matrix_product(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """You got a square table, because the inverse and Aᵀy were multiplied entry by entry. Which
    operator is the matrix product?"""
    A = design_matrix(X)
    return np.linalg.inv(A.T @ A) * (A.T @ y)


@mistake("lm", credit=0.25)
def divided_by_the_matrix(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """You got a square table, because `/` divides Aᵀy by AᵀA entry by entry. What takes the place
    of division for a matrix?"""
    A = design_matrix(X)
    return (A.T @ y) / (A.T @ A)


@mistake("lm", credit=0.4)
def response_never_used(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """This is the matrix that turns y into the coefficients. What is left to multiply it by?"""
    A = design_matrix(X)
    return np.linalg.inv(A.T @ A) @ A.T


@mistake("lm", credit=0.5)
def fitted_values_for_coefficients(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """These are the best fit's n fitted values. Which p + 1 numbers produced them?"""
    A = design_matrix(X)
    return A @ np.linalg.solve(A.T @ A, A.T @ y)


@mistake("lm", credit=0.25)
def one_slope_at_a_time(X: pd.DataFrame, y: pd.Series) -> list[float]:
    """Each slope is the one that its predictor would get alone. Predictors overlap, so their
    slopes depend on each other. Which equations settle them all at once?"""
    slopes = [X[name].cov(y) / X[name].var() for name in X]
    return [y.mean() - X.mean() @ slopes, *slopes]


@mistake("lm", credit=0.6)
def intercept_left_centred(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """The slopes are right, but your intercept is the mean of y: the prediction at the mean of X.
    What is the prediction where X is 0?"""
    A = design_matrix(X - X.mean())
    return np.linalg.solve(A.T @ A, A.T @ y)


@mistake("r_squared", credit=0.5)
def unexplained_share(y: pd.Series, fitted: np.ndarray) -> float:
    """Yours is the share of the error that is left, so a perfect fit would score 0. What should
    it score?"""
    return np.sum((y - fitted) ** 2) / np.sum((y - y.mean()) ** 2)


@mistake("r_squared", credit=0.5)
def squared_correlation(y: pd.Series, fitted: np.ndarray) -> float:
    """Yours is the squared correlation. That equals R² for least squares on its own data, but
    would give full marks to predictions that are all a million too high. What measures the miss?"""
    return np.corrcoef(y, fitted)[0, 1] ** 2


@mistake("r_squared", credit=0.5)
def explained_over_total(y: pd.Series, fitted: np.ndarray) -> float:
    """Yours is the spread of the fitted values over that of y. That equals R² only for least
    squares on its own data. Where do the residuals come in?"""
    return np.sum((fitted - y.mean()) ** 2) / np.sum((y - y.mean()) ** 2)


@mistake("r_squared", credit=0.5)
def arguments_swapped(y: pd.Series, fitted: np.ndarray) -> float:
    """Your total sum of squares measures the spread of the fitted values. Whose spread is the
    model trying to explain?"""
    return 1 - np.sum((y - fitted) ** 2) / np.sum((fitted - fitted.mean()) ** 2)


@mistake("r_squared", credit=0.4)
def total_not_centred(y: pd.Series, fitted: np.ndarray) -> float:
    """Your total sum of squares measures y from 0. What is the best guess with no predictors?"""
    return 1 - np.sum((y - fitted) ** 2) / np.sum(y**2)


@mistake("r_squared", credit=0.6)
def two_kinds_of_average(y: pd.Series, fitted: np.ndarray) -> float:
    """The top of your fraction divides by n and the bottom by n − 1, as pandas' `var` does. Need
    either divide at all?"""
    return 1 - np.mean((y - fitted) ** 2) / y.var()


@mistake("r_squared", credit=0.5)
def variance_of_residuals(y: pd.Series, fitted: np.ndarray) -> float:
    """You use the variance of the residuals, which forgives predictions that are all off by the
    same amount. Should the residuals be centred before squaring?"""
    return 1 - np.var(y - fitted) / np.var(y)


@mistake("lm_qr", credit=0.4)
def predictors_factored_alone(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """Yours is the fit through the origin, one coefficient short. Which matrix should be
    factored?"""
    Q, R = np.linalg.qr(X)
    return np.linalg.solve(R, Q.T @ y)


@mistake("lm_qr", credit=0.25)
def triangle_not_solved(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """This is Qᵀy, the right-hand side. What still stands between it and β?"""
    Q, _ = np.linalg.qr(design_matrix(X))
    return Q.T @ y


@mistake("lm_qr", credit=0.25)
def triangle_multiplied(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """You multiplied Qᵀy by R. On which side of the equation does R stand, and how is it undone?"""
    Q, R = np.linalg.qr(design_matrix(X))
    return R @ Q.T @ y


@mistake("lm_qr", credit=0.5)
def triangle_transposed(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """You solved with the transpose of R. Which factor is left once Rᵀ has been cancelled?"""
    Q, R = np.linalg.qr(design_matrix(X))
    return np.linalg.solve(R.T, Q.T @ y)


@mistake("residuals", credit=0.4)
def signs_removed(X: pd.DataFrame, y: pd.Series, beta: np.ndarray) -> np.ndarray:
    """Your residuals have the right sizes, but none is negative. What should a car that costs less
    than predicted get?"""
    return np.abs(residuals(X, y, beta))


@mistake("gradient", credit=0.3)
def residuals_still_squared(X: pd.DataFrame, y: pd.Series, beta: np.ndarray) -> np.ndarray:
    """You multiply the columns by the squared residuals. What is left of r² once it has been
    differentiated?"""
    return -2 * design_matrix(X).T @ residuals(X, y, beta) ** 2


@mistake("gradient", credit=0.3)
def totals_multiplied(X: pd.DataFrame, y: pd.Series, beta: np.ndarray) -> np.ndarray:
    """You multiply each column's total by the total of the residuals. In a dot product, which comes
    first, multiplying or adding?"""
    return -2 * design_matrix(X).sum(axis=0) * residuals(X, y, beta).sum()


@mistake("r_squared", credit=0.5)
def mean_of_the_predictions(y: pd.Series, fitted: np.ndarray) -> float:
    """The bottom of your fraction measures y from the mean of the predictions. Whose mean would a
    model with no predictors say?"""
    return 1 - np.sum((y - fitted) ** 2) / np.sum((y - fitted.mean()) ** 2)


@mistake("lm_qr", credit=0.4)
def diagonal_alone(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """You divide each entry of Qᵀy by R's diagonal, which solves only the last equation. What do
    the entries above the diagonal add to the others?"""
    Q, R = np.linalg.qr(design_matrix(X))
    return Q.T @ y.to_numpy() / np.diag(R)
