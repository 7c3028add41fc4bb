"""Judging the solution, its variants and its known mistakes as if students had typed them."""

from __future__ import annotations

import linecache
from collections.abc import Callable, Iterator
from typing import Any

from betahat.course.lessons import AuthoredLesson
from betahat.course.transplant import transplant
from betahat.student.judge import Judge, LocalStudent
from betahat.student.kit import Kit
from betahat.student.verdict import Verdict


def as_typed(lesson: AuthoredLesson, name: str, function: Callable[..., Any]) -> str:
    return transplant(function, name, lesson.declared).cell()


def namespace_with(kit: Kit, source: str) -> dict[str, Any]:
    """The solutions, with `source` typed after them."""
    namespace = vars(kit.module("solution"))
    linecache.cache["<answer>"] = (len(source), None, source.splitlines(True), "<answer>")
    exec(compile(source, "<answer>", "exec", dont_inherit=True), namespace)
    return namespace


def judge_typed(kit: Kit, name: str, source: str) -> Verdict:
    judge = Judge(kit, LocalStudent(kit, namespace_with(kit, source)))
    for other in kit.items.keys() - {name}:
        judge.settle(Verdict(other, "correct", 1.0), confirmed=True)
    return judge.confirmed(name)


def sample_problems(lesson: AuthoredLesson, kit: Kit) -> Iterator[str]:
    for sample in lesson.samples:
        name = sample.exercise
        verdict = judge_typed(kit, name, as_typed(lesson, name, sample.function))
        if not sample.message and verdict.outcome != "correct":
            yield f"the right answer {sample.name} is refused. {verdict.text()}"
        elif verdict.credit and _always_crashes(kit, name, sample.name):
            yield f"the mistake {sample.name} only crashes, which anyone can imitate: give it 0."
        elif sample.message and verdict.credit == 1:
            yield f"the mistake {sample.name} loses no points: no public case of {name} shows it."
        elif sample.message and (verdict.mistake, verdict.credit) != (sample.name, sample.credit):
            other = f", but as {verdict.mistake}" if verdict.mistake else ""
            yield f"the mistake {sample.name} is not named as itself{other}. {verdict.text()}"


def _always_crashes(kit: Kit, exercise: str, mistake: str) -> bool:
    recorded = [known.replies for known in kit.key(exercise).mistakes if known.name == mistake]
    return any(all(reply and reply.kind == "crashed" for reply in replies) for replies in recorded)
