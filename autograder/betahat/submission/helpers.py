"""Python modules of the student's own, which their notebook imports."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from betahat.files import MEGABYTE
from betahat.submission.reading import Unreadable, read_cells

MAX_HELPERS = 20
MAX_HELPER_BYTES = MEGABYTE


def module_path(name: str) -> str:
    """An LMS or a browser numbers a file that it has seen before, as in `helpers-1.py`."""
    return re.sub(r"(-\d+| ?\(\d+\))+(?=\.py$)", "", name)


def imported_helpers(notebook: bytes, files: Mapping[str, Callable[[], bytes]]) -> dict[str, bytes]:
    """Those of `files` that are imported, by their paths from the notebook's folder."""
    sources = []
    if modules := {module_path(name): read for name, read in files.items() if name.endswith(".py")}:
        with suppress(Unreadable):
            sources = [cell.source for cell in read_cells(notebook) if cell.is_code]
    found: dict[str, bytes] = {}
    for source in sources:  # The list grows as it is read.
        lines = re.findall(r"^[ \t]*+(?:from (\w++)|import (.*+))", source, re.M)
        names = {name for pair in lines for name in re.findall(r"\w+", " ".join(pair))}
        for path, read in modules.items():
            is_wanted = path.partition("/")[0].removesuffix(".py") in names and path not in found
            if is_wanted and len(found) < MAX_HELPERS and re.fullmatch(r"[\w/]+\.py", path):
                found[path] = read()
                sources.append(found[path].decode("utf-8", "replace"))
    return found


def helpers_beside(notebook: Path) -> dict[str, bytes]:
    folder = notebook.parent
    paths = [*folder.glob("*.py"), *folder.glob("*/*.py")]
    files = {path.relative_to(folder).as_posix(): path.read_bytes for path in paths}
    return imported_helpers(notebook.read_bytes(), files)
