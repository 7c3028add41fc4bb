"""Wrong fits that learners give. Each docstring is what they are told."""

import numpy as np
import pandas as pd

from betahat.course.authoring import mistake

from .solution import family_features, fit_linear, power_law, predict_height


@mistake("power_law", credit=0.6)
def intercept_left_as_a_log(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    """Your b is right, but your first number is the line's intercept, which is log a. What undoes
    a log?"""
    a, b = power_law(x, y)
    return np.log(a), b


@mistake("power_law", credit=0.5)
def intercept_left_as_a_log_ten(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    """Your b is right, but your first number is the log of a, in base 10. What undoes that?"""
    a, b = power_law(x, y)
    return np.log10(a), b


@mistake("power_law", credit=0.6)
def slope_exponentiated_too(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    """Your a is right, but your second number is e to the power b. In the equation with logs, is b
    itself inside a log?"""
    a, b = power_law(x, y)
    return a, np.exp(b)


@mistake("power_law", credit=0.75)
def exponent_first(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    """Both numbers are right, but b comes first. Which should?"""
    return power_law(x, y)[::-1]


@mistake("power_law", credit=0.5)
def slope_taken_for_intercept(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    """The line is right, but you make a from its slope, and b from its intercept. Which of the two
    multiplies log x?"""
    a, b = power_law(x, y)
    return np.exp(b), np.log(a)


@mistake("power_law", credit=0.6)
def base_ten_undone_by_exp(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    """Your b is right, but you take logs in base 10 and undo them with e. Do the bases match?"""
    a, b = power_law(x, y)
    return np.exp(np.log10(a)), b


@mistake("power_law", credit=0.6)
def natural_log_undone_by_ten(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    """Your b is right, but you undo a natural log with a power of 10. What is `np.log`'s base?"""
    a, b = power_law(x, y)
    return 10 ** np.log(a), b


@mistake("power_law", credit=0.4)
def only_y_logged(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    """You fit log y on x itself, which gives an exponential curve. What does b multiply, once you
    take logs of the power law?"""
    line = fit_linear(x, np.log(y))
    return np.exp(line.intercept_), line.coef_[0]


@mistake("power_law", credit=0.3)
def only_x_logged(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    """You fit y itself on log x. What is on the left, once you take logs of both sides?"""
    line = fit_linear(np.log(x), y)
    return np.exp(line.intercept_), line.coef_[0]


@mistake("power_law", credit=0.1)
def no_logs_taken(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    """These are the intercept and slope of a straight line through x and y. On which scales is a
    power law straight?"""
    line = fit_linear(x, y)
    return line.intercept_, line.coef_[0]


@mistake("power_law", credit=0.4)
def x_fitted_on_y(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    """Yours is the power law that predicts x from y. Which is the feature, and which the
    response?"""
    return power_law(y, x)


@mistake("power_law", credit=0.5)
def one_added_before_the_logs(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    """You take the logs of 1 + x and 1 + y, which bends the line. Can any value here be 0?"""
    return power_law(1 + x, 1 + y)


@mistake("predict_height", credit=0.1)
def one_height_for_all(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> np.ndarray:
    """Your error is exactly that of predicting the mean for every child. Which columns of `new`
    could tell children apart?"""
    return np.full(len(new), y.mean())


@mistake("predict_height", credit=0.4)
def gender_left_out(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> np.ndarray:
    """Your error is exactly that of a fit on the two parents alone, so gender has no effect. Is it
    among your features, and does your indicator test for a value that the column really holds?"""
    return fit_linear(family_features(X)[:, :2], y).predict(family_features(new)[:, :2])


@mistake("predict_height", credit=0.4)
def midparent_alone(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> np.ndarray:
    """Your error is exactly that of one line through the midparent height. In the first figure,
    what splits the children into two clouds?"""
    old, fresh = (rows[["father", "mother"]].mean(axis=1).to_numpy()[:, None] for rows in (X, new))
    return fit_linear(old, y).predict(fresh)


@mistake("predict_height", credit=0.4)
def parents_left_out(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> pd.Series:
    """Your error is exactly that of predicting each gender's mean. What else do you know about
    each child?"""
    return new["gender"].map(y.groupby(X["gender"]).mean())


@mistake("predict_height", credit=0.4)
def intercept_not_added(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> np.ndarray:
    """Your predictions are all short by the fitted intercept. Where does it get added?"""
    return family_features(new) @ fit_linear(family_features(X), y).coef_


@mistake("predict_height", credit=0.5)
def gender_coded_two_ways(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> np.ndarray:
    """Sons get daughters' heights, and daughters get sons'. Does a 1 mean the same in the features
    of X as in those of `new`?"""
    flipped = new["gender"].map({"male": "female", "female": "male"})
    return predict_height(X, y, new.assign(gender=flipped))


@mistake("predict_height", credit=0.7)
def sons_alone_become_the_baseline(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> np.ndarray:
    """When the new rows are all sons, they get daughters' heights. Does your coding of gender
    depend on which values happen to be in the table?"""
    coded = new.assign(gender=np.where(pd.Categorical(new["gender"]).codes, "male", "female"))
    return predict_height(X, y, coded)


@mistake("predict_height", credit=0.6)
def dummies_learnt_again(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> np.ndarray:
    """When the new rows are all sons, their features are a column short. Does your coding of
    gender depend on which values happen to be in the table?"""
    old, fresh = (pd.get_dummies(rows, drop_first=True) for rows in (X, new))
    return fit_linear(old, y).predict(fresh)


@mistake("predict_height", credit=0.5)
def left_on_the_log_scale(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> np.ndarray:
    """Your predictions are logs of heights, about 4.2 each. What turns them back into inches?"""
    return predict_height(X, np.log(y), new)


@mistake("predict_height", credit=0.6)
def centred_on_the_new_rows(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> np.ndarray:
    """When all the new parents are tall, their children get average heights, as if each table were
    centred on its own mean. Whose mean were the coefficients fitted with?"""
    parents = ["father", "mother"]
    moved = new[parents] - new[parents].mean() + X[parents].mean()
    return predict_height(X, y, moved.assign(gender=new["gender"]))


@mistake("power_law", credit=0.6)
def two_divisors(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    """Your b is n/(n − 1) times the right one. `np.cov` divides by n − 1, and `np.var` by n. Do the
    top and bottom of your slope divide by the same number?"""
    u, v = np.log(x.to_numpy()), np.log(y.to_numpy())
    b = np.cov(u, v)[0, 1] / np.var(u)
    return np.exp(v.mean() - b * u.mean()), b
