"""`betahat check`: a saved notebook against the public cases, as grading would run it."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from betahat.classroom.folder import Classroom
from betahat.course import inputs
from betahat.course.folder import Course
from betahat.errors import BetahatError, reading
from betahat.files import MEGABYTE
from betahat.submission.code_text import functions_in, lessons_opened
from betahat.submission.helpers import helpers_beside
from betahat.submission.manifest import MANIFEST_FILE, load_manifest
from betahat.submission.reading import Unreadable, read_cells, read_support
from betahat.submission.result import Result
from betahat.workflows.launching import launch_for_own_work
from betahat.workflows.opening import find_course

if TYPE_CHECKING:
    from betahat.checker.bundle import Bundle

MAX_SUPPORT_BYTES = 200 * MEGABYTE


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
        from betahat.grading import grade_notebook
        from betahat.submission.session import Runner

        bundle = _handout_bundle(course, name) if own_course else _own_bundle(notebook, name)
        manifest = load_manifest(bundle.files[MANIFEST_FILE])
        result = grade_notebook(
            data, manifest, Runner(sandbox, bundle, manifest.companions), helpers_beside(notebook)
        ).result
    if result.problem:
        raise BetahatError(f"{notebook}: {result.problem}")
    return Checked(bundle, result)


def bundle_from_nearest_course(lesson: str) -> Bundle:
    """For a notebook that its author opened straight from a course folder."""
    return _handout_bundle(find_course(Path.cwd()) or Course.packaged(), lesson)


def _own_bundle(notebook: Path, name: str) -> Bundle:
    """Outside a course folder: the support file beside the notebook, or the one inside it.

    A bundle's `public.py` runs unconfined, so that of a notebook alone is replaced by our own.
    """
    from betahat.checker.bundle import SUFFIX, Bundle

    course, beside = Course.packaged(), notebook.with_name(f"{name}{SUFFIX}")
    if beside.exists():
        return Bundle.read(beside)
    with reading(notebook, "Copy its first code cell from a fresh copy of the lesson."):
        packed = read_support(notebook.read_bytes(), MAX_SUPPORT_BYTES)
        files = Bundle.unzip(packed).files if packed else {}
    if not files:
        return _handout_bundle(course, name)
    path = course.solutions(name) / "public.py"
    ours = path.read_bytes() if path.exists() else b""
    theirs = files.get("public.py", b"").decode("utf-8", "replace")
    if not set(functions_in(theirs)) <= set(functions_in(ours.decode())):
        raise BetahatError(
            f"The lesson '{name}' has checks of its own, which only its notebook may run. Use "
            "`lesson.check_saved()` there, or run this command in the course folder."
        )
    return Bundle(files | {"public.py": ours})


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
