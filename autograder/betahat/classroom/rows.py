"""One student's rows in nbgrader's tables."""

from __future__ import annotations

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from sqlite3 import Connection

from betahat.classroom.cells import ids_of, new_id
from betahat.classroom.marks import Mark
from betahat.classroom.roster import Student
from betahat.submission.manifest import Manifest, graded_cell


class Rows:
    def __init__(self, database: Connection, manifest: Manifest) -> None:
        self.run = database.execute
        self.assignment, self.notebook = ids_of(database, manifest.lesson)
        query = "SELECT name, type, id FROM base_cell WHERE notebook_id = ?"
        cells = self.run(query, [self.notebook]).fetchall()
        graded = {name: row for name, kind, row in cells if kind != "SolutionCell"}
        self.graded = {q.name: graded[graded_cell(q)] for q in manifest.questions}
        self.commented = {name: row for name, kind, row in cells if kind != "GradeCell"}

    def write(self, student: Student, time: datetime | None, marks: Mapping[str, Mark]) -> None:
        """Rows that are there keep their ids, which an open formgrader holds."""
        handed = self._submission(student, time)
        for name, cell in self.graded.items():
            mark = marks[name]
            is_waiting = mark.needs_confirming or (mark.score is None and mark.automatic is None)
            self.run(
                """INSERT INTO grade (id, notebook_id, cell_id, auto_score, manual_score,
                    extra_credit, needs_manual_grade) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
                ON CONFLICT (cell_id, notebook_id) DO UPDATE SET
                    auto_score = ?4, manual_score = ?5, extra_credit = ?6,
                    needs_manual_grade = ?7""",
                [new_id(), handed, cell, mark.automatic, mark.score, mark.extra, is_waiting],
            )
        for name, cell in self.commented.items():
            self.run(
                """INSERT INTO comment (id, notebook_id, cell_id, manual_comment)
                VALUES (?1, ?2, ?3, ?4)
                ON CONFLICT (cell_id, notebook_id) DO UPDATE SET manual_comment = ?4""",
                [new_id(), handed, cell, marks.get(name, Mark()).comment],
            )

    def delete(self, student: str) -> None:
        submission = (
            "SELECT id FROM submitted_assignment WHERE assignment_id = ? AND student_id = ?"
        )
        handed = f"SELECT id FROM submitted_notebook WHERE assignment_id IN ({submission})"
        for statement in (
            f"DELETE FROM grade WHERE notebook_id IN ({handed})",
            f"DELETE FROM comment WHERE notebook_id IN ({handed})",
            f"DELETE FROM submitted_notebook WHERE id IN ({handed})",
            f"DELETE FROM submitted_assignment WHERE id IN ({submission})",
        ):
            self.run(statement, [self.assignment, student])

    def delete_student(self, student: str) -> None:
        """Unless they have work in an assignment of nbgrader's own."""
        self.run(
            """DELETE FROM student WHERE id = ?1
            AND NOT EXISTS (SELECT 1 FROM submitted_assignment WHERE student_id = ?1)""",
            [student],
        )

    def _submission(self, student: Student, time: datetime | None) -> str:
        # Formgrader puts names into its pages unescaped.
        name = re.sub(r"""[<>&"`\\]""", "", student.name).replace("'", "’")[:128]
        self.run(
            """INSERT INTO student (id, last_name) VALUES (?1, ?2)
            ON CONFLICT (id) DO UPDATE SET last_name = ?2 WHERE first_name IS NULL""",
            [student.id, name],
        )
        keys = [self.assignment, student.id]
        self.run(
            """INSERT INTO submitted_assignment (id, assignment_id, student_id, timestamp)
            VALUES (?1, ?2, ?3, ?4)
            ON CONFLICT (assignment_id, student_id) DO UPDATE SET timestamp = ?4""",
            [new_id(), *keys, time and f"{time.astimezone(UTC):%Y-%m-%d %H:%M:%S.%f}"],
        )
        query = "SELECT id FROM submitted_assignment WHERE assignment_id = ? AND student_id = ?"
        keys = [self.run(query, keys).fetchone()[0], self.notebook]
        self.run(
            """INSERT OR IGNORE INTO submitted_notebook (id, assignment_id, notebook_id, flagged)
            VALUES (?, ?, ?, 0)""",
            [new_id(), *keys],
        )
        query = "SELECT id FROM submitted_notebook WHERE assignment_id = ? AND notebook_id = ?"
        return str(self.run(query, keys).fetchone()[0])
