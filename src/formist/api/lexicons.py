"""Loading word lists."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from formist.api.merging import merged_scores
from formist.api.sources import BUILT_IN, EVERY_LENGTH, ListSource, WordSources
from formist.formats.files import FilePath, decode, unpacked
from formist.formats.lists.list_line import pasted_words
from formist.formats.lists.wordlist import WordList
from formist.grid import parse_cells
from formist.lexicon import Lexicon

__all__ = ["BUILT_IN", "load_lexicon", "look_up", "parse_lexicon", "pasted_words", "unpacked"]


def load_lexicon(
    *wordlist: ListSource,
    min_score: float = 0,
    ban: Iterable[str] = (),
    plain_words: bool = False,
    encoding: str = "utf-8",
    fold_accents: bool = False,
    language: str | None = None,
    ban_list: FilePath | Iterable[FilePath] = (),
) -> Lexicon:
    """Merge lists, each a path, a built-in name or a mapping; with none, load `english`."""
    sources = WordSources(
        None, wordlist, min_score, ban, plain_words, encoding, fold_accents, language, ban_list
    )
    return sources.lexicon("english")


def parse_lexicon(data: bytes, name: str) -> Lexicon:
    """Every word of a UTF-8 list that is already in memory, whatever its score."""
    scores = WordList(decode(data, name), name).scores(EVERY_LENGTH)
    return Lexicon._of_normal(merged_scores([scores]))


class LookUp(NamedTuple):
    """The words that fit a pattern, best first, with their scores."""

    scores: dict[str, float]
    elsewhere: dict[str, int]  # If a built-in list has none, this counts those of the others.


def look_up(pattern: str, wordlist: Iterable[ListSource], **options: Any) -> LookUp:
    """Look a pattern up in lists. The options are those of `load_lexicon`."""
    sources = WordSources(wordlist=wordlist, **options)
    scores, asked = _fitting(pattern, sources), sources.lists or ["english"]
    if scores or not all(source in BUILT_IN for source in asked):
        return LookUp(scores, {})
    others = (name for name in BUILT_IN if name not in asked)
    counts = {name: len(_fitting(pattern, replace(sources, wordlist=name))) for name in others}
    return LookUp({}, {name: count for name, count in counts.items() if count})


def _fitting(pattern: str, sources: WordSources) -> dict[str, float]:
    length = len(parse_cells(pattern, sources.fold_accents, sources.language))
    lexicon = sources.lexicon("english", [length])
    found = lexicon.matching(pattern, fold_accents=sources.fold_accents, language=sources.language)
    return dict(zip(found, lexicon.scores(found)))
