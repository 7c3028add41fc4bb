"""Writing grades: the plain CSV, the LMS's own sheets and the feedback zip."""

import csv
import io
import zipfile
from dataclasses import replace
from datetime import datetime

import pytest

from betahat.classroom.filing import take_in
from betahat.classroom.grades import Grade, GradeStatus
from betahat.classroom.history import current_attempts
from betahat.classroom.lateness import assess
from betahat.course.settings import Settings
from betahat.errors import BetahatError
from betahat.intake.times import clock_time
from betahat.output.export import fill_sheet, take_times, write_feedback_zip, write_plain
from lms import (
    ADA,
    BOB,
    OTHER_ADA,
    ZOE,
    brightspace_name,
    canvas_name,
    canvas_sheet,
    download,
    moodle_name,
    moodle_sheet,
)

SETTINGS = Settings.model_validate(
    {
        "format": 1,
        "late": {"percent_per_day": 10},
        "lessons": {
            "lm": {"notebook": "lm.ipynb", "due": "2027-03-01 17:00:00"},
            "ci": {"notebook": "ci.ipynb"},
        },
    }
)
TITLES = {"lm": "Least Squares", "ci": "Intervals"}
EARLY, LATE = datetime(2027, 3, 1, 9), datetime(2027, 3, 2, 18)
PEOPLE = [ADA, BOB, ZOE, OTHER_ADA]


def graded(root, files, lesson="lm"):
    """Each file holds its own mark out of 20, or a status."""
    files = {name: str(mark).encode() for name, mark in files.items()}
    take_in(root / "classroom", lesson, [download(root / "in.zip", files)], SETTINGS, len)
    return grades_of(root, lesson)


def grades_of(root, lesson="lm"):
    rows = []
    for attempt in current_attempts(root / "classroom", lesson):
        mark, late = attempt.file.read_text(), assess(SETTINGS, lesson, attempt)
        status, earned = ("graded", float(mark)) if mark[0].isdigit() else (mark, 1.0)
        score = earned * (1 - late.percent / 100)
        rows.append(Grade(lesson, attempt, GradeStatus(status), earned, 20, late, score))
    return rows


def fill(root, rows, text, lessons=("lm",), column=None):
    sheet, out = root / "sheet.csv", root / "out.csv"
    sheet.write_bytes(text if isinstance(text, bytes) else text.encode())
    result = fill_sheet(rows, lessons, TITLES, sheet, column, out, SETTINGS)
    return result, out.read_bytes().decode()


def resaved(text, delimiter, order=1, **dialect):
    out = io.StringIO()
    rows = (row[::order] for row in csv.reader(io.StringIO(text)))
    csv.writer(out, delimiter=delimiter, **dialect).writerows(rows)
    return out.getvalue()


def test_the_plain_sheet_scores_only_finished_work(tmp_path):
    rows = graded(tmp_path, {brightspace_name(ADA, LATE): 15, "bob.ipynb": "needs-review"})
    rows += graded(tmp_path, {"bob.ipynb": 0}, "ci")
    rows[0] = replace(rows[0], attempt=replace(rows[0].attempt, name="=1+1"))
    result = write_plain(rows, ["lm", "ci"], tmp_path / "out.csv")
    table = list(csv.reader(io.StringIO((tmp_path / "out.csv").read_text())))
    assert [row[:9] for row in table[1:]] == [
        ["101", "'=1+1", "lm", "graded", "12", "20", "15", "2", "20"],
        ["101", "'=1+1", "ci", "absent", "", "20", "", "", ""],
        ["bob", "bob", "lm", "needs-review", "", "20", "", "0", "0"],
        ["bob", "bob", "ci", "graded", "0", "20", "0", "0", "0"],
    ]
    assert (result.written, result.blank) == (
        2,
        ["ci: =1+1 (101): absent", "lm: bob: needs-review"],
    )


FORMS = {
    "as downloaded": lambda text: text,
    "bom and crlf": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "semicolons": lambda text: resaved(text, ";").replace(".", ","),
    "tabs": lambda text: resaved(text, "\t"),
    "all quoted": lambda text: resaved(text, ",", quoting=csv.QUOTE_ALL).replace(".", ","),
    "columns reversed": lambda text: resaved(text, ",", order=-1),
    "title and empty rows": lambda text: "Grades\n\n" + text.replace("\n", "\n,,,\n").rstrip(),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_a_canvas_sheet_is_scaled_and_otherwise_intact(tmp_path, form):
    files = {canvas_name(ADA, late=True): 15, canvas_name(BOB): 20, canvas_name(ZOE): "unreadable"}
    rows = graded(tmp_path, files | {"stranger.ipynb": 5})
    maxima, before = {"Lab 3: least squares": 10, "Quiz": 5}, {BOB: "EX", ZOE: "3"}
    result, text = fill(tmp_path, rows, form(canvas_sheet(PEOPLE, maxima, before)))
    assert text == form(canvas_sheet(PEOPLE, maxima, before | {ADA: "7.50"}))
    assert result.written == 1
    assert result.blank == [
        "lm: Sample, Bob (102): excused in the sheet",
        "lm: O'Testér, Zoë (103): unreadable; the sheet's 3 stays",
        "lm: Example, Ada (104): absent",
        "lm: stranger: graded, but not in sheet.csv",
    ]
    assert "lm: exampleada (101): Marked late" in result.warnings[-1]


def test_lessons_find_their_columns_and_loose_files_their_logins(tmp_path):
    rows = graded(tmp_path, {canvas_name(ADA): 10}) + graded(tmp_path, {"U102.ipynb": 5}, "ci")
    sheet = canvas_sheet([ADA, BOB], {"Least Squares": 100, "Intervals": 8, "Quiz": 2}, {ADA: "4"})
    result, text = fill(tmp_path, rows, sheet, ["lm", "ci"])
    assert [row[4:7] for row in csv.reader(io.StringIO(text))][2:] == [
        ["50.00", "", ""],
        ["", "2.00", ""],
    ]
    assert result.warnings == ["lm: Example, Ada (101): the sheet's 4 becomes 50.00."]
    assert "u101,A,4,,1.00," in fill(tmp_path, rows, sheet, column="quiz")[1]


SHEET = canvas_sheet([ADA], {"Least Squares": 10})


@pytest.mark.parametrize(
    "sheet, said",
    [
        (canvas_sheet([ADA], {"Quiz": 1}), r"no column for lm.*'Quiz \(5501\)'"),
        (canvas_sheet([ADA], {"lm": 1, "LM": 1}), "does not show which column"),
        (canvas_sheet([ADA, ADA], {"lm": 1}), "lines 3 and 4 are the same student"),
        (SHEET.replace("10.00", '"1,000"'), "line 2: '1,000'"),
        (SHEET.replace("Points Possible", ""), "no 'Points Possible' row"),
        (SHEET.encode("utf-16"), "not UTF-8"),
        ("name,mark\n", "neither a Canvas gradebook"),
    ],
)
def test_an_unclear_sheet_is_refused(tmp_path, sheet, said):
    with pytest.raises(BetahatError, match=said):
        fill(tmp_path, graded(tmp_path, {canvas_name(ADA): 10}), sheet)
    assert not (tmp_path / "out.csv").exists()


def test_a_moodle_worksheet_gives_times_and_takes_grades(tmp_path):
    graded(tmp_path, {moodle_name(ADA): 15, moodle_name(OTHER_ADA): 10})
    other = graded(tmp_path, {moodle_name(ADA, 2): 1}, "ci")
    sheet = moodle_sheet({ADA: LATE, BOB: None, OTHER_ADA: EARLY})
    for text in (sheet, moodle_sheet({ADA: EARLY})):  # The older one changes nothing.
        download(tmp_path, {"times.csv": text.encode()})
        assert take_times(tmp_path / "classroom", "lm", tmp_path / "times.csv", SETTINGS) == []
    rows = graded(tmp_path, {moodle_name(ADA): 15})
    result, text = fill(tmp_path, rows + other, sheet, ["ci", "lm"])
    assert [row[4] for row in csv.reader(io.StringIO(text))] == ["Grade", "60.00", "", "50.00"]
    assert text.replace("60.00", "").replace("50.00", "") == sheet
    assert result.blank == ["lm: Bob Sample (10102): absent"]
    with pytest.raises(BetahatError, match="cannot be matched to one lesson"):
        fill(tmp_path, other, sheet, ["ci"])


def test_a_translated_worksheet_needs_only_its_column_named(tmp_path):
    rows = graded(tmp_path, {moodle_name(ADA): 15})
    sheet = "ID;Name;Status;Bewertung;Bestwertung;Datum\nTeilnehmer/in10101;Ada;;{};10,00;-\n"
    assert fill(tmp_path, rows, sheet.format(""), column="Bewertung")[1] == sheet.format("7,50")
    warnings = take_times(tmp_path / "classroom", "lm", tmp_path / "sheet.csv", SETTINGS)
    assert "nobody counts as late" in warnings[-1]


@pytest.mark.parametrize(
    "text, day",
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


def test_feedback_is_named_as_each_lms_takes_it_back(tmp_path):
    files = {canvas_name(ADA, late=True): 1, moodle_name(BOB): 2, brightspace_name(ZOE, EARLY): 3}
    rows = graded(tmp_path, files | {"cy.ipynb": 4, "di.ipynb": "not-graded"})
    write_feedback_zip(rows, lambda row: b"%d" % row.earned, tmp_path / "out.zip")
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == {
            "exampleada_LATE_101_10101_feedback.html": b"1",
            "Bob Sample_10102_assignsubmission_file_/feedback.html": b"2",
            "103-900 - Zoë O'Testér - Mar 1, 2027 900 AM/feedback.html": b"3",
            "cy.html": b"4",
        }
