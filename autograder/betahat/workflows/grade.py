"""`betahat grade`: take in, grade whatever is new or outdated, and write feedback."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from importlib.metadata import requires
from pathlib import Path

from betahat.checker.question import Kind
from betahat.checker.record import LIBRARIES, own_versions
from betahat.checker.verdict import Cause
from betahat.classroom.attempt import Attempt
from betahat.classroom.filing import take_in
from betahat.classroom.folder import Classroom
from betahat.classroom.grades import Grade, is_current
from betahat.classroom.history import current_attempts
from betahat.classroom.lateness import unmatched_keys
from betahat.classroom.store import Store
from betahat.course import inputs
from betahat.course.folder import Course
from betahat.errors import BetahatError
from betahat.output.feedback import write_pages
from betahat.submission.manifest import Manifest
from betahat.submission.result import Result
from betahat.words import listed
from betahat.workflows.launching import launch, require_confinement
from betahat.workflows.release import release_while_locked
from betahat.workflows.reporting import Reporter, near

# From this many submissions on, some student is likely to import each of these.
WORTH_WARMING_MORE = 10
POPULAR_IMPORTS = ["import matplotlib.pyplot", "import sklearn.linear_model"]
HOLDS = {
    Cause.VERSIONS: "as the student had other versions",
    Cause.PACKAGE: "as a module is not installed here",
    Cause.SANDBOX: "as the sandbox refused something",
    Cause.LIMIT: "as a limit in course.toml stopped it",
    Cause.MACHINE: "as this machine stopped it",
    Cause.SKIPPED_CELL: "as it needs a cell that grading skips",
    Cause.UNKNOWN: "as it did better in the student's notebook",
}
# The grades come one at a time, so that memory does not grow with the class.
ShowGrades = Callable[[Manifest, Iterator[Grade]], None]


def grade_class(
    course: Course,
    lesson: str,
    paths: Sequence[Path],
    reporter: Reporter,
    show: ShowGrades,
    confined: bool = True,
    again: bool = False,
) -> None:
    course.choose([lesson])
    if confined:
        require_confinement()
    classroom, settings = Classroom(course), course.settings
    with classroom.locked():
        manifest = _current_manifest(classroom, lesson, reporter)
        named: set[str] = set()
        if paths:
            intake = take_in(classroom.root, lesson, paths, settings, manifest.template.match_score)
            named = {attempt.student for attempt in intake.attempts}
            reporter.warn(intake.warnings)
        attempts = current_attempts(classroom.root, lesson)
        with classroom.database() as database:
            store = Store(database, manifest)
            warnings, failures = _grade_outdated(
                classroom, store, attempts, confined, again, reporter
            )
            store.update_times(attempts)

        held: dict[Cause, list[Grade]] = defaultdict(list)

        def shown() -> Iterator[Grade]:
            for grade in write_pages(classroom, manifest):
                student = grade.attempt.student
                warnings.extend(f"{student}: {words}" for words in grade.override_warnings)
                if grade.lateness.unknown:
                    warnings.append(f"{student}: {grade.lateness.note}")
                for cause in {line.verdict.cause for line in grade.lines if line.score is None}:
                    if cause:
                        held[cause].append(grade.without_details())
                if student in named or not paths:
                    yield grade

        show(manifest, shown())
    reporter.warn(
        [*warnings, *unmatched_keys(settings, lesson, attempts), *_about_holds(lesson, held)]
    )
    reporter.say(f"Feedback pages: {near(classroom.root / 'feedback')}")
    if failures:
        advice = (
            "This is a fault in betahat or on this machine, so these students have no score yet. "
            f"The others are graded. `betahat grade {lesson}` tries these again."
        )
        raise BetahatError("\n".join([*failures, advice]))


def _about_holds(lesson: str, held: dict[Cause, list[Grade]]) -> Iterator[str]:
    for cause, grades in sorted(held.items()):
        students = listed([grade.attempt.student for grade in grades], quote="")
        yield f"Held for your review, {HOLDS[cause]}: {students}."
    may_be_colab = held.get(Cause.VERSIONS, []) + held.get(Cause.PACKAGE, [])
    if not may_be_colab:
        return
    colab = _colab_versions()
    is_on_colab = colab.items() <= own_versions().items()
    if not is_on_colab and any(
        g.versions.get("numpy", colab["numpy"]) == colab["numpy"] for g in may_be_colab
    ):
        yield (
            "Some of this work may have been done on Colab. To grade on its versions, run "
            '`pip install ".[colab]"` in betahat\'s folder, with Python 3.13 if you have it. Then '
            f"run `betahat grade {lesson} --again`."
        )


def _colab_versions() -> dict[str, str]:
    """The pins of the `colab` extra in pyproject.toml."""
    pins = (re.match(r"([\w-]+)==([\d.]+).*colab", line) for line in requires("betahat") or [])
    return {pin[1]: pin[2] for pin in pins if pin and pin[1] in LIBRARIES}


def _current_manifest(classroom: Classroom, lesson: str, reporter: Reporter) -> Manifest:
    if classroom.is_released(lesson):
        manifest = classroom.manifest(lesson)
        if manifest.fingerprint == inputs.fingerprint(classroom.course, lesson):
            return manifest
        reporter.warn([f"{lesson} has changed since its release, so it is released again first."])
    release_while_locked(classroom, [lesson], reporter)
    return classroom.manifest(lesson)


def _grade_outdated(
    classroom: Classroom,
    store: Store,
    attempts: list[Attempt],
    confined: bool,
    again: bool,
    reporter: Reporter,
) -> tuple[list[str], list[str]]:
    """Returns a sentence for each score or answer that changed, and one for each failure."""
    course, manifest = classroom.course, store.manifest
    conditions = f"{course.settings.limits} {confined=}"

    def is_done(attempt: Attempt) -> bool:
        result = store.result(attempt.student)
        if result is None or not is_current(result, attempt, manifest):
            return False
        has_notebook = classroom.autograded(manifest, attempt.student).exists()
        return result.conditions == conditions and (has_notebook or bool(result.problem))

    outdated = [attempt for attempt in attempts if again or not is_done(attempt)]
    if not outdated:
        return [], []
    changes, failures = [], []
    popular = POPULAR_IMPORTS if len(outdated) >= WORTH_WARMING_MORE else []
    with launch(course, confined, manifest.imports + popular) as sandbox:
        # These are imported while the sandbox warms up on another core.
        from betahat.submission.course_cells import course_cell_problems
        from betahat.submission.session import Runner
        from betahat.workflows.batch import Failed, grade_all

        runner = Runner(sandbox, classroom.bundle(manifest.lesson), manifest.companions)
        for problem in course_cell_problems(manifest, runner):
            raise BetahatError(f"{manifest.lesson}: {problem} Nothing was graded.")
        graded = grade_all(classroom, store, outdated, runner, conditions)
        for done in reporter.progress(graded, "Grading", len(outdated)):
            student = done.attempt.student
            if isinstance(done, Failed):
                failures.append(
                    f"{student} was not graded: {type(done.error).__name__}: {done.error}"
                )
            elif done.before:
                changes += [f"{student}: {c}" for c in _changes(manifest, done.before, done.result)]
    return sorted(changes), sorted(failures)


def _changes(manifest: Manifest, before: Result, now: Result) -> Iterator[str]:
    old, new = ("no score" if r.problem else f"{r.automatic_score:g}" for r in (before, now))
    cause = "regraded" if before.digest == now.digest else "resubmitted"
    if old != new:
        yield f"{cause}; the automatic score moved from {old} to {new}."
    written = [q.name for q in manifest.questions if q.kind is Kind.WRITTEN and not now.problem]
    for name in written:
        earlier = before.answers.get(name, "").split()
        if earlier and earlier != now.answers.get(name, "").split():
            yield f"the written answer `{name}` has changed, and is up for review."
