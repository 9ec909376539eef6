"""The word-square editor in Chromium, and the word lists that every editor shares."""

import re

import pytest
from playwright.sync_api import expect

from support.web_helpers import SIX_WORDS, Server

pytestmark = pytest.mark.xdist_group("web-squares")


@pytest.fixture
def user(visit):
    user = visit("squares")
    user.field("A word list", "radio").check()
    user.field("Size", "combobox").select_option("4")
    return user


def test_squares_are_counted_drawn_at_random_and_tried(user, saved):
    user.uploads(saved(SIX_WORDS))
    user.sees_heading("2 squares")
    user.press("A random one")
    expect(user.field("Squares found", "list").locator("li")).to_have_text(
        [re.compile("at random"), re.compile("score 50")]
    )
    user.cell(1, 1).press("z")
    user.sees("There is no such square")
    user.cell(1, 1).press("b")
    user.sees("Finished. 1 square")
    assert user.downloads("Download as text").read_text() == "BALL\nAREA\nLEAD\nLADY\n"
    user.press("Try it")
    frame = user.page.frame_locator("dialog iframe")
    frame.get_by_role("gridcell").first.click()
    user.keys.type("ballarealeadlady")
    expect(frame.get_by_role("status")).to_have_text("Solved!")
    assert frame.locator("body").evaluate("() => origin") == "null"
    shown = user.page.locator("dialog iframe").get_attribute("srcdoc")
    assert user.downloads("Download the page").read_text("utf-8") == shown


def test_a_search_of_a_list_stays_on_the_shelf(user):
    user.press("New")
    expect(user.shelf().filter(has_text="4×4 symmetric")).to_have_count(1)


def test_a_name_joins_the_list_and_its_warning_goes_with_it(user, saved):
    user.uploads(saved(SIX_WORDS))
    user.types(1, 1, "qall")
    user.is_warned("typed in the grid and so added: QALL")
    user.press("Clear letters")
    expect(user.warnings).to_have_count(0)
    user.keys.type("zall")
    expect(user.warnings).to_have_text([re.compile("added: ZALL")])
    user.sees(re.compile(r"1 square.*ZALL\s+AREA", re.DOTALL))
    user.types(2, 1, "a")  # This retypes a letter, as its mirror image.
    expect(user.shelf()).to_have_text([re.compile("^4×4 symmetric ZALL")])
    user.page.reload()
    user.is_warned("added: ZALL")
    user.press("Dismiss")
    user.page.reload()
    user.sees_heading("1 square")
    expect(user.warnings).to_have_count(0)


def test_the_lowest_score_is_named_when_it_is_why_there_is_no_square(user, saved):
    user.uploads(saved("area;60\nlead;60\nlady;35\nyard;60\n"))
    user.sets("Lowest score", 50)
    user.types(1, 1, "zall")
    user.sees_heading("There is no such square with a score of 50 or more for each word")
    expect(user.field("With rarer words", "list")).to_contain_text("ZALL AREA LEAD LADY")
    near = user.field("Near misses", "list").locator("li", has_text="LAD?")
    expect(near.locator("mark")).to_have_text([*"LAD?"])
    assert "ZALLAREALEADLADY" in user.prints()[0].replace(" ", "")
    user.press("Set the lowest score to 35")
    user.sees_heading("1 square")
    expect(near).to_have_count(0)


def test_a_failed_search_leaves_a_finished_result(visit):
    with Server() as server:
        user = visit("squares", server.address)
        user.sees("Finished. 2 squares")
    user.press("Search")
    user.sees("The server does not answer")
    user.sees_heading("2 squares")
    expect(user.editor.locator("pre")).to_have_count(2)


def test_a_pasted_table_is_read_and_its_strategies_are_raced(visit):
    user = visit("squares")
    user.field("Words").fill("Word\tNote\nball\tcat\narea\tore\nlead\tweb\nlady\tteb")
    user.sees("Finished. 1 square")
    expect(user.field("Read as", "group")).to_be_visible()
    user.press("Race strategies")
    race = user.field("The race", "table")
    expect(race).to_be_visible(timeout=180_000)
    for name in "backtrack", "csp", "join":
        expect(race.get_by_role("row", name=name).locator(".bar")).to_be_visible()
    user.field("Words").fill(SIX_WORDS)
    user.sees_heading("2 squares")
    expect(race).to_be_hidden()


def test_on_a_phone_messages_and_results_are_on_the_screen(visit):
    user = visit("squares", viewport={"width": 375, "height": 600}, is_mobile=True)
    user.sees("Finished")
    expect(user.status).to_be_in_viewport(ratio=1)
    user.field("Size", "combobox").select_option("4")
    user.types(1, 1, "zall")
    expect(user.warnings).to_be_in_viewport(ratio=1)
    user.press("Search")
    expect(user.editor.locator("pre").first).to_be_in_viewport(ratio=1)
    user.press("Step through")
    expect(user.editor.locator(".story")).to_be_in_viewport(ratio=1)
    assert user.page.evaluate("document.documentElement.scrollWidth") == 375


def test_a_double_square_drops_the_mirrored_column(user):
    user.types(1, 1, "balls")
    assert user.rows() == ["BALL", "A...", "L...", "L..."]
    user.field("Kind", "combobox").select_option("double")
    assert user.rows() == ["BALL", "....", "....", "...."]
    user.types(2, 1, "o")
    user.field("Kind", "combobox").select_option("symmetric")
    expect(user.status).to_contain_text("a double square, under “Kind”, lets them differ")


def test_cubes_and_palindromic_squares_are_found(visit):
    user = visit("squares")
    user.field("Words").fill("aim ice men cry eye net")
    user.field("Kind", "combobox").select_option("cube")
    user.sees_heading("1 cube")
    layers = ["AIM\nICE\nMEN", "ICE\nCRY\nEYE", "MEN\nEYE\nNET"]
    expect(user.editor.locator("pre")).to_have_text(layers)
    assert user.prints()[0].replace(" ", "") == "".join(layers).replace("\n", "")
    user.field("Kind", "combobox").select_option("symmetric")
    user.field("Words").fill("sator arepo tenet opera rotas " + SIX_WORDS)
    user.sees_heading("4 squares")
    user.unfold("More rules")
    user.field("Palindromic", "checkbox").check()
    user.sees_heading("2 squares")
    expect(user.editor.locator("pre")).to_have_text([re.compile("^ROTAS"), re.compile("^SATOR")])


def test_the_trace_shows_the_diagonal_the_prefix_and_the_trie_s_words(visit):
    user = visit("squares")
    user.press("Step through")
    user.sees("The trie has 6 words")
    expect(user.marked("diagonal")).to_have_count(4)
    user.press("Next step")
    user.sees("AREA is a dead end")
    expect(user.marked("dead")).to_have_count(4)
    user.field("Step", "slider").fill("5")
    user.sees("After BALL AREA, row 3 starts LE")
    assert user.rows() == ["BALL", "AREA", "LE..", "LA.."]
    expect(user.marked("prefix")).to_have_count(2)
    expect(user.field("The trie", "list").locator("li")).to_have_text(["LEAD"])
    user.press("Back to the squares")
    user.field("Words").fill("at to " + SIX_WORDS)
    user.press("Step through")
    expect(user.status).to_contain_text("several lengths: choose one with “Size”")


def test_a_search_stops_when_cancelled_or_closed(user, site):
    user.field("Kind", "combobox").select_option("double")
    user.sets("Lowest score", 0)
    with user.page.expect_response(lambda reply: "." * 8 in (reply.request.post_data or "")):
        user.field("Size", "combobox").select_option("8")
    user.press("Stop")
    user.sees("Stopped early: none so far, but some may exist")
    with user.page.expect_response(lambda response: response.ok):
        user.press("Search")
    user.page.close()
    assert site.is_free()


def test_an_upload_s_table_names_what_is_skipped(user, saved):
    user.uploads(saved(SIX_WORDS + "r2d2\n"))
    user.sees("Skipped 1 entry")
    user.page.reload()
    user.unfold("How ")
    user.sees("Skipped 1 entry")


def test_a_list_scored_up_to_ten_is_not_emptied_in_silence(user, saved):
    user.uploads(saved("ball;3\narea;10\nlead;1\nlady;7\n"))
    user.sees_heading("1 square")
    user.sets("Lowest score", 50)
    user.is_warned("“Lowest score” 50 leaves no words: the best scores 10")


def test_no_upload_is_deleted_unasked_or_shares_a_name(user, tmp_path):
    for word in SIX_WORDS.split():
        (path := tmp_path / "mine.txt").write_text(word)
        user.uploads(path)
    user.page.reload()
    uploads = user.field("Word list", "combobox").locator("option", has_text="mine")
    expect(uploads).to_have_text(["mine.txt", *(f"mine.txt ({n})" for n in range(2, 7))])
    user.unfold("How mine.txt")
    user.page.once("dialog", lambda dialog: dialog.accept())
    user.press("Delete upload")
    expect(uploads).to_have_count(5)
    user.page.reload()
    expect(uploads).to_have_count(5)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_leads_to_its_control(user, tmp_path, encoding):
    unmarked = encoding.replace("16", "16-le")  # A byte-order mark needs no choice.
    (path := tmp_path / "mine.txt").write_text(SIX_WORDS + "café\n", unmarked)
    user.chooses("Upload a list…", path)
    user.sees("needs another choice under “Text encoding”")
    user.field("Text encoding", "combobox").select_option(encoding)
    user.sees_heading("2 squares")


def test_a_damaged_spreadsheet_is_named_as_one(user, tmp_path):
    (path := tmp_path / "mine.xlsx").write_bytes(b"PK\x03\x04\x14\x00\x00\x00\x08\x00\xff")
    user.chooses("Upload a list…", path)
    user.sees("Not a spreadsheet that can be read")
