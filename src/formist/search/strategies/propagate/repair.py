"""Improves the best fill so far, by emptying a few of its slots and filling them again."""

import random
from collections import Counter

from formist.search.core.strategy import Unit
from formist.search.strategies.propagate.bounded import Contest

FEWEST_SLOTS = 4
GROWTH = 0.25  # Repairs empty this many slots more after one that ends, or fewer after one cut off.


class Repairer:
    """One thread's repairs. They grow until about half of them run out of work."""

    def __init__(self, contest: Contest, unit: Unit, rng: random.Random) -> None:
        self._contest, self._unit, self._rng = contest, unit, rng
        self._search = contest.new_search()
        self._slot_count = 2.0 * FEWEST_SLOTS

    def repair(self, letters: str, work: float) -> None:
        model, emptied = self._contest.model, self._region()
        choices = [
            letters[cell] if cell not in emptied and cell < len(letters) and letters[cell] in own
            else own
            for cell, own in enumerate(self._unit.choices)
        ]  # fmt: skip
        self._search.begin(model.coding.masks(choices))
        self._contest.advance(self._search, self._unit, work)
        self._slot_count += GROWTH if self._search.finished else -GROWTH
        self._slot_count = min(max(self._slot_count, FEWEST_SLOTS), len(model.slots))

    def _region(self) -> set[int]:
        """The cells of some slots that cross one another, favouring those that cross most."""
        layout, rng = self._contest.model.problem.layout, self._rng
        cells: set[int] = set()
        crossings = Counter([rng.randrange(len(layout.slots))])
        for _ in range(round(self._slot_count * rng.uniform(0.5, 1.5))):
            if not crossings:
                break
            number = max(crossings, key=lambda slot: crossings[slot] * rng.random())
            added = set(layout.slots[number]) - cells
            cells |= added
            crossings.update(slot for cell in added for slot in layout.slots_through[cell])
            for slot in [slot for slot in crossings if cells.issuperset(layout.slots[slot])]:
                del crossings[slot]
        return cells
