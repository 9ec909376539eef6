"""The compiled search for crosswords. It keeps arc consistency, and chooses cells as it goes."""

import threading
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from itertools import islice
from time import perf_counter
from typing import TYPE_CHECKING

from formist.base.effort import Effort
from formist.problem import Problem
from formist.problem.wishes import FEW
from formist.search.core.cases import placements
from formist.search.core.slices import SLICE_WORK, collected, counted, empty_batches
from formist.search.core.strategy import Forecast, Goal, Solver, Unit
from formist.search.strategies.propagate.model import Model
from formist.search.strategies.propagate.split_search import SplitSearch

if TYPE_CHECKING:
    from formist.search.kernels.propagate.kernel import Propagator

HEAD_START_WORK = 150e6  # The whole list is searched for this many cycles before any beam.
WARM_UP_WORK = 1.2e9  # This many cycles are spent learning the hard slots before a search is cut.
WARM_UP_SHARE = 0.08  # The warm-up takes at most this share of the work that a rival expects.
REPAIR_WORK = 10e6  # One repair of a fill may take this many cycles.
PROBES_A_SAMPLE = 0.25


class Propagate(Solver):
    parallel = True
    unit_work = 800e6  # Units are larger than the join's, since forecasts cost more.

    def __init__(self, problem: Problem, goal: Goal, effort: Effort) -> None:
        super().__init__(problem, goal, effort)
        self._model = Model(problem, goal.ranking, goal.lively)
        self._idle = threading.local()
        self._seed = problem.seed or 0
        self._weights: Sequence[float] = [1] * len(problem.slots)
        # A few fills come sooner from one search that restarts than from units.
        few = bool(goal.ranking) or (goal.limit is not None and goal.limit <= FEW)
        self._seeking = few and not goal.divided
        self._total: int | None = None  # The warm-up may finish the search, and count every fill.
        if not self._seeking:
            self._warm_up(min(WARM_UP_WORK, goal.rival_work * WARM_UP_SHARE))

    def _warm_up(self, budget: float) -> None:
        """Search for a while, so that every unit starts with a sense of where the trouble is."""
        propagator = self._start(self.problem.layout.choices)
        started = perf_counter()
        found = sum(counted(propagator, self.effort, lambda: propagator.work < budget))
        self.effort.setup_seconds -= perf_counter() - started  # The warm-up counts as search.
        self._weights = propagator.weights
        if propagator.finished:
            self._total = found

    def _start(self, choices: Sequence[str], seed: int = 0) -> "Propagator":
        """This thread's propagator, set to a partial grid."""
        if not hasattr(self._idle, "propagator"):
            self._idle.propagator = self._model.laid_propagator()
        return self._restart(self._idle.propagator, choices, seed)

    def _restart(self, propagator: "Propagator", choices: Sequence[str], seed: int) -> "Propagator":
        self.effort.tick(0)
        masks = self._model.coding.masks(choices)
        propagator.start(masks, self._weights, self._seed ^ seed << 32, self._seeking)
        return propagator

    def _own_cases(self) -> list[Unit] | None:
        """A search for a few fills must not be held up by a bad placement of the required words."""
        problem = self.problem
        if not (self._seeking and problem.rules.required) or problem.rules.mirror:
            return None
        if len(list(islice(placements(problem), 2))) < 2:
            return None
        if not (ranking := self.goal.ranking):
            return [Unit(problem.layout.choices)]
        for letters, fruitful in (found for found in self._placed_fills() if found[0]):
            ranking.offer([letters])
            return [fruitful, *(unit for unit in placements(problem) if unit != fruitful)]
        return []

    def _is_unplaced(self, unit: Unit) -> bool:
        return self._seeking and bool(self.problem.rules.required) and not unit.hosts

    def _placed_fills(self) -> Iterator[tuple[str, Unit]]:
        from formist.search.strategies.propagate.required_words import PlacementSearch

        return PlacementSearch(self._model, self.effort, self._seed, self._collected).fills()

    def open_cell(self, unit: Unit) -> int | None:
        cell = self._start(unit.choices).next_cell()
        return None if cell < 0 else cell

    def forecast(self, unit: Unit, samples: int, seed: int = 0) -> Forecast | None:
        if self._seeking or self._total is not None:
            return None
        probes = int(samples * PROBES_A_SAMPLE) or 1
        return Forecast(*self._start(unit.choices, seed).sample(probes))

    def count(self, unit: Unit) -> Iterator[int]:
        if self._total is not None and unit == Unit(self.problem.layout.choices):
            return iter([self._total])
        if unit.tied or self._total == 0 or self._is_unplaced(unit):
            return super().count(unit)
        return counted(self._start(unit.choices), self.effort)

    def fills(self, unit: Unit) -> Iterator[str]:
        if self._total == 0:
            return iter(())
        if self._is_unplaced(unit):
            return (letters for letters, _ in self._placed_fills())
        if self._seeking:
            batches = self._best_words_first(unit)
        else:
            batches = self._collected(self._start(unit.choices))
        return (self.oriented(batch, unit) for batch in batches)

    def _collected(self, propagator: "Propagator", budget: float | None = None) -> Iterator[str]:
        """The fills that the propagator goes on to find, within a budget of cycles if given."""
        end = None if budget is None else propagator.work + budget
        ranking = self.goal.ranking
        return collected(
            propagator,
            self.effort,
            self._model.coding,
            self.problem.size,
            room=1 if self._seeking or ranking else None,
            ranking=None if self.problem.transposable else ranking,
            going=lambda: end is None or propagator.work < end,
            work=int(min(budget or SLICE_WORK, SLICE_WORK)),
        )

    def _tier_fills(self, propagator: "Propagator", unit: Unit) -> Iterator[str]:
        """Fills from the top of the list alone, for as long as they come quickly."""
        for counts in self._model.tiers(unit.hosts) if self.goal.tier_work else ():
            self._model.lay(propagator, counts)
            budget = self.goal.tier_work
            yield from self._collected(self._restart(propagator, unit.choices, 0), budget)
            yield from empty_batches(propagator.work)

    def _best_words_first(self, unit: Unit) -> Iterator[str]:
        """Each fill once, with empty batches for the work between them."""
        propagator, seen = self._model.new_propagator(), set()
        for stage in (self._tier_fills, self._all_fills):
            for letters in stage(propagator, unit):
                if not letters or letters not in seen:
                    seen.add(letters)
                    yield letters

    def _all_fills(self, propagator: "Propagator", unit: Unit) -> Iterator[str]:
        self._model.lay(propagator)
        search = self._split(propagator, unit, self._model.codes_near(self.goal.near))
        first = search.next_fill(SLICE_WORK if self.goal.near else HEAD_START_WORK)
        yield from empty_batches(search.work)
        if not first and not search.finished:
            first, hint = yield from self._race(search, unit)
            if hint:
                # The search starts again toward the beam's fill, and so still meets each once.
                search = self._split(propagator, unit, hint)
        if first:
            yield first
        while not search.finished:
            before, letters = search.work, search.next_fill(SLICE_WORK)
            yield from [letters] if letters else empty_batches(search.work - before)

    def _split(self, first: "Propagator", unit: Unit, hint: bytes) -> SplitSearch:
        self._restart(first, unit.choices, 0)
        if hint:
            first.follow(hint)
        return SplitSearch(self._model, first, self._collected, self._seed, self.goal.threads)

    def _race(
        self, search: SplitSearch, unit: Unit
    ) -> Generator[str, None, tuple[str | None, bytes | None]]:
        """Take turns with the beams, and return the search's first fill or a beam's, if any.

        Turns are measured in work and judged in order, so threads do not change who wins.
        """
        from formist.search.strategies.propagate.beams import Beams, suits

        if not suits(self._model) or self.goal.near:
            return None, None
        beams = Beams(self._model, unit.choices, self._seed, self.effort)
        with closing(beams.outcomes(threaded=self.goal.threads > 1)) as outcomes:
            for letters, work, nodes in outcomes:
                self.effort.tick(nodes)
                if letters:
                    yield from empty_batches(work)
                    return None, letters
                if (first := search.next_fill(work)) or search.finished:
                    return first, None
                yield from empty_batches(2 * work)
        return None, None
