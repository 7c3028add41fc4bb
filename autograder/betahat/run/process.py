"""One submission's process, seen from outside: its pipes, and the limits that it is held to."""

from __future__ import annotations

import json
import os
import pickle
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, Any

import psutil

from betahat.course.settings import Limits

MEGABYTE = 1_000_000
MOST_FILES = 2_000
MOST_THREADS = 64
# Python and the scientific stack, which do not count against a submission.
BASE_MEMORY_MB = 400


class Ended(Exception):
    """The process died, was killed for passing a limit, or stopped making sense."""


@dataclass
class Allowance:
    cpu_seconds: float
    wall_seconds: float
    began: float
    cpu_at_start: float | None = None


class Process:
    def __init__(
        self,
        pid: int,
        orders: IO[bytes],
        answers: IO[bytes],
        scratch: tempfile.TemporaryDirectory[str],
        limits: Limits,
        reap: Callable[[], int],
        confined: bool,
    ) -> None:
        self._orders, self._answers, self._scratch = orders, answers, scratch
        self._limits, self._reap = limits, reap
        self._is_alone = confined and limits.processes == 1
        self._system = psutil.Process(pid)
        self._allowance: Allowance | None = None
        # Which limit it was killed for, in words that follow "It".
        self.offence = ""

    def allow(self, cpu_seconds: float, wall_seconds: float) -> None:
        """Start the clocks for one cell or one exercise."""
        self._allowance = Allowance(cpu_seconds, wall_seconds, time.monotonic())

    def rest(self) -> None:
        """Stop the clocks, for a process that will wait long for its next order."""
        self._allowance = None

    def send(self, order: object) -> None:
        try:
            self._orders.write(pickle.dumps(order))
            self._orders.flush()
        except (OSError, ValueError):
            raise Ended from None

    def receive(self) -> dict[str, Any]:
        most = int(self._limits.output_mb * MEGABYTE)
        line = self._answers.readline(most)
        if len(line) == most:
            self._stop(f"gave more than {self._limits.output_mb:g} MB of output")
        elif self._over_disk():
            self._stop(self.disk_offence)
        try:
            message = json.loads(line)
        except (ValueError, RecursionError):
            raise Ended from None
        if self.offence or not isinstance(message, dict):
            raise Ended
        return message

    @property
    def disk_offence(self) -> str:
        return f"wrote more than {self._limits.disk_mb:g} MB, or {MOST_FILES} files, to disk"

    def enforce_limits(self) -> None:
        with suppress(psutil.Error):
            if offence := self._find_offence():
                self._stop(offence)

    def kill(self) -> None:
        with suppress(psutil.Error):
            for member in [self._system, *self._system.children(recursive=True)]:
                with suppress(psutil.Error):
                    member.kill()

    def close(self) -> int:
        try:
            return self._reap()
        finally:
            for pipe in (self._orders, self._answers):
                with suppress(OSError):
                    pipe.close()
            with suppress(RecursionError):
                self._scratch.cleanup()

    def _stop(self, offence: str) -> None:
        self.offence = self.offence or offence
        self.kill()
        self._kill_group()

    def _kill_group(self) -> None:
        """Orphans are no longer its children, but are still in its group, holding its pipes."""
        if hasattr(os, "killpg"):
            with suppress(OSError):
                os.killpg(self._system.pid, 9)

    def _find_offence(self) -> str:
        limits, allowance = self._limits, self._allowance
        if self._system.status() == psutil.STATUS_ZOMBIE:
            self._kill_group()
            return ""
        if allowance is None or time.monotonic() - allowance.began < 0.04:
            return ""
        family = self._family()
        cpu = sum(sum(member.cpu_times()[:4]) for member in family)
        if allowance.cpu_at_start is None:
            allowance.cpu_at_start = cpu
        if cpu - allowance.cpu_at_start > allowance.cpu_seconds:
            return f"used more than {allowance.cpu_seconds:g} s of processor time"
        if time.monotonic() - allowance.began > allowance.wall_seconds:
            return f"ran for more than {allowance.wall_seconds:g} s"
        # On Windows, a virtual environment's python.exe starts the real one as a child.
        if len(family) > limits.processes + (os.name == "nt"):
            return f"ran more than {limits.processes} process(es) at once"
        if sum(member.num_threads() for member in family) > MOST_THREADS:
            return f"ran more than {MOST_THREADS} threads at once"
        memory = sum(member.memory_info().rss for member in family) / MEGABYTE
        if memory > limits.memory_mb + BASE_MEMORY_MB * len(family):
            return f"used more than {limits.memory_mb} MB of memory"
        return self.disk_offence if self._over_disk(self._deleted_bytes()) else ""

    def _family(self) -> list[psutil.Process]:
        if self._is_alone:
            return [self._system]
        if not hasattr(os, "getpgid"):
            return [self._system, *self._system.children(recursive=True)]
        family = []
        for pid in psutil.pids():
            with suppress(OSError, psutil.Error):
                if os.getpgid(pid) == self._system.pid:
                    family.append(psutil.Process(pid))
        return family

    def _deleted_bytes(self) -> int:
        """A file that was deleted while open still fills the disk."""
        total = 0
        with suppress(OSError), os.scandir(f"/proc/{self._system.pid}/fd") as descriptors:
            for descriptor in descriptors:
                with suppress(OSError):
                    status = descriptor.stat()
                    total += 0 if status.st_nlink else status.st_size
        return total

    def _over_disk(self, used: int = 0) -> bool:
        folders, files = [self._scratch.name], 0
        while folders:
            try:
                with os.scandir(folders.pop()) as entries:
                    for entry in entries:
                        files += 1
                        used += entry.stat(follow_symlinks=False).st_size
                        if files > MOST_FILES or used > self._limits.disk_mb * MEGABYTE:
                            return True
                        if entry.is_dir(follow_symlinks=False):
                            folders.append(entry.path)
            except (FileNotFoundError, NotADirectoryError):
                continue
            except OSError:  # A folder that cannot be measured could hold anything.
                return True
        return used > self._limits.disk_mb * MEGABYTE
