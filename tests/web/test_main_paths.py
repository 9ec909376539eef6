"""Each user's job, from the empty page to a printed sheet, in Chromium and in Firefox."""

import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

import formist
from support.independent_reader import needs_reader, read_independently
from support.web_helpers import MARKUP, MINI_WORDS

pytestmark = [
    pytest.mark.xdist_group("web-main-paths"),
    pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True, scope="module"),
]


def test_a_teacher_prints_a_class_set_of_word_finds(visit):
    user = visit("wordfind")
    user.field("Words").fill(f"1. ice cream: It melts\n2. waffle: {MARKUP} grid\n3. fudge: So soft")
    user.field("Title").fill(MARKUP)
    user.press("Make puzzle")
    user.sees("Hid 3 words")
    expect(user.page.get_by_role("img", name="Page 1 of 2")).to_contain_text(f"{MARKUP} grid")
    user.sets("Copies", 3)
    *sheets, keys = user.prints()
    assert len(set(sheets)) == 3
    assert all("It melts" in sheet and "ice cream" not in sheet for sheet in sheets)
    assert keys.count("ice cream") == 3
    user.page.reload()
    assert user.prints() == [*sheets, keys]
    pdf = PdfReader(user.downloads("PDF"))
    assert len(pdf.pages) == 4
    assert MARKUP in pdf.pages[0].extract_text()


@needs_reader
def test_a_teacher_makes_a_criss_cross(visit):
    user = visit("wordfind")
    user.field("Criss-cross", "radio").check()
    user.field("Words").fill("Word\tClue\nplanet\tMars is one\ncomet\tIt has a tail, or two\nmoon")
    user.press("Make puzzle")
    user.sees("Crossed 3 words")
    user.is_warned("in a word bank: moon")
    sheet, key = user.prints()
    assert "It has a tail, or two" in sheet and "moon" in sheet and "comet" not in sheet
    assert "comet" in key
    user.unfold("Paper and files")
    [read] = read_independently(".ipuz", [user.downloads(".ipuz").read_bytes()])
    assert "Mars is one" in str(read["clues"])


@needs_reader
def test_a_constructor_fills_clues_and_sends_a_crossword(visit, saved):
    user = visit("crossword")
    user.starts_mini(saved(MINI_WORDS))
    user.types(1, 1, "z")
    user.sees("No word fits 1A, Z..")
    expect(user.marked("dead")).to_have_count(5)
    user.press("Fill")
    user.sees("There is no fill")
    user.types(1, 1, "ca")
    user.sees(re.compile(r"CAT · 60\D*CAB · 40"))
    user.press("Fill")
    user.sees("Filled")
    user.press("Ban this word")
    user.sees("The fill around it is new")
    assert user.rows() == ["CAB", "ORE", "WEB"]
    user.tab("Clues")
    user.field("1 Across").fill(MARKUP)
    user.field("5 Across").fill("A spider spins it")
    user.tab("Files")
    user.field("Title").fill(MARKUP)
    user.page.reload()
    user.tab("Files")
    for suffix in ".puz", ".ipuz", ".jpz":
        puzzle = formist.load_puzzle(path := user.downloads(suffix))
        assert puzzle.grid.rows == ("CAB", "ORE", "WEB")
        assert puzzle.title == puzzle.clues["1A"] == MARKUP
        [read] = read_independently(suffix, [path.read_bytes()])
        assert "A spider spins it" in str(read)
    user.field("Address for the manuscript").fill("1 Example Street")
    text = "".join(page.extract_text() for page in PdfReader(user.downloads("Manuscript")).pages)
    assert "1 Example Street" in text and "CAB" in text
    puzzle_page, solution_page = user.prints()
    assert MARKUP in puzzle_page and "C" not in puzzle_page.replace("ACROSS", "")
    assert "C" in solution_page


def test_the_readme_s_squares_are_there_at_once(visit):
    user = visit("squares")
    expect(user.field("Words")).to_have_value(re.compile(r"AREA BALL DEAR\sLADY LEAD YARD"))
    user.sees_heading("2 squares")
    both = "BALL\nAREA\nLEAD\nLADY\n\nLADY\nAREA\nDEAR\nYARD\n"
    assert user.downloads("Download as text").read_text() == both
    assert user.prints()[0].replace(" ", "") == both.replace("\n", "")
    user.field("Words").fill("1. ball, 2. area, 3. lead, 4. lady")
    user.sees_heading("1 square")
    user.press("Try it")
    expect(user.page.frame_locator("dialog iframe").get_by_role("gridcell")).to_have_count(16)
    user.press("Close")
    user.press("Step through")
    user.press("Next square")
    user.sees("LADY completes BALL AREA LEAD LADY")


def test_a_solver_steps_through_the_matches(visit):
    user = visit("solver")
    user.field("Grid").fill("CATS\nOXOA\nWQDG")
    user.field("Words to find").fill("1) cat 2) ox 3) yak")
    user.press("Solve")
    user.sees("Match 1 of 3: CAT")
    user.sees("Not found: YAK")
    user.press("Next")
    user.sees("Match 2 of 3: OX")
    expect(user.marked("slot")).to_have_count(2)
    assert "CATSOXOAWQDG" in user.prints()[0].replace(" ", "")
    user.field("Words to find").fill("cat")
    user.sees("The form has changed")


def test_a_second_tab_destroys_nothing(visit):
    first = visit("crossword")
    first.starts_grid(2, 5)
    first.keys.type("alpha")
    second = visit("crossword")
    assert second.rows()[0] == "ALPHA"
    second.types(1, 1, "omega")
    second.is_warned("Another tab has this work too")
    first.types(2, 1, "first")
    for user, rows in (first, ["ALPHA", "FIRST"]), (second, ["OMEGA", "....."]):
        user.page.reload()
        expect(user.cell(1, 1)).to_be_visible()
        assert user.rows() == rows
    first.types(2, 1, "later")
    expect(first.warnings).to_have_count(0)
    expect(first.shelf()).to_have_text([re.compile("^ALPHA"), re.compile("^OMEGA")])
