"""Synthetic LMS downloads and grade sheets. Every student here is invented."""

import csv
import io
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path


@dataclass(frozen=True)
class Person:
    first: str
    last: str
    id: int  # Canvas's and Brightspace's user id.

    @property
    def name(self) -> str:
        return f"{self.first} {self.last}"

    @property
    def login(self) -> str:
        return f"u{self.id}"

    def participant(self, assignment: int) -> int:
        """Moodle's number, which changes with each assignment."""
        return assignment * 10_000 + self.id


ADA = Person("Ada", "Example", 101)
BOB = Person("Bob", "Sample", 102)
ZOE = Person("Zoë", "O'Testér", 103)
OTHER_ADA = Person("Ada", "Example", 104)


def zipped(files: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def download(path: Path, files: Mapping[str, bytes]) -> Path:
    """Write the files as a zip if `path` is named as one, else unpacked into that folder."""
    targets = {path / name: content for name, content in files.items()}
    for target, content in ({path: zipped(files)} if path.suffix == ".zip" else targets).items():
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content)
    return path


def canvas_name(person: Person, upload: int = 1, file: str = "lm.ipynb", late: bool = False) -> str:
    name = "".join(filter(str.isalnum, person.last + person.first)).lower()
    return f"{name}_{'LATE_' * late}{person.id}_{upload * 10_000 + person.id}_{file}"


def moodle_name(person: Person, assignment: int = 1, file: str = "lm.ipynb") -> str:
    return f"{person.name}_{person.participant(assignment)}_assignsubmission_file/{file}"


def blackboard_name(person: Person, time: datetime, file: str = "lm.ipynb") -> str:
    return f"Lab_3_{person.login}_attempt_{time:%Y-%m-%d-%H-%M-%S}_{file}"


def brightspace_name(person: Person, time: datetime, file: str = "lm.ipynb") -> str:
    when = f"{time:%b} {time.day}, {time.year} {time.hour % 12 or 12}{time:%M %p}"
    return f"{person.id}-900 - {person.name} - {when}/{file}"


def canvas_sheet(
    people: Iterable[Person],
    maxima: Mapping[str, float],
    marks: Mapping[Person, str] | None = None,
) -> str:
    """A gradebook with a column for each title in `maxima`. `marks` fill the first of them."""
    titles = [f"{title} ({5501 + n})" for n, title in enumerate(maxima)]
    rows = [
        ["Student", "ID", "SIS Login ID", "Section", *titles, "Current Score"],
        ["    Points Possible", "", "", "", *(f"{m:.2f}" for m in maxima.values()), "(read only)"],
    ]
    for person in people:
        cells = [(marks or {}).get(person, ""), *[""] * len(maxima)]
        rows.append([f"{person.last}, {person.first}", str(person.id), person.login, "A", *cells])
    return _csv(rows)


def moodle_sheet(
    times: Mapping[Person, datetime | None], assignment: int = 1, maximum: float = 100
) -> str:
    """A grading worksheet. A student without a time has not handed in."""
    header = (
        "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
        "Last modified (submission),Last modified (grade),Feedback comments"
    )
    rows = [header.split(",")]
    for person, time in times.items():
        who = [f"Participant {person.participant(assignment)}", person.name]
        status = "Submitted for grading" if time else "No submission"
        when = f"{time:%A, %d %B %Y, %I:%M %p}" if time else "-"
        email = f"{person.login}@example.org"
        rows.append([*who, email, status, "", f"{maximum:.2f}", "Yes", when, "-", ""])
    return "\ufeff" + _csv(rows)


def _csv(rows: list[list[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()
