"""One lesson's feedback pages, named so that the LMS hands each to its student."""

import io
import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path

from betahat.export.outcome import save
from betahat.gradebook.standing import Standing
from betahat.intake import Attempt


def write_feedback_zip(
    standings: Sequence[Standing], page: Callable[[Standing], bytes], out: Path
) -> None:
    """Work that is not graded yet has no page, and is left out."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for standing in sorted(standings, key=lambda standing: standing.attempt.student):
            if standing.status != "not-graded":
                entry = zipfile.ZipInfo(_entry_name(standing.attempt))  # Undated, so it repeats.
                entry.external_attr = 0o644 << 16
                archive.writestr(entry, page(standing), zipfile.ZIP_DEFLATED)
    save(out, packed.getvalue())


def _entry_name(attempt: Attempt) -> str:
    if attempt.lms is None or not attempt.lms.prefix:
        return f"{attempt.student}.html"
    folder = "" if attempt.lms.system == "canvas" else "/"
    return f"{attempt.lms.prefix}{folder}feedback.html"
