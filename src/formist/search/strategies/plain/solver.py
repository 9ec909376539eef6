"""Makes a solver of a search written as one plain Python generator."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from formist.effort import Effort
from formist.errors import FormistError
from formist.problem import Problem
from formist.search.core.strategy import Goal, Solver, Unit

# Yields each solution as a word a slot, and calls `effort.tick()` at each node.
PlainSearch = Callable[[Problem, Effort], Iterable[Sequence[str]]]


class PlainSolver(Solver):
    def __init__(self, search: PlainSearch, problem: Problem, goal: Goal, effort: Effort) -> None:
        super().__init__(problem, goal, effort)
        self._search = search

    def fills(self, unit: Unit) -> Iterator[str]:
        problem, seen = self.problem, set()
        with self.effort.setting_up():
            solutions = self._search(replace(problem, choices=unit.choices), self.effort)
        for words in solutions:
            letters = self._letters(words)[: problem.size]
            if letters not in seen and self._keeps_the_rules(letters, words):
                if problem.wild:
                    seen.add(letters)
                yield self.oriented(letters, unit)

    def _letters(self, words: Sequence[str]) -> str:
        slots = self.problem.slots
        cells = {cell: x for slot, word in zip(slots, words) for cell, x in zip(slot, word)}
        if ["".join([cells.get(cell, "") for cell in slot]) for slot in slots] != list(words):
            raise FormistError(f"the strategy gave words that do not cross: {list(words)}")
        return "".join([cells[cell] for cell in range(len(cells))])

    def _keeps_the_rules(self, letters: str, words: Sequence[str]) -> bool:
        """A search prunes by these rules if it can, but need not know of them to be right."""
        if self.problem.max_shared_substring is not None:
            pairs = combinations(zip(self.problem.slots, words), 2)
            if any(self.problem.share_too_much(*first, *second) for first, second in pairs):
                return False
        if self.problem.bag is None:
            return True
        used = "".join(letter * weight for letter, weight in zip(letters, self.problem.weights))
        return Counter(used) == Counter(self.problem.bag)
