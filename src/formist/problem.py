"""A square, a rectangle, a form and a crossword are one thing: cells, and slots that spell words.

Cells are numbered in reading order, so a solution is a string with a letter for each cell, and
strings sort as their grids do. The mirrored places of a symmetric square are one cell.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import fsum

from formist.lexicon import Lexicon
from formist.result import Fill

Slot = tuple[int, ...]
Template = tuple[int | str, ...]  # cells, and text that is the same in every solution


def spell(template: Iterable[int | str], letters: Sequence[str]) -> str:
    return "".join([part if isinstance(part, str) else letters[part] for part in template])


def shape_of(slot: Slot) -> tuple[int, ...]:
    """For each position, the first that has the same cell."""
    return tuple(map(slot.index, slot))


@dataclass(frozen=True)
class Problem:
    kind: str  # as in "queue does not solve crosswords"
    choices: tuple[str, ...]  # the letters that each cell may hold, in alphabetical order
    slots: tuple[Slot, ...]  # across, then down, then diagonals
    across: int  # how many of the slots run across ...
    down: int  # ... and how many down
    rows: tuple[Template, ...]
    words: Mapping[int, Sequence[str]] = field(repr=False)  # by length
    lexicon: Lexicon = field(repr=False)  # their scores
    distinct: bool = True  # no word is used twice
    required: tuple[str, ...] = ()  # each stands in some row or column
    bag: Mapping[str, int] | None = None  # the letters that the cells use, exactly
    mirror: tuple[int, ...] | None = None  # if a grid and its transpose count as one
    wild: int = 0  # so many cells, the last ones, need only be fillable, and are in no solution
    max_shared_substring: int | None = None  # between two words, unless both are `typed`
    typed: frozenset[Slot] = frozenset()  # slots that were given whole
    seed: int | None = None

    @property
    def size(self) -> int:
        """The number of letters in a solution."""
        return len(self.choices) - self.wild

    @cached_property
    def shown_slots(self) -> tuple[Slot, ...]:
        """Those without wild cells, whose words a solution spells."""
        return tuple(slot for slot in self.slots if max(slot) < self.size)

    @cached_property
    def alphabet(self) -> str:
        return alphabet_of(self.words)

    @cached_property
    def weights(self) -> tuple[int, ...]:
        """How many places of the grid each cell covers."""
        places = Counter(part for row in self.rows for part in row)
        return tuple(places[cell] for cell in range(len(self.choices)))

    @cached_property
    def transposable(self) -> bool:
        """Whether the transpose of every solution is a solution too."""
        mirror = self.mirror
        return (
            mirror is not None
            and self.choices == tuple(self.choices[cell] for cell in mirror)
            and set(self.slots) == {tuple(mirror[cell] for cell in slot) for slot in self.slots}
        )

    def transposed(self, letters: str) -> str:
        return spell(self.mirror, letters) if self.mirror else letters

    def shaped_words(self, shape: tuple[int, ...]) -> Sequence[str]:
        """The words that have equal letters wherever a slot of this shape has the same cell."""
        words = self.words[len(shape)]
        for position, first in enumerate(shape):
            if position != first:
                words = [word for word in words if word[position] == word[first]]
        return words

    def candidates(self, slot: Slot) -> list[str]:
        """The words that fit a slot's own cells, whatever the other slots hold."""
        words = self.shaped_words(shape_of(slot))
        for position, cell in enumerate(slot):
            if self.choices[cell] != self.alphabet:
                allowed = set(self.choices[cell])
                words = [word for word in words if word[position] in allowed]
        return self.ordered(words)

    def share_too_much(self, first: Slot, word: str, second: Slot, other: str) -> bool:
        """Whether two slots' words break the rule on shared substrings."""
        limit = self.max_shared_substring
        if limit is None or (first in self.typed and second in self.typed):
            return False
        return any(word[i : i + limit + 1] in other for i in range(len(word) - limit))

    def split(self, batch: str) -> list[str]:
        """Solutions that stand end to end."""
        return [batch[start : start + self.size] for start in range(0, len(batch), self.size)]

    def ordered(self, words: Iterable[str]) -> list[str]:
        """In alphabetical order, or in the order that the seed gives."""
        if self.seed is None:
            return sorted(words)
        from hashlib import blake2s

        return sorted(words, key=lambda word: blake2s(f"{self.seed} {word}".encode()).digest())

    def fill(self, letters: str) -> Fill:
        words = tuple([spell(slot, letters) for slot in self.shown_slots])
        rows = tuple([spell(row, letters) for row in self.rows])
        return Fill(rows, words, fsum(self.lexicon.scores(words)) / (len(words) or 1))


def alphabet_of(words: Mapping[int, Sequence[str]]) -> str:
    return "".join(sorted(letters_in("".join(["".join(group) for group in words.values()]))))


def letters_in(text: str) -> set[str]:
    """As `set(text)`, several times faster: most letters are struck out before the set is made."""
    common = set(text[:: len(text) // 300 + 1])
    return common | set(text.translate(dict.fromkeys(map(ord, common))))
