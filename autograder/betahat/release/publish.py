"""Writing a proved lesson into the classroom."""

from __future__ import annotations

from pathlib import Path

import nbformat

from betahat.files import write_whole
from betahat.gradebook.cells import sync_cells
from betahat.gradebook.classroom import Classroom
from betahat.release.kits import support_file
from betahat.release.proof import Built
from betahat.student.kit import SUFFIX, zipped


def publish(built: Built, classroom: Classroom) -> list[str]:
    """Returns what the instructor should know about marks that were already entered."""
    edition = built.notebooks.edition
    name = edition.lesson
    shared = dict(edition.companions)
    if any(cell.name == "setup" for cell in edition.cells):
        shared[f"{name}{SUFFIX}"] = support_file(built.notebooks.handout_kit(built.public))
    source, release = (
        shared | {edition.notebook: nbformat.writes(notebook).encode()}
        for notebook in (built.notebooks.source, built.notebooks.release)
    )
    # The edition goes first and comes back last, so an interrupted release is no release.
    classroom.edition_file(name).unlink(missing_ok=True)
    _fill(classroom.root / "source" / name, source)
    _fill(classroom.root / "release" / name, release)
    write_whole(classroom.handout(name), zipped(release))
    write_whole(classroom.keys_file(name), zipped(built.hidden.files))
    with classroom.database() as database:
        warnings = sync_cells(database, edition)
    write_whole(classroom.edition_file(name), edition.to_json())
    return warnings


def _fill(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        write_whole(folder / name, content)
    for notebook in folder.glob("*.ipynb"):
        if notebook.name not in files:  # Left by a notebook that has since been renamed.
            notebook.unlink()
