"""The classroom page in Chromium."""

import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

import formist
from formist.wordlists.english.clue_bank import clues_for
from support.web_helpers import MARKUP

pytestmark = pytest.mark.xdist_group("web-classroom")
# Firefox and Safari report an input method's text once more after it is final.
LATE_INPUT = """(cell) => {
    cell.dispatchEvent(new CompositionEvent("compositionstart", {bubbles: true}));
    cell.dispatchEvent(new CompositionEvent("compositionend", {bubbles: true, data: "ж"}));
    cell.dispatchEvent(new InputEvent("input",
        {bubbles: true, data: "ж", inputType: "insertCompositionText"})); }"""


def made(visit, words, **options):
    user = visit("wordfind", **options)
    user.field("Words").fill(words)
    user.unfold("Size, shape")
    user.field("Size").fill("9")
    user.press("Make puzzle")
    user.sees("Hid ")
    return user


def kept(user):
    user.unfold("Paper and files")
    return formist.load_puzzle(user.downloads("JSON"))


@pytest.fixture
def editing(visit, tmp_path):
    formist.save_puzzle(formist.hide(["fudge"], size=10, seed=1), path := tmp_path / "one.json")
    user = visit("wordfind")
    user.unfold("Paper and files")
    user.opens("Open JSON…", path)
    user.field("Edit the grid", "checkbox").check()
    return user


def test_a_word_is_moved_and_turned_and_flaws_show(editing):
    user = editing
    user.cell(5, 5).click()
    user.press("Move to yellow cell")
    user.sees(re.compile(r"↗\srow 5, column 5"))
    user.field("Direction", "combobox").select_option("E")
    user.press("Turn")
    user.sees(re.compile(r"→\srow 5, column 5"))
    expect(user.marked("key")).to_have_count(5)
    user.field("Show the answer key", "checkbox").uncheck()
    expect(user.marked("key")).to_have_count(0)
    flaws = (1, "fudge", "a second time"), (9, "shit", "rude word"), (5, "x", "missing")
    for row, text, flaw in flaws:
        user.types(row, 5, text)
        user.sees(flaw)
    user.keys.press("Control+z")
    expect(user.cell(5, 5)).to_have_value("F")
    user.press("Redo")
    user.sees("FUDGE is missing")
    user.downloads("PDF")
    user.is_warned("This word-find has problems")
    user.press("Undo")
    expect(user.warnings.filter(has_text="has problems")).to_have_count(0)


def test_a_word_at_the_edge_is_turned_all_the_way_round(editing):
    editing.cell(1, 1).click()
    editing.field("Direction", "combobox").select_option("E")
    editing.press("Move to yellow cell")
    for arrow in "→↘↓↙←↖↑↗→":
        expect(editing.field("Hidden words", "listbox")).to_contain_text(arrow)
        editing.press("Turn")


@pytest.mark.parametrize("editor", ["wordfind", "crossword", "squares"])
def test_an_input_method_types_each_letter_once(request, visit, editor):
    user = request.getfixturevalue("editing") if editor == "wordfind" else visit(editor)
    if editor == "squares":
        user.field("Size", "combobox").select_option("6")
    before = user.rows()[0]
    user.cell(1, 1).focus()
    keyboard = user.page.context.new_cdp_session(user.page)
    for drafts, final in (["´"], "é"), (["n", "ni", "に"], "に"):
        for draft in drafts:
            keyboard.send(
                "Input.imeSetComposition", {"text": draft, "selectionStart": 1, "selectionEnd": 1}
            )
        keyboard.send("Input.insertText", {"text": final})
    user.cell(1, 3).evaluate(LATE_INPUT)
    user.keys.type("कि")  # The vowel sign has a key of its own.
    expect(user.cell(1, 4)).to_have_value("कि")
    assert user.rows()[0] == "ÉにЖकि" + before[4:]


def test_a_download_follows_a_changed_form(visit):
    user = made(visit, "cat\ndog")
    user.field("Words").fill("cat\ndog\nhen")
    user.sees("The form has changed")
    assert kept(user).words == ["cat", "dog", "hen"]
    user.is_warned("The form had changed, so the puzzle was made afresh")
    before = kept(user)
    user.field("Words").fill("cat: It purrs\ndog: It barks\nhen: It lays")
    assert (kept(user).grid, kept(user).clues["HEN"]) == (before.grid, "It lays")
    user.field("Title").fill("Farm")  # A title needs no new grid.
    assert (kept(user).grid, kept(user).title) == (before.grid, "Farm")


def test_making_afresh_shelves_a_puzzle_with_edits_or_other_words(visit):
    user = made(visit, "cat\ndog")
    user.press("Make it afresh")
    expect(user.status).to_have_text(re.compile(r"cells\.$"))
    user.field("Words").fill("oak\ncat")
    user.press("Make it afresh")
    user.sees("The earlier puzzle is under")
    user.field("Edit the grid", "checkbox").check()
    user.press("Move anywhere")
    user.sees("Moved CAT")
    user.press("Make it afresh")
    user.sees("The earlier puzzle is under")
    expect(shelf := user.shelf()).to_have_count(3)
    shelf.filter(has_text="cat, dog").press("Enter")
    expect(user.field("Words")).to_have_value("cat\ndog")
    assert kept(user).words == ["cat", "dog"]


@pytest.mark.parametrize("change", ["clues", "title", "kind", "printed"])
def test_making_afresh_shelves_whatever_the_new_puzzle_would_lose(visit, change):
    user = visit("wordfind")
    user.field("Words").fill("cat: It purrs\ntea: A drink")
    user.field("Title").fill("Week 1")
    user.press("Make puzzle")
    user.sees("Hid 2 words")
    {
        "clues": lambda: user.field("Words").fill("cat\ntea"),
        "title": lambda: user.field("Title").fill("Week 2"),
        "kind": user.field("Criss-cross", "radio").check,
        "printed": user.prints,
    }[change]()
    user.press("Make it afresh")
    user.sees("The earlier puzzle is under")
    user.shelf().filter(has_text="Week 1 (word-find)").last.press("Enter")
    assert "It purrs" in user.prints()[0]


def test_a_printed_puzzle_outlasts_undo(visit):
    user = made(visit, "cat\ndog")
    user.field("Title").fill("Pets")
    printed = user.prints()
    user.press("Undo")  # The title goes, and the puzzle stays.
    user.press("Undo")
    user.is_warned("as you printed or downloaded it is under “Shelf…”")
    user.field("Words").fill("oak")
    expect(user.warnings).to_have_count(0)
    user.shelf().filter(has_text="Pets (word-find)").press("Enter")
    assert user.prints() == printed


def test_an_edited_grid_and_its_box_follow_each_other(visit):
    user = made(visit, "Pets\n#,Clue,Word\n1,It purrs,cat\n2,It barks,dog\n3,,emu")
    user.is_warned("have no clue, so the sheet lists the words themselves: emu")
    user.field("Edit the grid", "checkbox").check()
    user.field("Hidden words", "listbox").select_option("EMU")
    user.press("Remove")
    user.sees("Removed EMU")
    user.field("Another word").fill("hen")
    user.field("Its clue").fill("It lays")
    user.press("Add")
    text = "Pets\n#,Clue,Word\n1,It purrs,cat\n2,It barks,dog\n3,It lays,hen"
    expect(user.field("Words")).to_have_value(text)
    expect(user.warnings).to_have_count(0)
    cat, _, hen = kept(user).placements
    user.field("Words").fill(text.replace("It barks,dog", "It hoots,owl").replace("purrs", "hunts"))
    user.sees("Your edited grid takes the changes")
    after = kept(user)
    assert (after.title, after.placements[0], after.placements[2]) == ("Pets", cat, hen)
    assert after.clues == {"CAT": "It hunts", "OWL": "It hoots", "HEN": "It lays"}
    assert not after.flaws()
    user.field("Words").fill("oak\nelm")  # Another list is another puzzle.
    assert kept(user).words == ["oak", "elm"]
    user.is_warned("The earlier puzzle is under")


@pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True, scope="module")
def test_each_kind_is_tried_and_a_criss_cross_takes_our_clues(visit):
    user = made(visit, "planet\ncomet: It has a tail", viewport={"width": 360, "height": 640})
    page = user.page.frame_locator("dialog iframe").locator("body")
    user.press("Try it")
    expect(page).to_contain_text("It has a tail")
    shown = user.page.locator("dialog iframe").get_attribute("srcdoc")
    assert user.downloads("Download the page").read_text("utf-8") == shown
    user.page.get_by_role("dialog").get_by_role("button", name="Close").press("Enter")
    user.field("Criss-cross", "radio").check()
    user.press("Make it afresh")
    user.is_warned("in a word bank: planet")
    user.field("Supply missing clues", "checkbox").check()
    expect(user.warnings).to_have_count(0)
    user.press("Try it")
    expect(page).to_contain_text(clues_for("PLANET")[0])
    expect(page).to_contain_text("It has a tail")
    user.is_warned("Formist supplied the clues for planet")


def test_the_solver_s_files_have_the_matches_on_the_screen(visit):
    user = visit("solver", viewport={"width": 360, "height": 640})
    user.field("Grid").fill("CATS\nOXOA\nWQDG")
    user.field("Words to find").fill("cat, cow")
    user.press("Solve")
    expect(user.editor.get_by_role("grid")).to_be_in_viewport()
    shown = user.downloads("SVG").read_text()
    user.field("Grid").fill("ZZZ\nZZZ")
    user.field("Words to find").fill("ox")
    assert user.downloads("SVG").read_text() == shown
    assert "Z" not in PdfReader(user.downloads("PDF")).pages[0].extract_text()
    user.press("Try it")
    page = user.page.frame_locator("dialog iframe")
    for cell in 0, 2:
        page.get_by_role("gridcell").nth(cell).click()
    expect(page.locator("body")).to_contain_text("1 of 2")


def test_a_title_stays_text_in_an_svg_and_comes_back_from_json(visit):
    user = made(visit, "cat")
    user.field("Title").fill(MARKUP)
    user.unfold("Paper and files")
    assert "&lt;b&gt;&amp;" in user.downloads("SVG").read_text()
    saved = user.downloads("JSON")
    user.field("Title").fill("Another")
    user.opens("Open JSON…", saved)
    expect(user.field("Title")).to_have_value(MARKUP)
    user.field("Words").fill(MARKUP)
    user.press("Make it afresh")
    expect(user.status).to_contain_text(f"'{MARKUP}'")


def test_an_opened_word_find_keeps_its_shape(visit, tmp_path):
    puzzle = formist.hide(["cat"], mask="heart", size=9)
    formist.save_puzzle(puzzle, path := tmp_path / "heart.json")
    user = visit("wordfind")
    user.unfold("Paper and files")
    user.opens("Open JSON…", path)
    user.field("Words").fill("dog")
    assert list(kept(user).grid.places()) == list(puzzle.grid.places())


def test_a_refused_list_still_names_its_lines(visit):
    user = visit("wordfind")
    user.field("Words").fill("r2d2: A robot\nc3po: A robot too")
    user.press("Make puzzle")
    expect(user.status).to_contain_text("no words")
    expect(user.status).to_contain_text("'c3po: A robot too' on line 2")


def test_add_and_remove_change_only_their_own_word_in_the_box(visit):
    user = made(visit, "# Week 3\ncat, dog\nhen")
    before = kept(user)
    user.field("Edit the grid", "checkbox").check()
    user.field("Another word").fill("fox")
    user.press("Add")
    user.sees("Added fox")
    user.button("Remove").dblclick(delay=200)
    user.sees("Removed CAT")
    expect(user.field("Words")).to_have_value("# Week 3\ndog\nhen\nfox")
    after = kept(user)
    assert after.words == ["dog", "hen", "fox"]
    assert after.placements[:2] == before.placements[1:]
    expect(user.button("Remove")).to_be_disabled()


@pytest.mark.parametrize("text", ["1. cat\n2. dog\n3. hen", "cat dog hen", "1) cat 2) dog 3) hen"])
def test_numbered_and_spaced_lists_are_read(visit, text):
    assert kept(made(visit, text)).words == ["cat", "dog", "hen"]


def test_language_shape_secrets_and_large_print_reach_the_sheet(visit, tmp_path):
    user = visit("wordfind")
    user.field("Words").fill("Bär\nKäse")
    for fold in "Language", "Size, shape", "Directions":
        user.unfold(fold)
    user.field("Language", "combobox").select_option(label="German")
    user.field("Fold accents", "checkbox").check()
    user.field("Shape", "combobox").select_option("heart")
    user.field("Size").fill("11")
    user.field("Secret words").fill("Igel")
    user.field("Message").fill("Hallo")
    user.field("Words may wrap", "checkbox").check()
    user.press("Make puzzle")
    user.field("Edit the grid", "checkbox").check()
    user.field("Another word").fill("Öl")
    user.press("Add")
    user.sees("Added Öl")
    puzzle = kept(user)
    assert {placement.word for placement in puzzle.placements} == {"BAER", "KAESE", "IGEL", "OEL"}
    assert (puzzle.secrets, puzzle.language, puzzle.grid[10, 0]) == ({"IGEL"}, "de", "#")
    user.field("Large print", "checkbox").check()
    formist.save_puzzle(puzzle, same := tmp_path / "same.pdf", large_print=True)
    texts = [PdfReader(path).pages[0].extract_text() for path in (user.downloads("PDF"), same)]
    assert texts[0] == texts[1]
    assert all(line in user.prints()[0] for line in texts[0].splitlines()[-4:])


def test_the_browser_prints_one_sheet_to_a_page(visit, tmp_path):
    user = made(visit, "cat\ndog")
    user.unfold("Paper and files")
    user.field("Paper", "combobox").select_option("letter")
    user.sets("Copies", 2)
    assert len(user.prints()) == 3
    user.page.pdf(path=(path := tmp_path / "printed.pdf"), prefer_css_page_size=True)
    pages = PdfReader(path).pages
    assert [(page.mediabox.width, page.mediabox.height) for page in pages] == [(612, 792)] * 3
    assert "#2" in pages[1].extract_text() and "Formist" not in pages[0].extract_text()


def test_an_error_names_its_control_and_no_flag(visit):
    user = made(visit, "cat\ndog\nhen\npig")
    user.field("Size").fill("3")
    user.press("Make it afresh")
    expect(user.status).to_contain_text(re.compile("try “Size” [0-9]"))
    user.field("Size").fill("9")
    user.sets("Copies", 501)
    user.press("Print")
    expect(user.status).to_contain_text("“Copies” must be a whole number from 1 to 500")
    user.sets("Copies", 2.5)
    user.press("Print")
    expect(user.status).to_have_text("“Copies” must be a whole number")


def test_the_preview_says_why_there_is_no_sheet(visit):
    user = made(visit, "cat\ndog")
    user.field("Size").fill("40")
    user.field("Large print", "checkbox").check()
    user.press("Make it afresh")
    expect(user.field("Preview", "group")).to_contain_text(re.compile("“Paper”|“Size”"))


def test_the_page_fits_a_phone(visit):
    user = made(visit, "cat\ndog", viewport={"width": 360, "height": 640})
    expect(user.page.get_by_role("img", name="Page 1")).to_be_in_viewport(ratio=0.5)
    expect(user.button("Print")).to_be_in_viewport()
    user.field("Edit the grid", "checkbox").check()
    for fold in "Language", "Directions", "Paper and files":
        user.unfold(fold)
    user.field("Fill up", "checkbox").check()
    assert user.page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_set_in_large_print_fits_as_its_preview_does_and_numbers_every_page(visit):
    user = visit("wordfind")
    pets = "hamster", "guinea pig", "rabbit", "parrot", "tortoise"
    user.field("Words").fill("\n".join(f"{pet}: A pet" for pet in pets))
    user.unfold("Size, shape")
    user.field("Size").fill("33x9")  # No taller grid fits, and the clues go onto a second page.
    user.press("Make puzzle")
    user.sees("Hid ")
    user.field("Large print", "checkbox").check()
    user.sets("Copies", 2)
    pages = [page.extract_text() for page in PdfReader(user.downloads("PDF")).pages]
    assert [re.findall(r"#\d", page) for page in pages] == [["#1"], ["#1"], ["#2"], ["#2"]] * 2
