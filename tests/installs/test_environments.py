"""Installed elsewhere, and hand-outs where betahat is not. Run with `pytest -m environments`."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

from betahat.course.folder import Course
from betahat.course.lessons import load_lesson
from betahat.course.samples import as_typed
from driving import REPOSITORY, as_bytes, with_cells

pytestmark = pytest.mark.environments

LESSONS = list(Course.at(REPOSITORY).settings.lessons)
STACKS = {
    "current": ["numpy", "pandas", "scikit-learn", "matplotlib"],
    "older": ["numpy==2.0.*", "pandas==2.2.*", "scikit-learn==1.6.*", "matplotlib==3.9.*"],
}
# Checks each answer with nothing but a hand-out's support file.
CHECK_ANSWERS = """
import json, sys
from pathlib import Path
lesson, solutions, answers = json.load(sys.stdin)
sys.path.insert(0, lesson)
import betahat
from betahat.checker.checker import Checker, LocalAnswers
from betahat.checker.bundle import Bundle
assert lesson in betahat.__file__
bundle, verdicts = Bundle.read(Path(lesson)), {}
for label, name, source in answers:
    exec(solutions + source, namespace := {})
    verdict = Checker(bundle, LocalAnswers(bundle, namespace)).public_verdict(name)
    verdicts[label] = verdict.mistake, verdict.credit
print(json.dumps(verdicts))
"""
RUN_NOTEBOOK = """
import importlib.util, nbclient, nbformat, sys
assert not any(map(importlib.util.find_spec, ["betahat", "nbgrader", "ipywidgets"]))
notebook = nbclient.execute(nbformat.read(sys.argv[1], 4), skip_cells_with_tag="never")
for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
    print(output.get("name"), output.get("data", {}).get("text/plain", ""))
"""


def run(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def uv(*arguments):
    run(sys.executable, "-m", "uv", *arguments)


def environment(folder, *packages, python=sys.executable):
    uv("venv", "--python", python, folder)
    uv("pip", "install", "--python", folder / "bin/python", *packages)
    return folder / "bin"


def bare(programs):
    """Free to cache bytecode, and with no way back to this environment."""
    return {
        "PATH": f"{programs}:{os.defpath}",
        "HOME": str(programs.parent),
        "OMP_NUM_THREADS": "1",
    }


@pytest.mark.parametrize("stack", STACKS)
def test_hand_outs_give_the_same_verdicts_with_nothing_installed(released, tmp_path, stack):
    programs = environment(tmp_path / "venv", "ipykernel", "nbclient", *STACKS[stack])
    python, options = programs / "python", {"cwd": tmp_path, "env": bare(programs)}
    for name in LESSONS:
        zipfile.ZipFile(released.classroom / "handouts" / f"{name}.zip").extractall(tmp_path)
        lesson = load_lesson(Course.at(released.root), name)
        solutions = zipfile.ZipFile(released.classroom / f"keys/{name}.betahat").read("solution.py")
        answers = [
            (s.name, s.exercise, as_typed(lesson, s.exercise, s.function)) for s in lesson.samples
        ]
        job = json.dumps([f"{name}.betahat", f"{solutions.decode()}\n", answers])
        verdicts = json.loads(run(python, "-c", CHECK_ANSWERS, input=job, **options))
        assert verdicts == {s.name: [s.name * bool(s.message), s.credit] for s in lesson.samples}
    for name in LESSONS if stack == "older" else ["lm"]:
        notebook = tmp_path / Course.at(released.root).notebook(name).name
        notebook.write_bytes(as_bytes(released.solved(name)))
        shown = run(python, "-c", RUN_NOTEBOOK, notebook, **options)
        assert shown.count("Every check passes") == 2, name
        assert "Waiting" not in shown, name
        assert "stderr" not in shown, name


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
