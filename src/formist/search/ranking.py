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
        self._problem, self._size = problem, size
        self._kept: list[tuple[int, str]] = []  # the negated total, so that the best sort first
        self._offering = Lock()
        # The total and letters of the last place, once every place is taken. Threads read it.
        self.bar: tuple[int, str] | None = None

    @cached_property
    def _scale(self) -> float:
        lexicon, words = self._problem.lexicon, self._problem.words
        largest = max(max(map(abs, lexicon.scores(group)), default=0) for group in words.values())
        return 10.0 ** (SCORE_DIGITS - 1 - floor(log10(max(largest, 1e-100))))

    def points(self, words: Iterable[str]) -> list[int]:
        scale = self._scale
        return [round(score * scale) for score in self._problem.lexicon.scores(words)]

    def offer(self, solutions: Iterable[str]) -> None:
        """Safe from any thread."""
        slots = self._problem.slots
        entries = [(-sum(self.points([spell(s, x) for s in slots])), x) for x in solutions]
        with self._offering:
            self._kept += entries
            # Sorting is put off until there is enough to drop to pay for it.
            if len(self._kept) >= self._size + (self._size // 8 if self.bar else 0):
                self._kept = sorted(set(self._kept))[: self._size]
                if len(self._kept) == self._size:
                    self.bar = -self._kept[-1][0], self._kept[-1][1]

    def best(self) -> list[str]:
        return [letters for _, letters in sorted(set(self._kept))[: self._size]]
