"""`betahat grade`: take in, grade whatever is new or outdated, and write feedback."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from betahat.classroom.attempt import Attempt
from betahat.classroom.filing import take_in
from betahat.classroom.folder import Classroom
from betahat.classroom.gradebook import Gradebook, open_class
from betahat.classroom.grades import Grade, LessonGrades
from betahat.classroom.showing import bind_typed_times, settle
from betahat.classroom.worksheets import learn_from
from betahat.course import inputs
from betahat.course.folder import Course
from betahat.errors import BetahatError
from betahat.intake.sheet import read_sheet
from betahat.output.feedback import write_pages
from betahat.submission.manifest import Manifest
from betahat.submission.result import Result
from betahat.workflows.launching import launch, require_confinement
from betahat.workflows.release import release_while_locked
from betahat.workflows.remarks import Remarks
from betahat.workflows.reporting import Reporter, near

# From this many submissions on, some student is likely to import each of these.
WORTH_WARMING_MORE = 10
POPULAR_IMPORTS = ["import matplotlib.pyplot", "import sklearn.linear_model"]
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
    student: str = "",
) -> None:
    course.choose([lesson])
    if confined:
        require_confinement()
    if student and not paths:
        raise BetahatError("--student says whose a file is. Give the file too.")
    classroom = Classroom(course)
    command = " ".join(["grade", lesson, *(path.name for path in paths[:3]), *["--again"] * again])
    with classroom.locked():
        manifest = _current_manifest(classroom, lesson, reporter)
        with open_class(classroom, command) as book:
            earlier, named = LessonGrades(book, manifest), None
            before = _automatic_scores(earlier)
            if paths:
                bind_typed_times(earlier, only_untimed=True)
                named = _take_in(book, manifest, paths, student, reporter)
            failures = _grade_outdated(LessonGrades(book, manifest), confined, again, reporter)
            grades, warnings = settle(book, manifest)
            remarks = Remarks(lesson, book.roster)

            def shown() -> Iterator[Grade]:
                for grade in write_pages(grades):
                    warnings.extend(_change(grade, *before.get(grade.holder.id, ("", ""))))
                    remarks.add(grade)
                    if named is None or grade.holder.id in named:
                        yield grade

            show(manifest, shown())
    reporter.warn([*warnings, *remarks, *grades.problems])
    reporter.say(f"Feedback pages: {near(classroom.root / 'feedback')}")
    if failures:
        advice = (
            "This is a fault in betahat or on this machine, so these students have no score yet. "
            f"The others are graded. `betahat grade {lesson}` tries these again."
        )
        raise BetahatError("\n".join([*failures, advice]))


def _take_in(
    book: Gradebook, manifest: Manifest, paths: Sequence[Path], student: str, reporter: Reporter
) -> set[str] | None:
    """Store the work, and learn from any sheet that came with it. Returns whose work it was."""
    lesson, work = manifest.lesson, [path for path in paths if path.suffix.lower() != ".csv"]
    sheets = [read_sheet(path) for path in paths if path not in work]
    with book.transaction():
        intake = (
            take_in(book, lesson, work, manifest.template.match_score, student) if work else None
        )
        reporter.warn(intake.warnings if intake else [])
        for sheet in sheets:
            reporter.warn(learn_from(book, sheet, [lesson])[1])
    return intake.students if intake and not sheets else None


def _current_manifest(classroom: Classroom, lesson: str, reporter: Reporter) -> Manifest:
    if classroom.is_released(lesson):
        manifest = classroom.manifest(lesson)
        if manifest.fingerprint == inputs.fingerprint(classroom.course, lesson):
            return manifest
        reporter.warn([f"{lesson} has changed since its release, so it is released again first."])
    release_while_locked(classroom, [lesson], reporter)
    return classroom.manifest(lesson)


def _grade_outdated(
    grades: LessonGrades, confined: bool, again: bool, reporter: Reporter
) -> list[str]:
    """Returns a sentence for each submission that could not be graded."""
    book, manifest = grades.book, grades.manifest
    conditions = f"{book.settings.limits} {confined=}"

    def is_done(attempt: Attempt) -> bool:
        result = book.result(manifest.lesson, attempt)
        return bool(
            result and (result.fingerprint, result.conditions) == (manifest.fingerprint, conditions)
        )

    outdated, holders = {}, defaultdict(list)
    for holder in grades.histories:
        for attempt in grades.candidates(holder):
            if again or not is_done(attempt):
                outdated[attempt.work_digest] = attempt
                holders[attempt.work_digest].append(holder)
    if not outdated:
        return []
    popular = POPULAR_IMPORTS if len(outdated) >= WORTH_WARMING_MORE else []
    with launch(book.classroom.course, confined, manifest.imports + popular) as sandbox:
        # These are imported while the sandbox warms up on another core.
        from betahat.submission.course_cells import course_cell_problems
        from betahat.submission.session import Runner
        from betahat.workflows.batch import grade_all

        runner = Runner(sandbox, book.classroom.bundle(manifest.lesson), manifest.companions)
        for problem in course_cell_problems(manifest, runner):
            raise BetahatError(f"{manifest.lesson}: {problem} Nothing was graded.")
        graded = grade_all(book, manifest, list(outdated.values()), runner, conditions)
        return sorted(
            f"{holder} was not graded: {type(error).__name__}: {error}"
            for attempt, error in reporter.progress(graded, "Grading", len(outdated))
            for holder in holders[attempt.work_digest] * bool(error)
        )


def _automatic_scores(grades: LessonGrades) -> dict[str, tuple[str, str]]:
    """For each student, the digest of the work that counts, and its score in words."""
    attempts = {holder: grades.counted(holder) for holder in grades.histories}
    results = ((h, a, grades.book.result(grades.lesson, a)) for h, a in attempts.items())
    return {holder: (a.work_digest, _in_words(result)) for holder, a, result in results if result}


def _in_words(result: Result) -> str:
    return f"{result.automatic_score:g}" if result.verdicts else "no score"


def _change(grade: Grade, digest: str, old: str) -> Iterator[str]:
    if digest and old != (new := _in_words(grade.result)):
        cause = "regraded" if digest == grade.attempt.work_digest else "resubmitted"
        yield f"{grade.holder.id}: {cause}; the automatic score moved from {old} to {new}."
