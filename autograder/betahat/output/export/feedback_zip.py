"""One lesson's feedback pages, named so that the LMS hands each to its student."""

import io
import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path

from betahat.classroom.attempt import Attempt
from betahat.classroom.grades import Grade, GradeStatus
from betahat.output.export.outcome import save


def write_feedback_zip(grades: Sequence[Grade], page: Callable[[Grade], bytes], out: Path) -> None:
    """Work that is not graded yet has no page, and is left out."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for grade in sorted(grades, key=lambda grade: grade.attempt.student):
            if grade.status is not GradeStatus.NOT_GRADED:
                entry = zipfile.ZipInfo(_entry_name(grade.attempt))  # Undated, so it repeats.
                entry.external_attr = 0o644 << 16
                archive.writestr(entry, page(grade), zipfile.ZIP_DEFLATED)
    save(out, packed.getvalue())


def _entry_name(attempt: Attempt) -> str:
    if attempt.lms is None or not attempt.lms.prefix:
        return f"{attempt.student}.html"
    folder = "" if attempt.lms.system == "canvas" else "/"
    return f"{attempt.lms.prefix}{folder}feedback.html"
