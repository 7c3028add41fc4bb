"""Refusing, before anything is stored, what is not a class's work on this lesson."""

from collections import Counter
from collections.abc import Sequence

from betahat.errors import BetahatError
from betahat.intake.choose import FOREIGN, UNTOUCHED, choose
from betahat.intake.delivery import Delivery
from betahat.intake.layouts import SubmissionFinder

# This many submissions are nearly always enough to tell that a download is the right one.
SAMPLE = 7


def refuse_other_work(
    finder: SubmissionFinder, deliveries: Sequence[Delivery], source: str
) -> None:
    sample = deliveries[:: len(deliveries) // SAMPLE + 1]
    if _is_other_work(finder, sample) and _is_other_work(finder, deliveries):
        raise BetahatError(
            f"{source} does not hold work on the lesson '{finder.lesson}'. Is it another "
            "assignment's? Nothing was stored."
        )


def _is_other_work(finder: SubmissionFinder, deliveries: Sequence[Delivery]) -> bool:
    kinds: Counter[str] = Counter()
    for delivery in deliveries:
        choice = choose(delivery, finder.settings.limits, finder.match_score)
        score = finder.match_score(choice.content) if choice.content else 0
        if score >= UNTOUCHED or choice.passed_over:
            kinds["ours"] += 1
        elif score == FOREIGN:
            kinds["foreign"] += 1
        elif ".ipynb" in choice.filename.lower():
            kinds["damaged"] += 1
    if not kinds:  # One student's PDF is their mistake. A whole class of them is the instructor's.
        return len(deliveries) > 1
    # In the download of another assignment, someone may have handed in this lesson by mistake.
    allowed = kinds["ours"] if deliveries[0].lms or not kinds["ours"] else len(deliveries)
    return kinds["foreign"] > allowed


def whose_is_it(name: str) -> str:
    return (
        f"Whose is '{name}'? It has the hand-out's name, so nothing says who handed it in. "
        "Grade it by itself with `--student ID`, or rename it to ID.ipynb."
    )
