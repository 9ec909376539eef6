"""Writes crosswords in .jpz. The XML is not zipped, since some readers take only that."""

from collections.abc import Iterator, Mapping
from itertools import product

from formist.base.errors import listed, warn
from formist.puzzles.crossword.document import DOWN, HEADINGS, Crossword, slot_number
from formist.puzzles.crossword.enumerating import shows_enumerations, without_enumeration
from formist.puzzles.crossword.files import xml
from formist.puzzles.crossword.files.cells import (
    UNFILLED,
    own_letters,
    texts_of,
    with_digraphs_as_rebuses,
)
from formist.puzzles.crossword.files.clues import is_free
from formist.puzzles.crossword.files.jpz import LENGTHS_IN_CLUES, LETTER, METADATA, unindented
from formist.text.cells import Place, name_place
from formist.text.styled import Run, Runs, as_markup, carried, plain
from formist.text.words import is_word

KIND = "a .jpz file"
NAMESPACE = "http://crossword.info/xml/"
DOWN_IDS = 1000  # No grid has this many numbers, so a word's id can show its slot's number.


def dump(crossword: Crossword) -> bytes:
    crossword = with_digraphs_as_rebuses(crossword)
    texts = texts_of(crossword)
    if lost := [place for place, text in texts.items() if text and text.strip() in UNFILLED]:
        places = listed(f"({name_place(place)})" for place in lost)
        warn(f"in a .jpz file, the rebus at {places} reads as an empty cell: write an .ipuz file")
    return xml.encoded("\n".join(_lines(crossword, texts)) + "\n", KIND)


def _lines(crossword: Crossword, texts: Mapping[Place, str]) -> Iterator[str]:
    grid, shown = crossword.grid, shows_enumerations(crossword)
    used = (text for text in texts.values() if len(text) == 1 and is_word(text))
    alphabet = "".join(sorted({*"ABCDEFGHIJKLMNOPQRSTUVWXYZ", *used}))
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield f'<crossword-compiler xmlns="{NAMESPACE}crossword-compiler">'
    yield f'<rectangular-puzzle xmlns="{NAMESPACE}rectangular-puzzle" alphabet="{alphabet}">'
    yield "<metadata>"
    yield from (_text(tag, {}, (Run(getattr(crossword, x)),)) for tag, x in METADATA.items())
    yield "</metadata>"
    yield "<crossword>"
    yield f'<grid width="{grid.width}" height="{grid.height}">'
    yield '<grid-look numbering-scheme="normal"/>'
    for column, row in product(range(grid.width), range(grid.height)):
        yield _cell(crossword, (row, column), texts.get((row, column)))
    yield "</grid>"
    for (row, column), letter in own_letters(crossword).items():
        yield LETTER.format(column + 1, row + 1, letter)
    for name in crossword.slots:
        if not _is_stub(crossword, name):
            first, *rest = (_span(crossword.slots[part]) for part in crossword.linked(name))
            cells = "".join(xml.element("cells", span) for span in rest)
            yield xml.element("word", {"id": _id(name), **first}, markup=cells)
    if shown:
        yield LENGTHS_IN_CLUES
    for heading, way in HEADINGS.items():
        yield f'<clues ordering="normal"><title><b>{heading}</b></title>'
        yield from (_clue(crossword, x, shown) for x in crossword.slots if x.endswith(way))
        yield "</clues>"
    yield from ("</crossword>", "</rectangular-puzzle>", "</crossword-compiler>")


def _cell(crossword: Crossword, place: Place, text: str | None) -> str:
    """Crossword Compiler puts each bar on the cell after it, so other programs look there."""
    (row, column), grid = place, crossword.grid
    is_given = text and place in crossword.given
    attributes = {
        "x": column + 1,
        "y": row + 1,
        "type": text is None and "block",
        "solution": text,
        "number": crossword.numbers.get(place),
        "background-shape": text is not None and place in crossword.circles and "circle",
        "background-color": text is not None and crossword.shading.get(place),
        "solve-state": is_given and text,
        "hint": is_given and "true",
        "left-bar": (row, column - 1) in grid.bars_right and "true",
        "top-bar": (row - 1, column) in grid.bars_below and "true",
        "right-bar": column + 1 == grid.width and place in grid.bars_right and "true",
        "bottom-bar": row + 1 == grid.height and place in grid.bars_below and "true",
    }
    return xml.element("cell", attributes)


def _clue(crossword: Crossword, name: str, shown: bool) -> str:
    """A solver's program adds the enumeration to the clue, so the clue must not have it too."""
    runs, lengths = crossword.clue_runs(name), crossword.enumerations.get(name, "")
    is_stub = _is_stub(crossword, name)
    attributes = {
        "word": _id(crossword.link_starts[name] if is_stub else name),
        "number": ",".join(part[:-1] for part in crossword.linked(name)),
        "format": lengths,
        "is-link": is_stub and "1",
    }
    if shown:
        (runs,) = carried(runs, [without_enumeration(plain(runs), lengths)])
    return _text("clue", attributes, runs)


def _is_stub(crossword: Crossword, name: str) -> bool:
    """Such a slot has no word of its own. Its clue only points to the word that it is part of."""
    return name in crossword.link_starts and is_free(crossword.clues.get(name, ""))


def _id(name: str) -> int:
    return slot_number(name) + DOWN_IDS * name.endswith(DOWN)


def _span(cells: tuple[Place, ...]) -> dict[str, str]:
    y, x = (f"{a + 1}" if a == b else f"{a + 1}-{b + 1}" for a, b in zip(cells[0], cells[-1]))
    return {"x": x, "y": y}


def _text(tag: str, attributes: Mapping[str, object], runs: Runs) -> str:
    attributes = {**attributes, "xml:space": plain(runs) != unindented(plain(runs)) and "preserve"}
    return xml.element(tag, attributes, markup=as_markup(runs).replace("\r", "&#13;"))
