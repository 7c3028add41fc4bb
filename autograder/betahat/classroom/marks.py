"""Marks, overrides and comments. Each belongs to the answer that it was given for.

nbgrader's tables hold the marks of the attempt that is shown. Before those rows change, their
marks are set aside under a digest of each answer, and they come back whenever that answer does.
"""

from __future__ import annotations

import hashlib
from collections import defaultdict
from dataclasses import dataclass, field, replace

from betahat.classroom.cells import ids_of
from betahat.classroom.gradebook import Gradebook
from betahat.classroom.records import Record
from betahat.stored import TUPLE, optional, record
from betahat.submission.manifest import Manifest
from betahat.submission.result import Result
from betahat.submission.template import ANSWER_ROLES, Role

CHECK_SUFFIX = "-check"


@dataclass(frozen=True)
class Mark:
    score: float | None = None
    extra: float | None = None
    comment: str | None = None
    # The ids of the rubric's items that give this score.
    items: tuple[str, ...] = ()
    # What the question was worth, and what it had earned automatically, when this was stored.
    out_of: float | None = None
    automatic: float | None = None
    # nbgrader's flag, which saving the mark again clears.
    needs_confirming: bool = False
    # Whether it was given for another answer, and is shown only for reference.
    is_stale: bool = False
    # For a mark from an assistant: the id of their page, and when they gave it.
    origin: tuple[str, int] | None = None

    @property
    def has_points(self) -> bool:
        return self.score is not None or self.extra is not None

    def for_question(self, points: float | None, automatic: float | None) -> Mark:
        """The same share of the points. It needs confirming if the automatic share has changed."""
        scale = points / self.out_of if points is not None and self.out_of else 1
        was = None if self.automatic is None else self.automatic * scale
        has_moved = automatic is not None and (was is None or abs(was - automatic) > 0.011)
        return replace(
            self,
            score=None if self.score is None else round(self.score * scale, 6),
            out_of=points,
            automatic=automatic,
            needs_confirming=self.needs_confirming or (has_moved and self.score is not None),
        )


@dataclass(frozen=True)
class Shown:
    """Which attempt nbgrader's rows and folders show for one student."""

    attempt: str = ""
    digest: str = ""
    is_collected: bool = False
    # It changes whenever the rows have to be written again.
    signature: str = ""
    time: str = ""
    # By question: the digest of the answer, and the points that it is worth.
    answers: dict[str, str] = field(default_factory=dict)
    points: dict[str, float] = field(default_factory=dict)
    stale: tuple[str, ...] = ()


MARK = record(
    Mark,
    score="score",
    extra="extra",
    comment="comment",
    items=("items", TUPLE),
    out_of="out_of",
    automatic="automatic",
    needs_confirming="needs_confirming",
    is_stale="stale",
    origin=("origin", optional(TUPLE)),
)
SHOWN = record(
    Shown,
    attempt="attempt",
    digest="digest",
    is_collected="collected",
    signature="signature",
    time="time",
    answers="answers",
    points="points",
    stale=("stale", TUPLE),
)
# By question, and then by the digest of the answer. The newest mark is last.
Archive = dict[str, dict[str, Mark]]


def answer_digest(answer: str) -> str:
    return hashlib.sha256(" ".join(answer.split()).encode("utf-8", "replace")).hexdigest()[:16]


def answer_digests(manifest: Manifest, result: Result) -> dict[str, str]:
    """For each thing that can have a mark. An nbgrader test may rest on any of the answers."""
    digests = {
        cell.name: answer_digest(
            result.answers.get(cell.name)
            or (result.other_text if cell.role is Role.WRITTEN else "")
        )
        for cell in manifest.cells
        if cell.role in ANSWER_ROLES
    }
    everything = answer_digest(" ".join(digests.values()))
    return {question.name: everything for question in manifest.questions} | digests


def shown_for(book: Gradebook, lesson: str, student: str) -> Shown:
    return SHOWN.load(book.records.get(Record.SHOWN, lesson, student) or {})


def live_marks(book: Gradebook, lesson: str, student: str, shown: Shown) -> dict[str, Mark]:
    """What nbgrader's rows hold now, by question."""
    where = """AS entry JOIN base_cell AS cell ON cell.id = cell_id
        JOIN submitted_notebook AS handed ON handed.id = entry.notebook_id
        JOIN submitted_assignment AS submission ON submission.id = handed.assignment_id
        WHERE submission.assignment_id = ? AND student_id = ?"""
    run, who = book.database.execute, [ids_of(book.database, lesson)[0], student]
    comments = dict(run(f"SELECT cell.name, nullif(manual_comment, '') FROM comment {where}", who))
    marks = {name: Mark(comment=comment) for name, comment in comments.items()}
    columns = "cell.name, manual_score, extra_credit, auto_score, needs_manual_grade"
    for cell, score, extra, automatic, flag in run(f"SELECT {columns} FROM grade {where}", who):
        name = cell if cell in shown.points else cell.removesuffix(CHECK_SUFFIX)
        is_flagged = bool(flag) and (score is not None or extra is not None)
        marks[name] = Mark(
            score,
            extra,
            comments.get(name),
            out_of=shown.points.get(name),
            automatic=automatic,
            needs_confirming=is_flagged,
            is_stale=is_flagged and name in shown.stale,
        )
    return marks


def archive_of(book: Gradebook, lesson: str, student: str) -> Archive:
    """All of a student's marks: those set aside, and those in nbgrader's rows."""
    stored = book.records.get(Record.MARKS, lesson, student) or {}
    archive: Archive = defaultdict(dict)
    for name, marks in stored.items():
        archive[name] = {digest: MARK.load(mark) for digest, mark in marks.items()}
    shown = shown_for(book, lesson, student)
    for name, mark in live_marks(book, lesson, student, shown).items() if shown.answers else []:
        digest = shown.answers.get(name)
        if digest is None or mark.is_stale or mark.out_of == 0:
            continue
        before = archive[name].pop(digest, None)
        if before and before.for_question(mark.out_of, None).score == mark.score:
            origin = before.origin if before.comment == mark.comment else None
            mark = replace(mark, items=before.items, origin=origin)
        # That a mark was cleared is worth keeping too, or an earlier one would come back.
        if mark.has_points or mark.comment or before or name in shown.stale:
            archive[name][digest] = mark
    return archive


def mark_for(archive: Archive, name: str, digest: str) -> Mark:
    """This answer's mark, or else the last one for another answer, which is then stale."""
    marks = archive.get(name, {})
    if digest in marks:
        return marks[digest]
    last = next(reversed(marks.values()), Mark())
    stale = replace(last, comment=None, items=(), origin=None, needs_confirming=True, is_stale=True)
    return stale if last.has_points else Mark()


def save_archive(book: Gradebook, lesson: str, student: str, archive: Archive) -> None:
    stored = {
        name: {digest: MARK.dump(mark) for digest, mark in marks.items()}
        for name, marks in archive.items()
        if marks
    }
    book.records.put(Record.MARKS, lesson, student, stored or None, undoable=False)


def copy_marks(book: Gradebook, lesson: str, old: str, new: str) -> None:
    archive = archive_of(book, lesson, new)
    for name, marks in archive_of(book, lesson, old).items():
        archive[name] |= marks
    save_archive(book, lesson, new, archive)
