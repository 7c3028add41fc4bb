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
        items, samples = built.lesson.items, built.lesson.samples
        points = sum(item.points for item in items if item.kind != "written")
        mistakes = sum(bool(sample.message) for sample in samples)
        out.print(
            f"✓ {built.lesson.name}: solutions earn {points:g} of {points:g}, blanks 0; "
            f"{mistakes} mistakes named, {len(samples) - mistakes} other right answers pass"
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
    for built in proved:
        warn(publish(built, classroom))
        handout = near(classroom.handout(built.lesson.name))
        console.print(safe(f"✓ {built.lesson.name}: verified and released. Hand out {handout}"))


def _proved(course: Course, names: Sequence[str], seed: int) -> list[Built]:
    with launch_for_own_work(course) as launcher:
        # Imported while the launcher warms up on another core.
        from betahat.release.proof import build, problems

        proved, failures = [], []
        for name in with_progress(names, "Verifying", len(names)):
            proved.append(build(course, name, seed))
            failures += [f"{name}: {problem}" for problem in problems(proved[-1], launcher)]
    if failures:
        closing = "The course does not grade itself correctly, so nothing was released."
        raise BetahatError("\n\n".join([*failures, closing]))
    return proved
