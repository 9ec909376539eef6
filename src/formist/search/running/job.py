"""One problem's search, from choosing its solver to its last unit."""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING

from formist.effort import Effort, OutOfEffort
from formist.errors import InputError
from formist.problem import Problem
from formist.result import Stats
from formist.search.core.cases import cases
from formist.search.core.ranking import Ranking
from formist.search.core.solving import solve
from formist.search.core.strategy import Goal, Item, Solver
from formist.search.core.units import Frontier, Piece, cut, whole
from formist.search.running.choice import make_solver
from formist.search.running.options import Options
from formist.search.running.threads import Relay
from formist.search.strategies import registry

if TYPE_CHECKING:
    from formist.search.running.checkpoint import Ledger
    from formist.search.running.estimate import Estimate


class Job:
    def __init__(self, problem: Problem, options: Options, effort: Effort, stats: Stats) -> None:
        self.problem, self._options, self._effort, self._stats = problem, options, effort, stats
        self.ledger: Ledger | None = None
        self.progress = self.resumed_at = 0.0
        self.cut_short = False  # it ended because the effort ran out
        registry.require_able(options.strategy, problem)  # a refusal comes before any result

    def count(self) -> Iterator[int]:
        """Numbers that add up to how many solutions there are."""
        solver = self._prepare(Goal(counting=True, limit=self._options.limit))
        return map(int, self._run(solver))

    def batches(self) -> Iterator[str]:
        """The solutions in batches, in the order that the options ask for."""
        goal = self._listing_goal()
        solver = self._prepare(goal)
        batches = map(str, self._run(solver))
        if solver is None or solver.in_order or not (goal.ranking or goal.alphabetical):
            yield from batches
        elif goal.ranking:
            for batch in batches:
                if self._options.divided:  # else it has been offered where it was found
                    goal.ranking.offer(self.problem.split(batch))
            yield "".join(goal.ranking.best())
        else:
            yield "".join(sorted(one for batch in batches for one in self.problem.split(batch)))

    def estimate(self, counting: bool, seconds: float) -> "Estimate":
        from formist.search.running.estimate import Estimate, estimate

        solver = self._prepare(Goal(counting, divided=True))
        if solver is None:
            return Estimate()
        return estimate(solver, cases(solver), self._options.cores, seconds)

    def _listing_goal(self) -> Goal:
        options = self._options
        if not options.best:
            limit = None if options.alphabetical else options.limit
            return Goal(alphabetical=options.alphabetical, limit=limit)
        # Where all words score alike, the best are simply the first in alphabetical order.
        lexicon, words = self.problem.lexicon, self.problem.words
        flat = all(len(set(lexicon.scores(group))) < 2 for group in words.values())
        return Goal(alphabetical=flat, ranking=Ranking(self.problem, options.best))

    def _prepare(self, goal: Goal) -> Solver | None:
        """None if there is plainly no solution, or no time."""
        problem = replace(self.problem, seed=None) if goal.alphabetical else self.problem
        if self._options.divided:
            goal = goal._replace(divided=True, limit=None)
        try:
            with self._effort.setting_up():
                solver = make_solver(problem, goal, self._options, self._effort, self._stats)
        except OutOfEffort:
            self.cut_short = True
            return None
        if solver and goal.divided and not solver.parallel:
            raise InputError(
                "--estimate, --checkpoint and --scheduler need the strategy join or propagate, "
                f"and this search takes {self._stats.strategy}"
            )
        return solver

    def _run(self, solver: Solver | None) -> Iterator[Item]:
        if solver is None:
            return
        try:
            if self.ledger and (frontier := self.ledger.frontier):
                self.progress = self.resumed_at = frontier.progress
                yield from self.ledger.earlier()
            else:
                frontier = whole(solver, cases(solver))
            with closing(self._dispatch(solver, frontier)) as stream:
                yield from self._recorded(stream, frontier.done)
        except OutOfEffort:
            self.cut_short = True

    def _dispatch(
        self, solver: Solver, frontier: Frontier
    ) -> Generator[Item | Frontier, None, None]:
        """Each unit's results, and then the frontier that it leaves."""

        def work(task: tuple[Piece, Frontier]) -> Iterator[Item | Frontier]:
            yield from solve(solver, task[0].unit)
            yield task[1]

        if self._options.scheduler is not None and frontier.pending:
            from formist.search.running import cluster

            return cluster.run(self._options.scheduler, self._stats.strategy, solver, frontier)
        relay = Relay(work, cut(solver, frontier), self._effort)
        return relay.run(self._options.threads if solver.parallel else 1)

    def _recorded(self, stream: Iterator[Item | Frontier], done: int) -> Iterator[Item]:
        items: list[Item] = []
        for item in stream:
            if not isinstance(item, Frontier):
                if self.ledger:
                    items.append(item)
                yield item
            # Once a search is stopped, a unit may finish although the one before it did not.
            elif item.done == done + 1:
                if self.ledger:
                    self.ledger.record(items, item)
                items, done, self.progress = [], item.done, item.progress
