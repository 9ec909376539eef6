"""What makes two entries of a crossword dupes."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress

from formist.api.sources import BUILT_IN, ListSource, WordSources
from formist.effort import steadily
from formist.errors import InputError
from formist.formats.lists.list_line import parse_line
from formist.formats.lists.roots import Roots
from formist.lexicon import Lexicon
from formist.words import normalise

BREAKS = " \u00a0-\u2010\u2011\u2013"

_BREAK = re.compile(f"[{re.escape(BREAKS)}]+")
_BREAK_BEFORE_A_LETTER = re.compile(_BREAK.pattern + r"[^\W\d_]")


def roots_for(sources: WordSources, phrases: Iterable[str] = ()) -> Callable[[str], frozenset[str]]:
    """A function from an entry, in its normal spelling, to its roots.

    Two entries are dupes if their roots meet. The breaks of phrases are taken from the sources, and
    from any more `phrases`. A pipe can be read only once, so for its breaks to count, call
    `sources.keep_texts`, then `sources.lexicon`, and then this.
    """
    listed = (spelling for source in sources.lists for spelling in _spellings(sources, source))
    breaks = {}
    for spelling in steadily([*listed, *sources.typed.values(), *phrases]):
        if len(parts := _BREAK.split(spelling)) > 1:
            words = [normalise(part, sources.fold_accents, sources.language) for part in parts]
            breaks["".join(words)] = tuple(filter(None, words))
    return Roots(breaks, english=sources.language in (None, "en"))


def _spellings(sources: WordSources, source: ListSource) -> Iterator[str]:
    """The spellings in a list that may have a break."""
    if isinstance(source, Mapping):
        yield from () if isinstance(source, Lexicon) else source
        return
    if source in BUILT_IN:
        return
    text = (sources._already_read.texts or {}).get(source)
    if text is None:
        text = sources._list_text(source) if os.path.isfile(source) else ""  # noqa: PTH113
    if any(mark in text for mark in BREAKS):
        for line in filter(_BREAK_BEFORE_A_LETTER.search, steadily(text.split("\n"))):
            with suppress(InputError):  # Reading the list for its words reports any fault.
                yield from parse_line(line).spellings
