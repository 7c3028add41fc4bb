"""A submission at work in its own process, which is started again whenever a step kills it."""

from __future__ import annotations

import json
import pickle
import signal
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from betahat.errors import BetahatError
from betahat.repair.program import Step
from betahat.run.launcher import Launcher
from betahat.run.process import Ended, Process
from betahat.student.calling import Request
from betahat.student.item import Item
from betahat.student.judge import FINAL_KINDS
from betahat.student.key import RecordedCase
from betahat.student.kit import Kit
from betahat.student.reply import Reply

# After this many stopped cells, the student's other cells run only their definitions.
PATIENCE = 3
START_SECONDS = 300
NONSENSE = (Ended, ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError)


@dataclass(frozen=True)
class StepResult:
    error: Reply | None = None
    wrote_stderr: bool = False
    shown: str = ""
    printed: str = ""
    pictures: list[str] = field(default_factory=list)


class Stage:
    """What all sessions of one lesson share."""

    def __init__(self, launcher: Launcher, kit: Kit, companions: dict[str, bytes]) -> None:
        self.launcher, self.kit, self.companions = launcher, kit, companions
        # Loaded now, so that threads only ever read. The kit keeps each case, and so its id.
        self.pickled_args = {
            id(case): pickle.dumps(case.args)
            for hidden in {False, kit.has_hidden_cases}
            for name in kit.names("function")
            for case in kit.key(name, hidden).cases
        }

    @cached_property
    def files_for_students(self) -> dict[str, bytes]:
        """The data and the exercises' names: no key, and no right choice."""
        items = [asdict(Item(item.name, item.kind, 0)) for item in self.kit.items.values()]
        manifest = json.loads(self.kit.files["lesson.json"]) | {"items": items}
        data = {
            name: content for name, content in self.kit.files.items() if name.startswith("data/")
        }
        return data | {"lesson.json": json.dumps(manifest).encode()}


class Session:
    def __init__(self, stage: Stage, steps: Sequence[Step]) -> None:
        self.stage, self.steps, self.limits = stage, steps, stage.launcher.limits
        self.results: dict[int, StepResult] = {}
        # For each answer, the rank of the cell that gave it.
        self.sources: dict[str, int] = {}
        self.has_redefined_helpers = False
        self._process: Process | None = None
        self._stops: Counter[int] = Counter()
        self._reference: Session | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for session in (self, self._reference):
            if session and session._process:
                session._bury()

    def load(self) -> Process:
        """Run the cells, leaving out what has killed the process before."""
        while self._process is None:
            self._process = process = self.stage.launcher.start()
            try:
                process.allow(START_SECONDS, START_SECONDS)
                self._order("open", self.stage.files_for_students, self.stage.companions)
            except NONSENSE:
                cause = self._bury().detail
                raise BetahatError(f"A process for grading could not be started. {cause}") from None
            self._run_steps(process)
        return self._process

    def call(self, request: Request, cases: Sequence[RecordedCase], newest: bool) -> list[Reply]:
        self.load().allow(self.limits.exercise_cpu_seconds, self.limits.wall_seconds)
        replies: list[Reply] = []
        for case in cases:
            order = request, self.stage.pickled_args[id(case)], case.max_bytes > 0, newest
            replies.append(self._reply("call", *order, request=request))
            if replies[-1].kind in FINAL_KINDS:
                break
        if self._process and any(reply.error == "MemoryError" for reply in replies):
            self._bury()  # It may still hold all that it took.
        return replies

    def value(self, name: str) -> Reply:
        self.load().allow(self.limits.exercise_cpu_seconds, self.limits.wall_seconds)
        return self._reply("value", name)

    def _run_steps(self, process: Process) -> None:
        at = 0
        try:
            for at, step in enumerate(self.steps):
                if mode := self._mode(at):
                    process.allow(self.limits.cell_cpu_seconds, self.limits.wall_seconds)
                    order = step.source, step.rank, mode, step.draw
                    result = _step_result(self._order("run", *order))
                    if result.error and result.error.error == "MemoryError":
                        process.offence = f"used more than {self.limits.memory_mb} MB of memory"
                        raise Ended
                    if not self._stops[at]:
                        self.results[at] = result
            process.allow(self.limits.cell_cpu_seconds, self.limits.wall_seconds)
            sources, self.has_redefined_helpers = self._order("finish")
            self.sources = {str(name): int(rank) for name, rank in sources.items()}
        except NONSENSE:
            self.results[at] = StepResult(self._bury())
            self._stops[at] += 1

    def _mode(self, at: int) -> str:
        """How much of a step to run; empty for none. Each stop takes more away, so loading ends."""
        step, stops = self.steps[at], self._stops.total()
        is_own = step.rank >= 0
        if self._stops[at] > 1 or (self._stops[at] and step.test):
            return ""
        if is_own and stops > 3 * PATIENCE:
            return ""
        return "definitions" if self._stops[at] or (is_own and stops >= PATIENCE) else step.mode

    def _reply(self, *order: object, request: Request | None = None) -> Reply:
        try:
            return Reply.from_json(self._order(*order, request=request))
        except NONSENSE:
            return self._bury()

    def _order(self, *order: object, request: Request | None = None) -> Any:
        assert self._process
        self._process.send(order)
        while "ask" in (message := self._process.receive()):
            name, args = message["ask"]
            if request is None or name not in request.stand_ins:
                raise Ended
            self._process.send(self._right_result(request, name, args))
        return message["done"]

    def _right_result(self, request: Request, name: str, args: Any) -> Any:
        """Ask a second confined process, as a student's arguments are not to be trusted either."""
        kit = self.stage.kit
        if not kit.has_hidden_cases:  # A hand-out has no solutions, only recorded results.
            return {"recorded": kit.key(request.name).earlier_results}
        if self._reference is None:
            solution = Step(kit.files["solution.py"].decode(), -1, "strict")
            self._reference = Session(self.stage, [solution])
        process = self._reference.load()
        process.allow(self.limits.exercise_cpu_seconds, self.limits.wall_seconds)
        try:
            return self._reference._order("evaluate", name, args)
        except NONSENSE:
            return {"error": "RuntimeError", "detail": self._reference._bury().detail}
        finally:
            process.rest()

    def _bury(self) -> Reply:
        """End the process, and say why the step under way got no answer."""
        assert self._process
        process, self._process = self._process, None
        code = self.stage.launcher.end(process)
        self.stage.launcher.ensure_open()
        too_large = -getattr(signal, "SIGXFSZ", 999)
        offence = process.offence or (process.disk_offence if code == too_large else "")
        if not offence:
            words = "It ended the Python process. Does it exit, or recurse or write out of bounds?"
            return Reply("stopped", error="SystemExit", detail=words)
        reply = Reply("stopped", detail=f"It {offence}, and was stopped.")
        if offence.endswith((" s", " time")):
            return replace(reply, detail=f"{reply.detail} Does every loop come to an end?")
        return replace(reply, error="Limit")


@dataclass(frozen=True)
class RemoteStudent:
    session: Session
    newest_helpers: bool = False

    def call(self, request: Request, cases: Sequence[RecordedCase]) -> list[Reply]:
        return self.session.call(request, cases, self.newest_helpers)

    def value(self, name: str) -> Reply:
        return self.session.value(name)


def _step_result(data: dict[str, Any]) -> StepResult:
    return StepResult(
        Reply.from_json(data["error"]) if data["error"] else None,
        bool(data["wrote_stderr"]),
        str(data["shown"])[:200],
        str(data["printed"])[:4000],
        [str(picture) for picture in data["pictures"][:4]],
    )
