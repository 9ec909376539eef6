"""Makes a solver: by the strategy that was named, or by the one that `auto` expects to win."""

from formist.effort import Effort
from formist.problem import Problem
from formist.result import Stats
from formist.search.core.prefilter import prefilter
from formist.search.core.strategy import Goal, Solver, Strategy, Unit
from formist.search.running.options import Options
from formist.search.strategies.registry import AUTO, STRATEGIES

SAMPLES = 200
QUICK_ENOUGH = 1e9  # cycles: weighing a second strategy would cost about as much


def make_solver(
    problem: Problem, goal: Goal, options: Options, effort: Effort, stats: Stats
) -> Solver | None:
    """None if it is already plain that there is no solution."""
    stats.words += sum(map(len, problem.words.values()))
    strategies = _contenders(options.strategy, problem, goal)
    if options.prefilter and not strategies[0].filters:
        problem = prefilter(problem)
        strategies = _contenders(options.strategy, problem, goal)  # the alphabet may have shrunk
    stats.kept += sum(map(len, problem.words.values()))
    stats.strategy = strategies[0].name
    if not all(problem.choices) or not all(problem.words.values()):
        return None
    solver = strategies[0].solver(problem, goal, effort)
    if len(strategies) > 1 and (work := _work(solver)) > QUICK_ENOUGH:
        rival = strategies[1].solver(problem, goal._replace(rival_work=work), effort)
        if _work(rival) < work:
            stats.strategy = strategies[1].name
            return rival
    return solver


def _contenders(name: str, problem: Problem, goal: Goal) -> list[Strategy]:
    if name != AUTO:
        return [STRATEGIES[name]]
    few = (goal.limit or goal.ranking) and not goal.divided
    # Only propagate prefers good words and restarts, as a first fill needs.
    names = ["propagate"] if problem.kind == "crosswords" and few else ["join", "propagate"]
    able = [STRATEGIES[name] for name in names if not STRATEGIES[name].refusal(problem)]
    # On squares and rectangles the join has won every measured case.
    doubtful = problem.kind in ("crosswords", "forms") and not few
    return able[: 1 + doubtful] or [STRATEGIES["backtrack"]]


def _work(solver: Solver) -> float:
    forecast = solver.forecast(Unit(solver.problem.choices), SAMPLES)
    return forecast.work if forecast else 0
