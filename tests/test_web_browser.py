"""Each user's job in Chromium, from the empty page to the downloaded file."""

import json
import re
import warnings
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect
from pypdf import PdfReader
from web_helpers import BROWSER_REQUIRED, CHROMIUM, Server, chromium

import formist
from formist import Crossword, Grid

pytestmark = pytest.mark.xdist_group("web-browser")
expect.set_options(timeout=30_000)
RELEASE = Path(__file__).parent / "fixtures" / "release-0.1"
MARKUP = '<b>&"'
MINI_WORDS = "cat;60\nore\nweb\ncow\nare\nteb\ncab;40\nbeb\nr2d2\n"


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        assert not BROWSER_REQUIRED, "the browser tests must run, but chromium is not on PATH"
        # A warning shows in the summary, where the reason for a skip does not.
        warnings.warn(reason := "SKIPPED the browser tests: chromium is not on PATH", stacklevel=1)
        pytest.skip(reason)
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def server(browser):
    with Server() as server:
        yield server


class User:
    """Finds every control by its role and label, and presses buttons from the keyboard."""

    def __init__(self, page, folder):
        self.page, self.folder, self.keys = page, folder, page.keyboard

    def field(self, label, role="textbox"):
        return self.page.get_by_role(role, name=re.compile(f"^{re.escape(label)}"))

    def press(self, name):
        button = self.page.get_by_role("button", name=name, exact=True)
        expect(button).to_be_enabled()
        button.press("Enter")

    def cell(self, row, column):
        return self.page.get_by_role("textbox", name=re.compile(rf"^row {row}, column {column}\b"))

    def sees(self, text):
        expect(self.page.locator("section:visible")).to_contain_text(text)

    def opens(self, button, path):
        with self.page.expect_file_chooser() as chooser:
            self.press(button)
        chooser.value.set_files(path)
        self.sees(re.compile(f"(Opened|from) {re.escape(path.name)}"))

    def downloads(self, button):
        with self.page.expect_download() as download:
            self.press(button)
        download.value.save_as(path := self.folder / download.value.suggested_filename)
        return path


@pytest.fixture
def visit(browser, server, tmp_path):
    errors = []
    with browser.new_context() as context:

        def visit(editor, address=server.address):
            page = context.new_page()
            page.on("pageerror", lambda error: errors.append(error))
            page.on("filechooser", lambda _: None)  # intercepting must begin before the key press
            page.goto(f"{address}#{editor}")
            expect(page.locator("nav [aria-current]")).to_be_visible()
            return User(page, tmp_path)

        yield visit
        assert not any(page.locator("b").count() for page in context.pages)
    assert not errors


def test_a_teacher_makes_and_edits_a_word_find(visit):
    user = visit("wordfind")
    user.field("Words").fill(MARKUP)
    user.press("Make puzzle")
    user.sees(f"'{MARKUP}' is not a word")
    for label, text in {
        "Words": "ice cream, waffle",
        "Title": MARKUP,
        "Secret": "yum",
        "Size": "12",
    }.items():
        user.field(label).fill(text)
    user.press("Make puzzle")
    user.sees("Hid 2 words in 12×12")
    before = formist.load_puzzle(user.downloads("JSON"))
    user.field("Another word").fill("fudge")
    user.press("Add")
    user.sees("Added fudge")
    assert formist.load_puzzle(user.downloads("JSON")).placements[:2] == before.placements
    user.press("Remove")
    user.sees("Removed ICECREAM")
    user.page.reload()
    user.sees("waffle")
    saved = user.downloads("JSON")
    puzzle = formist.load_puzzle(saved)
    assert (puzzle.words, puzzle.title, puzzle.flaws()) == (["waffle", "fudge"], MARKUP, [])
    pdf = PdfReader(user.downloads("PDF"))
    assert len(pdf.pages) == 2
    assert MARKUP in pdf.pages[0].extract_text()
    assert "&lt;b&gt;&amp;" in user.downloads("SVG").read_text()
    user.field("Title").fill("Another")
    user.opens("Open JSON…", saved)
    expect(user.field("Title")).to_have_value(MARKUP)


def test_a_word_is_moved_and_turned_and_flaws_show(visit, tmp_path):
    formist.save_puzzle(formist.hide(["fudge"], size=10, seed=1), path := tmp_path / "one.json")
    user = visit("wordfind")
    user.opens("Open JSON…", path)
    user.cell(5, 5).click()
    user.press("Move to yellow cell")
    user.sees("↗ row 5, column 5")
    user.field("Direction", "combobox").select_option("E")
    user.press("Turn")
    user.sees("→ row 5, column 5")
    expect(user.page.locator(".key:visible")).to_have_count(5)
    user.field("Show the answer key", "checkbox").uncheck()
    expect(user.page.locator(".key:visible")).to_have_count(0)
    for row, text, flaw in [
        (1, "fudge", "a second time"),
        (9, "shit", "rude word"),
        (5, "x", "missing"),
    ]:
        user.cell(row, 5).click()
        user.keys.type(text)
        user.sees(flaw)
    user.keys.press("Control+z")
    expect(user.cell(5, 5)).to_have_value("F")
    user.press("Redo")
    user.sees("FUDGE is missing")


def test_a_solver_steps_through_the_matches(visit):
    user = visit("solver")
    user.field("Grid").fill("CATS\nOXOA\nWQDG")
    user.field("Words to find").fill("cat, ox, yak")
    user.press("Solve")
    user.sees("Match 1 of 3: CAT")
    user.sees("Not found: YAK")
    user.press("Next")
    user.sees("Match 2 of 3: OX")
    expect(user.page.locator(".slot:visible")).to_have_count(2)


def start_mini(user, saved):
    user.opens("Upload a list…", saved(MINI_WORDS))
    user.sees("skipped 1 entry")
    user.field("Rows", "spinbutton").fill("3")
    user.field("Columns", "spinbutton").fill("3")
    user.press("New grid")


def test_a_constructor_fills_and_clues_a_crossword(visit, saved):
    user = visit("crossword")
    start_mini(user, saved)
    user.keys.type("#")
    expect(user.cell(3, 3)).to_have_accessible_name("row 3, column 3, block")
    user.keys.press("Control+z")
    user.cell(1, 1).focus()
    user.keys.type("z")
    user.sees("No word fits 1A, Z..")
    expect(user.page.locator(".dead:visible")).to_have_count(5)
    user.press("Fill")
    user.sees("There is no fill")
    user.cell(1, 1).focus()
    user.keys.type("ca")
    user.sees("CAT · 60CAB · 40")
    user.press("Fill")
    user.sees("1 Across: CAT")
    user.press("Try another")
    user.sees(re.compile("same fill|1 Across: CAB"))
    user.field("Word to ban").fill("cat")
    user.press("Ban")
    user.sees("1 Across: CAB")
    user.field("1 Across").fill(MARKUP)
    user.field("Title").fill(MARKUP)
    user.page.reload()
    for format in (".puz", ".ipuz"):
        puzzle = formist.load_puzzle(user.downloads(format))
        assert puzzle.grid.rows == ("CAB", "ORE", "WEB")
        assert puzzle.title == puzzle.clues["1A"] == MARKUP


def test_a_fill_is_stopped_without_a_verdict(visit):
    user = visit("crossword")
    user.page.route("**/crossword/fill", lambda _: None)  # a fill that never answers
    user.press("Fill")
    user.cell(1, 1).press("Tab")
    expect(user.page.locator(".grid :focus")).to_have_count(0)
    user.keys.press("Escape")
    expect(user.page.get_by_role("status")).to_contain_text("Stopped early")


@pytest.mark.parametrize("format", [".puz", ".ipuz"])
def test_an_opened_crossword_is_saved_whole(visit, tmp_path, format):
    grid = Grid.parse(["#AT", "OR.", "WE#"])
    clues = {name: f"{name} {MARKUP}" for name in Crossword(grid).slots}
    given = Crossword(grid, "T", "A", "C", "N", clues, frozenset({(0, 1)}), {(1, 1): "RED"})
    formist.save_puzzle(given, path := tmp_path / f"given{format}")
    user = visit("crossword")
    user.opens("Open .puz or .ipuz…", path)
    assert formist.load_puzzle(user.downloads(format)) == given


def test_work_and_an_uploaded_list_outlast_the_server(visit, saved):
    with Server() as first:
        user = visit("crossword", first.address)
        start_mini(user, saved)
        user.keys.type("ca")
    user.press("Fill")
    user.sees("The server does not answer")
    with Server(first.port):
        user.page.reload()
        user.sees("CAT · 60CAB · 40")
        user.field("Candidates", "listbox").press("ArrowDown")
        user.keys.press("Enter")
        user.sees("1 Across: CAB")


def test_work_of_another_version_is_set_aside(visit):
    user, newer = visit("wordfind"), json.dumps({"version": 2})
    user.page.evaluate("text => localStorage.setItem('formist.wordfind', text)", newer)
    user.page.reload()
    user.sees("It is set aside")
    assert user.page.evaluate("localStorage.getItem('formist.wordfind.unread')") == newer


def test_squares_are_ranked_and_counted(visit, saved):
    user = visit("squares")
    user.opens("Upload a list…", saved("area\nball\ndear\nlady\nlead\nyard\n"))
    user.field("Size", "combobox").select_option("4")
    user.press("Search")
    user.sees("2 squares")
    user.cell(1, 1).press("z")
    user.sees("There is no such square")
    user.cell(1, 1).press("b")
    user.sees(re.compile(r"1 square\s+The best of all"))
    assert user.downloads("Download as text").read_text() == "BALL\nAREA\nLEAD\nLADY\n"


def test_a_search_stops_when_cancelled_or_closed(visit, server):
    user = visit("squares")
    user.field("Kind", "combobox").select_option("double")
    user.field("Lowest score", "spinbutton").fill("0")
    user.field("Size", "combobox").select_option("8")
    with user.page.expect_response("**/squares"):
        user.sees("so far…")
    user.press("Stop")
    user.sees("Stopped early: none so far, but some may exist")
    with user.page.expect_response(lambda response: response.ok):
        user.press("Search")
    user.page.close()
    endless = {"rows": ["." * 8] * 8, "double": True, "count": True}
    with httpx.Client(trust_env=False, timeout=60) as client, ExitStack() as stack:
        replies = (
            stack.enter_context(
                client.stream("POST", f"{server.address}api/v1/squares", json=endless)
            )
            for _ in range(40)
        )
        admitted = filter(lambda reply: reply.is_success, replies)
        assert all(next(admitted, None) for _ in range(4))


@pytest.fixture
def returning(browser, tmp_path):
    """A user whose browser holds all that release 0.1's editors stored, at a new server."""
    stored = json.loads((RELEASE / "browser-storage.json").read_text(encoding="utf-8"))
    with Server() as server:
        state = {"cookies": [], "origins": [{"origin": server.address.rstrip("/"), **stored}]}
        with browser.new_context(storage_state=state) as context:
            page = context.new_page()

            def visit(editor):
                page.goto(f"{server.address}#{editor}")
                expect(page.locator(f"[data-page={editor}]")).to_be_visible()
                assert not page.locator(".status.error").count()
                return User(page, tmp_path)

            yield visit


def test_a_crossword_kept_by_the_release_opens_whole(returning):
    user = returning("crossword")
    expect(user.field("Rotational symmetry", "checkbox")).not_to_be_checked()
    expect(user.field("Word list", "combobox").locator(":checked")).to_have_text("mine.txt")
    expect(user.page.locator(".suggested:visible")).to_have_count(11)
    downloaded_then = formist.load_puzzle(RELEASE / "browser-crossword.ipuz")
    assert formist.load_puzzle(user.downloads(".ipuz")) == downloaded_then
    # The new server has never seen the list, so these words come from the browser's copy.
    user.cell(1, 2).focus()
    user.sees("1 Across, 3 cells")
    user.sees("CAT · 60")
    user.cell(3, 1).press("z")  # with no fill left, every word that fits the slot is listed
    user.cell(1, 2).focus()
    user.sees("CAT · 60CAN · 45CAB · 40")
    user.press("Allow CAR again")
    user.sees("CAT · 60CAR · 55")


def test_word_finds_kept_by_the_release_open_whole(returning):
    user = returning("wordfind")
    for label, text in {
        "Words, one": "ice cream\nwaffle\ncrêpe\nfudge",
        "Title": "Desserts & <more>",
        "Secret": "Yum, yum!",
        "Size": "9x11",
    }.items():
        expect(user.field(label)).to_have_value(text)
    expect(user.field("← W", "checkbox")).not_to_be_checked()
    expect(user.field("Words may wrap", "checkbox")).to_be_checked()
    expect(user.field("Paper", "combobox")).to_have_value("letter")
    expect(user.page.locator(".message:visible")).to_have_count(6)
    downloaded_then = formist.load_puzzle(RELEASE / "browser-wordfind.json")
    assert formist.load_puzzle(user.downloads("JSON")) == downloaded_then
    user.press("Remove")
    user.sees("Removed ICECREAM")

    user = returning("solver")
    expect(user.field("Grid")).to_have_value("CATS\nOXOA\nWQDG")
    expect(user.field("Words to find")).to_have_value("cat, ox, yak")
    user.sees("Match 2 of 3: OX")
    user.sees("Not found: YAK")


def test_squares_kept_by_the_release_open_whole(returning):
    user = returning("squares")
    expect(user.field("A word may be used twice", "checkbox")).to_be_checked()
    expect(user.cell(2, 1)).to_have_value("A")
    user.sees(re.compile(r"2 squares\s+The best of all"))
    both = "BALL\nAREA\nLEAD\nLADY\n\nLADY\nAREA\nDEAR\nYARD\n"
    assert user.downloads("Download as text").read_text() == both
    user.cell(1, 1).press("b")
    user.sees(re.compile(r"1 square\s+The best of all"))


def test_a_personal_list_is_in_the_menu(visit):
    formist.add_list("mine", dict.fromkeys(["ball", "area", "lead", "lady"], 50))
    with Server() as server:
        user = visit("squares", server.address)
        menu = user.page.locator('section:visible [name="list"]')
        menu.select_option(label="mine (personal)")
        expect(menu).to_have_value("mine")
