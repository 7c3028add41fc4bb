"""The files that a lesson is built from. Only a change to these makes its grades out of date."""

from __future__ import annotations

import ast
import hashlib
import json
import re
from pathlib import Path

from betahat.course.folder import Course
from betahat.renames import with_current_imports


def fingerprint(course: Course, lesson: str) -> str:
    settings = course.settings.lessons[lesson]
    # Running and saving the notebook changes its outputs and most metadata, but not the lesson.
    cells = [
        [cell["cell_type"], cell["source"], *map(cell["metadata"].get, ("tags", "nbgrader"))]
        for cell in course.read_notebook(lesson)["cells"]
    ]
    described = [course.notebook(lesson).name, settings.points, sorted(settings.drop), cells]
    digest = hashlib.sha256(json.dumps(described, sort_keys=True).encode())
    for path in [
        *course.companions(lesson),
        *code_files(course, lesson),
        *datasets(course, lesson),
    ]:
        content = path.read_bytes()
        digest.update(path.name.encode())
        digest.update(with_current_imports(content) if path.suffix == ".py" else content)
    return digest.hexdigest()


def code_files(course: Course, lesson: str) -> list[Path]:
    """The lesson's modules in `solutions/`, and the shared ones that they import."""
    top = course.root / "solutions"
    found = sorted(course.solutions(lesson).rglob("*.py"))
    for path in found:  # The list grows as it is read.
        dots = r"\." * len(path.relative_to(top).parts)
        imports = re.findall(rf"from {dots}(\w+| import \([^)]*| import .*)", _text(path))
        for name in re.findall(r"\w+", " ".join(imports)):
            shared = [*top.glob(f"{name}.py"), *sorted((top / name).rglob("*.py"))]
            found += [module for module in shared if module not in found]
    return found


def datasets(course: Course, lesson: str) -> list[Path]:
    """The files in `datasets/` that the lesson's code names in quotes, with or without `.csv`."""
    modules = code_files(course, lesson)
    own = [path for path in modules if path.is_relative_to(course.solutions(lesson))]
    cells = course.read_notebook(lesson)["cells"]
    code = "\n".join([*(c["source"] for c in cells if c["cell_type"] == "code"), *map(_text, own)])
    code += _used_parts([path for path in modules if path not in own], code)
    return [
        path
        for path in sorted(course.root.glob("datasets/*.*"))
        if re.search(rf"""["'/]{re.escape(path.stem)}({re.escape(path.suffix)})?["']""", code)
    ]


def _used_parts(modules: list[Path], code: str) -> str:
    """The text of the shared modules, without the functions that `code` never reaches."""
    functions: dict[str, str] = {}
    used = ""
    for text in map(_text, modules):
        try:
            statements = ast.parse(text).body
        except SyntaxError:  # Loading the lesson will report it.
            return ""
        for statement in statements:
            if isinstance(statement, ast.FunctionDef):
                functions[statement.name] = functions.get(statement.name, "") + ast.unparse(
                    statement
                )
            else:
                used += f"\n{ast.unparse(statement)}"
    # A name counts where it is called or imported, since prose may use the same word.
    mentions = r"\w+(?=\()|(?<=import )\([^)]*|(?<=import ).*|(?<==)\w+"
    while reached := functions.keys() & re.findall(
        r"\w+", " ".join(re.findall(mentions, code + used))
    ):
        used += "".join(f"\n{functions.pop(name)}" for name in reached)
    return used


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace")
