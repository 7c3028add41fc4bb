"""Make format-1.tar.xz: what users stored with commit 9ddb992. Every student here is invented.

The archive stands for files that are already on people's disks, so no later betahat may remake it.
In tests/, with the Python of an environment that has that commit installed:

    python -m stored.make_format_1 ENVIRONMENT/bin/betahat
"""

import json
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from contextlib import chdir
from datetime import datetime
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from nbgrader.api import Gradebook

import lms
from lms import ADA, BOB, ZOE, Person

ARCHIVE = Path(__file__).resolve().with_name("format-1.tar.xz")
LM = "Implementing Linear Regression"
DEE, EVE = Person("Dee", "Dummy", 105), Person("Eve", "Mock", 106)
FAY, GUS = Person("Fay", "Fake", 107), Person("Gus", "Unreal", 108)
HAL = Person("Hal", "Invented", 109)
NO_ONES = "def lm(X, y):\n    return np.linalg.pinv(X) @ y"
NO_ROOT = "def rmse(y, fitted):\n    return np.mean((y - fitted) ** 2)"
ROUNDED = "def r_squared(y, f):\n    return round(1 - ((y - f)**2).mean() / y.var(ddof=0), 3)"
LEVELS = """def levels_of(column):
    if column.dtype == "category":
        return list(column.cat.categories)
    return sorted(column.unique())"""
UNSORTED = "def levels_of(column):\n    return list(column.unique())"
MEANS = """def level_means(beta, cumulative):
    return np.cumsum(beta) if cumulative else beta[0] + np.r_[0, beta[1:]]"""
RMSE = {
    "solution.py": """
def rmse(y: pd.Series, fitted: np.ndarray) -> float:
    return np.sqrt(np.mean((y - fitted) ** 2))
""",
    "exercises.py": """
from sklearn.metrics import root_mean_squared_error

EXERCISES.append(
    Exercise("rmse", cases=score_cases, oracle=root_mean_squared_error, returns="one number")
)
""",
    "mistakes.py": '''
@mistake("rmse", credit=0.5)
def root_forgotten(y: pd.Series, fitted: np.ndarray) -> float:
    """Yours is in squared dollars. What would bring it back to dollars?"""
    return np.mean((y - fitted) ** 2)
''',
}
RMSE_STUB = '''def rmse(y, fitted):
    """The typical size of a residual, in the units of y."""
    raise NotImplementedError'''
LM_DATES = """[lessons.lm]
due = 2027-02-01 17:00:00
extensions = { "103" = 2027-02-04 }
handed_in = { "102" = 2027-02-02 18:00:00, "103" = 2027-02-03 09:00:00 }"""


def betahat(*arguments):
    done = subprocess.run([sys.argv[1], *map(str, arguments)], stdout=subprocess.PIPE, check=True)
    return done.stdout


def edit(name, old, new):
    text = Path(name).read_text("utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new, 1), "utf-8")


def keep_only(folder, *names):
    for path in Path(folder).iterdir():
        if path.name not in names:
            shutil.rmtree(path) if path.is_dir() else path.unlink()


def read(folder):
    (path,) = Path(folder).glob("*.ipynb")
    return nbformat.read(path, 4)


def answered(notebook, answers):
    for cell in notebook.cells:
        cell.source = answers.get(cell.metadata.get("nbgrader", {}).get("grade_id"), cell.source)
    return notebook


def solved(lesson, /, **answers):
    right = {
        marks.grade_id: re.sub(r"(?m)^ *### (BEGIN|END) SOLUTION\n?", "", cell.source)
        for cell in read(f"classroom/source/{lesson}").cells
        if (marks := cell.metadata.get("nbgrader", {})).get("solution")
    }
    return nbformat.writes(answered(read(f"classroom/release/{lesson}"), right | answers)).encode()


def run_and_save(notebook, path, skip="nothing"):
    """Run the cells in a kernel, except those with the tag `skip`."""
    client = NotebookClient(notebook, skip_cells_with_tag=skip, record_timing=False)
    client.store_widget_state = False  # JupyterLab does not save it either.
    nbformat.write(client.execute(cwd=path.parent), path)


def mark(lesson, student, name, score=None, comment=None, extra=None):
    """Store what formgrader stores."""
    with Gradebook("sqlite:///classroom/gradebook.db") as gradebook:
        where = gradebook.find_assignment(lesson).notebooks[0].name, lesson, student
        grade = gradebook.find_grade(name, *where)
        grade.manual_score, grade.extra_credit, grade.needs_manual_grade = score, extra, False
        if comment:
            gradebook.find_comment(name, *where).manual_comment = comment
        gradebook.db.commit()


def ordinary_lesson():
    def cell(new, name, source, points=None, solution=False):
        marks = {"grade_id": name, "grade": points is not None, "solution": solution}
        marks |= {"locked": not solution, "task": False, "schema_version": 3}
        return new(source, metadata={"nbgrader": marks | ({"points": points} if points else {})})

    mean = "def mean(xs):\n    ### BEGIN SOLUTION\n    return sum(xs) / len(xs)\n"
    hidden = "### BEGIN HIDDEN TESTS\nassert mean([1, 2]) == 1.5\n### END HIDDEN TESTS"
    cells = [
        new_markdown_cell("Write `mean`, and say when a median is better."),
        cell(new_code_cell, "mean", f"{mean}    ### END SOLUTION", solution=True),
        cell(new_code_cell, "whole", "assert mean([1, 3]) == 2", 1),
        cell(new_code_cell, "halves", f"assert mean([4]) == 4\n{hidden}", 2),
        cell(new_markdown_cell, "median", "When a few values are wild.", 2, solution=True),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernel})


def write_course():
    keep_only("notebooks", "3-lm", "4-categorical")
    keep_only("solutions", "lm", "categorical", "__init__.py", "common.py")
    keep_only("datasets", "autos.csv", "longley.csv", "README.md")
    tables = re.split(r"(?m)^(?=\[)", Path("course.toml").read_text("utf-8"))
    kept = [table for table in tables if not re.match(r"\[lessons\.(?!lm|categorical)", table)]
    ordinary = '[lessons.ps1]\nnotebook = "notebooks/ps1/Means.ipynb"\n'
    Path("course.toml").write_text("".join([*kept, ordinary]), "utf-8")
    Path("notebooks/ps1").mkdir()
    nbformat.write(ordinary_lesson(), "notebooks/ps1/Means.ipynb")

    edit("course.toml", 'timezone = "UTC"', 'timezone = "America/Chicago"')
    edit("course.toml", "[lessons.lm]", LM_DATES)
    edit("course.toml", "[lessons.categorical]", "[lessons.categorical]\ndue = 2027-02-08 17:00:00")
    edit("course.toml", "gradient = 3", "gradient = 4\nrmse = 2")
    for name, text in RMSE.items():
        with open(f"solutions/lm/{name}", "a", encoding="utf-8") as file:
            file.write(f"\n{text}")
    notebook = read("notebooks/3-lm")
    at = [cell.source for cell in notebook.cells].index('lesson.check("r_squared")') + 1
    notebook.cells[at:at] = [new_code_cell(RMSE_STUB), new_code_cell('lesson.check("rmse")')]
    nbformat.write(notebook, f"notebooks/3-lm/{LM}.ipynb")
    # One mistake gives an n by n table, which for all the cars would add a megabyte to the keys.
    fewer = "X, y = (part.head(40) for part in case.args)"
    edit("solutions/lm/exercises.py", "X, y = case.args", fewer)


def teach(downloads):
    first = {
        lms.canvas_name(ADA): solved("lm", lm=NO_ONES),
        lms.canvas_name(BOB, late=True): solved("lm", lm=NO_ONES, rmse=NO_ROOT),
        lms.canvas_name(ZOE, late=True): solved("lm"),
        lms.canvas_name(DEE, file="lm.pdf"): b"%PDF-1.7",
        lms.canvas_name(EVE): solved("lm", r_squared=ROUNDED),
        lms.canvas_name(FAY): solved("lm"),
        lms.canvas_name(HAL): solved("lm"),
    }
    betahat("grade", "lm", lms.download(downloads / "lm.zip", first))
    for student in ("101", "106", "109"):
        mark("lm", student, "explain_length", 3)
    mark("lm", "102", "explain_length", 2, comment="Say what is held fixed.")
    mark("lm", "102", "lm-check", 3.5)
    mark("lm", "103", "explain_length", 3, extra=1)
    # Ada keeps her mark. Hal changes his written answer, so his waits to be confirmed.
    second = {
        lms.canvas_name(ADA, upload=2): solved("lm"),
        lms.canvas_name(HAL, upload=2): solved("lm", explain_length="It is the weight."),
    }
    betahat("grade", "lm", lms.download(downloads / "lm-2.zip", second))

    answers = {ADA: {}, BOB: {"levels_of": UNSORTED}, ZOE: {}}
    work = {
        lms.moodle_name(person, file="work.ipynb"): solved("categorical", **own)
        for person, own in answers.items()
    }
    betahat("grade", "categorical", lms.download(downloads / "categorical.zip", work))
    mark("categorical", "ada-example", "explain_step", 2)
    mark("categorical", "bob-sample", "explain_step", 1, comment="Which level is the baseline?")
    late, punctual = datetime(2027, 2, 9, 9), datetime(2027, 2, 8, 16)
    sheet = lms.moodle_sheet({ADA: late, BOB: punctual, ZOE: punctual, DEE: None})
    (downloads / "worksheet.csv").write_text(sheet, "utf-8")
    betahat("export", "--sheet", downloads / "worksheet.csv", "-o", downloads / "filled.csv")

    floored = "def mean(xs):\n    return sum(xs) // len(xs)"
    loose = {"sample-1.ipynb": solved("ps1"), "sample-2.ipynb": solved("ps1", mean=floored)}
    betahat("grade", "ps1", lms.download(downloads / "ps1", loose))
    mark("ps1", "sample-2", "median", 1.5, comment="Give an example.")


def record_grades(expected):
    expected.mkdir()
    for lesson in ("lm", "categorical", "ps1"):
        (expected / f"{lesson}.json").write_bytes(betahat("grade", lesson, "--json"))
    sheet = lms.canvas_sheet([ADA, BOB, ZOE, DEE, EVE, FAY, GUS, HAL], {LM: 100})
    (expected / "canvas-blank.csv").write_text(sheet, "utf-8")
    betahat("export", "lm", "--sheet", expected / "canvas-blank.csv", "-o", expected / "canvas.csv")
    betahat("export", "-o", expected / "plain.csv")
    for path in expected.glob("*.zip"):
        path.unlink()


def work_on_the_handout(folder):
    shutil.unpack_archive("classroom/handouts/lm.zip", folder)
    run_and_save(nbformat.reads(solved("lm", rmse=NO_ROOT).decode(), 4), folder / f"{LM}.ipynb")


def study():
    betahat("learn", "--no-lab", "workspace")
    kept = ("2-faithful", "4-categorical")
    keep_only("workspace", *kept, ".betahat", "Start here.md")
    path = Path("workspace/.betahat/workspace.json")
    index = json.loads(path.read_bytes())
    index["lessons"] = [entry for entry in index["lessons"] if entry["notebook"].startswith(kept)]
    path.write_text(json.dumps(index, indent=1))
    # The checks record the progress, and rewrite the start page for these two lessons.
    work = answered(read("workspace/4-categorical"), {"levels_of": LEVELS, "level_means": MEANS})
    path = Path("workspace/4-categorical/Categorical Predictors.ipynb")
    run_and_save(work, path, skip="skip-execution")  # Its figures would only add weight.


def anonymous(entry):
    if "__pycache__" in entry.name:
        return None
    entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
    return entry


def main():
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        betahat("init", "course")
        with chdir("course"):
            write_course()
            betahat("release")
            teach(Path("../downloads"))
            record_grades(Path("../expected"))
            work_on_the_handout(Path("../student"))
        study()
        with tarfile.open(ARCHIVE, "w:xz") as archive:
            for name in ("course", "expected", "student", "workspace"):
                archive.add(name, filter=anonymous)


if __name__ == "__main__":
    main()
