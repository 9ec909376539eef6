"""Finds words in a grid, by any of the word-find strategies."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from time import perf_counter
from typing import Any, NamedTuple

from formist.effort import Effort
from formist.errors import InputError, quoted
from formist.grid import Grid
from formist.result import Stats
from formist.wordfind.find.hunt import Hit, Hits, Hunt, alike
from formist.wordfind.find.rotate import rotate
from formist.wordfind.find.scan import scan
from formist.wordfind.find.walk import walk
from formist.wordfind.match import DIRECTIONS, Match, run_of


class Finder(NamedTuple):
    """A strategy for finding words in a grid."""

    node: str  # what this strategy counts as one node in its statistics
    search: Callable[[Hunt, Effort], Hits]


FINDERS = {
    "scan": Finder("a cell and a direction tried", scan),
    "rotate": Finder("a word sought in all the lines", rotate),
    "trie": Finder("a cell and a direction, for all words at once", walk),
}
# `auto` takes `rotate` for up to this many words. Searching the lines for one word is about this
# many times cheaper than walking the trie along them for all the words.
ROTATE_WORDS = 150


class Matches:
    """The places where some words occur in a grid. The search runs when it is first needed.

    Iterating gives each `Match`, sorted by word, then by start, then by direction.
    """

    def __init__(
        self,
        grid: Grid,
        words: Collection[str],
        *,
        typed: Collection[str] = (),
        directions: Collection[str] = tuple(DIRECTIONS),
        wrap: bool = False,
        strategy: str = "auto",
    ) -> None:
        if strategy == "auto":
            strategy = "rotate" if len(words) <= ROTATE_WORDS else "trie"
        if strategy not in FINDERS:
            raise InputError(
                f"find has no strategy {quoted(strategy)}: choose from auto, {', '.join(FINDERS)}"
            )
        self.grid, self.wrap = grid, wrap
        self.stats = Stats(strategy, words=len(words), kept=len(words))
        self._words, self._typed, self._directions = words, typed, directions
        self._alike = alike(directions, grid, wrap)

    def _with(self, **changes: Any) -> "Matches":
        changes = {"grid": self.grid, "words": self._words, **changes}
        return Matches(**changes, directions=self._directions, wrap=self.wrap)

    def _search(self, effort: Effort) -> Hits:
        started, grid = perf_counter(), self.grid
        try:
            if letters := {word for word in self._words if len(word) == 1}:
                yield from (Hit(grid[at], *at, "E") for at in grid.places() if grid[at] in letters)
            if longer := [word for word in self._words if len(word) > 1]:
                hunt = Hunt(grid, longer, tuple(self._alike), self.wrap)
                yield from FINDERS[self.stats.strategy].search(hunt, effort)
        finally:
            effort.report(self.stats, perf_counter() - started)

    @cached_property
    def _hits(self) -> list[Hit]:
        return sorted(self._search(Effort()))

    @cached_property
    def counts(self) -> dict[str, int]:
        """The number of matches of each word that was found, in alphabetical order."""
        hits = self._hits if "_hits" in vars(self) else self._search(Effort())
        counts = Counter(hit.word for hit in hits)
        self.stats.found = counts.total()
        return dict(sorted(counts.items()))

    @property
    def absent(self) -> list[str]:
        """The typed words that do not occur in the grid."""
        return [word for word in self._typed if word not in self.counts]

    def count(self) -> int:
        """Counts the matches without keeping them in memory."""
        return sum(self.counts.values())

    def __iter__(self) -> Iterator[Match]:
        self.stats.found = len(self._hits)
        return map(self._match, self._hits)

    def _match(self, hit: Hit) -> Match:
        """Lists a hit's cells. If several directions visit them, prefers one that does not wrap."""
        word, start, size = hit.word, (hit.row, hit.column), (self.grid.height, self.grid.width)
        names = self._alike[hit.direction] if len(word) > 1 else [hit.direction]
        return next(
            Match(word, name, cells)
            for wrap in (False, True)
            for name in names
            if (cells := run_of(start, name, len(word), size, wrap))
        )
