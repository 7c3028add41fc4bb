"""Grading many submissions: all cores mark, and one thread stores."""

from __future__ import annotations

import shutil
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from itertools import islice

from betahat.files import write_whole
from betahat.gradebook.autograded import autograded_notebook
from betahat.gradebook.classroom import Classroom
from betahat.gradebook.store import Store
from betahat.intake import Attempt
from betahat.judge.marking import Marker
from betahat.judge.result import Result
from betahat.run.launcher import Launcher, cores
from betahat.student.kit import Kit


@dataclass(frozen=True)
class Stored:
    attempt: Attempt
    result: Result
    before: Result | None


def grade_all(
    classroom: Classroom,
    store: Store,
    attempts: Sequence[Attempt],
    launcher: Launcher,
    conditions: str,
) -> Iterator[Stored]:
    edition = store.edition
    marker = Marker(edition, Kit.read(classroom.keys_file(edition.lesson)), launcher)

    def mark(attempt: Attempt) -> tuple[Attempt, Result, str]:
        if attempt.file is None:
            return attempt, Result(problem=attempt.problem or ""), ""
        marked = marker.mark(attempt.file.read_bytes())
        return (
            attempt,
            marked.result,
            autograded_notebook(edition, marked) if marked.repaired else "",
        )

    # One more than the cores, as each submission spends a little time waiting on the judge.
    workers, waiting = cores() + 1, iter(attempts)
    pool = ThreadPoolExecutor(workers)
    running: set[Future[tuple[Attempt, Result, str]]] = set()
    try:
        while running := running | {
            pool.submit(mark, a) for a in islice(waiting, 2 * workers - len(running))
        }:
            done, running = wait(running, return_when=FIRST_COMPLETED)
            for attempt, result, notebook in (future.result() for future in done):
                result = replace(
                    result,
                    digest=attempt.digest,
                    fingerprint=edition.fingerprint,
                    conditions=conditions,
                )
                path = classroom.autograded(edition, attempt.student)
                # Without this file a submission is graded again, whatever the database says.
                if path.parent.exists():
                    shutil.rmtree(path.parent)
                before = store.save(attempt, result)
                if notebook:
                    write_whole(path, notebook)
                yield Stored(attempt, result, before)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
