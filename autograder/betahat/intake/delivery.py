"""One attempt as a download shows it, before any file is read."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from betahat.intake.attempt import LmsIdentity
from betahat.intake.items import Item


@dataclass
class Delivery:
    name: str
    items: list[Item] = field(default_factory=list)
    lms: LmsIdentity | None = None
    time: datetime | None = None  # Without a zone where the download gives none.
    marked_late: bool = False
    serial: int | None = None  # Canvas's attachment id, which grows with every upload.
    has_text_entry: bool = False
    notes: tuple[str, ...] = ()
    folder: Path | None = None  # Where it lies, if in nbgrader's layout on this disk.
