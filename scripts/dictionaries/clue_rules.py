"""What every clue in the bank must satisfy, whoever wrote it."""

import re
from collections.abc import Iterator
from functools import cache
from os.path import commonprefix

from dictionary_sources import DICTIONARIES, fold_accents, read_edits

from formist.puzzles.crossword.review.giveaways import Morphology, giveaway
from formist.puzzles.crossword.review.references import references
from formist.wordlists.english.entries import current_entries
from formist.wordlists.english.roots import Roots
from formist.wordlists.english.splitting import FUNCTION_WORDS
from formist.wordlists.given import read_words
from formist.wordlists.options import ListOptions
from formist.wordlists.quality.unwanted import blocked_among, unpleasant_among

LONGEST = 72
EVERYDAY = 60
SHORTEST_PART = 4  # A shorter word is often inside another by chance, as ART is in PARTY.

roots = cache(Roots({}))


@cache
def edits() -> dict[str, set[str]]:
    return read_edits(DICTIONARIES / "clues" / "wordnet.edits", ["avoid", "omit"])


@cache
def morphology() -> Morphology:
    return Morphology(read_words(None, ListOptions(), "crossword"))


def words_in(clue: str) -> list[str]:
    return re.findall("[A-Z]+", re.sub(r"'S\b|'", "", fold_accents(clue).upper()))


@cache
def is_unpleasant(word: str) -> bool:
    return bool(blocked_among({word}, None) or unpleasant_among({word}, None))


def fault(answer: str, clue: str) -> str:
    """Why the clue will not do for the answer, which is in capitals, or "" if it will."""
    words = words_in(clue)
    if not 0 < len(clue) <= LONGEST or clue != " ".join(clue.split()):
        return "is too long, or badly spaced"
    if any(map(is_unpleasant, [answer, *words])):
        return "is unpleasant"
    if references(clue) or re.search(r"\([\d\s,.-]*\)$", clue):
        return "looks like a reference or an enumeration"
    for word in words:
        if word not in FUNCTION_WORDS and len(word) > 1 and roots(word) & roots(answer):
            return f"shares a root with {word}"
    if held := giveaway(clue, answer, morphology()):
        return f"holds the answer, as {held}"
    return ""


def resembles(answer: str, clue: str) -> bool:
    """Whether a word of the clue looks akin to the answer. The tables of stems know only some."""
    parts = {part for root in roots(answer) for part in (root, *_halves(root)) if len(part) > 2}
    stems = {root for word in words_in(clue) for root in roots(word)}
    listing = current_entries().listing(answer)
    if listing and set(listing.words).intersection(words_in(clue)) - {"A", "THE", "OF"}:
        return True
    return any(_are_akin(_elided(stem), _elided(part)) for stem in stems for part in parts)


def _elided(word: str) -> str:
    """ANGER loses its E in ANGRY, and HUNGER in HUNGRY."""
    return re.sub("(?<=..[GT])ER$", "R", word)


def _halves(word: str) -> Iterator[str]:
    """The two words of a compound such as SEAFRONT."""
    for at in range(3, len(word) - SHORTEST_PART + 1):
        if min(map(current_entries().score_of, (word[:at], word[at:]))) >= EVERYDAY:
            yield from (word[:at], word[at:])


def _are_akin(one: str, other: str) -> bool:
    short, long = sorted([one, other], key=len)
    if len(short) < SHORTEST_PART:
        is_word = len(short) == 3 and short not in FUNCTION_WORDS
        return is_word and (long.startswith(short) or long.endswith(short))
    shared = len(commonprefix([one, other]))  # noqa: RUF071  # These are words, not paths.
    if shared >= max(SHORTEST_PART, min(len(short) - 2, 5)):
        return True
    return short.rstrip("ESY") in long if len(short) > SHORTEST_PART + 1 else short in long
