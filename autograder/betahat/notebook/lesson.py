"""The `lesson` object of a notebook: data, figures, checks and hints."""

from __future__ import annotations

import json
import os
import time
from collections import Counter
from contextlib import AbstractContextManager
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from types import ModuleType

import pandas as pd
from IPython.display import Markdown, display

from betahat.checker.bundle import SUFFIX, Bundle
from betahat.checker.checker import Checker, LocalAnswers
from betahat.checker.inspection import Namespace
from betahat.checker.question import CHECKED, Kind, Question
from betahat.notebook import cards, progress, saved, start_page
from betahat.notebook.needs import needing

SLOW_SECONDS = 5


class Lesson:
    def __init__(self, bundle: Bundle, namespace: Namespace) -> None:
        self._bundle, self._namespace, self._folder = bundle, namespace, Path.cwd()
        self._hints_given: Counter[str] = Counter()

    def __repr__(self) -> str:
        return f"<lesson {self._bundle.lesson}>"

    def data(self, name: str) -> pd.DataFrame:
        """A fresh copy of one of the lesson's data sets."""
        return self._bundle.table(name)

    @cached_property
    def figures(self) -> ModuleType:
        """The lesson's drawing code, kept out of your way."""
        return self._bundle.module("figures")

    def needs(self, *names: str) -> AbstractContextManager[None]:
        """For `with`: run a block that calls your functions, or say which one it waits for."""
        return needing(self._bundle, self._namespace, [self._question(name).name for name in names])

    def check(self, name: str) -> float | None:
        """Try your answer on the public cases, and say how it went."""
        question = self._question(name, *CHECKED)
        under_nbgrader = os.environ.get("NBGRADER_EXECUTION")
        if under_nbgrader == "autograde":  # The hidden line below this one gives the verdict.
            return None
        began = time.process_time()
        verdict = self._checker().public_verdict(name)
        display(cards.verdict_card(verdict), metadata={"betahat": {"outcome": verdict.outcome}})
        if (seconds := time.process_time() - began) > SLOW_SECONDS:
            words = (
                f"That took {seconds:.0f} s, and grading usually stops an answer after 10. "
                "Can a loop over single entries become one operation on a whole array?"
            )
            display(cards.note("Slow.", words, cards.AMBER))
        start_page.record(self._bundle, self._folder, [verdict])
        return verdict.score(question.points) if under_nbgrader == "validate" else None

    def hint(self, name: str) -> None:
        """Show one more hint each time that you ask."""
        hints = self._question(name).hints
        self._hints_given[name] = given = min(self._hints_given[name] + 1, len(hints))
        for number, hint in enumerate(hints[:given], start=1):
            display(cards.note(f"Hint {number} of {len(hints)}.", hint, cards.BLUE))
        if given < len(hints):
            display(cards.note("Still stuck?", "Run this again for the next hint."))
        elif "worked.json" in self._bundle.files:
            display(cards.note("Still stuck?", f'`lesson.reveal("{name}")` shows the answer.'))
        elif not hints:
            display(cards.note("No hints.", "This question has none."))

    def reveal(self, name: str) -> None:
        """In a self-study workspace, show the worked solution or the model answer."""
        self._question(name)
        if "worked.json" in self._bundle.files:
            display(Markdown(json.loads(self._bundle.files["worked.json"])[name]))
        else:
            words = f'This copy of the lesson holds no answers. Try `lesson.hint("{name}")`.'
            display(cards.note("Not here.", words))

    def summary(self) -> None:
        """Your points so far, and what is left."""
        checker = self._checker()
        verdicts = [checker.public_verdict(name) for name in self._bundle.names(*CHECKED)]
        display(progress.summary_card(self._bundle, verdicts, "Points so far"))
        start_page.record(self._bundle, self._folder, verdicts)

    def check_saved(self, path: str | None = None) -> None:
        """Run the saved file in a fresh process, as grading will. Save first."""
        for card in saved.check(self._bundle, self._folder, path, self._namespace, self._checker()):
            display(card)

    def score(self, name: str) -> float:
        """The points earned, hidden cases included. Stock nbgrader's hidden tests call this."""
        candidates = (up / "keys" / f"{self._bundle.lesson}{SUFFIX}" for up in self._folder.parents)
        bundle = Bundle.read(next(path for path in candidates if path.exists()))
        solution = bundle.module("solution")
        answers = LocalAnswers(bundle, self._namespace, lambda f, args: getattr(solution, f)(*args))
        verdict = Checker(bundle, answers).final_verdict(name)
        display(cards.verdict_card(verdict))
        return float(verdict.score(bundle.questions[name].points))

    def _checker(self) -> Checker:
        return Checker(self._bundle, LocalAnswers(self._bundle, self._namespace))

    def _question(self, name: str, *kinds: Kind) -> Question:
        names = self._bundle.names(*kinds) if kinds else list(self._bundle.questions)
        if name not in names:
            near = get_close_matches(str(name), names, n=1) or names
            raise ValueError(f"Put an exercise's name in quotes: {' or '.join(map(repr, near))}.")
        return self._bundle.questions[name]
