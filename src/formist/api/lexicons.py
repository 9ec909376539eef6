"""Loading word lists."""

from collections.abc import Iterable
from math import inf

from formist import limits
from formist.api.merging import merged_scores
from formist.api.sources import BUILT_IN, ListSource, WordSources
from formist.formats.files import FilePath, decode, unpacked
from formist.formats.lists.list_line import pasted_words
from formist.formats.lists.wordlist import WordList
from formist.lexicon import Lexicon

__all__ = ["BUILT_IN", "load_lexicon", "parse_lexicon", "pasted_words", "unpacked"]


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
    every_length = dict.fromkeys(range(limits.WORD_LENGTH + 1), -inf)
    scores = WordList(decode(data, name), name).scores(every_length)
    return Lexicon._of_normal(merged_scores([scores]))
