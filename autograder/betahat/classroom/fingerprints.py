"""Whether a lesson that was released in format 1 has changed since."""

from __future__ import annotations

import hashlib
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from betahat.classroom.folder import Classroom
from betahat.course import inputs
from betahat.course.folder import Course
from betahat.submission.manifest import Manifest


def is_unchanged(classroom: Classroom, manifest: Manifest) -> bool:
    course, lesson = classroom.course, manifest.lesson
    if course.solutions(lesson).is_dir():
        return manifest.fingerprint in _old_fingerprints(course, lesson, _old_code(classroom))
    # An ordinary nbgrader notebook has all that it needs in its manifest.
    from betahat.course.lessons import load_lesson
    from betahat.course.notebooks import build_notebooks

    rebuilt = build_notebooks(load_lesson(course, lesson)).manifest
    return _graded_parts(rebuilt) == _graded_parts(manifest)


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
