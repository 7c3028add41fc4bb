"""A downloaded CSV in which single cells can change while every other byte stays."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Literal

from betahat.errors import BetahatError
from betahat.words import bare

Kind = Literal["canvas", "moodle"]

PARTICIPANT = re.compile(r"[^\W\d][^\d,;\t]*?(\d+)")  # `Participant 7301`, in any language.
_BOM = "\ufeff"
_NUMBER = re.compile(
    r"(?P<whole>\d+|\d{1,3}(?:[., '\s]\d{3})+)(?:(?P<mark>[.,])(?P<part>\d{1,2}))?"
)


@dataclass
class Row:
    cells: list[str]  # As written, with their quotes.
    ending: str
    line: int

    def __getitem__(self, column: int | None) -> str:
        if column is None or column >= len(self.cells):
            return ""
        cell = unicodedata.normalize("NFKC", self.cells[column]).strip()
        if len(cell) > 1 and cell[0] == cell[-1] == '"':
            return cell[1:-1].replace('""', '"').strip()
        return cell

    def values(self) -> list[str]:
        return [self[column] for column in range(len(self.cells))]


@dataclass
class Sheet:
    name: str
    kind: Kind
    bom: str
    separator: str
    rows: list[Row]
    header_at: int

    @cached_property
    def headers(self) -> list[str]:
        return self.rows[self.header_at].values()

    @cached_property
    def body(self) -> list[Row]:
        return [row for row in self.rows[self.header_at + 1 :] if any(row.values())]

    def column(self, *names: str) -> int | None:
        """Where the first of these headers is, whatever its case and punctuation."""
        headers = [bare(header) for header in self.headers]
        return next((headers.index(bare(name)) for name in names if bare(name) in headers), None)

    def maximum(self, row: Row, column: int) -> float:
        value = number(row[column])
        if not value:
            raise BetahatError(
                f"{self.name}, line {row.line}: '{row[column]}' under '{self.headers[column]}' is "
                "not a maximum that scores can be scaled to. Write it as in 20 or 12.50."
            )
        return value

    def put(self, row: Row, column: int, score: float) -> None:
        text = f"{score:.2f}".replace(".", self._decimal_mark)
        row.cells += [""] * (column + 1 - len(row.cells))
        quoted = self.separator in text or row.cells[column].startswith('"')
        row.cells[column] = f'"{text}"' if quoted else text

    def text(self) -> str:
        return self.bom + "".join(self.separator.join(row.cells) + row.ending for row in self.rows)

    def upload_warnings(self) -> list[str]:
        if self.header_at == 0:
            return []
        return [f"The LMS expects the header first: delete the lines above it in {self.name}."]

    @cached_property
    def _decimal_mark(self) -> str:
        numbers = (_NUMBER.fullmatch(value) for row in self.body for value in row.values())
        marks = (found["mark"] for found in numbers if found and found["mark"])
        return next(marks, "," if self.separator == ";" else ".")


def number(text: str) -> float | None:
    """None for what is no number, and for `1,000`, which is two."""
    if re.fullmatch(r"\d([.,]\d+)?[eE][+-]?\d\d?", text):
        return float(text.replace(",", "."))
    found = _NUMBER.fullmatch(text)
    if not found or (not found["mark"] and re.search("[.,]", text)):
        return None
    return float(re.sub(r"\D", "", found["whole"]) + "." + (found["part"] or "0"))


def read_sheet(path: Path) -> Sheet:
    try:
        text = path.read_bytes().decode("utf-8")
    except OSError as error:
        raise BetahatError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise BetahatError(
            f"{path.name} is not UTF-8 text. Use the sheet as downloaded, or save it as "
            "'CSV UTF-8'."
        ) from None
    bom = _BOM if text.startswith(_BOM) else ""
    for separator in ",;\t":
        rows = _rows(text.removeprefix(bom), separator)
        if header := _header(rows):
            return Sheet(path.name, header[0], bom, separator, rows, header[1])
    raise BetahatError(
        f"{path.name} is neither a Canvas gradebook (with the columns Student, ID and Section) nor "
        "a Moodle grading worksheet (with Identifier and Grade), saved as 'CSV UTF-8'."
    )


def _rows(text: str, separator: str) -> list[Row]:
    # Not the csv module, which forgets how each cell was quoted.
    cell = re.compile(
        rf'((?: *"(?:[^"]|"")*+"(?= *(?:[{separator}\r\n]|\Z)))?[^{separator}\r\n]*)'
        rf"({separator}|\r*\n|\r|\Z)"
    )
    rows, cells, line = [], [], 1
    for found in cell.finditer(text):
        cells.append(found[1])
        if found[2] != separator:
            rows.append(Row(cells, found[2], line))
            cells, line = [], line + 1 + "".join(cells).count("\n")
    return rows


def _header(rows: list[Row]) -> tuple[Kind, int] | None:
    filled = [(at, row) for at, row in enumerate(rows) if any(row.values())][:20]
    for at, row in filled:
        names = {bare(value) for value in row.values()}
        if {"id", "section"} <= names and names & {"student", "lastname"}:
            return "canvas", at
        if {"identifier", "grade"} <= names:
            return "moodle", at
    for (at, row), (_, below) in pairwise(filled):
        # A translated worksheet is known by the rows under its header.
        if sum(map(bool, row.values())) >= 6 and PARTICIPANT.fullmatch(below[0]):
            return "moodle", at
    return None
