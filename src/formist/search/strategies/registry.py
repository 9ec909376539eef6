"""The strategies, by name."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from formist.base import limits
from formist.base.effort import Effort
from formist.base.errors import InputError, quoted
from formist.base.extras import require_extra
from formist.base.files import read_bytes
from formist.base.messages import option
from formist.problem import Problem
from formist.search.core.coding import digits_needed
from formist.search.core.strategy import Goal, Solver, Strategy
from formist.search.strategies import offers
from formist.search.strategies.plain.solver import PlainSearch, PlainSolver

if TYPE_CHECKING:
    from formist.search.strategies.switches import Settings

AUTO = "auto"
OWN_NODE = "a call of effort.tick()"


Refusal = Callable[[Problem], str | None]
StrategySource = str | PlainSearch
Load = Callable[[], PlainSearch]


def _module(name: str) -> object:
    """A strategy's code is imported when it is first used, which shortens every start-up."""
    return import_module(f"formist.search.strategies.{name}")


def _imported(module: str, name: str) -> Any:
    return getattr(_module(module), name)


def _plain_solver(
    load: Load, problem: Problem, goal: Goal, effort: Effort, /, **settings: object
) -> Solver:
    return PlainSolver(partial(load(), **settings), problem, goal, effort)


def _plain(name: str, node: str, module: str, refusal: Refusal, traced: bool = True) -> Strategy:
    load = partial(_imported, module, module)
    return Strategy(name, node, partial(_plain_solver, load), refusal, load=load, traced=traced)


def _cpsat(problem: Problem, goal: Goal, effort: Effort) -> Any:
    return _imported("cpsat.solver", "CpSat")(problem, goal, effort)


def _join(problem: Problem, goal: Goal, effort: Effort) -> Any:
    return _imported("join.solver", "Join")(problem, goal, effort)


def _propagate(problem: Problem, goal: Goal, effort: Effort) -> Any:
    module, name = ("ranked", "RankedPropagate") if goal.ranking else ("solver", "Propagate")
    return _imported(f"propagate.{module}", name)(problem, goal, effort)


def _compiled(
    new_solver: Callable[[Problem, Goal, Effort], Solver],
    problem: Problem,
    goal: Goal,
    effort: Effort,
) -> Solver:
    if digits_needed(problem) == 1:
        return new_solver(problem, goal, effort)
    from formist.search.core.digit_solver import DigitSolver

    return DigitSolver(new_solver, problem, goal, effort)


def _csp_refusal(problem: Problem) -> str | None:
    if find_spec("constraint"):
        return None
    # Formist installs without it on Intel Macs, for which it has no wheel.
    return "anything without its solver: run pip install python-constraint2 (it needs a compiler)"


STRATEGIES = {
    strategy.name: strategy
    for strategy in (
        _plain("backtrack", "a word tried in a slot", "backtrack", offers.BACKTRACK.refusal),
        _plain(
            "queue",
            "a word tried as the next row of a partial square",
            "breadth_first",
            offers.QUEUE.refusal,
        ),
        _plain("csp", "a word assigned to a slot's variable", "csp", _csp_refusal, traced=False),
        _plain(
            "textbook",
            "a word placed, which fits those before it",
            "textbook",
            offers.BACKTRACK.refusal,
        ),
        Strategy(
            "cpsat",
            "the root, or a branch as CP-SAT counts them",
            _cpsat,
            offers.EVERYTHING.refusal,
            load=partial(_module, "cpsat.solver"),
            extra="cpsat",
        ),
        Strategy(
            "join",
            "a word placed after passing the look-ahead",
            partial(_compiled, _join),
            offers.JOIN.refusal,
            compiled=True,
            load=partial(_module, "join.solver"),
        ),
        Strategy(
            "propagate",
            "a letter given to a cell or taken from it",
            partial(_compiled, _propagate),
            offers.PROPAGATE.refusal,
            compiled=True,
            filters=True,
            load=partial(_module, "propagate.ranked"),
        ),
    )
}
BUILT_IN = frozenset([AUTO, *STRATEGIES])


def solver_for(strategy: Strategy, problem: Problem, goal: Goal, effort: Effort) -> Solver:
    """The strategy's own solver or, for near misses, one that gives it their parts."""
    if not problem.rules.missing:
        return strategy.solver(problem, goal, effort)
    from formist.search.core.near_solver import NearSolver

    return NearSolver(strategy, problem, goal, effort)


def register_strategy(
    name: str,
    search: PlainSearch,
    *,
    node: str = OWN_NODE,
    refusal: Refusal | None = None,
) -> None:
    """Add a strategy, for `strategy=name` and for `compare`.

    `search(problem, effort)` yields each solution as a word for each of `problem.slots`, and calls
    `effort.tick()` at each node. `refusal(problem)` names what it cannot solve, if anything.
    """
    if name in BUILT_IN or not re.fullmatch(r"[\w-]+", name):
        raise InputError(f"{quoted(name)} is taken or is not one word: choose another name")
    load, refusal = partial(_itself, search), refusal or offers.EVERYTHING.refusal
    STRATEGIES[name] = Strategy(name, node, partial(_plain_solver, load), refusal, load=load)


def _itself(search: PlainSearch) -> PlainSearch:
    return search


def _trusted(problem: Problem, goal: Goal, effort: Effort) -> Solver:
    strategies = (STRATEGIES[name] for name in ("propagate", "backtrack", "csp"))
    able = next(strategy for strategy in strategies if not strategy.refusal(problem))
    return able.solver(problem, goal, effort)


def require_known(name: str) -> None:
    if name != AUTO and name not in STRATEGIES:
        raise InputError(
            f"there is no strategy {quoted(name)}: choose from {', '.join([AUTO, *STRATEGIES])}"
        )
    if name != AUTO and (extra := STRATEGIES[name].extra):
        require_extra(extra, f"the strategy {name}")


def require_able(name: str, problem: Problem) -> None:
    if name != AUTO and (refused := STRATEGIES[name].refusal(problem)):
        raise InputError(f"the strategy {name} does not solve " + refused)


def _checked_solver(
    name: str, load: Load, problem: Problem, goal: Goal, effort: Effort, /, **settings: object
) -> Any:
    search = partial(load(), **settings)
    return _imported("plain.checked", "CheckedSolver")(
        name, search, _trusted, problem, goal, effort
    )


def _own(name: str, load: Load) -> Strategy:
    """All the results of such a strategy are checked."""
    solver = partial(_checked_solver, name, load)
    return Strategy(name, OWN_NODE, solver, offers.EVERYTHING.refusal, load=load, by_default=False)


def resolved(source: StrategySource) -> "tuple[Strategy, Settings]":
    """The strategy that a function, a name or `mine.py:solve` stands for. No file is run yet.

    Text may end in settings, as `textbook:order=fewest` does.
    """
    from formist.search.strategies.switches import parted_settings

    if callable(source):
        name = getattr(source, "__name__", type(source).__name__).strip("<>")
        return _own(name + " (yours)" * (name in BUILT_IN), partial(_itself, source)), {}
    if not isinstance(source, str):
        raise InputError(option("strategy") + f" is a name or a function, not {source!r}")
    name, settings = parted_settings(source)
    if not (in_file := re.fullmatch(r"(.+\.py)(?::(.*))?", name)):
        require_known(name)
        if name == AUTO:
            raise InputError(f"{AUTO} only chooses among the strategies: name one of them")
        return STRATEGIES[name], settings
    path, function = in_file.groups()
    if not function:
        raise InputError(f"{quoted(name)} names no function: write it as {path}:solve")
    text = read_bytes(path, limits.PUZZLE_BYTES)
    return _own(name, _imported("plain.own", "FunctionInFile")(path, function, text)), settings


def loaded(source: StrategySource) -> str:
    """The name under which the registry has the strategy, with its settings and its code."""
    if isinstance(source, str) and re.fullmatch(r"[\w-]+", source):
        return source
    from formist.search.strategies.switches import Switches, with_settings

    strategy, settings = resolved(source)
    Switches.of(strategy).require(settings, strategy.name)
    # A search that is still to run may have another function of the same name.
    name = source if isinstance(source, str) else f"{strategy.name} at {id(source):#x}"
    STRATEGIES[name] = replace(with_settings(strategy, settings), name=name, by_default=False)
    return name
