"""One submission from bytes to verdicts: repair it, run it, judge it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field

from betahat.judge.result import Result
from betahat.release.edition import Edition
from betahat.repair.aftermath import error_name, error_notes, name_notes
from betahat.repair.program import LIVE, OwnCell, slot_of
from betahat.repair.reading import Unreadable
from betahat.repair.rebuild import Repaired, repair
from betahat.run.launcher import Launcher
from betahat.run.session import RemoteStudent, Session, Stage, StepResult
from betahat.student.item import Item
from betahat.student.judge import Judge
from betahat.student.kit import Kit
from betahat.student.verdict import Verdict, listed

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
            sources, notes = session.sources, list(repaired.notes)
            verdicts = self._judge(session, notes)
        code = {cell.precedence: cell for cell in repaired.own if cell.is_code}
        given = [name for name in self.kit.names("function", "guess") if sources.get(name) in code]
        judged = {name: code[sources[name]] for name in given}
        answers = self._answers(repaired, judged)
        outputs = {step.rank % LIVE: result for step, result in ran if step.rank >= 0}
        tests = {step.test: result for step, result in ran if step.test}
        for item in self.edition.items:
            if item.kind == "asserts":
                verdicts[item.name] = _as_nbgrader_scores(item, tests.get(item.name))
            elif item.kind == "written":
                verdicts[item.name] = self._for_review(item, repaired, answers)
        errors = {rank: result.error for rank, result in outputs.items() if result.error}
        notes += name_notes([*code.values()], judged, self.edition.template)
        notes += error_notes([*code.values()], errors, self.edition.template)
        if len(notes) > MOST_NOTES:
            notes[MOST_NOTES:] = [f"… and {len(notes) - MOST_NOTES} more like these."]
        score = sum(verdicts[item.name].score(item.points) for item in self.edition.items)
        return Marked(Result("", notes, verdicts, answers, round(score, 2)), repaired, outputs)

    def _judge(self, session: Session, notes: list[str]) -> dict[str, Verdict]:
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
            if helped := [name for name in names if judges[name] is second]:
                notes.append(f"For {listed(helped)}, a helper's version further down was used.")
            for name in names:  # So that no public case runs after a hidden one.
                second.settle(judges[name].verdict(name), confirmed=False)
        if not self.kit.has_hidden_cases:
            return {name: judges[name].verdict(name) for name in names}
        return {name: judges[name].confirmed(name) for name in names}

    def _answers(self, repaired: Repaired, judged: dict[str, OwnCell]) -> dict[str, str]:
        template = self.edition.template
        answers = {name: text or "" for name, text in repaired.written.items()}
        for cell in repaired.own:
            if not cell.is_code:
                continue
            if (slot := slot_of(cell, template)) is not None:
                name = template.cells[slot].name
                so_far = answers.get(name, "")[:LONGEST_ANSWER]
                answers[name] = f"{so_far}\n\n{cell.source}".strip("\n")
            else:  # An attempt that did not run is shown where there is no other.
                answers |= dict.fromkeys(template.answers_in(cell.source), cell.source)
        answers |= {name: cell.source for name, cell in judged.items()}
        return {name: text[:LONGEST_ANSWER] for name, text in answers.items()}

    def _for_review(self, item: Item, repaired: Repaired, answers: dict[str, str]) -> Verdict:
        cell = next(cell for cell in self.edition.cells if cell.name == item.name)
        if repaired.written.get(item.name, "") is None:
            message = "No answer is in its place, but there is other text that may be one."
            return Verdict(item.name, "needs-review", message=message)
        if cell.role in ("written", "solution") and not answers.get(item.name):
            return Verdict(item.name, "unattempted", message="No answer was found.")
        return Verdict(item.name, "needs-review")


def _as_nbgrader_scores(item: Item, result: StepResult | None) -> Verdict:
    if result is None or (result.error and result.error.kind == "stopped"):
        return Verdict(item.name, "timeout", message="This test ran past its limits.")
    if result.error and result.error.error == "NotImplementedError":
        return Verdict(item.name, "unattempted", message="The code that it tests is not written.")
    if result.error and result.error.error == "AssertionError":
        return Verdict(item.name, "wrong", message="One of its assertions fails.", explained=False)
    if result.error:
        return Verdict(item.name, "error", message=f"It raises {error_name(result.error.error)}.")
    if result.wrote_stderr:
        message = "It prints a warning, which nbgrader counts as failing."
        return Verdict(item.name, "wrong", message=message)
    with suppress(ValueError):
        if 0 <= (earned := float(result.shown)) < item.points:
            return Verdict(item.name, "wrong", earned / item.points, "It passes only in part.")
    return Verdict(item.name, "correct", 1.0, "Its tests pass.")
