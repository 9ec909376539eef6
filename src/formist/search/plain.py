"""Makes a solver of a search written as one plain Python generator."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from formist.errors import FormistError
from formist.problem import Problem
from formist.search.effort import Effort
from formist.search.strategy import Goal, Solver, Unit

# Yields each solution as a word a slot, and calls `effort.tick()` at each node.
PlainSearch = Callable[[Problem, Effort], Iterable[Sequence[str]]]


class PlainSolver(Solver):
    def __init__(self, search: PlainSearch, problem: Problem, goal: Goal) -> None:
        super().__init__(problem, goal)
        self._search = search

    def fills(self, unit: Unit, effort: Effort) -> Iterator[str]:
        problem = self.problem
        with effort.setting_up():
            solutions = self._search(replace(problem, choices=unit.choices), effort)
        for words in solutions:
            letters = self._letters(words)
            first = min(letters, problem.transposed(letters)) if problem.transposable else letters
            if (first == letters or not unit.tied) and self._uses_the_bag(letters):
                yield first

    def _letters(self, words: Sequence[str]) -> str:
        slots = self.problem.slots
        cells = {cell: x for slot, word in zip(slots, words) for cell, x in zip(slot, word)}
        if ["".join([cells.get(cell, "") for cell in slot]) for slot in slots] != list(words):
            raise FormistError(f"the strategy gave words that do not cross: {list(words)}")
        return "".join([cells[cell] for cell in range(len(cells))])

    def _uses_the_bag(self, letters: str) -> bool:
        """A search prunes by the bag if it can, but need not know of bags to be right."""
        if self.problem.bag is None:
            return True
        used = "".join(letter * weight for letter, weight in zip(letters, self.problem.weights))
        return Counter(used) == Counter(self.problem.bag)
