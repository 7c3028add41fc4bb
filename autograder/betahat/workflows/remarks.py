"""What `grade` tells the instructor after its table."""

from __future__ import annotations

import re
import shlex
from collections import defaultdict
from collections.abc import Iterator
from importlib.metadata import requires

from betahat.checker.question import Kind
from betahat.checker.record import LIBRARIES, own_versions
from betahat.checker.verdict import CAUSES, Cause
from betahat.classroom.grades import Grade
from betahat.classroom.roster import Roster
from betahat.words import listed


class Remarks:
    """Gathers them from one grade after another."""

    def __init__(self, lesson: str, roster: Roster) -> None:
        self._lesson = lesson
        self._has_roster = any(student.is_listed for student in roster.people)
        self._own: list[str] = []
        self._held: dict[Cause, list[Grade]] = defaultdict(list)
        self._untimed: list[Grade] = []

    def add(self, grade: Grade) -> None:
        holder = grade.holder
        own = list(grade.override_warnings)
        for line in grade.lines:
            if line.mark.is_stale and line.score is None:
                kind = (
                    "written answer" if line.question.kind is Kind.WRITTEN else "overridden answer"
                )
                own.append(f"the {kind} `{line.question.name}` has changed, and is up for review.")
        if self._has_roster and not (holder.is_listed or holder.is_group):
            own.append(
                "this sender is not on the roster. If it is someone who is, run "
                f"`betahat students rename {shlex.quote(holder.id)} THEIR-ID`."
            )
        self._own += [f"{holder.id}: {words}" for words in own]
        for cause in {line.verdict.cause for line in grade.lines if line.score is None}:
            if cause:
                self._held[cause].append(grade.without_details())
        if grade.lateness.question:
            self._untimed.append(grade.without_details())

    def __iter__(self) -> Iterator[str]:
        yield from self._own
        if self._untimed:
            first, who = self._untimed[0], listed([g.holder.id for g in self._untimed], quote="")
            yield f"No final score yet for {who}. {first.holder.id}: {first.lateness.question}"
        yield from _about_holds(self._lesson, self._held)


def _about_holds(lesson: str, held: dict[Cause, list[Grade]]) -> Iterator[str]:
    for cause, grades in sorted(held.items()):
        students = listed([grade.holder.id for grade in grades], quote="")
        yield f"Held for your review ({CAUSES[cause]}): {students}."
    may_be_colab = held.get(Cause.VERSIONS, []) + held.get(Cause.PACKAGE, [])
    if not may_be_colab:
        return
    colab = _colab_versions()
    is_on_colab = colab.items() <= own_versions().items()
    if not is_on_colab and any(
        g.result.versions.get("numpy", colab["numpy"]) == colab["numpy"] for g in may_be_colab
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
