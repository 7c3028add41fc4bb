"""Taking in again: which attempt counts, and who is who."""

import os
import random
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from test_intake import BLANK, A, B, C, Classroom, contents, notebook

from betahat.classroom.history import current_attempts
from betahat.errors import BetahatError
from lms import (
    ADA,
    BOB,
    OTHER_ADA,
    Person,
    brightspace_name,
    canvas_name,
    download,
    moodle_name,
)


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)


def test_a_resubmission_counts_and_an_old_download_does_not_undo_it(room):
    room.give("1.zip", {canvas_name(ADA, 1): A, "bob.ipynb": A})
    room.give("3.zip", {canvas_name(ADA, 3): B, "bob.ipynb": B})
    assert contents(room.give("2.zip", {canvas_name(ADA, 2): C, "bob.ipynb": A})) == {
        "101": B,
        "bob": B,
    }
    assert room.warnings.count("this is an earlier attempt") == 2
    assert {A, B, C} <= {p.read_bytes() for p in (room.path / "attempts/lm/101").iterdir()}
    again = room.give("4.zip", {canvas_name(ADA, 4, late=True): A})["101"]
    assert (again.file.read_bytes(), again.marked_late) == (A, True)


def test_attempts_in_no_known_order_are_reported_until_one_is_given_alone(room):
    paths = [download(room.root / d, {"ada.ipynb": data}) for d, data in (("x", A), ("y", B))]
    assert "nothing shows which is the latest" in room.take(*paths)["ada"].problem
    assert contents(room.take(paths[1])) == contents(room.take(*paths)) == {"ada": B}


def test_a_file_named_after_a_student_settles_a_tie(room):
    files = {canvas_name(ADA, 1, "a.ipynb", True): A, canvas_name(ADA, 2, "b.ipynb", True): B}
    tied = room.give("in.zip", files)["101"]
    assert "save the right one as '101.ipynb'" in room.warnings
    room.give("fix", {"101.ipynb": A})
    settled = room.take(room.root / "in.zip")["101"]
    assert (settled.file.read_bytes(), settled.marked_late) == (A, True)
    assert (settled.lms, settled.name) == (tied.lms, "exampleada")


def test_what_the_exchange_collected_is_kept(room):
    submitted = room.path / "submitted"
    stamp = b"2027-03-01 10:00:00.000000 -0500"
    download(
        submitted / "ada/lm", {"The Lesson.ipynb": BLANK, "b.ipynb": A, "timestamp.txt": stamp}
    )
    download(submitted / "bob/lm", {"The Lesson.ipynb": C, "timestamp.txt": stamp})
    room.give("in", {"bob.ipynb": B})
    assert "never graded" in room.warnings
    attempts = room.take(submitted)
    assert contents(attempts) == {"ada": A, "bob": B}
    assert attempts["ada"].handed_in == datetime(2027, 3, 1, 15, tzinfo=UTC)
    kept = room.files()
    assert {BLANK, C, stamp} <= {data for path, data in kept.items() if path.parts[0] == "attempts"}
    assert room.take(submitted) == attempts and room.files() == kept
    download(submitted / "ada/lm", {"b.ipynb": A, "timestamp.txt": b"2027-03-02 10:00:00.0 UTC"})
    assert room.take(submitted)["ada"].handed_in == datetime(2027, 3, 2, 10, tzinfo=UTC)


def test_ids_are_safe_and_distinct(room):
    stems = ["ada", "Ada", "a (1)", "a [1]", "con", "=1+1", "x" * 150, "<b>'", "李明", "a."]
    attempts = room.give("in.zip", {f"{stem}.ipynb": notebook(stem) for stem in stems})
    assert sorted(attempt.name for attempt in attempts.values()) == sorted(stems)
    assert len({student.casefold() for student in attempts}) == len(stems)
    assert all(student.replace("-", "").isalnum() and len(student) < 80 for student in attempts)
    assert "con" not in attempts and "李明" in attempts


def test_moodle_students_are_known_again_and_namesakes_are_not_guessed(room):
    room.give("1.zip", {moodle_name(ADA): A, moodle_name(BOB): B})
    files = {moodle_name(p, 2): data for p, data in ((ADA, A), (BOB, B), (OTHER_ADA, C))}
    attempts = room.give("2.zip", files, "ci")
    assert contents(attempts) == {"ada-example-20101": A, "ada-example-20104": C, "bob-sample": B}
    assert 'may be one of: `ada-example`. If so, put that id as the "student" of' in room.warnings
    roster = room.path / "roster.json"
    roster.write_text(roster.read_text().replace("ada-example-20101", "ada-example"))
    attempts = room.take(room.root / "2.zip", lesson="ci")
    assert contents(attempts) == {"ada-example": A, "ada-example-20104": C, "bob-sample": B}
    assert not room.warnings and attempts["ada-example"].has_namesake
    assert current_attempts(room.path, "ci") == list(attempts.values())
    assert room.take(room.path / "submitted", lesson="ci") == attempts
    roster.write_text(roster.read_text().replace("ada-example-20104", "ada-example"))
    with pytest.raises(BetahatError, match="are two people"):
        room.take(room.root / "2.zip", lesson="ci")


class Killed(BaseException):
    pass


@pytest.mark.parametrize("seed", range(12))
def test_any_order_and_any_interruption_end_with_the_latest_attempts(tmp_path, monkeypatch, seed):
    rng = random.Random(seed)
    people = [Person("Test", f"Student{n}", 200 + n) for n in range(4)]
    paths, latest = [], {}
    for day in range(1, 4):
        files = {}
        for person in rng.sample(people, 3):
            time = datetime(2027, 3, day, 12)
            name = canvas_name(person, day) if seed % 2 else brightspace_name(person, time)
            files[name] = latest[str(person.id)] = rng.choice([A, B, C])
        paths.append(download(tmp_path / f"{day}.zip", files))
    calm, troubled = Classroom(tmp_path / "calm"), Classroom(tmp_path / "troubled")
    for path in rng.choices(paths, k=2) + rng.sample(paths, 3):
        calm.take(path)
        steps = iter(range(rng.randrange(9)))

        def replace_or_die(source, target, steps=steps, replace=os.replace):
            if next(steps, None) is None:
                raise Killed
            replace(source, target)

        with monkeypatch.context() as patch, suppress(Killed):
            patch.setattr(os, "replace", replace_or_die)
            troubled.take(path)
        troubled.take(path)
        assert troubled.files() == calm.files()
    assert contents({a.student: a for a in current_attempts(calm.path, "lm")}) == latest
