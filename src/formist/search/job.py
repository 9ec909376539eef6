"""One problem's search, from the prefilter to the last unit."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from typing import TypeVar

from formist.problem import Problem
from formist.result import Stats
from formist.search import registry
from formist.search.cases import Cases
from formist.search.effort import Effort, OutOfEffort
from formist.search.options import Options
from formist.search.prefilter import prefilter
from formist.search.ranking import Ranking
from formist.search.strategy import Goal, Solver, Unit
from formist.search.threads import Relay
from formist.search.units import Cutter, Piece

Item = TypeVar("Item")


def split_batch(batch: str, problem: Problem) -> list[str]:
    size = len(problem.choices)
    return [batch[start : start + size] for start in range(0, len(batch), size)]


class Job:
    def __init__(self, problem: Problem, options: Options, effort: Effort, stats: Stats) -> None:
        self.problem, self._options, self._effort, self._stats = problem, options, effort, stats
        self.progress = 0.0
        self.cut_short = False  # it ended because the effort ran out
        if options.strategy != registry.AUTO:
            registry.choose(options.strategy, problem)  # a refusal comes before any result

    def count(self) -> Iterator[int]:
        """Numbers that add up to how many solutions there are."""
        if not self._prepare(Goal(counting=True)):
            return
        if self._cases.need_sifting:
            size = len(self.problem.choices)
            yield from (len(batch) // size for batch in self._run(self._fills))
        else:
            yield from self._run(lambda unit: self._solver.count(unit, self._effort))

    def batches(self) -> Iterator[str]:
        """The solutions in batches, in the order that the options ask for."""
        best, alphabetical = self._options.best, self._options.alphabetical
        # Where all words score alike, the best are simply the first in alphabetical order.
        ranking = Ranking(self.problem, best) if best and self._scores_differ() else None
        goal = Goal(alphabetical=not ranking and (alphabetical or bool(best)), ranking=ranking)
        if not self._prepare(goal):
            return
        if best and not self._solver.in_order:
            yield from self._best(ranking or Ranking(self.problem, best))
        elif goal.alphabetical and not self._solver.in_order:
            yield from self._sorted()
        else:
            yield from self._run(self._fills)

    def _scores_differ(self) -> bool:
        lexicon, words = self.problem.lexicon, self.problem.words
        return any(len(set(lexicon.scores(group))) > 1 for group in words.values())

    def _prepare(self, goal: Goal) -> bool:
        """Make the solver ready, unless it is already plain that there is no solution."""
        with self._effort.setting_up():
            problem = prefilter(self.problem) if self._options.prefilter else self.problem
            if goal.alphabetical:
                problem = replace(problem, seed=None)
            strategy = registry.choose(self._options.strategy, problem)
            self._stats.strategy = strategy.name
            self._stats.words += sum(map(len, self.problem.words.values()))
            self._stats.kept += sum(map(len, problem.words.values()))
            if not all(problem.choices) or not all(problem.words.values()):
                return False
            self._solver: Solver = strategy.solver(problem, goal)
            self._cases = Cases(self._solver)
        return True

    def _fills(self, unit: Unit) -> Iterator[str]:
        for batch in self._solver.fills(unit, self._effort):
            if self._cases.need_sifting:
                solutions = split_batch(batch, self.problem)
                batch = "".join(s for s in solutions if self._cases.keeps(s, unit))
            if batch:
                yield batch

    def _run(self, work: Callable[[Unit], Iterable[Item]]) -> Iterator[Item]:
        def run_piece(piece: Piece) -> Iterator[Item | Piece]:
            yield from work(piece.unit)
            yield piece

        jobs = self._options.threads if self._solver.parallel else 1
        try:
            pieces = Cutter(self._solver, self._cases.units, self._effort)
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
                ranking.offer(split_batch(batch, self.problem))
            yield from ()

        yield from self._run(offer)
        yield "".join(ranking.best())

    def _sorted(self) -> Iterator[str]:
        batches = self._run(self._fills)
        yield "".join(sorted(one for batch in batches for one in split_batch(batch, self.problem)))
