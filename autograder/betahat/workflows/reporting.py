"""How a workflow tells its user what is happening. The command line supplies the reporter."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Protocol, TypeVar

T = TypeVar("T")


class Reporter(Protocol):
    def say(self, words: str) -> None: ...

    def warn(self, warnings: Iterable[str]) -> None: ...

    def progress(self, things: Iterable[T], label: str, total: int) -> Iterator[T]: ...


def near(path: Path) -> Path:
    """A path as short as the working directory allows."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
