"""Solvers play the pages that `-o x.html` writes, at a desk and on a phone."""

from dataclasses import replace
from html import escape

import pytest
from playwright.sync_api import expect

import formist
from formist import Crossword
from formist.playing.page import inline_hashes
from formist.text.styled import Run

pytestmark = pytest.mark.xdist_group("web-playable-pages")
in_both = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True, scope="module")
in_chromium = pytest.mark.parametrize("browser", ["chromium"], indirect=True, scope="module")

HOSTILE = "</title></script><img src=x onerror=alert(1)> $title &amp;"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
FRUIT = "apple", "pear", "plum", "ice cream"


def clued(rows, language=None, **parts):
    crossword = Crossword.parse(rows, language=language)
    return replace(crossword, **{"clues": {x: f"Clue {x}" for x in crossword.slots}} | parts)


MARKED = clued(
    ["{HEART}AB|CD", "E(F)GHI", "JKLMN"],
    title=HOSTILE,
    author=HOSTILE,
    notes=HOSTILE,
    given=frozenset({(2, 2)}),
    shading={(2, 0): "#FFC0C0"},
    links={"1A": ("5D",)},
    formatting={"1A": (Run("Emma", frozenset("i")),)},
)
MARKED = replace(MARKED, clues={**MARKED.clues, "1A": f"Emma {HOSTILE}", "5D": ""})


class Solver:
    def __init__(self, page, touches):
        self.page, self.keys, self._touches = page, page.keyboard, touches
        self.status = page.get_by_role("status")

    def cell(self, row, column):
        return self.page.get_by_role("row").nth(row).get_by_role("gridcell").nth(column)

    def presses(self, target):
        target.tap() if self._touches else target.click()

    def chooses(self, *names):
        for name in names:
            self.presses(self.page.get_by_text(name, exact=True).locator("visible=true"))

    def rows(self):
        return self.page.get_by_role("row").evaluate_all(
            """rows => rows.map((row) => [...row.querySelectorAll(".letter")]
                .map((letter) => letter.textContent || ".").join(" "))"""
        )

    def centre(self, place):
        box = self.cell(*place).bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def fits_the_screen(self):
        return self.page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.fixture
def play(browser, tmp_path):
    """Opens a puzzle's file. No script may fail or make a request, and no text becomes markup."""
    contexts, errors, requests = [], [], []

    def play(puzzle, device=None, wrap=str, **options):
        path = tmp_path / f"{len(contexts)}.html"
        formist.save_puzzle(puzzle, path, **options)
        path.write_text(wrap(path.read_text("utf-8")), "utf-8")
        contexts.append(browser.new_context(**device or {}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda x: x.url == path.as_uri() or requests.append(x.url))
        page.goto(path.as_uri())
        return Solver(page, bool(device))

    yield play
    injected = [page.locator("img").count() for context in contexts for page in context.pages]
    for context in contexts:
        context.close()
    assert not errors
    assert not [url for url in requests if not url.startswith(("data:", "about:"))]
    assert not any(injected)


@in_both
def test_a_crossword_with_every_mark_is_solved_from_the_keyboard(play):
    solver = play(MARKED)
    page, keys = solver.page, solver.keys
    assert page.title() == HOSTILE
    expect(page.get_by_text(HOSTILE, exact=True)).to_have_count(3)
    expect(page.locator("#prompt p")).to_have_text(f"1 ACROSS, 5 Down Emma {HOSTILE}")
    expect(page.locator("#prompt i")).to_have_text("Emma")
    expect(solver.cell(1, 1)).to_have_attribute("aria-label", "row 2, column 2, empty, circled")
    expect(solver.cell(2, 0)).to_have_css("background-color", "rgb(255, 192, 192)")
    expect(page.get_by_role("textbox")).to_be_focused()
    keys.press("Insert")
    keys.type("heart\nabdin")  # The answer goes on in its linked slot, and then to the next clue.
    keys.type("cdxf?!zz")
    for key in "Backspace", "Backspace":
        keys.press(key)
    assert solver.rows() == ["HEART A B C D", "X F . . I", ". . L . N"]
    solver.chooses("Check", "Everything")
    expect(solver.status).to_have_text("Wrong letters: 1")
    page.reload()
    expect(solver.cell(1, 0)).to_have_attribute("aria-label", "row 2, column 1, X, wrong")
    solver.presses(solver.cell(1, 0))
    solver.chooses("Reveal", "Letter")
    keys.type("qfghi")  # Letters that were revealed or given stay.
    keys.type("jkqqn")
    expect(solver.status).to_have_text("The grid is full, but something is wrong.")
    for key in "ArrowLeft", "Backspace", "m":
        keys.press(key)
    expect(solver.status).to_have_text("Solved!")
    solver.chooses("Start again")
    assert solver.rows() == [". . . . .", ". . . . .", ". . L . ."]
    solver.chooses("Undo")
    expect(solver.status).to_have_text("Solved!")


@in_chromium
def test_typing_goes_on_from_where_backspace_left_it(play):
    solver = play(clued(["AB#", "###", "CD#", "#E#", "#F#"]))
    solver.presses(solver.cell(2, 0))
    solver.keys.type("cd")
    solver.presses(solver.cell(0, 0))
    solver.keys.type("abx")  # The X passes over the full answer CD, to the one that runs down.
    solver.keys.press("Backspace")
    assert solver.rows() == ["A B", "", "C .", ".", "."]
    solver.keys.type("def")
    expect(solver.status).to_have_text("Solved!")


@in_both
def test_each_language_is_typed_as_its_readers_type_it(play):
    for rows, language, typed, solved in [
        (["RIJK#", "S K I J"], "nl", "rijkskij", "Opgelost!"),
        (["किताब", "क् ष मा"], "hi", "किताबक्षमा", "हल हो गया!"),
        (["עץ", "אם"], "he", "עץאם", "נפתר!"),
    ]:
        solver = play(clued(rows, language), language=language)
        solver.page.get_by_role("textbox").press_sequentially(typed)
        expect(solver.status).to_have_text(solved)
    assert solver.centre((0, 1))["x"] < solver.centre((0, 0))["x"]
    solver.presses(solver.cell(0, 0))
    solver.keys.press("ArrowLeft")
    expect(solver.cell(0, 1)).to_have_attribute("aria-selected", "true")


@in_chromium
def test_a_phone_composes_letters_and_deletes_them_without_naming_keys(play):
    solver = play(clued(["ネコ", "キク"], "ja"), PHONE, language="ja")
    device = solver.page.context.new_cdp_session(solver.page)

    def compose(*stages):
        for text in stages:
            caret = {"selectionStart": len(text), "selectionEnd": len(text)}
            device.send("Input.imeSetComposition", {"text": text, **caret})

    solver.presses(solver.cell(1, 0))
    compose("k", "き", "きk", "きく", "き")
    assert solver.rows() == [". .", "キ ."]
    solver.keys.insert_text("き")
    solver.presses(solver.cell(0, 0))
    compose("n", "ne", "nek", "neko", "ねこ")  # What it ran over on the way is put back.
    solver.keys.insert_text("ねこ")
    assert solver.rows() == ["ネ コ", "キ ."]
    solver.presses(solver.cell(0, 1))
    for _ in range(2):
        solver.page.evaluate("document.execCommand('delete')")
    assert solver.rows() == [". .", "キ ."]
    compose("ねこきく")
    expect(solver.status).to_have_text("完成！")


@pytest.mark.parametrize(
    ("browser", "device"),
    [("chromium", PHONE), ("firefox", None)],
    indirect=["browser"],
    scope="module",
    ids=["phone", "firefox"],
)
def test_a_criss_cross_is_solved_from_its_word_bank(play, device):
    puzzle = formist.crisscross(FRUIT[1:], secret=FRUIT[:1], seed=1)
    solver = play(puzzle, device, no_key=True)
    bank = solver.page.get_by_role("listitem")
    expect(bank).to_have_text(["pear", "plum", "ice cream"])
    expect(solver.page.get_by_text("Reveal")).to_have_count(0)
    for name, cells in puzzle.slots.items():
        solver.presses(solver.cell(*cells[0]))
        if ("DOWN" in solver.page.locator("#prompt").inner_text()) != name.endswith("D"):
            solver.presses(solver.cell(*cells[0]))
        solver.keys.insert_text(puzzle.spelling(name))
    expect(solver.status).to_have_text("Solved!")
    expect(bank.locator(".done")).to_have_count(3)
    assert not device or solver.fits_the_screen()


@in_chromium
def test_any_way_to_fit_a_word_bank_is_a_solution(play):
    puzzle = formist.crisscross(["pear", "plum"], seed=1)
    across, down = puzzle.words
    solver = play(puzzle)
    solver.keys.type(across + across)
    expect(solver.status).to_have_text("The grid is full, but something is wrong.")
    solver.keys.type(f"\n{down}\n{across}")
    expect(solver.status).to_have_text("Solved!")
    assert solver.rows()[0] == " ".join(down)


@in_both
def test_a_word_find_is_solved_by_mouse_and_keyboard(play):
    clues = dict.fromkeys(FRUIT[:3], HOSTILE)
    puzzle = formist.hide(FRUIT[:3], secret=["fig"], clues=clues, message="Eat up!", size=7, seed=1)
    solver = play(puzzle)
    page, (apple, pear, *_) = solver.page, (puzzle.placement(x).cells for x in FRUIT[:3])
    assert "Eat up" not in page.content()
    solver.cell(*apple[0]).drag_to(solver.cell(*apple[-2]))
    expect(solver.status).to_have_text("That is not one of the words.")
    solver.cell(*apple[-1]).drag_to(solver.cell(*apple[0]))
    expect(page.get_by_role("listitem").first).to_contain_text(f"1. {HOSTILE} (5) apple")
    solver.cell(*pear[0]).press("Enter")
    for axis, keys in enumerate([("ArrowUp", "ArrowDown"), ("ArrowLeft", "ArrowRight")]):
        distance = pear[-1][axis] - pear[0][axis]
        for _ in range(abs(distance)):
            solver.keys.press(keys[distance > 0])
    solver.keys.press("Enter")
    page.reload()
    expect(solver.status).to_have_text("Found: 2 of 4")
    solver.chooses("Reveal", "Word")
    first, *_, last = puzzle.placement("fig").cells
    solver.presses(solver.cell(*first))
    solver.cell(*last).dispatch_event("click")  # A screen reader clicks without a pointer.
    expect(solver.status).to_have_text("Solved! Eat up!")
    assert "".join(page.locator(".in-message").all_text_contents()) == "EATUP"


@in_chromium
def test_a_word_find_that_wraps_is_solved_by_touch(play):
    puzzle = formist.hide(["pear", "plum"], size=9, wrap=True, seed=1).remove("pear").remove("plum")
    puzzle = puzzle.add("quince", (0, 6), "E").add("damson", (2, 1), "SE")
    solver = play(puzzle, PHONE)
    device = solver.page.context.new_cdp_session(solver.page)
    for kind, places in ("touchStart", [(2, 1)]), ("touchMove", [(7, 6)]), ("touchEnd", []):
        points = list(map(solver.centre, places))
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(solver.status).to_have_text("Found: 1 of 2")
    for place in (0, 6), (0, 2):
        solver.presses(solver.cell(*place))
    expect(solver.status).to_have_text("Solved!")
    expect(solver.page.locator(".band")).to_have_count(3)
    assert solver.fits_the_screen()


@in_both
def test_a_page_plays_in_a_sandbox_that_has_no_storage_and_allows_only_its_hashes(play):
    script, style = inline_hashes()
    policy = f"default-src 'none'; script-src {script}; style-src {style}"

    def framed(page):
        return (
            f'<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="{policy}">'
            f'<iframe sandbox="allow-scripts" height=600 srcdoc="{escape(page)}"></iframe>'
        )

    page = play(clued(["AB", "CD"]), wrap=framed).page
    frame = page.frame_locator("iframe")
    frame.get_by_role("gridcell").first.click()
    page.keyboard.type("abcd")
    expect(frame.get_by_role("status")).to_have_text("Solved!")
    expect(frame.get_by_text("Your progress cannot be saved here.")).to_be_visible()
    expect(frame.get_by_role("row").first).to_have_css("display", "flex")
