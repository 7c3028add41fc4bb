"""Taking in the marks that assistants gave on offline pages."""

from __future__ import annotations

import uuid
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from pydantic import Field

from betahat.classroom import rubrics
from betahat.classroom.marking import MAX_COMMENT, Change, Given, Marker, Sent
from betahat.classroom.marks import MARK
from betahat.classroom.records import Record
from betahat.errors import BetahatError


class SentItem(Sent):
    id: Annotated[str, Field(max_length=40)]
    share: float
    words: Annotated[str, Field(min_length=1, max_length=MAX_COMMENT)]
    alone: bool = False

    def item(self) -> rubrics.Item:
        return rubrics.Item(self.id, self.share, self.words, self.alone)


class MarksFile(Sent):
    """What a marking page saves."""

    betahat_marks: Literal[1]
    page: str
    changes: list[Change]
    # By `lesson/question`.
    rubrics: dict[str, list[SentItem]] = Field(default_factory=dict)


@dataclass
class Merged:
    counts: Counter[str] = field(default_factory=Counter)
    remarks: list[str] = field(default_factory=list)


def merge(marker: Marker, files: Sequence[MarksFile], merged: Merged) -> None:
    """A mark that is there already stays, unless it is an earlier one from the same page."""
    log = []
    for file, change in ((f, c) for f in files for c in f.changes if c.lesson == marker.lesson):
        for attempt in change.attempts:
            try:
                log += _merge_one(marker, file, change, attempt, merged)
            except BetahatError as refusal:
                merged.counts["refused"] += 1
                merged.remarks.append(f"A mark for `{change.question}` was left out. {refusal}")
    marker.book.records.put(Record.MERGE, marker.lesson, uuid.uuid4().hex, log or None)


def _merge_one(
    marker: Marker, file: MarksFile, change: Change, attempt: str, merged: Merged
) -> list[Any]:
    question, who = marker.question(change.question), marker.book.roster[marker.holder(attempt)]
    known = {item.id for item in rubrics.rubric_of(marker.grades, question)}
    for sent in file.rubrics.get(f"{change.lesson}/{question.name}", []):
        if sent.id in change.mark.items and sent.id not in known:
            marker.change_rubric(question.name, None, sent.item())
            merged.remarks.append(f"The rubric of `{question.name}` has a new item: {sent.words}")
    new = replace(marker.checked(change), origin=(file.page, change.time))
    old = marker.current(attempt, question.name, change.answer)
    theirs, ours = Given.of(new, question), Given.of(old, question)
    is_from_this_page = old.origin is not None and old.origin[0] == file.page
    if theirs.is_same(ours) or (old.origin and is_from_this_page and old.origin[1] > change.time):
        merged.counts["already in"] += 1
        return []
    if not (is_from_this_page or any(map(ours.is_same, change.bases))):
        merged.counts["in conflict"] += 1
        merged.remarks.append(
            f"Conflict: `{question.name}` of {who.label} keeps {_in_words(ours)}. The file has "
            f"{_in_words(theirs)}."
        )
        return []
    if marker.put(attempt, question.name, change.answer, new):
        merged.counts["taken in"] += 1
    else:
        merged.counts["stale"] += 1
        merged.remarks.append(
            f"Stale: {who.label} has changed `{question.name}`, so it is still to mark."
        )
    return [[attempt, question.name, change.answer, MARK.dump(old), list(new.origin or ())]]


def take_back(marker: Marker, log: list[Any]) -> None:
    """Undo a merge, except for the marks that someone has changed since."""
    for attempt, name, answer, old, origin in reversed(log):
        with suppress(BetahatError):
            if marker.current(attempt, name, answer).origin == tuple(origin):
                marker.put(attempt, name, answer, MARK.load(old))


def _in_words(mark: Given) -> str:
    score = "no mark" if mark.score is None else f"{round(mark.score, 2):g}"
    return f'{score}, with "{mark.comment[:60]}"' if mark.comment else score
