"""Cases, oracles, hints and model answers."""

import numpy as np
import pandas as pd
from scipy.stats import norm
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error, root_mean_squared_error

from betahat.course.authoring import Case, Exercise, Guess, Written

from ..common import FITTERS, LIBRARIES, dataset, least_squares, made_up, with_gaps
from . import public


def fit_cases(rng: np.random.Generator) -> list[Case]:
    def pair(X: pd.DataFrame, y: pd.Series) -> tuple[pd.Series, pd.Series]:
        return X.iloc[:, 0].rename("x"), y

    geyser = dataset("faithful")
    x, y = pair(*made_up(rng, 15, 1))
    across = pd.Series(np.linspace(-4, 7, 12) + rng.uniform(-0.4, 0.4, 12))
    falling = rng.uniform(-9, -4) - rng.uniform(1, 3) * across + rng.normal(size=12)
    return [
        Case("the eruptions", geyser["eruptions"], geyser["waiting"]),
        Case("5 made-up points", *pair(*made_up(rng, 5, 1))),
        Case("a falling line, with negative values", across, falling),
        Case(
            "rows whose index is shuffled and has gaps",
            *pair(*with_gaps(rng, *made_up(rng, 20, 1))),
        ),
        Case("whole numbers", (10 * x).astype("int64"), (10 * y).astype("int64")),
    ]


def line_cases(rng: np.random.Generator) -> list[Case]:
    """Lines a little off the best, so that residuals have both signs and do not average 0."""
    cases = []
    for case in fit_cases(rng):
        x, y = case.args
        intercept, slope = least_squares(x.to_frame(), y)
        noise = sigma_by_scikit_learn(x, y)
        tilt = rng.uniform(0.3, 0.6) * noise / x.std()
        lift = rng.uniform(0.3, 0.6) * noise - tilt * x.mean()
        cases.append(Case(case.about, x, y, intercept + lift, slope + tilt))
    return cases


def predict_cases(rng: np.random.Generator) -> list[Case]:
    return [Case(case.about, case.args[0], *case.args[2:]) for case in line_cases(rng)]


def noise_cases(rng: np.random.Generator) -> list[Case]:
    """No point is so many sigmas out that its own density would round to 0."""
    return [
        Case(case.about, *case.args, sigma_by_scikit_learn(*case.args[:2]) * rng.uniform(1.2, 1.7))
        for case in line_cases(rng)
    ]


def predict_by_scikit_learn(x: pd.Series, intercept: float, slope: float) -> np.ndarray:
    model = LinearRegression()
    model.intercept_, model.coef_ = intercept, np.array([slope])
    return model.predict(x.to_numpy()[:, None])


def rss_by_scikit_learn(x: pd.Series, y: pd.Series, intercept: float, slope: float) -> float:
    return len(y) * mean_squared_error(y, predict_by_scikit_learn(x, intercept, slope))


def slope_by_scikit_learn(x: pd.Series, y: pd.Series) -> float:
    return LinearRegression(fit_intercept=False).fit(x.to_frame(), y).coef_[0]


def line_by_scikit_learn(x: pd.Series, y: pd.Series) -> np.ndarray:
    return least_squares(x.to_frame(), y)


def log_density_by_scipy(
    x: pd.Series, y: pd.Series, intercept: float, slope: float, sigma: float
) -> float:
    return norm.logpdf(y, np.polyval([slope, intercept], x), sigma).sum()


def sigma_by_scikit_learn(x: pd.Series, y: pd.Series) -> float:
    return root_mean_squared_error(y, predict_by_scikit_learn(x, *line_by_scikit_learn(x, y)))


def least_rss(x: pd.Series, y: pd.Series) -> float:
    return len(y) * sigma_by_scikit_learn(x, y) ** 2


def rss_facts(x: pd.Series, y: pd.Series, *line: float) -> dict[str, float | np.ndarray]:
    misses = y.to_numpy() - predict_by_scikit_learn(x, *line)
    return {"least": least_rss(x, y), "first_misses": misses[:3]}


def slope_facts(x: pd.Series, y: pd.Series) -> dict[str, float | np.ndarray]:
    return {"curvature": 2.0 * (x @ x), "sums": np.array([x @ y, x @ x], dtype=float)}


def likelihood_facts(
    x: pd.Series, y: pd.Series, intercept: float, slope: float, sigma: float
) -> dict[str, float]:
    return {"ceiling": len(y) * norm.logpdf(0, scale=sigma)}


EXERCISES = [
    Exercise(
        "predict",
        cases=predict_cases,
        oracle=predict_by_scikit_learn,
        returns="n predictions, one for each entry of x",
        off_limits=LIBRARIES,
        explain=public.implied_line,
        hints=[
            "Work one by hand: with intercept 1 and slope 0.5, how did 5 become 3.5?",
            "Write the formula as if `x` were one number. pandas applies it to every entry.",
        ],
        walkthrough="A number times a Series multiplies every entry, and a number plus a Series "
        "adds to every entry. So the formula for one input is already the code for all of them.",
    ),
    Exercise(
        "rss",
        cases=line_cases,
        oracle=rss_by_scikit_learn,
        returns="one number, the sum of the squared residuals",
        off_limits=LIBRARIES,
        facts=rss_facts,
        explain=public.size_of_misses,
        hints=[
            "There are three steps: find the residuals, square them, add them up.",
            "Your `predict` gives all n predictions. What do you subtract them from?",
            "`** 2` squares every entry, and `np.sum` adds. Mind which of them happens first.",
        ],
        walkthrough="The brackets make the subtraction happen before the square, and the square "
        "before the sum. Squaring last would let misses of opposite sign cancel.",
    ),
    Exercise(
        "slope_through_origin",
        cases=fit_cases,
        oracle=slope_by_scikit_learn,
        returns="one number, the slope",
        off_limits=FITTERS,
        facts=slope_facts,
        explain=public.still_downhill,
        hints=[
            "The top and the bottom of the fraction are one number each. Find them apart.",
            "`*` between two Series multiplies them row by row. Multiply, then add, then divide.",
        ],
        walkthrough="Both sums are finished before the division. Nothing is centred, because this "
        "line must pass through (0, 0), wherever the data lie.",
    ),
    Exercise(
        "fit_line",
        cases=fit_cases,
        oracle=line_by_scikit_learn,
        returns="two numbers: the intercept, then the slope",
        off_limits=FITTERS,
        labels=lambda *_: ["intercept", "slope"],
        facts=lambda x, y: slope_facts(x - x.mean(), y - y.mean()),
        explain=public.leftover_pattern,
        hints=[
            "Find the slope first, because the intercept's formula needs it.",
            "`x.mean()` is the mean of x. Which of your functions gives the slope of centred data?",
            "The intercept needs the means of the original x and y. Centred, both means are 0.",
        ],
        walkthrough="Centring moves the origin to the point of means, which the best line must "
        "pass through, so `slope_through_origin` applies. The intercept then follows that slope "
        "back from the point of means to x = 0.",
    ),
    Exercise(
        "log_likelihood",
        cases=noise_cases,
        oracle=log_density_by_scipy,
        returns="one number, the sum of the n log densities",
        off_limits=(*LIBRARIES, "scipy.stats"),
        facts=likelihood_facts,
        explain=public.below_the_ceiling,
        hints=[
            "Each of the n points adds two terms. The first is the same for every point.",
            "The tops of the second terms add up to something that you have already written.",
            "`a / 2 * b` multiplies by b. To divide by a product, put it in brackets.",
        ],
        walkthrough="The first term does not depend on the point, so it comes n times. The second "
        "terms share a denominator, and their tops add up to the RSS.",
    ),
    Exercise(
        "best_sigma",
        cases=fit_cases,
        oracle=sigma_by_scikit_learn,
        returns="one positive number",
        off_limits=FITTERS,
        stretch=True,
        facts=lambda x, y: {"least": least_rss(x, y)},
        explain=public.width_of_bells,
        hints=[
            "Multiply the equation by σ³. What does σ² have to equal?",
            "The RSS in it is that of the best line. Two of your functions will get you there.",
        ],
        walkthrough="Multiplying by σ³ gives nσ² = RSS, so σ is the root of the mean squared "
        "residual. The best line does not depend on σ, which is why it can be found first.",
    ),
    Guess(
        "guess_wider_noise",
        right="c",
        choices={
            "a": "Wider bells do forgive a flat line more, but they forgive every line. Take two "
            "lines, one with a smaller RSS. Can any σ make the other score higher?",
            "b": "Far dots do cost less under wider bells, but so do near ones. By what factor "
            "does each squared residual's cost change?",
            "c": "Doubling σ cuts the cost of every miss to a quarter, and changes the log "
            "term by the same amount for every line. The scores change, but not their order.",
            "d": "The top of each bell does drop, but that is a density, not a wait. In which "
            "term of ℓ does the intercept appear, and what makes that term best?",
        },
    ),
    Written(
        "explain_two_slopes",
        model_answer="They assumed that the intercept is 0, so that an eruption of no length is "
        "followed by no wait. The dots really point at about 33 minutes when x is 0, so a line "
        "pinned to the origin has to climb too steeply to reach them, and its slope does the "
        "intercept's work as well as its own. The two formulas agree when x has mean 0, as after "
        "centring, or when the best line happens to pass through the origin.",
        marking_guide="One point each: the formula assumes no intercept; the data lie on a line "
        "with a positive intercept, so a line from the origin must be steeper to reach them; the "
        "two agree on centred data, or when the best intercept is 0 (either will do).",
    ),
]
