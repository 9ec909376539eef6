"""Finds words in a grid, by any of the word-find strategies."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from time import perf_counter
from typing import Any, NamedTuple

from formist.base.caching import cached_property
from formist.base.effort import Effort, paced, steadily
from formist.base.errors import InputError, quoted
from formist.base.results import Stats
from formist.puzzles.wordfind.lettering import Lettering
from formist.puzzles.wordfind.match import DIRECTIONS, Match, run_of
from formist.puzzles.wordfind.proxies import GrowingProxies
from formist.puzzles.wordfind.solving.finders import rotate, scan, walk
from formist.puzzles.wordfind.solving.query import Hit, Hits, Query, alike
from formist.text.cells import Place
from formist.text.grid import Grid
from formist.text.letters import any_clusters


class Finder(NamedTuple):
    """A strategy for finding words in a grid."""

    node: str  # what this strategy counts as one node in its statistics
    search: Callable[[Query, Effort], Hits]


FINDERS = {
    "scan": Finder("a cell and a direction tried", scan),
    "rotate": Finder("a word sought in all the lines", rotate),
    "trie": Finder("a cell and a direction, for all words at once", walk),
}
# `auto` takes `rotate` for up to this many words. Searching the lines for one word is about this
# many times cheaper than walking the trie along them for all the words.
ROTATE_WORDS = 150


def _needs_proxies(grid: Grid, words: Collection[str]) -> bool:
    """Whether a letter of several code points is in the grid, or could be misread there."""
    plain = True
    for rows in paced(grid.cells, 20):
        text = "".join(map("".join, rows))
        if len(text) > len(rows) * grid.width:
            return True
        plain = plain and text.isascii()
    return not plain and any(map(any_clusters, paced(words)))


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
        lettering: Lettering = Lettering(),  # noqa: B008
    ) -> None:
        if strategy == "auto":
            strategy = "rotate" if len(words) <= ROTATE_WORDS else "trie"
        if strategy not in FINDERS:
            raise InputError(
                f"find has no strategy {quoted(strategy)}: choose from auto, {', '.join(FINDERS)}"
            )
        self.grid, self.wrap, self._lettering = grid, wrap, lettering
        self.stats = Stats(strategy, words=len(words), kept=len(words))
        self._words, self._typed, self._directions = words, typed, directions
        self._alike = alike(directions, grid, wrap)

    def _with(self, **changes: Any) -> "Matches":
        changes = {"grid": self.grid, "words": self._words, "lettering": self._lettering, **changes}
        return Matches(**changes, directions=self._directions, wrap=self.wrap)

    def _search(self, effort: Effort) -> Hits:
        effort.start()
        started, proxies = perf_counter(), GrowingProxies(self._lettering)
        try:
            grid, sought = self._lettering.merged(self.grid), self._lettering.sought(self._words)
            if not _needs_proxies(grid, sought):
                yield from self._search_for(sought, grid, effort)
                return
            rows = tuple(map(proxies.encode_cells, steadily(grid.cells, 20)))
            words = {proxies.encode(word): word for word in steadily(sought)}
            for hit in self._search_for(words, Grid(rows), effort):
                yield hit._replace(word=words[hit.word])
        finally:
            effort.report(self.stats, perf_counter() - started)

    def _search_for(self, words: Collection[str], grid: Grid, effort: Effort) -> Hits:
        """Searches where every letter is one character."""
        if letters := {word for word in words if len(word) == 1}:
            yield from (Hit(grid[at], *at, "E") for at in grid.places() if grid[at] in letters)
        if longer := [word for word in words if len(word) > 1]:
            query = Query(grid, longer, tuple(self._alike), self.wrap)
            yield from FINDERS[self.stats.strategy].search(query, effort)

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
        found, ways = self.counts.keys(), self._lettering.sought
        return [word for word in self._typed if found.isdisjoint(ways([word]))]

    def count(self) -> int:
        """Counts the matches without keeping them in memory."""
        return sum(self.counts.values())

    def _repr_svg_(self) -> str | None:
        from formist.base.notebook import GridPicture, grid_svg

        def bands() -> Iterator[tuple[Place, ...]]:  # A grid that is too large is not searched.
            yield from (match.cells for match in self)

        return grid_svg(GridPicture(self.grid.cells, bands=bands(), word_find=True))

    def __iter__(self) -> Iterator[Match]:
        self.stats.found = len(self._hits)
        return map(self._match, self._hits)

    def _match(self, hit: Hit) -> Match:
        """Lists a hit's cells. If several directions visit them, prefers one that does not wrap."""
        word, start, size = hit.word, (hit.row, hit.column), (self.grid.height, self.grid.width)
        length = len(self._lettering.letters(word))
        names = self._alike[hit.direction] if length > 1 else [hit.direction]
        return next(
            Match(word, name, cells)
            for wrap in (False, True)
            for name in names
            if (cells := run_of(start, name, length, size, wrap))
        )
