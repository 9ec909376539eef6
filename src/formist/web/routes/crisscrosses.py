"""Making and saving criss-crosses."""

from dataclasses import fields as parts_of

from msgspec import field

import formist
from formist import CrissCross, Crossword
from formist.base import limits
from formist.base.messages import option
from formist.puzzles.crisscross.copying import criss_cross_copies
from formist.puzzles.crisscross.formats import criss_cross_formats, require_room
from formist.puzzles.crisscross.likeness import warn_of_repeats
from formist.text.languages import language_code
from formist.web.action import Action
from formist.web.downloads import download, format_in, sheet_in
from formist.web.routes.crosswords import CrosswordFields, crossword_of, document_of
from formist.web.routes.word_box import brief_in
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


def make(request: CrissCrossRequest, _: Work) -> Document:
    limits.require_range(option("seed"), request.seed, 0, SEEDS)
    puzzle = formist.crisscross(**brief_in(request))
    own = {
        "spellings": dict(puzzle.spellings),
        "secrets": sorted(puzzle.secrets),
        "language": puzzle.language,
        "seed": puzzle.seed,
    }
    return {"crisscross": document_of(puzzle) | own}


def save(request: CrissCrossRequest, _: Work) -> Document:
    return _saved(request, 1)


def save_copies(request: CrissCrossRequest, _: Work) -> Document:
    return _saved(request, how_many("copies", request.copies, 1, limits.COPIES))


def _saved(request: CrissCrossRequest, count: int) -> Document:
    puzzle = _puzzle(request.crisscross)
    # The JSON of a criss-cross has no clues, so it is not offered as a way to keep one.
    one_of("format", request.format, ("pdf", "svg", "puz", "ipuz", "jpz"))
    format = format_in(request, criss_cross_formats(sheet_in(request)))
    require_room(format.suffix, count)
    with unnoted():  # The first copy gave the same warnings.
        copies = criss_cross_copies(puzzle, count, request.size)
    warn_of_repeats([copy.grid for copy in copies])
    return download(format.write(copies), puzzle.title, "criss-cross" + "es" * (count > 1), format)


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
