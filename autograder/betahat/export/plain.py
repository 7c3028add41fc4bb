"""The plain CSV: one row for each student and lesson."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

from betahat.export.outcome import Exported, about, final_score, lateness_warnings, save
from betahat.gradebook.standing import Standing

_COLUMNS = (
    *("student", "name", "lesson", "status", "score", "max_score"),
    *("before_penalty", "days_late", "penalty_percent", "note"),
)


def write_plain(standings: Sequence[Standing], lessons: Sequence[str], out: Path) -> Exported:
    """Standings of other lessons only serve to show who is absent from these."""
    names = {standing.attempt.student: standing.attempt.name for standing in standings}
    found = {(standing.attempt.student, standing.lesson): standing for standing in standings}
    maxima = {standing.lesson: standing.max_score for standing in standings}
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS, lineterminator="\n")
    writer.writeheader()
    scored, blank = [], []
    for student, name in sorted(names.items()):
        for lesson in lessons:
            standing = found.get((student, lesson))
            status = standing.status if standing else "absent"
            row = {"student": student, "name": name, "lesson": lesson, "status": status}
            cells = row | {"max_score": maxima.get(lesson)} | (_marks(standing) if standing else {})
            writer.writerow({column: _cell(value) for column, value in cells.items()})
            if standing and final_score(standing) is not None:
                scored.append(standing)
            else:
                blank.append(about(lesson, student, name, status))
    save(out, text.getvalue())
    return Exported(len(scored), blank, lateness_warnings(scored))


def _marks(standing: Standing) -> dict[str, str | float | None]:
    score, lateness = final_score(standing), standing.lateness
    return {
        "score": score,
        "max_score": standing.max_score,
        "before_penalty": None if score is None else standing.earned,
        "days_late": None if lateness.unknown else lateness.days,
        "penalty_percent": lateness.percent,
        "note": " ".join(filter(None, (standing.attempt.problem, lateness.note))),
    }


def _cell(value: str | float | None) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        return f"{round(value, 4):.10g}"
    # A spreadsheet would run these as formulas.
    return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
