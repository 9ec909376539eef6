"""A crossword as it travels in a request, a reply or a file."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

from msgspec import Meta, Struct, field

from formist import Crossword, Grid, InputError
from formist.base import limits
from formist.base.errors import quoted, warn
from formist.puzzles.crossword.auto_clues import auto_clued, noted
from formist.puzzles.crossword.document import require_well_typed
from formist.puzzles.crossword.editing import with_enumerations
from formist.puzzles.crossword.files.reading import parse_crossword, read_crossword
from formist.puzzles.crossword.formats import ACROSS_LITE, crossword_formats
from formist.text.cells import BLOCK, EMPTY, WILD, Place, is_choice
from formist.text.decoding import Decoding
from formist.text.styled import Run
from formist.text.words import is_word
from formist.web.action import Action
from formist.web.downloads import download, format_in, sheet_in
from formist.web.routes.word_table import require_plain_text
from formist.web.schema import Document, Request, grid_of, one_of
from formist.web.work import Work
from formist.wordlists.english.clue_bank import clues_for, is_ours, require_english_clues, wording
from formist.wordlists.reading.typed import without_markers

TEXTS = ("title", "author", "copyright", "notes")
BY_SLOT = ("clues", "enumerations", "links", "formatting")
WITHOUT_BARS = (".puz", ".cfp", ACROSS_LITE)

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
    shading: dict[str, str] = {}
    given: tuple[str, ...] = ()
    links: dict[str, tuple[str, ...]] = {}
    formatting: dict[str, tuple[Run, ...]] = {}
    our_clues: tuple[str, ...] = ()  # These slots have clues from Formist's bank.


class CrosswordRequest(Request):
    crossword: CrosswordFields = field(default_factory=CrosswordFields)
    slot: str = ""
    region: tuple[str, ...] = ()
    theme: tuple[str, ...] = ()
    style: str | None = None
    max_words: int | None = None
    symmetry: str = "half-turn"
    prefer: bool = False
    auto_clues: bool = False
    no_dupes: bool = False
    max_shared_substring: int | None = None
    shown: tuple[list[str], ...] = ()
    polish: int | None = None
    enumerate: bool = False
    phrases: tuple[str, ...] = ()
    manuscript: bool = False
    contact: tuple[str, ...] = ()

    @property
    def rules(self) -> Document:
        """What every search, and all advice, must keep."""
        names = ("no_dupes", "max_shared_substring", "language")
        return {name: getattr(self, name) for name in names}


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
    crossword, ours = _without_our_note(crossword)
    return {"crossword": document_of(crossword) | {"rows": rows, "our_clues": ours}}


def _without_our_note(crossword: Crossword) -> tuple[Crossword, list[str]]:
    """The editor marks our clues one by one, and saving writes the note on them afresh."""
    unnoted = noted(replace(crossword, clues={})).notes
    slots = crossword.slots if unnoted != crossword.notes else ()
    ours = [x for x in slots if is_ours(crossword.clues.get(x, ""), crossword.whole_answer(x))]
    return replace(crossword, notes=unnoted), ours


def save(request: CrosswordRequest, _: Work) -> Document:
    crossword = noted(crossword_of(request.crossword), request.crossword.our_clues)
    sheet = replace(sheet_in(request), language=request.language)
    if request.manuscript:  # The form's choices of print are for the other sheets.
        sheet = replace(sheet, manuscript=True, large_print=False, no_key=False)
    sheet = replace(sheet, contact=request.contact)
    format = format_in(request, crossword_formats(sheet))
    sheet.check_manuscript(format.suffix == ".pdf")
    if crossword.grid.is_barred and format.suffix in WITHOUT_BARS:
        raise InputError(f"a {format.suffix} file cannot hold bars: download “.ipuz” or “.jpz”")
    if request.enumerate:
        crossword = with_enumerations(crossword, without_markers([*request.phrases]))
    kind = "manuscript" if request.manuscript else "crossword"
    return download(format.write(crossword), crossword.title, kind, format)


def suggest_clues(request: CrosswordRequest, _: Work) -> Document:
    """A clue for each entry that has none or, given a slot, every clue that it could have."""
    require_english_clues(request.language, "suggest")
    crossword = crossword_in(request)
    if not request.slot:
        return {"clues": {name: [clue] for name, clue in our_clues_for(crossword).items()}}
    slot = one_of("slot", request.slot, crossword.slots)
    answer = crossword.whole_answer(slot)
    taken = {wording(clue) for name, clue in crossword.clues.items() if name != slot}
    choices = clues_for(answer) if is_word(answer) else ()
    return {"clues": {slot: [clue for clue in choices if wording(clue) not in taken]}}


def our_clues_for(crossword: Crossword) -> dict[str, str]:
    """The clues that the bank gives to bare entries."""
    clues = auto_clued(crossword).clues
    return {name: clue for name, clue in clues.items() if clue != crossword.clues.get(name)}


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
        "shading": {key_of(place): colour for place, colour in crossword.shading.items()},
        "given": _keys(crossword.given),
        "links": dict(crossword.links),
        "formatting": {
            name: [(text, sorted(style)) for text, style in runs]
            for name, runs in crossword.formatting.items()
        },
    }


def crossword_in(request: CrosswordRequest) -> Crossword:
    """The request's crossword, spelled by the same rules as its list."""
    decoding = Decoding(orthography=request.orthography)
    return read_crossword(crossword_of(request.crossword), decoding)[0]


def crossword_of(fields: CrosswordFields, side: int = limits.FILL_SIDE) -> Crossword:
    grid = grid_of(fields.rows, side)
    crossword = Crossword(
        replace(
            grid,
            bars_right=_visible(grid.bars_right | _bars(fields.bars_right, grid), grid, 0, 1),
            bars_below=_visible(grid.bars_below | _bars(fields.bars_below, grid), grid, 1, 0),
        ),
        **{key: getattr(fields, key) for key in (*TEXTS, *BY_SLOT)},
        circles=places_of(fields.circles, grid),
        rebus={_place(key, grid): text for key, text in fields.rebus.items()},
        shading={_place(key, grid): colour for key, colour in fields.shading.items()},
        given=places_of(fields.given, grid),
    )
    require_well_typed(crossword)
    return crossword


def _bars(keys: Iterable[str], grid: Grid) -> frozenset[Place]:
    return frozenset(_place(key, grid, may_be_block=True) for key in keys)


def _visible(bars: Iterable[Place], grid: Grid, down: int, right: int) -> frozenset[Place]:
    """A bar against a block or the edge parts nothing, and must not make the grid a barred one."""
    cells = set(grid.places())
    return frozenset((r, c) for r, c in bars if cells >= {(r, c), (r + down, c + right)})


def places_of(keys: Iterable[str], grid: Grid) -> frozenset[Place]:
    return frozenset(_place(key, grid) for key in keys)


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
    "crossword/clues": Action(suggest_clues, "crossword"),
    "crossword/save": Action(save, "crossword format"),
}
