"""Makes a solver out of a search that is written as one plain Python generator."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence

from formist.base.effort import Effort
from formist.base.errors import WrongResult
from formist.problem import Problem
from formist.search.core.strategy import Goal, Solver, Unit

# It yields each solution as one word for each slot, and calls `effort.tick()` at each node.
PlainSearch = Callable[[Problem, Effort], Iterable[Sequence[str]]]


class WordSolver(Solver):
    """It is given each solution as words, and applies the rules that its search may not know."""

    @abstractmethod
    def _solutions(self, unit: Unit) -> Iterable[Sequence[str]]:
        """Whatever this does before it returns counts as set-up."""

    def fills(self, unit: Unit) -> Iterator[str]:
        problem, seen = self.problem, set()
        if self.effort.trace:
            self.effort.trace.decode = problem.proxies.decode
        with self.effort.setting_up():
            solutions = iter(self._solutions(unit))
        while True:
            with self.effort.in_force():
                self.effort.tick(0)
                if (words := next(solutions, None)) is None:
                    return
            letters = self._letters(words)[: problem.size]
            if letters not in seen and self._keeps_the_rules(letters, words):
                if problem.rules.wild:
                    seen.add(letters)
                yield self.oriented(letters, unit)

    def _letters(self, words: Sequence[str]) -> str:
        slots = self.problem.slots
        cells = {cell: x for slot, word in zip(slots, words) for cell, x in zip(slot, word)}
        if ["".join([cells.get(cell, "") for cell in slot]) for slot in slots] != list(words):
            raise WrongResult(f"the strategy gave words that do not cross: {list(words)}")
        if unknown := [word for word in words if word not in self.problem.lexicon]:
            raise WrongResult(f"the strategy gave {unknown[0]}, which is not a word")
        return "".join([cells[cell] for cell in range(len(cells))])

    def _keeps_the_rules(self, letters: str, words: Sequence[str]) -> bool:
        """A search may prune by these rules, but it need not know of them to be right."""
        problem = self.problem
        in_own_lists = not problem.has_own_lists or all(
            word in own for word, own in zip(words, problem.domains)
        )
        return in_own_lists and problem.rules.allow_letters(problem.layout, letters, words)


class PlainSolver(WordSolver):
    def __init__(self, search: PlainSearch, problem: Problem, goal: Goal, effort: Effort) -> None:
        super().__init__(problem, goal, effort)
        self._search = search

    def _solutions(self, unit: Unit) -> Iterable[Sequence[str]]:
        return self._search(self.problem.with_choices(unit.choices), self.effort)
