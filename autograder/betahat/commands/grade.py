"""`betahat grade`: take in, grade whatever is new or outdated, and write feedback."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from importlib.metadata import version
from pathlib import Path

from betahat.commands import results
from betahat.commands.launching import launch, require_confinement
from betahat.commands.release import release_while_locked
from betahat.commands.terminal import err, near, out, warn, with_progress
from betahat.course.folder import Course
from betahat.feedback.page import write_page
from betahat.gradebook.classroom import Classroom
from betahat.gradebook.lateness import unmatched_keys
from betahat.gradebook.standing import Standing, is_current, standings
from betahat.gradebook.store import Store
from betahat.intake import Attempt, current_attempts, take_in
from betahat.release.edition import Edition

# From this many submissions on, some student is likely to import each of these.
WORTH_WARMING_MORE = 10
POPULAR_IMPORTS = ["import matplotlib.pyplot", "import sklearn.linear_model"]


def grade(
    course: Course, lesson: str, paths: Sequence[Path], as_json: bool, confined: bool
) -> None:
    course.choose([lesson])
    if confined:
        require_confinement()
    classroom, settings = Classroom(course), course.settings
    with classroom.locked():
        edition = _current_edition(classroom, lesson)
        named: set[str] = set()
        if paths:
            intake = take_in(classroom.root, lesson, paths, settings, edition.template.likeness)
            named = {attempt.student for attempt in intake.attempts}
            warn(intake.warnings)
        attempts = current_attempts(classroom.root, lesson)
        with classroom.database() as database:
            store = Store(database, edition)
            changes = _grade_outdated(classroom, store, attempts, confined)
            with database:
                for attempt in attempts:
                    store.update_time(attempt)

            def shown() -> Iterator[Standing]:
                for standing in standings(database, edition, settings, attempts):
                    write_page(classroom, edition, standing)
                    student = standing.attempt.student
                    changes.extend(f"{student}: {words}" for words in standing.masked_warnings)
                    if standing.lateness.unknown:
                        changes.append(f"{student}: {standing.lateness.note}")
                    if student in named or not paths:
                        yield standing

            (results.print_json if as_json else results.print_table)(edition, shown())
    warn([*changes, *unmatched_keys(settings, lesson, attempts)])
    if not as_json:
        out.print(f"Feedback pages: {near(classroom.root / 'feedback')}")


def _current_edition(classroom: Classroom, lesson: str) -> Edition:
    if classroom.is_released(lesson):
        edition = classroom.edition(lesson)
        if edition.fingerprint == classroom.course.fingerprint(lesson):
            return edition
        err.print(f"{lesson} has changed since its release, so it is released again first.")
    release_while_locked(classroom, [lesson], err)
    return classroom.edition(lesson)


def _grade_outdated(
    classroom: Classroom, store: Store, attempts: list[Attempt], confined: bool
) -> list[str]:
    """Returns a sentence for each score that moved and each mark that needs another look."""
    course, edition = classroom.course, store.edition
    conditions = f"{version('betahat')} {course.settings.limits} {confined=}"

    def is_done(attempt: Attempt) -> bool:
        result = store.result(attempt.student)
        if result is None or not is_current(result, attempt, edition):
            return False
        has_notebook = classroom.autograded(edition, attempt.student).exists()
        return result.conditions == conditions and (has_notebook or bool(result.problem))

    outdated = [attempt for attempt in attempts if not is_done(attempt)]
    if not outdated:
        return []
    popular = POPULAR_IMPORTS if len(outdated) >= WORTH_WARMING_MORE else []
    with launch(course, confined, edition.imports + popular) as launcher:
        # Imported while the launcher warms up on another core.
        from betahat.judge.batch import grade_all

        graded = grade_all(classroom, store, outdated, launcher, conditions)
        return sorted(
            words
            for stored in with_progress(graded, "Grading", len(outdated))
            for words in results.changes(
                edition, stored.attempt.student, stored.before, stored.result
            )
        )
