"""The server behind the marking page. It listens on loopback, and every request needs its token."""

from __future__ import annotations

import json
import os
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from tornado.web import Application, HTTPError, RequestHandler

from betahat.classroom.database import transaction
from betahat.classroom.folder import Classroom
from betahat.classroom.gradebook import Gradebook
from betahat.classroom.grades import LessonGrades
from betahat.classroom.marking import MAX_COMMENT, Change, Marker
from betahat.classroom.merging import SentItem
from betahat.classroom.records import Record
from betahat.classroom.showing import settle
from betahat.course.folder import SETTINGS, Course
from betahat.errors import BetahatError
from betahat.output.marking import queues
from betahat.output.marking.page import marking_page
from betahat.output.marking.queues import Json
from betahat.output.markup import students_text

OF_STUDENT = "student:"


class Unavailable(Exception):
    """The class cannot be read just now, so the page should try again."""


class Api:
    """Each public method is one request. Other commands may change the class between two."""

    def __init__(self, root: Path, stack: ExitStack) -> None:
        self._root = root
        self._database = stack.enter_context(Classroom(Course.at(root)).database())
        self._version: object = None
        self._markers: dict[str, Marker] = {}
        self._cards: dict[str, dict[str, list[queues.Card]]] = {}

    def overview(self) -> list[Json]:
        with self._class() as book:
            with_work = book.records.lessons(Record.ATTEMPTS)
        summaries = []
        for name in (name for name in book.classroom.released() if name in with_work):
            with self._lesson(name) as marker:
                found = self._queues(marker).items()
                summaries += [queues.summary(marker.grades, id, cards) for id, cards in found]
        return summaries

    def queue(self, lesson: str, id: str) -> Json:
        with self._lesson(lesson) as marker:
            grades = marker.grades
            if id.startswith(OF_STUDENT):
                grade = grades.grade_of(marker.holder(id.removeprefix(OF_STUDENT)))
                cards = queues.cards_by_queue(grades, [grade], lambda line: id).get(id, [])
                return queues.queue_json(grades, id, cards, False) | {"label": grade.holder.label}
            cards = self._queues(marker).get(id, [])
        return queues.queue_json(grades, id, queues.in_marking_order(cards))

    def mark(self, **sent: Any) -> Json:
        change = Change.model_validate(sent)
        with self._lesson(change.lesson) as marker:
            self._cards.pop(change.lesson, None)
            status, mark = marker.save(change)
        return {"status": status, "mark": mark.model_dump()}

    def rubric(self, lesson: str, question: str, old: Json | None, new: Json | None) -> Json:
        items = [SentItem.model_validate(sent).item() if sent else None for sent in (old, new)]
        with self._lesson(lesson) as marker:
            self._cards.pop(lesson, None)
            marker.change_rubric(question, *items)
        return {}

    def preview(self, text: str) -> Json:
        return {"html": students_text(text[:MAX_COMMENT])}

    def who(self, lesson: str, attempts: list[str]) -> list[str]:
        with self._lesson(lesson) as marker:
            return sorted(marker.book.roster[marker.holder(attempt)].name for attempt in attempts)

    def students(self) -> list[Json]:
        with self._class() as book:
            lessons = [
                LessonGrades(book, manifest) for manifest in book.classroom.released().values()
            ]
            return [
                {
                    "words": f"{person.label}, {g.lesson}",
                    "lesson": g.lesson,
                    "queue": OF_STUDENT + history[-1].id,
                }
                for g in lessons
                for holder, history in g.histories.items()
                for person in g.people(holder)
            ]

    def _queues(self, marker: Marker) -> dict[str, list[queues.Card]]:
        if marker.lesson not in self._cards:
            grades = settle(marker.book, marker.grades.manifest)[0]
            self._cards[marker.lesson] = queues.cards_by_queue(grades, grades)
        return self._cards[marker.lesson]

    @contextmanager
    def _lesson(self, name: str) -> Iterator[Marker]:
        with self._class() as book:
            if name not in self._markers:
                try:
                    manifest = book.classroom.manifest(book.classroom.course.choose([name])[0])
                except BetahatError as error:  # It may be in the middle of a release.
                    raise Unavailable from error
                self._markers[name] = Marker(LessonGrades(book, manifest))
            yield self._markers[name]

    @contextmanager
    def _class(self) -> Iterator[Gradebook]:
        """One transaction. What was read earlier is kept only while nothing else has written."""
        with transaction(self._database):
            files = [self._root / SETTINGS, *self._root.glob("classroom/keys/*.json")]
            version = (
                self._database.execute("PRAGMA data_version").fetchone(),
                [*map(os.path.getmtime, files)],
            )
            if version != self._version:
                try:
                    self._book = Gradebook(Classroom(Course.at(self._root)), self._database)
                except BetahatError as error:  # Someone may be editing course.toml.
                    raise Unavailable from error
                self._version, self._markers, self._cards = version, {}, {}
            yield self._book


class Guarded(RequestHandler):
    """There are no cookies, so another site's page cannot make a request that counts."""

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Content-Security-Policy", "frame-ancestors 'none'")

    def require(self, token: str) -> None:
        is_local = self.request.host_name in ("127.0.0.1", "localhost")
        origin = self.request.headers.get("Origin", f"http://{self.request.host}")
        is_ours = is_local and origin == f"http://{self.request.host}"
        if not (
            is_ours
            and secrets.compare_digest(token.encode(), self.settings["start"]["token"].encode())
        ):
            raise HTTPError(403)

    def log_exception(self, kind: Any, error: Any, trace: Any) -> None:
        if not isinstance(error, HTTPError):
            super().log_exception(kind, error, trace)


class PageHandler(Guarded):
    def get(self) -> None:
        self.require(self.get_query_argument("token", ""))
        self.write(marking_page(self.settings["start"]))


class ApiHandler(Guarded):
    def post(self, name: str) -> None:
        self.require(self.request.headers.get("Authorization", "").removeprefix("token "))
        try:
            reply = getattr(self.settings["api"], name)(**json.loads(self.request.body))
        except (BetahatError, ValidationError, json.JSONDecodeError) as refusal:
            self.set_status(422)
            reply = {"message": str(refusal)}
        except Unavailable:
            raise HTTPError(503) from None
        self.set_header("Content-Type", "application/json")
        self.write(json.dumps(reply))


def application(api: Api, start: Json) -> Application:
    requests = "|".join(name for name in vars(Api) if not name.startswith("_"))
    routes: Any = [("/", PageHandler), (f"/api/({requests})", ApiHandler)]
    return Application(routes, api=api, start=start, log_function=lambda handler: None)
