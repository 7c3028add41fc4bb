"""Explanations for wrong answers. This file goes into the hand-out."""

import numpy as np

from betahat.student.key import RecordedCase


def which_column(answer: np.ndarray, case: RecordedCase) -> str:
    if not np.allclose(answer[:, 0], 1):
        return "Your first column is not all ones. What must multiply the intercept in every row?"
    return "Your later columns are not X's own values, row for row. What alters or reorders them?"


def implied_coefficients(answer: np.ndarray, case: RecordedCase) -> str:
    error = answer - case.expected
    change = case.facts["undo"] @ -error
    if not np.allclose(case.facts["redo"] @ change, -error, atol=1e-6 * np.abs(error).max()):
        return (
            "Subtracting your residuals from y does not leave a linear function of X, whatever "
            "the coefficients. Is each entry one row's y minus that same row's fitted value?"
        )
    used = case.args[2] + change
    shown = ", ".join(f"{value:.4g}" for value in np.where(np.abs(used) < 1e-7, 0, used))
    return (
        f"These are the residuals for the coefficients ({shown}), which are not the ones passed "
        "in. Which entry of `beta` meets which column?"
    )


def slope_of_rss(answer: np.ndarray, case: RecordedCase) -> str:
    worst = int(np.argmax(np.abs(answer - case.expected) / (np.abs(case.expected) + 1e-9)))
    return (
        f"Nudging the coefficient of `{case.labels[worst]}` changes the RSS at a rate of "
        f"{case.expected[worst]:.4g}, and your entry says {answer[worst]:.4g}. "
        "By the chain rule, what does each row add to that rate?"
    )


def leftover_pattern(answer: np.ndarray, case: RecordedCase) -> str:
    error = answer - case.expected
    if case.facts.get("fragile"):
        return (
            "Digits have been lost there, as they are when a matrix is multiplied by its own "
            "transpose. Does your code still form such a product, perhaps through `lm`?"
        )
    leaning = case.facts["leaning"] @ error
    if abs(leaning[0]) > 1e-6 * np.abs(leaning).max():
        return (
            f"Your fit's residuals average {-leaning[0]:.4g}; at the least RSS they average 0, as "
            "they are orthogonal to the column of ones. Does your `beta` solve every one of the "
            "normal equations?"
        )
    column = case.labels[int(np.argmax(np.abs(leaning)))]
    return (
        f"Your fit's residuals average 0, but are not orthogonal to `{column}`, so moving that "
        "slope would still lower the RSS. Are all the slopes solved for together?"
    )


def share_of_error(answer: np.ndarray, case: RecordedCase) -> str:
    if answer > 1:
        return "Yours is above 1, which no fit can reach. Can your RSS/TSS be negative?"
    return (
        f"Yours says that the fit leaves {1 - answer:.4g} of the mean's squared error, but it "
        f"leaves {1 - case.expected:.4g}. What are the two sums, and what does each take from y?"
    )
