"""The one error that is the user's to fix."""

from collections.abc import Iterable
from difflib import get_close_matches


class BetahatError(Exception):
    """Shown as a plain message, without a traceback."""


def suggest(name: str, valid: Iterable[str]) -> str:
    """A sentence that offers the valid name nearest to a mistyped one."""
    names = list(valid)
    nearest = get_close_matches(name.lower(), names, n=1, cutoff=0.5)
    return f"Did you mean '{nearest[0]}'?" if nearest else f"Choose from: {', '.join(names)}."
