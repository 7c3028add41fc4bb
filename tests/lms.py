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


def zipped(files: Mapping[str, bytes], date: datetime | None = None) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name, (date or datetime(1980, 1, 1)).timetuple()[:6])
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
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


@dataclass(frozen=True)
class Row:
    """What a Moodle worksheet says of one student."""

    time: datetime | None
    status: str = "Submitted for grading"
    extension: datetime | None = None
    due: datetime | None = None
    group: str = ""


def moodle_sheet(
    rows: Mapping[Person, Row | datetime | None], assignment: int = 1, anonymous: bool = False
) -> str:
    """A grading worksheet as Moodle 4.5 writes it. A student without a time has not handed in."""

    def when(time: datetime | None) -> str:
        return (
            f"{time:%A}, {time.day} {time:%B %Y}, {time.hour % 12 or 12}:{time:%M %p}"
            if time
            else "-"
        )

    table = []
    for person, given in rows.items():
        row = given if isinstance(given, Row) else Row(given)
        extension = f" - Extension granted until: {when(row.extension)}" if row.extension else ""
        table.append(
            {
                "Identifier": f"Participant {person.participant(assignment)}",
                "Full name": None if anonymous else person.name,
                "Email address": None if anonymous else f"{person.login}@example.invalid",
                "Status": f"{row.status if row.time else 'No submission'}{extension} -  - ",
                "Group": row.group or None,
                "Due date": row.due and when(row.due),
                "Grade": "",
                "Maximum grade": "100.00",
                "Grade can be changed": "Yes",
                "Last modified (submission)": when(row.time),
                "Last modified (grade)": "-",
                "Feedback comments": "",
            }
        )
    header = [name for name, value in table[0].items() if value is not None]
    return "\ufeff" + _csv([header, *([row[name] for name in header] for row in table)])


def _csv(rows: list[list[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()
