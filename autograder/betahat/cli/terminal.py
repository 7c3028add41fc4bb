"""Printing. Text from submissions is never read as markup or as terminal codes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from rich.console import Console
from rich.text import Text

Thing = TypeVar("Thing")

out = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
err = Console(highlight=False, markup=False, emoji=False, soft_wrap=True, stderr=True)


def safe(words: str, style: str = "") -> Text:
    return Text(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]", " ", words), style)


@dataclass(frozen=True)
class Terminal:
    """The reporter that commands give to workflows."""

    # Where standard output is for JSON, this is `err`.
    console: Console = out

    def say(self, words: str) -> None:
        self.console.print(safe(words))
        self.console.file.flush()

    def warn(self, warnings: Iterable[str]) -> None:
        for warning in warnings:
            err.print(Text("! ", "bold yellow") + safe(warning))

    def progress(self, things: Iterable[Thing], label: str, total: int) -> Iterator[Thing]:
        if not err.is_terminal:
            yield from things
            return
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

        columns = label, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
        with Progress(
            *columns, console=err, transient=True, redirect_stdout=False, redirect_stderr=False
        ) as progress:
            yield from progress.track(things, total)
