"""Writes crosswords in ipuz."""

import html
import json
from collections.abc import Iterator

from formist.puzzles.crossword.document import (
    HEADINGS,
    Crossword,
    slot_number,
    unprinted_enumerations,
)
from formist.puzzles.crossword.enumerating import without_enumeration
from formist.puzzles.crossword.files.cells import (
    own_letters,
    texts_of,
    utf8,
    with_digraphs_as_rebuses,
)
from formist.puzzles.crossword.files.ipuz import CIRCLE, KIND, LETTERS, VERSION
from formist.text.cells import BLOCK, Place
from formist.text.grid import Grid
from formist.text.styled import as_markup, carried, plain
from formist.text.words import is_word


def dump(crossword: Crossword) -> bytes:
    crossword = with_digraphs_as_rebuses(crossword)
    texts, grid = texts_of(crossword), crossword.grid
    rows = [[(row, column) for column in range(grid.width)] for row in range(grid.height)]
    shown = bool(crossword.enumerations) and not unprinted_enumerations(crossword)
    fields = {
        "version": VERSION,
        "kind": [KIND],
        "title": _markup(crossword.title),
        "author": _markup(crossword.author),
        "copyright": crossword.copyright,
        "notes": _markup(crossword.notes),
        "dimensions": {"width": grid.width, "height": grid.height},
        "puzzle": [[_shown(crossword, p, texts.get(p)) for p in row] for row in rows],
        "solution": [[_value(texts[p]) if p in texts else BLOCK for p in row] for row in rows],
        "showenumerations": shown,
        "clues": {
            title: list(_clue_list(crossword, way, shown)) for title, way in HEADINGS.items()
        },
        LETTERS: [[*place, x] for place, x in own_letters(crossword).items() if len(x) == 1],
    }
    document = {key: value for key, value in fields.items() if value}
    return utf8(json.dumps(document, ensure_ascii=False) + "\n")


def _markup(text: str) -> str:
    return html.escape(text, quote=False).replace("\n", "<br>")


def _shown(crossword: Crossword, place: Place, text: str | None) -> object:
    is_block = crossword.grid[place] == BLOCK
    label = BLOCK if is_block else crossword.numbers.get(place, 0)
    style = dict(CIRCLE) if place in crossword.circles and not is_block else {}
    if sides := _barred_sides(crossword.grid, place):
        style["barred"] = sides
    if place in crossword.shading and not is_block:
        style["color"] = crossword.shading[place].removeprefix("#")
    extras = {"style": style, "value": place in crossword.given and text}
    extras = {key: value for key, value in extras.items() if value}
    return {"cell": label, **extras} if extras else label


def _barred_sides(grid: Grid, place: Place) -> str:
    """A bar is written on the cell before it. If that is a block, the cell after it is used."""
    row, column = place
    above, left, is_cell = (row - 1, column), (row, column - 1), grid[place] != BLOCK
    sides = {
        "T": above in grid.bars_below and grid[above] == BLOCK,
        "R": place in grid.bars_right and is_cell,
        "B": place in grid.bars_below and is_cell,
        "L": left in grid.bars_right and grid[left] == BLOCK,
    }
    return "".join(side for side, barred in sides.items() if barred)


def _value(text: str) -> object:
    """A cell's solution. A rebus of `#`, `0` or `?` is wrapped, or it would read as no letter."""
    if not text:
        return 0
    return text if is_word(text) else {"value": text}


def _clue_list(crossword: Crossword, way: str, shown: bool) -> Iterator[object]:
    """If enumerations are `shown`, a solver's program adds each to its clue again."""
    directions = {way: heading for heading, way in HEADINGS.items()}
    for name, label, runs in crossword.listed_clues(way):
        lengths, extras = crossword.enumerations.get(name), dict[str, object]()
        if lengths:
            extras["enumeration"] = _markup(lengths)
        if lengths and shown:
            (runs,) = carried(runs, [without_enumeration(plain(runs), lengths)])
        if rest := crossword.links.get(name):
            parts = [{"direction": directions[x[-1]], "number": slot_number(x)} for x in rest]
            extras |= {"label": label, "continued": parts}
        number, text = slot_number(name), as_markup(runs).replace("\n", "<br>")
        yield {"number": number, "clue": text, **extras} if extras else (number, text)
