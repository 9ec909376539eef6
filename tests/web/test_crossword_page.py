"""The crossword editor in Chromium."""

import re

import pytest
from playwright.sync_api import expect

import formist
from formist import Crossword, Grid
from support.web_helpers import MARKUP, MINI_WORDS, Server

pytestmark = pytest.mark.xdist_group("web-crossword")
PASTE = """text => { const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    const pasting = new ClipboardEvent("paste", {clipboardData, bubbles: true});
    document.activeElement.dispatchEvent(pasting); }"""


@pytest.fixture
def mini(visit, saved):
    user = visit("crossword")
    user.starts_mini(saved(MINI_WORDS))
    return user


def opened(visit, path):
    user = visit("crossword")
    user.opens("Open a file…", path)
    return user


def test_the_first_screen_has_the_whole_grid_and_the_candidates(visit):
    user = visit("crossword")
    expect(user.button("Use candidate")).to_be_enabled()
    for part in (
        user.cell(15, 15),
        user.field("Candidates", "listbox"),
        user.button("Use candidate"),
    ):
        expect(part).to_be_in_viewport(ratio=1)
    user.page.get_by_role("tab", name="Words").press("ArrowLeft")
    expect(user.field("Title")).to_be_visible()


def test_a_non_word_is_marked_and_has_no_score(mini):
    mini.types(1, 1, "caz")
    mini.sees("CAZ is not in the list")
    expect(mini.marked("unlisted")).to_have_count(3)
    expect(mini.field("Candidates", "listbox")).to_have_text(re.compile(r"^CAT · 60.*"))
    expect(mini.editor).not_to_contain_text("CAZ · ")
    mini.tab("Files")
    mini.downloads(".ipuz")
    mini.is_warned("not in the list: CAZ")
    mini.types(1, 1, "cab")
    expect(mini.marked("weak")).to_have_count(3)
    expect(mini.marked("unlisted")).to_have_count(0)


def test_a_junk_entry_is_named_once_and_again_on_download(visit, saved):
    user = visit("crossword")
    user.starts_mini(saved("cat;20\nore;60\n"))
    user.types(1, 1, "cat")
    user.tab("Check")
    expect(user.page.locator(".findings li", has_text="CAT")).to_have_text(
        ["1A: CAT scores 20, and under 40 is junk"]
    )
    user.tab("Files")
    user.downloads(".ipuz")
    user.is_warned("junk, or unpleasant: CAT")


def test_a_ban_after_keeping_a_fill_spares_the_theme(visit, saved):
    user = visit("crossword")
    user.starts_mini(saved("cat\nore\nweb;60\ncow;60\nare\nteb;60\nden\ncod\nten\n"))
    user.types(1, 1, "cat")
    user.press("Fill")
    user.press("Keep fill")
    assert user.rows() == ["CAT", "ORE", "WEB"]
    user.tab("List")
    user.field("Word to ban").fill("cow")
    user.press("Ban")
    user.sees("The fill around it is new")
    assert user.rows() == ["CAT", "ORE", "DEN"]


def test_a_ban_erases_no_letter_of_another_typed_entry(visit, saved):
    user = opened(visit, saved("CAT\nO..\nW..\n"))
    user.press("Ban this word")
    user.sees("Banned CAT")
    assert user.rows() == ["C..", "O..", "W.."]
    user.tab("Files")
    user.opens("Open a file…", saved("HAT\nORE\nWEB\n"))
    user.tab("Words")
    user.press("Ban this word")
    user.sees("HAT is banned, but typed entries cross all its letters")
    user.is_warned("Banned, but still in the grid: HAT")
    assert user.rows() == ["HAT", "ORE", "WEB"]
    user.types(1, 1, "c")
    expect(user.warnings).to_have_count(0)


def test_a_clue_is_marked_and_not_saved_once_its_answer_changes(mini):
    mini.tab("Clues")
    mini.field("1 Across").fill("Pet")  # The clue comes first, and then its answer.
    mini.types(1, 1, "cat")
    expect(mini.editor.locator(".stale")).to_have_count(0)
    mini.types(1, 1, "cab")
    mini.sees("1 Across: CAB (clue written for CAT)")
    mini.tab("Files")
    assert not formist.load_puzzle(mini.downloads(".ipuz")).clues.get("1A")
    mini.is_warned("written for other answers, and are left out: 1A")
    mini.tab("Clues")
    mini.press("Keep the clue of 1 Across")
    mini.tab("Files")
    assert formist.load_puzzle(mini.downloads(".ipuz")).clues["1A"] == "Pet"


def test_a_clue_outlasts_its_slot(mini):
    mini.types(1, 1, "cat")
    mini.tab("Clues")
    mini.field("1 Across").fill(MARKUP)
    mini.types(1, 1, "#")
    mini.sees(f"The slot of CAT is gone. Its clue was: {MARKUP}")
    mini.press("Give it to the current slot")
    expect(mini.field("1 Across")).to_have_value(MARKUP)
    expect(mini.editor).not_to_contain_text("is gone")


def test_a_symmetric_block_names_the_letter_that_it_covers(mini):
    mini.types(3, 3, "b")
    mini.types(1, 1, ".")
    mini.is_warned("covers the B at row 3, column 3")
    expect(mini.cell(3, 3)).to_have_accessible_name("row 3, column 3, block")


def test_undo_in_a_box_leaves_the_grid_alone(mini):
    mini.types(1, 1, "ca")
    mini.tab("List")
    # Chromium starts a new undo step whenever the page changes, as a reply between keys makes it.
    mini.field("Word to ban").focus()
    mini.keys.insert_text("oops")
    expect(mini.field("Word to ban")).to_have_value("oops")
    mini.keys.press("Control+z")
    expect(mini.field("Word to ban")).to_have_value("")
    assert mini.rows()[0] == "CA."
    mini.cell(1, 3).press("Control+z")
    assert mini.rows()[0] == "C.."


def test_the_status_goes_when_the_grid_changes(mini):
    mini.types(1, 1, "z")
    mini.press("Fill")
    expect(mini.status).to_contain_text("There is no fill")
    mini.types(1, 1, "c")
    expect(mini.status).to_be_empty()


def test_a_word_is_pasted_or_typed_over_another(mini):
    mini.cell(1, 2).focus()
    mini.page.evaluate(PASTE, " c-a t\n")
    assert mini.rows()[0] == "CAT"
    for text, cause in ("horse", "has 5 letters, and there is room for 3"), ("r2d", "not a word"):
        mini.page.evaluate(PASTE, text)
        expect(mini.status).to_contain_text(cause)
    mini.cell(1, 1).dblclick()
    mini.keys.type("cows")
    expect(mini.status).to_contain_text("There is no room for S")
    assert mini.rows() == ["COW", "...", "..."]
    mini.cell(1, 3).click()  # One more click on the same cell does turn.
    mini.keys.type("web")
    assert mini.rows() == ["COW", "..E", "..B"]
    mini.keys.type("7")
    expect(mini.status).to_contain_text("'7' is not a letter")


def test_a_theme_becomes_a_few_grids_to_pick_from(visit):
    user = visit("crossword")
    user.press("Start from theme entries…")
    user.field("Your words").fill("tea party, cake, jam")
    user.field("Size").fill("5")
    user.press("Design grids")
    expect(user.status).to_contain_text("TEAPARTY")
    expect(user.status).not_to_contain_text("TEAPARTYC")
    user.field("Your words").fill("1. tea time")
    user.field("Size").fill("7")
    user.press("Design grids")
    user.sees("Pick a grid")
    expect(user.field("Grid", "button")).to_have_count(4)
    user.field("Grid 1", "button").press("Enter")
    first = user.rows()
    user.press("New")
    user.field("Grid 2", "button").press("Enter")
    assert first != user.rows() and first[3] == user.rows()[3] == "TEATIME"
    assert user.marked("suggested").count() == sum(map(str.isalpha, "".join(user.rows()))) - 7
    user.tab("Files")
    user.field("Title").fill("Tea")
    user.press("New")
    user.field("Grid 3", "button").press("Enter")  # The second grid was edited, and so stays.
    user.press("New")
    user.field("Your words").fill("another")
    user.page.reload()
    expect(shelf := user.shelf()).to_have_count(2)
    shelf.filter(has_text="Tea (7×7)").press("Enter")
    user.tab("Files")
    user.field("Add enumerations", "checkbox").check()
    assert "3,4" in formist.load_puzzle(user.downloads(".ipuz")).enumerations.values()
    user.press("New")
    expect(user.field("Your words")).to_have_value("another")


def test_polishing_improves_a_fill_and_never_spoils_one(mini):
    mini.types(1, 1, "ca")
    mini.press("Polish")
    mini.sees("Polished: weakest entry 50 (the best possible)")
    assert mini.rows()[0] == "CAT"
    mini.press("Polish")
    mini.sees("Polishing found no better fill")


def test_stop_keeps_the_best_of_a_polish(visit, saved):
    user = opened(visit, saved("##....#\n" + ".......\n" + "...#...\n" * 3 + ".......\n#....##\n"))
    user.tab("Grid")
    user.sets("Seconds to polish", 600)
    user.press("Polish")
    expect(user.status).to_contain_text("keeps this")
    user.keys.press("Escape")
    expect(user.status).to_contain_text("Stopped early, with weakest entry")
    assert "." not in "".join(user.rows())
    user.press("Clear fill")
    user.press("Polish")
    expect(user.status).to_contain_text("keeps this")
    user.press("Undo")  # This cancels it, and keeps nothing.
    expect(user.button("Stop")).to_be_disabled()
    expect(user.button("Redo")).to_be_enabled()


def test_a_fill_is_stopped_without_a_verdict(visit):
    user = visit("crossword")
    user.page.route("**/crossword/fill", lambda _: None)  # a fill that never answers
    user.press("Fill")
    user.cell(1, 1).press("Tab")
    expect(user.page.locator(".grid :focus")).to_have_count(0)
    user.keys.press("Escape")
    expect(user.status).to_contain_text("Stopped early")


def test_a_region_is_refilled_and_its_alternatives_flipped(visit, saved):
    user = opened(visit, saved("CAT\nORE\nWEB\n"))
    user.tab("List")
    user.uploads(saved("cat\nore\nweb\ncow\nare\nteb\nden;60\ncod\nten\nyea\ncoy\ntea\n"))
    user.cell(3, 1).focus()
    user.keys.press("Shift+ArrowRight")
    user.keys.press("Shift+ArrowRight")
    expect(user.marked("selected")).to_have_count(3)
    user.press("Refill")
    user.editor.get_by_role("link", name="Refill typed letters too").press("Enter")
    user.keys.press("Space")  # The link has led to the checkbox.
    user.press("Refill")
    seen = []
    for caption in "Alternative 1 of 2", "Alternative 2 of 2", "As it was":
        user.sees(caption)
        seen.append(user.rows())
        user.press("Next")
    assert seen == [["CAT", "ORE", last] for last in ("DEN", "YEA", "WEB")]
    user.press("Next")
    user.press("Undo")  # All the flipping is one step.
    assert user.rows()[2] == "WEB"


def test_a_finding_selects_its_slots(visit, saved):
    user = opened(visit, saved("ORE#\n####\nORES\n"))
    user.tab("Check")
    user.sees("2 words, 5 blocks")
    user.field("1A, 2A: ORE and ORES share ORE", "button").press("Enter")
    expect(user.marked("selected")).to_have_count(7)
    user.types(3, 1, "a")
    expect(user.editor).not_to_contain_text("share ORE")


def test_bars_circles_and_a_rebus_are_made_and_saved(visit):
    user = visit("crossword")
    user.starts_grid(4, 4)
    user.types(1, 2, "|(")
    user.types(2, 2, "_{heart\n")
    expect(user.cell(2, 2)).to_have_value("HEART")
    user.tab("Files")
    puzzle = formist.load_puzzle(user.downloads(".jpz"))
    assert (puzzle.grid.bars_right, puzzle.grid.bars_below) == ({(0, 1), (3, 1)}, {(1, 1), (1, 2)})
    assert (puzzle.circles, puzzle.rebus) == ({(0, 1)}, {(1, 1): "HEART"})
    user.tab("Clues")
    titles = " ".join(user.editor.locator(".clues label").all_inner_texts())
    assert list(map("".join, re.findall(r"(\d+) ([AD])", titles))) == list(puzzle.slots)
    user.tab("Files")
    user.press(".puz")
    expect(user.status).to_contain_text("cannot hold bars: download “.ipuz” or “.jpz”")


@pytest.mark.parametrize("format", [".puz", ".ipuz", ".jpz"])
def test_an_opened_crossword_is_saved_whole(visit, tmp_path, format):
    grid = Grid.parse(["#AT", "OR.", "WE#"] if format == ".puz" else ["#AT", "O|R.", "WE#"])
    clues = {name: f"{name} {MARKUP}" for name in Crossword(grid).slots}
    lengths = {} if format == ".puz" else {"1A": "1,1"}
    marks = frozenset({(0, 1)}), {(1, 1): "RED"}
    given = Crossword(grid, "T", "A", "C", "N", clues, *marks, lengths)
    formist.save_puzzle(given, path := tmp_path / f"given{format}")
    user = opened(visit, path)
    user.tab("Files")
    assert formist.load_puzzle(user.downloads(format)) == given


def test_a_rebus_without_letters_says_what_a_fill_takes_it_for(mini):
    mini.types(1, 1, "c")
    mini.types(1, 1, "{♥\nat")
    mini.is_warned("takes the rebus ♥ for C")
    assert mini.rows()[0] == "♥AT"


def test_words_are_looked_up(mini):
    mini.tab("Look up")
    found = mini.field("Words found", "listbox").locator("option")
    for label, query, words in [
        ("Regular expression", "^.E", ["BEB", "TEB", "WEB"]),
        ("Anagram", "era", ["ARE"]),
        ("Pattern", "CA.", ["CAT", "CAB"]),
    ]:
        mini.field(label).fill(query)
        mini.keys.press("Enter")
        expect(found).to_have_text([re.compile(f"^{word} ") for word in words])
        mini.field(label).fill("")
    mini.press("Put it in the slot")
    assert mini.rows()[0] == "CAT"
    mini.field("Regular expression").fill("(")
    mini.press("Look up")
    expect(mini.status).to_contain_text("“Regular expression” '('")


def test_words_are_rescored_and_banned_in_a_personal_list(visit, saved):
    with Server() as server:
        user = visit("crossword", server.address)
        user.starts_mini(saved(MINI_WORDS))
        user.types(1, 1, "ca")
        candidates = user.field("Candidates", "listbox").locator("option")
        expect(candidates).to_have_text(["CAT · 60 ✓", "CAB · 40 ✓"])
        user.unfold("Rescore")
        user.field("Word to rescore").fill("cab")
        user.sets("New score", 75)
        user.press("Rescore")
        expect(candidates).to_have_text(["CAB · 75 ✓", "CAT · 60 ✓"])
        user.press("Undo")  # This takes a letter back, and not the list.
        user.types(1, 2, "a")
        assert user.editor.locator('[name="personal"]').input_value() == "my-scores"
        user.field("Word to rescore").fill("cat")
        user.press("Ban for good")
        expect(candidates).to_have_text(["CAB · 75 ✓"])
        assert formist.export_list("my-scores").split() == ["CAB;75", "CAT;-1"]
        for word in "cat", "cab":
            user.field("Word to rescore").fill(word)
            user.press("Forget my score")
            user.sees(f"{word.upper()} is no longer in your list")
        expect(candidates).to_have_text(["CAT · 60 ✓", "CAB · 40 ✓"])
        user.tab("List")
        expect(user.field("Word list", "combobox")).to_contain_text("my-scores (personal)")
