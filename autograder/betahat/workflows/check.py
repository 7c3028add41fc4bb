"""`betahat check`: a saved notebook against the public cases, as grading would run it."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from betahat.classroom.folder import Classroom
from betahat.course import inputs
from betahat.course.folder import Course
from betahat.errors import BetahatError
from betahat.files import MEGABYTE
from betahat.submission.code_text import lessons_opened
from betahat.submission.manifest import MANIFEST_FILE, load_manifest
from betahat.submission.reading import Unreadable, read_cells
from betahat.submission.result import Result
from betahat.workflows.launching import launch_for_own_work
from betahat.workflows.opening import find_course

if TYPE_CHECKING:
    from betahat.checker.bundle import Bundle


@dataclass(frozen=True)
class Checked:
    bundle: Bundle
    result: Result


def check(notebook: Path) -> Checked:
    own_course = find_course(Path.cwd()) or find_course(notebook.parent)
    course = own_course or Course.packaged()
    if notebook.stat().st_size > course.settings.limits.notebook_mb * MEGABYTE:
        raise BetahatError(f"{notebook} is over {course.settings.limits.notebook_mb:g} MB.")
    data = notebook.read_bytes()
    name = _lesson_of(notebook, data)
    with launch_for_own_work(course) as sandbox:
        # These are imported while the sandbox warms up on another core.
        from betahat.checker.bundle import SUFFIX, Bundle
        from betahat.grading import grade_notebook
        from betahat.submission.session import Runner

        # A support file holds code, so in a course folder only the course's own is used.
        support = notebook.with_name(f"{name}{SUFFIX}")
        is_handout = not own_course and support.exists()
        bundle = Bundle.read(support) if is_handout else _handout_bundle(course, name)
        manifest = load_manifest(bundle.files[MANIFEST_FILE])
        result = grade_notebook(data, manifest, Runner(sandbox, bundle, manifest.companions)).result
    if result.problem:
        raise BetahatError(f"{notebook}: {result.problem}")
    return Checked(bundle, result)


def bundle_from_nearest_course(lesson: str) -> Bundle:
    """For a notebook that its author opened straight from a course folder."""
    return _handout_bundle(find_course(Path.cwd()) or Course.packaged(), lesson)


def _handout_bundle(course: Course, name: str) -> Bundle:
    from betahat.checker.bundle import SUFFIX, Bundle

    classroom = Classroom(course)
    fingerprint = inputs.fingerprint(course, course.choose([name])[0])
    released = classroom.root / "release" / name / f"{name}{SUFFIX}"
    if (
        released.exists()
        and classroom.is_released(name)
        and classroom.manifest(name).fingerprint == fingerprint
    ):
        return Bundle.read(released, f"Run `betahat release {name}` to write it again.")
    from betahat.course.bundles import public_bundle
    from betahat.course.lessons import load_lesson
    from betahat.course.notebooks import build_notebooks

    lesson = load_lesson(course, name)
    return build_notebooks(lesson).handout_bundle(public_bundle(lesson))


def _lesson_of(notebook: Path, data: bytes) -> str:
    try:
        code = "\n".join(cell.source for cell in read_cells(data))
    except Unreadable as cause:
        raise BetahatError(f"{notebook}: {cause}") from None
    if opened := lessons_opened(code):
        return opened[0]
    beside = [path.stem for path in notebook.parent.glob("*.betahat")]
    if len(beside) == 1:
        return beside[0]
    raise BetahatError(f"{notebook} has no `open_lesson(...)` cell to say which lesson it is.")
