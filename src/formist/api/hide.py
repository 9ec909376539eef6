"""Makes word-find puzzles."""

import os
from collections.abc import Iterable
from dataclasses import replace

from formist import limits
from formist.api.sizes import Size, sized_grid
from formist.api.sources import GridSource, ListSource, Words, WordSources, blocklist
from formist.errors import InputError, warn
from formist.formats.files import FilePath
from formist.grid import Grid
from formist.message import option
from formist.wordfind.hide.building import PuzzleRequest, build
from formist.wordfind.hide.placement import caption, checked_message
from formist.wordfind.hide.puzzle import WordFind
from formist.wordfind.hide.remarks import remarks
from formist.wordfind.match import parse_directions
from formist.words import is_word, upper

DEFAULT_TIMEOUT = 10


def hide(
    words: Words | None = None,
    *,
    size: Size | None = None,
    mask: GridSource | None = None,
    directions: str | Iterable[str] | None = None,
    wrap: bool = False,
    message: str = "",
    title: str = "",
    pack: ListSource | None = None,
    wordlist: ListSource | Iterable[ListSource] | None = None,
    min_score: float = 0,
    ban: Iterable[str] = (),
    plain_words: bool = False,
    encoding: str = "utf-8",
    fold_accents: bool = False,
    language: str | None = None,
    ban_list: FilePath | Iterable[FilePath] = (),
    seed: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
) -> WordFind:
    """A puzzle that holds every word once. Each argument is the `formist hide` flag of that name.

    Raises `DoesNotFit` if there is no such puzzle, and `SearchStopped` if time runs out first.
    """
    limits.require_seed(seed)
    limits.require_seconds(option("timeout"), timeout)
    sources = WordSources(
        words, wordlist, min_score, ban, plain_words, encoding, fold_accents, language, ban_list
    )
    message = checked_message(message)
    given = None if mask is None else sources.grid(mask)
    shape = sized_grid(size, given, "mask", 1, limits.HIDE_SIDE)
    if given is not None:
        _check_mask(given)
    request = PuzzleRequest(
        words=_own_words(sources, required=pack is None),
        pack=None if pack is None else replace(sources, words=None, wordlist=[pack]).spellings(),
        directions=parse_directions(directions),
        wrap=bool(wrap),
        message=upper(message, True) if fold_accents and not message.isascii() else message,
        title=caption(title, "the title"),
        seed=int.from_bytes(os.urandom(4)) if seed is None else seed,
        blocklist=blocklist(),
    )
    puzzle = build(request, shape, timeout)
    for remark in remarks(puzzle):
        warn(remark)
    return puzzle


def retitled(puzzle: WordFind, title: str) -> WordFind:
    """The same puzzle under another title, which is checked as `hide` checks it."""
    return replace(puzzle, title=caption(title, "the title"))


def _own_words(sources: WordSources, required: bool) -> dict[str, str]:
    words = sources.spellings(limits.HIDE_WORDS)
    if required and not words:
        if sources.typed or sources.lists:
            filters = option("min_score") + ", " + option("ban") + " and " + option("plain_words")
            raise InputError("no words are left to hide after " + filters)
        advice = option("wordlist", ", or give a list with -w")
        raise InputError("there are no words to hide: type some" + advice)
    if len(words) > limits.HIDE_WORDS:
        raise InputError(
            f"there are more words than the limit of {limits.HIDE_WORDS:,} for one puzzle; "
            "to choose from a long list, give it with " + option("pack")
        )
    return {word: caption(spelling, "the word") for word, spelling in words.items()}


def _check_mask(mask: Grid) -> None:
    if not (cells := [mask[place] for place in mask.places()]):
        raise InputError("the mask is all blocks: mark the cells to use with .")
    if any(map(is_word, cells)):
        warn("the mask's letters are not kept: every cell but # is filled afresh")
