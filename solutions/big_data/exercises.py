"""Cases, oracles, hints and model answers."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import fsum

import numpy as np
import pandas as pd
from scipy.linalg import cho_factor, cho_solve

from betahat.course.authoring import Case, Exercise, Guess, Stream, Tolerance, Written

from ..common import cars, coefficient_names, least_squares, made_up, with_gaps
from . import public

Summary = tuple[np.ndarray, np.ndarray]
Chunk = tuple[pd.DataFrame, pd.Series]

PREDICTORS = ["width", "engine-size", "horsepower"]
# add_dummy_feature is offered to students, and lstsq is a fair way to solve a small system.
MODELS = ("sklearn.linear_model", "statsmodels")
# Sums lose almost no digits, and their small entries must not hide beside the large ones.
SUMS = Tolerance(1e-7)
# The values of a long stream alone fill the limit, and an honest answer needs well under it.
# Longer streams would leave no time for a loop over the rows, as measuring slows it down.
MAX_BYTES = 400_000
LONG = 25


def cut(X: pd.DataFrame, y: pd.Series, sizes: Sequence[int]) -> list[Chunk]:
    """Chunks of these sizes and then the rest. Row labels run on, as they do from `read_csv`."""
    edges = [0, *np.cumsum(sizes), len(y)]
    return [(X.iloc[start:stop], y.iloc[start:stop]) for start, stop in pairwise(edges)]


def whole(X: pd.DataFrame, y: pd.Series) -> Chunk:
    return (10 * X).astype("int64"), (10 * y).astype("int64")


def mean_cases(rng: np.random.Generator) -> list[Case]:
    def pieces(*sizes: int) -> list[pd.Series]:
        return [pd.Series(rng.normal(20 + 10 * at, 3, size)) for at, size in enumerate(sizes)]

    prices = [y for _, y in cut(*cars(PREDICTORS), [60, 60, 60])]
    long = pd.Series(rng.integers(8, 200, 2000) / 4)
    return [
        Case("the cars' prices, 60 at a time", Stream(prices)),
        Case("three pieces of equal length", Stream(pieces(6, 6, 6))),
        Case("pieces of 9, 2, 14 and 1 values", Stream(pieces(9, 2, 14, 1))),
        Case("whole numbers", Stream([piece.astype("int64") for piece in pieces(8, 8, 3)])),
        Case(f"one long piece, {LONG} times over", Stream([long], LONG), max_bytes=MAX_BYTES),
    ]


def summarise_cases(rng: np.random.Generator) -> list[Case]:
    return [
        Case("the cars", *cars(PREDICTORS)),
        Case("12 made-up rows with 2 predictors", *made_up(rng, 12, 2)),
        Case("a single predictor", *made_up(rng, 9, 1)),
        Case("rows whose index is shuffled and has gaps", *with_gaps(rng, *made_up(rng, 20, 4))),
        Case("columns of whole numbers", *whole(*made_up(rng, 15, 2))),
        Case("a last chunk of only 2 rows", *made_up(rng, 2, 3)),
    ]


def merge_cases(rng: np.random.Generator) -> list[Case]:
    def two(about: str, rows: Chunk, size: int) -> Case:
        return Case(about, *(sums_over_rows(*chunk) for chunk in cut(*rows, [size])))

    return [
        two("the first 120 cars and the rest", cars(PREDICTORS), 120),
        two("two chunks of equal size", made_up(rng, 20, 2), 10),
        two("a single predictor", made_up(rng, 20, 1), 7),
        two("a large chunk and a small one", made_up(rng, 40, 4), 34),
    ]


def solve_cases(rng: np.random.Generator) -> list[Case]:
    return [
        Case("the cars' summary", sums_over_rows(*cars(PREDICTORS))),
        Case("a summary of 2 predictors", sums_over_rows(*made_up(rng, 20, 2))),
        Case("a summary of a single predictor", sums_over_rows(*made_up(rng, 12, 1))),
        Case("a summary of 5 predictors", sums_over_rows(*made_up(rng, 40, 5))),
    ]


def stream_cases(rng: np.random.Generator) -> list[Case]:
    """Every chunk can be fitted alone, so that answers which do so give numbers that we know."""
    gapped = with_gaps(rng, *made_up(rng, 60, 4))
    X, y = made_up(rng, 400, 4)
    long = Stream([((4 * X).round() / 4, y.round())], LONG)
    return [
        Case("the cars, 60 at a time", Stream(cut(*cars(PREDICTORS), [60, 60, 60]))),
        Case("three chunks of equal size", Stream(cut(*made_up(rng, 36, 1), [12, 12]))),
        Case("unequal chunks with a shuffled index", Stream(cut(*gapped, [14, 30]))),
        Case("two chunks of whole numbers", Stream(cut(*whole(*made_up(rng, 35, 2)), [20]))),
        Case(f"one chunk of 400 rows, {LONG} times over", long, max_bytes=MAX_BYTES),
    ]


def realign_cases(rng: np.random.Generator) -> list[Case]:
    def case(about: str, have: str, want: str) -> Case:
        summary = sums_over_rows(*made_up(rng, 12, len(have.split())))
        return Case(about, summary, have.split(), want.split())

    wider = [*PREDICTORS, "electric"]
    return [
        Case(
            "the cars, with a new last column", sums_over_rows(*cars(PREDICTORS)), PREDICTORS, wider
        ),
        case("a new column in the middle", "km street", "km airport street"),
        case("the same columns in another order", "km minutes app", "minutes app km"),
        case("one column dropped", "km street app", "km app"),
        case("columns added, dropped and moved", "tolls km street", "km van app tolls"),
        case("columns that already match", "minutes km", "minutes km"),
    ]


def mean_of_all(pieces: Iterator[pd.Series]) -> float:
    values = np.concatenate(list(pieces))
    return fsum(values) / len(values)


def sums_over_rows(X: pd.DataFrame, y: pd.Series) -> Summary:
    rows = np.insert(X.to_numpy(dtype=float), 0, 1, axis=1)
    return np.einsum("ij,ik->jk", rows, rows), np.einsum("ij,i->j", rows, y.to_numpy())


def stacked_and_summed(first: Summary, second: Summary) -> list[np.ndarray]:
    return [np.stack(parts).sum(axis=0) for parts in zip(first, second)]


def by_cholesky_factor(summary: Summary) -> np.ndarray:
    return cho_solve(cho_factor(summary[0]), summary[1])


def all_rows(chunks: Iterator[Chunk]) -> Chunk:
    tables, responses = zip(*chunks)
    return pd.concat(tables), pd.concat(responses)


def fit_all_at_once(chunks: Iterator[Chunk]) -> np.ndarray:
    return least_squares(*all_rows(chunks))


def by_labels(summary: Summary, have: list[str], want: list[str]) -> Summary:
    old, new = ["1", *have], ["1", *want]
    G = pd.DataFrame(summary[0], old, old).reindex(index=new, columns=new, fill_value=0)
    return G.to_numpy(), pd.Series(summary[1], old).reindex(new, fill_value=0).to_numpy()


def stream_facts(chunks: Iterator[Chunk]) -> dict[str, np.ndarray]:
    """How an error in the coefficients shows in the residuals' mean and covariances."""
    X, _ = all_rows(chunks)
    standard, plain = (np.insert(Z.to_numpy(float), 0, 1, 1) for Z in ((X - X.mean()) / X.std(), X))
    return {"leaning": standard.T @ plain / len(X)}


def stream_labels(chunks: Iterator[Chunk]) -> list[str]:
    return coefficient_names(*next(chunks))


def parts(*_: object) -> list[str]:
    return ["G", "h"]


EXERCISES = [
    Exercise(
        "mean_chunked",
        cases=mean_cases,
        oracle=mean_of_all,
        returns="one number",
        tolerance=SUMS,
        explain=public.balance_point,
        hints=[
            "A mean is a fraction. Its top and its bottom can each be built up piece by piece.",
            "Start two running numbers at 0 before the loop, and divide only once it has ended.",
        ],
        walkthrough="A sum and a count both add up over pieces, and a mean does not. So we carry "
        "the two that add, and divide at the end. No piece is needed after its turn.",
    ),
    Exercise(
        "summarise",
        cases=summarise_cases,
        oracle=sums_over_rows,
        returns="a pair: G, which is p + 1 by p + 1, and then h, with p + 1 entries",
        off_limits=MODELS,
        tolerance=SUMS,
        labels=parts,
        explain=public.which_sum,
        hints=[
            "Build the design matrix first. It has one more column than `X`.",
            "`.T` transposes, and `@` is the matrix product. Neither result should have n entries.",
            "To test yourself: the top left entry of G adds 1 × 1 once for each row.",
        ],
        walkthrough="Each product runs along the rows and adds them up, so n appears in neither "
        "shape. Nothing is inverted, so even a chunk of one row has a summary.",
    ),
    Exercise(
        "merge",
        cases=merge_cases,
        oracle=stacked_and_summed,
        returns="a pair (G, h), of the same shapes as in each summary",
        tolerance=SUMS,
        labels=parts,
        explain=public.rows_counted,
        hints=[
            "Each entry is a sum over rows. What is that sum over both sets of rows?",
            "`+` joins two tuples end to end, but adds two arrays. Take the pairs apart first.",
        ],
        walkthrough="Every entry is a sum over rows, so the summaries add, with no weights: a "
        "larger chunk already has larger sums. `+` makes new arrays, where `+=` would write into "
        "the caller's.",
    ),
    Exercise(
        "coefficients",
        cases=solve_cases,
        oracle=by_cholesky_factor,
        returns="p + 1 coefficients, intercept first",
        off_limits=MODELS,
        explain=public.unmet_equation,
        hints=[
            "G and h are the two sides of the normal equations. No more products are needed.",
            "`np.linalg` can solve a square system, or invert a matrix.",
        ],
        walkthrough="The normal equations see the data only through G and h. The column of ones "
        "is already in both, so the intercept comes out first.",
    ),
    Exercise(
        "lm_chunked",
        cases=stream_cases,
        oracle=fit_all_at_once,
        returns="p + 1 coefficients, intercept first",
        off_limits=MODELS,
        labels=stream_labels,
        facts=stream_facts,
        explain=public.leftover_pattern,
        hints=[
            "Follow `mean_chunked`: carry something small through the loop, and finish after it.",
            "You learn p only when the first chunk arrives. What could the running summary be "
            "until then, or could that chunk start it off?",
            "`next(chunks)` takes one chunk, and a loop then carries on from the second.",
        ],
        walkthrough="The first chunk starts the running summary, which settles its size. Each "
        "later chunk is merged in and forgotten. We solve once, at the end, so the answer is that "
        "of all the rows together, however they were cut.",
    ),
    Exercise(
        "realign",
        cases=realign_cases,
        oracle=by_labels,
        returns="a pair (G, h), for the intercept and then each name in `want`",
        tolerance=SUMS,
        labels=parts,
        explain=public.misplaced_sum,
        hints=[
            "Start from zeros of the new size. Which entries can you copy from the old summary?",
            "The intercept holds position 0, so every name sits one place later than in its list.",
            "An entry of G belongs to two columns. Copy it when both are in `have` and in `want`.",
        ],
        walkthrough="S has a 1 where an old column becomes a new one, so the new design matrix is "
        "AS. Its cross-products are (AS)'(AS) = S'GS and S'h, and neither needs A. Copying entries "
        "into zeros, one by one, does just the same.",
    ),
    Guess(
        "guess_average",
        right="c",
        choices={
            "a": "Equal sizes are enough for a mean. But picture a chunk whose x values are almost "
            "all alike. How far can its slope be trusted, and how much say does it get?",
            "b": "Try the extreme: two rows in each chunk, so that each line joins two points. "
            "What happens to the average if one pair has almost the same x?",
            "c": "A slope is a ratio of two sums, and the average of ratios is not the ratio of "
            "the totals. A chunk with little spread in x has a wild slope, yet gets a full vote, "
            "and the differences between chunks are never used at all.",
            "d": "Suppose that every chunk holds the very same rows. What is each chunk's line, "
            "what is their average, and what is the line for all the rows?",
        },
    ),
    Written(
        "explain_summary",
        model_answer="Only the first. A model without passengers needs the sums for the other "
        "columns, which are all there: delete that row and column of G and that entry of h, and "
        "solve again. A column of km squared needs new sums, such as those of km cubed and of km "
        "squared times fare, which were never taken and do not follow from the old ones. The "
        "largest residual belongs to one row, and the summary keeps only totals over rows.",
        marking_guide="A third of the points for each verdict with its reason. (1) Yes: drop that "
        "row and column and solve again; merely deleting the coefficient is not enough. (2) No: it "
        "needs sums that were not kept. G does hold the sum of km squared, but not that column's "
        "products with the others. (3) No: single rows cannot be recovered from totals.",
    ),
]
