"""Which student a download's file comes from. A sender whom nothing identifies is a new student."""

from dataclasses import replace

from betahat.classroom.ids import slug
from betahat.classroom.roster import Roster, Student
from betahat.intake.delivery import Delivery

ANONYMOUS = ("Participant", "")


def account_of(delivery: Delivery, lesson: str) -> str:
    """Moodle numbers its participants afresh in each lesson."""
    if delivery.lms is None:
        return f"file {delivery.name}"
    scope = f" {lesson}" if delivery.lms.system == "moodle" else ""
    return f"{delivery.lms.system}{scope} {delivery.lms.id}"


def identify(roster: Roster, delivery: Delivery, lesson: str, has_namesake: bool) -> Student:
    account, name, lms = account_of(delivery, lesson), delivery.name, delivery.lms
    if lms is None and name in roster.students:
        return roster[name]
    if known := roster.owner(account):
        return known
    if lms is None:
        fits, new_id = roster.listed_as(name), roster.new_id(name)
    elif lms.system == "moodle":  # Its worksheet will confirm this by e-mail address.
        is_unclear = has_namesake or name in ANONYMOUS
        fits = [] if is_unclear else roster.with_name(name)
        wanted = slug(name.lower())
        new_id = roster.new_id(f"{wanted}-{lms.id}" if is_unclear else wanted, lms.id)
    else:
        fits, new_id = roster.with_id(lms.id), roster.new_id(lms.id)
    is_taken = lms and any(student.account_in(account.rpartition(" ")[0]) for student in fits)
    student = fits[0] if len(fits) == 1 and not is_taken else Student(new_id)
    return roster.save(replace(student, accounts=student.accounts | {account: name}))
