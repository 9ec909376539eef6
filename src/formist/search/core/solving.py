"""What is done with each unit, wherever it runs."""

from collections.abc import Iterator

from formist.search.core.cases import keeps, need_sifting
from formist.search.core.strategy import Item, Solver, Unit


def solve(solver: Solver, unit: Unit) -> Iterator[Item]:
    """The unit's results: counts if the goal is to count, else batches of solutions."""
    problem, goal, sifting = solver.problem, solver.goal, need_sifting(solver.problem)
    if goal.counting and not sifting:
        yield from solver.count(unit)
        return
    for batch in solver.fills(unit):
        if sifting:
            batch = "".join(one for one in problem.split(batch) if keeps(problem, one, unit))
        if goal.ranking and not solver.in_order:
            goal.ranking.offer(problem.split(batch))  # at once, so that every thread's bar rises
        if batch:
            yield len(batch) // problem.size if goal.counting else batch
