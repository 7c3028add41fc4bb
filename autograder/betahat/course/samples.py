"""Checking an author's variants and mistakes as if students had written them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

from betahat.checker.bundle import Bundle, run_source
from betahat.checker.checker import Checker, LocalAnswers
from betahat.checker.explanation import explain_by_author
from betahat.checker.inspection import Namespace
from betahat.checker.reply import Status
from betahat.checker.verdict import Outcome, Verdict
from betahat.course import recording
from betahat.course.extraction import extract_source
from betahat.course.lessons import AuthoredLesson
from betahat.course.loading import author_error


def as_typed(lesson: AuthoredLesson, name: str, function: Callable[..., Any]) -> str:
    return extract_source(function, name, lesson.declared).cell()


def namespace_with(bundle: Bundle, source: str) -> Namespace:
    """The solutions, with `source` typed after them."""
    namespace = vars(bundle.module("solution"))
    run_source(source, "<answer>", namespace)
    return namespace


def check_one(bundle: Bundle, name: str, namespace: Namespace) -> Verdict:
    """The final verdict on one function, with all the others taken to be right."""
    checker = Checker(bundle, LocalAnswers(bundle, namespace))
    for other in bundle.questions.keys() - {name}:
        checker.assume(Verdict(other, Outcome.CORRECT, 1.0), is_final=True)
    return checker.final_verdict(name)


def check_typed(bundle: Bundle, name: str, source: str) -> Verdict:
    return check_one(bundle, name, namespace_with(bundle, source))


def sample_problems(lesson: AuthoredLesson, bundle: Bundle) -> Iterator[str]:
    for sample in lesson.samples:
        name = sample.exercise
        verdict = check_one(bundle, name, {name: sample.function})
        if not sample.message and verdict.outcome is not Outcome.CORRECT:
            yield f"the right answer {sample.name} is refused. {verdict.text()}"
        elif verdict.credit and _always_crashes(bundle, name, sample.name):
            yield f"the mistake {sample.name} only crashes, which takes no work. Give it credit 0."
        elif sample.message and verdict.credit == 1:
            yield f"the mistake {sample.name} loses no points: no public case of {name} shows it."
        elif sample.message and (verdict.mistake, verdict.credit) != (sample.name, sample.credit):
            other = f", but as {verdict.mistake}" if verdict.mistake else ""
            yield f"the mistake {sample.name} is not named as itself{other}. {verdict.text()}"


def explainer_problems(lesson: AuthoredLesson, bundle: Bundle) -> Iterator[str]:
    """Try each `explain` function on what the known mistakes return.

    In a student's notebook an exception there is hidden, so this is where an author learns of it.
    """
    for exercise in lesson.exercises:
        key = bundle.key(exercise.name)
        for sample, case in product(lesson.mistakes(key.name) if key.explain else [], key.cases):
            reply = recording.run(sample.function, case)
            if case.raises or not key.has_stated_form(reply, case) or key.accepts(reply, case):
                continue
            try:
                explain_by_author(key, case, reply)
            except Exception as error:
                what = f"the `explain` function of {key.name} fails on {sample.name}"
                yield str(author_error(lesson.course, lesson.name, what, error))
                break


def _always_crashes(bundle: Bundle, exercise: str, mistake: str) -> bool:
    recorded = [known.replies for known in bundle.key(exercise).mistakes if known.name == mistake]
    return any(all(r and r.status is Status.CRASHED for r in replies) for replies in recorded)
