"""`betahat learn`: a personal workspace, in which no run of this command ever loses work."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import quote

from betahat.commands.jupyter import serve
from betahat.commands.terminal import out, safe, with_progress
from betahat.course.folder import Course
from betahat.errors import BetahatError
from betahat.files import write_whole
from betahat.repair.reading import Unreadable, read_cells
from betahat.student.start_page import INDEX, PAGE, write_page

FORMAT = 1
LAB_SETTINGS = {
    "docmanager-extension/plugin": {"defaultViewers": {"markdown": "Markdown Preview"}},
    "apputils-extension/notification": {"fetchNews": "false"},
}
Copy = dict[str, Any]


def learn(workspace: Path, open_lab: bool, options: Sequence[str]) -> None:
    update_workspace(Course.packaged(), workspace)
    out.print(safe(f"Your workspace is {workspace}"))
    if open_lab:
        serve(workspace, f"/lab/tree/{quote(PAGE)}", options, _lab_environment(workspace))


def update_workspace(course: Course, workspace: Path) -> None:
    index = _read_index(workspace)
    index["title"] = course.settings.title
    names = list(course.settings.lessons)
    for name in with_progress(names, "Preparing lessons", len(names)):
        copies = index["lessons"].setdefault(name, [])
        if not copies or not _is_current(course, name, workspace, copies[-1]):
            _update_lesson(course, name, workspace, copies)
            write_whole(workspace / INDEX, json.dumps(index, indent=1))
    write_page(workspace)


def _read_index(workspace: Path) -> dict[str, Any]:
    try:
        index = dict(json.loads((workspace / INDEX).read_bytes()))
    except (FileNotFoundError, ValueError):  # With no index, every file counts as the learner's.
        return {"format": FORMAT, "lessons": {}}
    if index["format"] != FORMAT:
        raise BetahatError(f"A newer betahat made {workspace}. Upgrade to open it.")
    return index


def _is_current(course: Course, name: str, workspace: Path, copy: Copy) -> bool:
    folder = workspace / copy["folder"]
    is_whole = (folder / copy["notebook"]).exists() and (folder / f"{name}.betahat").exists()
    return is_whole and copy["fingerprint"] == course.fingerprint(name)


def _update_lesson(course: Course, name: str, workspace: Path, copies: list[Copy]) -> None:
    import nbformat

    from betahat.course.lessons import load_lesson
    from betahat.release.kits import public_kit, support_file, with_worked_answers
    from betahat.release.notebooks import build_notebooks

    lesson = load_lesson(course, name)
    notebooks = build_notebooks(lesson)
    kit = with_worked_answers(notebooks.handout_kit(public_kit(lesson)), lesson)
    blank = nbformat.writes(notebooks.release).encode()
    folder = copies[-1]["folder"] if copies else course.notebook(name).parent.name
    was_given = copies[-1]["cells"] if copies else _cells_digest(blank)
    found = [_cells_digest(path.read_bytes()) for path in (workspace / folder).glob("*.ipynb")]
    if was_given != _cells_digest(blank) and any(digest != was_given for digest in found):
        # Their work belongs to the old lesson, which its own support file keeps running.
        base = course.notebook(name).parent.name
        folder = next(f for n in count(2) if not (workspace / (f := f"{base}-v{n}")).exists())
        out.print(safe(f"{name} has a new version, in {folder}. Your copy stays as it is."))
    elif copies:
        copies.pop()
    path = workspace / folder / kit.notebook
    is_outdated_blank = was_given != _cells_digest(blank)
    if not path.exists() or is_outdated_blank:
        write_whole(path, blank)
    write_whole(path.with_name(f"{name}.betahat"), support_file(kit))
    copies.append(
        {"folder": folder, "notebook": kit.notebook, "checks": kit.names("function", "guess")}
        | {"cells": _cells_digest(blank), "fingerprint": notebooks.edition.fingerprint}
    )


def _cells_digest(notebook: bytes) -> str:
    """The same for a notebook that was only opened, run and saved."""
    try:
        text = json.dumps([cell.source for cell in read_cells(notebook) if cell.source])
    except Unreadable:
        return ""
    return hashlib.sha256(text.encode()).hexdigest()


def _lab_environment(workspace: Path) -> dict[str, str]:
    """JupyterLab's settings for this workspace alone: the user's own are left as they are."""
    home = (workspace / INDEX).parent.resolve()
    for plugin, settings in LAB_SETTINGS.items():
        path = home / "settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        if not path.exists():
            write_whole(path, json.dumps(settings))
    without_nbgrader = {"disabledExtensions": {"@jupyter/nbgrader": True}}
    write_whole(home / "labconfig" / "page_config.json", json.dumps(without_nbgrader))
    return {
        "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(home / "layouts"),
        "JUPYTER_CONFIG_PATH": str(home),
    }
