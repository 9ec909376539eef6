"""Makes word-find puzzles."""

from contextlib import suppress
from dataclasses import replace
from itertools import chain, count
from typing import Unpack, overload

from formist.base import limits
from formist.base.effort import Effort
from formist.base.errors import InputError, SearchStopped, listed, warn
from formist.base.keywords import picked, with_keywords
from formist.base.messages import option
from formist.puzzles.shared.own_words import (
    WHILE_READING,
    check_auto_clues,
    chosen_seed,
    time_limit,
    with_auto_clues,
)
from formist.puzzles.wordfind.making.masks import MASKS, named_mask
from formist.puzzles.wordfind.making.request import PuzzleKeywords, WordFindMaker
from formist.puzzles.wordfind.puzzle import WordFind
from formist.text.grid import Grid
from formist.wordlists.given import read_words
from formist.wordlists.options import ListOptions, WordKeywords, Words

MOST_REPEATS = 200  # The search for copies gives up after so many in a row are no different.


class _Keywords(PuzzleKeywords, WordKeywords):
    pass


class _EveryKeyword(_Keywords, total=False):
    auto_clues: bool
    seed: int | None
    timeout: float | None


@overload
def hide(
    words: Words | None = None, *, copies: None = None, **keywords: Unpack[_EveryKeyword]
) -> WordFind: ...
@overload
def hide(
    words: Words | None = None, *, copies: int, **keywords: Unpack[_EveryKeyword]
) -> list[WordFind]: ...
@with_keywords(WordFindMaker, ListOptions)
def hide(
    words: Words | None = None,
    *,
    auto_clues: bool = False,
    copies: int | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    **keywords: Unpack[_Keywords],
) -> WordFind | list[WordFind]:
    """A puzzle that holds every word once. Each argument is the `formist hide` flag of that name.

    `clues` may also map words to their clues. With `copies`, the result is a list of puzzles.
    Raises `DoesNotFit` if there is no such puzzle, and `SearchStopped` if time runs out first.
    """
    seed = chosen_seed(seed)
    limits.require_range(option("copies"), copies, 1, limits.COPIES)
    with Effort(time_limit(timeout, copies)).enforced(WHILE_READING) as effort:
        given = read_words(words, ListOptions.among(keywords))
        check_auto_clues(auto_clues, given.orthography.language)
        maker = WordFindMaker(given, **picked(PuzzleKeywords, keywords))
        puzzles = _copies(maker, maker.puzzle(seed, effort), copies or 1, effort)
        if auto_clues:
            puzzles = _auto_clued(puzzles, warns=not keywords.get("clues"))
        for remark in dict.fromkeys(each for puzzle in puzzles for each in maker.remarks(puzzle)):
            warn(remark)
    return puzzles[0] if copies is None else puzzles


def _auto_clued(puzzles: list[WordFind], warns: bool) -> list[WordFind]:
    """The maker names the bare words only if it was given clues. Otherwise, this `warns`."""
    shown = [{x.word: x.display for x in p.placements if x.word not in p.secrets} for p in puzzles]
    spellings = dict(chain.from_iterable(map(dict.items, shown)))
    clues = with_auto_clues(spellings, {x: p.clues[x] for p in puzzles for x in p.clues})
    if warns and (bare := [spellings[word] for word in spellings if word not in clues]):
        warn(f"these words have no clue, so the sheet lists the words themselves: {listed(bare)}")
    return [
        replace(puzzle, clues={word: clues[word] for word in words if word in clues})
        for puzzle, words in zip(puzzles, shown)
    ]


def _copies(maker: WordFindMaker, first: WordFind, copies: int, effort: Effort) -> list[WordFind]:
    """All are of one size, and no two have every word in the same place."""
    made, repeats = {first.placements: first}, 0
    size = Grid.blank(first.grid.height, first.grid.width)
    seeds = (seed % 2**63 for seed in count(first.seed + 1))
    while len(made) < copies and repeats < MOST_REPEATS:
        try:
            puzzle = maker.puzzle(next(seeds), effort, size)
        except SearchStopped:
            break
        repeats = 0 if made.setdefault(puzzle.placements, puzzle) is puzzle else repeats + 1
    if len(made) < copies:
        longer = ", or " + option("timeout", "a longer --timeout") if effort.stop_reason else ""
        raise SearchStopped(
            f"stopped by {effort.stop_reason or 'a lack of new puzzles'} after {len(made)} of "
            f"{copies} copies, though more may exist: try a larger "
            + option("size", "-s")
            + ", or fewer "
            + option("copies")
            + longer,
            list(made.values()),
        )
    return list(made.values())


def rules_of(puzzle: WordFind) -> str | None:
    """The language whose rules the puzzle's cells follow."""
    return puzzle._lettering.language


def mask_of(puzzle: WordFind) -> str | None:
    """The name of the built-in mask that a puzzle is cut to, if it is."""
    grid = puzzle.grid
    if len(places := list(grid.places())) == grid.height * grid.width:
        return None
    for name in MASKS:
        with suppress(InputError):  # The grid may be too small for this mask.
            if list(named_mask(name, grid.height, grid.width).places()) == places:
                return name
    return None
