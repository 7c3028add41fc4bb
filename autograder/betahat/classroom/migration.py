"""Bringing a classroom of format 1 up to date.

The header changes last, and each step can be repeated, so a run that is killed is run again.
"""

from __future__ import annotations

import json
import zipfile
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from typing import Any

from betahat.classroom import marks
from betahat.classroom.attempt import ATTEMPT, Attempt
from betahat.classroom.database import create_gradebook
from betahat.classroom.fingerprints import is_unchanged
from betahat.classroom.folder import FORMAT, GRADEBOOK, HEADER, Classroom
from betahat.classroom.gradebook import Gradebook, open_class
from betahat.classroom.publish import content_digest, record_written
from betahat.classroom.records import Record
from betahat.classroom.roster import Student
from betahat.course import inputs
from betahat.course.migration import BACKUP
from betahat.errors import BetahatError, reading
from betahat.files import write_atomically
from betahat.submission.manifest import Manifest, dump_manifest, load_manifest
from betahat.submission.result import RESULT, Result

MOVED = ("roster.json", "attempts/*/*/attempts.json")
COPIED = (HEADER, GRADEBOOK, "keys/*.json", "source/**/*")


def migrate_classroom(classroom: Classroom) -> None:
    """This must run before the course's own files are migrated, as it compares them."""
    if (header := classroom.header()) is None or header[0] == FORMAT:
        return
    root = classroom.root
    with classroom.locked():
        if classroom.header() != header:  # Another command has done it while this one waited.
            return
        for path in (path for pattern in (*COPIED, *MOVED) for path in root.glob(pattern)):
            if path.is_file() and not (copy := root / BACKUP / path.relative_to(root)).exists():
                write_atomically(copy, path.read_bytes())
        create_gradebook(root / GRADEBOOK)
        with open_class(classroom) as book, book.transaction():
            if book.database.execute("PRAGMA table_info(betahat_result)").fetchall():
                _move_into_records(book)
        for path in [path for pattern in MOVED for path in root.glob(pattern)]:
            path.unlink()
        classroom.create(seed=header[1])


def _move_into_records(book: Gradebook) -> None:
    backup = book.classroom.root / BACKUP
    accounts: dict[str, dict[str, str]] = defaultdict(dict)
    for path in backup.glob("roster.json"):
        with reading(path, "Mend it, and run this command again."):
            for account, entry in json.loads(path.read_text(encoding="utf-8-sig")).items():
                accounts[str(entry["student"])][account] = str(entry["name"])
    for path in backup.glob("attempts/*/[!.]*/attempts.json"):
        lesson, student = path.parts[-3:-1]
        with reading(path, "Delete it, and grade that student's work again."):
            book.save_history(
                lesson, student, [_attempt(student, r) for r in json.loads(path.read_bytes())]
            )
        accounts.setdefault(student, {})
    for student, own in accounts.items():
        book.roster.save(Student(student, accounts=own))
    for lesson in book.settings.lessons:
        _record_files_as_ours(book.classroom, lesson)
    for lesson in {*book.records.lessons(Record.ATTEMPTS), *book.settings.lessons}:
        _move_results(book, lesson)
    for table in ("betahat_result", "betahat_retired_mark"):
        book.database.execute(f"DROP TABLE {table}")


def _attempt(student: str, old: dict[str, Any]) -> Attempt:
    file = old["attempt"]["file"]
    return ATTEMPT.load(old["attempt"] | old | {"file": file and f"{student}/{file}"})


def _record_files_as_ours(classroom: Classroom, lesson: str) -> None:
    """Format 1 kept no list, but its hand-out holds one file of each name that it wrote."""
    with (
        suppress(OSError, zipfile.BadZipFile),
        zipfile.ZipFile(classroom.handout(lesson)) as handout,
    ):
        names = [f"{top}/{lesson}/{n}" for top in ("source", "release") for n in handout.namelist()]
        found = [name for name in names if (classroom.root / name).is_file()]
        digests = {n: [content_digest(n, (classroom.root / n).read_bytes())] for n in found}
        record_written(classroom, lesson, digests)


def _move_results(book: Gradebook, lesson: str) -> None:
    classroom = book.classroom
    path = classroom.root / BACKUP / "keys" / f"{lesson}.json"
    if not path.exists():
        return
    with reading(path, "Restore it from a backup."):
        old = manifest = load_manifest(path.read_bytes())
    # If a lesson is as it was released, its grades stay current under the new fingerprint. One
    # that cannot be read has changed, and the next command that needs it says so.
    with suppress(BetahatError):
        if lesson in book.settings.lessons and is_unchanged(classroom, old):
            manifest = replace(old, fingerprint=inputs.fingerprint(classroom.course, lesson))
            write_atomically(classroom.manifest_file(lesson), dump_manifest(manifest))
    query = "SELECT student, result FROM betahat_result WHERE lesson = ?"
    for student, text in book.database.execute(query, [lesson]).fetchall():
        stored = json.loads(text)
        result = RESULT.load(stored)
        if result.fingerprint == old.fingerprint:
            # The conditions began with betahat's version, which no longer counts.
            conditions = result.conditions.partition(" ")[2]
            result = replace(result, fingerprint=manifest.fingerprint, conditions=conditions)
        for attempt in [a for a in book.history(lesson, student) if a.digest == stored["digest"]][
            -1:
        ]:
            notebook = classroom.autograded(manifest, student)
            book.save_result(
                lesson, attempt, result, notebook.read_bytes() if notebook.exists() else b""
            )
            _keep_marks(book, manifest, student, attempt, result)


def _keep_marks(
    book: Gradebook, manifest: Manifest, student: str, attempt: Attempt, result: Result
) -> None:
    """A result of format 1 also holds the answers that earlier marks were given for."""
    lesson, points = manifest.lesson, {q.name: q.points for q in manifest.questions}
    query = """SELECT cell, manual_score, extra_credit, comment FROM betahat_retired_mark
        WHERE lesson = ? AND student = ?"""
    archive: marks.Archive = {}
    for cell, score, extra, comment in book.database.execute(query, [lesson, student]):
        name = cell.removesuffix(marks.CHECK_SUFFIX)
        digest = marks.answer_digest(result.answers.get(name, ""))
        other = archive.get(name, {}).get(digest, marks.Mark())
        score = other.score if score is None else score
        archive[name] = {digest: marks.Mark(score, extra or other.extra, comment or other.comment)}
    marks.save_archive(book, lesson, student, archive)
    digests = marks.answer_digests(manifest, result)
    shown = marks.Shown(
        attempt.id, attempt.digest, time=str(attempt.handed_in), answers=digests, points=points
    )
    book.records.put(Record.SHOWN, lesson, student, marks.SHOWN.dump(shown))
