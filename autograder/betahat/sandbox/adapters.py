"""Letting ordinary code run when it is confined. Nothing here loosens what the kernel refuses."""

from __future__ import annotations

import ctypes
import errno
import mmap
import multiprocessing
import multiprocessing.synchronize
import os
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import joblib

# Semaphores live in these, so they are never freed.
_shared_memory: list[mmap.mmap] = []


def use_threads_for_joblib() -> None:
    """`n_jobs=2` then gives the same results, within any limit on processes."""
    for name in ("loky", "multiprocessing"):
        joblib.register_parallel_backend(name, joblib.parallel.BACKENDS["threading"])


def adapt_to_confinement(scratch: Path) -> None:
    import _multiprocessing

    real: Any = _multiprocessing.SemLock

    def unnamed_lock(kind: int, value: int, most: int, name: str, unlink: bool) -> Any:
        """Even a pool of threads makes such locks, which would be files in /dev/shm."""
        _shared_memory.append(memory := mmap.mmap(-1, 64))
        address = ctypes.addressof(ctypes.c_char.from_buffer(memory))
        ctypes.CDLL(None).sem_init(ctypes.c_void_p(address), 1, value)
        return real._rebuild(address, kind, most, None)

    vars(multiprocessing.synchronize)["_multiprocessing"] = SimpleNamespace(SemLock=unnamed_lock)
    multiprocessing.set_start_method("fork", force=True)
    # Copying a file also copies its mode, times and attributes, which the kernel refuses anywhere.
    vars(os).update(
        chmod=_skipped_inside(scratch, os.chmod),
        utime=_skipped_inside(scratch, os.utime),
        listxattr=_unsupported,
    )


def _skipped_inside(scratch: Path, change: Callable[..., None]) -> Callable[..., None]:
    def adapted(path: Any, *args: Any, **keywords: Any) -> None:
        if isinstance(path, int) or not Path(os.fsdecode(path)).resolve().is_relative_to(scratch):
            change(path, *args, **keywords)
        else:
            os.stat(path)  # A file that is not there still raises.

    return adapted


def _unsupported(*args: Any, **keywords: Any) -> None:
    raise OSError(errno.ENOTSUP, os.strerror(errno.ENOTSUP))
