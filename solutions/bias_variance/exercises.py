"""Cases, oracles, hints and model answers."""

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error

from betahat.course.authoring import Case, Exercise, Guess, Written

from ..common import LIBRARIES, dataset, least_squares
from . import lookalikes, public


def lesson_truth(x: np.ndarray) -> np.ndarray:
    return np.sin(3 * x + 0.5)


def spread_out(rng: np.random.Generator, n: int) -> np.ndarray:
    """Shuffled points that never crowd, so that no fit is ill-conditioned."""
    return rng.permutation(np.linspace(-1, 1, n) + rng.uniform(-0.4, 0.4, n) / n)


def noisy(rng: np.random.Generator, x: np.ndarray, repeats: int, sigma: float = 0.3) -> np.ndarray:
    return lesson_truth(x) + rng.normal(0, sigma, (repeats, len(x)))


def error_cases(rng: np.random.Generator) -> list[Case]:
    def case(about: str, n: int, degree: int, m: int) -> Case:
        x, x_new = spread_out(rng, n), spread_out(rng, m)
        return Case(about, x, noisy(rng, x, 1)[0], degree, x_new, noisy(rng, x_new, 1)[0])

    cars = dataset("autos").dropna(subset="horsepower")
    power, mpg = cars[["horsepower", "highway-mpg"]].to_numpy(float).T
    return [
        Case("a parabola through 40 of the cars", power[:40], mpg[:40], 2, power[40:], mpg[40:]),
        case("a line, with as many new points as old", 10, 1, 10),
        case("a cubic through 12 points", 12, 3, 7),
        case("a cubic through only 4 points", 4, 3, 9),
        case("degree 0, a constant", 8, 0, 5),
    ]


def simulate_cases(rng: np.random.Generator) -> list[Case]:
    """Over a thousand draws each, and no sigma near 1, so that a wrong spread is plain."""

    def case(about: str, truth: np.ndarray, sigma: float, repeats: int) -> Case:
        return Case(about, truth, sigma, repeats, np.random.default_rng(rng.integers(2**32)))

    return [
        case("the lesson's curve", lesson_truth(np.linspace(-1, 1, 15)), 0.3, 100),
        case("loud noise", rng.uniform(10, 30, 40), rng.uniform(2.5, 4), 30),
        case("a truth of whole numbers", rng.integers(1, 20, 8), rng.uniform(0.35, 0.55), 150),
    ]


def refit_cases(rng: np.random.Generator) -> list[Case]:
    def case(about: str, n: int, repeats: int, degree: int, m: int) -> Case:
        x = spread_out(rng, n)
        return Case(about, x, noisy(rng, x, repeats), degree, 1.1 * spread_out(rng, m))

    x, whole = np.linspace(-1, 1, 15), np.arange(1, 8)
    counts = rng.integers(0, 30, (3, 7))
    return [
        Case("cubics on the lesson's curve", x, noisy(rng, x, 5), 3, np.linspace(-1, 1, 7)),
        case("lines, with as many new points as old", 8, 3, 1, 8),
        case("degree 0, a constant", 6, 4, 0, 3),
        case("degree 5", 12, 2, 5, 4),
        Case("whole numbers", whole, counts, 2, np.array([0, 3, 5, 9])),
    ]


def decompose_cases(rng: np.random.Generator) -> list[Case]:
    def case(about: str, repeats: int, m: int, bias: float, spread: float) -> Case:
        truth = rng.uniform(-3, 3, m)
        offsets = bias * rng.permutation(np.linspace(-0.6, 1.4, m))
        scatter = spread * rng.uniform(0.5, 1.5, m) * rng.normal(size=(repeats, m))
        return Case(about, truth + offsets + scatter, truth, rng.uniform(0.3, 0.8))

    x, x_new = np.linspace(-1, 1, 15), np.linspace(-1, 1, 9)
    lines = refit_by_scikit_learn(x, noisy(rng, x, 12), 1, x_new)
    return [
        Case("12 lines on the lesson's curve", lines, lesson_truth(x_new), 0.3),
        case("fits that agree with each other, and all miss", 6, 4, 2, 0.2),
        case("fits that scatter widely about the truth", 20, 5, 0.3, 2),
        case("only 3 fits", 3, 7, 1, 1),
    ]


def degree_cases(rng: np.random.Generator) -> list[Case]:
    def case(
        about: str, x: np.ndarray, degrees: list[int], x_new: np.ndarray, sigma: float
    ) -> Case:
        return Case(about, x, noisy(rng, x, 5, sigma), degrees, x_new, lesson_truth(x_new), sigma)

    x, x_new = np.linspace(-1, 1, 15), np.linspace(-1, 1, 9)
    return [
        case("the lesson's curve, with degrees 0 to 3", x, [0, 1, 2, 3], x_new, 0.3),
        case(
            "degrees 5 and 2, in that order", spread_out(rng, 12), [5, 2], spread_out(rng, 7), 0.5
        ),
        case(
            "degrees 1 and 4",
            spread_out(rng, 10),
            [1, 4],
            spread_out(rng, 10),
            rng.uniform(1.3, 1.8),
        ),
    ]


def variance_cases(rng: np.random.Generator) -> list[Case]:
    def case(about: str, n: int, p: int, m: int) -> Case:
        # Orthogonal columns, mildly mixed, stay well conditioned even where the matrix is square.
        basis, _ = np.linalg.qr(np.c_[np.ones(n), rng.normal(size=(n, p))])
        X = np.sqrt(n) * basis[:, 1:] @ (np.eye(p) + 0.3) + rng.uniform(0.5, 1.5, p)
        A, A_new = (np.insert(rows, 0, 1, axis=1) for rows in (X, rng.normal(size=(m, p))))
        return Case(about, A, A_new, rng.uniform(0.3, 0.8))

    cubics = (np.vander(np.linspace(-1, 1, n), 4, increasing=True) for n in (15, 7))
    return [
        Case("a cubic on the lesson's 15 points", *cubics, 0.3),
        case("a single predictor", 10, 1, 4),
        case("as many new rows as old", 8, 2, 8),
        case("5 predictors and only 6 rows", 6, 5, 3),
    ]


def refit_by_scikit_learn(
    x: np.ndarray, Y: np.ndarray, degree: int, x_new: np.ndarray
) -> np.ndarray:
    powers = np.arange(degree + 1)
    fits = [least_squares(x[:, None] ** powers[1:], y) if degree else [y.mean()] for y in Y]
    return np.array(fits) @ (x_new[:, None] ** powers).T


def errors_by_scikit_learn(
    x: np.ndarray, y: np.ndarray, degree: int, x_new: np.ndarray, y_new: np.ndarray
) -> list[float]:
    return [
        mean_squared_error(seen, refit_by_scikit_learn(x, y[None], degree, at)[0])
        for at, seen in ((x, y), (x_new, y_new))
    ]


def point_by_point(
    truth: np.ndarray, sigma: float, repeats: int, rng: np.random.Generator
) -> np.ndarray:
    return np.column_stack([rng.normal(value, sigma, repeats) for value in truth])


def by_subtraction(predictions: np.ndarray, truth: np.ndarray, sigma: float) -> list[float]:
    """The squared bias is what the variance leaves of the error against the truth."""
    error = np.mean([np.square(row - truth) for row in predictions])
    variance = np.mean([np.cov(column, bias=True) for column in predictions.T])
    return [sigma * sigma, error - variance, variance]


def table_by_scikit_learn(
    x: np.ndarray,
    Y: np.ndarray,
    degrees: list[int],
    x_new: np.ndarray,
    truth: np.ndarray,
    sigma: float,
) -> list[list[float]]:
    return [by_subtraction(refit_by_scikit_learn(x, Y, d, x_new), truth, sigma) for d in degrees]


def variance_by_nudging(A: np.ndarray, A_new: np.ndarray, sigma: float) -> np.ndarray:
    """Raise each y by sigma in turn, and see how far the predictions move."""
    moves = LinearRegression(fit_intercept=False).fit(A, sigma * np.eye(len(A))).predict(A_new)
    return np.linalg.norm(moves, axis=1) ** 2


def draws(truth: np.ndarray, sigma: float, repeats: int, rng: np.random.Generator) -> dict:
    return {"draws": np.sort(rng.standard_normal(repeats * len(truth)))}


def polynomial_facts(x: np.ndarray, Y: np.ndarray, degree: int, x_new: np.ndarray) -> dict:
    powers = np.vander(x_new, degree + 1).astype(float)
    return {"onto_polynomials": powers @ np.linalg.pinv(powers)}


EXERCISES = [
    Exercise(
        "two_errors",
        cases=error_cases,
        oracle=errors_by_scikit_learn,
        returns="two numbers: the training error, then the test error",
        labels=lambda *_: ["training", "test"],
        facts=lookalikes.of_errors,
        explain=public.which_error,
        hints=[
            "There is one fit, and it sees only `x` and `y`. You then use it twice.",
            "For each set of points: predict, subtract, square, and average, in that order.",
        ],
        walkthrough="The curve is fitted once, and the new points play no part in that, which is "
        "what makes them a fair test. Means let us compare sets of different sizes.",
    ),
    Exercise(
        "simulate",
        cases=simulate_cases,
        oracle=point_by_point,
        returns="an array of `repeats` rows and n columns",
        labels=lambda *_: public.NOISE_FACTS,
        facts=draws,
        summarise=public.noise_in,
        explain=public.what_noise,
        hints=[
            "Make the noise first. How many separate draws does the whole table need?",
            "`size` may be a pair: rows, then columns.",
            "Adding a vector of n to a table with n columns adds it to every row.",
        ],
        walkthrough="The noise has the shape of the whole result, so no two entries share a draw. "
        "numpy then adds the same truth to each row.",
    ),
    Exercise(
        "refit",
        cases=refit_cases,
        oracle=refit_by_scikit_learn,
        returns="an array with a row for each training set and a column for each new point",
        facts=polynomial_facts,
        explain=public.which_fit,
        hints=[
            "Do it for one row first: fit to `x` and that row, and predict at `x_new`.",
            "A `for` loop over an array gives its rows. `np.array` stacks a list of rows.",
        ],
        walkthrough="Every training set shares `x`, and has its own y and so its own curve. All "
        "the curves are read at the same new points, so a column shows how one prediction varies.",
    ),
    Exercise(
        "decompose",
        cases=decompose_cases,
        oracle=by_subtraction,
        returns="three numbers: noise, squared bias and variance",
        labels=lambda *_: public.PARTS,
        facts=lookalikes.of_parts,
        explain=public.which_part,
        hints=[
            "Find the average fit first. It has one value for each point, so m in all.",
            "`axis=0` averages down the columns, over the fits. `axis=1` averages along the rows.",
            "The bias compares the average fit with the truth. The variance compares each fit with "
            "the average fit. In both, square before you average over the points.",
        ],
        walkthrough="The bias averages over the fits before squaring, so their scatter cancels. "
        "The variance is that scatter, and never looks at the truth. The noise does not look at "
        "the fits at all.",
    ),
    Exercise(
        "error_by_degree",
        cases=degree_cases,
        oracle=table_by_scikit_learn,
        returns="an array with a row for each degree, and 3 columns",
        explain=public.which_degree,
        hints=[
            "For one degree, two of your functions already give the row. Which feeds which?",
            "Loop over the values in `degrees`, which need not start at 0 or be in order.",
        ],
        walkthrough="Every degree is tried on the same training sets, so differences between the "
        "rows come from the model and not from luck.",
    ),
    Exercise(
        "exact_variance",
        cases=variance_cases,
        oracle=variance_by_nudging,
        returns="m variances, one for each row of `A_new`",
        off_limits=LIBRARIES,
        stretch=True,
        explain=public.spread_of_prediction,
        hints=[
            "W has a row for each new point and a column for each training row. Check its shape.",
            "Square the weights one by one, and only then add. Which axis leaves m numbers?",
        ],
        walkthrough="Row j of W says how much each observed y moves prediction j. Independent "
        "noises add their variances, each times the square of its weight. No y is needed: the "
        "variance is settled by where we measure, and by sigma.",
    ),
    Guess(
        "guess_more_data",
        right="d",
        choices={
            "a": "The noise is in the new observation that we are trying to predict. Can anything "
            "that we did in training change it?",
            "b": "Imagine endless data, so that you find the very best straight line. Does it "
            "follow the bends of the truth?",
            "c": "Then endless data would let a straight line predict a noisy curve perfectly. "
            "Which misses would remain even for the best line of all?",
            "d": "With more points, their noises cancel more fully, and the lines agree with each "
            "other. But they agree on a line, which is still not the truth, and a new observation "
            "is as noisy as ever.",
        },
    ),
    Written(
        "explain_remedy",
        model_answer="Ada's model misses its own training points by far more than the noise, and "
        "does about as badly on new ones, so its trouble is bias: she needs a more flexible model "
        "or better features, and more rows will hardly help. Ben's training error is below the "
        "noise, so his model has fitted the noise, and its trouble is variance: he needs more rows "
        "or a simpler model. Neither can expect 0.05, as the noise of 0.09 in a new observation is "
        "a floor under every model's expected test error.",
        marking_guide="A third of the points each. Ada: bias, with a remedy that adds flexibility "
        "(more rows alone earns nothing). Ben: variance, with more rows, fewer features or a "
        "penalty. No to 0.05, because the noise is a lower bound on the expected test error.",
    ),
]
