"""Taking in downloads: layouts, the choice of file, and limits."""

import hashlib
import stat
import struct
import tracemalloc
import zipfile
from datetime import UTC, datetime
from pathlib import Path

import pytest

from betahat.errors import BetahatError
from lms import (
    ADA,
    BOB,
    ZOE,
    blackboard_name,
    brightspace_name,
    canvas_name,
    download,
    moodle_name,
    zipped,
)
from term import notebook, work

MONDAY, TUESDAY = datetime(2027, 3, 1, 14, 5), datetime(2027, 3, 2, 9, 30)


A, B, C = work(1), work(2), work(3)
BLANK = notebook("lm", "# YOUR CODE HERE\n    raise NotImplementedError()", "YOUR ANSWER HERE")
OTHER_LESSON = work(1, lesson="ci").replace(b"answer()", b"interval()")


class Room:
    def __init__(self, term):
        self.term, self.root, self.path = term, term.root / "in", term.classroom

    def take(self, *paths):
        grades = self.term.grade(*paths)
        self.warnings = self.term.said.partition("Feedback pages")[0].strip()
        return {student: grade.attempt for student, grade in grades.items()}

    def give(self, name, files):
        return self.take(download(self.root / name, files))

    def contents(self, attempts):
        stored = self.path / "attempts/lm"
        return {who: a.file and (stored / a.file).read_bytes() for who, a in attempts.items()}


@pytest.fixture
def room(term):
    return Room(term)


LAYOUTS = {
    "canvas": ({canvas_name(ADA): A, canvas_name(ZOE, late=True): B}, "101", "103"),
    "canvas anonymous": (
        {"anon_k7Qp2_81_lm.ipynb": A, "LATE_anon_K7qp2_82_lm.ipynb": B},
        "anon-k7Qp2-" + hashlib.sha256(b"anon-k7Qp2").hexdigest()[:6],
        "anon-K7qp2",
    ),
    "moodle": ({moodle_name(ADA): A, moodle_name(ZOE, 1, "a/b"): B}, "ada-example", "zoe-o-tester"),
    "moodle flat and old": (
        {"Al_7_assignsubmission_file_x_1_2_y.ipynb": A, "Bo_8_assignsubmission_file_/x.ipynb": B},
        "al",
        "bo",
    ),
    "blackboard": (
        {
            blackboard_name(ADA, MONDAY): C,
            blackboard_name(ADA, TUESDAY): A,
            blackboard_name(BOB, MONDAY): B,
            "Lab_3_u101_attempt_2027-03-02-09-30-00.txt": b"Name: Ada Example (u101)\n",
        },
        "u101",
        "u102",
    ),
    "brightspace": (
        {
            brightspace_name(ADA, TUESDAY): A,
            brightspace_name(ADA, MONDAY): C,
            brightspace_name(BOB, MONDAY).replace("/", " - "): B,
            "index.html": b"<html>",
        },
        "101",
        "102",
    ),
    "canvas groups": (
        {"team_1_4101_88001_lm.ipynb": A, "team_2_LATE_4102_88002_3_4_lm.ipynb": B},
        "4101",
        "4102",
    ),
    "blackboard with numbered files": (
        {
            blackboard_name(p, MONDAY, f"lab_3_2027_{p.first}.ipynb"): x
            for p, x in ((ADA, A), (BOB, B))
        },
        "u101",
        "u102",
    ),
    "loose": ({"ada.ipynb": A, "Bob S.ipynb.txt": B, "notes.md": b"x"}, "ada", "Bob S"),
    "loose like canvas": (
        {"lab_3_2027_ada.ipynb": A, "lab_3_2027_bob.ipynb": B},
        "lab_3_2027_ada",
        "lab_3_2027_bob",
    ),
    "folders": ({"ada/lm_1_2_x.ipynb": A, "bob/deep/lm_1_2_x.ipynb": B}, "ada", "bob"),
    "zips": ({"ada.zip": zipped({"x.ipynb": A}), "bob.zip": zipped({"d/x": B})}, "ada", "bob"),
    "nbgrader": (
        {
            "ada/lm/x.ipynb": A,
            "ada/lm/timestamp.txt": b"2027-03-01 10:00:00.000000 UTC",
            "ada/ci/x.ipynb": C,
            "bob/lm/x.ipynb": B,
            "cy/ci/x.ipynb": C,
        },
        "ada",
        "bob",
    ),
    "download in a folder": (
        {"submissions.zip": zipped({canvas_name(ADA): A, canvas_name(BOB): B})},
        "101",
        "102",
    ),
}


@pytest.mark.parametrize("name, wrapper", [("in", ""), ("in.zip", ""), ("in.zip", "Week 3/")])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_is_read_mirrored_and_repeatable(room, layout, name, wrapper):
    files, first, second = LAYOUTS[layout]
    files = {wrapper + key: value for key, value in files.items()}
    files |= {"__MACOSX/._x.ipynb": b"", ".ipynb_checkpoints/x-checkpoint.ipynb": C}
    attempts = room.give(name, files)
    assert room.contents(attempts) == {first: A, second: B}
    assert attempts[first].digest == hashlib.sha256(A).hexdigest()
    assert (room.path / "submitted" / first / "lm" / "Least Squares.ipynb").read_bytes() == A
    before = room.term.files()
    assert room.take(room.root / name) == attempts
    assert room.take(room.path / "submitted") == attempts
    assert room.take(room.path / "submitted" / first / "lm") == {first: attempts[first]}
    assert room.term.files() == before
    assert not room.warnings


def test_times_come_only_from_the_download(room):
    files = {canvas_name(ADA, late=True): A, blackboard_name(BOB, MONDAY): B}
    attempts = room.give("in.zip", files | {brightspace_name(ZOE, MONDAY): C})
    assert (attempts["101"].handed_in, attempts["101"].marked_late) == (None, True)
    expected = datetime(2027, 3, 1, 19, 5, tzinfo=UTC)
    assert attempts["u102"].handed_in == attempts["103"].handed_in == expected
    stamp = room.path / "submitted/103/lm/timestamp.txt"
    assert stamp.read_text() == "2027-03-01 19:05:00.000000 UTC"


def test_single_files_and_unnamed_notebooks(room):
    folder = download(
        room.root / "in", {"ada.ipynb": A, canvas_name(BOB, 1, "w.zip"): zipped({"x": B})}
    )
    assert room.contents(room.take(*folder.iterdir())) == {"102": B, "ada": A}
    assert room.contents(room.give("cy.zip", {"Copy of Least Squares (1).ipynb": C})) == {"cy": C}
    assert room.contents(room.give("class", {"di/lm.ipynb": BLANK, "di/w.ipynb": C})) == {"di": C}


@pytest.mark.parametrize(
    "files, chosen, said",
    [
        (
            {"lm.ipynb": BLANK, "lm (1).ipynb.json": A, "a.pdf": b"%PDF"},
            A,
            "ignored `a.pdf` and `lm.ipynb`",
        ),
        (
            {
                "a.ipynb": notebook("lm", "pass", "Words.").replace(b"def answer", b"def other"),
                "b.ipynb": A,
            },
            A,
            "has the most answers",
        ),
        ({"a.ipynb": OTHER_LESSON, "b.ipynb": BLANK}, BLANK, "ignored `a.ipynb`"),
        ({"a.ipynb": A, "b.ipynb": A}, A, "ignored `b.ipynb`"),
        ({"a.ipynb": A, "lm.betahat": b"{}", "a-checkpoint.ipynb": B}, A, ""),
        ({"w.zip": zipped({"../../a.ipynb": A, "w/lm.betahat": b"{}"})}, A, ""),
        ({"a.ipynb": BLANK, "b.ipynb": A[:9]}, A[:9], "Took `b.ipynb`"),
        ({"a.pdf": b"%PDF"}, b"%PDF", ""),
        ({"a.ipynb": b""}, b"", ""),
        ({"a.ipynb": A, "b.ipynb": B}, None, "`a.ipynb` and `b.ipynb` are different notebooks"),
        (
            {"a.ipynb": BLANK, "b.ipynb": b" " * 2**21},
            None,
            "b.ipynb is 2.1 MB, over the limit of 1",
        ),
        ({"w.zip": zipped({"a.ipynb": b" " * 2**24})}, None, "limits.zip_mb"),
        ({"w.zip": b"PK"}, None, "w.zip is not a whole zip"),
        ({"lm.betahat": b"{}"}, None, "No notebook"),
    ],
)
def test_the_file_is_chosen_by_content(room, files, chosen, said):
    sent = {canvas_name(ADA, n, name): data for n, (name, data) in enumerate(files.items(), 1)}
    attempts = room.give("in.zip", sent | {canvas_name(BOB): B})
    assert room.contents(attempts) == {"101": chosen, "102": B}
    told = attempts["101"].problem or " ".join(attempts["101"].notes)
    assert said in told and bool(told) == bool(said)


def test_a_text_entry_is_nothing_to_grade(room):
    files = {"exampleada_101_text.html": b"hi", "Bo_8_assignsubmission_onlinetext/o.html": b"hi"}
    attempts = room.give("in.zip", files | {canvas_name(ZOE): A})
    assert {attempts[who].problem for who in ("101", "bo")} == {
        "Only a text entry or a link was handed in."
    }


def test_links_are_not_followed(room):
    folder = download(room.root / "in", {"ada.ipynb": A})
    (folder / "bob.ipynb").symlink_to(folder / "ada.ipynb")
    link = zipfile.ZipInfo("x.ipynb")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    with zipfile.ZipFile(folder / "cy.zip", "w") as archive:
        archive.writestr(link, "ada.ipynb")
    attempts = room.take(folder)
    assert room.contents(attempts) == {"ada": A, "bob": None, "cy": None}
    assert "is a link" in attempts["bob"].problem and "is a link" in attempts["cy"].problem


def test_a_header_that_understates_the_size_costs_no_memory(room):
    packed = bytearray(zipped({"ada.ipynb": b" " * 30_000_000, "bob.ipynb": B}))
    struct.pack_into("<I", packed, packed.index(b"PK\x01\x02") + 24, 100)
    download(room.root, {"in.zip": bytes(packed)})
    tracemalloc.start()
    attempts = room.take(room.root / "in.zip")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert room.contents(attempts) == {"ada": None, "bob": B}
    assert "damaged" in attempts["ada"].problem and peak < 10_000_000


@pytest.mark.parametrize(
    "content, said",
    [
        (zipped({"ada.ipynb": A})[:-9], "not a whole zip"),
        (zipped({f"{n}.ipynb": A for n in range(51)}), "51 entries, over the limit of 50"),
        (zipped({"ada.ipynb": b" " * 2**24}), "16.78 MB, over the limit of 8 MB"),
        (None, "There is no file or folder"),
    ],
    ids=["cut", "entries", "size", "missing"],
)
def test_bad_input_is_refused_before_anything_is_written(room, content, said):
    before = room.term.files()
    if content:
        download(room.root, {"bad.zip": content})
    with pytest.raises(BetahatError, match=said):
        room.take(download(room.root / "good", {"ada.ipynb": A}), room.root / "bad.zip")
    assert room.term.files() == {**before, Path(".lock"): b""}


def test_a_folder_without_submissions_is_refused(room):
    with pytest.raises(BetahatError, match="Found no submission for lm"):
        room.give("in", {"notes.md": b"x"})


@pytest.mark.parametrize(
    ("files", "said"),
    [
        (
            {
                canvas_name(ADA, 2): OTHER_LESSON,
                canvas_name(BOB, 2): OTHER_LESSON,
                canvas_name(ZOE): B,
            },
            "not hold work",
        ),
        ({canvas_name(p, 2, "essay.pdf"): b"%PDF" for p in (ADA, BOB)}, "not hold work"),
        ({"Least Squares.ipynb": BLANK, "lm.betahat": b""}, "Whose is 'lm'"),
    ],
)
def test_a_download_of_something_else_is_refused_before_anything_is_stored(room, files, said):
    room.give("right.zip", {canvas_name(ADA): A})
    before = room.term.files()
    with pytest.raises(BetahatError, match=said):
        room.give("lm.zip", files)
    assert room.term.files() == before


def test_a_notebook_with_the_hand_outs_name_needs_its_owner(term):
    for student, content in (("ada", A), ("bob", B)):
        path = term.file("Least Squares.ipynb", content)
        with pytest.raises(BetahatError, match="Whose is"):
            term.grade(path)
        term.grade(path, student=student)
    assert term.scores() == {"ada": 1, "bob": 2}


def test_folders_with_two_notebooks_of_one_assignment_are_students(room):
    files = {
        f"{who}/{name}.ipynb": data
        for who, mine in (("ada", A), ("bob", B))
        for name, data in (("Least Squares", mine), ("problem2", OTHER_LESSON))
    }
    folder = download(room.root / "class", files)
    assert room.contents(room.take(*folder.iterdir())) == {"ada": A, "bob": B}


def test_the_ids_are_safe_and_distinct(room):
    stems = ["ada", "Ada", "a (1)", "a [1]", "con", "=1+1", "x" * 150, "<b>'", "李明", "a."]
    attempts = room.give("in.zip", {f"{stem}.ipynb": work(n) for n, stem in enumerate(stems)})
    assert sorted(attempt.name for attempt in attempts.values()) == sorted(stems)
    assert len({student.casefold() for student in attempts}) == len(stems)
    assert all(student.replace("-", "").isalnum() and len(student) < 80 for student in attempts)
    assert "con" not in attempts and "李明" in attempts
