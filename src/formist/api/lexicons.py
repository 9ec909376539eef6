"""Loading word lists."""

from collections.abc import Iterable

from formist.api.sources import ListSource, WordSources
from formist.lexicon import Lexicon


def load_lexicon(
    *wordlist: ListSource,
    min_score: float = 0,
    ban: Iterable[str] = (),
    plain_words: bool = False,
    encoding: str = "utf-8",
    fold_accents: bool = False,
) -> Lexicon:
    """Merge lists, each a path, a built-in name or a mapping; with none, load `english`."""
    sources = WordSources(None, wordlist, min_score, ban, plain_words, encoding, fold_accents)
    return sources.lexicon("english")
