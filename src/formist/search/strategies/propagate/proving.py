"""Proves of a slot's words, one by one, that they lead to a fill or that they do not.

The words take turns, with more work in each round, so a hard one holds up no other. Each search
starts from the letters of the last fill that was found, and so has only to mend that.
"""

from array import array
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import count, islice

from formist.base.effort import keep_time
from formist.search.core.slices import SLICE_WORK
from formist.search.strategies.propagate.model import Model

FIRST_WORK = 5e6  # Each word gets this many cycles in the first round.
GROWTH = 4
OPEN_SHARE = 30  # The grid with the slot left open gets the work of this many words.


class Prover:
    def __init__(self, model: Model, slot: int) -> None:
        self._model, self._cells = model, model.slots[slot]
        self._masks = model.coding.masks(model.problem.layout.choices)
        self._search = model.laid_propagator()
        self._fill: bytes | None = None

    def proofs(self, words: Iterable[str], most: int) -> Iterator[tuple[str, bool]]:
        """It works on the first `most` words that are not proved to lead nowhere."""
        waiting = iter(words)
        unproved = deque(islice(waiting, most))
        for turn in count():
            work = FIRST_WORK * GROWTH**turn
            # One proof for the open slot settles every word, and one fill guides every search.
            if not self._fill and self._can_fill(self._masks, OPEN_SHARE * work, turn) is False:
                yield from ((word, False) for word in [*unproved, *waiting])
                return
            due, unproved = unproved, deque()
            while due:
                word = due.popleft()
                if (fills := self._can_fill(self._with(word), work, turn)) is None:
                    unproved.append(word)
                    continue
                yield word, fills
                if not fills:
                    due += islice(waiting, 1)
            if not unproved:
                return

    def _with(self, word: str) -> "array[int]":
        masks = array("Q", self._masks)
        for cell, letter in zip(self._cells, self._model.spelling.encode(word)):
            masks[cell] &= self._model.coding.mask(letter)
        return masks

    def _can_fill(self, masks: "array[int]", work: float, turn: int) -> bool | None:
        """It is None if the work runs out first."""
        search, output = self._search, bytearray(self._model.problem.size)
        keep_time()
        search.start(masks, [1] * len(self._model.slots), turn, True)
        # The last fill may be far from any with this word, so every third round does without it.
        if self._fill and turn % 3 != 2:
            search.follow(self._fill)
        while not search.finished and search.work < work:
            keep_time()
            if search.collect(int(min(work, SLICE_WORK // 4)), output)[1]:
                self._fill = bytes(output).ljust(len(masks), b"\0")
                return True
        return False if search.finished else None
