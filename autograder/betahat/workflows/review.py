"""`betahat review`: the marking page, offline shares of it, and formgrader."""

from __future__ import annotations

import asyncio
import hashlib
import secrets
import signal
import threading
from codecs import BOM_UTF8
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from importlib import import_module
from itertools import groupby
from pathlib import Path

from pydantic import ValidationError
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets

from betahat.checker.question import Kind
from betahat.classroom import merging
from betahat.classroom.folder import Classroom
from betahat.classroom.gradebook import open_class
from betahat.classroom.grades import GradeStatus
from betahat.classroom.marking import Marker
from betahat.classroom.rubrics import rubric_of, save_rubric
from betahat.classroom.showing import settle
from betahat.course.folder import Course
from betahat.errors import BetahatError
from betahat.files import MEGABYTE, write_atomically
from betahat.output.feedback import write_pages
from betahat.output.marking import queues
from betahat.output.marking.page import marking_page
from betahat.words import counted
from betahat.workflows.jupyter import serve
from betahat.workflows.marking_server import Api, application
from betahat.workflows.opening import current_grades, released_manifests
from betahat.workflows.reporting import Reporter, near

# A browser keeps unsaved marks by address, so the port stays the same from run to run if it can.
USUAL_PORT = 8649
MAX_MARKS_FILE = 50 * MEGABYTE
# Formgrader's pages may load nothing from outside the server. They do not need MathJax.
OFFLINE = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'self'"


def review(
    course: Course,
    lesson: str | None,
    port: int | None,
    reporter: Reporter,
    open_page: Callable[[str], None],
) -> None:
    classroom = Classroom(course)
    released_manifests(classroom)
    if lesson:
        classroom.manifest(course.choose([lesson])[0])
    class_id = hashlib.sha256(f"marking {classroom.seed()}".encode()).hexdigest()[:12]
    start = {"id": class_id, "token": secrets.token_urlsafe(24), "lesson": lesson}
    try:
        sockets = bind_sockets(USUAL_PORT if port is None else port, "127.0.0.1")
    except OSError:
        if port is not None:
            raise BetahatError(
                f"The port {port} is in use. Name another, or leave --port out."
            ) from None
        sockets = bind_sockets(0, "127.0.0.1")
    address = f"http://127.0.0.1:{sockets[0].getsockname()[1]}/?token={start['token']}"
    # scikit-learn is imported while the browser starts.
    threading.Thread(target=import_module, args=["betahat.output.marking.similarity"]).start()

    async def run(api: Api) -> None:
        stop, loop = asyncio.Event(), asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        server = HTTPServer(application(api, start), max_body_size=10 * MEGABYTE)
        server.add_sockets(sockets)
        reporter.say(f"The marking page is at {address}\nPress Ctrl-C here when you are done.")
        open_page(address)
        await stop.wait()
        server.stop()

    with ExitStack() as stack:
        asyncio.run(run(Api(course.root, stack)))
    _finish(course.root, reporter)


def formgrader(course: Course, options: Sequence[str], reporter: Reporter) -> None:
    classroom = Classroom(course)
    with classroom.locked(), open_class(classroom) as book:
        for manifest in released_manifests(classroom).values():
            current_grades(book, manifest, reporter)
    reporter.say("Press Ctrl-C twice here when you are done.")
    headers = {"headers": {"Content-Security-Policy": OFFLINE}}
    options = [f"--ServerApp.tornado_settings={headers}", *options]
    serve(classroom.root, "/formgrader/gradebook", options, {}, extensions=["formgrader"])
    _finish(course.root, reporter)


def share(course: Course, lesson: str, count: int, folder: Path | None, reporter: Reporter) -> None:
    """Each share is a run of similar answers, and has as few different questions as it can."""
    classroom = Classroom(course)
    manifest = classroom.manifest(course.choose([lesson])[0])
    folder = folder or near(classroom.root / "shares")
    with classroom.locked(), open_class(classroom) as book:
        grades = current_grades(book, manifest, reporter)
        cards = [
            card
            for queue in queues.cards_by_queue(grades, grades).values()
            for card in queues.in_marking_order([c for c in queue if c.is_waiting])
            if card.line.question.kind is Kind.WRITTEN
        ]
        if len(cards) < count:
            raise BetahatError(
                f"{lesson} has {counted(len(cards), 'different written answer')} to mark, "
                f"which is too few for {count}."
            )
        paths = [folder / f"{lesson}-{number}-of-{count}.html" for number in range(1, count + 1)]
        for path in paths:
            if path.exists():
                raise BetahatError(
                    f"{path} is there already, and may be in use. Give -o another folder."
                )
        for question in {card.line.question.name: card.line.question for card in cards}.values():
            save_rubric(grades, question, rubric_of(grades, question))
        for number, path in enumerate(paths):
            own = cards[number * len(cards) // count : (number + 1) * len(cards) // count]
            by_question = groupby(own, lambda card: card.line.question.name)
            shown = [queues.queue_json(grades, name, list(run)) for name, run in by_question]
            write_atomically(
                path, marking_page({"id": secrets.token_hex(8), "name": path.stem, "queues": shown})
            )
            reporter.say(f"{path}: {counted(len(own), 'answer')}")
    reporter.say(
        "Send one to each assistant. They open it in a browser, mark, and choose 'Save marks to a "
        "file'. Take those files in with `betahat review --merge FILE...`."
    )


def merge(course: Course, paths: Sequence[Path], reporter: Reporter) -> None:
    files, merged = [_read_marks(path) for path in paths], merging.Merged()
    classroom = Classroom(course)
    lessons = sorted({change.lesson for file in files for change in file.changes})
    manifests = [classroom.manifest(name) for name in course.choose(lessons)] if lessons else []
    command = f"review --merge {' '.join(path.name for path in paths)}"
    with classroom.locked(), open_class(classroom, command) as book, book.transaction():
        for manifest in manifests:
            merging.merge(Marker(settle(book, manifest)[0]), files, merged)
    reporter.warn(dict.fromkeys(merged.remarks))
    counts = ", ".join(f"{number} {kind}" for kind, number in merged.counts.items())
    reporter.say(f"Marks: {counts or 'none'}.")
    _finish(course.root, reporter)


def _read_marks(path: Path) -> merging.MarksFile:
    if path.stat().st_size <= MAX_MARKS_FILE:
        with suppress(ValidationError):
            return merging.MarksFile.model_validate_json(path.read_bytes().removeprefix(BOM_UTF8))
    raise BetahatError(
        f"{path} is not a whole file of marks. On the marking page, choose 'Save marks to a file', "
        "which gives a .json file. Nothing was taken in."
    )


def _finish(root: Path, reporter: Reporter) -> None:
    """The course is read again, as it may have changed while someone was marking."""
    classroom, left = Classroom(Course.at(root)), 0
    with classroom.locked(), open_class(classroom) as book:
        for manifest in classroom.released().values():
            grades = write_pages(current_grades(book, manifest, reporter))
            left += sum(grade.status is GradeStatus.NEEDS_REVIEW for grade in grades)
    reporter.say(f"Feedback pages are up to date. Still to mark: {counted(left, 'submission')}.")
