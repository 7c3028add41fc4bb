"""Mutate each solution mechanically, and check every mutant.

    python benchmarks/mutants.py [LESSON...]

Fails if a mutant passes that equivalent_mutants/LESSON.toml does not list with a reason, or if
a mutant is given a mistake's name and then departs from that mistake on fresh cases. Unix only.
"""

import ast
import copy
import signal
import sys
import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from betahat.checker.bundle import Bundle
from betahat.checker.question import Kind
from betahat.course.bundles import public_bundle, with_hidden_keys
from betahat.course.folder import Course
from betahat.course.lessons import AuthoredLesson, load_lesson
from betahat.course.samples import as_typed, check_typed

OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add, ast.Mult],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
ONE_WAY = (ast.Sub, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow, ast.MatMult)
DROPPABLE = (ast.Assign, ast.AugAssign, ast.Expr, ast.Return, ast.Raise, ast.Break, ast.If)
SEEDS = (101, 202, 303)


def changed(node: ast.AST, **fields: object) -> ast.AST:
    twin = copy.copy(node)
    vars(twin).update(fields)
    return twin


def alternatives(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, ast.BinOp | ast.AugAssign | ast.BoolOp):
        yield from (changed(node, op=other()) for other in OPERATORS.get(type(node.op), []))
    if isinstance(node, ast.Compare):
        others = OPERATORS.get(type(node.ops[0]), [])
        yield from (changed(node, ops=[other(), *node.ops[1:]]) for other in others)
    if isinstance(node, ast.BinOp) and isinstance(node.op, ONE_WAY):
        yield changed(node, left=node.right, right=node.left)
    if isinstance(node, ast.Call) and len(node.args) >= 2:
        yield changed(node, args=[node.args[1], node.args[0], *node.args[2:]])
    if isinstance(node, ast.List | ast.Tuple) and len(node.elts) >= 2:
        yield changed(node, elts=[node.elts[1], node.elts[0], *node.elts[2:]])
    if isinstance(node, ast.UnaryOp):
        yield node.operand
    if isinstance(node, ast.Attribute) and node.attr == "T":
        yield node.value
    if isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield ast.Constant(not node.value)
    elif isinstance(node, ast.Constant) and isinstance(node.value, int | float):
        yield from (ast.Constant(node.value + step) for step in (1, -1))
    if isinstance(node, DROPPABLE):
        yield ast.Pass()


class Swap(ast.NodeTransformer):
    def __init__(self, old: ast.AST, new: ast.AST) -> None:
        self.old, self.new = old, new

    def visit(self, node: ast.AST) -> ast.AST:
        return self.new if node is self.old else self.generic_visit(node)


def mutants(source: str) -> Iterator[tuple[str, str]]:
    """Each mutant's first changed line, and its whole source."""
    tree = ast.parse(source)
    for node in ast.walk(tree):  # Annotations do not run.
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
    original = ast.unparse(tree).splitlines()
    for at, node in enumerate(ast.walk(tree)):
        for alternative in alternatives(node):
            twin = copy.deepcopy(tree)
            text = ast.unparse(Swap(list(ast.walk(twin))[at], alternative).visit(twin))
            for old, new in zip(original, text.splitlines()):
                if old != new:
                    yield f"{old.strip()}  =>  {new.strip()}", text
                    break


def give_up(*_: object) -> None:
    raise TimeoutError


def check_mutants(lesson: AuthoredLesson, bundles: list[Bundle]) -> Iterator[tuple[str, str]]:
    for exercise in lesson.exercises:
        name = exercise.name
        for change, source in mutants(as_typed(lesson, name, lesson.solution(name))):
            signal.setitimer(signal.ITIMER_VIRTUAL, 5, 0.2)
            try:
                verdict = check_typed(bundles[0], name, source)
                if verdict.outcome == "correct":
                    fate = "passed"
                elif verdict.mistake:
                    # Any credit makes the checker hold the name against each bundle's hidden cases.
                    again = [check_typed(bundle, name, source).mistake for bundle in bundles]
                    fate = "named" if set(again) == {verdict.mistake} else "misnamed"
                elif verdict.outcome == "wrong":
                    fate = "explained" if verdict.explained else "bare"
                else:
                    fate = "crashed"
            except TimeoutError:
                fate = "crashed"
            finally:
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            yield f"{name}: {change}", fate


def strict(bundle: Bundle) -> Bundle:
    for name in bundle.names(Kind.FUNCTION):
        known = bundle.key(name).mistakes
        known[:] = [replace(mistake, credit=mistake.credit or 0.01) for mistake in known]
    return bundle


def main() -> None:
    signal.signal(signal.SIGVTALRM, give_up)
    course = Course.packaged()
    total: Counter[str] = Counter()
    for name in course.choose(sys.argv[1:]):
        lesson = load_lesson(course, name)
        public = public_bundle(lesson)
        bundles = [strict(with_hidden_keys(public, lesson, seed)) for seed in SEEDS]
        reasons = Path(__file__).with_name("equivalent_mutants") / f"{name}.toml"
        equivalent = tomllib.loads(reasons.read_text()) if reasons.exists() else {}
        counts: Counter[str] = Counter()
        for change, fate in check_mutants(lesson, bundles):
            fate = "equivalent" if fate == "passed" and change in equivalent else fate
            counts[fate] += 1
            if fate in ("passed", "misnamed", "bare"):
                print(f"  {fate}: {change}")
        print(f"{name}: {counts.total()} mutants, {dict(sorted(counts.items()))}", flush=True)
        total += counts
    print(f"all: {total.total()} mutants, {dict(sorted(total.items()))}")
    sys.exit(1 if total["passed"] or total["misnamed"] else 0)


if __name__ == "__main__":
    main()
