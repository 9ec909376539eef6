"""The question that every word-find strategy answers."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from formist.grid import Grid
from formist.wordfind.match import DIRECTIONS


class Hit(NamedTuple):
    """A match, without its cells written out."""

    word: str
    row: int
    column: int
    direction: str


Hits = Iterator[Hit]


@dataclass(frozen=True)
class Hunt:
    """Words of two letters or more, and directions no two of which visit the same cells."""

    grid: Grid
    words: Collection[str]
    directions: tuple[str, ...]
    wrap: bool

    @cached_property
    def longest(self) -> int:
        return max(map(len, self.words), default=0)


def alike(directions: Collection[str], grid: Grid, wrap: bool) -> dict[str, list[str]]:
    """Groups the directions that take the same step, as E and W do round a grid two cells wide.

    Each group is keyed by its first member, and straight directions come before diagonal ones.
    """
    groups: dict[tuple[int, int], list[str]] = {}
    for name in sorted(directions, key=len):
        down, right = DIRECTIONS[name]
        step = (down % grid.height, right % grid.width) if wrap else (down, right)
        groups.setdefault(step, []).append(name)
    return {group[0]: group for group in groups.values()}
