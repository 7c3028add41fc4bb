"""The marking page: the keyboard, each way to lose a mark, and sharing the work."""

import json
import re
import urllib.error
import urllib.request
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from betahat.errors import BetahatError
from betahat.workflows import review
from browser.browsing import serving, visiting
from term import work

SCRIPT = "<img src=x onerror=alert(1)> </script><script>alert(2)</script> [a](javascript:alert(3))"
ANSWERS = {
    "ada": "Weight is held fixed in the second fit.",
    "bob": "Weight is  held fixed in the second fit.",
    "cy": f"No idea at all, says Cy Mock. {SCRIPT}",
    "di": "Length stands in for weight when it is alone.",
}
CLASS = "id,name\nada,Ada Example\nbob,Bob Sample\ncy,Cy Mock\ndi,Di Dümmy\n"


class Tab:
    def __init__(self, page, address):
        self.page, self.errors = page, []
        page.on("pageerror", lambda error: self.errors.append(error.message))
        page.on(
            "dialog",
            lambda d: (d.type == "beforeunload" or self.errors.append(d.message), d.accept()),
        )
        page.goto(address)
        self.ready()

    def __getitem__(self, name):
        return self.page.locator(f"#{name}")

    def ready(self):
        expect(self["answer"]).to_be_focused()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def go_to(self, words):
        self.keys(*["ArrowLeft"] * 3)
        for _ in range(3):
            if words in self["answer"].inner_text():
                return
            self.keys("ArrowRight")
        raise AssertionError(f"No answer has '{words}'.")

    def saved(self):
        expect(self["saved"]).to_have_text("Saved")

    def edit(self, button, points, words):
        self.page.get_by_role("button", name=button).click()
        self["item-points"].fill(points)
        self["item-words"].fill(words)
        self.page.get_by_role("button", name="Save item").click()


@pytest.fixture
def graded(term):
    term.enrol(CLASS)
    term.grade(
        {f"{who}.ipynb": work(10 + n, words) for n, (who, words) in enumerate(ANSWERS.items())}
    )
    return term


@pytest.fixture
def open_tab(graded, browser, tmp_path):
    with ExitStack() as stack:
        address = stack.enter_context(serving("review", cwd=graded.root, scratch=tmp_path))
        visit, tabs = stack.enter_context(visiting(browser, address)), []

        def open_one():
            tabs.append(Tab(visit.page.context.new_page(), address))
            return tabs[-1]

        open_one.address = address
        yield open_one
        assert (visit.outside, [error for tab in tabs for error in tab.errors]) == ([], [])


def written(term):
    """Each student's written mark, as the export has it."""
    scores = term.scores()
    return [
        scores[who] - 10 - n if isinstance(scores[who], float) else None
        for n, who in enumerate(ANSWERS)
    ]


def test_marking_by_keyboard(graded, open_tab):
    tab = open_tab()
    expect(tab["guide"]).to_contain_text("Because.")
    expect(tab["left"]).to_have_text("4 to mark")
    assert not re.search("Ada|Bob|Cy Mock", tab.page.locator("body").inner_text())
    tab.go_to("held fixed")
    expect(tab["place"]).to_contain_text("which 2 students gave")
    tab.keys("1", "w")
    expect(tab["who"]).to_have_text("Ada Example, Bob Sample")

    tab.go_to("No idea")
    expect(tab["answer"]).to_contain_text("<img src=x onerror=alert(1)>")
    tab.keys("m", "2", "Enter", "m", "1", "Enter")
    for typed in ("4", "-1", "two"):
        tab.keys("m", *typed, "Enter")
        expect(tab["refusal"]).to_contain_text("must be from 0 to 3")
        tab.keys("Escape")
    tab.keys("c")
    tab.page.keyboard.type("X*beta*2 is \\(x^2\\).\nTry again.")
    expect(tab["preview"].locator("math")).to_be_visible()
    previewed = tab["preview"].inner_html()
    tab.keys("Escape", "n", "2", "3", "u")
    expect(tab["left"]).to_have_text("All marked")
    tab.saved()
    assert written(graded) == [3, 3, 1, 1.5]
    assert "X*beta*2" in previewed and "<br>" in previewed
    assert previewed.strip() in graded.page("cy")
    assert "This is partly right." in graded.page("di")


def test_a_change_of_the_rubric_reaches_everyone_who_has_the_item(graded, open_tab):
    tab = open_tab()
    tab.edit("Add an item", "0,5", "Names the units.")
    expect(tab["rubric"]).to_contain_text("Names the units.")
    tab.ready()
    tab.keys("2", "4", "Enter", "2", "4", "Enter", "2", "4")
    tab.edit("Edit item 4", "2", "Names the units.")
    expect(tab["item-refusal"]).to_contain_text("would be 3.5")
    tab["item-cancel"].click()
    tab.edit("Edit item 4", "1", "Gives the units.")
    expect(tab["score"]).to_have_value("2.5")
    assert written(graded) == [2.5] * 4
    assert "Gives the units." in graded.page("bob")
    tab["undo"].click()
    expect(tab["score"]).to_have_value("2")
    assert written(graded) == [2] * 4


def test_a_failed_save_is_shown_and_survives_a_reload_and_back(graded, open_tab):
    tab = open_tab()
    tab.page.route("**/api/mark", lambda route: route.abort())
    tab.go_to("Length")
    tab.keys("1")
    expect(tab["saved"]).to_have_text("1 not saved")
    tab.page.reload()
    expect(tab["score"]).to_have_value("3")
    expect(tab["problems"]).to_contain_text("not saved")
    assert written(graded) == [None] * 4
    tab.page.unroute("**/api/mark")
    tab.saved()

    tab.keys("/")
    tab.page.keyboard.type("dummy\n")
    expect(tab["queues"]).to_contain_text("Di Dümmy (di)")
    expect(tab["answer"]).to_contain_text("return 13")
    tab.ready()
    tab.keys("m", "1", "5", "Enter")
    tab.page.go_back()
    expect(tab["answer"]).to_contain_text("Length")
    expect(tab["score"]).to_have_value("3")
    tab.saved()
    assert graded.scores()["di"] == 18


def test_two_tabs_never_overwrite_each_other_unseen(graded, open_tab):
    first, second = open_tab(), open_tab()
    for tab, key in ((first, "1"), (second, "2")):
        tab.go_to("Length")
        tab.keys(key)
        first.saved()
    expect(second["problems"]).to_contain_text("That answer was given 3 elsewhere.")
    assert written(graded)[3] == 3
    second.page.get_by_role("button", name="Use mine").click()
    second.saved()
    assert written(graded)[3] == 1.5


def test_undo_touches_only_what_it_changed_and_asks_if_someone_else_has(graded, open_tab):
    tab = open_tab()
    tab.go_to("Length")
    tab.keys("1", "/")
    tab.page.keyboard.type("Ada Example (ada), lm\n")
    expect(tab["queues"]).to_contain_text("Ada Example (ada)")
    tab.ready()
    tab.keys("1")
    tab["queues"].select_option(index=0)
    expect(tab["place"]).to_contain_text("of 4")
    tab.ready()
    tab.saved()
    graded.mark("bob", "why", 3)
    graded.mark("di", "why", 1)
    tab.keys("u", "u")
    expect(tab["problems"]).to_contain_text("That answer was given 1 elsewhere.")
    assert written(graded) == [None, 3, None, 1]


def test_the_mouse_and_the_keys_together_and_a_student_who_has_left(graded, open_tab):
    tab = open_tab()
    tab.edit("Add an item", "-0.5", "Too long.")
    expect(tab["rubric"]).to_contain_text("Too long.")
    tab.ready()
    tab.go_to("held fixed")
    graded.remove("bob")
    tab["score"].click()
    tab.page.get_by_role("button", name="This is complete").click()
    tab.keys("4")
    tab.saved()
    assert graded.scores()["ada"] == 12.5


def test_a_regrade_or_a_resubmission_during_marking(graded, open_tab):
    tab = open_tab()
    tab.go_to("held fixed")
    graded.set(lm="points.why = 6")
    graded.release("lm")
    graded.grade({"di.ipynb": work(13, "Quite other words.")})
    tab.keys("m", "2", "Enter")
    tab.go_to("Length")
    tab.keys("1")
    expect(tab["problems"]).to_contain_text("Your mark stays with the answer that you saw")
    assert written(graded) == [4, 4, None, None]
    tab.page.get_by_role("button", name="Reload").click()
    expect(tab["out-of"]).to_have_text("/ 6")
    tab.go_to("Quite other")
    expect(tab["doubt"]).to_contain_text("The earlier one had 6.")
    tab.keys("k")
    tab.saved()
    assert written(graded) == [4, 4, None, 6]


def test_held_exercises_and_changed_overrides_are_settled_here(graded, open_tab):
    graded.mark("ada", "code", 12)
    graded.grade({"ada.ipynb": work(1), "bob.ipynb": work("held")})
    tab = open_tab()
    for label, words, keys in (
        ("lm: Held: a missing module (1 to mark)", "return held", ["1"]),
        ("lm: Overrides (1 to mark)", "return 1", ["k"]),
    ):
        tab["queues"].select_option(label=label)
        expect(tab["answer"]).to_contain_text(words)
        tab.ready()
        tab.keys(*keys)
        tab.saved()
    assert (graded.scores()["ada"], graded.scores()["bob"]) == (12, 17)


def test_no_request_counts_without_the_token_or_from_another_site(open_tab):
    base, token = open_tab.address.split("/?token=")

    def status(path, **headers):
        request = urllib.request.Request(base + path, b"{}" if "api" in path else None, headers)
        try:
            return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request).status
        except urllib.error.HTTPError as refusal:
            return refusal.code

    allowed = {"Authorization": f"token {token}"}
    assert urlsplit(base).hostname == "127.0.0.1"
    assert status("/api/students", **allowed) == 200
    assert status("/") == status("/?token=x") == status(f"/api/students?token={token}") == 403
    assert status("/api/students", Origin="http://example.invalid", **allowed) == 403
    assert status("/api/students", Host="example.invalid", **allowed) == 403


def test_assistants_mark_offline_and_their_marks_merge_in_any_order(graded, browser, tmp_path):
    review.share(graded.course, "lm", 3, tmp_path / "shares", graded)
    files = {}

    def save(tab, name):
        with tab.page.expect_download() as download:
            tab["download"].click()
        download.value.save_as(files.setdefault(name, tmp_path / f"{name}.json"))

    for path in sorted((tmp_path / "shares").iterdir()):
        text = path.read_text("utf-8")
        (own,) = (who for who in ("ada", "cy", "di") if ANSWERS[who][:13] in text)
        assert not re.search(r"Ada|Example|Cy Mock|Dümmy|u00fc|\bbob\b", text)
        with visiting(browser) as visit:
            tab = Tab(visit.page, path.as_uri())
            tab.keys("2")
            tab.page.reload()
            expect(tab["score"]).to_have_value("1.5")
            save(tab, own)
            if own == "ada":
                tab.edit("Edit item 2", "1", "A slip.")
                expect(tab["score"]).to_have_value("1")
                tab["undo"].click()
                expect(tab["score"]).to_have_value("1.5")
                tab.edit("Edit item 2", "2", "Mostly right.")
                expect(tab["score"]).to_have_value("2")
                save(tab, "ada-later")
            assert (visit.outside, tab.errors) == ([], [])

    graded.mark("cy", "why", 0)
    graded.grade({"di.ipynb": work(13, "Quite other words.")})
    for names in (["ada-later", "cy", "ada", "di"], ["ada", "di", "ada-later", "ada-later", "cy"]):
        review.merge(graded.course, [files[name] for name in names], graded)
        assert "Conflict: `why` of Cy Mock (cy) keeps 0. The file has 1.5." in graded.said
        assert "Stale: Di Dümmy (di)" in graded.said
        assert written(graded) == [2, 2, 0, None]
        assert "Mostly right." in graded.page("ada")
        graded.undo()
        assert written(graded) == [None, None, 0, None]

    sent = json.loads(files["ada"].read_bytes())
    sent["changes"][0]["mark"] = {"score": 30}
    files["ada"].write_text(json.dumps(sent))
    review.merge(graded.course, [files["ada"]], graded)
    assert "must be from 0 to 3" in graded.said
    with pytest.raises(BetahatError, match="not a whole file of marks"):
        review.merge(graded.course, [files["ada-later"], path], graded)
    assert written(graded) == [None, None, 0, None]
