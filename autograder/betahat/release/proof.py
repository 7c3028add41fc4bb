"""Proving that a lesson grades itself correctly, by the same route as a real submission."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import nbformat

from betahat.course.folder import Course
from betahat.course.lessons import AuthoredLesson, load_lesson
from betahat.judge.marking import Marker
from betahat.release.kits import public_kit, with_hidden_keys
from betahat.release.notebooks import Notebooks, build_notebooks
from betahat.release.samples import sample_problems
from betahat.run.launcher import Launcher
from betahat.student.kit import Kit


@dataclass(frozen=True)
class Built:
    lesson: AuthoredLesson
    notebooks: Notebooks
    public: Kit
    hidden: Kit


def build(course: Course, name: str, seed: int) -> Built:
    lesson = load_lesson(course, name)
    public = public_kit(lesson)
    return Built(lesson, build_notebooks(lesson), public, with_hidden_keys(public, lesson, seed))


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
    yield from sample_problems(built.lesson, built.hidden)
