"""Loading word lists."""

from collections.abc import Collection
from contextlib import suppress
from typing import Unpack

from formist.base.errors import InputError
from formist.base.keywords import with_keywords
from formist.text.cells import parse_cells
from formist.wordlists.built_in import BUILT_IN
from formist.wordlists.given import GivenWords, read_words
from formist.wordlists.lexicon import Lexicon, require_look_up
from formist.wordlists.listed import EVERY_LENGTH, Scores
from formist.wordlists.merging import merged_scores
from formist.wordlists.options import ListKeywords, ListOptions, ListSource, list_sources
from formist.wordlists.sources import ListText


@with_keywords(ListOptions)
def load_lexicon(*wordlist: ListSource, **options: Unpack[ListKeywords]) -> Lexicon:
    """Merge lists, each a path, a built-in name or a mapping; with none, load `english`."""
    given = read_words(None, ListOptions(wordlist, **options), "english")
    lexicon = given.lexicon()
    if all(isinstance(each, ListText) for each in given.lists):
        lexicon._loaded_with = given.options
    return lexicon


def lexicon_of(scores: Scores) -> Lexicon:
    """Every word of a list that has been read, whatever its score."""
    return Lexicon._of_normal(merged_scores([scores]))


def look_up(
    pattern: str | None, regex: str | None, anagram: str | None, options: ListOptions
) -> tuple[dict[str, float], dict[str, int]]:
    """Look words up in lists, as `Lexicon.look_up` does, and give them with their scores.

    If a built-in list has none, the second result counts those of the other built-in lists.
    """
    require_look_up(pattern, regex, anagram)
    lengths: Collection[int] = EVERY_LENGTH
    if pattern is not None:
        lengths = [len(parse_cells(pattern, options.orthography))]
    elif anagram is not None:
        from formist.wordlists.lookup.anagrams import Anagram

        lengths = [Anagram.parse(anagram, options.orthography).length]

    def fitting(given: GivenWords) -> dict[str, float]:
        lexicon = given.lexicon(lengths)
        found = lexicon.look_up(pattern, regex=regex, anagram=anagram, **vars(given.orthography))
        return dict(zip(found, lexicon.scores(found)))

    given, asked = read_words(None, options, "english"), list_sources(options.wordlist or "english")
    if (scores := fitting(given)) or not all(source in BUILT_IN for source in asked):
        return scores, {}
    counts = {}
    for name in (name for name in BUILT_IN if name not in asked):
        # An expression may run away on a list that was not asked for, and the answer still stands.
        with suppress(InputError):
            counts[name] = len(fitting(given.instead(name)))
    return {}, {name: count for name, count in counts.items() if count}
