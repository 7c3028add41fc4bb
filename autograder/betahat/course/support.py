"""The part of betahat that travels in a support file."""

from functools import cache

from betahat.course.folder import PACKAGE

SHIPPED = (
    *("__init__.py", "errors.py", "files.py", "renames.py", "stored.py", "words.py"),
    *("checker/*.py", "submission/*.py", "notebook/*.py"),
)


@cache
def shipped_code() -> dict[str, bytes]:
    paths = [path for pattern in SHIPPED for path in sorted(PACKAGE.glob(pattern))]
    return {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in paths}
