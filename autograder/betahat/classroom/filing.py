"""Taking submissions in. Each step can be repeated, so a killed run is simply run again."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from betahat.classroom.attempt import Attempt
from betahat.classroom.history import History, Record, histories, is_later
from betahat.classroom.mirror import Mirror
from betahat.classroom.roster import Roster, account_of
from betahat.course.settings import Settings
from betahat.files import write_atomically
from betahat.intake.choose import Choice, MatchScore, choose, digest_of, nothing_to_grade
from betahat.intake.delivery import Delivery
from betahat.intake.layouts import SubmissionFinder
from betahat.words import listed


@dataclass(frozen=True)
class Intake:
    attempts: list[Attempt]
    warnings: list[str]


def take_in(
    classroom: Path, lesson: str, paths: Sequence[Path], settings: Settings, match_score: MatchScore
) -> Intake:
    """Store what `paths` hold, and return the current attempt of each student in them."""
    with ExitStack() as stack:
        finder = SubmissionFinder(lesson, settings, stack)
        finder.find(paths)
        roster = Roster(classroom)
        students = roster.identify(finder.deliveries, lesson)
        sent: dict[str, list[Delivery]] = defaultdict(list)
        for delivery in finder.deliveries:
            sent[students[account_of(delivery, lesson)]].append(delivery)
        known = histories(classroom, lesson)

        # Nothing was written up to here, and no input is refused from here on.
        roster.save()
        filer = _Filer(classroom, lesson, settings, match_score)
        for history in known:
            if students.get(history.records[-1].account, history.student) != history.student:
                filer.retire(history)
        attempts = [filer.file(student, sent[student]).current(roster) for student in sorted(sent)]
    return Intake(
        attempts, finder.warnings + roster.doubts(list(students), lesson) + filer.warnings
    )


def record_times(
    classroom: Path, lesson: str, times: Mapping[str, datetime], settings: Settings
) -> None:
    """Give students' current attempts the clock times that their LMS reports separately."""
    for student, time in times.items():
        history = History(classroom, lesson, student)
        current = history.records[-1]
        attempt = replace(current.attempt, handed_in=settings.in_zone(time), zone_assumed=True)
        timed = replace(current, attempt=attempt)
        # An old report speaks of an earlier attempt, and must not make this one punctual.
        if not any(is_later(record, timed, settings) for record in history.records):
            history.records[-1] = timed
            history.save()
        Mirror(classroom, lesson, history, settings).update()


@dataclass
class _Filer:
    classroom: Path
    lesson: str
    settings: Settings
    match_score: MatchScore
    warnings: list[str] = field(default_factory=list)

    def file(self, student: str, deliveries: list[Delivery]) -> History:
        history = History(self.classroom, self.lesson, student)
        mirror = Mirror(self.classroom, self.lesson, history, self.settings)
        for folder in (history.folder, mirror.folder):
            for draft in folder.glob(".draft-*"):  # Left by a killed run.
                draft.unlink()
        from_mirror = [delivery for delivery in deliveries if mirror.is_source_of(delivery)]
        if from_mirror and mirror.shows_current():
            deliveries = [delivery for delivery in deliveries if delivery not in from_mirror]
        if deliveries:
            self._add(history, [self._store(history, delivery) for delivery in deliveries])
            history.save()
        # What the exchange collected stays as it is until one file can be picked from it.
        if not (from_mirror and history.records[-1].attempt.problem):
            for place in mirror.update():
                if not from_mirror:
                    self.warnings.append(
                        f"{student}: {mirror.notebook} held a notebook that was never graded. "
                        f"It is kept as {place}."
                    )
        return history

    def retire(self, history: History) -> None:
        """Set aside the work filed under an id that the roster no longer gives its sender."""
        mirror = Mirror(self.classroom, self.lesson, history, self.settings)
        if mirror.folder.exists():
            mirror.folder.rename(_unused(history.folder / "submitted"))
        aside = self.classroom / "attempts" / self.lesson / ".renamed"
        aside.mkdir(exist_ok=True)
        history.folder.rename(_unused(aside / history.student))

    def _store(self, history: History, delivery: Delivery) -> Record:
        choice = choose(delivery, self.settings.limits, self.match_score)
        if choice.content is not None:
            write_atomically(history.place_for(choice.digest, choice.filename), choice.content)
        for name, content in [*choice.passed_over, *choice.helpers.items()]:
            write_atomically(history.place_for(digest_of(content), name), content)
        if choice.passed_over:
            self.warnings.append(
                f"{history.student}: {choice.problem or choice.notes[0]} To choose, save the right "
                f"one as '{history.student}.ipynb' and grade that file."
            )
        attempt = replace(
            _attempt(history, delivery.name, choice),
            handed_in=delivery.time and self.settings.in_zone(delivery.time),
            zone_assumed=bool(delivery.time and not delivery.time.tzinfo),
            marked_late=delivery.marked_late,
            notes=delivery.notes + choice.notes,
            lms=delivery.lms,
            helpers=tuple(
                (name, history.place_for(digest_of(code), name))
                for name, code in choice.helpers.items()
            ),
        )
        return Record(attempt, account_of(delivery, self.lesson), delivery.serial)

    def _add(self, history: History, records: list[Record]) -> None:
        never = datetime.min.replace(tzinfo=UTC)
        records.sort(key=lambda r: (r.serial or 0, r.attempt.time(self.settings) or never))
        latest = [r for r in records if not any(is_later(o, r, self.settings) for o in records)]
        earlier = [record for record in records if record not in latest]
        if len({record.attempt.digest for record in latest}) > 1:
            latest = self._settle(history, latest)
        for record in earlier:
            history.add(record, self.settings)
        counted = [history.add(record, self.settings) for record in latest]
        if counted and not any(counted):
            self.warnings.append(
                f"{history.student}: this is an earlier attempt, so the later one still counts. "
                f"To go back to it, delete {history.index} and run this command again."
            )

    def _settle(self, history: History, rivals: list[Record]) -> list[Record]:
        """Of attempts in no known order, the one not seen before is the latest."""
        unseen = {r.attempt.digest: r for r in rivals if not history.has_seen(r.attempt.digest)}
        if len(unseen) < 2:
            return list(unseen.values())
        digests = tuple(sorted(unseen))
        first = unseen[digests[0]]
        names = listed(sorted({record.attempt.filename for record in unseen.values()}))
        problem = (
            f"{len(unseen)} different submissions ({names}) came in under this name, and nothing "
            "shows which is the latest. Grade the right one by itself, or rename them if they "
            "are different students'."
        )
        choice = nothing_to_grade(problem, first.attempt.filename, digests)
        attempt = replace(_attempt(history, first.attempt.name, choice), lms=first.attempt.lms)
        return [Record(attempt, first.account, rivals=digests)]


def _attempt(history: History, name: str, choice: Choice) -> Attempt:
    file = None if choice.content is None else history.place_for(choice.digest, choice.filename)
    return Attempt(
        history.student, name, file, choice.filename, choice.digest, problem=choice.problem
    )


def _unused(path: Path) -> Path:
    return next(p for n in count(1) if not (p := path.with_name(f"{path.name}-{n}")).exists())
