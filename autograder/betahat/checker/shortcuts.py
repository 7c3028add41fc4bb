"""Noticing, by what runs, that work was handed to a library which is off limits."""

from __future__ import annotations

import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any

TRACING_DISABLED = "sys.settrace"


def is_listed(module: str, qualified_name: str, off_limits: Sequence[str]) -> str:
    """The entry of `off_limits` that covers this function, if any.

    Libraries move functions between private modules, so `numpy.polyfit` matches by its
    package and its last name.
    """
    names = qualified_name.split(".")
    if names[-1].startswith(("_", "<")):
        return ""
    for entry in off_limits:
        package, _, last = entry.partition(".")
        within = f"{module}.".startswith(f"{entry}.")
        if within or (module.partition(".")[0] == package and last.rpartition(".")[2] in names):
            return entry
    return ""


def _is_importing(frame: FrameType | None) -> bool:
    while frame is not None and frame.f_globals.get("__name__") != __package__ + ".calling":
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return True
        frame = frame.f_back
    return False


_allowed_code: dict[tuple[str, ...], dict[int, CodeType]] = {}


@contextmanager
def watching(off_limits: Sequence[str], found: list[str]) -> Iterator[None]:
    """Add to `found` each off-limits entry that runs within the block."""
    if not off_limits:
        yield
        return
    # Keyed by id, as hashing code is slow; holding the code keeps its id from being reused.
    allowed = _allowed_code.setdefault(tuple(off_limits), {})

    def on_call(frame: FrameType, event: str, argument: Any) -> None:
        code = frame.f_code
        if found or id(code) in allowed:
            return
        try:
            entry = is_listed(str(frame.f_globals.get("__name__")), code.co_qualname, off_limits)
            if not entry:
                allowed[id(code)] = code
            elif not _is_importing(frame):
                found.append(entry)
        except RecursionError:
            return

    before, before_in_threads = sys.gettrace(), threading.gettrace()
    threading.settrace(on_call)
    sys.settrace(on_call)
    try:
        yield
        if sys.gettrace() is not on_call:
            found.append(TRACING_DISABLED)
    finally:
        sys.settrace(before)
        threading.settrace(before_in_threads)
