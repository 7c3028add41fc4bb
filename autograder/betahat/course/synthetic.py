"""A made-up class: each student's notebook is the hand-out, filled in well or badly."""

from __future__ import annotations

import copy
import json
import random
import re
from collections.abc import Iterator, Mapping
from typing import Any

from betahat.course.authoring import Exercise, Guess
from betahat.course.extraction import extract_source
from betahat.course.lessons import AuthoredLesson

SCRATCH = ["np.ones(3)", "x = np.arange(6).reshape(3, 2)\nx.T @ x", "pd.Series([1, 2]).mean()"]
VAGUE_ANSWERS = [
    "I think it is because the model changes, so the numbers change as well.",
    "The first one is more accurate, because it is simpler and so has less that can go wrong.",
]


def filled_in(released: Mapping[str, Any], answers: Mapping[str, str]) -> dict[str, Any]:
    """A copy of a released notebook with `answers` typed into their cells."""
    notebook = copy.deepcopy(dict(released))
    for cell in notebook["cells"]:
        name = cell["metadata"].get("nbgrader", {}).get("grade_id")
        cell["source"] = answers.get(name, cell["source"])
    return notebook


def synthetic_class(
    lesson: AuthoredLesson, released: Mapping[str, Any], size: int, seed: int = 0
) -> Iterator[tuple[str, bytes]]:
    chance = random.Random(seed)
    for number in range(1, size + 1):
        student = f"sample-{number:0{max(2, len(str(size)))}}"
        skill = chance.betavariate(4, 1.7)
        answers = {name: _answer(lesson, name, skill, chance) for name in lesson.declared}
        notebook = filled_in(released, {name: text for name, text in answers.items() if text})
        scratch = f"synthetic_student = '{student}'\n{chance.choice(SCRATCH)}"
        cell = {"cell_type": "code", "id": "scratch", "metadata": {}, "source": scratch}
        place = chance.randrange(4, len(notebook["cells"]))
        notebook["cells"].insert(place, cell | {"outputs": [], "execution_count": None})
        yield student, json.dumps(notebook, indent=1).encode()


def _answer(lesson: AuthoredLesson, name: str, skill: float, chance: random.Random) -> str:
    entry = lesson.declared[name]
    is_right = chance.random() < skill
    skips = 0.7 if isinstance(entry, Exercise) and entry.stretch else 0.12
    if not is_right and chance.random() < skips:
        return ""
    if isinstance(entry, Exercise):
        return _code(lesson, entry, is_right, chance)
    if isinstance(entry, Guess):
        return f'{name} = "{entry.right if is_right else chance.choice(list(entry.choices))}"'
    return entry.model_answer if is_right else chance.choice(VAGUE_ANSWERS)


def _code(lesson: AuthoredLesson, exercise: Exercise, is_right: bool, chance: random.Random) -> str:
    name = exercise.name

    def typed(function: Any) -> str:
        return extract_source(function, name, lesson.declared).cell()

    right = typed(
        chance.choice([lesson.solution(name), *(v.function for v in lesson.variants(name))])
    )
    if is_right:
        return right
    mistakes, luck = lesson.mistakes(name), chance.random()
    if mistakes and luck < 0.72:  # A few mistakes are common, and the rest rare.
        weights = [1 / (place + 1) ** 1.5 for place in range(len(mistakes))]
        return typed(chance.choices(mistakes, weights)[0].function)
    is_ours = getattr(exercise.oracle, "__module__", "").startswith("solutions_")
    if luck < 0.8 and is_ours and "<" not in exercise.oracle.__qualname__:
        return typed(exercise.oracle)
    slip = chance.choice([r"print(\1)", r"reslt", r"np.round(\1, 1)", r"np.abs(\1) / 2"])
    keyword = "" if slip.startswith("print") else "return "
    return re.sub(r"return (.+)\Z", keyword + slip, typed(lesson.solution(name)))
