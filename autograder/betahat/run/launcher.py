"""Starting and ending submissions' processes: forked and confined, or fresh and unconfined."""

from __future__ import annotations

import os
import pickle
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Self

from betahat.course.settings import Limits
from betahat.errors import BetahatError
from betahat.run.process import Process

WATCH_SECONDS = 0.05
# What Python needs in order to start. Nothing else of the instructor's environment goes along.
INHERITED = (
    "HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "SYSTEMROOT", "TEMP", "PYTHONPATH",
    "PYTHONDONTWRITEBYTECODE", "LD_LIBRARY_PATH", "MPLCONFIGDIR",
)  # fmt: skip
FIXED = {
    "PATH": os.defpath,
    "MPLBACKEND": "agg",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "NBGRADER_EXECUTION": "autograde",
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
}


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Launcher:
    """Warms up in the background from the moment that it is made. Safe to share between threads."""

    def __init__(
        self, limits: Limits, confined: bool, secret: Sequence[Path], imports: Sequence[str]
    ) -> None:
        self.limits, self.confined = limits, confined
        self._folder = tempfile.TemporaryDirectory(prefix="betahat-", ignore_cleanup_errors=True)
        self._running: set[Process] = set()
        self._lock, self._control_lock = threading.Lock(), threading.Lock()
        self._closed = threading.Event()
        if confined:
            self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            with theirs:
                self._warm = self._python("fork", stdin=theirs, stdout=subprocess.DEVNULL)
            plan = {
                "limits": limits.model_dump(),
                "secret": [*secret, Path.home(), Path(self._folder.name)],
                "imports": list(imports),
                "scratch_root": self._folder.name,
            }
            self._control.send(pickle.dumps(plan))
        threading.Thread(target=self._watch, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            for process in self._running:
                process.kill()
        if self.confined:
            with suppress(OSError):
                self._control.shutdown(socket.SHUT_RDWR)
            self._warm.wait()
            self._control.close()
        self._folder.cleanup()

    def start(self) -> Process:
        self.ensure_open()
        scratch = tempfile.TemporaryDirectory(dir=self._folder.name, ignore_cleanup_errors=True)
        process = self._fork(scratch) if self.confined else self._spawn(scratch)
        with self._lock:
            self._running.add(process)
        return process

    def end(self, process: Process) -> int:
        """Kill the process and all that it started, and return its exit code."""
        with self._lock:
            self._running.discard(process)
        return process.close()

    def ensure_open(self) -> None:
        """A process that died with the launcher says nothing about its submission."""
        if self._closed.is_set() or (self.confined and self._warm.poll() is not None):
            raise BetahatError("The grading process was stopped. Run the same command again.")

    def _fork(self, scratch: tempfile.TemporaryDirectory[str]) -> Process:
        (their_orders, orders), (answers, their_answers) = os.pipe(), os.pipe()
        try:
            pid = self._order("fork", Path(scratch.name), [their_orders, their_answers])
        finally:
            os.close(their_orders)
            os.close(their_answers)
        pipes = open(orders, "wb"), open(answers, "rb")  # noqa: SIM115
        return Process(pid, *pipes, scratch, self.limits, partial(self._order, "end", pid), True)

    def _spawn(self, scratch: tempfile.TemporaryDirectory[str]) -> Process:
        pipe = subprocess.PIPE
        child = self._python("fresh", scratch.name, str(os.getpid()), stdin=pipe, stdout=pipe)

        def reap() -> int:
            if sys.platform != "win32":
                with suppress(OSError):
                    os.killpg(child.pid, 9)
            child.kill()
            return child.wait()

        assert child.stdin and child.stdout
        return Process(child.pid, child.stdin, child.stdout, scratch, self.limits, reap, False)

    def _python(self, *arguments: str, **streams: Any) -> subprocess.Popen[bytes]:
        inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "betahat.run.warm", *arguments],
            env=inherited | FIXED | {"IPYTHONDIR": self._folder.name},
            cwd=self._folder.name,
            start_new_session=True,
            **streams,
        )

    def _order(self, order: str, subject: object, pipes: Sequence[int] = ()) -> int:
        try:
            with self._control_lock:
                socket.send_fds(self._control, [pickle.dumps((order, subject))], pipes)
                return int(pickle.loads(self._control.recv(4096)))
        except (OSError, EOFError):
            raise BetahatError("The grading process stopped. Run the same command again.") from None

    def _watch(self) -> None:
        while not self._closed.wait(WATCH_SECONDS):
            with self._lock:
                for process in self._running:
                    process.enforce_limits()
