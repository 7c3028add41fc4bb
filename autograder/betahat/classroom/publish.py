"""Writing a verified lesson into the classroom, where nothing that is not ours may be touched."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from betahat.classroom.cells import has_assignment, sync_cells
from betahat.classroom.folder import GRADEBOOK, Classroom
from betahat.classroom.gradebook import open_class
from betahat.classroom.showing import set_marks_aside, settle
from betahat.errors import BetahatError, reading
from betahat.files import write_atomically, zipped
from betahat.submission.manifest import Manifest, dump_manifest
from betahat.submission.reading import Unreadable, read_cells

# For each path in the classroom, the digests of what we wrote there.
Written = dict[str, list[str]]


@dataclass(frozen=True)
class Release:
    manifest: Manifest
    # The files of nbgrader's two folders, and those of the bundle with the hidden keys.
    source: Mapping[str, bytes]
    handout: Mapping[str, bytes]
    keys: Mapping[str, bytes]

    @property
    def files(self) -> dict[str, bytes]:
        folders = {"source": self.source, "release": self.handout}
        lesson, notebook = self.manifest.lesson, self.handout[self.manifest.notebook]
        alone = {} if self.manifest.companions else {f"handouts/{lesson}.ipynb": notebook}
        return alone | {
            f"{folder}/{lesson}/{name}": content
            for folder, files in folders.items()
            for name, content in files.items()
        }


def refuse_to_overwrite(release: Release, classroom: Classroom) -> None:
    lesson = release.manifest.lesson
    written = _written(classroom, lesson)
    for name, content in release.files.items():
        path = classroom.root / name
        found = path.read_bytes() if path.exists() else content
        if found != content and content_digest(name, found) not in written.get(name, []):
            raise BetahatError(
                f"Releasing {lesson} would replace {path}, which betahat did not write, or which "
                "was changed since. Move that file out of the classroom, and release again."
            )
    if not (written or classroom.is_released(lesson)) and (classroom.root / GRADEBOOK).exists():
        with classroom.database() as database:
            if has_assignment(database, lesson):
                raise BetahatError(
                    f"The classroom's gradebook has an assignment '{lesson}' that betahat did not "
                    "make. Give the lesson another name in course.toml, so that both are kept."
                )


def publish(release: Release, classroom: Classroom) -> list[str]:
    """Returns what the instructor should know."""
    lesson, files = release.manifest.lesson, release.files
    before = _written(classroom, lesson)
    now = {name: [content_digest(name, content)] for name, content in files.items()}
    # Both versions count as ours meanwhile, so that a release that is killed can be run again.
    both = {name: before.get(name, []) + now.get(name, []) for name in before | now}
    record_written(classroom, lesson, both)
    # The manifest goes first and comes back last, so an interrupted release is no release.
    classroom.manifest_file(lesson).unlink(missing_ok=True)
    for name, content in files.items():
        write_atomically(classroom.root / name, content)
    for name in before.keys() - now.keys():
        path = classroom.root / name
        if path.is_file() and content_digest(name, path.read_bytes()) in before[name]:
            path.unlink()
    write_atomically(classroom.handout(lesson), zipped(release.handout))
    write_atomically(classroom.keys_file(lesson), zipped(release.keys))
    with open_class(classroom) as book, book.transaction():
        set_marks_aside(book, lesson)
        sync_cells(book.database, release.manifest)
        warnings = settle(book, release.manifest)[1]
    record_written(classroom, lesson, now)
    write_atomically(classroom.manifest_file(lesson), dump_manifest(release.manifest))
    return warnings


def content_digest(name: str, content: bytes) -> str:
    """A notebook that was only opened, run and saved keeps its digest."""
    if name.endswith(".ipynb"):
        with suppress(Unreadable):
            content = json.dumps([c.source for c in read_cells(content) if c.source]).encode()
    return hashlib.sha256(content).hexdigest()


def record_written(classroom: Classroom, lesson: str, written: Written) -> None:
    write_atomically(classroom.written_file(lesson), json.dumps(written, indent=1))


def _written(classroom: Classroom, lesson: str) -> Written:
    path = classroom.written_file(lesson)
    if not path.exists():
        return {}
    with reading(path, "Delete it, and release again."):
        return dict(json.loads(path.read_bytes()))
