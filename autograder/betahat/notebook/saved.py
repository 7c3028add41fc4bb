"""Checking the saved file as grading will, with nothing installed but the hand-out."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

from betahat.checker.bundle import Bundle
from betahat.checker.checker import Checker
from betahat.checker.inspection import Namespace
from betahat.checker.reply import Reply, Status, Stop
from betahat.errors import BetahatError
from betahat.files import MEGABYTE
from betahat.notebook import cards, progress
from betahat.submission.manifest import MANIFEST_FILE, load_manifest
from betahat.submission.process import EXITED, Process, Task
from betahat.submission.reading import Unreadable
from betahat.submission.repair import repair
from betahat.submission.running import run_notebook
from betahat.submission.session import Runner
from betahat.words import listed

# A student's machine may be slower than the grader's, so this is more than grading allows.
SECONDS = {Task.START: 300, Task.CELL: 20, Task.EXERCISE: 20}
START_WORKER = """
import pathlib, sys
sys.path.insert(0, sys.argv[1])
from betahat.submission import worker
worker.serve(*worker.take_standard_streams(), pathlib.Path.cwd())
"""


def check(
    bundle: Bundle, folder: Path, path: str | None, namespace: Namespace, live: Checker
) -> list[cards.Card]:
    # JupyterLab and VS Code say in these variables which file is open.
    open_files = [namespace.get(name) for name in ("__session__", "__vsc_ipynb_file__")]
    names = [path] if path else [*(Path(f).name for f in open_files if f), bundle.notebook]
    notebook = next((folder / name for name in names if (folder / name).is_file()), None)
    if notebook is None:
        words = (
            "Put the saved notebook in this folder (in Colab, download it and upload the copy), "
            'and give its name: `lesson.check_saved("my work.ipynb")`.'
        )
        return [cards.note("No saved file found.", words)]
    manifest = load_manifest(bundle.files[MANIFEST_FILE])
    try:
        repaired = repair(notebook.read_bytes(), manifest.template)
        run = run_notebook(Runner(PlainLauncher(), bundle, manifest.companions), repaired.steps)
    except (Unreadable, BetahatError, OSError) as problem:
        return [cards.note("Not checked.", f"`{notebook.name}`: {problem}", cards.RED)]
    verdicts = list(run.verdicts.values())
    shown = [progress.summary_card(bundle, verdicts, f"{notebook.name}, as saved")]
    lost = [v for v in verdicts if v.credit < 1 and live.public_verdict(v.name).credit > v.credit]
    if lost:
        words = (
            f"{listed([verdict.name for verdict in lost])} did better here than in the saved file. "
            "Save, and run this again. If that does not help, your code needs a cell that was "
            "deleted, or one that only draws a figure."
        )
        shown += [cards.note("Careful.", words, cards.RED), *map(cards.verdict_card, lost)]
    return shown


class PlainLauncher:
    """Starts unconfined workers, which suits a student's own code on their own machine."""

    def start(self) -> Process:
        return PlainProcess()


class PlainProcess(Process):
    """A worker whose only limit is the clock."""

    def __init__(self) -> None:
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._child = subprocess.Popen(
            [sys.executable, "-c", START_WORKER, str(Path(__file__).absolute().parents[2])],
            cwd=self._scratch.name,
            env=os.environ | {"MPLBACKEND": "agg"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        assert self._child.stdin and self._child.stdout
        super().__init__(self._child.stdin, self._child.stdout, 100 * MEGABYTE)
        self._timer = threading.Timer(0, lambda: None)

    def begin(self, task: Task) -> None:
        self._timer.cancel()
        self._timer = threading.Timer(SECONDS[task], self.stop, [Stop.CLOCK])
        self._timer.start()

    def stop(self, limit: Stop) -> None:
        self.exceeded = limit
        self._child.kill()

    def terminate(self) -> Reply:
        self._timer.cancel()
        self._child.kill()
        self._child.wait()
        self._close_pipes()
        self._scratch.cleanup()
        if self.exceeded is None:
            return EXITED
        what = "took too long" if self.exceeded is Stop.CLOCK else "needed too much memory"
        return Reply(Status.STOPPED, stop=self.exceeded, detail=f"It {what}, and was stopped.")
