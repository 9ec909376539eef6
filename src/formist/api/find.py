"""Solving word-find puzzles."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from formist import limits
from formist.api.puzzles import SAVED_WORD_FIND, parse_saved_word_find
from formist.api.sources import GridSource, ListSource, Words, WordSources
from formist.errors import InputError
from formist.formats.files import FilePath
from formist.formats.lists.wordlist import WordList
from formist.formats.puzzles.grid_text import parse_word_find
from formist.grid import Grid, show_cell
from formist.message import option
from formist.wordfind.find.finder import Matches
from formist.wordfind.hide.puzzle import WordFind
from formist.wordfind.match import parse_directions


class _Given(NamedTuple):
    """A grid, with any words, directions and wrapping that its file or puzzle supplied."""

    grid: Grid
    words: list[str] | None = None
    directions: tuple[str, ...] | None = None
    wrap: bool = False


def find(
    grid: GridSource | WordFind,
    words: Words | None = None,
    *,
    wrap: bool | None = None,
    directions: str | Iterable[str] | None = None,
    min_length: int = 3,
    wordlist: ListSource | Iterable[ListSource] | None = None,
    min_score: float = 0,
    ban: Iterable[str] = (),
    plain_words: bool = False,
    encoding: str = "utf-8",
    fold_accents: bool = False,
    language: str | None = None,
    ban_list: FilePath | Iterable[FilePath] = (),
    strategy: str = "auto",
) -> Matches:
    """Find words in a grid. Each argument is the `formist find` flag of that name.

    A puzzle's own words, directions and wrapping apply unless others are given.
    """
    limits.require_range(option("min_length"), min_length, 1)
    sources = WordSources(
        words, wordlist, min_score, ban, plain_words, encoding, fold_accents, language, ban_list
    )
    given = _read(grid, sources)
    _require_letters(given.grid)
    if words is None and not sources.lists:
        sources = replace(sources, words=given.words)
    lexicon = sources.lexicon("english")
    return Matches(
        given.grid,
        [word for word in lexicon if len(word) >= min_length or word in sources.typed],
        typed=[word for word in sources.typed if word in lexicon],
        directions=parse_directions(given.directions if directions is None else directions),
        wrap=given.wrap if wrap is None else wrap,
        strategy=strategy,
    )


def _read(source: GridSource | WordFind, sources: WordSources) -> _Given:
    if isinstance(source, WordFind):
        words = [placement.word for placement in source.placements]
        return _Given(sources.grid(source.grid), words, source.directions, source.wrap)
    if not isinstance(source, str | os.PathLike):
        return _Given(sources.grid(source))
    text, name = sources.grid_text(source)
    if SAVED_WORD_FIND.recognises(text):
        return _read(parse_saved_word_find(text, name), sources)
    grid, listed = parse_grid_and_words(text, name, sources.fold_accents)
    return _Given(grid, list(listed) or None)


def parse_grid_and_words(
    text: str, name: str, fold_accents: bool = False
) -> tuple[Grid, Iterator[str]]:
    """A word-find as people type it: the grid, and any words that are listed under it.

    The words are parsed only when they are read, so a caller with its own words can ignore them.
    """
    grid, below = parse_word_find(text, name, fold_accents)

    def words() -> Iterator[str]:
        if below:
            for listed in WordList(below, name, fold_accents=fold_accents).words():
                yield listed.word

    return grid, words()


def _require_letters(grid: Grid) -> None:
    for number, row in enumerate(grid.cells, 1):
        if len("".join(row)) > len(row):
            choice = show_cell(max(row, key=len))
            raise InputError(f"row {number}: a word-find has one letter a cell, not {choice}")
