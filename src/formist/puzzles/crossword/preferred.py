"""Reads the words that a fill is to prefer."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, filterfalse
from math import inf
from typing import NamedTuple

from formist.base.errors import InputError, listed, warn
from formist.base.files import name_of
from formist.base.messages import option
from formist.base.overwriting import require_not_output
from formist.problem.wishes import Wishes
from formist.wordlists.built_in import BUILT_IN
from formist.wordlists.clues import with_clues
from formist.wordlists.english.entries import current_entries
from formist.wordlists.given import GivenWords
from formist.wordlists.lexicon import Lexicon
from formist.wordlists.names import named_file
from formist.wordlists.options import ListOptions, ListSource, Words
from formist.wordlists.quality.unwanted import blocked_among
from formist.wordlists.reading.vocabulary import CLUE
from formist.wordlists.sources import ListText, ReadList

PreferredWords = ListSource | Words

# A list is not English if `crossword` has under this share of its words of these lengths. English
# lists have a half or more, and a Romanian one has a tenth.
ENGLISH_SHARE = 0.25
TELLING_LENGTHS = range(5, 9)
FEWEST_JUDGED = 1000
SAMPLE = 200
MOST_EXCUSED = 2000  # The words of a longer list may not be dupes of each other.


class Preferred(NamedTuple):
    words: tuple[str, ...] = ()  # These are in the list's order.
    spellings: Sequence[str] = ()  # These show where the phrases among them break.
    clues: Mapping[str, str] = {}


def read_preferred(source: PreferredWords, given: GivenWords, allow_rude: bool) -> Preferred:
    """The list's scores play no part."""
    called = "its list"
    if isinstance(source, str | os.PathLike):
        require_not_output(named_file(source) or source, os.fspath(source))
        called = name_of(source)
    elif not isinstance(source, Iterable):
        raise InputError(option("prefer") + " needs a path, a list's name, or words")
    options = replace(given.options, min_score=-inf)
    reader = replace(given, banned=frozenset(), options=options, rescoring=None).instead(source)
    reader, clues = with_clues(reader, any(_has_clues(each, options) for each in reader.lists))
    if reader.lists and isinstance(text := reader.lists[0], ListText):
        words = dict.fromkeys(chain(*reader.scores_in(text)), "")  # This is the quicker reading.
        spellings = [*reader.phrases(text)]
    else:
        words = reader.spellings()[0]
        spellings = [*words.values()]
    if isinstance(source, str) and source in BUILT_IN and not allow_rude:
        for word in blocked_among(words, options.language):  # The user did not choose these.
            del words[word]
    if not words:
        raise InputError(option("prefer") + f": {called} has no words")
    if banned := sorted(given.banned.intersection(words)):
        warn(f"these words are preferred, but banned, and so not used: {listed(banned)}")
    return Preferred(tuple(filterfalse(given.banned.__contains__, words)), spellings, clues)


def _has_clues(source: ReadList, options: ListOptions) -> bool:
    if not isinstance(source, ListText) or source.built_in:
        return False
    return CLUE in source.opened(options).layout.columns


def fitted_wishes(
    wishes: Wishes, preferred: Collection[str], given: GivenWords, lexicon: Lexicon
) -> Wishes:
    """The wishes with the preferred words as the user's own.

    English stems and unpleasant words must not keep one of those out of a foreign grid.
    """
    wishes = wishes._replace(own=wishes.own.union(preferred))
    if given.orthography.language is None and _is_foreign(lexicon):
        return wishes._replace(unpleasant=frozenset(), dupes=None)
    if (dupes := wishes.dupes) and len(preferred) <= MOST_EXCUSED:
        return wishes._replace(dupes=replace(dupes, insisted=(*dupes.insisted, *preferred)))
    return wishes


def _is_foreign(lexicon: Lexicon) -> bool:
    groups = [lexicon.of_length(length) for length in TELLING_LENGTHS]
    if (count := sum(map(len, groups))) < FEWEST_JUDGED:
        return False
    sample = [word for words in groups for word in words[:: count // SAMPLE]]
    listing = current_entries().listing
    english = sum(word.isascii() and bool(listing(word)) for word in sample)
    return english < ENGLISH_SHARE * len(sample)
