"""Proving that a lesson grades itself correctly, by the same route as a real submission."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context

import nbformat

from betahat.course.folder import Course
from betahat.course.lessons import load_lesson
from betahat.judge.marking import Marker
from betahat.release.kits import public_kit, with_hidden_keys
from betahat.release.notebooks import Notebooks, build_notebooks
from betahat.release.samples import sample_problems
from betahat.run.launcher import Launcher, cores
from betahat.student.kit import Kit


@dataclass(frozen=True)
class Built:
    notebooks: Notebooks
    public: Kit
    hidden: Kit
    mistakes: int
    variants: int
    sample_problems: list[str]


def build(course: Course, seed: int, name: str) -> Built:
    lesson = load_lesson(course, name)
    public = public_kit(lesson)
    hidden = with_hidden_keys(public, lesson, seed)
    mistakes = sum(bool(sample.message) for sample in lesson.samples)
    # Judged on a copy: a kit that has loaded its keys cannot be sent to another process.
    found = list(sample_problems(lesson, Kit(hidden.files)))
    variants = len(lesson.samples) - mistakes
    return Built(build_notebooks(lesson), public, hidden, mistakes, variants, found)


def build_all(course: Course, seed: int, names: Sequence[str]) -> Iterator[Built]:
    if len(names) == 1:
        yield build(course, seed, names[0])
        return
    with ProcessPoolExecutor(min(cores(), len(names)), get_context("spawn")) as pool:
        yield from pool.map(partial(build, course, seed), names)


def problems(built: Built, launcher: Launcher) -> Iterator[str]:
    edition = built.notebooks.edition
    marker = Marker(edition, built.hidden, launcher)
    solved, blank = (
        marker.mark(nbformat.writes(notebook).encode()).result
        for notebook in (built.notebooks.source, built.notebooks.release)
    )
    if not edition.items:
        yield "nothing in it earns points."
    if solved.problem or blank.problem:
        yield f"its notebook cannot be graded. {solved.problem or blank.problem}"
        return
    for item in edition.items:
        if item.kind == "written":
            continue
        if (verdict := solved.verdicts[item.name]).credit < 1 or verdict.leans_on:
            yield f"the solution does not earn every point. {verdict.text()}"
        if blank.verdicts[item.name].score(item.points):
            yield f"the blank notebook earns points for {item.name}."
    yield from built.sample_problems
