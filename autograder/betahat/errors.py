"""The errors that are shown to a user as plain messages."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import BadZipFile
from zlib import error as BadCompression


class BetahatError(Exception):
    """Something that the user can put right. It is shown without a traceback."""

    def _render_traceback_(self) -> list[str]:
        """What IPython shows in place of a traceback."""
        return [str(self)]


class NewerFormat(BetahatError):
    def __init__(self, what: object, found: object, known: int) -> None:
        super().__init__(
            f"{what} has format {found!r}, and this betahat reads formats up to {known}. "
            "A newer betahat made it. Upgrade betahat to open it."
        )


class DamagedFile(BetahatError):
    """A file that betahat stored is missing, cut short or changed."""


@contextmanager
def reading(path: Path, remedy: str) -> Iterator[None]:
    """Turn any failure to read a stored file into one line that names it and the remedy."""
    try:
        yield
    except FileNotFoundError:
        raise DamagedFile(f"{path} is missing. {remedy}") from None
    except (ValueError, LookupError, TypeError, AttributeError, BadZipFile, BadCompression):
        raise DamagedFile(f"{path} is damaged. {remedy}") from None
