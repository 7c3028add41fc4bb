"""The people in a sheet: a Canvas gradebook, a Moodle worksheet or a plain class list."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from betahat.errors import BetahatError
from betahat.intake.entries import printable
from betahat.intake.sheet import HEADERS, PARTICIPANT, Row, Sheet
from betahat.words import bare, name_key

_EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.[^@\s.]+")


@dataclass(frozen=True)
class Person:
    row: Row
    name: str = ""
    email: str = ""
    # Ids and logins of any kind. The first is the one to call a new student by.
    ids: tuple[str, ...] = ()
    # The LMS's own number: Canvas's user id, or Moodle's participant number.
    canvas: str = ""
    participant: str = ""
    # These are None if the sheet has no such column.
    section: str | None = None
    group: str | None = None

    @property
    def label(self) -> str:
        number = self.canvas or self.participant
        return f"{self.name} ({number})" if self.name and number else self.name or self.row[0]


def people_in(sheet: Sheet) -> list[Person]:
    people = list(_people(sheet))
    lines: dict[str, int] = {}
    for person in people:
        mark = person.canvas or person.participant or "".join(person.ids[:1]) or person.email
        if (
            mark
            and (first := lines.setdefault(mark.casefold(), person.row.line)) != person.row.line
        ):
            raise BetahatError(
                f"{sheet.name}: lines {first} and {person.row.line} are the same student, "
                f"{mark}. Delete one of them."
            )
    if not people:
        raise BetahatError(f"{sheet.name} has no students under its header.")
    return people


def _people(sheet: Sheet) -> Iterator[Person]:
    at = {field: sheet.column(*headers) for field, headers in HEADERS.items()}
    ids = [sheet.column(header) for header in (*HEADERS["id"], *HEADERS["login"])]
    identifier = sheet.column("Identifier")
    if sheet.kind == "canvas":
        at["canvas"] = sheet.column("ID")
    elif sheet.kind == "moodle" and identifier is None:
        # It is translated. If names are shown, the e-mail address follows the name.
        cells = enumerate(sheet.body[0].values())
        at["email"] = next((column for column, text in cells if _EMAIL.fullmatch(text)), None)
        at["name"], ids = 1 if at["email"] else at["name"], []
    for row in sheet.body:
        cell = {field: _text(row[column]) for field, column in at.items()}
        last, comma, first = cell["name"].partition(", ")
        whole = f"{first} {last}" if comma else last
        person = Person(
            row,
            whole or f"{cell['first']} {cell['last']}".strip(),
            cell["email"].lower(),
            tuple(filter(None, (_text(row[column]) for column in ids))),
            canvas=cell["canvas"],
            participant=_participant(row[identifier or 0]) if sheet.kind == "moodle" else "",
            section=None if at["section"] is None else cell["section"],
            group=None if at["group"] is None else cell["group"],
        )
        if sheet.kind == "plain":
            _check_listed(sheet, person)
        is_real = person.canvas.isdigit() and name_key(person.name) != "student test"
        if {"canvas": is_real, "moodle": person.participant, "plain": True}[sheet.kind]:
            yield person


def _text(cell: str) -> str:
    """A spreadsheet may have saved the id 4101 as 4101.0."""
    return printable(re.sub(r"^(\d+)[.,]0+$", r"\1", " ".join(cell.split())))


def _participant(cell: str) -> str:
    return found[1] if (found := PARTICIPANT.fullmatch(cell)) else ""


def _check_listed(sheet: Sheet, person: Person) -> None:
    """A list has no ids that prove a row to be a student, so any odd row is refused."""
    row, problem = person.row, ""
    named = max(at for at, header in enumerate(sheet.headers) if header) + 1
    if any(row.values()[named:]) or len(row.cells) < named:
        problem = f"it has {len(row.cells)} value(s), and the header has {named}"
    elif person.email and not _EMAIL.fullmatch(person.email):
        problem = f"'{person.email}' is not an e-mail address"
    elif not bare(person.name + person.email + "".join(person.ids) + person.canvas):
        problem = "it has no id, name or e-mail address"
    elif sheet.column(*HEADERS["name"], *HEADERS["last"]) is not None and not bare(person.name):
        problem = "it has no name"
    elif odd := [i for i in person.ids if re.search(r"^\d+[.,]\d|\d[eE]\+\d|^#\D+[!?]$|\s", i)]:
        problem = f"'{odd[0]}' is not an id, so a spreadsheet may have changed it"
    if problem:
        raise BetahatError(f"{sheet.name}, line {row.line}, is not a student: {problem}.")
