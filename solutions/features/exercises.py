"""Oracles, hints and model answers."""

import numpy as np
import pandas as pd
from sklearn.preprocessing import PolynomialFeatures

from betahat.course.authoring import Exercise, Guess, Tolerance, Written

from ..common import LIBRARIES, least_squares
from . import cases, public


def products_by_scikit_learn(X: pd.DataFrame) -> np.ndarray:
    expansion = PolynomialFeatures((2, 2), interaction_only=True, include_bias=False)
    return expansion.fit_transform(X.to_numpy(dtype=float))


def powers_by_scikit_learn(x: pd.Series, degree: int) -> np.ndarray:
    return PolynomialFeatures(degree, include_bias=False).fit_transform(x.to_numpy(float)[:, None])


def power_law_in_base_ten(x: pd.Series, y: pd.Series) -> tuple[float, float]:
    intercept, slope = least_squares(np.log10(x.to_frame()), np.log10(y))
    return 10**intercept, slope


def other_slopes(x: pd.Series, y: pd.Series) -> dict[str, list]:
    """The slopes of lines that a learner might fit in place of the right one."""
    u, v = np.log(x), np.log(y)
    lines = {"y on x": (x, y), "log y on x": (x, v), "y on log x": (u, y), "log x on log y": (v, u)}
    slopes = [(np.polyfit(*columns, 1)[0], words) for words, columns in lines.items()]
    return {"other_slopes": [*slopes, (u @ v / (u @ u), "a line with no intercept")]}


def wave_on_the_circle(t: pd.Series, period: float) -> np.ndarray:
    point = 1j ** (4 * t.to_numpy() / period)
    return np.column_stack([point.real, point.imag])


def heights_from_midparent(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> np.ndarray:
    def features(rows: pd.DataFrame) -> np.ndarray:
        return np.c_[rows["father"] + rows["mother"], rows["gender"] == "female"]

    beta = least_squares(features(X), y)
    return beta[0] + features(new) @ beta[1:]


def height_facts(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame) -> dict[str, np.ndarray]:
    return {"sons": (new["gender"] == "male").to_numpy()}


EXERCISES = [
    Exercise(
        "indicator",
        cases=cases.interval_cases,
        oracle=lambda x, low, high: x.clip(low, high) == x,
        returns="n values, each 0 or 1",
        off_limits=LIBRARIES,
        explain=public.which_side,
        hints=[
            "A value is inside when it passes two tests. Make each one for the whole column.",
            "`and` wants a single True or False. For whole columns there is `&`, with brackets "
            "round each comparison.",
        ],
        walkthrough="Each comparison gives a True or False for every row, and `&` joins them row "
        "by row. As numbers, those are 1 and 0.",
    ),
    Exercise(
        "interactions",
        cases=cases.pair_cases,
        oracle=products_by_scikit_learn,
        returns="a matrix of n rows, with one column for each of the p(p − 1)/2 pairs",
        off_limits=LIBRARIES,
        explain=public.which_pair,
        hints=[
            "List the pairs for four columns on paper. There should be six.",
            "With one loop inside another, where must the inner one start, so that no pair comes "
            "twice and no column meets itself?",
            "`*` multiplies two columns row by row. Collect the products in a list, then set them "
            "side by side.",
        ],
        walkthrough="`itertools.combinations` gives each pair once, in just the order asked for. "
        "Looping over a DataFrame yields its column names.",
    ),
    Exercise(
        "power_law",
        cases=cases.power_cases,
        oracle=power_law_in_base_ten,
        returns="two numbers, a and then b",
        tolerance=Tolerance(1e-5, 1e-9),
        labels=lambda x, y: ["a", "b"],
        facts=other_slopes,
        explain=public.on_log_axes,
        hints=[
            "In the equation with logs, what plays the part of the predictor, and what the "
            "response?",
            "The fitted line has an intercept and a slope. One of them is what you want already.",
            "The other is the log of what you want. What undoes `np.log`?",
        ],
        walkthrough="On log scales the curve is a line with slope b and intercept log a. So the "
        "slope is returned as it is, and only the intercept goes back through `np.exp`.",
    ),
    Exercise(
        "polynomial",
        cases=cases.basis_cases,
        oracle=powers_by_scikit_learn,
        returns="a matrix of n rows and `degree` columns",
        off_limits=LIBRARIES,
        # The default leaves room in step with the largest entry, which would hide the low powers.
        tolerance=Tolerance(1e-5, 1e-9),
        explain=public.which_power,
        hints=[
            "Make one column for each power, then set them side by side. In Python a power is "
            "`**`, not `^`.",
            "`range` stops one short of its end, and starts at 0 unless it is told otherwise.",
            "Convert to floats before you raise to a power. Afterwards is too late.",
        ],
        walkthrough="There is no power 0, as the fit adds its own intercept. A 64-bit integer "
        "wraps round near 9e18 without a warning, where a float only loses its last digits.",
    ),
    Exercise(
        "predict_height",
        cases=cases.height_cases,
        oracle=heights_from_midparent,
        returns="one height in inches for each row of `new`",
        labels=lambda *_: ["RMSE in inches (the most allowed, on the right)"],
        facts=height_facts,
        summarise=public.error_above_the_bar,
        explain=public.what_the_model_misses,
        hints=[
            "Write one helper that turns a table of children into a table of numbers. Use it for "
            "both `X` and `new`.",
            "Look at the first figure again. Which two things move a child's height, and which of "
            "them is not a number yet?",
            "Fit on the features of `X`, then call the model's `predict` on the features of `new`.",
        ],
        walkthrough="Many models pass. This one has three features, and squares and products do no "
        "better on the held-out families. One helper builds the features for both tables, so that "
        "each coefficient meets the column that it was fitted to.",
    ),
    Exercise(
        "wave",
        cases=cases.wave_cases,
        oracle=wave_on_the_circle,
        returns="a matrix of n rows and 2 columns, the cosine first",
        off_limits=LIBRARIES,
        stretch=True,
        tolerance=Tolerance(1e-5, 1e-5),
        explain=public.which_angle,
        hints=[
            "Work out the angle first. How many radians should it gain in one period?",
            "`np.cos` and `np.sin` take radians, and work on a whole column at once.",
        ],
        walkthrough="`t / period` counts cycles, and each cycle is 2π radians. The two columns are "
        "the coordinates of a point that goes round a circle, so 31 December lies next to "
        "1 January.",
    ),
    Guess(
        "guess_midparent",
        right="d",
        choices={
            "a": "A feature helps only if it lets the model make predictions that it could not "
            "make before. Multiply out β₃(father + mother)/2. Is there a new kind of term?",
            "b": "That is so of most new features, even pure noise. But write out the model with "
            "this one, and collect the terms in father and in mother. What is left over?",
            "c": "Least squares could always give the new feature a coefficient of 0. Can its best "
            "fit to the same children be worse than before?",
            "d": "β₃(father + mother)/2 only adds β₃/2 to each parent's slope, which the model "
            "could do already. A useful feature must be something other than a weighted sum of the "
            "old ones.",
        },
    ),
    Written(
        "explain_son",
        model_answer="No. With the interaction, the gap between a son and a daughter is β₂ + β₃ "
        "times the midparent height, so β₂ alone is the gap for parents who are 0 inches tall, far "
        "from any data. At a midparent height of 67 inches the gap is 1.27 + 0.059 × 67, or about "
        "5.2 inches, just as it was before.",
        marking_guide="Half the points: with the interaction, son's coefficient is the gap at a "
        "midparent height of 0, or the gap now depends on the parents. Half: the gap at 67 inches "
        "is worked out from both coefficients, as about 5.2.",
    ),
]
