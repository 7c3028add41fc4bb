"""`betahat export` and `betahat report`. Both bring the feedback pages up to date first."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from betahat.classroom.folder import Classroom
from betahat.classroom.grades import Grade
from betahat.course import inputs
from betahat.course.folder import Course
from betahat.errors import BetahatError
from betahat.files import write_atomically
from betahat.output.export import fill_sheet, take_times, write_feedback_zip, write_plain
from betahat.output.feedback import write_pages
from betahat.output.report import render_report
from betahat.submission.manifest import Manifest
from betahat.workflows.reporting import Reporter, near


def released_manifests(classroom: Classroom) -> dict[str, Manifest]:
    if manifests := classroom.released():
        return manifests
    raise BetahatError("No lesson is released yet. Start with `betahat release`.")


def report(course: Course, lesson: str, reporter: Reporter) -> Path:
    classroom = Classroom(course)
    manifest = classroom.manifest(course.choose([lesson])[0])
    with classroom.locked():
        _warn_if_changed(course, manifest, reporter)
        write_atomically(
            classroom.report(lesson), render_report(manifest, write_pages(classroom, manifest))
        )
    reporter.say(f"Class report: {near(classroom.report(lesson))}")
    return classroom.report(lesson)


def export(
    course: Course,
    lessons: Sequence[str],
    sheet: Path | None,
    column: str | None,
    target: Path,
    reporter: Reporter,
) -> None:
    if column and not sheet:
        raise BetahatError("--column names a column of the file given with --sheet.")
    classroom, settings = Classroom(course), course.settings
    manifests = released_manifests(classroom)
    named = [classroom.manifest(name).lesson for name in course.choose(lessons)] if lessons else []
    with classroom.locked():
        for name in (named or manifests) if sheet else []:
            assert sheet
            reporter.warn(take_times(classroom.root, name, sheet, settings))
        everyone = [
            grade.without_details()
            for manifest in manifests.values()
            for grade in write_pages(classroom, manifest)
        ]
        chosen = named or list(dict.fromkeys(grade.lesson for grade in everyone))
        if not any(grade.lesson in chosen for grade in everyone):
            raise BetahatError("Nothing has been handed in yet. Start with `betahat grade`.")
        if sheet:
            titles = {name: manifest.title for name, manifest in manifests.items()}
            exported = fill_sheet(everyone, chosen, titles, sheet, column, target, settings)
        else:
            exported = write_plain(everyone, chosen, target)
        reporter.say(f"Wrote {exported.written} score(s) to {target}")
        for name in chosen:
            _zip_feedback(
                classroom,
                manifests[name],
                [s for s in everyone if s.lesson == name],
                target,
                reporter,
            )
    if exported.blank:
        reporter.say("\n  ".join([f"Left blank ({len(exported.blank)}):", *exported.blank]))
    reporter.warn(exported.warnings)


def _zip_feedback(
    classroom: Classroom, manifest: Manifest, work: list[Grade], target: Path, reporter: Reporter
) -> None:
    _warn_if_changed(classroom.course, manifest, reporter)
    reporter.warn(
        f"{manifest.lesson}: {s.attempt.student}: {words}"
        for s in work
        for words in s.override_warnings
    )
    if work:
        archive = target.with_name(f"{target.stem}-{manifest.lesson}-feedback.zip")
        write_feedback_zip(
            work, lambda s: classroom.feedback(manifest, s.attempt.student).read_bytes(), archive
        )
        reporter.say(f"Wrote feedback pages to {archive}")


def _warn_if_changed(course: Course, manifest: Manifest, reporter: Reporter) -> None:
    if manifest.fingerprint != inputs.fingerprint(course, manifest.lesson):
        name = manifest.lesson
        reporter.warn(
            [f"{name} has changed since it was graded. `betahat grade {name}` applies that."]
        )
