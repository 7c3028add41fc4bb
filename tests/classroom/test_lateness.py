"""A time is known, or there is no final score."""

from datetime import datetime, timedelta

import pytest

from betahat.errors import BetahatError
from betahat.intake.times import clock_time, read_timestamp
from lms import ADA, BOB, ZOE, Person, blackboard_name, canvas_name, canvas_sheet
from term import work

# The day before New York's clocks go forward.
DUE, DUE_TEXT = datetime(2027, 3, 13, 17), "due = 2027-03-13 17:00:00"


def at(time, *people):
    return {blackboard_name(person, time): work(10) for person in people or [ADA]}


@pytest.mark.parametrize(
    ("minutes", "score"), [(-60, 10), (15, 10), (16, 9), (1500, 9), (1501, 8), (9000, 5)]
)
def test_each_started_day_costs_up_to_the_cap(term, minutes, score):
    term.set(lm=DUE_TEXT)
    assert term.grade(at(DUE + timedelta(minutes=minutes)))["u101"].score == score


def test_unknown_times_have_no_score_until_a_setting_settles_them(term):
    term.set(lm=DUE_TEXT)
    term.grade(
        {canvas_name(ADA): work(10), canvas_name(BOB, late=True): work(10), "cy.ipynb": work(10)}
    )
    assert term.scores() == {"101": 10, "102": "needs-time", "cy": "needs-time"}
    assert '"102" = YYYY-MM-DD HH:MM:SS under [lessons.lm.handed_in]' in term.said
    term.set(late="untimed_is_on_time = true")
    assert term.scores() == {"101": 10, "102": "needs-time", "cy": 10}
    term.set(late="by_lms = true")
    assert term.scores() == {"101": 10, "102": 10, "cy": 10}


def test_a_typed_time_belongs_to_one_attempt(term):
    term.set(lm=DUE_TEXT)
    term.grade({canvas_name(ADA, 1): work(17)})
    term.grade({canvas_name(ADA, 2, late=True): work(10)})
    term.set(lm=f"{DUE_TEXT}\nhanded_in.101 = 2027-03-15 09:00:00")
    term.grade({canvas_name(ADA, 3, late=True): work(12)})
    assert term.scores() == {"101": "needs-time"}
    term.set(lm=f"{DUE_TEXT}\nhanded_in.101 = 2027-03-18 09:00:00")
    assert term.scores() == {"101": 6}
    term.undo()
    assert term.scores() == {"101": 8}
    term.grade(term.file("101.ipynb", work(17)))
    assert term.scores() == {"101": 17}


@pytest.mark.parametrize(
    "key", ["105", '"Carmen García"', '"GARCÍA, Carmen"', "u105", '"garcíacarmen"']
)
def test_an_extension_goes_by_any_name_that_a_sheet_has_given(term, key):
    carmen = Person("Carmen", "García", 105)
    term.set(lm=f"{DUE_TEXT}\nhanded_in.105 = 2027-03-15 18:00:00\nextensions.{key} = 2027-03-14")
    term.grade({canvas_name(carmen, late=True): work(10)})
    (row,) = term.export(canvas_sheet([carmen], {"Least Squares": 20}))
    assert row["Least Squares (5501)"] == "9.00"
    assert "Feedback for Carmen García" in term.page("105")
    assert "1 day late for the extended deadline of 2027-03-14 23:59 EDT" in term.page("105")


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        (
            'extensions."Ada Exampel" = 2027-04-01',
            r"matches nobody.*Did you mean Ada Example \(u101\)",
        ),
        ('excused = ["Sam Same"]', "fits more than one student"),
        ("section_due.C = 2027-04-01", "nobody is in a section 'C'"),
        ('full_credit = ["wyh"]', "Did you mean 'why'"),
    ],
)
def test_a_key_that_fits_nobody_stops_the_export(term, setting, said):
    term.enrol("login,name,section\nu101,Ada Example,A\ns1,Sam Same,A\ns2,Sam Same,B\n")
    term.set(lm=f"{DUE_TEXT}\n{setting}")
    term.grade(at(DUE))
    with pytest.raises(BetahatError, match=said):
        term.export()
    assert not (term.root / "out.csv").exists()


def test_deadlines_by_section_and_excused_students(term):
    term.enrol("login,name,section\nu101,Ada,A\nu102,Bob,A and B\nu103,Zoë,\nu104,Di,A\n")
    term.set(lm=f'{DUE_TEXT}\nsection_due.b = 2027-03-20\nexcused = ["Di"]')
    term.grade(at(DUE + timedelta(hours=2), ADA, BOB, ZOE))
    assert term.scores() == {"u101": 9, "u102": 10, "u103": "needs-time", "u104": "excused"}


def test_dates_saved_in_formgrader_are_used_or_reported(term):
    term.grade(at(DUE + timedelta(hours=2), ADA, BOB))
    with term.formgrader() as gradebook:
        gradebook.find_assignment("lm").duedate = DUE + timedelta(hours=5)  # In UTC.
        gradebook.find_submission("lm", "u102").extension = timedelta(days=1)
    assert term.scores() == {"u101": 9, "u102": 10}
    term.set(lm="due = 2027-03-20")
    with pytest.raises(BetahatError, match="in formgrader"):
        term.export()


def test_brightspace_with_a_24_hour_clock(term):
    term.set(lm=DUE_TEXT)
    assert term.grade({"7-9 - Ada - 14 March 2027 1405/a.ipynb": work(10)})["7"].score == 9


@pytest.mark.parametrize(
    ("zone", "hour"), [("UTC", 10), ("PDT", 17), ("-0500", 15), ("CEST", None)]
)
def test_a_zones_abbreviation_is_read_only_as_the_courses_own(zone, hour):
    moment = read_timestamp(f"2027-06-01 10:00:00.000000 {zone}", "America/Los_Angeles")
    assert (moment and moment.hour) == hour


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("Tuesday, 9 March 2027, 2:05 PM", 9),
        ("Tuesday, March 9, 2027, 2:05\u202fpm", 9),
        ("2027-03-09T14:05:00", 9),
        ("09.03.2027 14:05", 9),
        ("13/03/2027 14:05", 13),
        ("09/03/2027 14:05", None),
        ("9 March 2027", None),
    ],
)
def test_a_time_is_used_only_if_it_has_one_reading(text, day):
    assert clock_time(text) == (day and datetime(2027, 3, day, 14, 5))
