"""A crossword as it travels in a request, a reply or a file."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

from msgspec import Meta, Struct, field

from formist import Crossword, Grid, InputError
from formist.base import limits
from formist.base.errors import quoted, warn
from formist.puzzles.crossword.editing import with_enumerations
from formist.puzzles.crossword.files.reading import parse_crossword, read_crossword
from formist.puzzles.crossword.formats import crossword_formats
from formist.text.cells import BLOCK, EMPTY, WILD, Place, is_choice
from formist.text.decoding import Decoding
from formist.text.styled import flattened
from formist.web.action import Action
from formist.web.downloads import download, format_in, sheet_in
from formist.web.routes.word_table import require_plain_text
from formist.web.schema import Document, Request, grid_of
from formist.web.work import Work
from formist.wordlists.reading.typed import without_markers

TEXTS = ("title", "author", "copyright", "notes")
NOT_EDITED = {
    "shading": "shading",
    "given": "given letters",
    "links": "the links between clues",
    "formatting": "the formatting of clues",
}

Rebus = Annotated[str, Meta(min_length=1, max_length=limits.WORD_LENGTH)]


class CrosswordFields(Struct):
    """Each place is written as "row,column"."""

    rows: list[str] = field(default_factory=list)
    title: str = ""
    author: str = ""
    copyright: str = ""
    notes: str = ""
    clues: dict[str, str] = {}
    enumerations: dict[str, str] = {}
    circles: tuple[str, ...] = ()
    rebus: dict[str, Rebus] = {}
    bars_right: tuple[str, ...] = ()
    bars_below: tuple[str, ...] = ()


class CrosswordRequest(Request):
    crossword: CrosswordFields = field(default_factory=CrosswordFields)
    slot: str = ""
    region: tuple[str, ...] = ()
    theme: tuple[str, ...] = ()
    style: str | None = None
    max_words: int | None = None
    no_dupes: bool = False
    polish: int | None = None
    enumerate: bool = False
    phrases: tuple[str, ...] = ()
    manuscript: bool = False
    contact: tuple[str, ...] = ()


def open_file(request: CrosswordRequest, _: Work) -> Document:
    data, name = request.data, request.file_name
    require_plain_text(name)
    crossword = parse_crossword(data, name, request.encoding)
    grid = crossword.grid
    limits.require_sides(grid.height, grid.width, limits.FILL_SIDE)
    cells = (tuple(EMPTY if is_choice(c) or c == WILD else c for c in row) for row in grid.cells)
    rows = Grid(tuple(cells)).rows
    if rows != grid.rows:
        warn("the editor has no choices of letters or * cells: they are now empty")
    if lost := [name for part, name in NOT_EDITED.items() if getattr(crossword, part)]:
        warn(f"the editor does not keep {', '.join(lost)}; `formist convert` does")
    clues = {name: flattened(crossword.clue_runs(name)) for name in crossword.slots}
    crossword = replace(crossword, clues={name: text for name, text in clues.items() if text})
    return {"crossword": document_of(crossword) | {"rows": rows}}


def save(request: CrosswordRequest, _: Work) -> Document:
    crossword, sheet = crossword_of(request.crossword), sheet_in(request)
    if request.manuscript:  # The form's choices of print are for the other sheets.
        sheet = replace(sheet, manuscript=True, large_print=False, no_key=False)
    sheet = replace(sheet, contact=request.contact)
    format = format_in(request, crossword_formats(sheet))
    sheet.check_manuscript(format.suffix == ".pdf")
    if crossword.grid.is_barred and format.suffix == ".puz":
        raise InputError("a .puz file cannot hold bars: download “.ipuz” or “.jpz”")
    if request.enumerate:
        crossword = with_enumerations(crossword, without_markers([*request.phrases]))
    kind = "manuscript" if request.manuscript else "crossword"
    return download(format.write(crossword), crossword.title, kind, format)


def document_of(crossword: Crossword) -> Document:
    return {
        "rows": crossword.grid.rows,
        **{key: getattr(crossword, key) for key in TEXTS},
        "clues": dict(crossword.clues),
        "enumerations": dict(crossword.enumerations),
        "circles": _keys(crossword.circles),
        "rebus": {key_of(place): text for place, text in crossword.rebus.items()},
        "bars_right": _keys(crossword.grid.bars_right),
        "bars_below": _keys(crossword.grid.bars_below),
    }


def crossword_in(request: CrosswordRequest) -> Crossword:
    """The request's crossword, spelled by the same rules as its list."""
    decoding = Decoding(orthography=request.orthography)
    return read_crossword(crossword_of(request.crossword), decoding)[0]


def crossword_of(fields: CrosswordFields, side: int = limits.FILL_SIDE) -> Crossword:
    grid = grid_of(fields.rows, side)
    return Crossword(
        replace(
            grid,
            bars_right=grid.bars_right | places_of(fields.bars_right, grid, may_be_blocks=True),
            bars_below=grid.bars_below | places_of(fields.bars_below, grid, may_be_blocks=True),
        ),
        **{key: getattr(fields, key) for key in (*TEXTS, "clues", "enumerations")},
        circles=places_of(fields.circles, grid),
        rebus={_place(key, grid): text for key, text in fields.rebus.items()},
    )


def places_of(keys: Iterable[str], grid: Grid, may_be_blocks: bool = False) -> frozenset[Place]:
    return frozenset(_place(key, grid, may_be_blocks) for key in keys)


def key_of(place: Place) -> str:
    return f"{place[0]},{place[1]}"


def _keys(places: Iterable[Place]) -> list[str]:
    return list(map(key_of, sorted(places)))


def _place(key: str, grid: Grid, may_be_block: bool = False) -> Place:
    if found := re.fullmatch(r"([0-9]{1,2}),([0-9]{1,2})", key):
        row, column = map(int, found.groups())
        inside = row < grid.height and column < grid.width
        if inside and (may_be_block or grid[row, column] != BLOCK):
            return row, column
    raise InputError(f"{quoted(key)} is not the row and column of a cell")


ACTIONS = {
    "crossword/open": Action(open_file, "data"),
    "crossword/save": Action(save, "crossword format"),
}
