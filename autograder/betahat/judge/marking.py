"""One submission from bytes to verdicts: repair it, run it, judge it."""

from __future__ import annotations

import builtins
from contextlib import suppress
from dataclasses import dataclass, field

from betahat.judge.result import Result
from betahat.release.edition import Edition
from betahat.repair.program import LIVE, slot_of
from betahat.repair.reading import Unreadable
from betahat.repair.rebuild import Repaired, repair
from betahat.repair.template import defined_in
from betahat.run.launcher import Launcher
from betahat.run.session import RemoteStudent, Session, Stage, StepResult
from betahat.student.item import Item
from betahat.student.judge import Judge
from betahat.student.kit import Kit
from betahat.student.verdict import Verdict

MOST_NOTES = 12
LONGEST_ANSWER = 20_000


@dataclass(frozen=True)
class Marked:
    result: Result
    repaired: Repaired | None = None
    # What each of the student's cells did, by its position in their file.
    outputs: dict[int, StepResult] = field(default_factory=dict)


class Marker:
    """Safe to call from several threads."""

    def __init__(self, edition: Edition, kit: Kit, launcher: Launcher) -> None:
        self.edition, self.kit = edition, kit
        self.stage = Stage(launcher, kit, edition.companions)

    def mark(self, data: bytes) -> Marked:
        try:
            repaired = repair(data, self.edition.template)
        except Unreadable as cause:
            return Marked(Result(problem=str(cause)))
        with Session(self.stage, repaired.steps) as session:
            session.load()
            # Taken now: once hidden inputs have gone in, nothing that comes out is shown.
            ran = [(repaired.steps[at], result) for at, result in sorted(session.results.items())]
            answers = self._answers(repaired, session.sources)
            verdicts = self._judge(session)
        outputs = {step.rank % LIVE: result for step, result in ran if step.rank >= 0}
        tests = {step.test: result for step, result in ran if step.test}
        for item in self.edition.items:
            if item.kind == "asserts":
                verdicts[item.name] = _as_nbgrader_scores(item, tests.get(item.name))
            elif item.kind == "written":
                verdicts[item.name] = self._for_review(item, repaired, answers)
        notes = [*repaired.notes, *self._troubles(repaired, outputs)]
        if len(notes) > MOST_NOTES:
            notes[MOST_NOTES:] = [f"… and {len(notes) - MOST_NOTES} more like these."]
        score = sum(verdicts[item.name].score(item.points) for item in self.edition.items)
        return Marked(Result("", notes, verdicts, answers, round(score, 2)), repaired, outputs)

    def _judge(self, session: Session) -> dict[str, Verdict]:
        names = self.kit.names("function", "guess")
        judge = Judge(self.kit, RemoteStudent(session))
        judges = dict.fromkeys(names, judge)
        public = {name: judge.verdict(name) for name in names}
        if session.has_redefined_helpers:  # Mended further down, or reused for something else?
            second = Judge(self.kit, RemoteStudent(session, newest_helpers=True))
            for name, verdict in public.items():
                is_open = verdict.credit < 1 and verdict.outcome != "timeout"
                if is_open and second.verdict(name).credit > verdict.credit:
                    judges[name] = second
            for name in names:  # So that no public case runs after a hidden one.
                second.settle(judges[name].verdict(name), confirmed=False)
        if not self.kit.has_hidden_cases:
            return {name: judges[name].verdict(name) for name in names}
        return {name: judges[name].confirmed(name) for name in names}

    def _answers(self, repaired: Repaired, sources: dict[str, int]) -> dict[str, str]:
        template = self.edition.template
        answers = {name: text or "" for name, text in repaired.written.items()}
        for cell in repaired.own:
            if not cell.is_code:
                continue
            if (slot := slot_of(cell, template)) is not None:
                name = template.cells[slot].name
                answers[name] = f"{answers.get(name, '')}\n\n{cell.source}".strip("\n")
            for name in self.kit.names("function", "guess"):
                is_only_attempt = name not in sources and name in defined_in(cell.source)
                if sources.get(name) == cell.precedence or is_only_attempt:
                    answers[name] = cell.source
        return {name: text[:LONGEST_ANSWER] for name, text in answers.items()}

    def _for_review(self, item: Item, repaired: Repaired, answers: dict[str, str]) -> Verdict:
        cell = next(cell for cell in self.edition.cells if cell.name == item.name)
        if repaired.written.get(item.name, "") is None:
            message = "No answer is in its place, but there is other text that may be one."
            return Verdict(item.name, "needs-review", message=message)
        if cell.role in ("written", "solution") and not answers.get(item.name):
            return Verdict(item.name, "unattempted", message="No answer was found.")
        return Verdict(item.name, "needs-review")

    def _troubles(self, repaired: Repaired, outputs: dict[int, StepResult]) -> list[str]:
        notes = []
        for cell in repaired.own:
            error = outputs[cell.rank].error if cell.rank in outputs else None
            if error is None or error.error == "NotImplementedError":
                continue
            if error.kind == "stopped":
                notes.append(
                    f"Cell {cell.rank + 1}: {error.detail} Only its definitions were kept."
                )
            elif cell.origin is None or self.edition.cells[cell.origin].name != "setup":
                notes.append(f"Cell {cell.rank + 1} raised {_named(error.error)}. Grading went on.")
        return notes


def _named(error: str) -> str:
    """A student chooses an exception's name, and could spell out a hidden test with it."""
    return error if hasattr(builtins, error) else "an error"


def _as_nbgrader_scores(item: Item, result: StepResult | None) -> Verdict:
    if result is None or (result.error and result.error.kind == "stopped"):
        return Verdict(item.name, "timeout", message="This test ran past its limits.")
    if result.error and result.error.error == "NotImplementedError":
        return Verdict(item.name, "unattempted", message="The code that it tests is not written.")
    if result.error and result.error.error == "AssertionError":
        return Verdict(item.name, "wrong", message="One of its assertions fails.", explained=False)
    if result.error:
        return Verdict(item.name, "error", message=f"It raises {_named(result.error.error)}.")
    if result.wrote_stderr:
        message = "It prints a warning, which nbgrader counts as failing."
        return Verdict(item.name, "wrong", message=message)
    with suppress(ValueError):
        if 0 <= (earned := float(result.shown)) < item.points:
            return Verdict(item.name, "wrong", earned / item.points, "It passes only in part.")
    return Verdict(item.name, "correct", 1.0, "Its tests pass.")
