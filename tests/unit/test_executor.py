"""Which definition counts, and what survives an error, when a notebook's cells are run."""

import numpy as np
import pytest

from betahat.checker.calling import Request
from betahat.checker.reply import Status
from betahat.submission import executor
from betahat.submission.steps import COURSE_RANK, LIVE, Mode, Step

STUB = "def center(x):\n    raise NotImplementedError"
RIGHT = "def center(x):\n    return x - np.mean(x)"
WRONG = "def center(x):\n    return x"


@pytest.fixture
def call(bundle):
    def run(*cells, mode=Mode.LENIENT):
        running = executor.Executor(bundle)
        running.run(Step(f"import numpy as np\n{STUB}", COURSE_RANK, Mode.STRICT))
        for rank, cell in enumerate(cells, LIVE):
            running.run(Step(cell, rank, mode))
        running.finish()
        return running.call(Request("center"), [np.array([1.0, 3.0])], None, False, False)

    yield run
    shell = executor.quiet_shell()
    shell.reset()
    shell.restore_sys_module_state()


@pytest.mark.parametrize(
    "cells",
    [
        [WRONG, RIGHT],
        [RIGHT, STUB],
        [RIGHT, "center = center(np.ones(3))"],
        [RIGHT, "del center"],
        ["np = 3", RIGHT],
        [f"1 / 0\n{RIGHT}"],
        [f"x = (1 +)\n{RIGHT}"],
        [f"%matplotlib inline\n!pip install nothing\n{RIGHT}"],
        ["import no_such_module, statistics as st", "def center(x): return x - st.mean(x)"],
        ["def center(x): return x - average(x)", "def average(x): return x.mean()"],
        ["def center(x, by=BY): return x - by * x.mean()", "BY = 1"],
        ["sum = 0", "def center(x): return x - sum(x) / len(x)"],
    ],
)
def test_the_right_answer_is_the_one_that_is_called(call, cells):
    assert call(*cells).value.tolist() == [-1, 1]


def test_a_later_real_definition_replaces_a_right_one(call):
    assert call(RIGHT, WRONG).value.tolist() == [1, 3]


def test_a_strict_cell_stops_at_its_first_error(call):
    assert call(f"1 / 0\n{RIGHT}", mode=Mode.STRICT).status is Status.UNWRITTEN


def test_a_name_that_was_never_set_reports_the_first_cause(call):
    reply = call("import no_such_module as m", "def center(x): return m.center(x)")
    assert (reply.error, reply.line) == ("ModuleNotFoundError", "import no_such_module as m")
