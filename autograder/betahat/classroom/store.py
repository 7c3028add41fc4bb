"""Storing one submission's scores in a single transaction, around what was entered by hand."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC
from sqlite3 import Connection

from betahat.checker.question import Kind
from betahat.classroom.attempt import Attempt
from betahat.classroom.cells import ids_of, new_id
from betahat.submission.manifest import Manifest, graded_cell
from betahat.submission.result import RESULT, Result


class Store:
    def __init__(self, database: Connection, manifest: Manifest) -> None:
        self.database, self.manifest = database, manifest
        self.assignment, self.notebook = ids_of(database, manifest.lesson)
        query = "SELECT name, type, id FROM base_cell WHERE notebook_id = ?"
        cells = database.execute(query, [self.notebook]).fetchall()
        self.graded = {name: row for name, kind, row in cells if kind != "SolutionCell"}
        self.commented = {name: row for name, kind, row in cells if kind != "GradeCell"}

    def result(self, student: str) -> Result | None:
        query = "SELECT result FROM betahat_result WHERE lesson = ? AND student = ?"
        row = self.database.execute(query, [self.manifest.lesson, student]).fetchone()
        return row and RESULT.load(json.loads(row[0]))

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
            self._put(attempt.student, replace(result, answers=kept | result.answers))
        return before

    def _put(self, student: str, result: Result) -> None:
        insert = "INSERT OR REPLACE INTO betahat_result (lesson, student, result) VALUES (?, ?, ?)"
        self.database.execute(
            insert, [self.manifest.lesson, student, json.dumps(RESULT.dump(result))]
        )

    def update_times(self, attempts: Iterable[Attempt]) -> None:
        with self.database:
            for attempt in attempts:
                self._update_time(attempt)

    def _update_time(self, attempt: Attempt) -> None:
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
        for question in self.manifest.questions:
            verdict = result.verdicts[question.name]
            score = verdict.final_score(question.points)
            old, new = (
                answers.get(question.name, "").split() for answers in (earlier, result.answers)
            )
            # A mark is in doubt if its answer, or the automatic score under it, has changed.
            self.database.execute(
                """UPDATE grade SET auto_score = :score, needs_manual_grade = CASE
                    WHEN manual_score IS NULL THEN :score IS NULL
                    WHEN :by_hand THEN needs_manual_grade OR :changed
                    ELSE needs_manual_grade OR auto_score IS NOT :score END
                WHERE notebook_id = :handed AND cell_id = :cell""",
                {
                    "score": score,
                    "by_hand": question.kind is Kind.WRITTEN or score is None,
                    "changed": old != new,
                }
                | {"handed": handed, "cell": self.graded[graded_cell(question)]},
            )

    def _submission_row(self, attempt: Attempt) -> str:
        run = self.database.execute
        # Formgrader puts names into its pages unescaped.
        name = re.sub(r"""[<>&"`\\]""", "", attempt.name).replace("'", "’")[:128]
        run("INSERT OR IGNORE INTO student (id, last_name) VALUES (?, ?)", [attempt.student, name])
        keys = [self.assignment, attempt.student]
        run(
            """INSERT OR IGNORE INTO submitted_assignment (id, assignment_id, student_id)
            VALUES (?, ?, ?)""",
            [new_id(), *keys],
        )
        query = "SELECT id FROM submitted_assignment WHERE assignment_id = ? AND student_id = ?"
        keys = [run(query, keys).fetchone()[0], self.notebook]
        run(
            """INSERT OR IGNORE INTO submitted_notebook (id, assignment_id, notebook_id, flagged)
            VALUES (?, ?, ?, 0)""",
            [new_id(), *keys],
        )
        self._update_time(attempt)
        query = "SELECT id FROM submitted_notebook WHERE assignment_id = ? AND notebook_id = ?"
        return str(run(query, keys).fetchone()[0])

    def _fill_rows(self, student: str, handed: str) -> None:
        """A row for each cell, with whatever was set aside when that cell was once removed."""
        query = """SELECT cell, manual_score, extra_credit, comment FROM betahat_retired_mark
            WHERE lesson = ? AND student = ?"""
        rows = self.database.execute(query, [self.manifest.lesson, student])
        retired = {cell: entered for cell, *entered in rows}
        blank = [None, None, None]
        self.database.executemany(
            """INSERT OR IGNORE INTO grade
            (id, notebook_id, cell_id, manual_score, extra_credit, needs_manual_grade)
            VALUES (?, ?, ?, ?, ?, 0)""",
            [
                (new_id(), handed, row, *retired.get(name, blank)[:2])
                for name, row in self.graded.items()
            ],
        )
        self.database.executemany(
            """INSERT OR IGNORE INTO comment (id, notebook_id, cell_id, manual_comment)
            VALUES (?, ?, ?, ?)""",
            [
                (new_id(), handed, row, retired.get(name, blank)[2])
                for name, row in self.commented.items()
            ],
        )
