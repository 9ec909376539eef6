"""Finds word squares, double squares and rectangles."""

from collections.abc import Iterable
from dataclasses import replace
from math import isqrt
from typing import Any

from formist import limits
from formist.api.sizes import Size, parse_size, sized_grid
from formist.api.sources import (
    GridSource,
    ListSource,
    Words,
    WordSources,
    one_or_many,
)
from formist.errors import InputError, SearchStopped, counted
from formist.formats.files import FilePath
from formist.grid import Grid
from formist.lexicon import Lexicon
from formist.message import contradiction, option
from formist.result import Status
from formist.search.running.options import Options
from formist.search.running.run import Search
from formist.squares import SquareOptions, square_problem
from formist.words import is_word, normalise, typed_word


def search_squares(
    words: Words | None = None,
    *,
    size: Size | None = None,
    double: bool = False,
    diagonals: bool = False,
    containing: Iterable[str] = (),
    letters: str | None = None,
    grid: GridSource | None = None,
    allow_repeats: bool = False,
    wordlist: ListSource | Iterable[ListSource] | None = None,
    min_score: float = 0,
    ban: Iterable[str] = (),
    plain_words: bool = False,
    encoding: str = "utf-8",
    fold_accents: bool = False,
    limit: int | None = None,
    best: int | None = None,
    seed: int | None = None,
    strategy: str = "auto",
    prefilter: bool = True,
    timeout: float = 0,
    jobs: int | None = None,
    checkpoint: FilePath | None = None,
    scheduler: object = None,
) -> Search:
    """A lazy search for word squares. Each argument is the `formist squares` flag of that name."""
    sources = WordSources(words, wordlist, min_score, ban, plain_words, encoding, fold_accents)
    options = Options(strategy, limit, best, timeout, jobs, prefilter, checkpoint, scheduler)
    limits.require_seed(seed)
    required = tuple(dict.fromkeys(typed_word(w, fold_accents) for w in one_or_many(containing)))
    if clash := sources.banned.intersection(required):
        raise InputError(contradiction("containing", "ban") + f": both name {min(clash)}")
    bag = None if letters is None else _bag(letters, fold_accents)
    asked = SquareOptions(double, diagonals, required, bag, allow_repeats, seed)

    if size is None and grid is None:
        size = _implied_size(asked)
    given = None if grid is None else sources.grid(grid)
    pattern = sized_grid(size, given, "grid", 2, limits.SQUARE_SIDE)
    lengths = {len(run) for run in pattern.across() + pattern.down()} if pattern else None
    lexicon = sources.lexicon("english", lengths, extra=required)
    only_typed = words is not None and not sources.lists
    grids = [pattern] if pattern else _blank_grids(lexicon, only_typed)
    problems = [square_problem(each, lexicon, asked) for each in grids]
    return Search(problems, replace(options, alphabetical=only_typed and seed is None))


def word_squares(words: Words | None = None, **options: Any) -> list[tuple[str, ...]]:
    """The rows of every square, sorted; with `best`, best first. Options as for `search_squares`.

    Raises `SearchStopped`, which holds what was found, if the search does not finish.
    """
    with search_squares(words, **options) as search:
        squares = [fill.rows for fill in search]
    if not options.get("best"):
        squares.sort()
    if search.status is Status.STOPPED:
        raise SearchStopped(f"stopped by {search.stop_reason}; more squares may exist", squares)
    return squares


def _bag(letters: str, fold_accents: bool) -> str:
    bag = normalise(letters.replace(",", ""), fold_accents)
    if not is_word(bag):
        raise InputError(option("letters") + " takes letters only")
    return bag


def _implied_size(asked: SquareOptions) -> int | None:
    if asked.letters is not None:
        side = isqrt(len(asked.letters))
        if side * side != len(asked.letters) or side < 2:
            raise InputError(
                option("letters")
                + f" has {counted(len(asked.letters), 'letter')}, which fill no square: "
                f"the next takes {(side + 1) ** 2}; for other shapes give "
                + option("size", "-s")
                + " or "
                + option("grid")
            )
        return side
    lengths = sorted(set(map(len, asked.containing)))
    if len(lengths) > 1:
        raise InputError(
            option("containing") + f" names words of {lengths[0]} and {lengths[1]} letters, "
            "which no one square holds; for a rectangle give " + option("size", "-s")
        )
    return lengths[0] if lengths else None


def _blank_grids(lexicon: Lexicon, only_typed: bool) -> list[Grid]:
    """The grids to search when no size is given: one for each length that the words have."""
    lengths = lexicon.lengths
    if len(lengths) > 1 and not only_typed:
        raise InputError(
            f"the list has words of {lengths[0]} to {lengths[-1]} letters: "
            "choose a size" + option("size", " with -s, as in -s 5")
        )
    return [Grid.blank(*parse_size(n, 2, limits.SQUARE_SIDE)) for n in lengths if n > 1]
