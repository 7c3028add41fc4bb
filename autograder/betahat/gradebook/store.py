"""Storing one submission's scores in a single transaction, around what was entered by hand."""

from __future__ import annotations

import re
from dataclasses import replace
from datetime import UTC
from sqlite3 import Connection

from betahat.gradebook.cells import ids_of, new_id
from betahat.intake import Attempt
from betahat.judge.result import Result
from betahat.release.edition import Edition, graded_cell


class Store:
    def __init__(self, database: Connection, edition: Edition) -> None:
        self.database, self.edition = database, edition
        self.assignment, self.notebook = ids_of(database, edition.lesson)
        query = "SELECT name, type, id FROM base_cell WHERE notebook_id = ?"
        cells = database.execute(query, [self.notebook]).fetchall()
        self.graded = {name: row for name, kind, row in cells if kind != "SolutionCell"}
        self.commented = {name: row for name, kind, row in cells if kind != "GradeCell"}

    def result(self, student: str) -> Result | None:
        query = "SELECT result FROM betahat_result WHERE lesson = ? AND student = ?"
        row = self.database.execute(query, [self.edition.lesson, student]).fetchone()
        return row and Result.from_json(row[0])

    def save(self, attempt: Attempt, result: Result) -> Result | None:
        """Returns the result that this one replaces."""
        with self.database:
            self.database.execute("BEGIN IMMEDIATE")
            before = self.result(attempt.student)
            earlier_answers = before.answers if before else {}
            if result.problem:
                self._withdraw_scores(attempt.student)
            else:
                self._write_scores(attempt, result, earlier_answers)
            # Marks belong to the last answer seen, even if a later file or release lacks it.
            kept = {
                name: text for name, text in earlier_answers.items() if name not in result.verdicts
            }
            row = replace(result, answers=kept | result.answers).to_json()
            insert = "INSERT OR REPLACE INTO betahat_result VALUES (?, ?, ?)"
            self.database.execute(insert, [self.edition.lesson, attempt.student, row])
        return before

    def update_time(self, attempt: Attempt) -> None:
        time = attempt.handed_in and f"{attempt.handed_in.astimezone(UTC):%Y-%m-%d %H:%M:%S.%f}"
        self.database.execute(
            """UPDATE submitted_assignment SET timestamp = ?1
            WHERE assignment_id = ?2 AND student_id = ?3 AND timestamp IS NOT ?1""",
            [time, self.assignment, attempt.student],
        )

    def _withdraw_scores(self, student: str) -> None:
        self.database.execute(
            """UPDATE grade SET auto_score = NULL WHERE notebook_id IN (
                SELECT handed.id FROM submitted_notebook AS handed
                JOIN submitted_assignment AS submission ON submission.id = handed.assignment_id
                WHERE submission.assignment_id = ? AND student_id = ?)""",
            [self.assignment, student],
        )

    def _write_scores(self, attempt: Attempt, result: Result, earlier: dict[str, str]) -> None:
        handed = self._submission_row(attempt)
        self._fill_rows(attempt.student, handed)
        for item in self.edition.items:
            verdict = result.verdicts[item.name]
            score = None if verdict.outcome == "needs-review" else verdict.score(item.points)
            old, new = (answers.get(item.name, "").split() for answers in (earlier, result.answers))
            # A mark is in doubt if its answer, or the automatic score under it, has changed.
            self.database.execute(
                """UPDATE grade SET auto_score = :score, needs_manual_grade = CASE
                    WHEN manual_score IS NULL THEN :score IS NULL
                    WHEN :by_hand THEN needs_manual_grade OR :changed
                    ELSE needs_manual_grade OR auto_score IS NOT :score END
                WHERE notebook_id = :handed AND cell_id = :cell""",
                {"score": score, "by_hand": item.kind == "written", "changed": old != new}
                | {"handed": handed, "cell": self.graded[graded_cell(item)]},
            )

    def _submission_row(self, attempt: Attempt) -> str:
        run = self.database.execute
        # Formgrader puts names into its pages unescaped.
        name = re.sub(r"""[<>&"`\\]""", "", attempt.name).replace("'", "’")[:128]
        run("INSERT OR IGNORE INTO student (id, last_name) VALUES (?, ?)", [attempt.student, name])
        keys = [self.assignment, attempt.student]
        run(
            "INSERT OR IGNORE INTO submitted_assignment VALUES (?, ?, ?, NULL, NULL)",
            [new_id(), *keys],
        )
        query = "SELECT id FROM submitted_assignment WHERE assignment_id = ? AND student_id = ?"
        keys = [run(query, keys).fetchone()[0], self.notebook]
        run("INSERT OR IGNORE INTO submitted_notebook VALUES (?, ?, ?, 0, NULL)", [new_id(), *keys])
        self.update_time(attempt)
        query = "SELECT id FROM submitted_notebook WHERE assignment_id = ? AND notebook_id = ?"
        return str(run(query, keys).fetchone()[0])

    def _fill_rows(self, student: str, handed: str) -> None:
        """A row for each cell, with whatever was set aside when that cell was once removed."""
        query = """SELECT cell, manual_score, extra_credit, comment FROM betahat_retired_mark
            WHERE lesson = ? AND student = ?"""
        rows = self.database.execute(query, [self.edition.lesson, student])
        retired = {cell: entered for cell, *entered in rows}
        blank = [None, None, None]
        self.database.executemany(
            "INSERT OR IGNORE INTO grade VALUES (?, ?, ?, NULL, ?, ?, 0)",
            [
                (new_id(), handed, row, *retired.get(name, blank)[:2])
                for name, row in self.graded.items()
            ],
        )
        self.database.executemany(
            "INSERT OR IGNORE INTO comment VALUES (?, ?, ?, NULL, ?)",
            [
                (new_id(), handed, row, retired.get(name, blank)[2])
                for name, row in self.commented.items()
            ],
        )
