"""`betahat verify` and `betahat release`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.console import Console

from betahat.commands.launching import launch_for_own_work
from betahat.commands.terminal import near, out, safe, warn, with_progress
from betahat.course.folder import Course
from betahat.errors import BetahatError
from betahat.gradebook.classroom import Classroom

if TYPE_CHECKING:
    from betahat.release.proof import Built


def verify(course: Course, lessons: Sequence[str]) -> None:
    for built in _proved(course, course.choose(lessons), Classroom(course).seed()):
        edition = built.notebooks.edition
        points = sum(item.points for item in edition.items if item.kind != "written")
        out.print(
            f"✓ {edition.lesson}: solutions earn {points:g} of {points:g}, blanks 0; "
            f"{built.mistakes} mistakes named, {built.variants} other right answers pass"
        )


def release(course: Course, lessons: Sequence[str]) -> None:
    classroom, names = Classroom(course), course.choose(lessons)
    with classroom.locked():
        release_while_locked(classroom, names, out)


def release_while_locked(classroom: Classroom, names: Sequence[str], console: Console) -> None:
    seed = classroom.seed()
    proved = _proved(classroom.course, names, seed)
    from betahat.release.publish import publish

    classroom.create(seed)
    for name, built in zip(names, proved):
        warn(publish(built, classroom))
        handout = near(classroom.handout(name))
        console.print(safe(f"✓ {name}: verified and released. Hand out {handout}"))


def _proved(course: Course, names: Sequence[str], seed: int) -> list[Built]:
    with launch_for_own_work(course) as launcher:
        # Imported while the launcher warms up on another core.
        from betahat.release.proof import build_all, problems

        proved, failures = [], []
        for built in with_progress(build_all(course, seed, names), "Verifying", len(names)):
            name = built.notebooks.edition.lesson
            failures += [f"{name}: {problem}" for problem in problems(built, launcher)]
            proved.append(built)
    if failures:
        closing = "The course does not grade itself correctly, so nothing was released."
        raise BetahatError("\n\n".join([*failures, closing]))
    return proved
