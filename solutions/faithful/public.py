"""Explanations for wrong answers. This file goes into the hand-out."""

import numpy as np

from betahat.student.key import RecordedCase


def implied_line(answer: np.ndarray, case: RecordedCase) -> str:
    x, intercept, slope = case.args
    used = np.polyfit(x, answer, 1)
    if not np.allclose(np.polyval(used, x), answer, atol=1e-9 * np.abs(answer).max()):
        return (
            "Plotted against x, your predictions do not lie on one straight line. Does each come "
            "from its own x, by the same multiplication and addition?"
        )
    rise, height = used.round(9) + 0.0
    return (
        f"In the case below, your predictions lie on a line with intercept {height:.6g} and slope "
        f"{rise:.6g}, but {intercept:.6g} and {slope:.6g} were passed in. Which of the two "
        "multiplies x, and which is only added?"
    )


def size_of_misses(answer: np.ndarray, case: RecordedCase) -> str:
    if answer < 0:
        return "Yours is negative, which no sum of squares can be. Is every term squared?"
    if answer < case.facts["least"] * (1 - 1e-6):
        return (
            f"In the case below, no line has an RSS below {case.facts['least']:.6g}, and "
            "yours is lower. Is every residual squared, and then counted in full?"
        )
    n = len(case.args[1])
    return (
        f"In the case below, yours means a typical miss of {np.sqrt(answer / n):.5g}, but this "
        f"line's is {np.sqrt(case.expected / n):.5g} (root mean square). Is each term one y minus "
        "the whole of its own prediction, squared?"
    )


def still_downhill(answer: np.ndarray, case: RecordedCase) -> str:
    derivative = case.facts["curvature"] * (answer - case.expected)
    return (
        f"In the case below, the RSS at your slope has derivative {derivative:.4g}, not 0, so "
        f"a {'lower' if derivative > 0 else 'higher'} slope would fit better. Which products go "
        "into each of the two sums, and are both finished before you divide?"
    )


def leftover_pattern(answer: np.ndarray, case: RecordedCase) -> str:
    error = answer - case.expected
    height = np.polyval(error[::-1], case.args[0].mean())
    through_means = abs(height) <= 1e-6 * case.args[1].abs().mean()
    gap = (
        f"In the case below, your line passes {abs(height):.4g} "
        f"{'above' if height > 0 else 'below'} the point of means"
    )
    if through_means:
        return (
            "Your line passes through the point of means, as it should, but its residuals still "
            f"{'fall' if error[1] > 0 else 'rise'} with x, so turning it would lower the RSS. "
            "What is centred, and what is squared, in each of the slope's two sums?"
        )
    if abs(error[1]) <= 1e-5 * abs(case.expected[1]):
        return f"{gap}. With that slope, which intercept would take it through that point?"
    return (
        f"{gap}, and has the wrong slope too. Does the slope come from centred x and y, and the "
        "intercept from that slope and the original means?"
    )


def below_the_ceiling(answer: np.ndarray, case: RecordedCase) -> str:
    ceiling = case.facts["ceiling"]
    start = f"In the case below, a line through every dot would score {ceiling:.6g} with this σ"
    if answer > ceiling:
        return (
            f"{start}, and yours is higher still. Does each of the n points add its own log "
            "term, and can a miss only lower the score?"
        )
    return (
        f"{start}: that is the n log terms alone. This line's misses should cost "
        f"{ceiling - case.expected:.6g} more, and yours is {ceiling - answer:.6g} below. Print "
        "your two parts separately: which of them differs?"
    )


def width_of_bells(answer: np.ndarray, case: RecordedCase) -> str:
    if answer <= 0:
        return "Yours is not positive, as the width of a bell must be. Which root solves it?"
    return (
        f"In the case below, {'narrower' if answer > case.expected else 'wider'} bells about the "
        "best line would give a higher likelihood, so the derivative is not 0 at your σ. Is the "
        "RSS that of the best line, and does your σ satisfy the equation?"
    )
