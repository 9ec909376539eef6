"""The strategies, by name."""

import re
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec

from formist.effort import Effort
from formist.errors import InputError, quoted
from formist.problem import Feature, Needs, Problem
from formist.search.core.strategy import Goal, Solver, Strategy
from formist.search.strategies.join import solver as join
from formist.search.strategies.plain import backtrack, breadth_first
from formist.search.strategies.plain.solver import PlainSearch, PlainSolver
from formist.search.strategies.propagate import model as propagate_model
from formist.search.strategies.propagate.solver import Propagate

AUTO = "auto"
EVERYTHING = Needs(frozenset(Feature))


def _csp(problem: Problem, goal: Goal, effort: Effort) -> Solver:
    from formist.search.strategies.plain.csp import (
        csp,  # This is slow to import.
    )

    return PlainSolver(csp, problem, goal, effort)


def _csp_refusal(problem: Problem) -> str | None:
    if find_spec("constraint"):
        return None
    # Formist installs without it on Intel Macs, for which it has no wheel.
    return "anything without its solver: run pip install python-constraint2 (it needs a compiler)"


STRATEGIES = {
    strategy.name: strategy
    for strategy in (
        Strategy(
            "backtrack",
            "a word tried in a slot",
            partial(PlainSolver, backtrack.backtrack),
            backtrack.OFFERS.refusal,
        ),
        Strategy(
            "queue",
            "a word tried as the next row of a partial square",
            partial(PlainSolver, breadth_first.breadth_first),
            breadth_first.OFFERS.refusal,
        ),
        Strategy("csp", "a word assigned to a slot's variable", _csp, _csp_refusal),
        Strategy(
            "join", "a word placed after passing the look-ahead", join.Join, join.OFFERS.refusal
        ),
        Strategy(
            "propagate",
            "a letter given to a cell or taken from it",
            Propagate,
            propagate_model.OFFERS.refusal,
            filters=True,
        ),
    )
}
_BUILT_IN = frozenset([AUTO, *STRATEGIES])


def register_strategy(
    name: str,
    search: PlainSearch,
    *,
    node: str = "a call of effort.tick()",
    refusal: Callable[[Problem], str | None] | None = None,
) -> None:
    """Add a strategy, for `strategy=name` and for `compare`.

    `search(problem, effort)` yields each solution as a word for each of `problem.slots`, and calls
    `effort.tick()` at each node. `refusal(problem)` names what it cannot solve, if anything.
    """
    if name in _BUILT_IN or not re.fullmatch(r"[\w-]+", name):
        raise InputError(f"{quoted(name)} is taken or is not one word: choose another name")
    STRATEGIES[name] = Strategy(
        name, node, partial(PlainSolver, search), refusal or EVERYTHING.refusal
    )


def require_known(name: str) -> None:
    if name != AUTO and name not in STRATEGIES:
        raise InputError(
            f"there is no strategy {quoted(name)}: choose from {', '.join([AUTO, *STRATEGIES])}"
        )


def require_able(name: str, problem: Problem) -> None:
    if name != AUTO and (refused := STRATEGIES[name].refusal(problem)):
        raise InputError(f"the strategy {name} does not solve " + refused)
