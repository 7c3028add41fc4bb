"""Group work. It is filed under the group, and its grade goes to each member."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from betahat.classroom.gradebook import Gradebook
from betahat.classroom.ids import slug
from betahat.classroom.moving import move_attempts
from betahat.classroom.records import Record
from betahat.classroom.roster import Student
from betahat.words import bare


class Groups:
    """One lesson's groups. Each keeps the members that it had when its work came in."""

    def __init__(self, book: Gradebook, lesson: str) -> None:
        self.book, self.lesson, self.roster = book, lesson, book.roster
        self.members: dict[str, list[str]] = book.records.all(Record.GROUP, lesson)
        self._by_name = {bare(s.name): s.id for s in self.roster.students.values() if s.is_group}
        self._on_roster: dict[str, list[Student]] = defaultdict(list)
        for student in self.roster.people:
            if bare(student.group):
                self._on_roster[bare(student.group)].append(student)

    def holder(self, sender: Student, name: str, account: str) -> str:
        """The id under which to file what `sender` handed in under `name`."""
        is_own_name = sender.is_listed and not account.startswith("canvas ")
        if sender.is_group or (not is_own_name and bare(name) in self._on_roster):
            return self._from_roster(sender.name if sender.is_group else name, sender)
        if self.book.settings.lessons[self.lesson].groups:
            for group, members in self.members.items():
                if sender.id in members:
                    return group
            if bare(sender.group):
                return self._from_roster(sender.group, sender)
        return sender.id

    def refile(self) -> None:
        """Move work that turns out to be a group's."""
        for student, history in self.book.histories(self.lesson).items() if self._on_roster else []:
            for attempt in history if student not in self.members else []:
                sender = self.roster.students.get(student)
                if (
                    sender
                    and (group := self.holder(sender, attempt.name, attempt.account)) != student
                ):
                    move_attempts(self.book, self.lesson, student, group, attempt.account)

    def take_members_from_roster(self) -> None:
        for group in list(self.members):
            name = self.roster[group].name
            self.define(name, self._on_roster[bare(name)], self.roster[group])

    def define(self, name: str, members: Sequence[Student], sender: Student) -> str:
        """Set a group's members for this lesson. A sender of that name becomes the group."""
        group = self._by_name.get(bare(name))
        if group is None:
            is_person = (
                sender.is_listed or sender.account_in("canvas") or bare(sender.name) != bare(name)
            )
            entry = Student(self.roster.new_id(slug(name.lower()))) if is_person else sender
            group = self.roster.save(replace(entry, full_name=name, is_group=True)).id
            self._by_name[bare(name)] = group
        self.members[group] = sorted(member.id for member in members)
        self.book.records.put(Record.GROUP, self.lesson, group, self.members[group])
        return group

    def _from_roster(self, name: str, sender: Student) -> str:
        group, members = self._by_name.get(bare(name)), self._on_roster.get(bare(name))
        if group and (group in self.members or not members):
            return group
        return self.define(members[0].group, members, sender) if members else sender.id
