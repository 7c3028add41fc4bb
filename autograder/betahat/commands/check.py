"""`betahat check`: a saved notebook against the public cases, as grading would run it."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING

from betahat.commands.launching import launch_for_own_work
from betahat.commands.terminal import out, safe
from betahat.course.folder import Course
from betahat.errors import BetahatError
from betahat.gradebook.classroom import Classroom
from betahat.release.edition import EDITION_FILE, Edition
from betahat.repair.reading import Unreadable, read_cells

if TYPE_CHECKING:
    from betahat.student.kit import Kit

STYLES = {"correct": "green", "unattempted": "dim"}


def check(notebook: Path) -> bool:
    """True if every automatic check passes."""
    own_course = Course.around(Path.cwd()) or Course.around(notebook.parent)
    course = own_course or Course.packaged()
    if notebook.stat().st_size > course.settings.limits.notebook_mb * 1e6:
        raise BetahatError(f"{notebook} is over {course.settings.limits.notebook_mb:g} MB.")
    data = notebook.read_bytes()
    name = _lesson_of(notebook, data)
    with launch_for_own_work(course) as launcher:
        # Imported while the launcher warms up on another core.
        from betahat.judge.marking import Marker
        from betahat.student.progress import summary_card

        kit = _kit(course, name, None if own_course else notebook.parent)
        edition = Edition.from_json(kit.files[EDITION_FILE])
        result = Marker(edition, kit, launcher).mark(data).result
    if result.problem:
        raise BetahatError(f"{notebook}: {result.problem}")
    verdicts = [result.verdicts[name] for name in kit.names("function", "guess", "asserts")]
    for verdict in verdicts:
        text = safe(f"{verdict.text()}\n")
        text.stylize(f"bold {STYLES.get(verdict.outcome, 'yellow')}", 0, len(verdict.headline))
        out.print(text)
    for note in result.notes:
        out.print(safe(f"Note: {note}", "dim"))
    for name in kit.names("written"):
        if result.verdicts[name].outcome == "unattempted":
            out.print(f"Note: the written answer {name} is still blank.")
    out.print(summary_card(kit, verdicts, "Points so far").text)
    return all(verdict.outcome == "correct" for verdict in verdicts)


def _kit(course: Course, name: str, beside: Path | None) -> Kit:
    """A support file holds code, so in a course folder only the course's own is used."""
    from betahat.student.kit import SUFFIX, Kit

    if beside and (beside / f"{name}{SUFFIX}").exists():
        return Kit.read(beside / f"{name}{SUFFIX}")
    classroom = Classroom(course)
    fingerprint = course.fingerprint(course.choose([name])[0])
    released = classroom.root / "release" / name / f"{name}{SUFFIX}"
    if classroom.is_released(name) and classroom.edition(name).fingerprint == fingerprint:
        return Kit.read(released)
    from betahat.course.lessons import load_lesson
    from betahat.release.kits import public_kit
    from betahat.release.notebooks import build_notebooks

    lesson = load_lesson(course, name)
    return build_notebooks(lesson).handout_kit(public_kit(lesson))


def _lesson_of(notebook: Path, data: bytes) -> str:
    try:
        code = "\n".join(cell.source for cell in read_cells(data))
    except Unreadable as cause:
        raise BetahatError(f"{notebook}: {cause}") from None
    if found := re.search(r"""open_lesson\(["']([\w-]+)["']\)""", code):
        return found[1]
    beside = [path.stem for path in notebook.parent.glob("*.betahat")]
    if len(beside) == 1:
        return beside[0]
    raise BetahatError(f"{notebook} has no `open_lesson(...)` cell to say which lesson it is.")
