"""The roster, and groups."""

import pytest

from betahat.errors import BetahatError
from lms import ADA, BOB, ZOE, Person, canvas_name, canvas_sheet
from term import work

CLASS = """id,name,email,section,group
101,Ada Example,ada@example.invalid,A,Team 1
102,Bob Sample,bob@example.invalid,B,Team 1
103,Zoë O'Testér,,B,
"""
FORMS = [
    CLASS.replace(",", ";"),
    "\ufeffClass of 2027\n\n" + CLASS.replace("\n", "\r\n\r\n"),
    CLASS.replace("id,name,email", "Student ID,Full Name,E-mail").replace("101,", "101.0,"),
    CLASS.replace("Ada Example", '"Example, Ada"').replace("ada@", "ADA@"),
]


@pytest.mark.parametrize("form", FORMS)
def test_a_class_list_reads_the_same_however_it_is_saved(term, form):
    term.enrol(CLASS)
    clean = term.students()
    assert [(s.id, s.name, s.section, s.group) for s in clean.values()][:1] == [
        ("101", "Ada Example", "A", "Team 1")
    ]
    term.undo()
    term.enrol(form)
    assert term.students() == clean


@pytest.mark.parametrize(
    "line", ["Total: 3", "4.1E+08,Di,,,", "104,Di,A,,", "104,Di,,A,,extra", "101,Di,,,"]
)
def test_an_odd_row_is_refused_by_its_line(term, line):
    with pytest.raises(BetahatError, match=r"lines? (2 and )?5"):
        term.enrol(CLASS + line)
    assert not term.students()


def test_a_sender_who_is_not_on_the_roster_is_reported_and_can_be_merged(term):
    term.enrol(CLASS)
    assert list(term.grade({"120.ipynb": work(9, "Words."), "ADA.ipynb": work(5)})) == [
        "101",
        "120",
    ]
    assert "120: this sender is not on the roster" in term.said
    term.mark("120", "why", 2)
    term.rename("120", "102")
    assert term.scores() == {"101": 5, "102": 11, "103": "absent"}
    assert list(term.grade({"120.ipynb": work(9, "Words.")})) == ["102"]
    assert not (term.classroom / "feedback/120").exists()


def test_a_canvas_groups_work_is_marked_once_and_reaches_every_member(term):
    first, second = (f"team1_{p.id}_{n}0{p.id}_lm.ipynb" for n, p in ((1, ADA), (2, BOB)))
    term.grade({first: work(10, "Words."), canvas_name(ZOE): work(4)})
    term.mark("101", "why", 2)
    term.export(canvas_sheet([ADA, BOB, ZOE], {"lm": 20}))
    assert "under `team1`, which is not" in term.said
    term.enrol(CLASS)
    assert term.scores() == {"101": 12, "102": 12, "103": 4}
    term.grade({second: work(15, "Words.")})
    term.enrol(CLASS.replace("B,Team 1", "B,Team 2"))
    rows = term.export(canvas_sheet([ADA, BOB, ZOE], {"lm": 20}))
    assert [row["lm (5501)"] for row in rows] == ["17.00", "17.00", "4.00"]
    assert "team1_102_20102_feedback.ipynb" in term.feedback_zip()
    term.enrol(CLASS.replace("B,Team 1", "B,Team 2"), lesson="lm")
    assert term.scores()["102"] == "absent"
    assert not list(term.classroom.glob("feedback/102/lm/*.html"))


def test_in_a_group_lesson_any_members_file_is_the_groups(term):
    term.enrol(CLASS)
    term.set(lm="groups = true")
    term.grade({"101.ipynb": work(10)})
    term.grade({"bob.ipynb": work(12), "103.ipynb": work(1)})
    assert term.scores() == {"101": 12, "102": 12, "103": 1}
    assert set(term.feedback_zip()) == {"101.html", "102.html", "103.html"}


def test_canvas_test_student_is_not_in_the_class(term):
    term.enrol(canvas_sheet([ADA, Person("Test", "Student", 999)], {"Quiz": 1}))
    assert list(term.students()) == ["101"]
