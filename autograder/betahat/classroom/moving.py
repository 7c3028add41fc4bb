"""Giving work to another student, and renaming, merging and removing students."""

from __future__ import annotations

from dataclasses import replace
from datetime import UTC, datetime

from betahat.classroom import history as histories
from betahat.classroom.attempt import Attempt
from betahat.classroom.gradebook import Gradebook
from betahat.classroom.marks import copy_marks
from betahat.classroom.records import Record
from betahat.classroom.roster import Student


def move_attempts(book: Gradebook, lesson: str, old: str, new: str, account: str = "") -> None:
    """Move one account's attempts, or all. Their marks go with them."""
    history = book.history(lesson, old)
    moved = [attempt for attempt in history if account in ("", attempt.account)]
    if not moved:
        return
    copy_marks(book, lesson, old, new)
    staying = book.history(lesson, new)
    merged: list[Attempt] = []
    if staying:
        never = datetime.min.replace(tzinfo=UTC)
        for attempt in sorted([*staying, *moved], key=lambda attempt: attempt.taken_in or never):
            histories.add(merged, attempt, book.settings)
    book.save_history(lesson, new, merged or moved)
    book.save_history(lesson, old, [attempt for attempt in history if attempt not in moved])


def move_account(book: Gradebook, account: str, old: Student, new: Student) -> Student:
    """Returns `new` as it now is. `old` is removed if nothing else was known of them."""
    left = {other: name for other, name in old.accounts.items() if other != account}
    if not left and not old.is_listed:
        return merge(book, old, new)
    for lesson in book.records.lessons(Record.ATTEMPTS):
        move_attempts(book, lesson, old.id, new.id, account)
    book.roster.save(replace(old, accounts=left))
    return book.roster.save(replace(new, accounts=new.accounts | {account: old.accounts[account]}))


def merge(book: Gradebook, old: Student, new: Student) -> Student:
    """`old` stays known as another id of `new`, so that course.toml may go on using it."""
    for lesson in book.records.lessons(Record.ATTEMPTS):
        move_attempts(book, lesson, old.id, new.id)
    _replace_everywhere(book, old.id, new.id)
    merged = Student(
        new.id,
        new.full_name or old.full_name,
        new.email or old.email,
        tuple(dict.fromkeys([*new.other_ids, *old.other_ids, old.id])),
        new.section or old.section,
        new.group or old.group,
        new.accounts | old.accounts,
        new.is_listed or old.is_listed,
        new.is_group or old.is_group,
    )
    book.roster.remove(old.id)
    return book.roster.save(merged)


def remove(book: Gradebook, student: str) -> None:
    for lesson in book.records.lessons(Record.ATTEMPTS):
        book.save_history(lesson, student, [])
    _replace_everywhere(book, student, None)
    book.roster.remove(student)


def _replace_everywhere(book: Gradebook, old: str, new: str | None) -> None:
    records = book.records
    for kind in (Record.DEADLINE, Record.GROUP):
        for lesson in records.lessons(kind):
            if (
                new
                and (value := records.get(kind, lesson, old))
                and not records.get(kind, lesson, new)
            ):
                records.put(kind, lesson, new, value)
            records.put(kind, lesson, old, None)
    for lesson in records.lessons(Record.GROUP):
        for group, members in records.all(Record.GROUP, lesson).items():
            if old in members:
                records.put(Record.GROUP, lesson, group, sorted({*members, new} - {old, None}))
