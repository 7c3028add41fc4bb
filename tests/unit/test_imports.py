"""What the code imports is declared, and what a hand-out carries imports nothing more."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from betahat.course.support import shipped_code
from driving import REPOSITORY


def imported(sources):
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    names = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    names |= {node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level}
    return {name.partition(".")[0] for name in names} - {"betahat", *sys.stdlib_module_names}


def normalised(name):
    return re.match(r"[\w-]+", name)[0].lower().replace("_", "-")


def test_every_imported_package_is_declared():
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text("utf-8"))["project"]
    declared = set(map(normalised, project["dependencies"]))
    folders = [REPOSITORY / name for name in ("autograder", "solutions", "notebooks")]
    used = imported(path.read_bytes() for folder in folders for path in folder.rglob("*.py"))
    providers = packages_distributions()
    assert not [name for name in used if not declared & set(map(normalised, providers[name]))]


def test_a_hand_out_needs_only_the_usual_scientific_stack():
    # traitlets comes with IPython, and the sliders do without ipywidgets.
    usual = {"IPython", "traitlets", "ipywidgets", "numpy", "pandas", "matplotlib"}
    assert imported(shipped_code().values()) <= usual
