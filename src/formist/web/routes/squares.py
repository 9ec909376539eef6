"""The best word squares, how many there are, and the steps by which a plain search finds them."""

from collections.abc import Callable
from functools import partial
from math import isqrt

import formist
from formist import Fill, InputError, Search, Status, StopReason
from formist.base import limits
from formist.base.errors import warn
from formist.base.messages import option
from formist.base.tracing import Step
from formist.puzzles.squares.formats import square_formats
from formist.puzzles.squares.search import SquareSearch, traced_places
from formist.web.action import Action
from formist.web.downloads import download, format_in, sheet_in
from formist.web.lexicons import ANY_SCORE, lexicon_for
from formist.web.routes.word_box import WordBox
from formist.web.schema import Document, Request, grid_of, how_many
from formist.web.work import Work

BEST, MOST_BEST = 12, 100
FIRST_SECONDS = 0.5
GROWTH = 4
TRACED_WORDS = 60  # A step lists this many of the words that the trie gave.
RULES = ("double", "diagonals", "allow_repeats", "cube", "palindromic")

Start = Callable[..., SquareSearch]


class SquaresRequest(Request):
    rows: list[str] | None = None
    squares: tuple[list[str], ...] = ()
    double: bool = False
    diagonals: bool = False
    cube: bool = False
    palindromic: bool = False
    allow_repeats: bool = False
    best: int | None = None
    count: bool = False


def search(request: SquaresRequest, work: Work) -> Document:
    start = _start(request)
    if request.count:
        reply = _count(start(), work)
    else:
        reply = _best(start, how_many("best", request.best, BEST, MOST_BEST), work)
    if not (reply.get("count") or reply.get("squares")) and (obstacle := start().obstacle()):
        warn(obstacle)
    return reply


def trace(request: SquaresRequest, work: Work) -> Document:
    steps: list[Document] = []

    def note(step: Step) -> None:
        parts = {"kind": step.kind, "placed": step.placed, "prefix": step.prefix}
        words = {"words": step.words[:TRACED_WORDS], "count": len(step.words)}
        steps.append({"text": step.strip(), **parts, **words})
        if step.kind == "cut":
            work.stop()

    with work.watch(_start(request)(trace=note)) as search:
        lines = traced_places(search) if search.problems else []
        search.count()
    return {"steps": steps, "lines": lines, "status": search.status}


def save(request: SquaresRequest, _: Work) -> Document:
    cubes = request.cube
    format = format_in(request, square_formats(sheet_in(request), cubes))
    side = limits.CUBE_SIDE**2 if cubes else limits.SQUARE_SIDE
    grids = [grid_of(rows, side) for rows in request.squares]
    if not grids or (cubes and any(isqrt(grid.height) != grid.width for grid in grids)):
        raise InputError('"squares" must have the rows of at least one square, or of whole cubes')
    data = format.write([grid.rows for grid in grids])
    return download(data, "", "cubes" if cubes else "squares", format)


def _start(request: SquaresRequest) -> Start:
    """A function that starts the request's search, given any further options."""
    typed = list(WordBox(request, "spaces").clues())
    if request.text is not None and not typed:
        raise InputError("type some words under " + option("words"))
    has_grid = request.rows is not None or not typed
    grid = grid_of(request.rows or (), limits.SQUARE_SIDE) if has_grid else None
    rules: Document = {rule: getattr(request, rule) for rule in RULES}
    start: Start = partial(
        formist.search_squares,
        wordlist=[] if typed else [lexicon_for(request, "english")],
        ban=request.ban,
        grid=grid,
        language=request.language,
        fold_accents=request.fold_accents,
        min_score=ANY_SCORE,
        **rules,
    )
    with start(typed or None) as probe:
        if added := probe.unlisted:
            warn(f"not in the list, but typed in the grid and so added: {', '.join(added)}")
    return partial(start, [*typed, *added] or None)


def _count(search: Search, work: Work) -> Document:
    work.progress = lambda: {"count": search.stats.found, "progress": search.progress}
    with work.watch(search):
        return {"count": search.count(), "status": search.status}


def _best(start: Start, most: int, work: Work) -> Document:
    """Rank again with ever longer time limits, since a ranking gives results only at its end."""
    seconds = FIRST_SECONDS
    best: list[Fill] = []

    def so_far() -> Document:
        return {"squares": [fill._asdict() for fill in best]}

    work.progress = so_far
    while True:
        with work.watch(start(best=most, timeout=seconds)) as search:
            fills = list(search)
        finished = search.status is not Status.STOPPED
        merged = fills if finished else sorted({*best, *fills}, key=lambda f: (-f.score, f.rows))
        best = merged[:most]
        if finished or work.stopped or search.stopped_by is not StopReason.TIME_LIMIT:
            return so_far() | {"status": Status.FINISHED if finished else Status.STOPPED}
        seconds *= GROWTH


ACTIONS = {
    "squares": Action(search, "", "searches", streamed=True),
    "squares/trace": Action(trace, "", "searches"),
    "squares/save": Action(save, "squares format"),
}
