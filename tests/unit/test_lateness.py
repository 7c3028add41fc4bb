"""Late penalties from the due date, the policy, extensions and supplied times."""

import tomllib
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from betahat.classroom.attempt import Attempt
from betahat.classroom.lateness import Lateness, assess, unmatched_keys
from betahat.course.settings import Settings

DUE = datetime(2027, 3, 13, 22, tzinfo=UTC)  # The day before New York's clocks go forward.
ADA = Attempt("101", "exampleada", None, "lm.ipynb", "")


def course(extra="", zone="America/New_York"):
    text = f"""
        format = 1
        timezone = "{zone}"
        late = {{ grace_minutes = 15, percent_per_day = 10, max_percent = 25 }}
        [lessons.lm]
        notebook = "lm.ipynb"
        due = 2027-03-13 17:00:00
        {extra}
    """
    return Settings.model_validate(tomllib.loads(text))


@pytest.mark.parametrize(
    "minutes, days, percent",
    [(-60, 0, 0), (15, 0, 0), (16, 1, 10), (1440, 1, 10), (1441, 2, 20), (7200, 5, 25)],
)
def test_each_started_day_costs_up_to_the_cap(minutes, days, percent):
    late = assess(course(), "lm", replace(ADA, handed_in=DUE + timedelta(minutes=minutes)))
    assert (late.days, late.percent, late.unknown) == (days, percent, False)


@pytest.mark.parametrize("key", ["101", "ExampleAda", '"Example, Ada"'])
def test_an_extension_goes_by_id_or_name(key):
    settings = course(f"extensions.{key} = 2027-03-14")
    attempt = replace(ADA, handed_in=DUE + timedelta(days=2))
    assert assess(settings, "lm", attempt).note == (
        "Handed in 2027-03-15 18:00 EDT, 1 day late for the extended deadline of "
        "2027-03-14 23:59 EDT: 10% off."
    )
    assert unmatched_keys(settings, "lm", [attempt]) == []


def test_a_shared_name_extends_nobody():
    settings = course("extensions.exampleada = 2027-04-01\nhanded_in.exampelada = 2027-04-01")
    attempt = replace(ADA, handed_in=DUE + timedelta(hours=1), has_namesake=True)
    assert assess(settings, "lm", attempt).percent == 10
    shared, mistyped = unmatched_keys(settings, "lm", [attempt, replace(attempt, student="104")])
    assert "Use the id, '101' or '104'" in shared
    assert "Did you mean '101' (exampleada)?" in mistyped


def test_a_late_mark_without_a_time_costs_nothing_until_the_time_is_supplied():
    attempt = replace(ADA, marked_late=True)
    late = assess(course(), "lm", attempt)
    assert (late.percent, late.unknown) == (0, True)
    assert '"101" = YYYY-MM-DD HH:MM:SS under [lessons.lm.handed_in]' in late.note
    supplied = course('[lessons.lm.handed_in]\n"101" = 2027-03-14 19:00:00')
    assert assess(supplied, "lm", attempt).percent == 20
    assert assess(course(), "lm", ADA) == Lateness()


def test_a_clock_time_follows_a_corrected_time_zone():
    attempt = replace(ADA, handed_in=datetime(2027, 3, 13, 16, tzinfo=UTC), zone_assumed=True)
    assert assess(course(zone="Asia/Tokyo"), "lm", attempt).days == 0
    assert assess(course(zone="Asia/Tokyo"), "lm", replace(attempt, zone_assumed=False)).days == 1
