"""Checking the saved file in a fresh process, with nothing installed but the hand-out."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from betahat.student import cards, progress
from betahat.student.calling import Namespace, Request
from betahat.student.judge import Judge, LocalStudent
from betahat.student.key import RecordedCase
from betahat.student.kit import Kit, zipped
from betahat.student.reply import Reply
from betahat.student.stand_ins import RightResult
from betahat.student.verdict import Verdict, listed
from betahat.student.workspace import Workspace

SECONDS = 180


def check(
    kit: Kit, folder: Path, path: str | None, namespace: Namespace, live: Judge
) -> list[cards.Card]:
    # Where JupyterLab and VS Code say which file is open.
    open_files = [namespace.get(name) for name in ("__session__", "__vsc_ipynb_file__")]
    names = [path] if path else [*(Path(f).name for f in open_files if f), kit.notebook]
    notebook = next((folder / name for name in names if (folder / name).is_file()), None)
    if notebook is None:
        words = (
            "Put the saved notebook in this folder (in Colab, download it and upload the copy), "
            'and give its name: `lesson.check_saved("my work.ipynb")`.'
        )
        return [cards.note("No saved file found.", words)]
    try:
        verdicts = _in_fresh_process(kit, notebook)
    except (subprocess.SubprocessError, OSError, ValueError):
        words = f"`{notebook.name}` did not run to its end. Does a cell hang, or crash the kernel?"
        return [cards.note("Not checked.", words, cards.RED)]
    shown = [progress.summary_card(kit, verdicts, f"{notebook.name}, as saved")]
    lost = [v for v in verdicts if v.credit < 1 and live.verdict(v.name).credit > v.credit]
    if lost:
        words = (
            f"{listed([verdict.name for verdict in lost])} did better here than in the saved file. "
            "Save, and run this again. If it stays, your code needs a cell that has been deleted."
        )
        shown += [cards.note("Careful.", words, cards.RED), *map(cards.verdict_card, lost)]
    return shown


def _in_fresh_process(kit: Kit, notebook: Path) -> list[Verdict]:
    with tempfile.TemporaryDirectory() as scratch:
        support, result = Path(scratch, "kit"), Path(scratch, "verdicts.json")
        support.write_bytes(zipped(kit.files))
        package_home = str(Path(__file__).absolute().parents[2])
        code = f"import sys; sys.path.insert(0, sys.argv[1]); import {__name__} as s; s.main()"
        subprocess.run(
            [sys.executable, "-c", code, package_home, support, notebook, result],
            cwd=scratch,
            env=os.environ | {"MPLBACKEND": "agg"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=SECONDS,
            check=True,
        )
        return [Verdict.from_json(data) for data in json.loads(result.read_bytes())]


class SavedStudent(LocalStudent):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.kit, workspace.namespace)
        self.workspace = workspace

    def call_once(self, request: Request, case: RecordedCase, right: RightResult) -> Reply:
        return self.workspace.call(request, case.args, right, case.max_bytes > 0, newest=False)

    def value(self, name: str) -> Reply:
        return self.workspace.value(name)


def main() -> None:
    support, notebook, result = map(Path, sys.argv[2:])
    kit = Kit.read(support)
    for name in kit.names("function"):  # Loaded while the real betahat can still be imported.
        kit.key(name)
    workspace = Workspace(kit)
    workspace.impersonate_betahat()
    for rank, cell in enumerate(json.loads(notebook.read_bytes())["cells"]):
        if cell["cell_type"] == "code":
            only_illustrates = "skip-execution" in cell["metadata"].get("tags", [])
            mode = "definitions" if only_illustrates else "lenient"
            workspace.run("".join(cell["source"]), rank, mode)
    workspace.finish()
    judge = Judge(kit, SavedStudent(workspace))
    verdicts = [judge.verdict(name).to_json() for name in kit.names("function", "guess")]
    result.write_text(json.dumps(verdicts), encoding="utf-8")
