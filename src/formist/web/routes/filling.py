"""Filling a crossword or one region of it, and polishing a fill."""

from collections.abc import Callable, Iterable
from statistics import fmean
from typing import Any

import formist
from formist import Crossword, Fill, Grid, InputError, Search, Status
from formist.base import limits
from formist.base.errors import warn
from formist.puzzles.crossword.fill import FillSearch
from formist.puzzles.crossword.regions import region_alone
from formist.puzzles.crossword.review.findings import whole_entries
from formist.puzzles.shared.solutions import relaxed_wishes
from formist.text.cells import EMPTY, Place
from formist.web.action import Action
from formist.web.lexicons import ANY_SCORE, lexicon_for, whole_lexicon
from formist.web.routes.crosswords import CrosswordRequest, crossword_in, key_of, places_of
from formist.web.schema import Document, grid_of, how_many
from formist.web.work import Work

POLISH_SECONDS, MOST_POLISH_SECONDS = 5, 600
ALTERNATIVES, MOST_ALTERNATIVES = 12, 100
REFILL_SECONDS = 5
MOST_SHOWN, SPARE_FILLS = 100, 3
UNLIKE_SHARE = 0.5  # Another fill is well apart if it changes this share of the open cells.


def fill(request: CrosswordRequest, work: Work) -> Document:
    crossword = crossword_in(request)
    if not request.shown:
        search = _search(crossword, request, work)
        return _outcome(search, [*search], request)
    if len(request.shown) > MOST_SHOWN:
        raise InputError(f'"shown" has more than the limit of {MOST_SHOWN} fills')
    # Of so many fills, some must be new.
    limit = len(request.shown) + SPARE_FILLS
    with _search(crossword, request, work, limit=limit, varied=True) as search:
        fills = _most_unlike(search, request.shown)
    return _outcome(search, fills, request)


def _most_unlike(search: FillSearch, shown: Iterable[list[str]]) -> list[Fill]:
    """The first fill that is well apart from those shown, or else the furthest that is new."""
    grid = search.crossword.grid
    cells = [place for place in grid.places() if grid[place] == EMPTY]
    earlier = [grid_of(rows, limits.FILL_SIDE) for rows in shown]
    if any((each.height, each.width) != (grid.height, grid.width) for each in earlier):
        raise InputError('each fill of "shown" must have the size of the grid')
    best, furthest, new = [], 0, 0
    for found in search:
        filled = Grid.parse(found.rows)
        apart = min(sum(filled[place] != each[place] for place in cells) for each in earlier)
        if apart > furthest:
            best, furthest = [found], apart
        new += apart > 0
        if furthest >= UNLIKE_SHARE * len(cells) or new == SPARE_FILLS:
            break
    return best


def polish(request: CrosswordRequest, work: Work) -> Document:
    seconds = how_many("polish", request.polish, POLISH_SECONDS, MOST_POLISH_SECONDS)
    search = _search(crossword_in(request), request, work, polish=seconds)
    mean_of = mean_finder(request)

    def so_far() -> Document:
        if not (best := search.polishing):
            return {"polishing": None}
        mean = mean_of(search.crossword.with_rows(best.rows))
        return {"polishing": best._replace(mean=mean)._asdict()}

    work.progress = so_far
    return _outcome(search, [*search], request) | so_far()


def refill(request: CrosswordRequest, work: Work) -> Document:
    crossword = crossword_in(request)
    if not (region := places_of(request.region, crossword.grid)):
        raise InputError('"region" must name at least one cell')
    alone = region_alone(crossword, region)
    if not (cells := sorted(region.intersection(alone.grid.places()))):
        raise InputError("the selected cells lie in no slot")
    limit = how_many("limit", request.limit, ALTERNATIVES, MOST_ALTERNATIVES)
    with _search(alone, request, work, limit=limit, varied=True, timeout=REFILL_SECONDS) as search:
        fills = list(search)
    # One dreadful entry spoils a fill, so the weakest entries are compared first.
    scores = lexicon_for(request)
    fills.sort(
        key=lambda x: sorted(scores[word] for word in x.words if word in scores), reverse=True
    )
    return {"alternatives": [_letters(found.rows, cells) for found in fills], **ending(search)}


def mean_finder(request: CrosswordRequest) -> Callable[[Crossword], float]:
    """It gives the review's mean. A search's own counts an entry that is in no list as 50."""
    whole = whole_lexicon(request)

    def mean_of(filled: Crossword) -> float:
        entries = whole_entries(filled, request.language).values()
        return fmean([whole[word] for word in entries if word in whole] or [0])

    return mean_of


def _search(
    crossword: Crossword, request: CrosswordRequest, work: Work, **options: Any
) -> FillSearch:
    options |= {"seed": request.seed, **request.rules}
    return work.watch(formist.fill(crossword, lexicon_for(request), min_score=ANY_SCORE, **options))


def _outcome(search: FillSearch, fills: list[Fill], request: CrosswordRequest) -> Document:
    impossible = not search.stats.found and search.status is Status.FINISHED
    # These are about all that a search found, which may be more than the fill that is shown.
    for message in relaxed_wishes(search, "fill") if search.stats.found == len(fills) else ():
        warn(message)
    if impossible and search.left_out:
        warn("the list's rude words were left out: type one in the grid to use it")
    mean = mean_finder(request)(search.crossword.with_rows(fills[0].rows)) if fills else 0
    return {
        "fill": fills[0]._replace(score=mean)._asdict() if fills else None,
        **ending(search),
        "unlisted": search.unlisted,
        "banned": search.banned,
        "obstacles": [obstacle._asdict() for obstacle in search.obstacles()] if impossible else [],
    }


def ending(search: Search) -> Document:
    return {"status": search.status, "stop_reason": search.stop_reason}


def _letters(rows: tuple[str, ...], cells: list[Place]) -> dict[str, str]:
    grid = Grid.parse(rows)
    return {key_of(place): grid[place] for place in cells}


ACTIONS = {
    "crossword/fill": Action(fill, "crossword", "searches"),
    "crossword/polish": Action(polish, "crossword", "searches", streamed=True),
    "crossword/refill": Action(refill, "crossword", "searches"),
}
