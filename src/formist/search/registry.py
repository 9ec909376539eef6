"""The strategies, by name."""

from functools import partial

from formist.errors import InputError, quoted
from formist.problem import Problem
from formist.search import join
from formist.search.backtrack import backtrack
from formist.search.plain import PlainSolver
from formist.search.strategy import Strategy

AUTO = "auto"

STRATEGIES = {
    strategy.name: strategy
    for strategy in (
        Strategy(
            "backtrack",
            "a word tried in a slot",
            partial(PlainSolver, backtrack),
            lambda problem: None,
        ),
        Strategy("join", "a word placed after passing the look-ahead", join.Join, join.refusal),
    )
}


def require_known(name: str) -> None:
    if name != AUTO and name not in STRATEGIES:
        raise InputError(
            f"there is no strategy {quoted(name)}: choose from {', '.join([AUTO, *STRATEGIES])}"
        )


def choose(name: str, problem: Problem) -> Strategy:
    if name == AUTO:
        return STRATEGIES["backtrack" if join.refusal(problem) else "join"]
    if refused := STRATEGIES[name].refusal(problem):
        raise InputError(f"the strategy {name} does not solve {refused}")
    return STRATEGIES[name]
