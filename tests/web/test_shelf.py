"""No work is lost in the browser: not by New, Open or a reload, and not by an upgrade."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

import formist
from support.paths import STORED
from support.web_helpers import MARKUP, MINI_WORDS, Server

pytestmark = pytest.mark.xdist_group("web-shelf")
FIRST, SECOND = STORED / "release-0.1", STORED / "release-0.2"
THIRD = STORED / "shelf-3"


def names(*starts):
    return [re.compile("^" + re.escape(start)) for start in starts]


def test_new_open_and_a_reload_keep_the_old_crossword(visit, saved):
    user = visit("crossword")
    user.starts_grid(2, 3)
    user.keys.type("cat")
    user.starts_grid(3, 3)
    user.starts_grid(4, 4)  # The grid before it is blank, and does not stay on the shelf.
    user.keys.type("dogs")
    user.tab("Files")
    user.opens("Open a file…", saved("HEN\n...\n"))
    user.field("Title").fill(MARKUP)
    user.page.reload()
    expect(shelf := user.shelf()).to_have_text(names(MARKUP, "DOGS (4×4)", "CAT (2×3)"))
    shelf.last.press("Enter")
    assert user.rows() == ["CAT", "..."]
    user.page.reload()
    expect(user.cell(1, 1)).to_have_value("C")


@pytest.mark.parametrize(
    ("editor", "label"), [("wordfind", "Words"), ("squares", "Words"), ("solver", "Grid")]
)
def test_every_editor_has_new_and_a_shelf(visit, editor, label):
    user = visit(editor)
    user.field(label).fill("ABBA")
    user.press("New")
    expect(user.field(label)).not_to_have_value("ABBA")
    user.page.reload()
    user.shelf().filter(has_text="ABBA").press("Enter")
    expect(user.field(label)).to_have_value("ABBA")


def test_only_a_confirmed_delete_takes_work_off_the_shelf(visit):
    user = visit("wordfind")
    user.field("Title").fill("Week 1")
    user.shelf()
    user.page.once("dialog", lambda dialog: dialog.dismiss())
    user.press("Delete Week 1")
    user.page.once("dialog", lambda dialog: dialog.accept())
    user.press("Delete Week 1")
    expect(user.page.get_by_role("dialog")).to_contain_text("Nothing is here yet")
    user.page.reload()
    expect(user.field("Title")).to_have_value("")


def test_a_tab_that_was_left_behind_does_not_overwrite_later_work(visit):
    first = visit("wordfind")
    first.field("Title").fill("Draft")
    second = visit("wordfind")
    first.field("Title").fill("Final")
    first.page.close()
    second.page.wait_for_function("async () => !(await navigator.locks.query()).pending.length")
    second.field("Words").fill("cat")
    expect(second.shelf()).to_have_text(names("Draft", "Final"))


def test_a_full_browser_is_told_and_loses_nothing_unasked(visit):
    user = visit("wordfind")
    user.page.evaluate("""() => { for (let size = 1 << 22, key = 0; size; ) {
        try { localStorage.setItem(key++, "x".repeat(size)); } catch { size >>= 1; } } }""")
    user.field("Words").fill("precious")
    user.is_warned("The browser cannot keep this work")
    user.page.once("dialog", lambda dialog: dialog.dismiss())
    user.press("New")
    expect(user.field("Words")).to_have_value("precious")


def test_work_of_another_version_is_set_aside(visit):
    user, newer = visit("wordfind"), json.dumps({"version": 2})
    user.page.evaluate("text => localStorage.setItem('formist.wordfind', text)", newer)
    user.page.reload()
    user.is_warned("It is set aside")
    assert user.page.evaluate("localStorage.getItem('formist.wordfind.unread')") == newer


@pytest.mark.parametrize(
    "stored", [{"version": 4, "state": {}}, {"version": 2, "state": {"cells": 7}}]
)
def test_work_that_cannot_be_opened_stays_on_the_shelf(visit, stored):
    user, key = visit("crossword"), "formist.shelf.crossword.x"
    user.page.evaluate("item => localStorage.setItem(...item)", [key, json.dumps(stored)])
    user.page.reload()
    user.types(1, 1, "a")
    expect(user.shelf()).to_have_count(2)
    assert json.loads(user.page.evaluate("key => localStorage.getItem(key)", key)) == stored


def test_work_and_an_uploaded_list_outlast_the_server(visit, tmp_path):
    (path := tmp_path / "old.txt").write_text(MINI_WORDS + "café\n", "cp1252")
    with Server() as first:
        user = visit("crossword", first.address)
        user.tab("List")
        user.chooses("Upload a list…", path)
        user.field("Text encoding", "combobox").select_option("cp1252")
        user.sees("Read 9 words")
        user.starts_grid(3, 3)
        user.tab("Words")
        user.types(1, 1, "ca")
    user.press("Fill")
    user.sees("The server does not answer")
    with Server(first.port):
        user.page.reload()
        user.sees(re.compile(r"CAT · 60\D*CAB · 40"))
        user.field("Candidates", "listbox").press("ArrowDown")
        user.keys.press("Enter")
        assert user.rows()[0] == "CAB"


@pytest.fixture
def returning(visit):
    """A user whose browser holds all that a release's editors stored, at a new server."""
    with Server() as server:

        def returning(editor, release=FIRST, shelved=("",)):
            """`shelved` has the start of each name on the shelf. The first is the open work."""
            stored = {"localStorage": []}
            if release:
                stored = json.loads((release / "browser-storage.json").read_text("utf-8"))
            state = {"cookies": [], "origins": [{"origin": server.address.rstrip("/"), **stored}]}
            user = visit(editor, server.address, storage_state=state)
            user.page.reload()  # From here on, the work comes from the shelf.
            expect(user.shelf()).to_have_text(names(*shelved))
            user.keys.press("Escape")
            expect(user.warnings).to_have_count(0)
            return user

        yield returning


def has_values(user, role, values):
    for label, value in values.items():
        expect(user.field(label, role)).to_have_value(value)


def has_ticks(user, ticks):
    for label, ticked in ticks.items():
        expect(user.field(label, "checkbox")).to_be_checked(checked=ticked)


def downloads_the_same(user, button, path):
    assert formist.load_puzzle(user.downloads(button)) == formist.load_puzzle(path)


def test_a_crossword_of_version_1_opens_whole(returning):
    user = returning("crossword")
    expect(user.marked("suggested")).to_have_count(11)
    user.tab("Grid")
    expect(user.field("Symmetry", "combobox")).to_have_value("none")
    expect(user.field("No dupes", "checkbox")).not_to_be_checked()
    user.tab("Files")
    downloads_the_same(user, ".ipuz", FIRST / "browser-crossword.ipuz")
    # The new server has never seen the list, so these words come from the browser's copy.
    user.tab("Words")
    user.cell(3, 1).press("z")  # with no fill left, every word that fits the slot is listed
    user.cell(1, 2).focus()
    user.sees(re.compile(r"CAT · 60\D*CAN · 45\D*CAB · 40"))
    user.tab("List")
    expect(user.field("Word list", "combobox").locator(":checked")).to_have_text("mine.txt")
    user.press("Allow CAR again")
    user.tab("Words")
    user.sees(re.compile(r"CAT · 60\D*CAR · 55"))


def test_a_word_find_of_version_1_opens_whole(returning):
    user = returning("wordfind")
    for fold in "Size, shape", "Directions", "Paper and files":
        user.unfold(fold)
    for label, text in {
        "Words": "ice cream\nwaffle\ncrêpe\nfudge",
        "Title": "Desserts & <more>",
        "Message": "Yum, yum!",
        "Size": "9x11",
    }.items():
        expect(user.field(label)).to_have_value(text)
    expect(user.field("← W", "checkbox")).not_to_be_checked()
    expect(user.field("Words may wrap", "checkbox")).to_be_checked()
    expect(user.field("Paper", "combobox")).to_have_value("letter")
    expect(user.marked("message")).to_have_count(6)
    downloads_the_same(user, "JSON", FIRST / "browser-wordfind.json")
    user.press("Remove")
    user.sees("Removed ICECREAM")


@pytest.mark.parametrize("release", [FIRST, SECOND], ids=lambda folder: folder.name)
def test_matches_of_either_version_open_whole(returning, release):
    user = returning("solver", release, ["CATS"])
    expect(user.field("Grid")).to_have_value("CATS\nOXOA\nWQDG")
    expect(user.field("Words to find")).to_have_value("cat, ox, yak")
    user.sees("Match 2 of 3: OX")
    user.sees("Not found: YAK")
    user.unfold("Directions")
    has_ticks(user, {"↑ N": release == FIRST, "↓ S": True})


def has_the_stored_squares(user):
    user.unfold("More rules")
    expect(user.field("A word may be used twice", "checkbox")).to_be_checked()
    assert user.rows()[:2] == [".A..", "A..."]
    user.sees_heading("2 squares")
    both = "BALL\nAREA\nLEAD\nLADY\n\nLADY\nAREA\nDEAR\nYARD\n"
    assert user.downloads("Download as text").read_text() == both
    user.cell(1, 1).press("b")
    user.sees_heading("1 square")


def test_squares_of_version_1_open_whole(returning):
    user = returning("squares")
    has_the_stored_squares(user)
    user.field("Kind", "combobox").select_option("double")
    assert user.rows()[:2] == ["BA..", "...."]


def test_squares_of_version_2_open_whole(returning):
    user = returning("squares", SECOND, ["4×4 symmetric A", "aim ice"])
    has_the_stored_squares(user)
    user.shelf().last.press("Enter")
    expect(user.field("Words")).to_have_value("aim ice men cry eye net")
    layers = ["AIM\nICE\nMEN", "ICE\nCRY\nEYE", "MEN\nEYE\nNET"]
    expect(user.editor.locator("pre")).to_have_text(layers)


def test_crosswords_of_version_2_open_whole(returning, personal_folder):
    shutil.copytree(SECOND / "lists", personal_folder)
    user = returning("crossword", SECOND, ["Barred (4×4)", "Mini № 2 (3×3)"])
    expect(user.marked("suggested")).to_have_count(14)
    user.tab("Files")
    downloads_the_same(user, ".ipuz", SECOND / "browser-barred.ipuz")
    user.shelf().last.press("Enter")
    user.tab("Files")
    downloads_the_same(user, ".ipuz", SECOND / "browser-crossword.ipuz")
    has_values(user, "textbox", {"Address for the manuscript": "1 Example Street"})
    has_values(user, "combobox", {"Paper": "letter"})
    user.tab("Grid")
    has_ticks(user, {"No dupes": False})
    has_values(user, "combobox", {"Symmetry": "none"})
    has_values(user, "spinbutton", {"Seconds to polish": "9"})
    user.tab("List")
    expect(user.field("Word list", "combobox").locator(":checked")).to_have_text("old.txt")
    has_values(user, "combobox", {"Personal list on top": "sunday"})
    has_values(user, "spinbutton", {"Lowest score": "10", "Weak below": "42"})
    expect(user.button("Allow CAR again")).to_be_visible()
    # Only the browser has the list, in cp1252. Only kept letters may change, so CA stays.
    user.cell(1, 1).focus()
    user.press("Refill")
    user.sees("Alternative 1 of 1")
    assert user.rows() == ["CAB", "ORE", "WEB"]
    user.press("New")
    has_values(user, "textbox", {"Your words": "tea time", "Size": "7"})
    has_values(user, "combobox", {"Style": "british"})
    has_values(user, "spinbutton", {"Most words": "12"})


def test_a_word_find_and_a_criss_cross_of_version_2_open_whole(returning):
    user = returning("wordfind", SECOND, ["पहेली & <more> (word-find)", "Space (criss-cross)"])
    for fold in "Language", "Size, shape", "Directions", "Paper and files":
        user.unfold(fold)
    words = "किताब: पढ़ने की चीज़\nपानी: पीने के लिए\nकमल: एक फूल\nमाता: माँ"
    has_values(
        user, "textbox", {"Words": words, "Secret": "दोस्त", "Message": "शाबाश!", "Size": "7"}
    )
    choices = {"Language": "hi", "Shape": "diamond", "Paper": "letter"}
    has_values(user, "combobox", choices)
    expect(user.button("Forget my corrections")).to_be_visible()
    has_values(user, "spinbutton", {"Copies": "25"})
    has_ticks(user, {"← W": False, "Words may wrap": True, "Print no answer key": True})
    expect(user.marked("message")).to_have_count(3)
    downloads_the_same(user, "JSON", SECOND / "browser-wordfind.json")
    user.press("Remove")
    user.sees("Removed किताब")
    user.shelf().last.press("Enter")
    has_ticks(user, {"Large print": True})
    has_values(user, "textbox", {"Title": "Space", "Secret": "moon"})
    downloads_the_same(user, ".ipuz", SECOND / "browser-crisscross.ipuz")


@pytest.mark.parametrize("way", ["stored", "exported"])
def test_work_of_version_3_opens_whole(returning, personal_folder, way):
    personal_folder.parent.mkdir(parents=True)
    shutil.copy(THIRD / "editors.json", personal_folder.parent)
    if way == "stored":
        user = returning("crossword", THIRD, ["Mini № 3"])
    else:
        user = returning("crossword", None, [])
        shelf = user.shelf()
        user.chooses("Import…", THIRD / "exported.json")
        shelf.press("Enter")
    user.tab("List")
    has_values(user, "spinbutton", {"Lowest score": "10", "Weak below": "42"})
    has_values(user, "combobox", {"Personal list on top": "sunday"})
    expect(user.field("Word list", "combobox").locator(":checked")).to_have_text("mine.txt")
    expect(user.button("Allow CAT again")).to_be_visible()
    user.tab("Files")
    downloads_the_same(user, ".ipuz", THIRD / "browser-crossword.ipuz")
    user.page.get_by_role("link", name="Classroom").press("Enter")
    user.unfold("Paper and files")
    has_values(user, "combobox", {"Paper": "letter"})
    downloads_the_same(user, "JSON", THIRD / "browser-wordfind.json")
    user.page.get_by_role("link", name="Solve a word-find").press("Enter")
    user.sees("Match 2 of 3: OX")
    user.page.get_by_role("link", name="Squares").press("Enter")
    expect(user.field("Near misses", "list")).to_contain_text("BALL AREA LEAD LAD?")
