"""What every lesson must be: complete, fair, runnable, and silent about its answers."""

import ast
import json
import os
import zipfile

import nbclient
import nbformat
import pytest

from betahat.course import recording
from betahat.course.authoring import Guess, Written
from betahat.course.bundles import solution_cells
from betahat.course.folder import Course
from betahat.course.lessons import load_lesson
from driving import REPOSITORY

COURSE = Course.at(REPOSITORY)
SEEDS = range(1, 1 + int(os.environ.get("BETAHAT_SEEDS", 2)))
MUCH_CATALOGUED = {"lm": ["lm"], "categorical": ["lm"], "ridge-lasso": ["ridge", "lasso"]}


@pytest.fixture(params=list(COURSE.settings.lessons))
def lesson(request):
    return load_lesson(COURSE, request.param)


def run_every_cell(notebook, folder):
    notebook = nbformat.from_dict(notebook)
    nbclient.execute(notebook, cwd=str(folder), skip_cells_with_tag="never", timeout=300)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
    return [output.get("data", {}) for output in outputs]


def test_the_lesson_is_complete(lesson):
    kinds = [type(entry) for entry in lesson.declared.values()]
    assert kinds.count(Guess) >= 1
    assert kinds.count(Written) in (1, 2)
    for exercise in lesson.exercises:
        name = exercise.name
        assert len(exercise.hints) in (2, 3), name
        assert exercise.walkthrough, name
        assert len(lesson.variants(name)) >= 3, name
        least = 10 if name in MUCH_CATALOGUED.get(lesson.name, []) else 3
        assert len(lesson.mistakes(name)) >= least, name
    assert all("?" in sample.message for sample in lesson.samples if sample.message)
    saved = json.loads(COURSE.notebook(lesson.name).read_bytes())
    assert not any(cell.get("outputs") for cell in saved["cells"])


def test_every_right_answer_passes_on_every_secret_seed(lesson):
    misses = []
    for exercise in lesson.exercises:
        name = exercise.name
        answers = [lesson.solution(name), *(variant.function for variant in lesson.variants(name))]
        for seed in SEEDS:
            key = recording.record(lesson, exercise, seed, mistakes=False)
            misses += [
                (name, answer.__name__, seed, case.about)
                for answer in answers
                for case in key.cases
                if not case.accepts(key.comparable(recording.run(answer, case), case))
            ]
    assert not misses


def test_the_hand_out_is_two_files_with_no_line_of_a_solution(lesson, released):
    with zipfile.ZipFile(released.classroom / "handouts" / f"{lesson.name}.zip") as handout:
        support, notebook = f"{lesson.name}.betahat", COURSE.notebook(lesson.name).name
        assert sorted(handout.namelist()) == sorted([support, notebook])
        with zipfile.ZipFile(handout.open(support)) as bundle:
            names = [
                name for name in bundle.namelist() if not name.startswith(("data/", "betahat/"))
            ]
            text = "".join(bundle.read(name).decode() for name in names)
        text += handout.read(notebook).decode()
    assert not [name for name in names if name.startswith(("hidden", "solution", "worked"))]
    for name, cell in solution_cells(lesson).items():
        statements = (node for node in ast.walk(ast.parse(cell).body[-1]))
        values = [n.value for n in statements if isinstance(n, ast.Return | ast.Assign) and n.value]
        assert not [v for v in map(ast.unparse, values) if len(v) > 30 and v in text], name
    written = [entry for entry in lesson.declared.values() if isinstance(entry, Written)]
    assert not [entry for entry in written if entry.model_answer[:40] in text]


def test_untouched_it_runs_calmly_straight_from_the_course_folder(lesson):
    shown = run_every_cell(lesson.notebook, COURSE.notebook(lesson.name).parent)
    texts = [data.get("text/plain", "") for data in shown]
    checks = sum(question.kind != "written" for question in lesson.questions)
    assert sum(text.split(".")[0].endswith(": not started") for text in texts) == checks
    assert any("This cell needs your" in text for text in texts)


def test_solved_its_hand_out_draws_every_figure(lesson, released, tmp_path):
    zipfile.ZipFile(released.classroom / "handouts" / f"{lesson.name}.zip").extractall(tmp_path)
    solved = released.solved(lesson.name)
    (tmp_path / COURSE.notebook(lesson.name).name).write_text(json.dumps(solved))
    texts = [data.get("text/plain", "") for data in run_every_cell(solved, tmp_path)]
    assert not [text for text in texts if text.startswith("Waiting")]
    assert sum(text.startswith("[Figure: ") for text in texts) >= 4
    assert sum("Every check passes" in text for text in texts) == 2


def test_the_saved_check_catches_an_unsaved_answer(released, tmp_path):
    zipfile.ZipFile(released.classroom / "handouts/lm.zip").extractall(tmp_path)
    live = released.solved()
    live["cells"] = [c for c in live["cells"] if "lesson.needs" not in c["source"]]
    texts = [data.get("text/plain", "") for data in run_every_cell(live, tmp_path)]
    assert any("as saved: 0 of 17" in text for text in texts)
    assert any("did better here than in the saved file" in text for text in texts)


def test_a_missing_support_file_gets_one_sentence(released, tmp_path):
    with pytest.raises(nbclient.exceptions.CellExecutionError) as caught:
        run_every_cell(released.blank(), tmp_path)
    assert caught.value.evalue.startswith("Put lm.betahat, which came with this notebook,")
