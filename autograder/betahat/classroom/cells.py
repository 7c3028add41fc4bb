"""Keeping nbgrader's record of a lesson's cells in step with each release.

nbgrader itself refuses to add or remove a graded cell once there are submissions.
"""

from __future__ import annotations

import json
import uuid
from sqlite3 import Connection

from betahat.submission.manifest import Manifest

TABLES = {"GradeCell": "grade_cells", "SolutionCell": "solution_cells", "TaskCell": "task_cells"}
FLAGS = {"GradeCell": "grade", "SolutionCell": "solution", "TaskCell": "task"}
WITH_STUDENT = """
    JOIN submitted_notebook AS handed ON handed.id = notebook_row
    JOIN submitted_assignment AS submission ON submission.id = handed.assignment_id
"""


def new_id() -> str:
    return uuid.uuid4().hex


def ids_of(database: Connection, lesson: str) -> tuple[str, str]:
    """The row ids of a lesson's assignment and of its one notebook."""
    query = """SELECT assignment.id, notebook.id FROM assignment
        JOIN notebook ON notebook.assignment_id = assignment.id WHERE assignment.name = ?"""
    return database.execute(query, [lesson]).fetchone() or ("", "")


def has_assignment(database: Connection, name: str) -> bool:
    return bool(database.execute("SELECT 1 FROM assignment WHERE name = ?", [name]).fetchone())


def sync_cells(database: Connection, manifest: Manifest) -> list[str]:
    with database:
        notebook = _notebook_row(database, manifest)
        wanted = {
            (cell.name, kind): cell.cell
            for cell in manifest.cells
            for kind, flag in FLAGS.items()
            if cell.cell["metadata"].get("nbgrader", {}).get(flag)
        }
        query = "SELECT name, type, id FROM base_cell WHERE notebook_id = ?"
        known = {(name, kind): row for name, kind, row in database.execute(query, [notebook])}
        warnings = []
        for name, kind in known.keys() - wanted.keys():
            _retire(database, manifest.lesson, name, kind, known[name, kind])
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
            warnings += _rescaling_warning(database, name, kind, row, points)
            insert = (
                f"INSERT OR REPLACE INTO {TABLES[kind]} (id, max_score, cell_type) VALUES (?, ?, ?)"
            )
            database.execute(insert, [row, points, cell["cell_type"]])
        _replace_sources(database, manifest, notebook)
    return warnings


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


def _rescaling_warning(
    database: Connection, name: str, kind: str, row: str, points: float
) -> list[str]:
    query = f"""SELECT max_score, count(*) FROM {TABLES[kind]} AS cell
        JOIN grade ON grade.cell_id = cell.id WHERE cell.id = ? AND manual_score IS NOT NULL"""
    before, marked = database.execute(query, [row]).fetchone()
    if not marked or before == points:
        return []
    update = "UPDATE grade SET needs_manual_grade = 1 WHERE cell_id = ? AND manual_score > ?"
    database.execute(update, [row, points])
    return [
        f"{name} is now worth {points:g}, not {before:g}. Its {marked} manual mark(s) are kept as "
        "they were entered; any above the new maximum goes back for review."
    ]


def _retire(database: Connection, lesson: str, name: str, kind: str, row: str) -> None:
    """Remove a cell. What was entered by hand is kept aside, in case the cell comes back."""
    for table, columns, kept in (
        ("grade", "manual_score, extra_credit", "manual_score, extra_credit"),
        ("comment", "manual_comment", "comment"),
    ):
        database.execute(
            f"""INSERT INTO betahat_retired_mark (lesson, student, cell, {kept})
            SELECT ?, student_id, ?, {columns}
            FROM (SELECT notebook_id AS notebook_row, {columns} FROM {table} WHERE cell_id = ?)
            {WITH_STUDENT} WHERE coalesce({columns}, NULL) IS NOT NULL
            ON CONFLICT (lesson, student, cell)
            DO UPDATE SET ({kept}) = (excluded.{kept.replace(" ", " excluded.")})""",
            [lesson, name, row],
        )
        database.execute(f"DELETE FROM {table} WHERE cell_id = ?", [row])
    for table in (TABLES[kind], "base_cell"):
        database.execute(f"DELETE FROM {table} WHERE id = ?", [row])
