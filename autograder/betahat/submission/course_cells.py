"""Trying the code that a lesson gives. If that fails here, every submission would."""

from collections.abc import Iterator

from betahat.submission.executor import CellResult
from betahat.submission.manifest import Manifest
from betahat.submission.session import Runner, Session
from betahat.submission.steps import COURSE_RANK, Mode, Step
from betahat.submission.template import Role


def course_cell_problems(manifest: Manifest, runner: Runner) -> Iterator[str]:
    given = {
        at: Step(cell.source, COURSE_RANK, Mode.STRICT)
        for at, cell in enumerate(manifest.cells)
        if cell.role in (Role.GIVEN, Role.LOCKED)
    }
    with Session(runner, list(given.values())) as session:
        session.load()
    for number, at in enumerate(given):
        error = session.results.get(number, CellResult()).error
        # Given code may call an answer that is not written, so only an import can be blamed.
        if error and "ImportError" in error.error_bases:
            yield (
                f"cell {at + 1}, line {error.line_number} (`{error.line}`) fails: {error.detail}. "
                "Install that package where betahat is installed."
            )
