"""Time the marking page on 1,000 different answers: `python benchmarks/marking.py`.

Needs Chromium on the PATH, and the `test` extra. docs/speed.md gives the method.
"""

import random
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from browser import browsing

from betahat.course.synthetic import filled_in
from driving import Course, betahat

SIZE = 1000
QUESTION = "explain_length"
# From a key press until the frame that shows its result has been drawn.
TIME_KEYS = """() => {
    window.delays = [];
    addEventListener("keydown", (event) => event.key === "Enter" && requestAnimationFrame(
        () => setTimeout(() => delays.push(performance.now() - event.timeStamp))), true);
}"""


def graded_class(folder: Path) -> Course:
    betahat("init", folder)
    course, chance = Course(folder), random.Random(0)
    course.run("release", "lm")
    blank = course.blank()
    words = " ".join(c["source"] for c in blank["cells"] if c["cell_type"] == "markdown").split()
    words = [word for word in words if word.isalpha()]
    answers = {f"sample-{n}": " ".join(chance.choices(words, k=50)) for n in range(SIZE)}
    work = {who: filled_in(blank, {QUESTION: text}) for who, text in answers.items()}
    course.run("grade", "lm", course.hand_in(work))
    return course


def mark_all(page: Page) -> list[float]:
    loads: list[object] = []
    page.on("load", lambda loaded: loads.append(loaded))
    page.evaluate(TIME_KEYS)
    for number in range(SIZE):
        page.keyboard.press(str(1 + number % 4))
        page.keyboard.press("Enter")
        page.wait_for_function(f"() => delays.length > {number}")
    expect(page.locator("#left")).to_have_text("All marked")
    expect(page.locator("#saved")).to_have_text("Saved")
    assert not loads
    return sorted(page.evaluate("delays"))


def measure(browser: Browser, home: Path) -> None:
    course, seconds = graded_class(home / "course"), {}
    for name, options, sign in (
        ("formgrader", ["--formgrader"], "a:text-is('lm')"),
        ("page", [], "#answer p"),
    ):
        (home / name).mkdir()
        began = time.perf_counter()
        with (
            browsing.serving("review", *options, cwd=course.root, scratch=home / name) as address,
            browsing.visiting(browser, address) as visit,
        ):
            visit.page.goto(address)
            visit.page.locator(sign).wait_for()
            seconds[name] = time.perf_counter() - began
            if name == "page":
                delays = mark_all(visit.page)
    course.run("export", "-o", "out.csv")
    assert (course.root / "out.csv").read_text().count(",graded,") == SIZE
    print(f"From the command to the first answer: {seconds['page']:.1f} s")
    print(f"From the command to formgrader's list of lessons: {seconds['formgrader']:.1f} s")
    middle, high = statistics.median(delays), delays[int(0.99 * SIZE)]
    print(f"The next answer: median {middle:.0f} ms, 99% within {high:.0f}, worst {delays[-1]:.0f}")


def main() -> None:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as home:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        measure(
            playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet),
            Path(home),
        )


if __name__ == "__main__":
    main()
