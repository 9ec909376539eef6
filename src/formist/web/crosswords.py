"""Opening, filling and saving crosswords, and what fits their slots."""

import re

import formist
from formist import Crossword, Grid, InputError, Status
from formist.api.fill import FillSearch, suggestions
from formist.api.formats import Holds
from formist.api.grids import unprinted_enumerations
from formist.api.puzzles import parse_crossword, render_puzzle
from formist.api.vocabulary import BLOCK, EMPTY, WILD, Place, is_choice, limits, quoted, warn
from formist.web.fields import Document, Fields, bounded, download
from formist.web.lists import ANY_SCORE, lexicon_for
from formist.web.work import Work

SHOWN_CANDIDATES = 100
LIVE_SECONDS = 1  # This limits the search for obstacles that runs while the user types.
TEXTS = ("title", "author", "copyright", "notes")


def open_file(fields: Fields, _: Work) -> Document:
    crossword = parse_crossword(*fields.file())
    grid = bounded(crossword.grid, limits.FILL_SIDE)
    cells = (tuple(EMPTY if is_choice(c) or c == WILD else c for c in row) for row in grid.cells)
    rows = Grid(tuple(cells)).rows
    if rows != grid.rows:
        warn("the editor has no choices of letters or * cells: they are now empty")
    if unprinted_enumerations(crossword):
        warn("the editor has no enumerations but those in the clues: the others are left out")
    document = {
        "rows": rows,
        **{key: getattr(crossword, key) for key in TEXTS},
        "clues": dict(crossword.clues),
        "circles": [_key(place) for place in sorted(crossword.circles)],
        "rebus": {_key(place): text for place, text in crossword.rebus.items()},
    }
    return {"crossword": document}


def save(fields: Fields, _: Work) -> Document:
    crossword, format = _crossword(fields), fields.format("format", Holds.CROSSWORD)
    data = render_puzzle(crossword, format, paper=fields.get("paper", str, "a4"))
    return download(data, crossword.title, "crossword", format)


def candidates(fields: Fields, work: Work) -> Document:
    search, source = _search(fields, work), lexicon_for(fields, "crossword")
    slot = fields.choice("slot", *search.crossword.slots)
    best, total, alone = suggestions(search, slot, source, SHOWN_CANDIDATES)
    return {"candidates": best, "count": total, "alone": alone}


def obstacles(fields: Fields, work: Work) -> Document:
    found = _search(fields, work).obstacles(LIVE_SECONDS)
    return {"obstacles": [obstacle._asdict() for obstacle in found]}


def fill(fields: Fields, work: Work) -> Document:
    with _search(fields, work) as search:
        fills = list(search)
    impossible = not fills and search.status is Status.FINISHED
    return {
        "fill": fills[0]._asdict() if fills else None,
        "status": search.status,
        "unlisted": search.unlisted,
        "banned": search.banned,
        "stop_reason": search.stop_reason,
        "obstacles": [obstacle._asdict() for obstacle in search.obstacles()] if impossible else [],
    }


def _search(fields: Fields, work: Work) -> FillSearch:
    crossword, lexicon = _crossword(fields), lexicon_for(fields, "crossword")
    seed = fields.optional("seed", int)
    return work.watch(formist.fill(crossword, lexicon, seed=seed, min_score=ANY_SCORE))


def _crossword(request: Fields) -> Crossword:
    fields = request.part("crossword")
    grid = fields.grid("rows", limits.FILL_SIDE)
    title, author, copyright, notes = (fields.get(key, str, "") for key in TEXTS)
    rebus = {_place(key, grid): text for key, text in fields.labels("rebus").items()}
    if not all(0 < len(text) <= limits.WORD_LENGTH for text in rebus.values()):
        raise InputError(f"a rebus has from 1 to {limits.WORD_LENGTH} characters")
    circles = frozenset(_place(key, grid) for key in fields.texts("circles"))
    return Crossword(grid, title, author, copyright, notes, fields.labels("clues"), circles, rebus)


def _key(place: Place) -> str:
    return f"{place[0]},{place[1]}"


def _place(key: str, grid: Grid) -> Place:
    if found := re.fullmatch(r"([0-9]{1,2}),([0-9]{1,2})", key):
        row, column = map(int, found.groups())
        if row < grid.height and column < grid.width and grid[row, column] != BLOCK:
            return row, column
    raise InputError(f"{quoted(key)} is not the row and column of a cell")
