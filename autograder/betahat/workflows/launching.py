"""Choosing how a command's notebooks are run."""

from __future__ import annotations

from collections.abc import Sequence

from betahat.course.folder import Course, packaged_root
from betahat.errors import BetahatError
from betahat.sandbox.confinement import unavailable
from betahat.sandbox.launcher import Sandbox

USUAL_IMPORTS = ["import sklearn.linear_model"]


def require_confinement() -> None:
    if reason := unavailable():
        raise BetahatError(
            f"Submissions cannot be confined here: {reason}. Nothing was run. With --no-sandbox "
            "they run with your own rights, and can read the solutions, change grades, or harm "
            "your files. Use it only for work that you trust, or in a throwaway machine."
        )


def launch(course: Course, confined: bool, imports: Sequence[str] = USUAL_IMPORTS) -> Sandbox:
    secret = [course.root, packaged_root() / "solutions"]
    return Sandbox(course.settings.limits, confined, secret, imports)


def launch_for_own_work(course: Course, imports: Sequence[str] = USUAL_IMPORTS) -> Sandbox:
    """For the user's own code, which is confined where possible only to match grading."""
    return launch(course, not unavailable(), imports)
