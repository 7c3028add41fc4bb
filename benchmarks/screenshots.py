"""Make the README's pictures from the running product: `python benchmarks/screenshots.py`.

Needs Chromium on the PATH, and the `test` extra.
"""

from __future__ import annotations

import io
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

REPOSITORY = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(REPOSITORY / "tests"))

from browser import browsing  # noqa: E402

from driving import betahat  # noqa: E402

IMAGES = REPOSITORY / "docs" / "images"
SHARP = {"device_scale_factor": 2}


def named_mistake(browser: Browser, home: Path) -> bytes:
    installed = browsing.installed_with(home / "installed", "lm")
    with (
        browsing.serving("learn", cwd=home, scratch=home, environment=installed) as address,
        browsing.visiting(
            browser, address, viewport={"width": 1180, "height": 900}, **SHARP
        ) as lab,
    ):
        lab.page.goto(address)
        notebook = browsing.Notebook(lab.page, browsing.LM)
        notebook.run_support()
        notebook.run("import numpy")
        notebook.answer("lm", browsing.NO_INTERCEPT).wait_for()
        answer, check = notebook.cell("def lm("), notebook.cell('lesson.check("lm")')
        answer.evaluate("cell => cell.scrollIntoView({block: 'start'})")
        top, bottom = answer.bounding_box(), check.bounding_box()
        height = bottom["y"] + bottom["height"] - top["y"]
        return bytes(lab.page.screenshot(clip=top | {"height": height}))


def class_report(browser: Browser, home: Path) -> bytes:
    betahat("demo", home / "demo")
    with browsing.visiting(browser, viewport={"width": 880, "height": 2000}, **SHARP) as visit:
        visit.page.goto((home / "demo" / "classroom" / "reports" / "lm.html").as_uri())
        # Down to the end of the commonest mistake.
        height = visit.page.locator("h3").nth(1).bounding_box()["y"] - 4
        return bytes(visit.page.screenshot(clip={"x": 0, "y": 0, "width": 880, "height": height}))


def marking(browser: Browser, home: Path) -> bytes:
    """This needs the class that `class_report` has graded."""
    size = {"width": 1280, "height": 680}
    with (
        browsing.serving("review", cwd=home / "demo", scratch=home) as address,
        browsing.visiting(browser, address, viewport=size, **SHARP) as visit,
    ):
        page = visit.page
        page.goto(address)
        page.locator("#answer p").wait_for()
        while "I think" not in page.inner_text("#answer"):
            page.keyboard.press("1")
            page.keyboard.press("Enter")
        page.keyboard.press("4")
        page.locator("#comment").fill("Which cars does each slope compare?")
        page.locator("#comment").blur()
        page.locator("#saved", has_text="Saved").wait_for()
        page.locator("#preview p").wait_for()
        return bytes(page.screenshot())


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as home:
        chromium = shutil.which("chromium") or shutil.which("chromium-browser")
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=chromium, args=quiet)
        for take in (named_mistake, class_report, marking):
            name = take.__name__.replace("_", "-")
            picture = Image.open(io.BytesIO(take(browser, Path(home)))).convert("RGB")
            path = IMAGES / f"{name}.png"
            few_colours = picture.quantize(256, Image.Quantize.MAXCOVERAGE)
            few_colours.save(path, optimize=True)
            print(f"{path.relative_to(REPOSITORY)}: {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
