"""Grading many submissions: all cores grade, and one thread stores."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import replace
from itertools import islice

from betahat.classroom.attempt import Attempt
from betahat.classroom.gradebook import Gradebook
from betahat.errors import BetahatError
from betahat.grading import grade_notebook
from betahat.output.autograded import autograded_notebook
from betahat.sandbox.launcher import cores
from betahat.submission.manifest import Manifest
from betahat.submission.result import Result
from betahat.submission.session import Runner


def grade_all(
    book: Gradebook,
    manifest: Manifest,
    attempts: Sequence[Attempt],
    runner: Runner,
    conditions: str,
) -> Iterator[tuple[Attempt, Exception | None]]:
    """Yields each attempt once it is stored, or with the exception that prevented that."""
    lesson = manifest.lesson

    def grade(attempt: Attempt) -> tuple[Result, str]:
        if attempt.file is None:
            return Result(problem=attempt.problem or ""), ""
        helpers = {name: book.path(lesson, copy).read_bytes() for name, copy in attempt.helpers}
        graded = grade_notebook(
            book.path(lesson, attempt.file).read_bytes(), manifest, runner, helpers
        )
        return graded.result, "" if graded.result.problem else autograded_notebook(manifest, graded)

    # One more than the cores, as each submission spends a little time waiting for the checker.
    workers, waiting = cores() + 1, iter(attempts)
    pool = ThreadPoolExecutor(workers)
    running: dict[Future[tuple[Result, str]], Attempt] = {}
    try:
        while running := running | {
            pool.submit(grade, a): a for a in islice(waiting, 2 * workers - len(running))
        }:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                attempt, error = running.pop(future), future.exception()
                if isinstance(error, Exception) and not isinstance(error, BetahatError):
                    yield attempt, error
                    continue
                result, notebook = future.result()
                result = replace(result, fingerprint=manifest.fingerprint, conditions=conditions)
                book.save_result(lesson, attempt, result, notebook.encode())
                yield attempt, None
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
