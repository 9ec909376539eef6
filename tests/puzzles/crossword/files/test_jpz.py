"""Crossword Compiler's XML."""

import zipfile
from dataclasses import replace
from random import Random

import pytest

import formist
from formist import Crossword, FormistWarning, Grid, InputError, Run
from formist.puzzles.crossword.files import jpz, jpz_writing
from support.independent_reader import needs_reader, read_independently
from support.reader_rules_jpz import SAMPLE, SAMPLES, content_of, jpz_fault, zipped

TEXTS = ["Pet", "<b>R&B</b> &amp;", 'It’s "so" ]]>', "Ж किताब 😀", "a\nb"]
AWKWARD = [*TEXTS, " edge ", "a\r\n  b\t", jpz.LENGTHS_IN_CLUES]


def read(old="", new=""):
    assert old in SAMPLE
    return jpz.parse(SAMPLE.replace(old, new).encode(), "farm.jpz")


def random_crossword(seed, texts):
    rng = Random(seed)
    height, width = rng.randint(3, 6), rng.randint(3, 6)
    grid = Grid.parse("".join(rng.choices("ABÉЖ.#", k=width)) for _ in range(height))
    places = list(grid.places())
    right, below, circles, rebus = (frozenset(rng.sample(places, 2)) for _ in range(4))
    bare = Crossword(replace(grid, bars_right=right, bars_below=below))
    return Crossword(
        bare.grid,
        *rng.choices(texts, k=4),
        clues={name: rng.choice(texts) for name in bare.slots},
        circles=circles,
        rebus={place: rng.choice(["ANT", "7", '<&">']) for place in rebus},
        enumerations={name: rng.choice(["1,2", "1-1"]) for name in list(bare.slots)[::2]},
    )


def test_a_file_is_read_whole():
    crossword = read()
    answers = {name: crossword.answer(name) for name in crossword.slots}
    assert answers == {"1A": "CATEN", "3A": "O.", "1D": "COW", "2D": "A."}
    assert (crossword.grid.bars_right, crossword.grid.bars_below) == ({(1, 1)}, {(0, 2)})
    assert (crossword.circles, crossword.rebus) == ({(1, 0)}, {(0, 2): "TEN"})
    assert crossword.clues == {"1A": "Pets & more", "3A": "Beast", "1D": "It’s always mooing"}
    assert crossword.enumerations == {"1A": "3-2", "1D": "1,2"}
    assert (crossword.title, crossword.author) == ("Farm", "Zoë Smith")
    assert crossword.notes == "First\nSecond\nSolve it"


@pytest.mark.parametrize("data", SAMPLES, ids=["plain", "zipped"])
@pytest.mark.parametrize("name", ["farm.jpz", "farm.xml"])
def test_a_file_is_recognised_under_any_name(saved, data, name):
    assert formist.load_puzzle(saved(data, name)) == read()
    assert jpz_fault(data) is None


@pytest.mark.parametrize("encoding", ["windows-1252", "UTF-16", "GB18030"])
def test_the_declared_encoding_is_used(saved, encoding):
    data = SAMPLE.replace("UTF-8", encoding).encode(encoding)
    assert formist.load_puzzle(saved(data, "farm.jpz")) == read()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("crossword-compiler-applet", "crossword-compiler"),
        ("<clue word=", "<clue xmlns:w="),
        ('<word id="2" x="1-2" y="2"/>', '<c:word xmlns:c="c" id="2" x="1-2" y="2"/>'),
        ('<cell x="2" y="2"/>', '<cell x="2" y="2" solution="?" right-bar="1" top-bar="false"/>'),
    ],
)
def test_other_ways_to_say_the_same(old, new):
    assert read(old, new) == read()


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ('type="block"', 'type="void"', "void cells"),
        ('<cell x="2-3" y="3" type="block"/>', "", "omitted cells"),
        ('solution="W"', 'solution="W" solve-state="X"', "the solver's letters"),
        ('solution="W"', 'solution="W" background-color="plaid"', "background-color"),
        ('"circle"', '"diamond"', "diamond"),
        ("<span>Beast</span>", "<big>Beast</big>", "HTML formatting"),
        ('number="2"', 'number="9"', "its own numbering"),
        ('id="4" x="2" y="1-2"', 'id="4" x="2" y="2-1"', "words that do not run"),
        ('<word id="4" x="2" y="1-2"/>', "", "no word at 2D"),
        ('word="2"', 'word="1"', "for one twice: '3 Across'"),
        ('word="2"', 'word="2" citation="An ox"', "citation"),
        ("<creator>", "<editor>Al</editor><creator>", "editor"),
        ("<completion/>", "<completion>Well done</completion>", "solver who finishes"),
        ("cat-en", "dog", "the answer 'dog'"),
    ],
)
def test_what_cannot_be_held_is_named(old, new, named):
    with pytest.warns(FormistWarning) as said:
        assert read(old, new).answer("1D") == "COW"
    assert named in " ".join(str(warning.message) for warning in said)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("crossword>", "sudoku>", "its kind is 'sudoku'"),
        ('width="3"', 'width="99999"', "1 to 60 cells"),
        ('x="2-3"', 'x="2-999999"', "no cell or line"),
        ('x="2-3"', 'x="1-3"', "row 3, column 1 twice"),
        ('x="2-3"', 'x="two"', "not a number"),
        ("</grid>", "", "line 21 is not XML"),
        ("UTF-8", "klingon", "'klingon'"),
        ("UTF-8", "ascii", "encoding that it declares"),
        ("?>", '?><!DOCTYPE a [<!ENTITY b "bb">]>', "DOCTYPE"),
        ("Beast", "<b>" * 60, "50 deep"),
        ("Beast", "<b/>" * 50_000, "50,000 XML elements"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_xml_is_refused(old, new, cause):
    with pytest.raises(InputError, match=f"^farm.jpz: .*{cause}"):
        read(old, new)


def test_bad_archives_are_refused():
    for cause, data in {
        "limit of 10 MB": zipped({"a.xml": " " * 11_000_000}),
        "has 2 files": zipped({"a.xml": SAMPLE, "b.xml": SAMPLE}),
        "other than Deflate": zipped({"a.xml": SAMPLE}, zipfile.ZIP_BZIP2),
        "damaged zip": SAMPLES[1][:-30],
    }.items():
        with pytest.raises(InputError, match=cause):
            jpz.parse(data, "a.jpz")


def test_what_is_written_reads_back():
    for seed in range(40):
        crossword = random_crossword(seed, AWKWARD)
        assert content_of(jpz.parse(jpz_writing.dump(crossword), "x")) == content_of(crossword)


def test_a_solver_is_not_shown_an_enumeration_twice():
    crossword = Crossword(Grid.parse(["AB"]), clues={"1A": "X (1,1)"}, enumerations={"1A": "1,1"})
    data = jpz_writing.dump(crossword)
    assert b'format="1,1">X</clue>' in data
    assert jpz.parse(data, "x") == crossword


def test_characters_that_xml_bars_are_spelled_out_and_named():
    with pytest.warns(FormistWarning, match=r"cannot hold '\\x07'"):
        data = jpz_writing.dump(Crossword(Grid.parse(["AB"]), title="a\ab"))
    assert jpz.parse(data, "x").title == r"a\x07b"


@needs_reader
def test_an_independent_reader_sees_the_same():
    crosswords = [random_crossword(seed, TEXTS) for seed in range(12)]
    files = [jpz_writing.dump(crossword) for crossword in crosswords]
    for crossword, seen in zip(crosswords, read_independently(".jpz", files), strict=True):
        cells = {(x["y"] - 1, x["x"] - 1): x for row in seen["grid"] for x in row}

        def marked(key, down=0, across=0, cells=cells):
            return {(row - down, column - across) for (row, column), x in cells.items() if x[key]}

        # This reader gives a word's id in place of its clue's number.
        clues = {
            f"{int(clue['number']) % jpz_writing.DOWN_IDS}{way[0].upper()}": clue
            for way in ("across", "down")
            for clue in seen[way]
        }
        bars = (
            marked("barLeft", 0, 1) | marked("barRight"),
            marked("barTop", 1) | marked("barBottom"),
        )
        assert content_of(crossword) == (
            {place: x.get("solution", ".") for place, x in cells.items() if x["type"] != "block"},
            (seen["height"], seen["width"], *bars, marked("isCircled"), {}, set(), {}),
            tuple(seen["metadata"][key] for key in jpz.METADATA),
            {name: (Run(clue["text"]),) for name, clue in clues.items()},
            {name: clue["format"] for name, clue in clues.items() if "format" in clue},
        )
        assert {p: x["number"] for p, x in cells.items() if "number" in x} == crossword.numbers
