"""Refusing a data file that pandas would misread, as one saved by a spreadsheet can be."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from betahat.errors import BetahatError


def check_dataset(path: Path) -> None:
    try:
        problem = next(_problems(path.read_bytes().decode("utf-8-sig")), None)
    except UnicodeDecodeError:
        problem = "is not UTF-8 text. Save it again as 'CSV UTF-8'."
    except csv.Error as error:
        problem = f"cannot be read as CSV: {error}."
    if problem:
        raise BetahatError(f"datasets/{path.name} {problem}")


def _problems(text: str) -> Iterator[str]:
    reader = csv.reader(io.StringIO(text, newline=None))
    rows = [(reader.line_num, row) for row in reader if len(row) > 1 or "".join(row).strip()]
    if len(rows) < 2:
        yield "has no rows of data under a header."
        return
    header = rows[0][1]
    for separator, name in ((";", "semicolons"), ("\t", "tabs"), ("|", "vertical bars")):
        if len(header) == 1 and separator in header[0]:
            yield (
                f"has {name} between its columns. Save it again with commas between columns, "
                "and points in decimal numbers."
            )
    # R and pandas write row labels in a first column that has no name.
    if not all(name.strip() for name in header[1:]):
        yield f"has a column with no name on line {rows[0][0]}. Start with a full header."
    if padded := [name for name in header if name != name.strip()]:
        yield f"has spaces around the column name '{padded[0]}'. Remove them."
    for line, row in rows[1:]:
        if len(row) != len(header):
            yield (
                f"has {len(row)} value(s) on line {line}, but {len(header)} in its header. "
                "It must hold only a header and rows of data."
            )
        if not any(value.strip() for value in row):
            yield f"has an empty row on line {line}. Delete it."
    yield from _text_among_numbers(header, rows[1:])


def _text_among_numbers(header: list[str], rows: list[tuple[int, list[str]]]) -> Iterator[str]:
    """One number such as `1,5` or `$20` would turn its whole column into text."""
    dressed = re.compile(r"[-+(−]?[$€£]? ?\d[\d.,' \u00a0\u202f]*[$€£%)]?")
    for line, row in rows:
        try:
            for name, value in zip(header, row):  # noqa: B007
                if dressed.fullmatch(value):
                    float(value)
        except ValueError:
            column = [cells[header.index(name)] for _, cells in rows]
            if all(dressed.fullmatch(cell) or not cell for cell in column):
                yield f"has '{value}' under '{name}' on line {line}. Write numbers as in 1234.5."
                return
