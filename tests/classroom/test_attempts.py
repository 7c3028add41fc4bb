"""Which attempt counts, what its marks are, and taking a change back."""

import os
import random
from contextlib import suppress
from datetime import datetime

import pytest

from betahat.errors import BetahatError
from lms import ADA, BOB, brightspace_name, canvas_name, canvas_sheet, download, moodle_name
from term import Term, work

DUE = "due = 2026-12-15 17:00:00"


def on(day, score, *words):
    return {brightspace_name(ADA, datetime(2026, 12, day, 12)): work(score, *words)}


def test_a_resubmission_counts_and_an_old_download_does_not_undo_it(term):
    for upload, mine, bobs in ((1, 1, 1), (3, 3, 3), (2, 2, 1)):
        term.grade({canvas_name(ADA, upload): work(mine), "bob.ipynb": work(bobs)})
    assert term.said.count("this is an earlier attempt") == 2
    assert term.scores() == {"101": 3, "bob": 3}
    assert len(list((term.classroom / "attempts/lm/101").iterdir())) == 3


def test_an_older_moodle_zip_is_known_by_its_dates(term):
    for day, score in ((16, 17), (15, 12)):
        term.grade(term.zip({moodle_name(ADA): work(score)}, datetime(2026, 12, day)))
    assert term.scores() == {"ada-example": 17}


def test_attempts_in_no_known_order_are_reported_until_one_is_given_alone(term):
    paths = [download(term.root / folder, {"ada.ipynb": work(n)}) for n, folder in enumerate("xy")]
    assert "nothing shows which is the latest" in term.grade(*paths)["ada"].attempt.problem
    assert term.grade(paths[1])["ada"].score == term.grade(*paths)["ada"].score == 1


def test_a_file_given_for_a_student_settles_a_tie_and_keeps_the_late_mark(term):
    files = {canvas_name(ADA, n, f"{n}.ipynb", late=True): work(n) for n in (1, 2)}
    tied = term.grade(files)["101"].attempt
    assert "--student 101" in term.said
    term.grade(term.file("1.ipynb", work(1)), student="101")
    settled = term.grade(files)["101"]
    assert (settled.score, settled.attempt.marked_late, settled.attempt.lms) == (1, True, tied.lms)


def test_what_the_exchange_collected_is_kept(term):
    submitted, stamp = term.classroom / "submitted", b"2027-03-01 10:00:00.000000 EST"
    for student in ("ada", "bob"):
        download(
            submitted / student / "lm", {"Least Squares.ipynb": work(3), "timestamp.txt": stamp}
        )
    term.grade({"bob.ipynb": work(2)})
    assert "never graded" in term.said
    assert {work(3), stamp} <= {
        data for path, data in term.files().items() if path.parts[0] == "attempts"
    }
    grades = term.grade(submitted)
    assert (grades["ada"].score, grades["bob"].score, grades["ada"].attempt.handed_in.hour) == (
        3,
        2,
        15,
    )
    term.undo()
    assert (submitted / "ada/lm/Least Squares.ipynb").read_bytes() == work(3)


def test_a_mark_follows_its_answer_and_a_changed_answer_waits(term):
    term.grade(on(1, 10, "First words."))
    term.mark("101", "why", 2, comment="Say more.")
    term.grade(on(2, 15, "First  words."))
    assert term.scores() == {"101": 17}
    term.grade(on(3, 15, "Other words."))
    assert term.scores() == {"101": "needs-review"}
    assert "Say more." not in term.page("101")
    term.mark("101", "why", 3)
    term.undo()
    assert term.scores() == {"101": 17}
    assert "Say more." in term.page("101")
    term.grade(on(3, 15, "Other words."))
    assert term.scores() == {"101": 18}


def test_an_override_of_other_work_is_held_until_it_is_confirmed(term):
    term.grade(on(1, 10))
    term.mark("101", "code", 14)
    term.grade(on(2, 0))
    assert "the overridden answer `code` has changed" in term.said
    assert term.scores() == {"101": "needs-review"}
    term.mark("101", "code", None)
    assert term.scores() == {"101": 0}


def test_marks_keep_their_share_of_the_points(term):
    term.grade(on(1, 17, "Words."))
    term.mark("101", "why", 2)
    for points, score in ((6, 4), (0, 0), (1.5, 1)):
        term.set(lm=f"points.why = {points}")
        term.release("lm")
        assert term.grade()["101"].score == 17 + score


def test_full_credit_for_one_question_needs_no_marking_and_no_regrade(term):
    term.grade(on(1, 10, "Words."))
    term.set(lm='full_credit = ["why"]')
    assert term.scores() == {"101": 13}


def test_the_best_attempt_asks_for_no_more_marks_than_it_needs(term):
    term.set(lm=f'{DUE}\nattempt = "best"')
    for attempt in (
        on(13, 5, "Weak."),
        on(14, 15, "Good."),
        on(15, 14, "Better."),
        on(20, 17, "Late."),
    ):
        term.grade(attempt)
    for words, mark in (("Good.", 1), ("Better.", 3)):
        assert term.scores() == {"101": "needs-review"}
        assert words in term.page("101")
        term.mark("101", "why", mark)
    assert term.scores() == {"101": 17}


def test_undo_takes_back_each_kind_of_change_in_turn(term):
    changes = [
        lambda: term.grade({canvas_name(ADA): work(17), "4120.ipynb": work(5)}),
        lambda: term.enrol(canvas_sheet([ADA, BOB], {"Quiz": 1})),
        lambda: term.rename("4120", "102"),
        lambda: term.grade({canvas_name(ADA, 2): work(12)}),
        lambda: term.remove("102"),
    ]

    def state():
        kept = {
            p: data for p, data in term.files().items() if p.parts[0] in ("submitted", "feedback")
        }
        with term.formgrader() as gradebook:
            scores = {s.student_id: s.score for s in gradebook.assignment_submissions("lm")}
        return term.students(), term.attempts(), kept, scores

    states = []
    for change in changes:
        states.append(state())
        change()
    term.grade()  # This changes nothing, so it is not a change.
    for before in reversed(states):
        term.undo()
        assert "Took back `betahat " in term.said
        assert state() == before
    with pytest.raises(BetahatError, match="nothing to take back"):
        term.undo()


class Killed(BaseException):
    pass


@pytest.mark.parametrize("seed", range(6))
def test_a_grade_or_an_undo_that_is_killed_can_be_finished(term, monkeypatch, seed):
    chance = random.Random(seed)

    def killed(command):
        steps = iter(range(chance.randrange(8)))

        def replace_or_die(source, target, replace=os.replace):
            if next(steps, None) is None:
                raise Killed
            replace(source, target)

        with monkeypatch.context() as patch, suppress(Killed):
            patch.setattr(os, "replace", replace_or_die)
            command()

    first, second = (
        term.zip({canvas_name(p, n): work(n + p.id % 9) for p in (ADA, BOB)}) for n in (1, 2)
    )
    term.grade(first)
    expected = term.scores(), {p: d for p, d in term.files().items() if p.parts[0] == "submitted"}
    killed(lambda: term.grade(second))
    assert [grade.score for grade in Term(term.root).grade(second).values()] == [4, 5]
    killed(term.undo)
    assert (
        term.scores(),
        {p: d for p, d in term.files().items() if p.parts[0] == "submitted"},
    ) == expected
