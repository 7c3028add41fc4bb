"""Hand-outs on Colab's versions and on the newest, each graded on the other.

uv finds each Python on the PATH, or downloads it. Run with `pytest -m environments`.
"""

import json
import shutil

import pytest
from environments import bare, environment, run, uv

from betahat.course.folder import Course
from betahat.course.lessons import load_lesson
from betahat.course.samples import as_typed
from driving import REPOSITORY, as_bytes, code, position, shown

pytestmark = pytest.mark.environments

LESSONS = list(Course.at(REPOSITORY).settings.lessons)
PYTHONS = {"colab": "3.13", "newest": "3.15"}
STUDENTS = {
    "colab": "numpy==2.1.3 pandas==2.2.3 scikit-learn==1.6.1 matplotlib==3.10.0 ipython==7.34.0 "
    "ipykernel==6.17.1 jupyter_client==7.4.9 ipywidgets==7.7.1 scipy==1.16.3 tqdm",
    "newest": "numpy pandas scikit-learn matplotlib ipykernel ipywidgets",
}
GRADERS = {"colab": f"{REPOSITORY}[colab]", "newest": str(REPOSITORY)}
# Runs notebooks one after another in one kernel, and saves each with its outputs.
RUN_ALL = """
import importlib.util, json, nbclient, nbformat, pathlib, sys
assert not any(map(importlib.util.find_spec, ["betahat", "nbgrader"]))
skipped, *paths = sys.argv[1:]
notebooks = [nbformat.read(path, 4) for path in paths]
joined = nbformat.v4.new_notebook()
joined.cells = [c for n in notebooks for c in [nbformat.v4.new_code_cell("%reset -f"), *n.cells]]
nbclient.execute(joined, skip_cells_with_tag=skipped, timeout=300, store_widget_state=False)
for path, notebook in zip(paths, notebooks):
    pathlib.Path(path).write_text(json.dumps(notebook))
"""
MOVE_EVERY_SLIDER = """
import gc, ipywidgets
for panel in [p for p in gc.get_objects() if isinstance(p, ipywidgets.VBox)]:
    slider, picture = panel.children[0], panel.children[-2]
    before = picture.value
    slider.index = 0 if slider.index else len(slider.options) - 1
    assert picture.value != before
    panel.close()
"""
FIT = "return np.linalg.pinv(design_matrix(X)) @ y"
# Each works on Colab's versions, and fails on the newest.
ONLY_ON_COLAB = {
    "one-by-one": "e = np.ones((3, 1)); float(e.T @ e)",
    "in-place": "r = y.astype(float).copy().values; r -= 1",
    "progress-bar": "from tqdm import tqdm",
    "by-position": "X.mean()[0]",
}


@pytest.fixture(scope="session")
def installed(made_once):
    def get(who, stack):
        packages = [GRADERS[stack]] if who == "grader" else ["nbclient", *STUDENTS[stack].split()]
        name = f"{who}-{stack}"
        return made_once(name, lambda to: environment(to, *packages, python=PYTHONS[stack])) / "bin"

    return get


def run_all(programs, folder, notebooks, figures):
    folder.mkdir(exist_ok=True)
    paths = {name: folder / f"{name}.ipynb" for name in notebooks}
    for name, path in paths.items():
        path.write_bytes(as_bytes(notebooks[name]))
    skipped = "never" if figures else "skip-execution"
    run(
        programs / "python", "-c", RUN_ALL, skipped, *paths.values(), cwd=folder, env=bare(programs)
    )
    return {name: json.loads(path.read_bytes()) for name, path in paths.items()}


def up_to_check(notebook, exercise):
    *before, check = notebook["cells"][: position(notebook, f"{exercise}-check") + 1]
    needed = [c for c in before if c["cell_type"] == "code" and "lesson.check(" not in c["source"]]
    return notebook | {"cells": [*needed, check]}


def without_summary(notebook):
    is_closing = ("lesson.summary()", "lesson.check_saved()")
    cells = [c for c in notebook["cells"] if not any(words in c["source"] for words in is_closing)]
    return notebook | {"cells": cells}


def grade(programs, course, lesson, folder):
    command = [programs / "betahat", "grade", lesson, folder, "--json"]
    entries = json.loads(run(*command, cwd=course.root, env=bare(programs)))["submissions"]
    return {entry["student"]: {e["name"]: e for e in entry["exercises"]} for entry in entries}


@pytest.mark.parametrize("name", LESSONS)
@pytest.mark.parametrize("stack", STUDENTS)
def test_blank_and_solved_every_cell_runs_and_every_slider_moves(
    installed, released, tmp_path, stack, name
):
    solved = released.solved(name)
    solved["cells"].append(code(MOVE_EVERY_SLIDER) | {"id": "sliders"})
    work = {"blank": without_summary(released.blank(name)), "solved": solved}
    ran = run_all(installed("student", stack), tmp_path, work, figures=True)
    outputs = [o for n in ran.values() for cell in n["cells"] for o in cell.get("outputs", [])]
    assert not [o["text"] for o in outputs if o.get("name") == "stderr"]
    assert any("This cell needs your" in text for text in shown(ran["blank"]))
    texts = shown(ran["solved"])
    assert not [text for text in texts if text.startswith("Waiting")]
    assert sum(text.startswith("[Figure: ") for text in texts) >= 4
    assert any("Every check passes" in text for text in texts)


@pytest.mark.parametrize(("stack", "other"), [("colab", "newest"), ("newest", "colab")])
def test_every_right_variant_checked_on_one_has_full_marks_on_the_other(
    installed, course, tmp_path, stack, other
):
    work = {}
    for name in LESSONS:
        lesson = load_lesson(Course.at(course.root), name)
        for variant in (sample for sample in lesson.samples if not sample.message):
            exercise = variant.exercise
            notebook = course.solved(
                name, **{exercise: as_typed(lesson, exercise, variant.function)}
            )
            work[f"{name}.{exercise}.{variant.name}"] = up_to_check(notebook, exercise)
    ran = run_all(installed("student", stack), tmp_path, work, figures=False)
    for student, notebook in ran.items():
        assert ": correct. " in shown(notebook)[-1], student
    for name in LESSONS:
        (tmp_path / name).mkdir()
        for path in tmp_path.glob(f"{name}.*.ipynb"):
            shutil.move(path, tmp_path / name)
        for student, exercises in grade(
            installed("grader", other), course, name, tmp_path / name
        ).items():
            exercise = exercises[student.split(".")[1]]
            assert exercise["score"] == exercise["max_score"], student


def test_code_that_runs_only_on_colab_is_warned_of_held_and_then_graded_on_its_versions(
    installed, course, tmp_path
):
    lines = ONLY_ON_COLAB | {"quotes": 'print(f"fitting {", ".join(X.columns)}")'}
    work = {
        who: without_summary(course.solved(lm=f"def lm(X, y):\n    {line}\n    {FIT}"))
        for who, line in lines.items()
    }
    ran = run_all(installed("student", "colab"), tmp_path, work, figures=False)
    said = {
        who: shown({"cells": [n["cells"][position(n, "lm-check")]]})[0] for who, n in ran.items()
    }
    assert all(text.startswith("lm: correct.") for text in said.values())
    assert "may fail on newer libraries" in said["one-by-one"]
    assert "may fail on newer libraries" in said["by-position"]

    grades = grade(installed("grader", "newest"), course, "lm", tmp_path)
    assert {who: grades[who]["lm"]["score"] for who in ONLY_ON_COLAB} == dict.fromkeys(
        ONLY_ON_COLAB
    )
    grades = grade(installed("grader", "colab"), course, "lm", "--again")
    assert {exercises["lm"]["score"] for exercises in grades.values()} == {5}


def test_syntax_that_is_too_new_for_the_grader_is_pointed_out(installed):
    script = """
import sys; sys.path.insert(0, sys.argv[1])
from betahat.notebook.new_syntax import syntax_caution
for line in sys.argv[2:]: print(bool(syntax_caution(line, (3, 11))))
"""
    too_new = ['f"{", ".join(a)}"', "f'{\"\\n\".join(a)}'", "def f[T](x: T): pass", "f'{x:{'>'}3}'"]
    fine = ["f'{a[\"b\"]:.{n}f}\\n'", "f'''{a['b']}'''", "%time 1"]
    python = installed("student", "colab") / "python"
    said = run(python, "-c", script, REPOSITORY / "autograder", *too_new, *fine).split()
    assert said == ["True"] * len(too_new) + ["False"] * len(fine)


def test_an_old_python_is_told_the_version_that_it_needs(released, tmp_path):
    blank = released.blank()
    cell = blank["cells"][position(blank, "support")]["source"]
    (tmp_path / "cell").write_text(cell)
    script = "try: exec(open('cell').read())\nexcept Exception as e: print(e._render_traceback_())"
    uv("venv", "--python", "3.9", tmp_path / "old")
    said = run(tmp_path / "old/bin/python", "-c", script, cwd=tmp_path)
    assert "This lesson needs Python 3.11 or later, and this is 3.9" in said
