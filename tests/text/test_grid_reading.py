import json
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from formist import Crossword, Grid
from formist.puzzles.crossword.files import ipuz_writing, puz
from formist.puzzles.crossword.files import text as crossword_text
from formist.text.grid_files.reading import parse_grid, parse_word_find
from support.reader_rules_grids import (
    crossword_text_fault,
    grid_fault,
    heard,
    ipuz_fault,
    puz_fault,
    round_trip_fault,
    shape_fault,
)

CELLS = [*"ABÉЖ..#*", "कि", "क्", "ष", "AEI"]
STRAYS = [*"|-,;\t\n 7xß", "---\n", ",,\n", "\nMy title\n", "\n\n", "1 2\n", "=", ":", "#"]
texts = st.text("ab <>&;\n’Ωé", max_size=8)
words = st.text("qzjx", min_size=4, max_size=8)


@st.composite
def grids(draw, least=1):
    width = draw(st.integers(least, 4))
    row = st.tuples(*[st.sampled_from(CELLS)] * width)
    return Grid(tuple(draw(st.lists(row, min_size=least, max_size=4))))


@st.composite
def crosswords(draw, barred=False):
    bars = st.frozensets(st.tuples(*[st.integers(0, 3)] * 2), max_size=8 * barred)
    bare = Crossword(
        Grid(draw(grids()).cells, draw(bars), draw(bars)),
        *draw(st.tuples(texts, texts, texts, texts)),
    )
    cells = st.sampled_from([(0, 0), *bare.grid.places()])
    return replace(
        bare,
        clues={name: text for name in bare.slots if (text := draw(texts | words))},
        circles=draw(st.frozensets(cells)),
        rebus=draw(
            st.dictionaries(cells, st.sampled_from(["7", "1", "HEART", "किता"]), max_size=2)
        ),
    )


def table(grid, separator):
    return [separator.join(str(Grid(((cell,),))) for cell in row) for row in grid.cells]


def spoiled(text, data):
    for stray in data.draw(st.lists(st.sampled_from(STRAYS), max_size=2)):
        at = data.draw(st.integers(0, len(text)))
        text = text[:at] + stray + text[at:]
    return text


@given(grids(), st.sampled_from([" ", ",", ";", "\t", "|", " | "]), st.booleans())
def test_a_grid_is_read_whatever_parts_its_cells(grid, separator, numbered):
    rows = table(grid, separator)
    if numbered and grid.height > 1:
        rows = [f"{number}{separator}{row}" for number, row in enumerate(rows, 1)]
    assert parse_grid("\n".join(rows), "grid") == grid
    assert parse_word_find("\n".join(rows), "grid") == (grid, "")
    assert parse_grid(str(grid), "grid") == Grid.parse(grid.rows) == grid


@given(grids(), st.sampled_from(["", " ", ",", "|"]), st.booleans(), st.data())
def test_nothing_in_a_grid_is_dropped_in_silence(grid, separator, word_find, data):
    assert grid_fault(spoiled("\n".join(table(grid, separator)), data), word_find) is None


@given(grids(least=3), st.sampled_from(",;\t"), st.booleans(), st.data())
def test_a_row_of_blanks_or_dashes_never_vanishes(grid, separator, dashes, data):
    rows, at = table(grid, separator), data.draw(st.integers(0, grid.height - 1))
    rows[at] = "-" * grid.width if dashes else separator * (grid.width - 1)
    assert f"line {at + 1}" in heard(parse_grid, "\n".join(rows), "grid")[1]


@given(
    st.lists(st.sampled_from(["1,2,3", "a b c:x.txt", "3;4 # note", "2=é", "a=[XY]"])), st.data()
)
def test_nothing_in_a_shape_is_dropped_in_silence(lines, data):
    assert shape_fault(spoiled("\n".join(lines), data)) is None


@given(crosswords(barred=True), st.data())
def test_nothing_in_a_marked_grid_is_dropped_in_silence(crossword, data):
    assert crossword_text_fault(spoiled(heard(crossword_text.dump, crossword)[0], data)) is None


@given(crosswords() | crosswords(barred=True))
def test_every_format_reads_back_what_it_writes(crossword):
    assert round_trip_fault(crossword) is None


@given(crosswords(), words, st.data())
def test_nothing_in_a_puz_is_dropped_in_silence(crossword, word, data):
    whole = heard(puz.dump, crossword)[0]
    at = data.draw(st.sampled_from([0, len(whole)]) | st.integers(0x34, len(whole)))
    assert puz_fault(whole[:at] + word.encode() + whole[at:]) is None


@given(crosswords(), words, st.data())
def test_nothing_in_an_ipuz_is_dropped_in_silence(crossword, word, data):
    document = json.loads(heard(ipuz_writing.dump, crossword)[0])
    document["puzzle"][0][0] = cell = {"cell": int(bool(crossword.numbers.get((0, 0))))}
    document["solution"][0][0] = solution = {"value": "A"}
    document["clues"]["Across"][:1] = [clue := {"number": 1, "clue": "Text"}]
    for record in (document, document["dimensions"], cell, solution, clue):
        record[key := data.draw(st.sampled_from(["hint", "answer", "enumeration"]))] = word
        assert ipuz_fault(json.dumps(document)) is None
        del record[key]
