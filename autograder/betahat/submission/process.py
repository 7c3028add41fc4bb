"""A worker process as seen from outside: orders go in pickled, and replies come back as JSON."""

from __future__ import annotations

import json
import pickle
from abc import ABC, abstractmethod
from contextlib import suppress
from enum import Enum, auto
from typing import IO, Any, Protocol

from betahat.checker.reply import Reply, Status, Stop

EXITED = Reply(
    Status.STOPPED,
    stop=Stop.EXITED,
    detail="It ended the Python process. Does it exit, or recurse or write out of bounds?",
)


class ProcessEnded(Exception):
    """The process died, was killed for exceeding a limit, or sent something that is no reply."""


class Task(Enum):
    """What a process is about to do, which decides its time limit."""

    START = auto()
    CELL = auto()
    EXERCISE = auto()
    # One small case of an exercise that has run out of time.
    SMALL_CASE = auto()


class Process(ABC):
    def __init__(self, orders: IO[bytes], replies: IO[bytes], max_reply_bytes: int) -> None:
        self._orders, self._replies, self._max_reply_bytes = orders, replies, max_reply_bytes
        self.exceeded: Stop | None = None
        self.has_closed_its_pipe = False

    @abstractmethod
    def begin(self, task: Task) -> None:
        """Start the clock for one task, which may take several orders."""

    @abstractmethod
    def stop(self, limit: Stop) -> None:
        """Kill the process because it exceeded `limit`."""

    @abstractmethod
    def terminate(self) -> Reply:
        """End the process and all that it started, and say why its last order got no reply."""

    def send(self, order: object) -> None:
        try:
            self._orders.write(pickle.dumps(order))
            self._orders.flush()
        except (OSError, ValueError):
            raise ProcessEnded from None

    def receive(self) -> dict[str, Any]:
        line = self._replies.readline(self._max_reply_bytes)
        self.has_closed_its_pipe = not line
        if len(line) == self._max_reply_bytes:
            self.stop(Stop.OUTPUT)
        try:
            message = json.loads(line)
        except (ValueError, RecursionError):
            raise ProcessEnded from None
        if self.exceeded or not isinstance(message, dict):
            raise ProcessEnded
        return message

    def _close_pipes(self) -> None:
        for pipe in (self._orders, self._replies):
            with suppress(OSError):
                pipe.close()


class Launcher(Protocol):
    def start(self) -> Process:
        """A new worker, in an empty folder of its own."""

    def require_disk_space(self) -> None:
        """Raise OSError if a worker could not write as much as it is allowed to."""
