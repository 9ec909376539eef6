"""Filling a crossword or one region of it, polishing a fill, and designing grids for a theme."""

from typing import Any

import formist
from formist import Crossword, InputError, Search, Status
from formist.base.errors import warn
from formist.puzzles.crossword.fill import FillSearch
from formist.puzzles.crossword.regions import region_alone
from formist.puzzles.shared.solutions import relaxed_wishes
from formist.text.cells import Place
from formist.web.action import Action
from formist.web.lexicons import ANY_SCORE, lexicon_for
from formist.web.routes.crosswords import CrosswordRequest, crossword_in, key_of, places_of
from formist.web.schema import Document, how_many
from formist.web.work import Work
from formist.wordlists.reading.typed import without_markers

POLISH_SECONDS, MOST_POLISH_SECONDS = 5, 600
ALTERNATIVES, MOST_ALTERNATIVES = 12, 100
REFILL_SECONDS = 5
DESIGNS, MOST_DESIGNS = 4, 20


def fill(request: CrosswordRequest, work: Work) -> Document:
    return _outcome(_search(crossword_in(request), request, work))


def polish(request: CrosswordRequest, work: Work) -> Document:
    seconds = how_many("polish", request.polish, POLISH_SECONDS, MOST_POLISH_SECONDS)
    search = _search(crossword_in(request), request, work, polish=seconds)

    def so_far() -> Document:
        return {"polishing": (polishing := search.polishing) and polishing._asdict()}

    work.progress = so_far
    return _outcome(search) | so_far()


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
    return {"alternatives": [_letters(found.rows, cells) for found in fills], **_ending(search)}


def design(request: CrosswordRequest, work: Work) -> Document:
    search = formist.design(
        without_markers([*request.theme]),
        lexicon_for(request),
        size=request.size or "",
        style=request.style or "american",
        max_words=request.max_words,
        no_dupes=request.no_dupes,
        language=request.language,
        min_score=ANY_SCORE,
        limit=how_many("limit", request.limit, DESIGNS, MOST_DESIGNS),
        seed=request.seed,
    )
    designs: list[Document] = []
    work.progress = lambda: {"designs": list(designs), "theme": search.theme}
    with work.watch(search):
        for found in search:
            designs.append({"rows": found.rows, "words": len(found.words), "score": found.score})
    for message in relaxed_wishes(search, "design"):
        warn(message)
    return work.progress() | _ending(search) | {"seed": search.seed}


def _search(
    crossword: Crossword, request: CrosswordRequest, work: Work, **options: Any
) -> FillSearch:
    lexicon = lexicon_for(request)
    options |= {"seed": request.seed, "no_dupes": request.no_dupes, "language": request.language}
    return work.watch(formist.fill(crossword, lexicon, min_score=ANY_SCORE, **options))


def _outcome(search: FillSearch) -> Document:
    with search:
        fills = list(search)
    impossible = not fills and search.status is Status.FINISHED
    for message in relaxed_wishes(search, "fill"):
        warn(message)
    if impossible and search.left_out:
        warn("the list's rude words were left out: type one in the grid to use it")
    return {
        "fill": fills[0]._asdict() if fills else None,
        **_ending(search),
        "unlisted": search.unlisted,
        "banned": search.banned,
        "obstacles": [obstacle._asdict() for obstacle in search.obstacles()] if impossible else [],
    }


def _ending(search: Search) -> Document:
    return {"status": search.status, "stop_reason": search.stop_reason}


def _letters(rows: tuple[str, ...], cells: list[Place]) -> dict[str, str]:
    grid = formist.Grid.parse(rows)
    return {key_of(place): grid[place] for place in cells}


ACTIONS = {
    "crossword/fill": Action(fill, "crossword", "searches"),
    "crossword/polish": Action(polish, "crossword", "searches", streamed=True),
    "crossword/refill": Action(refill, "crossword", "searches"),
    "crossword/design": Action(design, "size", "searches", streamed=True),
}
