"""Bringing a classroom of format 1 up to date.

The header changes last, and each step can be repeated, so a run that is killed is run again.
"""

from __future__ import annotations

import hashlib
import json
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from betahat.classroom.folder import FORMAT, GRADEBOOK, HEADER, Classroom
from betahat.classroom.publish import content_digest, record_written
from betahat.course import inputs
from betahat.course.folder import Course
from betahat.course.migration import BACKUP
from betahat.errors import BetahatError
from betahat.files import write_atomically
from betahat.submission.manifest import Manifest, dump_manifest


def migrate_classroom(classroom: Classroom) -> None:
    """This must run before the course's own files are migrated, as it compares them."""
    if (header := classroom.header()) is None or header[0] == FORMAT:
        return
    with classroom.locked():
        if classroom.header() != header:  # Another command has done it while this one waited.
            return
        _back_up(classroom)
        for lesson in classroom.course.settings.lessons:
            _record_files_as_ours(classroom, lesson)
            # A lesson that cannot be read has changed, and the next command that needs it says so.
            with suppress(BetahatError):
                _update_fingerprint(classroom, classroom.manifest(lesson))
        classroom.create(seed=header[1])


def _back_up(classroom: Classroom) -> None:
    root = classroom.root
    for path in [
        root / HEADER,
        root / GRADEBOOK,
        *root.glob("keys/*.json"),
        *root.glob("source/**/*"),
    ]:
        copy = root / BACKUP / path.relative_to(root)
        if path.is_file() and not copy.exists():
            write_atomically(copy, path.read_bytes())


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


def _update_fingerprint(classroom: Classroom, manifest: Manifest) -> None:
    """If a lesson is as it was released, its grades stay current under the new fingerprint."""
    course, lesson = classroom.course, manifest.lesson
    if course.solutions(lesson).is_dir():
        is_unchanged = manifest.fingerprint in _old_fingerprints(
            course, lesson, _old_code(classroom)
        )
    else:  # An ordinary nbgrader notebook has all that it needs in its manifest.
        from betahat.course.lessons import load_lesson
        from betahat.course.notebooks import build_notebooks

        rebuilt = build_notebooks(load_lesson(course, lesson)).manifest
        is_unchanged = _graded_parts(rebuilt) == _graded_parts(manifest)
    if not is_unchanged:
        return
    fingerprint = inputs.fingerprint(course, lesson)
    with classroom.database() as database, database:
        query = "SELECT student, result FROM betahat_result WHERE lesson = ?"
        for student, text in database.execute(query, [lesson]).fetchall():
            result = json.loads(text)
            if result["fingerprint"] == manifest.fingerprint:
                # The conditions began with betahat's version, which no longer counts.
                conditions = result["conditions"].partition(" ")[2]
                text = json.dumps(result | {"fingerprint": fingerprint, "conditions": conditions})
                update = "UPDATE betahat_result SET result = ? WHERE lesson = ? AND student = ?"
                database.execute(update, [text, lesson, student])
    updated = replace(manifest, fingerprint=fingerprint)
    write_atomically(classroom.manifest_file(lesson), dump_manifest(updated))


def _graded_parts(manifest: Manifest) -> list[object]:
    cells = [(cell.role, cell.name, cell.source) for cell in manifest.cells]
    return [manifest.notebook, manifest.questions, manifest.encoded_companions, cells]


def _old_code(classroom: Classroom) -> dict[Path, bytes]:
    """The old fingerprint covered part of betahat itself, of which each support file has a copy."""
    for path in classroom.root.glob("release/*/*.betahat"):
        with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as support:
            names = [name for name in support.namelist() if name.startswith("betahat/student/")]
            return {Path(name): support.read(name) for name in names}
    return {}


def _old_fingerprints(course: Course, lesson: str, code: dict[Path, bytes]) -> Iterator[str]:
    """It also covered every data set. Those that the lesson does not use may have come later."""
    own = [
        course.notebook(lesson),
        *course.companions(lesson),
        *course.solutions(lesson).glob("*.py"),
        *course.root.glob("solutions/*.py"),
    ]
    needed = inputs.datasets(course, lesson)
    datasets = sorted(
        course.root.glob("datasets/*.csv"), key=lambda p: (p not in needed, p.stat().st_mtime)
    )
    contents = code | {path: path.read_bytes() for path in [*own, *datasets]}
    for count in range(len(datasets), len(set(datasets) & set(needed)) - 1, -1):
        digest = hashlib.sha256(repr(course.settings.lessons[lesson].points).encode())
        for path in sorted([*own, *datasets[:count], *code], key=lambda path: path.parts[-2:]):
            digest.update(path.name.encode() + contents[path])
        yield digest.hexdigest()
