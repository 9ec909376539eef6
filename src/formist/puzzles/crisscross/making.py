"""Makes criss-crosses."""

from collections.abc import Iterable, Set
from dataclasses import replace
from math import fsum
from typing import Unpack, overload

from formist.base import limits
from formist.base.effort import Effort
from formist.base.errors import InputError, listed, warn
from formist.base.keywords import with_keywords
from formist.base.messages import option
from formist.puzzles.crisscross.grids import GridMaker
from formist.puzzles.crisscross.likeness import warn_of_repeats
from formist.puzzles.crisscross.puzzle import CrissCross
from formist.puzzles.crossword.enumerating import enumeration_of
from formist.puzzles.shared.own_words import (
    WHILE_READING,
    OwnWords,
    check_auto_clues,
    chosen_seed,
    own_words,
    time_limit,
    with_auto_clues,
)
from formist.text.captions import caption, checked_clue
from formist.text.grid import Grid
from formist.text.sizes import Size, parse_size
from formist.text.words import Orthography
from formist.wordlists.clues import Clues
from formist.wordlists.given import read_words
from formist.wordlists.lexicon import DEFAULT_SCORE
from formist.wordlists.options import ListOptions, WordKeywords, Words


class _EveryKeyword(WordKeywords, total=False):
    size: Size | None
    title: str
    author: str
    clues: Clues
    auto_clues: bool
    secret: Iterable[str]
    seed: int | None
    timeout: float | None


@overload
def crisscross(
    words: Words | None = None, *, copies: None = None, **keywords: Unpack[_EveryKeyword]
) -> CrissCross: ...
@overload
def crisscross(
    words: Words | None = None, *, copies: int, **keywords: Unpack[_EveryKeyword]
) -> list[CrissCross]: ...
@with_keywords(ListOptions)
def crisscross(
    words: Words | None = None,
    *,
    size: Size | None = None,
    title: str = "",
    author: str = "",
    clues: Clues = False,
    auto_clues: bool = False,
    secret: Iterable[str] = (),
    copies: int | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    **keywords: Unpack[WordKeywords],
) -> CrissCross | list[CrissCross]:
    """A free-form crossword of exactly these words. Each argument is the flag of that name.

    `clues` may also map words to their clues. With `copies`, the result is a list of puzzles.
    Raises `DoesNotFit` if there is no such puzzle, and `SearchStopped` if time runs out first.
    """
    seed = chosen_seed(seed)
    limits.require_range(option("copies"), copies, 1, limits.COPIES)
    bound = None if size is None else parse_size(size, 1, limits.CROSSWORD_SIDE)
    title, author = caption(title, "the title"), caption(author, "the author")
    lists = ListOptions(**keywords)
    check_auto_clues(auto_clues, lists.language)
    with Effort(time_limit(timeout, copies)).enforced(WHILE_READING) as effort:
        given = read_words(words, lists)
        own = own_words(given, clues, secret, limits.CRISS_CROSS_WORDS, "cross")
        title = title or given.title(clues)
        if len(own.spellings) > limits.CRISS_CROSS_WORDS:
            raise InputError(
                f"there are more words than the limit of {limits.CRISS_CROSS_WORDS} for a "
                "criss-cross, which uses every one: give a shorter list"
            )
        shown = [word for word in own.spellings if word not in own.secrets]
        kept = {word: checked_clue(word, own.clues[word]) for word in shown if word in own.clues}
        if auto_clues:
            kept = with_auto_clues({word: own.spellings[word] for word in shown}, kept)
        bare = [own.spellings[word] for word in shown if word not in kept]
        if bare and (clues or auto_clues):
            warn(f"these words have no clue, so they are in a word bank: {listed(bare)}")
        grids = GridMaker(own.spellings, bound, seed, effort).grids(copies or 1)
    warn_of_repeats(grids)
    made = [_puzzle(grid, own._replace(clues=kept), lists.orthography) for grid in grids]
    made = [replace(puzzle, title=title, author=author, seed=seed) for puzzle in made]
    if auto_clues:
        made = [_noted(puzzle, kept.keys() - own.clues.keys()) for puzzle in made]
    return made[0] if copies is None else made


def _noted(puzzle: CrissCross, ours: Set[str]) -> CrissCross:
    from formist.puzzles.crossword.auto_clues import noted

    return noted(puzzle, [name for name in puzzle.slots if puzzle.answer(name) in ours])


def _puzzle(grid: Grid, own: OwnWords, orthography: Orthography) -> CrissCross:
    puzzle = CrissCross(
        grid,
        spellings=own.spellings,
        secrets=own.secrets,
        language=orthography.language,
        score=fsum(own.scores.get(x, DEFAULT_SCORE) for x in own.spellings) / len(own.spellings),
    )
    clues = {name: own.clues[x] for name, x in zip(puzzle.slots, puzzle.words) if x in own.clues}
    lengths = {name: enumeration_of(puzzle.spelling(name), orthography) for name in clues}
    return replace(puzzle, clues=clues, enumerations=lengths)
