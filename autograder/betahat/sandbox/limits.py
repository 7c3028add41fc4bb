"""Measuring what a confined process uses, and saying which limit it exceeded."""

from __future__ import annotations

import os
from contextlib import suppress

from betahat.checker.reply import Reply, Status, Stop
from betahat.course.settings import Limits
from betahat.files import MEGABYTE

MAX_FILES = 2_000
MAX_THREADS = 64
# Python and the scientific stack, which do not count against a submission.
BASE_MEMORY_MB = 400


def stopped_for(limit: Stop, limits: Limits, cpu_seconds: float) -> Reply:
    if limit is Stop.KILLED:
        return Reply(Status.STOPPED, stop=limit, detail="Its process was killed.")
    what = {
        Stop.CPU: f"used more than {cpu_seconds:g} s of processor time",
        Stop.CLOCK: f"waited for more than {limits.wall_seconds:g} s",
        Stop.MEMORY: f"used more than {limits.memory_mb} MB of memory",
        Stop.DISK: f"wrote more than {limits.disk_mb:g} MB, or {MAX_FILES} files, to disk",
        Stop.OUTPUT: f"gave more than {limits.output_mb:g} MB of output",
        Stop.PROCESSES: f"ran more than {limits.processes} process(es) at once",
        Stop.THREADS: f"ran more than {MAX_THREADS} threads at once",
    }[limit]
    advice = " Does every loop come to an end?" if limit in (Stop.CPU, Stop.CLOCK) else ""
    return Reply(Status.STOPPED, stop=limit, detail=f"It {what}, and was stopped.{advice}")


def deleted_bytes(pid: int) -> int:
    """The size of the files that a process has deleted but holds open. They still fill the disk."""
    total = 0
    with suppress(OSError), os.scandir(f"/proc/{pid}/fd") as descriptors:
        for descriptor in descriptors:
            with suppress(OSError):
                status = descriptor.stat()
                total += 0 if status.st_nlink else status.st_size
    return total


def is_over_disk(scratch: str, limits: Limits, used: int = 0) -> bool:
    folders, files = [scratch], 0
    while folders:
        try:
            with os.scandir(folders.pop()) as entries:
                for entry in entries:
                    files += 1
                    used += entry.stat(follow_symlinks=False).st_size
                    if files > MAX_FILES or used > limits.disk_mb * MEGABYTE:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:  # A folder that cannot be measured could hold anything.
            return True
    return used > limits.disk_mb * MEGABYTE
