"""What every strategy provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from formist.effort import Effort
from formist.problem import Problem
from formist.search.core.ranking import Ranking

Item = str | int  # a batch of solutions, or how many there were


class Unit(NamedTuple):
    """A partial grid: a part of a search that means the same to every strategy."""

    choices: tuple[str, ...]
    tied: bool = False  # holds grids with their transposes, of which the first is kept
    hosts: tuple[int, ...] = ()  # the slot that holds each of the required words


class Forecast(NamedTuple):
    work: float  # in rough processor cycles, the same on every machine
    nodes: float
    fills: float


class Goal(NamedTuple):
    """What is wanted of the solutions."""

    counting: bool = False
    alphabetical: bool = False
    ranking: Ranking | None = None
    limit: int | None = None
    divided: bool = False  # it must go unit by unit, whatever is quicker
    rival_work: float = float("inf")  # what another strategy expects the search to cost


class Solver(ABC):
    """A strategy, made ready for one problem.

    It honours the cells' choices, the slots, and the rules on words and letters. Where the
    problem is `transposable` it gives each grid or its transpose, whichever comes first.
    """

    parallel = False  # its methods release the GIL, and may run in many threads at once
    in_order = False  # it gives solutions in alphabetical order
    unit_work = 150e6  # cycles: long beside the cost of cutting a unit, short beside a second

    def __init__(self, problem: Problem, goal: Goal, effort: Effort) -> None:
        self.problem, self.goal, self.effort = problem, goal, effort
        self.cell_order: Sequence[int] = range(problem.size)

    @abstractmethod
    def fills(self, unit: Unit) -> Iterator[str]:
        """The unit's solutions in batches, each the letters of any number, end to end."""

    def count(self, unit: Unit) -> Iterator[int]:
        """Numbers that add up to how many solutions the unit has."""
        return (len(batch) // self.problem.size for batch in self.fills(unit))

    def forecast(self, unit: Unit, samples: int, seed: int = 0) -> Forecast | None:
        """The size of the unit's search, if the strategy can tell and would have it cut."""
        return None

    def open_cell(self, unit: Unit) -> int | None:
        """The cell by whose letters the unit is best cut."""
        return next((cell for cell in self.cell_order if len(unit.choices[cell]) > 1), None)

    def oriented(self, batch: str, unit: Unit) -> str:
        """Applies the rule on transposes, for a search that does not know of it."""
        if not self.problem.transposable:
            return batch
        pairs = ((one, self.problem.transposed(one)) for one in self.problem.split(batch))
        return "".join(min(pair) for pair in pairs if not unit.tied or pair[0] <= pair[1])


@dataclass(frozen=True)
class Strategy:
    name: str
    node: str  # what it counts as one node
    solver: Callable[[Problem, Goal, Effort], Solver]
    refusal: Callable[[Problem], str | None]  # what about a problem it cannot solve, if anything
    filters: bool = False  # it does the prefilter's work itself, and faster
