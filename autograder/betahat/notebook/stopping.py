"""Ending an endless loop in a live notebook, with the student's line and no traceback."""

from __future__ import annotations

import _thread
import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from IPython.display import display

from betahat.checker.calling import Request, crash
from betahat.checker.checker import LocalAnswers
from betahat.checker.inspection import Namespace
from betahat.checker.key import RecordedCase
from betahat.checker.reply import Reply, Status, Stop
from betahat.errors import BetahatError
from betahat.notebook import cards

SECONDS = 30


class TimedAnswers(LocalAnswers):
    """Answers in the notebook's own process, which are interrupted if they run for too long."""

    def call(self, request: Request, cases: Sequence[RecordedCase]) -> list[Reply]:
        is_late = threading.Event()
        timer = threading.Timer(SECONDS, _interrupt, [is_late])
        if threading.current_thread() is threading.main_thread():
            timer.start()
        try:
            return super().call(request, cases)
        except KeyboardInterrupt as interrupt:
            if not is_late.is_set():
                raise
            words = f"It was still running after {SECONDS} s. Does every loop come to an end?"
            where = crash(interrupt, self.namespace)
            return [replace(where, status=Status.STOPPED, stop=Stop.CLOCK, detail=words)]
        finally:
            timer.cancel()


def _interrupt(is_late: threading.Event) -> None:
    is_late.set()
    if hasattr(signal, "pthread_kill"):  # Unlike `interrupt_main`, this also ends a sleep.
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
    else:
        _thread.interrupt_main()


@contextmanager
def without_traceback(namespace: Namespace) -> Iterator[None]:
    try:
        yield
    except BetahatError as error:
        display(cards.note("Not done.", str(error), cards.AMBER))
    except KeyboardInterrupt as interrupt:
        where = crash(interrupt, namespace)
        words = "You stopped it."
        if where.line:
            words = f"Your code was at line {where.line_number}, `{where.line}`. "
            words += "Does every loop come to an end?"
        display(cards.note("Interrupted.", words, cards.RED))
