"""Proves that a ranking's scores are the best, without settling the order of its ties.

Many fills may share the top score, and finding the first of them in alphabetical order can take
far longer than showing that none scores more.
"""

from collections.abc import Iterator
from threading import Lock

from formist.effort import Effort
from formist.search.core.cases import placements
from formist.search.core.ranking import Ranking
from formist.search.strategies.propagate.model import Model

STEP_WORK = 10_000_000


class Proof:
    """A search of the whole problem that skips every fill which would only tie with the bar."""

    def __init__(self, model: Model, ranking: Ranking, effort: Effort) -> None:
        self._model, self._ranking, self._effort = model, ranking, effort
        self._steps, self._stepping = self._search(), Lock()

    def advance(self) -> bool:
        """Take one short step if there is anything to prove, and say whether it did."""
        # The rule on transposes decides which fills count, and this search does not apply it.
        if self._model.problem.mirror or not self._ranking.bar or self._ranking.score_proved:
            return False
        with self._stepping, self._effort.in_force():
            return next(self._steps, False)

    def _search(self) -> Iterator[bool]:
        model, ranking = self._model, self._ranking
        propagator, output = model.new_propagator(), bytearray(model.problem.size)
        model.lay(propagator)
        for unit in placements(model.problem):
            propagator.start(model.coding.masks(unit.choices), [1] * len(model.slots), 0, False)
            while not propagator.finished:
                assert ranking.bar
                propagator.raise_bar(ranking.bar[0] + 1, bytes(len(output)))
                nodes, found = propagator.collect(STEP_WORK, output)
                self._effort.nodes += nodes
                if found:
                    ranking.offer([model.coding.decode(output)])
                yield True
        ranking.prove()
