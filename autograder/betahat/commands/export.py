"""`betahat export` and `betahat report`. Both bring the feedback pages up to date first."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from betahat.commands.terminal import near, out, safe, warn
from betahat.course.folder import Course
from betahat.errors import BetahatError
from betahat.export import fill_sheet, take_times, write_feedback_zip, write_plain
from betahat.feedback.page import write_page
from betahat.files import write_whole
from betahat.gradebook.classroom import Classroom
from betahat.gradebook.standing import Standing, standings
from betahat.intake import current_attempts
from betahat.release.edition import Edition
from betahat.report.summary import render_report


def refreshed(classroom: Classroom, edition: Edition) -> Iterator[Standing]:
    """Every student's standing, with their feedback page rewritten to match."""
    attempts = current_attempts(classroom.root, edition.lesson)
    with classroom.database() as database:
        for standing in standings(database, edition, classroom.course.settings, attempts):
            write_page(classroom, edition, standing)
            yield standing


def released_editions(classroom: Classroom) -> dict[str, Edition]:
    names = [name for name in classroom.course.settings.lessons if classroom.is_released(name)]
    if not names:
        raise BetahatError("No lesson is released yet. Start with `betahat release`.")
    return {name: classroom.edition(name) for name in names}


def report(course: Course, lesson: str) -> Path:
    classroom = Classroom(course)
    edition = classroom.edition(course.choose([lesson])[0])
    with classroom.locked():
        _warn_if_changed(course, edition)
        write_whole(classroom.report(lesson), render_report(edition, refreshed(classroom, edition)))
    out.print(safe(f"Class report: {near(classroom.report(lesson))}"))
    return classroom.report(lesson)


def export(
    course: Course, lessons: Sequence[str], sheet: Path | None, column: str | None, target: Path
) -> None:
    if column and not sheet:
        raise BetahatError("--column names a column of the file given with --sheet.")
    classroom, settings = Classroom(course), course.settings
    editions = released_editions(classroom)
    named = [classroom.edition(name).lesson for name in course.choose(lessons)] if lessons else []
    with classroom.locked():
        for name in (named or editions) if sheet else []:
            assert sheet
            warn(take_times(classroom.root, name, sheet, settings))
        everyone = [
            replace(standing, lines=[], answers={}, notes=standing.masked_warnings)
            for edition in editions.values()
            for standing in refreshed(classroom, edition)
        ]
        chosen = named or list(dict.fromkeys(standing.lesson for standing in everyone))
        if not any(standing.lesson in chosen for standing in everyone):
            raise BetahatError("Nothing has been handed in yet. Start with `betahat grade`.")
        if sheet:
            titles = {name: edition.title for name, edition in editions.items()}
            exported = fill_sheet(everyone, chosen, titles, sheet, column, target, settings)
        else:
            exported = write_plain(everyone, chosen, target)
        out.print(safe(f"Wrote {exported.written} score(s) to {target}"))
        for name in chosen:
            _zip_feedback(
                classroom, editions[name], [s for s in everyone if s.lesson == name], target
            )
    if exported.blank:
        out.print(safe("\n  ".join([f"Left blank ({len(exported.blank)}):", *exported.blank])))
    warn(exported.warnings)


def _zip_feedback(
    classroom: Classroom, edition: Edition, work: list[Standing], target: Path
) -> None:
    _warn_if_changed(classroom.course, edition)
    warn(f"{edition.lesson}: {s.attempt.student}: {words}" for s in work for words in s.notes)
    if work:
        archive = target.with_name(f"{target.stem}-{edition.lesson}-feedback.zip")
        write_feedback_zip(
            work, lambda s: classroom.feedback(edition, s.attempt.student).read_bytes(), archive
        )
        out.print(safe(f"Wrote feedback pages to {archive}"))


def _warn_if_changed(course: Course, edition: Edition) -> None:
    if edition.fingerprint != course.fingerprint(edition.lesson):
        name = edition.lesson
        warn([f"{name} has changed since it was graded. `betahat grade {name}` applies that."])
