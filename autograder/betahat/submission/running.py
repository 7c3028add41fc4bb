"""The one way to run a saved notebook. `check_saved`, `betahat check` and `grade` all use it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from betahat.checker.calling import Request
from betahat.checker.checker import Checker
from betahat.checker.key import RecordedCase
from betahat.checker.question import CHECKED
from betahat.checker.reply import Reply
from betahat.checker.verdict import Outcome, Verdict
from betahat.submission.executor import CellResult
from betahat.submission.session import Runner, Session
from betahat.submission.steps import Step
from betahat.words import listed


@dataclass(frozen=True)
class Run:
    # One for each function and guess.
    verdicts: dict[str, Verdict]
    cells: list[tuple[Step, CellResult]]
    # For each answer, the rank of the cell that gave it.
    sources: dict[str, int]
    notes: list[str]


@dataclass(frozen=True)
class RemoteAnswers:
    """Answers that live in a session's process."""

    session: Session
    newest_helpers: bool = False

    def call(self, request: Request, cases: Sequence[RecordedCase]) -> list[Reply]:
        return self.session.call(request, cases, self.newest_helpers)

    def value(self, name: str) -> Reply:
        return self.session.value(name)


def run_notebook(runner: Runner, steps: Sequence[Step]) -> Run:
    """Run the cells in a new process, and check each answer from outside that process.

    The hidden cases are used too if the runner's bundle has them.
    """
    with Session(runner, steps) as session:
        session.load()
        # These are copied now, because anything that the process says later could hold a
        # hidden input.
        cells = [(steps[at], result) for at, result in sorted(session.results.items())]
        sources = session.sources
        checkers, notes = _check_public_cases(session)
        verdict = (
            Checker.final_verdict if runner.bundle.has_hidden_cases else Checker.public_verdict
        )
        return Run(
            {n: verdict(checker, n) for n, checker in checkers.items()}, cells, sources, notes
        )


def _check_public_cases(session: Session) -> tuple[dict[str, Checker], list[str]]:
    """For each answer, the checker under which it does best.

    A helper that is defined twice was either corrected, or its name was used for something
    else. We cannot know which, so both versions are tried.
    """
    bundle = session.runner.bundle
    first = Checker(bundle, RemoteAnswers(session))
    public = {name: first.public_verdict(name) for name in bundle.names(*CHECKED)}
    if not session.has_redefined_helpers:
        return dict.fromkeys(public, first), []
    second = Checker(bundle, RemoteAnswers(session, newest_helpers=True))
    better = [
        name
        for name, verdict in public.items()
        if verdict.credit < 1
        and verdict.outcome is not Outcome.TIMEOUT
        and second.public_verdict(name).credit > verdict.credit
    ]
    checkers = {name: second if name in better else first for name in public}
    for name, checker in checkers.items():  # No public case may run after a hidden one.
        second.assume(checker.public_verdict(name), is_final=False)
    notes = [f"For {listed(better)}, a helper's version further down was used."] if better else []
    return checkers, notes
