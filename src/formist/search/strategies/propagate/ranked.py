"""The search for the best fills of a crossword."""

import random
from collections.abc import Iterator
from itertools import count

from formist.effort import Effort
from formist.problem import Problem
from formist.search.core.strategy import Goal, Unit
from formist.search.strategies.propagate import solver
from formist.search.strategies.propagate.proof import Proof

REPAIRED_SLOTS = (4, 16)
PROOF_EVERY = 4  # One repair in this many gives its turn to the proof of the best score.


class RankedPropagate(solver.Propagate):
    def __init__(self, problem: Problem, goal: Goal, effort: Effort) -> None:
        super().__init__(problem, goal, effort)
        self._proof = goal.ranking and Proof(self._model, goal.ranking, effort)

    def fills(self, unit: Unit) -> Iterator[str]:
        if not self._seeking:
            return super().fills(unit)
        return (self.oriented(batch, unit) for batch in self._improving(unit))

    def _improving(self, unit: Unit) -> Iterator[str]:
        """Take turns between branch and bound, which gives the proof, and repairs of the best fill.

        A repair empties a few slots and fills them again, which finds better fills far sooner.
        A fill may be found twice, but the ranking keeps it once.
        """
        assert self.goal.ranking and self._proof
        exact, repairer = self._start(unit.choices), self._model.new_propagator()
        yield from self._collected(exact, solver.SLICE_WORK)
        if not exact.finished and (first := next(self._tier_fills(repairer, unit), None)):
            yield first
        self._model.lay(repairer)
        rng = random.Random(self._seed)
        for attempt in count():
            if exact.finished:
                return
            yield from self._collected(exact, solver.REPAIR_WORK)
            if (attempt + 1) % PROOF_EVERY == 0 and self._proof.advance():
                continue
            if leader := self.goal.ranking.leader:
                loosened = self._loosened(leader, unit, rng)
                yield from self._collected(
                    self._restart(repairer, loosened, attempt), solver.REPAIR_WORK
                )

    def _loosened(self, letters: str, unit: Unit, rng: random.Random) -> list[str]:
        """The cells' choices for a repair: a fill with a few neighbouring slots emptied."""
        slots = self.problem.slots
        cells = set(rng.choice(slots))
        for _ in range(rng.randint(*REPAIRED_SLOTS)):
            crossing = [
                slot for slot in slots if cells.intersection(slot) and not cells >= set(slot)
            ]
            if crossing:
                cells.update(max(crossing, key=lambda s: len(cells.intersection(s)) * rng.random()))
        kept = {c: x for c, x in enumerate(letters) if c not in cells and x in unit.choices[c]}
        return [kept.get(cell, choices) for cell, choices in enumerate(unit.choices)]
