"""The best word squares, and how many there are."""

from collections.abc import Callable
from functools import partial

import formist
from formist import Fill, Search, Status, StopReason
from formist.api.vocabulary import limits, warn
from formist.web.fields import Document, Fields
from formist.web.lists import ANY_SCORE, lexicon_for
from formist.web.work import Work

BEST = 12
FIRST_SECONDS = 0.5
GROWTH = 4


def search(fields: Fields, work: Work) -> Document:
    grid, lexicon = fields.grid("rows", limits.SQUARE_SIDE), lexicon_for(fields, "english")
    start = partial(
        formist.search_squares,
        lexicon,
        grid=grid,
        double=fields.get("double", bool, False),
        diagonals=fields.get("diagonals", bool, False),
        allow_repeats=fields.get("allow_repeats", bool, False),
        min_score=ANY_SCORE,
    )
    reply = _count(start(), work) if fields.get("count", bool, False) else _best(start, work)
    if not (reply.get("count") or reply.get("squares")) and (obstacle := start().obstacle()):
        warn(obstacle)
    return reply


def _count(search: Search, work: Work) -> Document:
    work.progress = lambda: {"count": search.stats.found, "progress": search.progress}
    with work.watch(search):
        return {"count": search.count(), "status": search.status}


def _best(start: Callable[..., Search], work: Work) -> Document:
    """Rank again with ever longer time limits, since a ranking gives results only at its end."""
    seconds = FIRST_SECONDS
    best: list[Fill] = []

    def so_far() -> Document:
        return {"squares": [fill._asdict() for fill in best]}

    work.progress = so_far
    while True:
        with work.watch(start(best=BEST, timeout=seconds)) as search:
            fills = list(search)
        finished = search.status is not Status.STOPPED
        merged = fills if finished else sorted({*best, *fills}, key=lambda f: (-f.score, f.rows))
        best = merged[:BEST]
        if finished or work.stopped or search.stopped_by is not StopReason.TIME_LIMIT:
            return so_far() | {"status": Status.FINISHED if finished else Status.STOPPED}
        seconds *= GROWTH
