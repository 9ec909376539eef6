"""The crossword editor's marks, symmetry, links and suggested clues, and its files."""

import re

import pytest
from playwright.sync_api import expect

import formist
from formist import Crossword, Grid
from formist.text.styled import Run

pytestmark = pytest.mark.xdist_group("web-crossword-marks")
FULL = "CAT\nORE\nWEB\n"


def opened(visit, path):
    user = visit("crossword")
    user.opens("Open a file…", path)
    return user


def downloaded(user, button=".ipuz"):
    user.tab("Files")
    return formist.load_puzzle(user.downloads(button))


def test_symmetry_pairs_blocks_and_bars_and_is_what_check_asks_for(visit):
    user = visit("crossword")
    user.starts_grid(5, 5)
    user.tab("Grid")
    user.field("Symmetry", "combobox").select_option("mirror")
    user.types(1, 1, ".")
    user.types(3, 1, "|")
    user.types(3, 2, "_")
    assert user.rows() == ["#...#", *["....."] * 4]
    grid = downloaded(user).grid
    assert (grid.bars_right, grid.bars_below) == ({(2, 0), (2, 3)}, {(2, 1), (2, 3)})
    user.tab("Check")
    user.sees("2 blocks")
    expect(user.editor.locator(".findings")).not_to_contain_text(re.compile("symmetry|no partner"))
    user.tab("Grid")
    user.field("Symmetry", "combobox").select_option("none")
    user.types(5, 1, ".")
    assert "".join(user.rows()).count("#") == 3
    user.field("Symmetry", "combobox").select_option("half-turn")
    user.tab("Check")
    expect(user.editor.locator(".findings")).to_contain_text("a half turn finds no partner")


def test_a_block_takes_its_cell_s_marks_and_an_unfinished_file_is_named(visit):
    user = visit("crossword")
    user.starts_grid(3, 3)
    user.types(1, 1, "|*!.")
    user.types(1, 1, "|")
    expect(user.status).to_contain_text("A bar goes between two open cells")
    expect(user.marked("bar-right")).to_have_count(0)
    user.types(2, 1, "ore")
    downloaded(user, ".puz")
    user.is_warned("unfinished: it has 4 empty cells, and no clue for 1A, 3A")
    user.types(1, 2, "at")
    expect(user.warnings).to_have_count(0)


def test_shading_given_letters_and_links_are_made_and_saved(visit, saved):
    user = opened(visit, saved(FULL))
    user.cell(2, 1).press("Shift+ArrowRight")
    user.keys.press("*")
    user.types(3, 3, "!")
    user.tab("Clues")
    user.field("1 Across").fill("A pet, and a trap")
    user.unfold("Link slots")
    user.field("1 Across goes on in", "combobox").select_option(label="5 Across: WEB")
    user.press("Link")
    expect(user.field("1 Across, 5 Across: CATWEB")).to_have_value("A pet, and a trap")
    expect(user.field("5 Across")).to_have_attribute("placeholder", "See 1 Across")
    expect(user.marked("linked")).to_have_count(3)
    puzzle = downloaded(user)
    assert (puzzle.shading.keys(), puzzle.given) == ({(1, 0), (1, 1)}, {(2, 2)})
    assert (puzzle.links, puzzle.clues["1A"]) == ({"1A": ("5A",)}, "A pet, and a trap")
    user.types(3, 2, "a")
    user.tab("Clues")
    user.sees("CATWAB (clue written for CATWEB)")
    user.press("Unlink")
    assert not downloaded(user).links


def test_a_file_keeps_its_marks_and_goes_to_the_other_formats(visit, tmp_path):
    grid = Grid.parse(FULL.split())
    given = Crossword(
        grid,
        clues={name: f"Hamlet {name}" for name in Crossword(grid).slots},
        shading={(0, 0): "#102030"},
        given=frozenset({(1, 1)}),
        links={"1A": ("3D",)},
        formatting={"4A": (Run("Hamlet", frozenset("i")),)},
    )
    formist.save_puzzle(given, path := tmp_path / "given.ipuz")
    user = opened(visit, path)
    user.tab("Clues")
    expect(user.editor.locator(".formatted .i")).to_have_text("Hamlet")
    assert downloaded(user) == formist.load_puzzle(path)
    user.unfold("More formats")
    for button in ".xd", "CrossFire", "Across Lite text":
        user.opens("Open a file…", user.downloads(button))
        assert user.rows() == FULL.split()
    assert "Hamlet 4A" in user.downloads("Spreadsheet of clues").read_text("utf-8")


def test_a_text_file_is_opened_in_another_encoding(visit, tmp_path):
    (path := tmp_path / "old.txt").write_bytes("ÉTÉ\n".encode("cp1252"))
    user = visit("crossword")
    user.chooses("Open a file…", path)
    user.field("Text encoding", "combobox").select_option("cp1252")
    user.sees("Opened old.txt")
    assert user.rows() == ["ÉTÉ"]
    expect(user.field("Text encoding", "combobox")).to_have_count(0)


def test_suggested_clues_are_marked_and_never_replace_the_user_s(visit, saved):
    user = opened(visit, saved("CAT\n###\nORE\n###\nWEB\n###\nZZQ\n"))
    ours = user.editor.locator(".clues label", has_text="suggested by Formist")
    user.tab("Clues")
    user.field("1 Across").fill("Mine")
    user.press("Suggest a clue")
    user.sees("Your clue for CAT stays")
    user.field("2 Across").focus()
    user.press("Suggest a clue")
    expect(ours).to_have_count(1)
    user.field("1 Across").focus()
    user.keys.press("End")
    user.types(1, 2, "o")  # The user's clue is now for another answer, and is still the user's.
    user.press("Suggest all missing clues")
    user.sees("Formist has no clue for ZZQ")
    expect(ours).to_have_count(2)
    expect(user.field("1 Across")).to_have_value("Mine")
    user.field("2 Across").fill("Mined")
    expect(ours).to_have_count(1)
    assert downloaded(user).notes.startswith("Formist supplied the clues for 3A (")
