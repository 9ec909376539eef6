"""Where the words of the built-in phrases break, and the stems of the built-in words.

Both tables cover the list `crossword`, in upper case. An entry is decoded only when it is looked
up, which keeps loading quick.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache

from formist.formats.lists.built_in import built_in_text

Parts = tuple[str, ...]


class _Table(Mapping[str, Parts]):
    def __init__(
        self, rows: Iterable[tuple[str, str]], decode: Callable[[str, str], Parts]
    ) -> None:
        self._codes, self._decode = dict(rows), decode

    def __getitem__(self, word: str) -> Parts:
        return self._decode(word, self._codes[word])

    def __contains__(self, word: object) -> bool:
        return word in self._codes

    def __iter__(self) -> Iterator[str]:
        return iter(self._codes)

    def __len__(self) -> int:
        return len(self._codes)


@cache
def phrase_words() -> Mapping[str, Parts]:
    """Map each phrase to its words: ICEDTEA to ICED and TEA. A single word is not a key."""
    text = built_in_text("phrases")
    rows = zip(text.replace(" ", "").splitlines(), text.splitlines())
    return _Table(rows, lambda _, phrase: tuple(phrase.split()))


@cache
def stems() -> Mapping[str, Parts]:
    """Map each inflected or plainly derived word to all the words that it comes from.

    ATE gives EAT, EATERS gives EAT and EATER, and AXES gives AX, AXE and AXIS. A word is never its
    own stem, and one with no stem is not a key. Do not look a stem up again: SAWS comes from SAW,
    and SAW from SEE, but SAWS does not come from SEE.
    """
    fields = iter(built_in_text("stems").split())
    return _Table(zip(fields, fields), _stems_of)


def _stems_of(word: str, code: str) -> Parts:
    return tuple([word[:-cut] + ending for cut, ending in _changes(code)])


@cache
def _changes(code: str) -> list[tuple[int, str]]:
    """Read a code such as `1,2IS`: each change cuts some letters, and then adds an ending."""
    changes = [(change, change.lstrip("0123456789")) for change in code.split(",")]
    return [(int(change.removesuffix(ending)), ending) for change, ending in changes]
