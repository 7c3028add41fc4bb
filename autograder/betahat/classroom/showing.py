"""Making nbgrader's rows and folders show the attempt that counts for each student.

They follow from our records, so after a kill, an undo or a change of policy this puts them right.
"""

from __future__ import annotations

import zlib
from contextlib import suppress
from dataclasses import replace

from betahat.classroom import marks
from betahat.classroom.gradebook import Gradebook
from betahat.classroom.grades import LessonGrades
from betahat.classroom.groups import Groups
from betahat.classroom.mirror import Mirror
from betahat.classroom.records import Record
from betahat.classroom.rows import Rows
from betahat.files import write_atomically
from betahat.intake.times import TIMESTAMP
from betahat.submission.manifest import Manifest

# Formgrader waits while a transaction is open, so none may take long.
STUDENTS_AT_ONCE = 50


def settle(book: Gradebook, manifest: Manifest) -> tuple[LessonGrades, list[str]]:
    """Bring one lesson up to date. Returns its grades, and what the instructor should know."""
    with book.transaction():
        Groups(book, manifest.lesson).refile()
    grades = LessonGrades(book, manifest)
    bind_typed_times(grades)
    rows, warnings = Rows(book.database, manifest), []
    shown = book.records.all(Record.SHOWN, manifest.lesson)
    _follow_moved_work(grades, {holder: stored["attempt"] for holder, stored in shown.items()})
    holders = sorted(shown.keys() | grades.histories.keys())
    for start in range(0, len(holders), STUDENTS_AT_ONCE):
        with book.transaction():
            for holder in holders[start : start + STUDENTS_AT_ONCE]:
                if holder not in grades.histories:
                    _withdraw(grades, rows, holder)
                elif moved := show(grades, rows, holder, shown.get(holder, {}).get("signature")):
                    warnings.append(moved)
    return grades, warnings


def bind_typed_times(grades: LessonGrades, only_untimed: bool = False) -> None:
    """Before new work comes in, only an attempt that lacks its time can be the one meant."""
    deadlines = grades.deadlines
    for holder in grades.histories if deadlines.typed_keys else []:
        people = grades.people(holder)
        if any(person.id in deadlines.typed_keys for person in people):
            attempt = grades.counted(holder)
            if not only_untimed or deadlines.assess(people, attempt).question:
                deadlines.bind_typed_time(people, attempt)


def show(
    grades: LessonGrades,
    rows: Rows,
    holder: str,
    signature: str | None = None,
    archive: marks.Archive | None = None,
) -> str:
    """Write a student's rows and files, unless `signature` says that they are up to date.

    An `archive` takes the place of the marks that they have now.
    """
    book, manifest, lesson = grades.book, grades.manifest, grades.lesson
    attempt, student = grades.counted(holder), book.roster[holder]
    stored = book.records.raw(Record.RESULT, lesson, attempt.work_digest) or ""
    facts = attempt.id, attempt.handed_in, zlib.crc32(stored.encode()), manifest.fingerprint
    new_signature = " ".join(map(str, [*facts, student.name]))
    autograded = book.classroom.autograded(manifest, holder)
    if signature == new_signature and autograded.exists():
        return ""
    archive = marks.archive_of(book, lesson, holder) if archive is None else archive
    result = book.result(lesson, attempt)
    marks.save_archive(book, lesson, holder, archive)
    before, time = marks.shown_for(book, lesson, holder), str(attempt.handed_in)
    is_mirrored = (before.attempt, before.time) == (attempt.id, time)
    moved = None if is_mirrored else Mirror(book, lesson, holder).show(attempt)
    shown = marks.Shown(attempt.id, attempt.digest, attempt.is_collected, new_signature, time)
    if result is None or result.problem:
        rows.delete(holder)
        autograded.unlink(missing_ok=True)
    else:
        given = grades.marks_for(result, archive)
        rows.write(student, attempt.handed_in, given)
        write_atomically(autograded, book.notebook(lesson, attempt))
        shown = replace(
            shown,
            answers=marks.answer_digests(manifest, result),
            points={question.name: question.points for question in manifest.questions},
            stale=tuple(name for name, mark in given.items() if mark.is_stale),
        )
    book.records.put(Record.SHOWN, lesson, holder, marks.SHOWN.dump(shown), undoable=False)
    return (
        f"{holder}: submitted/ held a notebook that was never graded. It is kept as {moved}."
        if moved
        else ""
    )


def set_marks_aside(book: Gradebook, lesson: str) -> None:
    """For a release, which may remove the rows that hold them."""
    for holder in book.records.all(Record.SHOWN, lesson):
        marks.save_archive(book, lesson, holder, marks.archive_of(book, lesson, holder))


def _follow_moved_work(grades: LessonGrades, shown: dict[str, str]) -> None:
    """An undo may give work back to another student. Marks entered meanwhile go with it."""
    owners = {a.id: holder for holder, history in grades.histories.items() for a in history}
    for holder, attempt in shown.items():
        is_still_theirs = any(a.id == attempt for a in grades.histories.get(holder, []))
        if attempt in owners and not is_still_theirs:
            marks.copy_marks(grades.book, grades.lesson, holder, owners[attempt])


def _withdraw(grades: LessonGrades, rows: Rows, holder: str) -> None:
    book, lesson, classroom = grades.book, grades.lesson, grades.book.classroom
    marks.save_archive(book, lesson, holder, marks.archive_of(book, lesson, holder))
    mirror = Mirror(book, lesson, holder)
    shown = marks.shown_for(book, lesson, holder)
    if mirror.holds(shown.digest) and not shown.is_collected:
        mirror.show(None)
    written = (
        classroom.autograded(grades.manifest, holder),
        classroom.feedback(grades.manifest, holder),
    )
    for path in [*written, *(path.with_name(TIMESTAMP) for path in written)]:
        path.unlink(missing_ok=True)
    for folder in (mirror.folder, *(path.parent for path in written)):
        with suppress(OSError):  # A folder that holds anything else stays.
            folder.rmdir()
            folder.parent.rmdir()
    rows.delete(holder)
    if holder not in book.roster.students:
        rows.delete_student(holder)
    book.records.put(Record.SHOWN, lesson, holder, None, undoable=False)
