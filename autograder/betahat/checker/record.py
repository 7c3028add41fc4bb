"""What a check leaves in its saved output, so that grading knows how the code did at home.

A student can forge a record. It therefore never earns points: at most it asks for a person's look.
"""

from __future__ import annotations

import platform
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from importlib import metadata

from betahat.stored import Codec, each, record

MIME_TYPE = "application/vnd.betahat.checks+json"
LIBRARIES = ("numpy", "pandas", "scikit-learn")


@dataclass(frozen=True)
class CheckRecord:
    name: str
    credit: float
    outcome: str = ""
    # Digests of the student's definition, and of the key that it was checked against.
    code: str = ""
    key: str = ""
    versions: dict[str, str] = field(default_factory=dict)


@cache
def own_versions() -> dict[str, str]:
    found = {"Python": platform.python_version()}
    for name in LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            found[name] = metadata.version(name)
    return found


def _versions(sent: dict[str, object]) -> dict[str, str]:
    """Only digits and points are kept, as the rest could be any text at all."""
    known = {name: str(sent[name]) for name in ("Python", *LIBRARIES) if name in sent}
    return {
        name: "".join(c for c in text[:12] if c in "0123456789.") for name, text in known.items()
    }


_TEXT: Codec[str] = Codec(str, str)
RECORDS = each(
    record(
        CheckRecord,
        name=("name", _TEXT),
        credit=("credit", Codec(float, float)),
        outcome=("outcome", _TEXT),
        code=("code", _TEXT),
        key=("key", _TEXT),
        versions=("versions", Codec(dict, _versions)),
    )
)
