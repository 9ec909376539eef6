"""The rude words of languages other than English. A language has them if it has a file."""

import os
from functools import cache

from formist.formats.lists.built_in import built_in_file, built_in_text
from formist.words import normalise


@cache
def blocklist_of(language: str | None) -> frozenset[str]:
    """A language's rude words, both with their accents and folded."""
    name = f"blocklist-{language}"
    words = built_in_text(name).split() if language and os.path.exists(built_in_file(name)) else []
    return frozenset(normalise(word, fold, language) for word in words for fold in (False, True))
