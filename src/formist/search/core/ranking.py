"""Keeps the best solutions so far, and the bar that a new one must clear."""

from collections.abc import Iterable
from functools import cached_property
from math import floor, log10
from threading import Lock

from formist.problem import Problem, spell

# Totals are whole numbers, so that equal means are equal in any order of adding. This many
# digits fit a float exactly, and a thousand slots' worth fits 64 bits.
SCORE_DIGITS = 15


class Ranking:
    def __init__(self, problem: Problem, size: int) -> None:
        self._problem, self.size = problem, size
        self._kept: list[tuple[int, str]] = []  # Totals are negated, so the best sort first.
        self._offering = Lock()
        # The bar is the total and the letters of the worst solution kept, once `size` are kept.
        self.bar: tuple[int, str] | None = None

    @cached_property
    def _scale(self) -> float:
        domains = self._problem.distinct_domains
        largest = max(max(map(abs, domain.scores), default=0) for domain in domains)
        return 10.0 ** (SCORE_DIGITS - 1 - floor(log10(max(largest, 1e-100))))

    def points(self, score: float) -> int:
        """A score as the whole number that the kernels add up."""
        return round(score * self._scale)

    def _total(self, letters: str) -> int:
        words = [spell(slot, letters) for slot in self._problem.shown_slots]
        return sum(map(self.points, self._problem.scores(words)))

    @property
    def leader(self) -> str | None:
        """The best solution as of the last sort."""
        return self._kept[0][1] if self._kept else None

    def offer(self, solutions: Iterable[str]) -> None:
        """Keep those of the solutions that are among the best. This is safe from any thread."""
        entries = [(-self._total(letters), letters) for letters in solutions]
        with self._offering:
            self._kept += entries
            # Sorting is put off until there is enough to drop to pay for it.
            if len(self._kept) >= self.size + (self.size // 8 if self.bar else 0):
                self._kept = sorted(set(self._kept))[: self.size]
                if len(self._kept) == self.size:
                    self.bar = -self._kept[-1][0], self._kept[-1][1]

    def best(self) -> list[str]:
        return [letters for _, letters in sorted(set(self._kept))[: self.size]]
