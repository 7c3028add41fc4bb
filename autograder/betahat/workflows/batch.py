"""Grading many submissions: all cores grade, and one thread stores."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from itertools import islice

from betahat.classroom.attempt import Attempt
from betahat.classroom.folder import Classroom
from betahat.classroom.store import Store
from betahat.errors import BetahatError
from betahat.files import write_atomically
from betahat.grading import grade_notebook
from betahat.output.autograded import autograded_notebook
from betahat.sandbox.launcher import cores
from betahat.submission.result import Result
from betahat.submission.session import Runner


@dataclass(frozen=True)
class Stored:
    attempt: Attempt
    result: Result
    before: Result | None


@dataclass(frozen=True)
class Failed:
    """Grading raised an exception that it should not have. Nothing was stored."""

    attempt: Attempt
    error: Exception


def grade_all(
    classroom: Classroom, store: Store, attempts: Sequence[Attempt], runner: Runner, conditions: str
) -> Iterator[Stored | Failed]:
    manifest = store.manifest

    def grade(attempt: Attempt) -> tuple[Result, str]:
        if attempt.file is None:
            return Result(problem=attempt.problem or ""), ""
        helpers = {name: copy.read_bytes() for name, copy in attempt.helpers}
        graded = grade_notebook(attempt.file.read_bytes(), manifest, runner, helpers)
        return graded.result, "" if graded.result.problem else autograded_notebook(manifest, graded)

    def save(attempt: Attempt, result: Result, notebook: str) -> Stored:
        result = replace(
            result,
            digest=attempt.work_digest,
            fingerprint=manifest.fingerprint,
            conditions=conditions,
        )
        path = classroom.autograded(manifest, attempt.student)
        # Without this file a submission is graded again, whatever the database says.
        path.unlink(missing_ok=True)
        before = store.save(attempt, result)
        if notebook:
            write_atomically(path, notebook)
        return Stored(attempt, result, before)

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
                    yield Failed(attempt, error)
                else:
                    yield save(attempt, *future.result())
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
