"""Keeping nbgrader's record of a lesson's cells in step with each release.

nbgrader itself refuses to add or remove a graded cell once there are submissions.
"""

from __future__ import annotations

import json
import uuid
from datetime import UTC, datetime, timedelta
from sqlite3 import Connection

from betahat.classroom.database import transaction
from betahat.submission.manifest import Manifest

TABLES = {"GradeCell": "grade_cells", "SolutionCell": "solution_cells", "TaskCell": "task_cells"}
FLAGS = {"GradeCell": "grade", "SolutionCell": "solution", "TaskCell": "task"}


def new_id() -> str:
    return uuid.uuid4().hex


def ids_of(database: Connection, lesson: str) -> tuple[str, str]:
    """The row ids of a lesson's assignment and of its one notebook."""
    query = """SELECT assignment.id, notebook.id FROM assignment
        JOIN notebook ON notebook.assignment_id = assignment.id WHERE assignment.name = ?"""
    return database.execute(query, [lesson]).fetchone() or ("", "")


def has_assignment(database: Connection, name: str) -> bool:
    return bool(database.execute("SELECT 1 FROM assignment WHERE name = ?", [name]).fetchone())


def dates_in_formgrader(
    database: Connection, lesson: str
) -> tuple[datetime | None, dict[str, timedelta]]:
    """The due date, and each student's extension. nbgrader stores a length of time as a date."""
    due = database.execute("SELECT duedate FROM assignment WHERE name = ?", [lesson]).fetchone()
    query = """SELECT student_id, extension FROM submitted_assignment
        WHERE assignment_id = ? AND extension IS NOT NULL"""
    rows = database.execute(query, ids_of(database, lesson)[:1])
    extensions = {who: datetime.fromisoformat(text) - datetime(1970, 1, 1) for who, text in rows}
    return datetime.fromisoformat(due[0]).replace(tzinfo=UTC) if due and due[
        0
    ] else None, extensions


def sync_cells(database: Connection, manifest: Manifest) -> None:
    with transaction(database):
        notebook = _notebook_row(database, manifest)
        wanted = {
            (cell.name, kind): cell.cell
            for cell in manifest.cells
            for kind, flag in FLAGS.items()
            if cell.cell["metadata"].get("nbgrader", {}).get(flag)
        }
        query = "SELECT name, type, id FROM base_cell WHERE notebook_id = ?"
        known = {(name, kind): row for name, kind, row in database.execute(query, [notebook])}
        for name, kind in known.keys() - wanted.keys():
            for table, column in (
                ("grade", "cell_id"),
                ("comment", "cell_id"),
                (TABLES[kind], "id"),
                ("base_cell", "id"),
            ):
                database.execute(f"DELETE FROM {table} WHERE {column} = ?", [known[name, kind]])
        for (name, kind), cell in wanted.items():
            row = known.get((name, kind)) or new_id()
            insert = (
                "INSERT OR IGNORE INTO base_cell (id, name, notebook_id, type) VALUES (?, ?, ?, ?)"
            )
            database.execute(insert, [row, name, notebook, kind])
            if kind == "SolutionCell":
                database.execute("INSERT OR IGNORE INTO solution_cells (id) VALUES (?)", [row])
                continue
            points = cell["metadata"]["nbgrader"]["points"]
            insert = (
                f"INSERT OR REPLACE INTO {TABLES[kind]} (id, max_score, cell_type) VALUES (?, ?, ?)"
            )
            database.execute(insert, [row, points, cell["cell_type"]])
        _replace_sources(database, manifest, notebook)


def _notebook_row(database: Connection, manifest: Manifest) -> str:
    assignment, notebook = ids_of(database, manifest.lesson)
    if not assignment:
        assignment, notebook = new_id(), new_id()
        database.execute("INSERT OR IGNORE INTO course (id) VALUES ('default_course')")
        insert = "INSERT INTO assignment (id, name, course_id) VALUES (?, ?, 'default_course')"
        database.execute(insert, [assignment, manifest.lesson])
    kernel = json.dumps(manifest.metadata.get("kernelspec", {}))
    insert = """INSERT OR REPLACE INTO notebook (id, name, assignment_id, kernelspec)
        VALUES (?, ?, ?, ?)"""
    database.execute(insert, [notebook, manifest.title, assignment, kernel])
    return notebook


def _replace_sources(database: Connection, manifest: Manifest, notebook: str) -> None:
    database.execute("DELETE FROM source_cell WHERE notebook_id = ?", [notebook])
    for cell in (template.cell for template in manifest.cells):
        marks = cell["metadata"].get("nbgrader", {})
        if any(marks.get(flag) for flag in ("grade", "solution", "locked", "task")):
            locked = not marks["solution"] and bool(marks["grade"] or marks["locked"])
            row = (
                marks["grade_id"],
                cell["cell_type"],
                locked,
                cell["source"],
                marks.get("checksum"),
            )
            insert = """INSERT INTO source_cell
                (id, name, cell_type, locked, source, checksum, notebook_id)
                VALUES (?, ?, ?, ?, ?, ?, ?)"""
            database.execute(insert, [new_id(), *row, notebook])
