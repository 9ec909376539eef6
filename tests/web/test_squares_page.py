"""The word-square editor in Chromium, and the word lists that every editor shares."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.xdist_group("web-squares")
SIX = "area\nball\ndear\nlady\nlead\nyard\n"


@pytest.fixture
def user(visit):
    user = visit("squares")
    user.field("A word list", "radio").check()
    user.field("Size", "combobox").select_option("4")
    return user


def test_squares_are_ranked_and_counted(user, saved):
    user.uploads(saved(SIX))
    user.sees_heading("2 squares")
    user.cell(1, 1).press("z")
    user.sees("There is no such square")
    user.cell(1, 1).press("b")
    user.sees(re.compile(r"1 square\s+The best of all"))
    assert user.downloads("Download as text").read_text() == "BALL\nAREA\nLEAD\nLADY\n"


def test_a_search_of_a_list_stays_on_the_shelf(user):
    user.press("New")
    expect(user.shelf().filter(has_text="4×4 symmetric")).to_have_count(1)


def test_a_name_in_the_first_row_joins_the_list(user, saved):
    user.uploads(saved(SIX))
    user.types(1, 1, "zall")
    user.is_warned("typed in the grid and so added: ZALL")
    user.sees(re.compile(r"1 square\s+The best of all.*ZALL\s+AREA", re.DOTALL))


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
    user.field("Words").fill("sator arepo tenet opera rotas " + SIX)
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
    user.field("Words").fill("at to " + SIX)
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
    user.uploads(saved(SIX + "r2d2\n"))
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
    for word in SIX.split():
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
    (path := tmp_path / "mine.txt").write_text(SIX + "café\n", unmarked)
    user.chooses("Upload a list…", path)
    user.sees("needs another choice under “Text encoding”")
    user.field("Text encoding", "combobox").select_option(encoding)
    user.sees_heading("2 squares")


def test_a_damaged_spreadsheet_is_named_as_one(user, tmp_path):
    (path := tmp_path / "mine.xlsx").write_bytes(b"PK\x03\x04\x14\x00\x00\x00\x08\x00\xff")
    user.chooses("Upload a list…", path)
    user.sees("Not a spreadsheet that can be read")
