"""Running a saved notebook's cells without a kernel, and keeping the answers that they define."""

from __future__ import annotations

import ast
import builtins
import inspect
import re
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, replace
from functools import cache, partial
from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from betahat.student import calling
from betahat.student.calling import Namespace, Printed, Request, crash, is_stub
from betahat.student.kit import Kit
from betahat.student.reply import Reply
from betahat.student.stand_ins import RightResult

DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)
MOST_BLOCKS = 500


@dataclass(frozen=True)
class CellResult:
    error: Reply | None = None
    # What nbgrader looks at in an ordinary test cell.
    wrote_stderr: bool = False
    shown: str = ""
    printed: str = ""


class Skipped(Exception):
    """Leaves a block that only illustrates."""


class QuietShell(InteractiveShell):
    """Magics work, but nothing is installed, timed or drawn on a screen."""

    def _ignore(self, *args: Any, **keywords: Any) -> Any:
        return None, None

    system = enable_gui = enable_matplotlib = showtraceback = _ignore

    def init_virtualenv(self) -> None:
        pass

    def ask_exit(self) -> NoReturn:
        raise SystemExit


@cache
def quiet_shell() -> Any:
    shell: Any = QuietShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    for magic in ("timeit", "pip", "conda", "debug", "pdb", "reset", "reset_selective"):
        shell.register_magic_function(lambda line, cell="": None, "line_cell", magic)
    return shell


class Workspace:
    def __init__(self, kit: Kit) -> None:
        self.shell = quiet_shell()
        self.namespace: Namespace = self.shell.user_ns
        self.kit = kit
        self._answers: dict[str, tuple[int, Any]] = {}
        self._broken: dict[str, Reply] = {}
        self._scenes: dict[str, Namespace] = {}
        self._due: set[str] = set()
        self._postponed: list[tuple[ast.stmt, str, int]] = []
        self._final: Namespace = {}
        self._cells_run = 0
        # What it takes to undo `np = 3`, `sum = 0` or `helper = helper(X)`.
        self._modules: Namespace = {}
        self._functions: Namespace = dict(vars(builtins))
        self._called: set[str] = set()
        self._stub_arguments: dict[str, int] = {}

    def impersonate_betahat(self) -> None:
        """From here on, `import betahat` gives a lesson whose checks and figures do nothing."""

        def nothing(*args: Any, **keywords: Any) -> None:
            pass

        def check(name: str) -> None:
            self._due |= self.kit.items.keys() & {name}

        def skip(*names: str) -> NoReturn:
            raise Skipped

        lesson = SimpleNamespace(
            **dict.fromkeys(["hint", "reveal", "summary", "check_saved", "score"], nothing),
            figures=type("Figures", (), {"__getattr__": lambda self, name: nothing})(),
            data=self.kit.table,
            check=check,
            needs=skip,
        )
        for name in [name for name in sys.modules if name.partition(".")[0] == "betahat"]:
            del sys.modules[name]
        sys.modules["betahat"] = ModuleType("betahat")
        vars(sys.modules["betahat"])["open_lesson"] = lambda name: lesson

    def run(self, source: str, rank: int, mode: str) -> CellResult:
        """Run one cell. Of two real definitions of an answer, that of higher `rank` counts.

        `mode` is "strict" (stop at an error, as a kernel does), "lenient" (go on to the next
        statement) or "definitions" (leave out all that might take time).
        """
        self._cells_run += 1
        stdout, stderr = Printed(), Printed()
        with redirect_stdout(stdout), redirect_stderr(stderr):
            statements, filename, error = self._parse(source, salvage=mode != "strict")
            shown = ""
            for statement in statements:
                if mode == "definitions" and not _only_defines(statement):
                    continue
                is_shown = mode == "strict" and statement is statements[-1]
                failure, shown = self._execute(statement, filename, rank, is_shown)
                error = error or failure
                if failure and mode == "strict":
                    break
                if failure and isinstance(statement, ast.FunctionDef):
                    self._broken[statement.name] = failure
                    self._postponed.append((statement, filename, rank))
        if rank < 0:
            imports = [s for s in statements if isinstance(s, ast.Import)]
            names = {alias.asname or alias.name for s in imports for alias in s.names}
            self._modules |= {name: self.namespace[name] for name in names & self.namespace.keys()}
        elif mode != "strict":
            self.namespace.update(self._modules)
        self._remember_scenes()
        return CellResult(error, bool(stderr.getvalue()), shown, stdout.getvalue())

    def finish(self) -> tuple[dict[str, int], bool]:
        """The rank of the cell that gave each answer, and whether a helper was defined anew."""
        for statement, filename, rank in self._postponed:  # A cell further down may supply it.
            self._execute(statement, filename, rank, False)
        self._remember_scenes()
        self._final = dict(self.namespace)
        redefined = any(self._newer_helpers(scene) for scene in self._scenes.values())
        return {name: rank for name, (rank, _) in self._answers.items()}, redefined

    def call(
        self, request: Request, args: Sequence[Any], right: RightResult, measure: bool, newest: bool
    ) -> Reply:
        """Call an answer among the variables as they stood at its check cell.

        With `newest`, helpers that were defined again further down take the place of the old.
        """
        if request.name not in self._answers:
            return self._broken.get(request.name, Reply("unwritten"))
        scene = self._scenes[request.name]
        later = {k: v for k, v in self._final.items() if not hasattr(builtins, k)}
        self.namespace.clear()
        self.namespace.update(later | scene | (self._newer_helpers(scene) if newest else {}))
        for name in self._called & self._functions.keys():
            if not callable(self.namespace.get(name)):
                self.namespace[name] = self._functions[name]
        self.namespace.update({name: answer for name, (_, answer) in self._answers.items()})
        return calling.call(self.namespace, request, args, right, measure)

    def value(self, name: str) -> Reply:
        return calling.value_of({key: pair[1] for key, pair in self._answers.items()}, name)

    def _newer_helpers(self, scene: Namespace) -> Namespace:
        return {
            name: helper
            for name, helper in self._final.items()
            if (callable(helper) or (name.isupper() and isinstance(helper, int | float)))
            and name not in self.kit.items
            and scene.get(name, helper) is not helper
        }

    def _remember_scenes(self) -> None:
        self._scenes |= {name: dict(self.namespace) for name in self._due}
        self._due.clear()

    def _parse(self, source: str, salvage: bool) -> tuple[list[ast.stmt], str, Reply | None]:
        filename = self.shell.compile.cache(source, self._cells_run)
        try:
            return self._statements(source), filename, None
        except (SyntaxError, ValueError, RecursionError, MemoryError) as problem:
            error = _unreadable(problem, source)
        statements = []
        for block in _top_level_blocks(source) if salvage else []:
            try:
                statements += self._statements(block)
            except (SyntaxError, ValueError, RecursionError, MemoryError) as problem:
                for name in re.findall(r"^[ \t]*def +(\w+)", block, re.MULTILINE):
                    self._broken[name] = _unreadable(problem, source)
        return statements, filename, error

    def _statements(self, source: str) -> list[ast.stmt]:
        try:
            return ast.parse(source).body
        except SyntaxError:  # It may be IPython's dialect, which is slower to read.
            blank_lines = len(source) - len(source.lstrip("\n"))
            return ast.parse("\n" * blank_lines + self.shell.transform_cell(source)).body

    def _execute(
        self, statement: ast.stmt, filename: str, rank: int, is_shown: bool
    ) -> tuple[Reply | None, str]:
        before = {name: self.namespace.get(name) for name in self.kit.items}
        try:
            if is_shown and isinstance(statement, ast.Expr):
                code = self.shell.compile(ast.Expression(statement.value), filename, "eval")
                result = eval(code, self.namespace)
                return None, "" if result is None else repr(result)[:200]
            exec(self.shell.compile(ast.Module([statement], []), filename, "exec"), self.namespace)
        except Skipped:
            for inner in filter(_only_defines, getattr(statement, "body", [])):
                self._execute(inner, filename, rank, False)
        except BaseException as error:
            return crash(error, self.namespace), ""
        finally:
            self._capture(before, statement, rank)
        return None, ""

    def _capture(self, before: Namespace, statement: ast.stmt, rank: int) -> None:
        targets = getattr(statement, "targets", [])
        assigned = {target.id for target in targets if isinstance(target, ast.Name)}
        is_def = isinstance(statement, ast.FunctionDef)
        if is_def or isinstance(getattr(statement, "value", None), ast.Lambda):
            calls = [node.func for node in ast.walk(statement) if isinstance(node, ast.Call)]
            self._called |= {call.id for call in calls if isinstance(call, ast.Name)}
        aliases = statement.names if isinstance(statement, ast.ImportFrom) else []
        imported = [alias.asname or alias.name for alias in aliases]
        for name in {getattr(statement, "name", ""), *assigned, *imported} - before.keys():
            if callable(self.namespace.get(name)) and not hasattr(builtins, name):
                self._functions[name] = self.namespace[name]
        for name, item in self.kit.items.items():
            value = self.namespace.get(name)
            if value is None or (value is before[name] and name not in assigned):
                continue
            is_blank = is_stub(value) or (isinstance(value, str) and value.strip() in ("", "?"))
            if is_blank and is_def and rank < 0:
                self._stub_arguments[name] = value.__code__.co_argcount
            best_rank, best = self._answers.get(name, (rank, None))
            if is_blank or rank < best_rank:
                self.namespace[name] = value if best is None else best
            elif item.kind == "guess" or self._replaces(name, value, best, is_def):
                self._answers[name] = rank, value
                self._due.add(name)

    def _replaces(self, name: str, value: Any, earlier: Any, is_def: bool) -> bool:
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


def _only_defines(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign):
        slow = (ast.Call, ast.comprehension, ast.Pow)
        is_quick = not any(isinstance(node, slow) for node in ast.walk(statement.value))
        return is_quick or isinstance(statement.value, ast.Lambda)
    return isinstance(statement, DEFINITIONS)


def _top_level_blocks(source: str) -> list[str]:
    """The cell cut before each unindented line, each piece keeping its line numbers."""
    lines = source.split("\n")
    starts, quotes = [0], 0
    for at, line in enumerate(lines):
        is_outermost = re.match(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]", line)
        is_cut = at and is_outermost and quotes % 2 == 0 and not lines[at - 1].startswith("@")
        if is_cut and len(starts) < MOST_BLOCKS:
            starts.append(at)
        quotes += line.count('"""') + line.count("'''")
    return ["\n" * a + "\n".join(lines[a:b]) for a, b in zip(starts, [*starts[1:], len(lines)])]


def _unreadable(problem: Exception, source: str) -> Reply:
    reply = Reply("crashed", error=type(problem).__name__, detail=getattr(problem, "msg", ""))
    number, lines = getattr(problem, "lineno", 0) or 0, source.split("\n")
    if 0 < number <= len(lines):
        return replace(reply, line_number=number, line=lines[number - 1].strip()[:200])
    return reply
