"""Copies, secret words, named masks, safe filler, paper, large print and books."""

import json
import random
import re
from pathlib import Path

import pytest

import formist
from formist import FormistWarning, InputError, hide, load_puzzle, load_puzzles, save_puzzle
from formist.puzzles.wordfind.making.masks import MASKS, named_mask
from formist.wordlists.quality.blocklists import blocklist_of
from support.clocks import count_looks
from support.paths import ROOT
from support.printed import letters_on, pdf_pages, require_tidy, texts_on, words_on

PETS = ["hamster", "guinea pig", "rabbit", "parrot", "tortoise"]
pytestmark = pytest.mark.filterwarnings("ignore:.*can be read within another")


@pytest.fixture(scope="module")
def vocabulary():
    words = formist.load_lexicon("english", min_score=60)
    return [word.lower() for length in range(4, 11) for word in words.of_length(length)]


@pytest.fixture
def lists(vocabulary, saved):
    names = ["farm_animals", "Fruit", "space", "sea", "trees"]
    texts = ("\n".join(random.Random(name).sample(vocabulary, 20)) for name in names)
    return [saved(text, f"{name}.txt") for name, text in zip(names, texts)]


def letters_of(puzzle):
    return "".join(puzzle.grid.rows).replace("#", "")


def test_copies_differ_and_each_has_a_seed_of_its_own():
    copies = hide(PETS, copies=25, seed=5)
    assert len({copy.placements for copy in copies}) == 25
    assert {(copy.grid.width, *copy.words) for copy in copies} == {(copies[0].grid.width, *PETS)}
    assert hide(PETS, size=copies[3].grid.width, seed=copies[3].seed) == copies[3]


def test_too_few_copies_is_not_called_none_and_not_hidden(cli):
    code, out, err = cli("hide", "cat", "-s", "1x3", "--copies", 3)
    assert (code, out) == (3, "")
    assert "after 2 of 3 copies" in err


@pytest.mark.parametrize("name", ["p.json", "p.jsonl"])
def test_saved_copies_open_whole(cli, name):
    assert cli("hide", *PETS, "--copies", 3, "--seed", 1, "-o", name).code == 0
    assert load_puzzles(name) == hide(PETS, copies=3, seed=1)
    with pytest.raises(InputError, match="holds 3 puzzles"):
        load_puzzle(name)
    assert "holds 3 puzzles" in cli("find", name).err


def test_a_class_set_is_numbered_and_its_keys_come_last(tmp_path):
    copies = hide(PETS, copies=5, title="Pets", seed=1)
    save_puzzle(copies, tmp_path / "p.pdf")
    *sheets, four, fifth = pages = pdf_pages(tmp_path / "p.pdf")
    assert list(map(letters_on, sheets)) == list(map(letters_of, copies))
    assert [words_on(sheet).split()[1] for sheet in sheets] == ["#1", "#2", "#3", "#4", "#5"]
    assert words_on(four) == "Answer key #1 Pets #2 Pets #3 Pets #4 Pets"
    assert letters_on(four) + letters_on(fifth) == "".join(map(letters_of, copies))
    for page in pages:
        require_tidy(page)
    save_puzzle(copies, tmp_path / "p.pdf", no_key=True)
    assert len(pdf_pages(tmp_path / "p.pdf")) == 5


def test_a_key_with_a_page_of_its_own_needs_no_more_room_in_a_set(tmp_path):
    clues = dict.fromkeys(PETS, "A pet")
    copies = hide(PETS, clues=clues, size="33x9", copies=2, seed=1)  # No taller grid fits.
    save_puzzle(copies, tmp_path / "p.pdf", large_print=True)
    pages = [words_on(page) for page in pdf_pages(tmp_path / "p.pdf")]
    assert [re.findall(r"#\d", page) for page in pages] == [["#1"], ["#1"], ["#2"], ["#2"]] * 2


def test_a_secret_word_is_only_on_the_key(cli):
    line = "hide", *PETS, "--secret", "Gold fish", "--secret", "parrot", "--seed", 1
    assert cli(*line).out.split("\n\n")[1].splitlines() == [x for x in PETS if x != "parrot"]
    cli(*line, "-o", "p.json")
    puzzle = load_puzzle("p.json")
    assert puzzle.secrets == {"GOLDFISH", "PARROT"}
    assert "".join(puzzle.grid[at] for at in puzzle.placement("gold fish").cells) == "GOLDFISH"
    assert puzzle.remove("parrot").secrets == {"GOLDFISH"}
    save_puzzle(puzzle, "p.pdf")
    sheet, key = map(words_on, pdf_pages("p.pdf"))
    assert sheet == "Name Secret words: 2 hamster guinea pig rabbit tortoise"
    assert key == "Answer key * Gold fish * parrot"


def test_a_sheet_says_that_there_is_a_message_and_that_words_wrap(tmp_path):
    save_puzzle(hide(PETS, message="Well done", wrap=True), tmp_path / "p.pdf")
    sheet, key = map(words_on, pdf_pages(tmp_path / "p.pdf"))
    assert re.search("over the edges.*spell a message", sheet)
    assert "Well done" in key
    assert "Well done" not in sheet


@pytest.mark.parametrize("name", MASKS)
def test_a_named_mask_has_any_size(name):
    for height, width in (9, 9), (12, 20), (31, 31):
        rows = named_mask(name, height, width).rows
        assert (len(rows), len(rows[0])) == (height, width)
        assert 0.3 < "".join(rows).count(".") / (height * width) < 0.87
        flipped = rows[::-1] if name == "moon" else tuple(row[::-1] for row in rows)
        assert rows == flipped
    for size in None, "15x17":
        puzzle = hide(PETS, mask=name.title(), size=size, seed=1)
        cut = tuple(re.sub("[^#]", ".", row) for row in puzzle.grid.rows)
        assert cut == named_mask(name, puzzle.grid.height, puzzle.grid.width).rows
        assert puzzle.flaws() == []


def test_a_file_wins_over_a_named_mask(cli, saved):
    saved("#...\n....\n", "heart")
    assert len(json.loads(cli("hide", "cat", "--mask", "heart", "-f", "json").out)["rows"]) == 2
    assert "none of circle, cross" in cli("hide", "cat", "--mask", "hart").err


@pytest.mark.parametrize(
    ("words", "language", "stated"),
    [
        (["pasta", "culto", "tapón"], "es", False),
        (["pasta", "culto", "tapa"], "es", True),
        (["кухня", "ручей", "сахар"], "ru", False),
        (["exit", "sea", "bun", "tax"], "en", False),
        (["cône", "pull", "tube"], "fr", False),
    ],
)
def test_filler_is_safe_in_the_language_even_if_it_is_not_stated(words, language, stated):
    rude = {word for word in blocklist_of(language) if len(word) <= 5}
    for seed in range(15):
        grid = hide(words, size=16, seed=seed, language=language if stated else None).grid
        assert list(formist.find(grid, rude, min_length=3)) == []


@pytest.mark.parametrize(
    ("paper", "size"),
    [
        ("6x9in", (432, 648)),
        ("148 × 210 MM", (420, 595)),
        ("8.5x11in", (612, 792)),
        ("A5", (420, 595)),
        ("21x29,7cm", (595, 842)),
    ],
)
def test_paper_sizes(cli, paper, size):
    assert cli("hide", *PETS, "--paper", paper, "-o", "p.pdf").code == 0
    for page in pdf_pages("p.pdf"):
        assert (round(page.mediabox.width), round(page.mediabox.height)) == size
        require_tidy(page)


@pytest.mark.parametrize("paper", ["6x9", "1x9in", "6x900in", "big"])
def test_bad_paper_is_refused(cli, paper):
    code, _, err = cli("hide", "cat", "--paper", paper)
    assert (code, err.split()[1]) == (2, "--paper")


@pytest.mark.parametrize(
    "arguments",
    [
        ["hide", *PETS, "--copies", 2, "--message", "hello", "--secret", "mouse"],
        ["hide", *PETS, "--paper", "6x9in", "--lower-case", "--title", "A long title " * 4],
        ["crisscross", *PETS, "--copies", 3, "--title", "Pets", "--author", "Me"],
        ["crisscross", "-w", ROOT / "docs/examples/space.csv", "--clues"],
    ],
)
def test_large_print_is_large_everywhere(cli, arguments):
    assert cli(*arguments, "--large-print", "--seed", 1, "-o", "p.pdf").code == 0
    for page in pdf_pages("p.pdf"):
        assert min(text.size for text in texts_on(page)) >= 18
        require_tidy(page)


def test_a_crossword_in_large_print_keeps_its_clues(tmp_path):
    puzzle = formist.Crossword.parse(["AB#", "CDE"])
    puzzle = formist.Crossword(puzzle.grid, clues={name: f"Clue {name}" for name in puzzle.slots})
    save_puzzle(puzzle, tmp_path / "p.pdf", large_print=True, language="de")
    sheet, key = pdf_pages(tmp_path / "p.pdf")
    assert words_on(sheet) == "Name WAAGERECHT Clue 1A Clue 3A SENKRECHT Clue 1D Clue 2D"
    assert (letters_on(key), min(text.size for text in texts_on(sheet))) == ("ABCDE", 18)


def test_what_is_advised_for_large_print_works(cli):
    line = "hide", *PETS, "--large-print", "-o", "p.pdf"
    code, _, err = cli(*line, "-s", 20, "--paper", "6x9in")
    paper, size = re.search(r"--paper (\w+), .* -s (\w+)", err).groups()
    assert code == 2
    assert cli(*line, "-s", 20, "--paper", paper).code == 0
    assert cli(*line, "-s", size, "--paper", "6x9in").code == 0


def test_a_book_has_numbered_pages_a_gutter_and_four_keys_to_a_page(lists, tmp_path):
    book = formist.book(lists, paper="6x9in", seed=1)
    book.save(tmp_path / "b.pdf")
    pages = pdf_pages(tmp_path / "b.pdf")
    assert [texts_on(page)[-1].text for page in pages] == list("1234567")
    assert [round(texts_on(page)[-1].middle) for page in pages] == [225, 207] * 3 + [225]
    for path, puzzle, page in zip(lists, book, pages):
        assert letters_on(page) == letters_of(puzzle)
        assert words_on(page).split()[-20:] == path.read_text().split()
    assert words_on(pages[0]).startswith("1. farm animals")
    assert words_on(pages[5]) == "Answer key 1. farm animals 2. Fruit 3. space 4. sea"
    assert "".join(map(letters_on, pages[5:])) == "".join(map(letters_of, book))
    for page in pages:
        require_tidy(page)
        fonts = page["/Resources"]["/Font"].values()
        assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts)
        assert all(x.get("/CA", 1) == 1 for x in page["/Resources"].get("/ExtGState", {}).values())


def test_a_key_in_a_book_marks_its_own_words(lists, tmp_path):
    book = formist.book(lists[:4], seed=2)
    book.save(tmp_path / "b.pdf")
    page = pdf_pages(tmp_path / "b.pdf")[4]
    letters = iter(x for x in texts_on(page) if len(x.text) == 1 and x.text.isalpha())
    ends = [tuple(map(float, x)) for x, op in page.get_contents().operations if op in (b"m", b"l")]
    bands = {(*one, *other) for one, other in zip(ends[::2], ends[1::2])}
    for puzzle in book:
        centres = {
            p: (x.middle, x.y + 0.365 * x.size) for p, x in zip(puzzle.grid.places(), letters)
        }
        for placement in puzzle.placements:
            wanted = *centres[placement.cells[0]], *centres[placement.cells[-1]]
            assert any(band == pytest.approx(wanted, abs=0.1) for band in bands)


def test_a_book_in_large_print_shrinks_its_grids_to_suit_the_page(cli, lists):
    line = "book", *lists, "--paper", "6x9in", "--large-print", "--title", "Rain", "--seed", 1
    assert cli(*line, "-o", "b.pdf").code == 0
    front, back, *pages = pdf_pages("b.pdf")
    assert (words_on(front), texts_on(back), len(pages)) == ("Rain", [], 10)
    for page in pages:
        assert min(text.size for text in texts_on(page)) >= 18
        require_tidy(page)
    code, _, err = cli(*line, "-s", 20, "-o", "b.pdf")
    assert (code, err.splitlines()[-1][:40]) == (2, "formist: farm animals: a grid of 20x20 i")


def test_a_book_names_the_list_at_fault_and_spares_its_inputs(cli, lists, monkeypatch):
    count_looks(monkeypatch, 10_000)
    code, _, err = cli("book", *lists, "-s", 10, "--timeout", 0.5, "-o", "b.pdf")
    assert code in (1, 3)
    assert "farm_animals.txt: " in err
    assert "would be overwritten" in cli("book", *lists, "-o", lists[2]).err
    assert not Path("b.pdf").exists()


def test_a_list_that_runs_on_to_another_page_of_a_book_is_named(vocabulary, tmp_path):
    book = formist.book({"Long": vocabulary[:150], "Short": PETS}, paper="a5", no_key=True, seed=1)
    with pytest.warns(FormistWarning, match="run on to another page: Long;"):
        book.save(tmp_path / "b.pdf")
