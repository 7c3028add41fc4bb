"""Running a saved notebook's cells without a kernel, and keeping the answers that they define."""

from __future__ import annotations

import ast
import builtins
import inspect
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, field, replace
from functools import partial
from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn

from betahat.checker import calling
from betahat.checker.bundle import Bundle
from betahat.checker.calling import Printed, Request, crash
from betahat.checker.inspection import Namespace, is_stub, unwritten
from betahat.checker.question import Kind
from betahat.checker.reply import REPLY, Reply, Status
from betahat.checker.stand_ins import RightResult
from betahat.stored import Codec, optional, record
from betahat.submission.shell import names_bound, only_defines, parse, quiet_shell
from betahat.submission.steps import COURSE_RANK, Mode, Step

MAX_PICTURES = 4


@dataclass(frozen=True)
class CellResult:
    error: Reply | None = None
    # nbgrader scores an ordinary test cell by these two.
    wrote_stderr: bool = False
    shown: str = ""
    printed: str = ""
    # PNG files, in base 64.
    pictures: list[str] = field(default_factory=list)


CELL_RESULT = record(
    CellResult,
    error=("error", optional(REPLY)),
    wrote_stderr=("wrote_stderr", Codec(bool, bool)),
    shown=("shown", Codec(str, lambda text: str(text)[:200])),
    printed=("printed", Codec(str, lambda text: str(text)[:4000])),
    pictures=("pictures", Codec(list, lambda sent: [str(png) for png in sent[:MAX_PICTURES]])),
)


class SkipIllustration(Exception):
    """Leaves a `with lesson.needs(...)` block before it starts."""


class Executor:
    def __init__(self, bundle: Bundle) -> None:
        self.shell, self.bundle = quiet_shell(), bundle
        self.namespace: Namespace = self.shell.user_ns
        # Each answer, with the rank of the cell that gave it.
        self._answers: dict[str, tuple[int, Any]] = {}
        # For each name that a statement failed to define, that failure.
        self._lost: dict[str, Reply] = {}
        # For each answer, the notebook's variables as they stood at its check.
        self._snapshots: dict[str, Namespace] = {}
        self._needs_snapshot: set[str] = set()
        self._failed_definitions: list[tuple[ast.stmt, str, int]] = []
        self._last_variables: Namespace = {}
        self._cells_run = 0
        # These three let us undo `np = 3`, `sum = 0` or `helper = helper(X)`.
        self._modules: Namespace = {}
        self._functions: Namespace = dict(vars(builtins))
        self._called: set[str] = set()
        self._stub_arguments: dict[str, int] = {}

    def replace_betahat(self) -> None:
        """From here on, `import betahat` gives a lesson whose checks and figures do nothing."""

        def nothing(*args: Any, **keywords: Any) -> None:
            pass

        def check(name: str) -> None:
            self._needs_snapshot |= self.bundle.questions.keys() & {name}

        def skip(*names: str) -> NoReturn:
            raise SkipIllustration

        lesson = SimpleNamespace(
            **dict.fromkeys(["hint", "reveal", "summary", "check_saved", "score"], nothing),
            figures=type("Figures", (), {"__getattr__": lambda self, name: nothing})(),
            data=self.bundle.table,
            check=check,
            needs=skip,
        )
        for name in [name for name in sys.modules if name.partition(".")[0] == "betahat"]:
            del sys.modules[name]
        sys.modules["betahat"] = ModuleType("betahat")
        vars(sys.modules["betahat"])["open_lesson"] = lambda name: lesson

    def run(self, step: Step, announce: Callable[[int], None] = lambda number: None) -> CellResult:
        """Run one cell. `announce` is told the number of each later statement before it runs."""
        self._cells_run += 1
        is_strict = step.mode is Mode.STRICT
        stdout, stderr = Printed(), Printed()
        with redirect_stdout(stdout), redirect_stderr(stderr):
            filename = self.shell.compile.cache(step.source, self._cells_run)
            parsed = parse(step.source, salvage=not is_strict)
            self._lost |= parsed.unparsable
            error, shown = parsed.error, ""
            for number, statement in enumerate(parsed.statements):
                is_too_slow = step.mode is Mode.DEFINITIONS and not only_defines(statement)
                if number in step.skip or is_too_slow:
                    continue
                if number and step.rank != COURSE_RANK:
                    announce(number)
                is_shown = is_strict and statement is parsed.statements[-1]
                failure, shown = self._execute(statement, filename, step.rank, is_shown)
                if failure and failure.error == "MemoryError":
                    return CellResult(failure)  # The session restarts without this statement.
                error = error or failure
                if failure and is_strict:
                    break
                if failure and isinstance(statement, ast.FunctionDef):
                    self._failed_definitions.append((statement, filename, step.rank))
        if step.rank == COURSE_RANK:
            imports = [s for s in parsed.statements if isinstance(s, ast.Import)]
            names = {alias.asname or alias.name for s in imports for alias in s.names}
            self._modules |= {name: self.namespace[name] for name in names & self.namespace.keys()}
        elif not is_strict:
            self.namespace.update(self._modules)
        self._take_snapshots()
        return CellResult(error, bool(stderr.getvalue()), shown, stdout.getvalue())

    def finish(self) -> tuple[dict[str, int], bool]:
        """The rank of the cell that gave each answer, and whether a helper was defined again."""
        # A default value or a decorator that was missing may have been defined further down.
        for statement, filename, rank in self._failed_definitions:
            self._execute(statement, filename, rank, False)
        self._take_snapshots()
        self._last_variables = dict(self.namespace)
        redefined = any(map(self._newer_helpers, self._snapshots.values()))
        return {name: rank for name, (rank, _) in self._answers.items()}, redefined

    def call(
        self, request: Request, args: Sequence[Any], right: RightResult, measure: bool, newest: bool
    ) -> Reply:
        """Call an answer among the variables as they stood at its check cell.

        With `newest`, helpers that were defined again further down take the place of the old.
        """
        if request.name not in self._answers:
            return self._lost.get(request.name, Reply(Status.UNWRITTEN))
        snapshot = self._snapshots[request.name]
        later = {k: v for k, v in self._last_variables.items() if not hasattr(builtins, k)}
        self.namespace.clear()
        self.namespace.update(later | snapshot | (self._newer_helpers(snapshot) if newest else {}))
        for name in self._called & self._functions.keys():
            if not callable(self.namespace.get(name)):
                self.namespace[name] = self._functions[name]
        self.namespace.update({name: answer for name, (_, answer) in self._answers.items()})
        reply = calling.call(self.namespace, request, args, right, measure)
        return reply if request.removed_names else self._with_first_cause(reply)

    def value(self, name: str) -> Reply:
        return calling.value_of({key: pair[1] for key, pair in self._answers.items()}, name)

    def _with_first_cause(self, reply: Reply) -> Reply:
        """In place of a NameError, the failure that left the name undefined."""
        cause = self._lost.get(reply.undefined_name)
        if cause is None or "NameError" not in reply.error_bases:
            return reply
        fields = (
            "error",
            "error_bases",
            "detail",
            "undefined_name",
            "line_number",
            "line",
        )
        return replace(reply, **{name: getattr(cause, name) for name in fields})

    def _newer_helpers(self, snapshot: Namespace) -> Namespace:
        return {
            name: helper
            for name, helper in self._last_variables.items()
            if (callable(helper) or (name.isupper() and isinstance(helper, int | float)))
            and name not in self.bundle.questions
            and snapshot.get(name, helper) is not helper
        }

    def _take_snapshots(self) -> None:
        self._snapshots |= {name: dict(self.namespace) for name in self._needs_snapshot}
        self._needs_snapshot.clear()

    def _execute(
        self, statement: ast.stmt, filename: str, rank: int, is_shown: bool
    ) -> tuple[Reply | None, str]:
        before = {name: self.namespace.get(name) for name in self.bundle.questions}
        try:
            if is_shown and isinstance(statement, ast.Expr):
                code = self.shell.compile(ast.Expression(statement.value), filename, "eval")
                result = eval(code, self.namespace)
                return None, "" if result is None else repr(result)[:200]
            exec(self.shell.compile(ast.Module([statement], []), filename, "exec"), self.namespace)
        except SkipIllustration:
            for inner in filter(only_defines, getattr(statement, "body", [])):
                self._execute(inner, filename, rank, False)
        except BaseException as error:
            failure = crash(error, self.namespace)
            lost = names_bound(statement)
            if isinstance(statement, ast.Assign):  # It only tried to reuse an answer's name.
                lost -= before.keys()
            self._lost |= dict.fromkeys(lost, self._with_first_cause(failure))
            return failure, ""
        finally:
            self._keep_answers(before, statement, rank)
        return None, ""

    def _keep_answers(self, before: Namespace, statement: ast.stmt, rank: int) -> None:
        """Note the answers and helpers that a statement defined, and put back any that it undid."""
        bound = names_bound(statement)
        is_def = isinstance(statement, ast.FunctionDef)
        if is_def or isinstance(getattr(statement, "value", None), ast.Lambda):
            calls = [node.func for node in ast.walk(statement) if isinstance(node, ast.Call)]
            self._called |= {call.id for call in calls if isinstance(call, ast.Name)}
        for name in bound - before.keys():
            if callable(self.namespace.get(name)) and not hasattr(builtins, name):
                self._functions[name] = self.namespace[name]
        for name, question in self.bundle.questions.items():
            value = self.namespace.get(name)
            is_assigned = isinstance(statement, ast.Assign) and name in bound
            if value is None or (value is before[name] and not is_assigned):
                continue
            is_blank = is_stub(value) or (isinstance(value, str) and value.strip() in ("", "?"))
            if is_blank and is_def and rank == COURSE_RANK:
                self._stub_arguments[name] = value.__code__.co_argcount
            elif is_blank and is_def and (stopped := unwritten(value)).line:
                self._lost[name] = stopped
            best_rank, best = self._answers.get(name, (rank, None))
            if is_blank or rank < best_rank:
                self.namespace[name] = value if best is None else best
            elif question.kind is Kind.GUESS or self._is_new_version(name, value, best, is_def):
                self._answers[name] = rank, value
                self._needs_snapshot.add(name)

    def _is_new_version(self, name: str, value: Any, earlier: Any, is_def: bool) -> bool:
        """Whether this is a new version of an answer, and not another use of its name."""
        if not callable(value) or inspect.isclass(value):
            return False
        if earlier is None:
            return True
        inner = value.func if isinstance(value, partial) else getattr(value, "__wrapped__", value)
        is_own = is_def or getattr(inner, "__globals__", None) is self.namespace
        count = self._stub_arguments.get(name)
        return is_own and (count is None or _takes(value, count) or not _takes(earlier, count))


def _takes(function: Any, count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))
    except (TypeError, ValueError):
        return False
    return True
