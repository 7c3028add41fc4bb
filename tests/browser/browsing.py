"""Driving betahat's pages in Chromium, which is kept off the network."""

import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from playwright.sync_api import Page, expect

from betahat.course.folder import PACKAGE, copy_course
from driving import COMMAND

LM = "Implementing Linear Regression"
NO_INTERCEPT = "def lm(X, y):\n    return np.linalg.inv(X.T @ X) @ X.T @ y"
PATIENCE_SECONDS = int(os.environ.get("BETAHAT_PATIENCE", 120))
expect.set_options(timeout=PATIENCE_SECONDS * 1000)


@dataclass
class Visit:
    page: Page
    # Requests to anywhere but our own server or a file. None of them was sent.
    outside: list = field(default_factory=list)
    # Responses with an error status, and files that are not there.
    broken: list = field(default_factory=list)


@contextmanager
def visiting(browser, server="", **options):
    """A fresh profile that can reach only files and the server at the address `server`."""
    context = browser.new_context(service_workers="block", **options)
    context.set_default_timeout(PATIENCE_SECONDS * 1000)
    visit = Visit(context.new_page())

    def is_outside(url):
        parts = urlsplit(url)
        is_local = parts.scheme in ("file", "data", "blob")
        return not is_local and not (server and parts.netloc == urlsplit(server).netloc)

    def refuse(route):
        visit.outside.append(route.request.url)
        route.abort()

    context.route(is_outside, refuse)
    context.on("response", lambda r: r.status >= 400 and visit.broken.append(r.url))
    context.on("requestfailed", lambda r: "NOT_FOUND" in r.failure and visit.broken.append(r.url))
    try:
        yield visit
    finally:
        context.close()


@contextmanager
def serving(*arguments, cwd, scratch, environment=os.environ):
    """Run `betahat learn` or `review`. Yields the address that it would open in a browser."""
    runtime, log = scratch / "runtime", scratch / "server.log"
    own_folders = {f"JUPYTER_{name}_DIR": str(scratch / name) for name in ("CONFIG", "DATA")}
    command = [*COMMAND, *map(str, arguments), "--no-browser"]
    is_jupyter = arguments[0] == "learn" or "--formgrader" in arguments
    command += ["--ip=127.0.0.1"] * is_jupyter + ["--port=0"] * ("--port" not in arguments)
    with log.open("w") as output:
        server = subprocess.Popen(
            command,
            cwd=cwd,
            env={**environment, **own_folders, "JUPYTER_RUNTIME_DIR": str(runtime)},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while "token=" not in log.read_text():
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        if not is_jupyter:
            yield re.search(r"http://\S+", log.read_text())[0]
            return
        (redirect,) = runtime.glob("jpserver-*-open.html")
        yield re.search(r'href="(.+?)"', redirect.read_text())[1]
    finally:
        server.terminate()
        server.wait(PATIENCE_SECONDS)


def keep_only(root, *lessons):
    """Cut the course at `root` down to these lessons."""
    settings = root / "course.toml"
    tables = re.split(r"(?m)^(?=\[)", settings.read_text())
    others = re.compile(rf"\[lessons\.(?!({'|'.join(lessons)})[.\]])")
    settings.write_text("".join(table for table in tables if not others.match(table)))


def installed_with(folder, *lessons):
    """The environment of a betahat that was packaged, as a wheel is, with only these lessons."""
    package = folder / "betahat"
    shutil.copytree(PACKAGE, package, ignore=shutil.ignore_patterns("packaged"))
    copy_course(package / "packaged")
    keep_only(package / "packaged", *lessons)
    return {**os.environ, "PYTHONPATH": str(folder)}


class Notebook:
    """A lesson opened from the start page, and worked with the keyboard as a learner would."""

    def __init__(self, page, title):
        self.page = page
        page.locator(".jp-MarkdownViewer table").get_by_role("link", name=title).click()
        self.panel = page.locator(".jp-NotebookPanel")
        expect(page.locator("#jp-main-statusbar")).to_contain_text("| Idle")

    def cell(self, words):
        """The first code cell that holds these words. It stays the same cell when it is edited."""
        editor = self.page.locator(".jp-InputArea-editor", has_text=words)
        cells = self.panel.locator(".jp-CodeCell")
        place = cells.filter(has=editor).first.get_attribute("data-windowed-list-index")
        return cells.and_(self.page.locator(f'[data-windowed-list-index="{place}"]'))

    def run(self, words, typed=None):
        """Run the cell that holds `words`, with `typed` as its code. Returns its output."""
        cell = self.cell(words)
        prompt = cell.locator(".jp-InputPrompt")
        before = prompt.text_content()
        cell.locator(".cm-content").click()
        if typed is not None:
            self.page.keyboard.press("ControlOrMeta+A")
            self.page.keyboard.insert_text(typed)
        self.page.keyboard.press("Control+Enter")
        expect(prompt).to_have_text(re.compile(rf"^(?!{re.escape(before)})\[\d+\]"))
        return cell.locator(".jp-OutputArea")

    def run_support(self):
        self.panel.locator(".jp-InputPlaceholder .jp-Placeholder-prompt").first.click()
        self.page.keyboard.press("Control+Enter")

    def answer(self, name, code):
        """Type an answer, and return the card under its check."""
        self.run(f"def {name}(", code)
        return self.run(f'lesson.check("{name}")').locator(".betahat")


def choose(page, *labels):
    """Go through JupyterLab's menus."""
    for label in labels:
        words = re.compile(f"^{label}")
        page.locator(".lm-MenuBar-itemLabel, .lm-Menu-itemLabel", has_text=words).last.click()
