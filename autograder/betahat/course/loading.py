"""Importing a lesson's modules from `solutions/`, and collecting what they declare."""

from __future__ import annotations

import ast
import builtins
import hashlib
import importlib
import sys
import traceback
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType

from betahat.checker.bundle import SUFFIX
from betahat.course import inputs
from betahat.course.authoring import SAMPLES, Declared, Sample
from betahat.course.folder import Course
from betahat.errors import BetahatError


def import_solutions(course: Course, lesson: str) -> dict[str, ModuleType]:
    """Import `solutions/` under a name of its own, as several courses may be open at once."""
    folder = course.solutions(lesson)
    package = (
        "solutions_"
        + hashlib.sha256(bytes(folder) + inputs.fingerprint(course, lesson).encode()).hexdigest()[
            :12
        ]
    )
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
        raise author_error(course, lesson, "its solutions do not load", error) from None
    finally:
        sys.dont_write_bytecode = before


def check_names(course: Course, path: Path) -> None:
    """A forgotten import shows only when its line runs, which may be in a student's notebook."""
    source, place = path.read_bytes(), path.relative_to(course.root)
    try:
        tree = ast.parse(source)
    except SyntaxError as error:
        raise BetahatError(f"{place}, line {error.lineno}: {error.msg}.") from None
    nodes = list(ast.walk(tree))
    reads = [n for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)]
    # Any mention of a name that is not a read may bind it, in whichever scope.
    fields = "id", "arg", "name", "asname", "rest"
    others = set(nodes).difference(reads)
    bound = {str(getattr(n, f, "")).partition(".")[0] for n in others for f in fields}
    for read in reads if "*" not in bound else []:
        if not (read.id in bound or hasattr(builtins, read.id) or read.id.startswith("__")):
            raise BetahatError(
                f"{place}, line {read.lineno}: `{read.id}` is not defined. Is an import missing?"
            )


def declared_in(modules: dict[str, ModuleType]) -> dict[str, Declared]:
    """Each Exercise, Guess and Written that a top-level variable holds, alone or in a list."""
    return {
        entry.name: entry
        for module in modules.values()
        for value in vars(module).values()
        for entry in (value if isinstance(value, list) else [value])
        if isinstance(entry, Declared)
    }


def samples_in(modules: dict[str, ModuleType]) -> Iterator[Sample]:
    """The mistakes and variants. Those that a factory makes may share a name, so number them."""
    seen: Counter[tuple[str, str]] = Counter()
    for module in modules.values():
        variables = {id(value): name for name, value in reversed(vars(module).items())}
        for sample in vars(module).get(SAMPLES, []):
            name = variables.get(id(sample.function), sample.name)
            seen[sample.exercise, name] += 1
            count = seen[sample.exercise, name]
            yield replace(sample, name=name if count == 1 else f"{name}_{count}")


def author_error(course: Course, lesson: str, what: str, error: Exception) -> BetahatError:
    """An exception in an author's code, with its file and line in place of a traceback."""
    frames = traceback.extract_tb(error.__traceback__)
    for frame in frames:
        if frame.filename == f"{lesson}{SUFFIX}/public.py":  # It ran from inside a bundle.
            frame.filename = str(course.solutions(lesson) / "public.py")
    own = [f for f in frames if Path(f.filename).is_relative_to(course.root / "solutions")]
    place = ""
    if own:
        place = f"{Path(own[-1].filename).relative_to(course.root)}, line {own[-1].lineno}: "
    message = f"{lesson}: {what}. {place}{type(error).__name__}: {error}"
    if isinstance(error, KeyError | TypeError | ValueError) and (
        data := inputs.datasets(course, lesson)
    ):
        files = " and ".join(f"datasets/{path.name}" for path in data)
        message += f"\nIf you have changed {files}, check the columns' names and values."
    return BetahatError(message)
