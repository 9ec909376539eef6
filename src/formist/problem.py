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
    seed: int | None = None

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

    def candidates(self, slot: Slot) -> list[str]:
        """The words that fit a slot's own cells, whatever the other slots hold."""
        words = self.words[len(slot)]
        for position, cell in enumerate(slot):
            allowed, first = set(self.choices[cell]), slot.index(cell)
            words = [w for w in words if w[position] in allowed and w[position] == w[first]]
        return self.ordered(words)

    def ordered(self, words: Iterable[str]) -> list[str]:
        """In alphabetical order, or in the order that the seed gives."""
        if self.seed is None:
            return sorted(words)
        from hashlib import blake2s

        return sorted(words, key=lambda word: blake2s(f"{self.seed} {word}".encode()).digest())

    def fill(self, letters: str) -> Fill:
        words = tuple([spell(slot, letters) for slot in self.slots])
        rows = tuple([spell(row, letters) for row in self.rows])
        return Fill(rows, words, fsum(self.lexicon.scores(words)) / len(words))


def alphabet_of(words: Mapping[int, Sequence[str]]) -> str:
    return "".join(sorted(set().union(*("".join(group) for group in words.values()))))
