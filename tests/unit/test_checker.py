"""From an answer's code to its verdict."""

import numpy as np
import pytest

from betahat.checker.bundle import run_source
from betahat.checker.checker import Checker, LocalAnswers
from betahat.checker.verdict import VERDICT, Outcome


def verdict_on(bundle, name, source):
    run_source(source, "<cell>", namespace := {"np": np})
    answers = LocalAnswers(bundle, namespace, lambda _, args: args[0] - args[0].mean())
    return Checker(bundle, answers).final_verdict(name)


@pytest.mark.parametrize(
    ("body", "outcome", "credit", "mistake"),
    [
        ("return list(x - x.mean())", Outcome.CORRECT, 1, ""),
        ("raise NotImplementedError", Outcome.UNATTEMPTED, 0, ""),
        ("return x - np.median(x)", Outcome.MISTAKE, 0.5, "median"),
        ("print(x - x.mean())", Outcome.MISTAKE, 0, "returns_nothing"),
        ("x -= x.mean(); return x", Outcome.MISTAKE, 0.75, "changes_its_input"),
        ("return (x - x.mean()).round(1)", Outcome.MISTAKE, 0.75, "rounds_its_result"),
        ("return x[:3] * 0", Outcome.MISTAKE, 0, "same_answer_for_every_input"),
        ("np.var(x); return x - x.mean()", Outcome.SHORTCUT, 0, ""),
        ("return [10**400] * int(x.sum())", Outcome.WRONG, 0, ""),
        ("return x.average()", Outcome.ERROR, 0, ""),
        ("return x - x.max()", Outcome.WRONG, 0, ""),
        ("return x - x[:5].mean()", Outcome.WRONG, 0, ""),  # Only the hidden case is longer.
    ],
)
def test_each_kind_of_answer(bundle, body, outcome, credit, mistake):
    verdict = verdict_on(bundle, "center", f"def center(x):\n    {body}")
    assert (verdict.outcome, verdict.credit, verdict.mistake) == (outcome, credit, mistake)
    assert VERDICT.load(VERDICT.dump(verdict)).text() == verdict.text()


def test_a_crash_shows_the_students_line(bundle):
    verdict = verdict_on(bundle, "center", "def center(x):\n    m = x.mean()\n    return x - mm")
    assert verdict.crash.startswith("line 3:  return x - mm\nNameError")


def test_a_crash_on_a_hidden_case_does_not_quote_it(bundle):
    source = "def center(x):\n    assert len(x) < 6, x\n    return x - x.mean()"
    verdict = verdict_on(bundle, "center", source)
    assert verdict.credit == 0
    assert "1.5" not in verdict.text()


def test_a_fault_in_an_earlier_function_costs_its_points_once(bundle):
    source = "def center(x): return x\ndef variance(x): return (center(x) ** 2).mean()"
    verdict = verdict_on(bundle, "variance", source)
    assert (verdict.credit, verdict.depends_on) == (1, ["center"])


@pytest.mark.parametrize(
    ("typed", "outcome"),
    [
        ("' (B) '", Outcome.CORRECT),
        ("'b) Yes'", Outcome.CORRECT),
        ("'a'", Outcome.MISTAKE),
        ("'?'", Outcome.UNATTEMPTED),
        ("2", Outcome.WRONG),
    ],
)
def test_a_guess(bundle, typed, outcome):
    assert verdict_on(bundle, "guess", f"guess = {typed}").outcome is outcome
