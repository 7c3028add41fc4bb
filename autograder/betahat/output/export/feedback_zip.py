"""One lesson's final feedback, named so that the LMS hands each page to its student."""

from __future__ import annotations

import io
import json
import zipfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import PurePath

from betahat.classroom.grades import Grade
from betahat.files import zip_entry, zipped


def feedback_zip(grades: Sequence[Grade], page_of: Callable[[Grade], bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for _, grade in sorted({grade.holder.id: grade for grade in grades}.items()):
            for name, content in _files(grade, page_of(grade)):
                archive.writestr(zip_entry(name), content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return packed.getvalue()


def has_place_in_lms(grade: Grade) -> bool:
    """Moodle takes no feedback for its default group, which has no id."""
    lms = grade.attempt.lms
    return lms is not None and bool(lms.prefix) and (lms.system, lms.id) != ("moodle", "0")


def _files(grade: Grade, page: bytes) -> Iterator[tuple[str, bytes]]:
    lms = grade.attempt.lms
    if lms is None or not has_place_in_lms(grade):
        yield from ((f"{member.id}.html", page) for member in grade.members)
    elif lms.system != "canvas":
        yield f"{lms.prefix}/feedback.html", page
    # Canvas gives the file the name of the student's own upload, so it must be of the same type.
    elif PurePath(lms.upload).suffix.lower() == ".zip":
        yield f"{lms.prefix}feedback.zip", zipped({"feedback.html": page})
    else:
        yield f"{lms.prefix}feedback.ipynb", _as_notebook(page.decode())


def _as_notebook(page: str) -> bytes:
    """The page as the saved output of one cell. Its own style sheet would restyle Jupyter."""
    body = page.partition("<body>")[2].rpartition("</body>")[0]
    shown = {
        "text/html": f'<div style="max-width:54em">{body}</div>',
        "text/plain": "Your feedback.",
    }
    cell: dict[str, object] = {
        "cell_type": "code",
        "id": "feedback",
        "metadata": {},
        "execution_count": None,
        "source": "# Your feedback is below. There is nothing to run.",
        "outputs": [{"output_type": "display_data", "metadata": {}, "data": shown}],
    }
    return json.dumps(
        {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
    ).encode()
