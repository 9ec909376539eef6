"""The rude words of languages other than English. A language has them if it has a file."""

from functools import cache
from importlib import import_module
from pathlib import Path

from formist.words import normalise


@cache
def blocklist_of(language: str | None) -> frozenset[str]:
    """A language's rude words, both with their accents and folded."""
    path = Path(import_module("formist.dictionaries").__path__[0], f"blocklist-{language}.txt")
    words = path.read_text("utf-8").split() if language and path.exists() else []
    return frozenset(normalise(word, fold, language) for word in words for fold in (False, True))
