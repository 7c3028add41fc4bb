"""Putting a student's attempts in order. A history is a list of them, with the latest last."""

from dataclasses import replace

from betahat.classroom.attempt import Attempt
from betahat.course.settings import Settings


def add(history: list[Attempt], new: Attempt, settings: Settings) -> bool:
    """Put an attempt in its place, and say whether it is now the latest."""
    if not history:
        history.append(new)
        return True

    def is_later(one: Attempt, other: Attempt) -> bool:
        return one.is_later_than(other, settings)

    latest = history[-1]
    same_work = [attempt for attempt in history if attempt.work_digest == new.work_digest]
    if not is_later(new, latest):
        if latest in same_work and not is_later(latest, new):
            # If Moodle has something newer, and a fresh download has this, it was handed in again.
            if latest.is_overtaken and _is_fresh(new, latest):
                history.append(new)
            else:
                history[-1] = _seen_again(latest, new)
            return True
        if same_work or any(is_later(attempt, new) for attempt in history):
            if all(is_later(same, new) or is_later(new, same) for same in same_work):
                history.insert(-1, new)
            return False
    history.append(_following(latest, new))
    return True


def go_back(history: list[Attempt], work_digest: str) -> None:
    """Make an earlier attempt the latest again, with its own time."""
    history.append(
        history.pop(max(at for at, a in enumerate(history) if a.work_digest == work_digest))
    )


def has_seen(history: list[Attempt], digest: str) -> bool:
    return any(digest in (attempt.digest, *attempt.rivals) for attempt in history)


def _is_fresh(new: Attempt, old: Attempt) -> bool:
    """Whether `new` is from another download. An unpacked one has no date to deny that."""
    is_dated = new.zipped_at and old.zipped_at
    return new.system == "moodle" and (not is_dated or str(new.zipped_at) > str(old.zipped_at))


def _seen_again(old: Attempt, new: Attempt) -> Attempt:
    """The same work again. An LMS may know more about it, such as a lifted late mark."""
    if new.handed_in and not old.handed_in:
        old = replace(old, handed_in=new.handed_in, zone_assumed=new.zone_assumed)
    if not new.lms:
        return old
    if new.zipped_at and _is_fresh(new, old):
        old = replace(old, zipped_at=new.zipped_at)
    return replace(
        old,
        account=new.account,
        name=new.name,
        lms=new.lms,
        serial=new.serial,
        marked_late=new.marked_late,
    )


def _following(previous: Attempt, new: Attempt) -> Attempt:
    """A file given by hand keeps the student's place in the LMS, and cannot undo lateness."""
    if new.lms:
        return new
    if previous.problem and not new.handed_in:  # It stands in for what could not be graded.
        new = replace(
            new,
            account=previous.account,
            handed_in=previous.handed_in,
            zone_assumed=previous.zone_assumed,
        )
    return replace(new, lms=previous.lms, marked_late=previous.marked_late)
