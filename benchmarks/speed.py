"""Time betahat beside stock nbgrader, in one run, on the same notebooks.

    python benchmarks/speed.py [PART...]

docs/speed.md gives the method. Run it on an otherwise idle machine.
"""

import base64
import compileall
import json
import os
import random
import statistics
import sysconfig
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import click
from contenders import Ours, Stock, Work, run, scores
from live_checks import check_seconds

from betahat.course.folder import PACKAGE, Course
from betahat.course.lessons import load_lesson
from betahat.course.synthetic import filled_in, synthetic_class
from betahat.sandbox.launcher import cores

FIGURE = "import matplotlib.pyplot as plt\nplt.scatter(cars['width'], price)\nplt.show()"
# No other answer calls these, so stock nbgrader waits for each only once.
HANGS = {"gradient": "X, y, beta", "r_squared": "y, fitted", "lm_qr": "X, y"}


def row(work: str, ours: float, other: float) -> str:
    return f"| {work} | {ours:.2f} s | {other:.2f} s | {other / ours:.1f}x |"


def best_of(times: int, folder: Path, *command: object) -> float:
    return min(run(folder, *command, may_fail=True).seconds for _ in range(times))


@dataclass
class Bench:
    home: Path
    size: int
    other_size: int
    odd_size: int

    @cached_property
    def course(self) -> Course:
        run(self.home, "betahat", "init", "released")
        self.release_seconds = run(self.home / "released", "betahat", "release").seconds
        return Course.at(self.home / "released")

    def contender(self, kind: Any, lesson: str = "lm") -> Any:
        return kind(self.course.root, Path(tempfile.mkdtemp(dir=self.home), "copy"), lesson)

    def students(self, size: int, lesson: str = "lm") -> dict[str, bytes]:
        released = (
            self.course.root / "classroom/release" / lesson / self.course.notebook(lesson).name
        )
        authored = load_lesson(self.course, lesson)
        return dict(synthetic_class(authored, json.loads(released.read_bytes()), size, seed=size))

    def race(self, work: Work, lesson: str = "lm") -> tuple[Ours, Stock, float, float]:
        ours, stock = self.contender(Ours, lesson), self.contender(Stock, lesson)
        times = ours.grade(work).seconds, stock.grade(work)
        mine, theirs = scores(ours.classroom), scores(stock.classroom)
        if differences := set(mine.items()) ^ set(theirs.items()):
            raise SystemExit(
                f"{lesson}: the automatic scores differ: {sorted(map(str, differences))}"
            )
        return ours, stock, *times

    def lm(self) -> Iterator[str]:
        work = self.students(self.size + 1)
        late = dict([work.popitem()])
        ours, stock, first, serial = self.race(work)
        yield row(f"`grade`, {self.size} of `lm`", first, serial)
        shares = [dict(list(work.items())[n :: cores()]) for n in range(cores())]
        sides = [self.contender(Stock) for _ in shares]
        with ThreadPoolExecutor() as pool:
            split = max(pool.map(Stock.grade, sides, shares))
        yield row(f"The same, nbgrader split over {cores()} cores", first, split)
        yield row("`grade` again, against its own first run", ours.grade({}).seconds, first)
        yield row(
            "One late submission", ours.grade(late).seconds, stock.grade(late, ["--student", *late])
        )

    def demo(self) -> Iterator[str]:
        run(self.home, "betahat", "demo", "demo")
        work = {path.stem: path.read_bytes() for path in self.home.glob("demo/sample-class/*")}
        yield row(f"`grade`, the demo's {len(work)}", *self.race(work)[2:])

    def lessons(self) -> Iterator[str]:
        for lesson in self.course.settings.lessons:
            if lesson != "lm":
                times = self.race(self.students(self.other_size, lesson), lesson)[2:]
                yield row(f"`grade`, {self.other_size} of `{lesson}`", *times)

    def scale(self) -> Iterator[str]:
        sizes, runs = (self.size, 10 * self.size), []
        for size in sizes:
            ours = self.contender(Ours)
            graded = ours.grade(self.students(size))
            report = run(ours.root, "betahat", "report", "lm")
            runs.append((graded, report, run(ours.root, "betahat", "export", "-o", "out.csv")))
        for name, small, large in zip(("grade", "report", "export"), *runs):
            yield (
                f"| `{name}`, {sizes[1]} against {sizes[0]} | {large.seconds:.2f} s, "
                f"{large.megabytes:.0f} MB | {small.seconds:.2f} s, {small.megabytes:.0f} MB | "
                f"{large.seconds / small.seconds:.1f} times as long |"
            )
        theirs = run(ours.classroom, "nbgrader", "export").seconds
        yield row(f"`export`, {sizes[1]}, against `nbgrader export`", runs[1][2].seconds, theirs)

    def commands(self) -> Iterator[str]:
        folder = self.home / "student"
        zipfile.ZipFile(self.course.root / "classroom/handouts/lm.zip").extractall(folder)
        (folder / "mine.ipynb").write_bytes(self.students(1).popitem()[1])
        pairs = [("check mine.ipynb", "validate mine.ipynb"), ("--help", "--version")]
        for ours, theirs in pairs:
            mine = best_of(3, folder, "betahat", *ours.split())
            other = best_of(3, folder, "nbgrader", *theirs.split())
            yield row(f"`{ours.split()[0]}`, against `nbgrader {theirs.split()[0]}`", mine, other)
        stock, seconds = self.contender(Stock), 0.0
        for lesson in self.course.settings.lessons:
            source = f"source/{lesson}/{self.course.notebook(lesson).name}"
            for step in (["generate_assignment", lesson, "--force"], ["validate", source]):
                seconds += run(stock.classroom, "nbgrader", *step).seconds
        yield row(
            "`release`, against `generate_assignment` and `validate`", self.release_seconds, seconds
        )

    def checks(self) -> Iterator[str]:
        times = [
            t for name in self.course.settings.lessons for t in check_seconds(self.course, name)
        ]
        middle, worst = statistics.median(times) * 1000, max(times) * 1000
        yield f"| {len(times)} live checks | median {middle:.0f} ms, worst {worst:.0f} ms | | |"

    def odd(self) -> Iterator[str]:
        chance = random.Random(0)

        def cell(source: str, outputs: list[Any]) -> dict[str, Any]:
            return {"cell_type": "code", "id": f"{chance.random():.9f}"[2:], "metadata": {}} | {
                "source": source, "outputs": outputs, "execution_count": None,
            }  # fmt: skip

        def picture() -> dict[str, Any]:
            png = base64.b64encode(chance.randbytes(750_000)).decode()
            return {"output_type": "display_data", "metadata": {}, "data": {"image/png": png}}

        def adding(cells: Callable[[], list[Any]]) -> Callable[[Any], Any]:
            return lambda notebook: notebook | {"cells": notebook["cells"] + cells()}

        changes = {
            "20 MB of saved outputs": adding(
                lambda: [cell("pass", [picture() for _ in range(20)])]
            ),
            "300 scratch cells": adding(
                lambda: [cell(f"price.mean() + {n}", []) for n in range(300)]
            ),
            "five figures of their own": adding(lambda: [cell(FIGURE, []) for _ in range(5)]),
        }
        for name, change in changes.items():
            work = {
                student: json.dumps(change(json.loads(notebook))).encode()
                for student, notebook in self.students(self.odd_size).items()
            }
            yield row(f"`grade`, {self.odd_size} with {name}", *self.race(work)[2:])

    def hangs(self) -> Iterator[str]:
        work = {who: json.loads(data) for who, data in self.students(self.odd_size).items()}
        count = len(work) * len(load_lesson(self.course, "lm").exercises) // 10
        for who, name in random.Random(0).sample([(w, n) for w in work for n in HANGS], count):
            loop = f"def {name}({HANGS[name]}):\n    while True:\n        pass"
            work[who] = filled_in(work[who], {name: loop})
        times = self.race({who: json.dumps(notebook).encode() for who, notebook in work.items()})[
            2:
        ]
        yield row(f"`grade`, {len(work)} with {count} hanging answers", *times)


PARTS = ["lm", "demo", "lessons", "scale", "commands", "checks", "odd", "hangs"]


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--size", default=100, help="Of the class for lm.")
@click.option("--other-size", default=100, help="Of the class for each other lesson.")
@click.option("--odd-size", default=10, help="Of each class of unusual notebooks.")
def main(parts: tuple[str, ...], size: int, other_size: int, odd_size: int) -> None:
    for folder in (sysconfig.get_path("purelib"), PACKAGE):
        compileall.compile_dir(folder, quiet=2, workers=0)
    print(f"{time.strftime('%Y-%m-%d')}, {cores()} cores, load {os.getloadavg()[0]:.1f}\n")
    print("| Work | betahat | Against | Ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as home:
        bench = Bench(Path(home), size, other_size, odd_size)
        for part in parts or PARTS:
            for line in getattr(bench, part)():
                print(line, flush=True)


if __name__ == "__main__":
    main()
