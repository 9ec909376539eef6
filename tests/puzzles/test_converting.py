"""`convert`, the table of clues, and what a crossword's sheets and its review make of its marks."""

import csv
import shutil
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

import formist
from formist import Crossword, FormistWarning, InputError, Run, load_puzzle
from formist.puzzles.crossword.files.slot_clues import read_slot_clues
from support.paths import INPUTS
from support.printed import pdf_pages

FILES = INPUTS / "puzzle-files"
SVG = "{http://www.w3.org/2000/svg}"
LATTICE = Crossword.parse(["CAT", "U#O", "PEP"])
WORDS = ["apple", "pear", "passion fruit", "plum", "grape"]


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def texts_of_pages(path):
    return [" ".join(page.extract_text().split()) for page in pdf_pages(Path(path))]


def svg_texts(path):
    return ["".join(x.itertext()) for x in ElementTree.parse(path).iter(SVG + "text")]


@pytest.mark.parametrize("name", ["repeat.ipuz", "no-solution.ipuz", "italics.ipuz", "mini.xd"])
@pytest.mark.parametrize("suffix", [".ipuz", ".jpz", ".xd"])
def test_nothing_changes(name, suffix):
    formist.convert(FILES / name, "out" + suffix)
    assert load_puzzle("out" + suffix) == load_puzzle(FILES / name)


def test_the_command_takes_a_title_and_writes_clues_as_across_lite_text(cli):
    assert cli("convert", str(FILES / "mini.xd"), "-o", "out.txt", "--title", "New") == (0, "", "")
    assert Path("out.txt").read_text("utf-8").startswith("<ACROSS PUZZLE>")
    assert load_puzzle("out.txt") == replace(load_puzzle(FILES / "mini.xd"), title="New")


@pytest.mark.parametrize(
    ("output", "options", "message"),
    [
        ("in.xd", {}, "same file as the input"),
        ("out.doc", {}, "does not say which format"),
        ("out.puz", {"no_key": True}, "always holds the answers"),
        ("out.html", {"no_key": True}, "always holds the answers"),
        ("out.ipuz", {"large_print": True}, "for a printed sheet"),
        ("out.pdf", {"lower_case": True}, "for a word-find"),
        ("out.svg", {"manuscript": True}, "crossword's PDF"),
    ],
)
def test_what_makes_no_sense_is_refused(output, options, message):
    shutil.copy(FILES / "mini.xd", "in.xd")
    with pytest.raises(InputError, match=message):
        formist.convert("in.xd", output, **options)
    assert [path.name for path in Path().iterdir()] == ["in.xd"]


def test_a_table_of_clues_is_safe_and_comes_back():
    crossword = load_puzzle(FILES / "italics.ipuz")
    clues = {**crossword.clues, "4A": '=HYPERLINK("x"),-1', "5A": ""}
    formist.save_puzzle(replace(crossword, clues=clues, links={"2D": ("3D",)}), "in.ipuz")
    formist.convert("in.ipuz", "clues.csv")
    rows = list(csv.reader(Path("clues.csv").read_text("utf-8-sig").splitlines()))
    assert rows[:4] == [
        ["slot", "answer", "clue"],
        ["1A", "CAT", "Mouser"],
        ["4A", "ORE", "'=HYPERLINK(\"x\"),'-1"],
        ["5A", "WEN", ""],
    ]
    assert rows[5:] == [["2D/3D", "ARETEN", "Were Exist"], ["3D", "TEN", "2³ + 2"]]
    rows[3][2] = "Cyst, of a kind"
    with Path("filled.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    formist.convert("in.ipuz", "out.ipuz", clues="filled.csv")
    after, before = load_puzzle("out.ipuz"), load_puzzle("in.ipuz")
    assert after.clues == {**before.clues, "5A": "Cyst, of a kind"}
    assert after.formatting == crossword.formatting


def test_the_table_of_an_unfilled_grid_comes_back():
    Path("clues.csv").write_text("slot,answer,clue\n1A,...,Pet\n", "utf-8")
    formist.convert(FILES / "no-solution.ipuz", "out.ipuz", clues="clues.csv")
    assert load_puzzle("out.ipuz").clues["1A"] == "Pet"


@pytest.mark.parametrize(
    ("text", "links", "clue"),
    [
        ("Across\n1,2 Summit (3,3)\nDown\n2 See 1 Across", {"1A": ("2D",)}, "Summit (3,3)"),
        ("Across\n1, 3. Summit", {"1A": ("3A",)}, "Summit"),
        ("1A/2D Summit", {"1A": ("2D",)}, "Summit"),
        ("1 across & 2 down: Summit", {"1A": ("2D",)}, "Summit"),
        ("Across\n1,2 kittens\nDown\n2 Summit", {}, "2 kittens"),
        ("1A,2 kittens\n3A,Vigour", {}, "2 kittens"),
        ("Across\n1,000 kittens", {}, "000 kittens"),
    ],
)
@pytest.mark.filterwarnings("ignore:these slots have no clue")
def test_several_numbers_before_a_clue_link_their_slots(text, links, clue):
    given = read_slot_clues(text, "clues")
    assert (given.linked(LATTICE).links, given.for_fill(LATTICE, LATTICE)["1A"]) == (links, clue)


@pytest.mark.parametrize("command", ["fill", "convert"])
@pytest.mark.parametrize("name", ["out.ipuz", "out.jpz", "out.xd"])
def test_the_links_in_a_file_of_clues_are_saved(cli, saved, command, name):
    grid = saved("CAT\nU#O\nPEP\n", "grid.txt")
    clues = saved("Across\n1,2 Feline summit (3,3)\n3 Vigour (3)\nDown\n1 Mug (3)\n2 See 1 Across")
    assert cli(command, grid, "--clues", clues, "-o", name).code == 0
    crossword = load_puzzle(name)
    assert (crossword.links, crossword.clues["1A"]) == ({"1A": ("2D",)}, "Feline summit (3,3)")


def test_a_name_that_ends_in_puz_txt_is_across_lite_text(cli):
    assert cli("fill", FILES / "mini.xd", "-o", "out.puz.txt").code == 0
    assert load_puzzle("out.puz.txt") == load_puzzle(FILES / "mini.xd")


def test_a_saved_word_find_converts():
    puzzle = formist.hide(WORDS, seed=1)
    formist.save_puzzle(puzzle, "in.json")
    with pytest.warns(FormistWarning, match="match no word.*KIWI"):
        formist.convert("in.json", "out.json", title="Fruit", clues={"pear": "Anjou", "kiwi": "?"})
    assert load_puzzle("out.json") == replace(puzzle, title="Fruit", clues={"PEAR": "Anjou"})
    formist.save_puzzle(formist.hide(WORDS, seed=1, copies=3), "set.json")
    formist.convert("set.json", "set.pdf", no_key=True)
    assert len(texts_of_pages("set.pdf")) == 3
    with pytest.raises(InputError, match="--author is for a crossword"):
        formist.convert("in.json", "out.pdf", author="Al")


def test_our_clues_go_only_where_there_are_none(cli):
    formist.save_puzzle(
        formist.hide(WORDS[:2], seed=1, clues={"pear": "Anjou", "apple": "Fuji"}), "in.json"
    )
    Path("in.json").write_text(
        Path("in.json").read_text("utf-8").replace(', "clue": "Fuji"', ""), "utf-8"
    )
    assert "the clues for apple" in cli("convert", "in.json", "--auto-clues", "-o", "out.json").err
    assert load_puzzle("out.json").clues.keys() == {"APPLE", "PEAR"}
    assert load_puzzle("out.json").clues["PEAR"] == "Anjou"
    assert cli("convert", FILES / "mini.cfp", "--auto-clues", "-o", "out.xd").code == 0
    crossword = load_puzzle("out.xd")
    assert (crossword.clues["1A"], crossword.answer("1D")) == ("Mouser", "COW")
    assert crossword.clues["1D"]


def test_a_saved_criss_cross_is_drawn_as_one():
    puzzle = formist.crisscross(WORDS, seed=1)
    for name in "direct.svg", "in.ipuz", "in.json":
        formist.save_puzzle(puzzle, name)
    formist.convert("in.ipuz", "out.svg")
    assert Path("out.svg").read_bytes() == Path("direct.svg").read_bytes()
    formist.convert("in.json", "bare.svg")
    assert "PASSIONFRUIT" in svg_texts("bare.svg")


@pytest.mark.parametrize("large_print", [False, True])
def test_a_solvers_sheet_has_the_marks_and_no_solution(large_print):
    crossword = replace(
        load_puzzle(FILES / "italics.ipuz"),
        shading={(0, 0): "#FFFF00", (0, 1): "#000000"},
        given=frozenset({(1, 1)}),
        links={"1A": ("2D",)},
    )
    formist.save_puzzle(crossword, "in.ipuz")
    formist.convert("in.ipuz", "out.svg", large_print=large_print)
    texts, root = svg_texts("out.svg"), ElementTree.parse("out.svg")
    assert [text for text in texts if len(text) == 1 and text.isalpha()] == ["R"]
    assert {"1,", "2 Down: Mouser"} <= set(texts)
    assert {"#ffff00", "#aaaaaa"} <= {box.get("fill") for box in root.iter(SVG + "rect")}
    spans = {span.text: span.attrib for span in root.iter(SVG + "tspan")}
    assert spans["Mouser"]["font-style"] == "italic"
    assert float(spans["3"]["dy"]) == -float(spans[" + 2"]["dy"]) < 0
    for no_key in False, True:
        formist.convert("in.ipuz", "out.pdf", large_print=large_print, no_key=no_key)
        assert len(texts_of_pages("out.pdf")) == 2 - no_key


def test_a_pdf_raises_a_power_and_slants_italics():
    formist.convert(FILES / "italics.ipuz", "out.pdf", no_key=True)
    drawn = {}
    (page,) = pdf_pages(Path("out.pdf"))
    page.extract_text(visitor_text=lambda text, place, *_: drawn.update({text.strip(): place}))
    assert drawn["Mouser"][2] > 0 == drawn["+ 2"][2]
    assert drawn["3"][5] > drawn["+ 2"][5]


def test_a_manuscript_names_its_author_on_the_first_page_only():
    lines = [f"Line {number}" for number in range(10)]
    options = {"manuscript": True, "contact": lines, "paper": "letter"}
    formist.convert(FILES / "manuscript-15x15.ipuz", "out.pdf", **options)
    first, second, *rest = texts_of_pages("out.pdf")
    assert "(c) Author Name" in first
    assert second.startswith("ACROSS")
    assert not any("Author" in page for page in (second, *rest))


@pytest.mark.parametrize("manuscript", [False, True])
def test_a_clue_that_cannot_be_printed_is_named(manuscript):
    with pytest.raises(InputError, match=r"U\+1F355\) in the clue for 3A"):
        formist.save_puzzle(replace(LATTICE, clues={"3A": "🍕"}), "x.pdf", manuscript=manuscript)


def test_check_takes_linked_slots_together():
    def findings(**clues):
        clues = {"1A": "Feline summit (3,3)", "3A": "Vigour", "1D": "Mug"} | clues
        formatting = {"3A": (Run("Vigour", frozenset({"i"})),)}
        crossword = replace(LATTICE, clues=clues, links={"1A": ("2D",)}, formatting=formatting)
        review = formist.check(crossword, {"cat": 50, "cup": 50, "top": 50, "pep": 50})
        assert review.marks == {"linked": 1, "formatted": 1}
        return [(x.kind, x.slots) for x in review.findings if "clue" in x.kind or "link" in x.kind]

    assert findings() == []
    assert findings(**{"1A": "Feline top (3,3)"}) == [("clue-holds-answer", ("1A",))]
    assert findings(**{"1A": "Feline summit (3)"}) == [("bad-link", ("1A", "2D"))]
    assert findings(**{"2D": "See 3 Across"}) == [("bad-link", ("2D",))]
