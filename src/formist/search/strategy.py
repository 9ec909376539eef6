"""What every strategy provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from formist.problem import Problem
from formist.search.effort import Effort
from formist.search.ranking import Ranking


class Unit(NamedTuple):
    """A partial grid: a part of a search that means the same to every strategy."""

    choices: tuple[str, ...]
    tied: bool = False  # holds grids with their transposes, of which the first is kept
    case: int = 0  # which of the problem's cases it is part of


class Forecast(NamedTuple):
    work: float  # in rough processor cycles, the same on every machine
    nodes: float
    fills: float


class Goal(NamedTuple):
    """What is wanted of the solutions."""

    counting: bool = False
    alphabetical: bool = False
    ranking: Ranking | None = None


class Solver(ABC):
    """A strategy, made ready for one problem.

    It honours the cells' choices, the slots, `distinct` and the bag. Where the problem is
    `transposable` it gives each grid or its transpose, whichever comes first.
    """

    parallel = False  # its methods release the GIL, and may run in many threads at once
    in_order = False  # it gives solutions in alphabetical order

    def __init__(self, problem: Problem, goal: Goal) -> None:
        self.problem, self.goal = problem, goal
        self.cell_order: Sequence[int] = range(len(problem.choices))

    @abstractmethod
    def fills(self, unit: Unit, effort: Effort) -> Iterator[str]:
        """The unit's solutions in batches, each the letters of one or more, end to end."""

    def count(self, unit: Unit, effort: Effort) -> Iterator[int]:
        """Numbers that add up to how many solutions the unit has."""
        return (len(batch) // len(unit.choices) for batch in self.fills(unit, effort))

    def forecast(self, unit: Unit, samples: int, seed: int = 0) -> Forecast | None:
        """The size of the unit's search, if the strategy can tell."""
        return None


@dataclass(frozen=True)
class Strategy:
    name: str
    node: str  # what it counts as one node
    solver: Callable[[Problem, Goal], Solver]
    refusal: Callable[[Problem], str | None]  # what about a problem it cannot solve, if anything
