"""What every strategy provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from formist.base.effort import Effort
from formist.problem import Problem
from formist.search.core.ranking import Ranking

if TYPE_CHECKING:
    from formist.problem.prizes import Prizes

# A unit gives batches of solutions or, if the goal is only to count, numbers of solutions.
Item = str | int


class Unit(NamedTuple):
    """A part of a search, given as a partial grid so that every strategy can take it up."""

    choices: tuple[str, ...]  # The letters that each cell may hold in this part.
    tied: bool = False  # The unit may hold a grid and its transpose; only the first is kept.
    hosts: tuple[int, ...] = ()  # The number of the slot that holds each required word.
    # In a search for near misses, `hosts` goes on with the numbers of the missing slots.

    def with_letters(self, cell: int, letters: str) -> "Unit":
        return self._replace(choices=(*self.choices[:cell], letters, *self.choices[cell + 1 :]))


class Forecast(NamedTuple):
    """The expected size of a unit's search."""

    work: float  # This is in rough processor cycles, and is the same on every machine.
    nodes: float
    fills: float


class Goal(NamedTuple):
    """What the caller wants of the solutions."""

    counting: bool = False
    alphabetical: bool = False
    ranking: Ranking | None = None  # This keeps the best solutions, if only those are wanted.
    limit: int | None = None
    divided: bool = False  # The search must go unit by unit, even if another way is quicker.
    rival_work: float = float("inf")  # Another strategy expects the search to cost this much.
    threads: int = 1  # A search that is not cut into units may use this many threads itself.
    # A search that is not cut into units gives an empty batch for each slice of work.
    metered: bool = False
    tier_work: float = 400e6  # These cycles are spent on a fill from each tier of the best words.
    lively: bool = False  # Words with varied letters are tried first, and plurals last.
    near: str = ""  # The letters of this grid are tried first.
    prizes: "Prizes | None" = None  # A ranked search also packs these words in, if it can.
    most_work: float = float("inf")  # Each thread of a ranked search stops after these cycles.


class Solver(ABC):
    """A strategy that has been made ready for one problem.

    It honours the cells' choices, the slots' domains, and the rules on repeats, the bag and shared
    substrings. If the problem is `transposable`, it gives each grid or its transpose, whichever
    sorts first. Required words reach it already written into its units.
    """

    parallel = False  # Its methods release the GIL, and may run in many threads at once.
    in_order = False  # It gives its solutions in alphabetical order.
    unit_work = 150e6  # A unit of this many cycles is cheap to cut, and lasts well under a second.

    def __init__(self, problem: Problem, goal: Goal, effort: Effort) -> None:
        self.problem, self.goal, self.effort = problem, goal, effort
        self.cell_order: Sequence[int] = range(problem.size)

    @abstractmethod
    def fills(self, unit: Unit) -> Iterator[str]:
        """The unit's solutions in batches. A batch is a string of solutions, one after another."""

    def count(self, unit: Unit) -> Iterator[int]:
        """Numbers that add up to how many solutions the unit has."""
        return (len(batch) // self.problem.size for batch in self.fills(unit))

    def forecast(self, unit: Unit, samples: int, seed: int = 0) -> Forecast | None:
        """The size of the unit's search. None means that the unit is not to be cut."""
        return None

    def work(self, unit: Unit, samples: int) -> float:
        """The cycles of the unit's search, to cut it by. This may be rougher than the forecast."""
        forecast = self.forecast(unit, samples)
        return forecast.work if forecast else 0

    def open_cell(self, unit: Unit) -> int | None:
        """The cell whose letters are best shared out among the parts, when the unit is cut."""
        return next((cell for cell in self.cell_order if len(unit.choices[cell]) > 1), None)

    def groups(self, letters: str) -> Sequence[str]:
        """The smallest parts into which one cut divides a cell's letters, in alphabetical order."""
        return letters

    def improve(self, unit: Unit) -> None:
        """Offer the goal's ranking ever better solutions of the unit, until none is left."""
        raise NotImplementedError

    def _own_cases(self) -> list[Unit] | None:
        """None asks for the usual cases. A case with no hosts stands for every placement."""
        return None

    def oriented(self, batch: str, unit: Unit) -> str:
        """Apply the rule on transposes to a batch, for a search that does not apply it itself."""
        if not self.problem.transposable:
            return batch
        pairs = ((one, self.problem.transposed(one)) for one in self.problem.split(batch))
        return "".join(min(pair) for pair in pairs if not unit.tied or pair[0] <= pair[1])


@dataclass(frozen=True, eq=False, repr=False)
class Strategy:
    """A way to search, as the registry lists it."""

    name: str
    node: str  # This describes what the strategy counts as one node.
    solver: Callable[[Problem, Goal, Effort], Solver]
    # This names what the strategy cannot do that a problem needs, or returns None. A built-in
    # strategy states its offer as a `Needs`, and gives that offer's `refusal`.
    refusal: Callable[[Problem], str | None]
    filters: bool = False  # The strategy does the prefilter's work itself, and does it faster.
    compiled: bool = False  # It runs on a kernel, and so on threads, with checkpoints and clusters.
    # This loads its code, so that no timing need include that. A plain strategy gives its function.
    load: Callable[[], object] = object
    extra: str = ""  # It needs this extra to be installed.
    traced: bool = False  # It can show its steps.
    by_default: bool = True  # `compare` runs it unasked.
