"""The files in a folder or a zip. Nothing is unpacked, so no name can lead anywhere."""

import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO

from betahat.course.settings import Limits
from betahat.files import MEGABYTE

_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}
_DAMAGE = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_LINK = "is a link or a special file, which is never followed"


class Refused(Exception):
    """Why a file is not read, worded to follow its name."""


@dataclass(frozen=True)
class Entry:
    parts: tuple[str, ...]
    size: int
    open: Callable[[], IO[bytes]]
    refusal: str | None = None
    # The date that its zip gives it.
    zipped_at: datetime | None = None

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def label(self) -> str:
        return "/".join(self.parts)

    @property
    def named_as_notebook(self) -> bool:
        return ".ipynb" in self.name.lower() and not self.is_zip

    @property
    def is_zip(self) -> bool:
        return self.name.lower().endswith(".zip")

    @property
    def is_support_file(self) -> bool:
        return self.name.lower().endswith(".betahat")

    def at(self, *parts: str) -> "Entry":
        return replace(self, parts=parts)

    def chunks(self, limit_mb: float, setting: str) -> Iterator[bytes]:
        if self.refusal:
            raise Refused(self.refusal)
        if self.size > limit_mb * MEGABYTE:
            raise Refused(_over(f"is {self.size / MEGABYTE:.3g} MB", f"{limit_mb:g} MB", setting))
        try:
            # Small reads keep a header that understates the size from filling the memory:
            # zipfile stops at the stated size, and then finds the checksum wrong.
            with self.open() as stream:
                yield from iter(partial(stream.read, MEGABYTE), b"")
        except _DAMAGE as error:
            raise Refused("is damaged or cannot be opened") from error

    def read(self, limits: Limits) -> bytes:
        return b"".join(self.chunks(limits.notebook_mb, "notebook_mb"))

    def head(self, limits: Limits) -> bytes:
        """The first bytes, or none if the file cannot be read."""
        try:
            return next(self.chunks(limits.notebook_mb, "notebook_mb"), b"")[:4096]
        except Refused:
            return b""


def file_entry(path: Path, *folders: str) -> Entry:
    status = path.lstat()
    refusal = None if stat.S_ISREG(status.st_mode) else _LINK
    parts = tuple(map(printable, (*folders, path.name)))
    return Entry(parts, status.st_size, lambda: path.open("rb"), refusal)


def read_folder(folder: Path, *above: str) -> Iterator[Entry]:
    with os.scandir(folder) as members:
        found = sorted((member.name, member.is_dir(follow_symlinks=False)) for member in members)
    for name, is_folder in found:
        if _is_clutter(name):
            continue
        if is_folder:
            yield from read_folder(folder / name, *above, name)
        else:
            yield file_entry(folder / name, *above)


def read_zip(source: Path | Entry, limits: Limits, stack: ExitStack) -> list[Entry]:
    """The files in a zip, which stay readable until `stack` closes."""
    try:
        if isinstance(source, Path):
            _check_size(source.stat().st_size, limits)
            archive = stack.enter_context(zipfile.ZipFile(source))
        else:
            copy = stack.enter_context(SpooledTemporaryFile(8 * MEGABYTE))  # noqa: SIM115
            for chunk in source.chunks(limits.zip_mb, "zip_mb"):
                copy.write(chunk)
            archive = stack.enter_context(zipfile.ZipFile(copy))
    except _DAMAGE as error:
        raise Refused("is not a whole zip file") from error
    members = archive.infolist()
    if len(members) > limits.zip_entries:
        raise Refused(_over(f"has {len(members)} entries", str(limits.zip_entries), "zip_entries"))
    _check_size(sum(member.file_size for member in members), limits)
    entries = [
        Entry(
            parts, member.file_size, partial(archive.open, member), _refusal(member), _date(member)
        )
        for member in members
        if (parts := _parts(member)) and not any(map(_is_clutter, parts))
    ]
    return sorted(entries, key=lambda entry: entry.parts)


def printable(name: str) -> str:
    """One spelling for every system, with nothing in it that a terminal would obey."""
    composed = unicodedata.normalize("NFC", name)
    return "".join("?" if unicodedata.category(c) in ("Cc", "Cs") else c for c in composed)


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name.lower() in _CLUTTER


def _parts(member: zipfile.ZipInfo) -> tuple[str, ...]:
    name = member.filename
    if name.endswith(("/", "\\")):
        return ()
    if not member.flag_bits & _UTF8_NAME:  # Many tools write UTF-8 without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return tuple(printable(part) for part in re.split(r"[/\\]", name) if part.strip("."))


def _date(member: zipfile.ZipInfo) -> datetime | None:
    with suppress(ValueError):
        return datetime(*member.date_time)
    return None


def _refusal(member: zipfile.ZipInfo) -> str | None:
    if stat.S_ISLNK(member.external_attr >> 16):
        return _LINK
    if member.flag_bits & _ENCRYPTED:
        return "is locked with a password"
    # zipfile puts no bound on what one read of the other methods expands to.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "is compressed by an unusual method; zip it again with the default settings"
    return None


def _check_size(size: int, limits: Limits) -> None:
    if size > limits.zip_mb * MEGABYTE:
        raise Refused(_over(f"holds {size / MEGABYTE:.4g} MB", f"{limits.zip_mb:g} MB", "zip_mb"))


def _over(fact: str, limit: str, setting: str) -> str:
    return f"{fact}, over the limit of {limit} (limits.{setting} in course.toml)"
