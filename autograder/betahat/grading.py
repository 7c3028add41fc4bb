"""From a notebook's bytes to its result."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from betahat.checker.question import Kind, Question
from betahat.checker.verdict import Outcome, Verdict
from betahat.holds import Home, with_holds
from betahat.submission.executor import CellResult
from betahat.submission.manifest import Manifest
from betahat.submission.notes import error_name, error_notes, name_notes
from betahat.submission.reading import Unreadable
from betahat.submission.repair import Repaired, repair
from betahat.submission.result import Result
from betahat.submission.running import run_notebook
from betahat.submission.session import Runner
from betahat.submission.steps import COURSE_RANK, LIVE, OwnCell, Step, slot_of
from betahat.submission.template import Role, Template

MAX_NOTES = 12
MAX_ANSWER_CHARACTERS = 20_000


@dataclass(frozen=True)
class GradedNotebook:
    result: Result
    # The student's own cells, and what each step did, for the pages that show their work.
    own: list[OwnCell] = field(default_factory=list)
    cells: list[tuple[Step, CellResult]] = field(default_factory=list)
    pictures: dict[str, str] = field(default_factory=dict)

    @property
    def outputs(self) -> dict[int, CellResult]:
        """What each of the student's cells did, by its position in their file."""
        return {step.rank % LIVE: ran for step, ran in self.cells if step.rank != COURSE_RANK}


def grade_notebook(
    data: bytes, manifest: Manifest, runner: Runner, helpers: Mapping[str, bytes] = {}
) -> GradedNotebook:
    """Grade one submitted file. Nothing is stored, and several threads may call this at once.

    1. Find the student's work in the file, whatever state it is in.
    2. Run it in a process from the runner's launcher, and check each function and guess.
    3. Hold for a person each function whose failure may be the grader's doing.
    4. Score ordinary nbgrader tests, and pass written answers on to a person.

    `helpers` are the modules that were handed in beside it, by their paths.

    A file that is not a notebook of this lesson gives a result with only a `problem`.
    """
    template = manifest.template
    try:
        repaired = repair(data, template)
    except Unreadable as cause:
        return GradedNotebook(Result(problem=str(cause)))
    run = run_notebook(runner, repaired.steps, helpers)

    code = {cell.rank: cell for cell in repaired.own if cell.is_code}
    defining = {n: code[run.sources[n]] for n in run.verdicts if run.sources.get(n) in code}
    answers = _answers(repaired, defining, template)
    tests = {step.test: result for step, result in run.cells if step.test}
    verdicts, home = dict(run.verdicts), Home(repaired.cells)
    if runner.bundle.has_hidden_cases:  # A student who checks their own file sees the failure.
        verdicts = with_holds(verdicts, home, template, runner.bundle)
    for question in manifest.questions:
        if question.kind is Kind.ASSERTS:
            verdicts[question.name] = _as_nbgrader_scores(question, tests.get(question.name))
        elif question.kind is Kind.WRITTEN:
            verdicts[question.name] = _for_marking(question.name, repaired, answers, template)

    errors = {code[s.rank].position: r.error for s, r in run.cells if r.error and s.rank in code}
    notes = [
        *repaired.notes,
        *run.notes,
        *name_notes([*code.values()], defining, template),
        *error_notes([*code.values()], errors, template),
    ]
    if len(notes) > MAX_NOTES:
        notes[MAX_NOTES:] = [f"… and {len(notes) - MAX_NOTES} more like these."]
    score = round(sum(verdicts[q.name].score(q.points) for q in manifest.questions), 2)
    other = "\n\n".join(repaired.other_text) if None in repaired.written.values() else ""
    result = Result(
        "", notes, verdicts, answers, score, other[:MAX_ANSWER_CHARACTERS], home.versions
    )
    pictures = {name: address for c in repaired.cells for name, address in c.pictures.items()}
    return GradedNotebook(result, repaired.own, run.cells, pictures)


def _answers(
    repaired: Repaired, defining: dict[str, OwnCell], template: Template
) -> dict[str, str]:
    """The student's code or text for each question."""
    answers = {name: text or "" for name, text in repaired.written.items()}
    for cell in repaired.own:
        if not cell.is_code:
            continue
        if (slot := slot_of(cell, template)) is not None:
            name = template.cells[slot].name
            so_far = answers.get(name, "")[:MAX_ANSWER_CHARACTERS]
            answers[name] = f"{so_far}\n\n{cell.source}".strip("\n")
        else:  # Code that did not run is shown if there is no other.
            answers |= dict.fromkeys(template.answers_in(cell.source), cell.source)
    answers |= {name: cell.source for name, cell in defining.items()}
    return {name: text[:MAX_ANSWER_CHARACTERS] for name, text in answers.items()}


def _for_marking(
    name: str, repaired: Repaired, answers: dict[str, str], template: Template
) -> Verdict:
    role = next(cell.role for cell in template.cells if cell.name == name)
    if repaired.written.get(name, "") is None:
        message = "No answer is in its place, but there is other text that may be one."
        return Verdict(name, Outcome.NEEDS_REVIEW, message=message)
    if role in (Role.WRITTEN, Role.SOLUTION) and not answers.get(name):
        return Verdict(name, Outcome.UNATTEMPTED, message="No answer was found.")
    return Verdict(name, Outcome.NEEDS_REVIEW)


def _as_nbgrader_scores(question: Question, result: CellResult | None) -> Verdict:
    name, error = question.name, result and result.error
    if result is None or (error and error.stop):
        return Verdict(name, Outcome.TIMEOUT, 0, "This test ran past its limits.")
    if error and error.error == "NotImplementedError":
        return Verdict(name, Outcome.UNATTEMPTED, 0, "The code that it tests is not written.")
    if error and error.error == "AssertionError":
        return Verdict(name, Outcome.WRONG, 0, "One of its assertions fails.", explained=False)
    if error:
        return Verdict(name, Outcome.ERROR, 0, f"It raises {error_name(error.error)}.")
    if result.wrote_stderr:
        return Verdict(
            name, Outcome.WRONG, 0, "It prints a warning, which nbgrader counts as failing."
        )
    with suppress(ValueError):
        if 0 <= (earned := float(result.shown)) < question.points:
            return Verdict(name, Outcome.WRONG, earned / question.points, "It passes only in part.")
    return Verdict(name, Outcome.CORRECT, 1.0, "Its tests pass.")
