"""Recognising the names that Canvas, Moodle, Blackboard and Brightspace give to files."""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from itertools import takewhile

from betahat.course.settings import Limits
from betahat.intake.delivery import Delivery, LmsIdentity
from betahat.intake.entries import Entry, printable
from betahat.intake.times import clock_time

_MOODLE = re.compile(
    r"(?P<name>[^_]*)_(?:(?P<id>\d+)_)?assignsubmission_(?P<plugin>[a-z0-9]+)_?(?P<file>.*)"
)
_BRIGHTSPACE = re.compile(
    r"(?P<prefix>(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<time>(?:(?! - ).)*\d{4}(?:(?! - ).)*))"
    r"(?: - (?P<file>.+))?"
)
_CANVAS = re.compile(
    # A group's name may end in a short number, as in `team_1`, which is then no user id.
    r"(?:(?P<name>(?!(?:LATE_)?anon_).*?)_(?!\d{1,2}_(?:LATE_|\d{3,}_\d{3,}_)))??"
    r"(?P<late>(?:LATE|late)_)?"
    r"(?:(?P<id>(?<=_)[1-9]\d*)|anon_(?P<anonymous>[A-Za-z0-9]{5}))_"
    r"(?:(?P<attachment>[1-9]\d*)_(?P<file>.+)|(?:text|link)\.html)"
)
_BLACKBOARD = re.compile(
    r"(?P<owner>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
)

Matches = list[tuple[re.Match[str], Entry]]


def lms_deliveries(entries: Iterable[Entry], limits: Limits) -> tuple[list[Delivery], list[Entry]]:
    """The attempts that an LMS named, and the entries that are left over."""
    deliveries: dict[tuple[object, ...], Delivery] = {}
    folders: dict[tuple[str, ...], list[Entry]] = defaultdict(list)
    for entry in entries:
        if not _claim_by_prefix(entry, deliveries):
            folders[entry.parts[:-1]].append(entry)
    found, rest = list(deliveries.values()), []
    for files in folders.values():
        attempts, files = _split(_BLACKBOARD, files)
        found += _blackboard(attempts, limits)
        uploads = _plausible_uploads(_split(_CANVAS, files)[0])
        # One such name among many folders is more likely a student's own `lm_1_2_final.ipynb`.
        if len(folders) == 1 or len({_canvas_id(name) for name, _ in uploads}) > 1:
            found += _canvas(uploads)
            taken = {entry.name for _, entry in uploads}
            files = [entry for entry in files if entry.name not in taken]
        rest += files
    return found, rest


def _claim_by_prefix(entry: Entry, deliveries: dict[tuple[object, ...], Delivery]) -> bool:
    """Moodle and Brightspace name a folder or a file. Whatever lies below is the student's."""
    for depth, part in enumerate(entry.parts):
        if found := _MOODLE.fullmatch(part):
            name, number = " ".join(found["name"].split()), found["id"] or "0"
            lms = LmsIdentity("moodle", number, f"{name}_{number}_assignsubmission_file_")
            time, is_text = None, found["plugin"] != "file"
        elif found := _BRIGHTSPACE.fullmatch(part):
            name, lms = found["name"], LmsIdentity("brightspace", found["id"], found["prefix"])
            time = clock_time(re.sub(r"(\s\d\d?)(\d\d(\s[AP]M)?)$", r"\1:\2", found["time"]))
            is_text = False
        else:
            continue
        key = (entry.parts[:depth], lms)
        delivery = deliveries.setdefault(key, Delivery(name, lms=lms, time=time))
        inside = [name for name in (found["file"], *entry.parts[depth + 1 :]) if name]
        if is_text:
            delivery.has_text_entry = True
        else:
            delivery.entries.append(entry.at(*inside or [part]))
        return True
    return False


def _split(pattern: re.Pattern[str], entries: list[Entry]) -> tuple[Matches, list[Entry]]:
    tried = [(pattern.fullmatch(entry.name), entry) for entry in entries]
    return [(m, entry) for m, entry in tried if m], [entry for m, entry in tried if not m]


def _canvas_id(found: re.Match[str]) -> str:
    return found["id"] or f"anon-{found['anonymous']}"


def _plausible_uploads(uploads: Matches) -> Matches:
    """`lab_3_2027_ada` and `lab_3_2027_bob` only look like Canvas: its ids are never shared."""
    names: dict[str, str] = {}
    files: dict[tuple[str, str], str] = {}
    shared = set()
    for found, _ in uploads:
        user, name, file = _canvas_id(found), found["name"], found["file"]
        upload = (user, found["attachment"])
        if names.setdefault(user, name) != name or files.setdefault(upload, file) != file:
            shared.add(user)
    return [(found, entry) for found, entry in uploads if _canvas_id(found) not in shared]


def _canvas(uploads: Matches) -> list[Delivery]:
    deliveries: dict[tuple[str, bool], Delivery] = {}
    # Feedback goes with the last of these: the newest notebook, or failing that the newest file.
    in_order = sorted(uploads, key=lambda u: (u[1].named_as_notebook, int(u[0]["attachment"] or 0)))
    for found, entry in in_order:
        user, late = _canvas_id(found), bool(found["late"])
        delivery = deliveries.setdefault(
            (user, late),
            Delivery(found["name"] or user, lms=LmsIdentity("canvas", user), marked_late=late),
        )
        if not found["file"]:
            delivery.has_text_entry = True
            continue
        delivery.entries.append(entry.at(found["file"]))
        delivery.serial = max(delivery.serial or 0, int(found["attachment"]))
        delivery.lms = LmsIdentity("canvas", user, entry.name[: found.start("file")], found["file"])
    return list(deliveries.values())


def _blackboard(attempts: Matches, limits: Limits) -> list[Delivery]:
    # Both the title and the username may hold underscores. A receipt settles where one ends;
    # failing that, the title is what all the names share.
    owners = [found["owner"].split("_")[:-1] for found, _ in attempts]
    title_words = len(list(takewhile(lambda words: len(set(words)) == 1, zip(*owners))))
    people = {}
    for found, entry in attempts:
        text = "" if found["file"] else entry.head(limits).decode("utf-8-sig", "replace")
        receipt = re.match(r"Name: (.+) \((.+)\)", text)
        if receipt and found["owner"].endswith(f"_{receipt[2]}"):
            people[found["owner"]] = (receipt[2], printable(receipt[1]))
    deliveries: dict[tuple[str, str], Delivery] = {}
    for found, entry in attempts:
        username = found["owner"].split("_", title_words)[-1]
        username, name = people.get(found["owner"], (username, username))
        delivery = deliveries.setdefault(
            (found["owner"], found["time"]), Delivery(name, lms=LmsIdentity("blackboard", username))
        )
        with suppress(ValueError):
            delivery.time = datetime.strptime(found["time"], "%Y-%m-%d-%H-%M-%S")
        if found["file"]:
            delivery.entries.append(entry.at(found["file"]))
    return list(deliveries.values())
