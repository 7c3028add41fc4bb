"""Other people's files are never touched, and a damaged file of ours is named with its remedy."""

import shutil
import subprocess

import pytest
from nbgrader.api import Gradebook

from betahat.cli.terminal import Terminal
from betahat.course.folder import Course
from betahat.errors import BetahatError
from betahat.workflows import batch
from betahat.workflows.grade import grade_class
from driving import with_cells

NOTEBOOK = "Implementing Linear Regression.ipynb"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.ipynb")}


@pytest.fixture
def nbgraders_own(course):
    """A classroom that nbgrader made, with two notebooks in source/ps1."""
    shutil.rmtree(course.classroom)
    subprocess.run(["nbgrader", "quickstart", "classroom"], cwd=course.root, check=True)
    assert len(contents(course.classroom / "source/ps1")) == 2
    subprocess.run(["nbgrader", "generate_assignment", "ps1"], cwd=course.classroom, check=True)
    shutil.copytree(course.classroom / "source/ps1", course.root / "notebooks/ps1")
    return course


def add_lesson(course, name):
    with (course.root / "course.toml").open("a") as settings:
        settings.write(f'\n[lessons.{name}]\nnotebook = "notebooks/ps1/problem1.ipynb"\n')


def test_nbgraders_own_assignment_is_never_replaced(nbgraders_own):
    course, before = nbgraders_own, contents(nbgraders_own.classroom)
    add_lesson(course, "ps1")
    assert "betahat did not" in course.run("release", "ps1", succeeds=False).stderr
    assert contents(course.classroom) == before

    course.edit("course.toml", "[lessons.ps1]", "[lessons.first]")
    assert "unconfined" in course.run("release", "first").stderr
    assert course.grade(course.hand_in({"ada": course.solved("first")}), lesson="first")["ada"][
        "score"
    ]
    assert contents(course.classroom).items() >= before.items()
    with Gradebook(f"sqlite:///{course.classroom / 'gradebook.db'}") as gradebook:
        assert {assignment.name for assignment in gradebook.assignments} == {"ps1", "first"}


def test_a_renamed_notebook_replaces_ours_and_leaves_the_instructors(course):
    source = course.classroom / "source/lm"
    (source / "notes.ipynb").write_text("{}")
    (course.root / "notebooks/3-lm" / NOTEBOOK).rename(course.root / "notebooks/3-lm/New.ipynb")
    course.edit("course.toml", NOTEBOOK, "New.ipynb")
    course.run("release", "lm")
    assert sorted(path.name for path in contents(source)) == ["New.ipynb", "notes.ipynb"]

    course.edit("classroom/source/lm/New.ipynb", "What should a car cost", "My own words")
    assert "was changed since" in course.run("release", "lm", succeeds=False).stderr
    assert "My own words" in (source / "New.ipynb").read_text("utf-8")


@pytest.mark.parametrize("name", ["lm.json", "lm.betahat"])
def test_a_key_file_cut_short_gets_one_line_whose_remedy_works(course, name):
    path, work = course.classroom / "keys" / name, course.hand_in({"ada": course.solved()})
    path.write_bytes(path.read_bytes()[:900])
    (line,) = course.run("grade", "lm", work, succeeds=False).stderr.splitlines()
    assert f"{name} is damaged. Run `betahat release lm`" in line
    course.run("release", "lm")
    assert course.grade(work)["ada"]["score"] == 17


def test_an_unexpected_exception_stops_only_its_own_submission(course, monkeypatch):
    grade_notebook, scores = batch.grade_notebook, {}

    def faulty(data, *rest):
        return 1 / 0 if b"unlucky" in data else grade_notebook(data, *rest)

    def show(manifest, grades):
        scores.update({grade.holder.id: grade.score for grade in grades})

    monkeypatch.setattr(batch, "grade_notebook", faulty)
    work = {"ada": with_cells(course.solved(), "unlucky = 1"), "bob": course.solved()}
    with pytest.raises(BetahatError, match="ada was not graded: ZeroDivisionError"):
        grade_class(Course.at(course.root), "lm", [course.hand_in(work)], Terminal(), show)
    assert scores == {"ada": None, "bob": 17}
    assert course.grade()["ada"]["score"] == 17
