"""Bringing the code of an older course copy up to date."""

from __future__ import annotations

from pathlib import Path

from betahat.course.folder import Course
from betahat.files import write_atomically
from betahat.renames import with_current_imports

BACKUP = Path(".betahat-backup", "format-1")


def migrate_course(course: Course) -> None:
    """Rewrite imports from `betahat.student`.

    Each file is backed up and then replaced in one step, so a run that is killed can be repeated.
    """
    beside = [
        (course.root / s.notebook).with_name("figures.py") for s in course.settings.lessons.values()
    ]
    for path in dict.fromkeys([*course.root.glob("solutions/**/*.py"), *beside]):
        old = path.read_bytes() if path.is_file() else b""
        if (new := with_current_imports(old)) != old:
            write_atomically(course.root / BACKUP / path.parent.name / path.name, old)
            write_atomically(path, new)
