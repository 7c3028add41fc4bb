"""The plain CSV: one row for each student and lesson."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

from betahat.classroom.grades import Grade
from betahat.output.export.outcome import Exported, about, final_score, lateness_warnings, save

_COLUMNS = (
    *("student", "name", "lesson", "status", "score", "max_score"),
    *("before_penalty", "days_late", "penalty_percent", "note"),
)


def write_plain(grades: Sequence[Grade], lessons: Sequence[str], out: Path) -> Exported:
    """Grades in other lessons only serve to show who is absent from these."""
    names = {grade.attempt.student: grade.attempt.name for grade in grades}
    found = {(grade.attempt.student, grade.lesson): grade for grade in grades}
    maxima = {grade.lesson: grade.max_score for grade in grades}
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS, lineterminator="\n")
    writer.writeheader()
    scored, blank = [], []
    for student, name in sorted(names.items()):
        for lesson in lessons:
            grade = found.get((student, lesson))
            status = grade.status if grade else "absent"
            row = {"student": student, "name": name, "lesson": lesson, "status": status}
            cells = row | {"max_score": maxima.get(lesson)} | (_marks(grade) if grade else {})
            writer.writerow({column: _cell(value) for column, value in cells.items()})
            if grade and final_score(grade) is not None:
                scored.append(grade)
            else:
                blank.append(about(lesson, student, name, status))
    save(out, text.getvalue())
    return Exported(len(scored), blank, lateness_warnings(scored))


def _marks(grade: Grade) -> dict[str, str | float | None]:
    score, lateness = final_score(grade), grade.lateness
    return {
        "score": score,
        "max_score": grade.max_score,
        "before_penalty": None if score is None else grade.earned,
        "days_late": None if lateness.unknown else lateness.days,
        "penalty_percent": lateness.percent,
        "note": " ".join(filter(None, (grade.attempt.problem, lateness.note))),
    }


def _cell(value: str | float | None) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        return f"{round(value, 4):.10g}"
    # A spreadsheet would run these as formulas.
    return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
