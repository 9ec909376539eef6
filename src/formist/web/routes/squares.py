"""Good word squares, how many there are, and what comes closest when there is none."""

from functools import partial
from math import isqrt
from typing import Any

from msgspec import structs

import formist
from formist import Crossword, Fill, Grid, InputError, Lexicon, Search, Status
from formist.base import limits
from formist.base.errors import warn
from formist.base.formats import Format
from formist.base.messages import option
from formist.base.tracing import Step
from formist.problem.near_miss import MarkedRows
from formist.puzzles.crossword.formats import crossword_formats
from formist.puzzles.shared.solutions import relaxed_wishes
from formist.puzzles.squares.formats import square_formats
from formist.puzzles.squares.search import SquareSearch, traced_places
from formist.text.cells import Place
from formist.web.action import Action
from formist.web.downloads import download, format_in, sheet_in
from formist.web.lexicons import ANY_SCORE, lexicon_for
from formist.web.routes.word_box import WordBox
from formist.web.schema import Document, Request, grid_of, how_many
from formist.web.work import Work
from formist.wordlists.quality.unwanted import blocked_among, unpleasant_among

SHOWN, MOST_SHOWN = 12, 100
CLOSEST_SECONDS = 10  # The page looks unasked for what comes closest, so that must end by itself.
TRACED_WORDS = 60  # A step lists this many of the words that the trie gave.
RULES = ("double", "diagonals", "allow_repeats", "cube", "palindromic")


class SquaresRequest(Request):
    rows: list[str] | None = None
    squares: tuple[list[str], ...] = ()
    marked: tuple[list[Place], ...] = ()
    double: bool = False
    diagonals: bool = False
    cube: bool = False
    palindromic: bool = False
    allow_repeats: bool = False
    best: int | None = None
    sample: int | None = None
    missing: int | None = None
    count: bool = False


class Question:
    """The squares that a request asks for. `keywords` are those of `search_squares`."""

    def __init__(self, request: SquaresRequest) -> None:
        typed = list(WordBox(request, "spaces").clues())
        if request.text is not None and not typed:
            raise InputError("type some words under " + option("words"))
        has_grid = request.rows is not None or not typed
        self.lexicon = None if typed else lexicon_for(request, "english")
        self.keywords: Document = {
            "words": typed or None,
            "wordlist": [] if self.lexicon is None else [self.lexicon],
            "ban": request.ban,
            "grid": grid_of(request.rows or (), limits.SQUARE_SIDE) if has_grid else None,
            "language": request.language,
            "fold_accents": request.fold_accents,
            "min_score": ANY_SCORE,
            **{rule: getattr(request, rule) for rule in RULES},
        }
        with self.start() as probe:
            self.added = list(probe.unlisted)
        self.keywords["words"] = [*typed, *self.added] or None

    def start(self, **options: Any) -> SquareSearch:
        return formist.search_squares(**self.keywords | options)


def search(request: SquaresRequest, work: Work) -> Document:
    question = Question(request)
    if question.added:
        warn(f"not in the list, but typed in the grid and so added: {', '.join(question.added)}")
    with work.watch(found := question.start(**_wanted(request, question))):
        reply = _count(found, work) if request.count else _listed(found, work)
    if not (reply.get("count") or reply.get("squares")) and (obstacle := found.obstacle()):
        warn(obstacle)
    elif found.left_out and reply.get("squares") == [] and found.status is Status.FINISHED:
        reply["rude"] = len(found.left_out)
    return reply | {"relaxed": relaxed_wishes(found, "square")}


def _wanted(request: SquaresRequest, question: Question) -> Document:
    """The options that say which of the squares to give."""
    most = partial(how_many, default=SHOWN, most=MOST_SHOWN)
    near = {"missing": request.missing}
    if request.count:
        return near
    if request.best is not None:
        return near | {"best": most("best", request.best)}
    if request.sample is not None:
        ban = {*request.ban, *_unwanted(question.lexicon, request.language)} - {*question.added}
        return near | {"sample": most("sample", request.sample), "seed": request.seed, "ban": ban}
    timeout = 0 if request.missing is None else CLOSEST_SECONDS
    return near | {"limit": most("limit", request.limit), "timeout": timeout}


def _unwanted(lexicon: Lexicon | None, language: str | None) -> set[str]:
    """A sample takes its list as it is, and so would show what a search for a few avoids."""
    if lexicon is None:
        return set()
    return {*blocked_among(lexicon, language), *unpleasant_among(lexicon, language)}


def rarer(request: SquaresRequest, work: Work) -> Document:
    """The squares that the lowest score leaves out, and the score that would let these in."""
    question = Question(request)
    whole = lexicon_for(structs.replace(request, min_score=min(request.min_score, 0)), "english")
    if question.lexicon is None or len(whole) == len(question.lexicon):
        return {"squares": [], "status": Status.FINISHED, "min_score": None}
    limit = how_many("limit", request.limit, SHOWN, MOST_SHOWN)
    found = question.start(wordlist=[whole], limit=limit, timeout=CLOSEST_SECONDS)
    with work.watch(found):
        reply = _listed(found, work)
    words = {word for square in reply["squares"] for word in square["words"]} - {*question.added}
    return reply | {"min_score": min(whole.scores(words), default=None)}


def _count(search: Search, work: Work) -> Document:
    work.progress = lambda: {"count": search.stats.found, "progress": search.progress}
    return {"count": search.count(), "status": search.status}


def _listed(search: Search, work: Work) -> Document:
    squares: list[Document] = []
    work.progress = lambda: {"squares": list(squares)}
    for fill in search:
        squares.append(_document_of(fill))
    return {"squares": squares, "status": search.status}


def _document_of(fill: Fill) -> Document:
    marked = {"marked": sorted(fill.rows.marked)} if isinstance(fill.rows, MarkedRows) else {}
    return fill._asdict() | marked


def trace(request: SquaresRequest, work: Work) -> Document:
    steps: list[Document] = []

    def note(step: Step) -> None:
        parts = {"kind": step.kind, "placed": step.placed, "prefix": step.prefix}
        words = {"words": step.words[:TRACED_WORDS], "count": len(step.words)}
        steps.append({"text": step.strip(), **parts, **words})
        if step.kind == "cut":
            work.stop()

    with work.watch(Question(request).start(trace=note)) as search:
        lines = traced_places(search) if search.problems else []
        search.count()
    return {"steps": steps, "lines": lines, "status": search.status}


def save(request: SquaresRequest, _: Work) -> Document:
    cubes = request.cube
    side = limits.CUBE_SIDE**2 if cubes else limits.SQUARE_SIDE
    grids = [grid_of(rows, side) for rows in request.squares]
    if not grids or (cubes and any(isqrt(grid.height) != grid.width for grid in grids)):
        raise InputError('"squares" must have the rows of at least one square, or of whole cubes')
    format: Format[Any]
    if request.format == "html":
        format = format_in(request, crossword_formats(sheet_in(request)))
        return download(format.write(_to_solve(grids, cubes)), "", "square", format)
    format = format_in(request, square_formats(sheet_in(request), cubes))
    drawn = [MarkedRows(grid.rows) for grid in grids]
    for rows, grid, places in zip(drawn, grids, request.marked):
        rows.marked = frozenset(places).intersection(grid.places())
    return download(format.write(drawn), "", "cubes" if cubes else "squares", format)


def _to_solve(grids: list[Grid], cubes: bool) -> Crossword:
    from formist.puzzles.crossword.auto_clues import auto_clued, bare_slots

    if cubes or len(grids) > 1:
        raise InputError("a page to play holds one square or rectangle")
    puzzle = auto_clued(Crossword(grids[0], title="A word square"))
    clues = dict(puzzle.clues)
    for slot in bare_slots(puzzle):
        letters = [puzzle.grid[place] for place in puzzle.slots[slot]]
        mixed = sorted(letters, reverse=letters == sorted(letters))
        clues[slot] = f"Rearrange {' '.join(mixed)}"
    return Crossword(grids[0], title=puzzle.title, notes=puzzle.notes, clues=clues)


ACTIONS = {
    "squares": Action(search, "", "searches", streamed=True),
    "squares/rarer": Action(rarer, "", "searches", streamed=True),
    "squares/trace": Action(trace, "", "searches"),
    "squares/save": Action(save, "squares format"),
}
