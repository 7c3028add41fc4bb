"""Finding a student's work in a notebook, without running any of it."""

import json

import pytest

from betahat.submission.reading import Unreadable
from betahat.submission.repair import repair
from betahat.submission.steps import COURSE_RANK
from betahat.submission.template import Role, Template, TemplateCell

SETUP = 'import numpy as np\nlesson = open_lesson("tiny")'
STUB = "def center(x):\n    raise NotImplementedError"
RIGHT = "def center(x):\n    return x - x.mean()"
QUESTION, PLACEHOLDER = (
    "Why do the centered values add up to zero?",
    "*Replace this with your answer.*",
)
WORDS = "The mean is the point at which they balance."
CELLS = [
    (Role.GIVEN, "setup", SETUP),
    (Role.FUNCTION, "center", STUB),
    (Role.CHECK, "center-check", 'lesson.check("center")'),
    (Role.GUESS, "guess", 'guess = "?"'),
    (Role.PROSE, "", QUESTION),
    (Role.WRITTEN, "why", PLACEHOLDER),
]
TEMPLATE = Template(
    "tiny",
    [
        TemplateCell(role, name, text, text, {"id": f"c{at}"})
        for at, (role, name, text) in enumerate(CELLS)
    ],
)


class Text(str):
    """The source of a markdown cell."""


def repaired(*sources):
    cells = [
        {"cell_type": "markdown" if isinstance(s, Text) else "code", "source": s} for s in sources
    ]
    return repair(json.dumps({"cells": cells}).encode(), TEMPLATE)


@pytest.mark.parametrize(
    ("cells", "code"),
    [
        ([RIGHT], RIGHT),
        ([Text(RIGHT)], RIGHT),
        ([Text(f"Mine:\n```python\n{RIGHT}\n```")], RIGHT),
        (RIGHT.split("\n"), RIGHT),
        ([f"%%time\n{RIGHT}"], RIGHT),
        ([RIGHT.replace("-", "−").replace("    ", "\u00a0" * 4)], RIGHT),
        (["guess = b"], 'guess = "b"'),
    ],
)
def test_the_students_code_is_found_and_made_runnable(cells, code):
    steps = repaired(SETUP, *cells).steps
    assert [step.source.strip() for step in steps if step.rank != COURSE_RANK] == [code]


def test_the_courses_cells_come_from_the_course():
    found = repaired(RIGHT)
    assert found.steps[0].source == SETUP
    assert any("came from the course" in note for note in found.notes)


@pytest.mark.parametrize(
    ("cells", "answer"),
    [
        ([Text(QUESTION), Text(PLACEHOLDER)], ""),
        ([Text(QUESTION), Text(WORDS)], WORDS),
        ([Text(f"{QUESTION}\n{WORDS}"), Text(PLACEHOLDER)], WORDS),
        ([Text(QUESTION), f"# {WORDS}"], WORDS),
        ([Text(WORDS), Text(QUESTION), Text(PLACEHOLDER)], None),
    ],
)
def test_a_written_answer_is_found_by_its_place_or_left_to_a_person(cells, answer):
    assert repaired(SETUP, *cells).written == {"why": answer}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"%PDF-1.7", "a PDF"),
        (b'{"cells": [{"sou', "cut short"),
        (b'{"cells": [{"source": "open_lesson(\'other\')"}]}', "the lesson 'other'"),
    ],
)
def test_a_file_that_cannot_be_graded_gets_its_cause(data, cause):
    with pytest.raises(Unreadable, match=cause):
        repair(data, TEMPLATE)
