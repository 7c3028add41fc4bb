"""Installed from a wheel and from a git URL. Run with `pytest -m environments`."""

import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

import pytest
from environments import bare, environment, run, uv

from betahat.course.folder import Course
from driving import REPOSITORY, as_bytes, with_cells

pytestmark = pytest.mark.environments

LESSONS = list(Course.at(REPOSITORY).settings.lessons)


@pytest.fixture
def open_folder():
    """One that an ordinary user can enter, which pytest's own are not."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        yield Path(folder)


def test_installed_from_a_wheel_inside_the_course_and_run_by_an_ordinary_user(
    released, open_folder
):
    is_root = os.geteuid() == 0
    uv("build", "--wheel", "--out-dir", open_folder / "dist", REPOSITORY)
    # Root's own Python may be out of an ordinary user's reach.
    python = shutil.which("python3", path="/usr/bin") if is_root else sys.executable
    course = open_folder / "course"
    wheel = next(open_folder.glob("dist/*.whl"))
    programs = environment(course / ".venv", wheel, "--link-mode=copy", python=python)
    (copy,) = course.glob(".venv/lib/*/site-packages/betahat/packaged/solutions/lm/solution.py")
    probes = [f"open({str(path)!r}).read()" for path in (copy, course / "course.toml")]
    (open_folder / "ada.ipynb").write_bytes(
        as_bytes(with_cells(released.solved(), *probes, "import xml.dom"))
    )
    if is_root:
        run("chown", "-R", "65534", open_folder)
    user = {"user": 65534, "group": 65534, "extra_groups": []} if is_root else {}

    def betahat(*arguments, cwd=open_folder):
        return run(programs / "betahat", *arguments, cwd=cwd, env=bare(programs), **user)

    assert "lm: 30 graded" in betahat("demo")
    betahat("init", "copy")
    run("sh", "-c", "mv copy/* course/", cwd=open_folder)
    (entry,) = json.loads(betahat("grade", "lm", "../ada.ipynb", "--json", cwd=course))[
        "submissions"
    ]
    assert entry["score"] == 17
    assert ["PermissionError" in note for note in entry["notes"]] == [True, True]


def test_installed_from_a_git_url(tmp_path):
    programs = environment(tmp_path / "venv", f"git+{REPOSITORY.as_uri()}")
    options = {"cwd": tmp_path, "env": bare(programs)}
    assert "lm: 30 graded" in run(programs / "betahat", "demo", **options)
    run(programs / "betahat", "init", "course", **options)
    run(programs / "betahat", "learn", "--no-lab", **options)
    assert len(list(tmp_path.glob("course/notebooks/*/*.ipynb"))) == len(LESSONS)
    assert len(list(tmp_path.glob("betahat-workspace/*/*.ipynb"))) == len(LESSONS)
