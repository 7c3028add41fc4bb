"""One lesson as its author wrote it: the notebook joined with what `solutions/` declares."""

from __future__ import annotations

import hashlib
import importlib
import json
import re
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from betahat.course.authoring import Exercise, Guess, Sample, Written
from betahat.course.folder import SETTINGS, Course
from betahat.errors import BetahatError, suggest
from betahat.student.item import Item

Cell = dict[str, Any]
Declared = Exercise | Guess | Written


@dataclass(frozen=True)
class AuthoredLesson:
    course: Course
    name: str
    notebook: dict[str, Any]
    # In the notebook's order.
    declared: dict[str, Declared]
    items: list[Item]
    modules: dict[str, ModuleType]
    samples: list[Sample]

    @property
    def exercises(self) -> list[Exercise]:
        return [entry for entry in self.declared.values() if isinstance(entry, Exercise)]

    def solution(self, name: str) -> Callable[..., Any]:
        return getattr(self.modules["solution"], name)

    def mistakes(self, name: str) -> list[Sample]:
        return [sample for sample in self.samples if sample.exercise == name and sample.message]

    def variants(self, name: str) -> list[Sample]:
        return [sample for sample in self.samples if sample.exercise == name and not sample.message]


def load_lesson(course: Course, name: str) -> AuthoredLesson:
    notebook = _read_notebook(course.notebook(name))
    modules = _import_solutions(course, name)
    entries = {entry.name: entry for entry in getattr(modules.get("exercises"), "EXERCISES", [])}
    answered = [found for cell in notebook["cells"] if (found := answer_in(cell, entries))]
    checked = [found for cell in notebook["cells"] if (found := check_in(cell))]
    for found in checked:
        if found not in entries:
            raise BetahatError(f"{name}: the notebook checks '{found}', which is not declared.")
    for entry in entries.values():
        checks_wanted = 0 if isinstance(entry, Written) else 1
        if (answered.count(entry.name), checked.count(entry.name)) != (1, checks_wanted):
            raise BetahatError(
                f"{name}: '{entry.name}' needs one answer cell"
                f"{' and one check cell' * checks_wanted} in the notebook."
            )
        if isinstance(entry, Exercise) and not hasattr(modules.get("solution"), entry.name):
            raise BetahatError(f"{name}: solution.py has no function '{entry.name}'.")
    samples = {
        id(sample): sample
        for module in modules.values()
        for member in vars(module).values()
        if isinstance(sample := getattr(member, "sample", None), Sample)
    }
    for sample in samples.values():
        if sample.exercise not in entries:
            advice = suggest(sample.exercise, entries)
            raise BetahatError(f"{name}: {sample.name} is for '{sample.exercise}'. {advice}")
    declared = {found: entries[found] for found in answered}
    items = _items(course, name, notebook["cells"], declared)
    return AuthoredLesson(course, name, notebook, declared, items, modules, [*samples.values()])


def answer_in(cell: Cell, declared: dict[str, Declared]) -> str | None:
    """The exercise whose stub this cell is."""
    if cell["cell_type"] == "markdown":
        tags = cell["metadata"].get("tags", [])
        names = [tag.removeprefix("answer:") for tag in tags if tag.startswith("answer:")]
    else:
        names = re.findall(r"^def (\w+)\(", cell["source"], re.MULTILINE)
        names += re.findall(r'^(\w+) = "\?"', cell["source"], re.MULTILINE)
    return next((name for name in names if name in declared), None)


def check_in(cell: Cell) -> str | None:
    found = re.search(r"""^lesson\.check\(["'](\w+)["']\)""", cell["source"], re.MULTILINE)
    return found[1] if found and cell["cell_type"] == "code" else None


def is_setup(cell: Cell) -> bool:
    return cell["cell_type"] == "code" and "= open_lesson(" in cell["source"]


def _read_notebook(path: Path) -> dict[str, Any]:
    try:
        notebook = json.loads(path.read_bytes())
        for position, cell in enumerate(notebook["cells"]):
            cell["source"] = "".join(cell["source"])
            cell.setdefault("id", f"cell-{position}")
            if cell["cell_type"] == "code":
                cell.update(outputs=[], execution_count=None)
    except (ValueError, KeyError, TypeError) as error:
        raise BetahatError(f"{path} is not a readable notebook: {error}") from None
    return dict(notebook, nbformat_minor=5)


def _import_solutions(course: Course, lesson: str) -> dict[str, ModuleType]:
    """Import `solutions/` under a name of its own, as several courses may be open at once."""
    folder = course.solutions(lesson)
    code = b"".join(path.read_bytes() for path in sorted(folder.parent.rglob("*.py")))
    package = f"solutions_{hashlib.sha256(bytes(folder.parent) + code).hexdigest()[:12]}"
    if package not in sys.modules:
        spec = ModuleSpec(package, None, is_package=True)
        spec.submodule_search_locations = [str(folder.parent)]
        sys.modules[package] = module_from_spec(spec)
    stems = [path.stem for path in sorted(folder.glob("*.py")) if path.stem != "__init__"]
    # Cached bytecode would miss an edit of the same length made within the same second.
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        return {s: importlib.import_module(f"{package}.{folder.name}.{s}") for s in stems}
    except Exception as error:
        raise author_error(course, f"{lesson}: its solutions do not load", error) from None
    finally:
        sys.dont_write_bytecode = before


def author_error(course: Course, what: str, error: Exception) -> BetahatError:
    frames = traceback.extract_tb(error.__traceback__)
    own = [f for f in frames if Path(f.filename).is_relative_to(course.root / "solutions")]
    place = ""
    if own:
        place = f"{Path(own[-1].filename).relative_to(course.root)}, line {own[-1].lineno}: "
    return BetahatError(f"{what}. {place}{type(error).__name__}: {error}")


def _items(
    course: Course, lesson: str, cells: list[Cell], declared: dict[str, Declared]
) -> list[Item]:
    points = course.settings.lessons[lesson].points
    key = f"{SETTINGS}: lessons.{lesson}.points"
    items = []
    for cell in cells:
        ordinary = cell["metadata"].get("nbgrader", {})
        if name := answer_in(cell, declared):
            items.append(_declared_item(declared[name], points.get(name, -1)))
        elif ordinary.get("grade") or ordinary.get("task"):
            by_hand = (
                ordinary.get("solution") or ordinary.get("task") or cell["cell_type"] != "code"
            )
            name = ordinary["grade_id"]
            worth = points.get(name, float(ordinary["points"]))
            items.append(Item(name, "written" if by_hand else "asserts", worth))
    names = [item.name for item in items]
    for name in points:
        if name not in names:
            raise BetahatError(f"{key}.{name}: no such exercise. {suggest(name, names)}")
    for item in items:
        if item.points < 0:
            raise BetahatError(f"{key}.{item.name}: this key is missing.")
    return items


def _declared_item(entry: Declared, points: float) -> Item:
    if isinstance(entry, Exercise):
        return Item(entry.name, "function", points, entry.stretch, list(entry.hints))
    if isinstance(entry, Guess):
        choices = dict(entry.choices)
        return Item(entry.name, "guess", points, choices=choices, right_choice=entry.right)
    return Item(entry.name, "written", points)
