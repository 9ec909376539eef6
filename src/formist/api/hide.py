"""Makes word-find puzzles."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from formist import limits
from formist.api.clues import Clues, with_clues
from formist.api.sizes import Size, sized_grid
from formist.api.sources import GridSource, ListSource, Words, WordSources, blocklist
from formist.effort import Effort, OutOfEffort
from formist.errors import InputError, SearchStopped, quoted, warn
from formist.formats.files import FilePath
from formist.formats.lists.blocklists import blocklist_of
from formist.grid import Grid
from formist.languages import language_named
from formist.message import option
from formist.wordfind.hide.building import PuzzleRequest, build
from formist.wordfind.hide.placement import caption, checked_clue, checked_message, listed
from formist.wordfind.hide.puzzle import WordFind
from formist.wordfind.hide.remarks import remarks
from formist.wordfind.lettering import Lettering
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
    clues: Clues = False,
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

    `clues` may also map words to their clues.
    Raises `DoesNotFit` if there is no such puzzle, and `SearchStopped` if time runs out first.
    """
    limits.require_seed(seed)
    limits.require_seconds(option("timeout"), timeout)
    sources = WordSources(
        words, wordlist, min_score, ban, plain_words, encoding, fold_accents, language, ban_list
    )
    language = sources.language
    message = checked_message(message, Lettering(language))
    if fold_accents and not message.isascii():
        message = upper(message, True, language)
    with _within(timeout) as effort:
        given = None if mask is None else sources.grid(mask, limits.HIDE_SIDE)
        shape = sized_grid(size, given, "mask", 1, limits.HIDE_SIDE)
        if given is not None:
            _check_mask(given)
        banned = frozenset(sources.banned)
        own, own_clues = with_clues(replace(sources, ban=(), ban_list=()), clues)
        packing, packing_clues = with_clues(
            replace(own, words=None, wordlist=[] if pack is None else [pack]), clues
        )
        alphabet = language_named(language).alphabet
        request = PuzzleRequest(
            words=_own_words(own, banned, required=pack is None),
            pack=None if pack is None else _without(packing.spellings(), banned),
            directions=parse_directions(directions),
            wrap=bool(wrap),
            message=message,
            title=caption(title, "the title"),
            seed=int.from_bytes(os.urandom(4)) if seed is None else seed,
            blocklist=blocklist() | blocklist_of(language),
            banned=banned,
            language=language,
            alphabet="".join(x for x in alphabet if upper(x, fold_accents, language) == x),
        )
        puzzle = build(request, shape, effort)
        if clues:
            puzzle = _clued(puzzle, packing_clues | own_clues)
        for remark in remarks(puzzle):
            warn(remark)
    return puzzle


@contextmanager
def _within(timeout: float) -> Iterator[Effort]:
    """Puts one time limit on every phase, from reading the lists to checking the puzzle."""
    effort = Effort(timeout)
    effort.start()
    try:
        with effort.in_force():
            yield effort
    except OutOfEffort:
        raise SearchStopped(
            f"stopped by {effort.stop_reason} while the words were being read or checked, though "
            "a puzzle may exist: try a shorter list, or " + option("timeout", "a longer --timeout")
        ) from None


def retitled(puzzle: WordFind, title: str) -> WordFind:
    """The same puzzle under another title, which is checked as `hide` checks it."""
    return replace(puzzle, title=caption(title, "the title"))


def _without(spellings: dict[str, str], banned: frozenset[str]) -> dict[str, str]:
    for word in banned:
        spellings.pop(word, None)
    return spellings


def _own_words(sources: WordSources, banned: frozenset[str], required: bool) -> dict[str, str]:
    words = sources.spellings(limits.HIDE_WORDS + len(banned))
    clash = listed([quoted(spelling) for word, spelling in words.items() if word in banned])
    words = _without(words, banned)
    if required and not words:
        if sources.typed or sources.lists:
            filters = option("min_score") + ", " + option("ban") + " and " + option("plain_words")
            raise InputError(
                "no words are left to hide after "
                + filters
                + (clash and f"; the banned ones are {clash}")
            )
        advice = option("wordlist", ", or give a list with -w")
        raise InputError("there are no words to hide: type some" + advice)
    if len(words) > limits.HIDE_WORDS:
        raise InputError(
            f"there are more words than the limit of {limits.HIDE_WORDS:,} for one puzzle; "
            "to choose from a long list, give it with " + option("pack")
        )
    if clash:
        warn(f"these words are both to hide and banned, so they are left out: {clash}")
    return {word: caption(spelling, "the word") for word, spelling in words.items()}


def _clued(puzzle: WordFind, clues: dict[str, str]) -> WordFind:
    if bare := [p.display for p in puzzle.placements if p.word not in clues]:
        warn(f"these words have no clue, so the sheet lists the words themselves: {listed(bare)}")
    words = (placement.word for placement in puzzle.placements if placement.word in clues)
    return replace(puzzle, clues={word: checked_clue(word, clues[word]) for word in words})


def _check_mask(mask: Grid) -> None:
    if not (cells := [mask[place] for place in mask.places()]):
        raise InputError("the mask is all blocks: mark the cells to use with .")
    if any(map(is_word, cells)):
        warn("the mask's letters are not kept: every cell but # is filled afresh")
