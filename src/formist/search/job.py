"""One problem's search, from the prefilter to the last unit."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from typing import TypeVar

from formist.problem import Problem
from formist.result import Stats
from formist.search import registry
from formist.search.cases import Cases
from formist.search.choice import make_solver
from formist.search.effort import Effort, OutOfEffort
from formist.search.options import Options
from formist.search.ranking import Ranking
from formist.search.strategy import Goal, Unit
from formist.search.threads import Relay
from formist.search.units import Cutter, Piece

Item = TypeVar("Item")


class Job:
    def __init__(self, problem: Problem, options: Options, effort: Effort, stats: Stats) -> None:
        self.problem, self._options, self._effort, self._stats = problem, options, effort, stats
        self.progress = 0.0
        self.cut_short = False  # it ended because the effort ran out
        registry.require_able(options.strategy, problem)  # a refusal comes before any result

    def count(self) -> Iterator[int]:
        """Numbers that add up to how many solutions there are."""
        if not self._prepare(Goal(counting=True, limit=self._options.limit)):
            return
        if self._cases.need_sifting:
            size = self.problem.size
            yield from (len(batch) // size for batch in self._run(self._fills))
        else:
            yield from self._run(self._solver.count)

    def batches(self) -> Iterator[str]:
        """The solutions in batches, in the order that the options ask for."""
        best, limit = self._options.best, self._options.limit
        if best:
            # Where all words score alike, the best are simply the first in alphabetical order.
            goal = Goal(alphabetical=self._is_flat(), ranking=Ranking(self.problem, best))
        else:
            alphabetical = self._options.alphabetical
            goal = Goal(alphabetical=alphabetical, limit=None if alphabetical else limit)
        if not self._prepare(goal):
            return
        if goal.ranking and not self._solver.in_order:
            yield from self._best(goal.ranking)
        elif goal.alphabetical and not self._solver.in_order:
            yield from self._sorted()
        else:
            yield from self._run(self._fills)

    def _is_flat(self) -> bool:
        lexicon, words = self.problem.lexicon, self.problem.words
        return all(len(set(lexicon.scores(group))) < 2 for group in words.values())

    def _prepare(self, goal: Goal) -> bool:
        """Make the solver ready, unless there is plainly no solution, or no time."""
        problem = replace(self.problem, seed=None) if goal.alphabetical else self.problem
        try:
            with self._effort.setting_up():
                solver = make_solver(problem, goal, self._options, self._effort, self._stats)
                if solver:
                    self._solver, self._cases = solver, Cases(solver)
                return solver is not None
        except OutOfEffort:
            self.cut_short = True
            return False

    def _fills(self, unit: Unit) -> Iterator[str]:
        for batch in self._solver.fills(unit):
            if self._cases.need_sifting:
                solutions = self.problem.split(batch)
                batch = "".join(s for s in solutions if self._cases.keeps(s, unit))
            if batch:
                yield batch

    def _run(self, work: Callable[[Unit], Iterable[Item]]) -> Iterator[Item]:
        def run_piece(piece: Piece) -> Iterator[Item | Piece]:
            yield from work(piece.unit)
            yield piece

        jobs = self._options.threads if self._solver.parallel else 1
        try:
            pieces = Cutter(self._solver, self._cases.units)
            with closing(Relay(run_piece, pieces, self._effort).run(jobs)) as items:
                for item in items:
                    if isinstance(item, Piece):
                        self.progress += item.share
                    else:
                        yield item
        except OutOfEffort:
            self.cut_short = True

    def _best(self, ranking: Ranking) -> Iterator[str]:
        def offer(unit: Unit) -> Iterator[str]:
            for batch in self._fills(unit):
                ranking.offer(self.problem.split(batch))
            yield from ()

        yield from self._run(offer)
        yield "".join(ranking.best())

    def _sorted(self) -> Iterator[str]:
        batches = self._run(self._fills)
        yield "".join(sorted(one for batch in batches for one in self.problem.split(batch)))
