"""Gathers the words that a puzzle is made of, with their spellings and clues."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from formist.base import limits
from formist.base.errors import InputError, listed, quoted, warn
from formist.base.messages import option
from formist.text.captions import caption
from formist.text.words import Orthography, normalise
from formist.wordlists.clues import Clues, with_clues
from formist.wordlists.given import GivenWords
from formist.wordlists.sources import looks_like_file, one_or_many

DEFAULT_TIMEOUT = 10


class OwnWords(NamedTuple):
    spellings: dict[str, str]  # This has each word as it was typed. The secret ones come last.
    clues: dict[str, str]
    secrets: frozenset[str]
    scores: dict[str, float]  # This lacks the words that have no score.


def own_words(
    given: GivenWords,
    clues: Clues,
    secret: Iterable[str],
    most: int,
    verb: str,
    required: bool = True,
) -> OwnWords:
    """Reading may stop once there are more than `most`. Messages say that they are to `verb`."""
    banned, secrets = given.banned, {}
    for text in one_or_many(secret):
        if looks_like_file(text):
            raise InputError(option("secret") + f" takes a word, not a file: {quoted(str(text))}")
        secrets[given.word(text)] = text
    unfiltered, found = with_clues(replace(given, banned=frozenset()), clues)
    words, scores = unfiltered.spellings(most + len(banned))
    words = {word: text for word, text in words.items() if word not in secrets} | secrets
    clash = listed([quoted(spelling) for word, spelling in words.items() if word in banned])
    words = {word: spelling for word, spelling in words.items() if word not in banned}
    if required and not (unfiltered.typed or unfiltered.lists or secrets):
        advice = option("wordlist", ", or give a list with -w")
        raise InputError(f"there are no words to {verb}: type some" + advice)
    if required and not words:
        filters = option("min_score") + ", " + option("ban") + " and " + option("plain_words")
        raise InputError(
            f"no words are left to {verb} after "
            + filters
            + (clash and f"; the banned ones are {clash}")
        )
    if clash:
        warn(f"these words are both to {verb} and banned, so they are left out: {clash}")
    if len(words) <= most:
        words = {word: caption(spelling, "the word") for word, spelling in words.items()}
    return OwnWords(words, found, frozenset(secrets.keys() & words.keys()), scores)


def with_auto_clues(spellings: Mapping[str, str], clues: Mapping[str, str]) -> dict[str, str]:
    """The `clues`, and one from the bank for each other word that it has. Says which those are."""
    from formist.wordlists.english.clue_bank import chosen_clues, whose_clues

    ours = chosen_clues({word: word for word in spellings if word not in clues}, clues.values())
    if ours:
        others = [spelling for word, spelling in spellings.items() if word not in ours]
        warn(whose_clues([spellings[word] for word in ours], others))
    return {**clues, **ours}


def check_auto_clues(auto_clues: bool, language: str | None) -> None:
    if auto_clues:
        from formist.wordlists.english.clue_bank import require_english_clues

        require_english_clues(language)


def drops_accents(spellings: Mapping[str, str], language: str | None) -> bool:
    """Whether a grid's words leave out the accents that they were typed with."""
    accented = Orthography(language=language)
    return any(word != normalise(typed, accented) for word, typed in spellings.items())


def time_limit(timeout: float | None, copies: int | None) -> float:
    """By default, each further copy adds a second."""
    return DEFAULT_TIMEOUT + (copies or 1) - 1 if timeout is None else timeout


def chosen_seed(seed: int | None) -> int:
    limits.require_seed(seed)
    return int.from_bytes(os.urandom(4)) if seed is None else seed


# This ends the message of a time limit that runs out anywhere but in the search itself.
WHILE_READING = (
    "while the words were being read or checked, though a puzzle may exist: try a shorter list, or "
    + option("timeout", "a longer --timeout")
)
