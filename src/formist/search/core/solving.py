"""Solves one unit, in the same way on a thread and on a cluster's worker."""

from collections.abc import Iterator

from formist.search.core.cases import keeps, need_filtering
from formist.search.core.strategy import Item, Solver, Unit


def solve(solver: Solver, unit: Unit) -> Iterator[Item]:
    """The unit's results: counts if the goal is to count, else batches of solutions."""
    problem, goal, filtering = solver.problem, solver.goal, need_filtering(solver.problem)
    if goal.counting and not filtering:
        yield from solver.count(unit)
        return
    for batch in solver.fills(unit):
        if filtering:
            batch = "".join(one for one in problem.split(batch) if keeps(problem, one, unit))
        if goal.ranking and not solver.in_order:
            goal.ranking.offer(problem.split(batch))  # This raises every thread's bar at once.
        if batch:
            yield len(batch) // problem.size if goal.counting else batch
