"""Making and saving criss-crosses."""

from dataclasses import fields as parts_of

from msgspec import field

import formist
from formist import CrissCross, Crossword
from formist.base import limits
from formist.base.errors import listed, warn
from formist.base.messages import option
from formist.puzzles.crisscross.copying import criss_cross_copies
from formist.puzzles.crisscross.formats import criss_cross_formats, require_room
from formist.puzzles.crisscross.likeness import warn_of_repeats
from formist.puzzles.crisscross.sheet import large_print_room
from formist.text.languages import language_code
from formist.text.sizes import parse_size
from formist.web.action import Action
from formist.web.downloads import download, format_in, sheet_in
from formist.web.routes.crosswords import CrosswordFields, crossword_of, document_of
from formist.web.routes.word_box import WordBox, brief_in
from formist.web.schema import Document, Request, how_many, one_of
from formist.web.work import Work, unnoted

SEEDS = 2**53 - 1  # JavaScript would round a larger one.


class CrissCrossFields(CrosswordFields):
    spellings: dict[str, str] = field(default_factory=dict)
    secrets: frozenset[str] = frozenset()
    language: str | None = None
    seed: int = 0


class CrissCrossRequest(Request):
    crisscross: CrissCrossFields = field(default_factory=CrissCrossFields)
    auto_clues: bool = False


def make(request: CrissCrossRequest, _: Work) -> Document:
    limits.require_range(option("seed"), request.seed, 0, SEEDS)
    puzzle = formist.crisscross(**brief_in(request), auto_clues=request.auto_clues)
    own = {
        "spellings": dict(puzzle.spellings),
        "secrets": sorted(puzzle.secrets),
        "language": puzzle.language,
        "seed": puzzle.seed,
    }
    return {"crisscross": document_of(puzzle) | own, "heading": WordBox(request).title}


def save(request: CrissCrossRequest, _: Work) -> Document:
    return _saved(request, 1)


def save_copies(request: CrissCrossRequest, _: Work) -> Document:
    return _saved(request, how_many("copies", request.copies, 1, limits.COPIES))


def _saved(request: CrissCrossRequest, count: int) -> Document:
    puzzle = _puzzle(request.crisscross)
    # The JSON of a criss-cross has no clues, so it is not offered as a way to keep one.
    one_of("format", request.format, ("pdf", "svg", "puz", "ipuz", "jpz", "html"))
    format = format_in(request, criss_cross_formats(sheet_in(request)))
    require_room(format.suffix, count)
    with unnoted():  # The first copy gave the same warnings.
        copies = criss_cross_copies(puzzle, count, request.size)
    if request.large_print and count > 1:
        copies = _within_page(copies, request)
    warn_of_repeats([copy.grid for copy in copies])
    return download(format.write(copies), puzzle.title, "criss-cross" + "es" * (count > 1), format)


def _within_page(copies: list[CrissCross], request: CrissCrossRequest) -> list[CrissCross]:
    """The user has seen only the first copy, so another that is too large is laid out again.

    The rest stay as they are in small print, so that one set of keys serves a class with both.
    """
    rows, columns = large_print_room(copies[0], sheet_in(request))
    large = [at for at, x in enumerate(copies) if x.grid.height > rows or x.grid.width > columns]
    if not large or large[0] == 0:  # The sheet says why the first does not fit.
        return copies
    if request.size:
        rows, columns = map(
            min, (rows, columns), parse_size(request.size, 1, limits.CROSSWORD_SIDE)
        )
    with unnoted():
        smaller = criss_cross_copies(copies[0], len(copies), f"{rows}x{columns}")[1:]
    taken = {copy.grid for copy in copies}
    smaller.sort(key=lambda copy: copy.grid in taken)
    numbers = listed([f"#{at + 1}" for at in large])
    warn(f"to fit the page, these copies and their keys are not those of small print: {numbers}")
    others = dict(zip(large, smaller))
    return [others.get(at, copy) for at, copy in enumerate(copies)]


def _puzzle(fields: CrissCrossFields) -> CrissCross:
    plain = crossword_of(fields, limits.CROSSWORD_SIDE)
    parts = {part.name: getattr(plain, part.name) for part in parts_of(Crossword)}
    limits.require_short_text(option("title"), plain.title, limits.CAPTION_LENGTH)
    return CrissCross(
        **parts,
        spellings=fields.spellings,
        secrets=fields.secrets,
        language=language_code(fields.language),
        seed=fields.seed,
    )


ACTIONS = {
    "crisscross/make": Action(make, "", "searches"),
    "crisscross/save": Action(save, "crisscross format"),
    "crisscross/copies": Action(save_copies, "crisscross format", "searches"),
}
