"""Checking the saved file as grading will, with nothing installed but the hand-out."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from betahat.checker.bundle import Bundle
from betahat.checker.checker import Checker
from betahat.checker.inspection import Namespace
from betahat.checker.reply import Reply, Status, Stop
from betahat.errors import BetahatError
from betahat.files import MEGABYTE
from betahat.notebook import cards, progress
from betahat.submission.helpers import helpers_beside
from betahat.submission.manifest import MANIFEST_FILE, Manifest, load_manifest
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


def find(bundle: Bundle, folder: Path, path: str | None, namespace: Namespace) -> Path:
    """The notebook that is open, or else the copy of this lesson that was saved last."""
    candidates: Iterable[Path]
    if path:
        candidates = [folder / str(path)]
    else:
        # JupyterLab and VS Code say in these variables which file was opened.
        opened = [namespace.get(name) for name in ("__session__", "__vsc_ipynb_file__")]
        newest_first = sorted(folder.glob("*.ipynb"), key=os.path.getmtime, reverse=True)
        template = _manifest(bundle).template
        copies = (file for file in newest_first if template.match_score(file.read_bytes()) > 0.5)
        candidates = chain((folder / Path(name).name for name in opened if name), copies)
    if found := next(filter(Path.is_file, candidates), None):
        return found
    raise BetahatError(
        "No saved copy of this notebook was found. Put one in this folder (in Colab, download it "
        "and upload the copy), and run this again."
    )


def _manifest(bundle: Bundle) -> Manifest:
    return load_manifest(bundle.files[MANIFEST_FILE])


def check(bundle: Bundle, notebook: Path, live: Checker) -> list[cards.Card]:
    manifest = _manifest(bundle)
    runner = Runner(PlainLauncher(), bundle, manifest.companions)
    try:
        repaired = repair(notebook.read_bytes(), manifest.template)
        run = run_notebook(runner, repaired.steps, helpers_beside(notebook))
    except (Unreadable, OSError) as problem:
        raise BetahatError(f"`{notebook.name}`: {problem}") from None
    blank = [name for name, text in repaired.written.items() if not text]
    verdicts = list(run.verdicts.values())
    shown = [progress.summary_card(bundle, verdicts, f"{notebook.name}, as saved", blank)]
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

    def require_disk_space(self) -> None:
        pass  # The student sees the error itself.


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
