"""`betahat site`, on a course cut down to two lessons."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from betahat.course.folder import copy_course
from browser.browsing import LM, keep_only, visiting
from driving import Course

pytestmark = pytest.mark.xdist_group("site")

PHONE = {"width": 390, "height": 800}
SKETCH = """format = 1
title = "A sketch"
[lessons.sketch]
notebook = "sketch.ipynb"
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("site") / "course")
    copy_course(course.root)
    keep_only(course.root, "faithful", "lm")
    course.run("site", "public")
    return course.root / "public"


@pytest.fixture
def served(site):
    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def sketch(folder, code):
    """A course of one cell."""
    folder.mkdir(exist_ok=True)
    (folder / "course.toml").write_text(SKETCH)
    nbformat.write(new_notebook(cells=[new_code_cell(code)]), folder / "sketch.ipynb")
    return Course(folder)


def test_a_lesson_reads_on_a_phone_with_its_answers_folded(browser, site):
    with visiting(browser, viewport=PHONE) as visit:
        page = visit.page
        page.goto((site / "index.html").as_uri())
        page.locator("article").get_by_role("link", name="Old Faithful").click()
        page.locator(".related-pages").get_by_role("link", name=LM).click()
        page.wait_for_load_state()
        article = page.locator("article")
        # NIST's certified slope, as the solved `lm_qr` printed it.
        expect(article).to_contain_text("your lm_qr 15.06187227")
        for words in ("Waiting.", "lesson.summary", "check_saved", "Before you hand in", "$$"):
            expect(article).not_to_contain_text(words)
        for words in ("np.linalg.solve(A.T @ A, A.T @ y)", "A model answer.", "The first column"):
            fold = page.locator("details.answer", has_text=words)
            expect(fold.locator("p").first).to_be_hidden()
            fold.locator("summary").click()
            expect(fold.locator("p").first).to_be_visible()
        figures = page.evaluate("[...document.images].map(i => [i.alt, i.naturalWidth])")
        assert len(figures) == 6 and all(len(alt) > 40 and width for alt, width in figures)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        assert page.evaluate("document.fonts.load('1em \"Lesson Maths\"').then(f => f.length)") == 1
        rows = page.locator("mtable").bounding_box()
        bracket = page.locator("mtable + mo").bounding_box()
        assert bracket["height"] > 0.9 * rows["height"] > 50
        assert (visit.outside, visit.broken) == ([], [])


@pytest.mark.parametrize("from_files", [True, False])
def test_search_finds_the_lesson(browser, site, served, from_files):
    with visiting(browser, served) as visit:
        page = visit.page
        page.goto((site / "index.html").as_uri() if from_files else served)
        page.get_by_placeholder("Search").fill("Longley")
        page.keyboard.press("Enter")
        expect(page.locator("ul.search a")).to_have_text([LM])
        page.locator("ul.search a").click()
        expect(page.locator("article h1")).to_contain_text(LM)
        assert visit.outside == []


def test_building_again_replaces_only_its_own_files(site, tmp_path):
    public = shutil.copytree(site, tmp_path / "public")
    (public / "CNAME").write_text("example.org")
    sketch(tmp_path / "course", "print(6 * 7)").run("site", public)
    assert [path.name for path in public.glob("lesson-*")] == ["lesson-sketch.html"]
    assert "<pre>42" in (public / "lesson-sketch.html").read_text("utf-8")
    assert (public / "CNAME").read_text() == "example.org"


def test_a_folder_that_is_not_its_own_is_refused(tmp_path):
    (tmp_path / "index.html").write_text("My home page")
    done = sketch(tmp_path / "course", "1").run("site", tmp_path, succeeds=False)
    assert "betahat did not make it" in done.stderr
    assert (tmp_path / "index.html").read_text() == "My home page"


def test_a_lesson_that_crashes_is_named_and_not_published(tmp_path):
    done = sketch(tmp_path, "1 / 0").run("site", "public", succeeds=False)
    assert "sketch: this cell fails with ZeroDivisionError" in done.stderr
    assert not (tmp_path / "public").exists()
