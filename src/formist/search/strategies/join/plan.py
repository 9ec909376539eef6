"""Compiles an order of slots into the tables that the join kernel walks.

The search has a level for each slot that still has an empty cell when its turn comes. Each slot's
trie reads its letters in the order in which the levels fill its cells, so the depth of a slot's
cursor is the number of its cells that are filled.
"""

from collections.abc import Sequence
from typing import NamedTuple

from formist.problem import Layout, Problem, repeats_of
from formist.search.kernels.memos import Memo, row_size
from formist.search.kernels.tries import Twins
from formist.search.strategies.join.tries import Tries

LANES = 16
SKETCHED_CELLS = 8  # A trie node's sketch sees this far along its slot.
MAX_SIEVES = 3
FEW_WORDS = 2_000  # Among more words, repeats are so rare that only full grids are tested for them.
MEMO_VISITS = 20_000
MEMO_DEPTH = 2  # Below this, a slot has so few words left that they are scanned as quickly.
MEMO_BYTES = 96_000_000
MEMO_BYTES_A_VISIT = 20  # A level that is visited less often is scanned sooner than memos are made.


class Step(NamedTuple):
    """A level's word moves a crossing slot's cursor on by one letter."""

    slot: int
    depth: int  # The crossing slot's cursor is at this depth before the step.
    own_depth: int  # The letter is at this depth in the level's own trie.


class Sieve(NamedTuple):
    """A look-ahead test: after the level's word, each of these cells must still have a letter."""

    cells: list[int]
    # Each probe is a slot through the cells, its depth, and the step that moves it or else -1.
    probes: list[tuple[int, int, int]]


class Level(NamedTuple):
    slot: int
    depth: int  # The slot's cursor is at this depth when its turn comes.
    tested: Sequence[int]  # The level applies the choices of the cells at these depths.
    steps: Sequence[Step] = ()  # Each crossing slot has one, for the first cell that it shares.
    further: Sequence[Step] = ()  # These are for any other cells that it shares.
    sieves: Sequence[Sieve] = ()
    twins: Twins | None = None
    rivals: Sequence[int] = ()  # The level's word may not repeat the words of these slots.
    lists_twins: bool = False  # The level lists the twins of the word that an earlier level chose.
    memos: Sequence[Memo] = ()  # There is one for each of `steps`, or none at all.


class Plan:
    def __init__(self, problem: Problem, tries: Tries, order: Sequence[int], twinned: bool) -> None:
        """If `twinned`, words that differ only in cells of the slot's own share one search."""
        self.cell_count, self.id_count = len(problem.choices), tries.id_count
        self.distinct, self.weights = problem.distinct, problem.weights
        self.ranked, self._all_tries = tries.ranked, tries
        self.mirror = problem.mirror if problem.transposable else None
        self.bag = tries.coding.counts(problem.bag)

        self.cell_order = filling_order(problem.layout, order)
        turns = {cell: turn for turn, cell in enumerate(self.cell_order)}
        self.slots = [sorted(set(slot), key=turns.__getitem__) for slot in problem.slots]
        self.tries = [
            tries.trie(domain, tuple(map(slot.index, cells)), repeats_of(slot))
            for domain, slot, cells in zip(problem.domains, problem.slots, self.slots)
        ]
        self.levels: list[Level] = []
        # For each level, this has the depth of every slot's cursor when the level starts.
        self.reached: list[list[int]] = [[0] * len(self.slots)]
        if not all(self.tries):
            return
        self._through = problem.layout.slots_through
        self._private = {cell for cell in turns if twinned and len(self._through[cell]) == 1}
        self.cell_order = [cell for cell in self.cell_order if cell not in self._private]
        self._depths = self.reached[0].copy()
        for slot in order:
            if self._depths[slot] < len(self.slots[slot]):
                self._add_level(slot, tries)
        self._add_twin_levels()

    def _add_level(self, slot: int, tries: Tries) -> None:
        cells, depth = self.slots[slot], self._depths[slot]
        tested = [d for d in range(depth, len(cells)) if cells[d] not in self._private]
        first: dict[int, Step] = {}
        further = []
        for own_depth in tested:
            for other in self._through[cells[own_depth]]:
                if other != slot:
                    step = Step(other, self._depths[other], own_depth)
                    self._depths[other] += 1
                    if first.setdefault(other, step) is not step:
                        further.append(step)
        self._depths[slot] = len(cells)
        twins = None
        if len(tested) < len(cells) - depth:
            shared = sum(1 << d for d, cell in enumerate(cells) if cell not in self._private)
            twins = tries.twins(self.tries[slot], shared)
        steps = list(first.values())
        rivals = [] if twins or not self.distinct else self._rivals(slot)
        sieves = self._sieves(steps)
        self.levels.append(Level(slot, depth, tested, steps, further, sieves, twins, rivals))
        # A slot's word is not final until its twins have been listed.
        unsettled = {level.slot for level in self.levels if level.twins}
        self.reached.append([0 if s in unsettled else d for s, d in enumerate(self._depths)])

    def _rivals(self, slot: int) -> list[int]:
        """The earlier slots whose words are worth comparing with this one's at once."""
        trie = self.tries[slot]
        if len(trie) > FEW_WORDS:
            return []
        return [each.slot for each in self.levels if self.tries[each.slot] is trie and not each.twins]

    def _sieves(self, steps: Sequence[Step]) -> list[Sieve]:
        """Look ahead at each empty cell where a slot that this level moves meets a started one."""
        moves = {step.slot: index for index, step in enumerate(steps)}
        # A sieve sees a slot as it is after its first step, even if further steps follow.
        seen = dict(enumerate(self._depths)) | {step.slot: step.depth + 1 for step in steps}
        watchers: dict[int, list[int]] = {}
        for slot, depth in enumerate(self._depths):
            if depth:
                for cell in self.slots[slot][depth : seen[slot] + SKETCHED_CELLS]:
                    watchers.setdefault(cell, []).append(slot)
        cells = [
            cell
            for cell in self.cell_order
            if len(watchers.get(cell, ())) > 1 and moves.keys() & watchers[cell]
        ]
        sieves = []
        for start in range(0, min(len(cells), MAX_SIEVES * LANES), LANES):
            lanes = cells[start : start + LANES]
            slots = sorted({slot for cell in lanes for slot in watchers[cell]})
            probes = [(slot, seen[slot], moves.get(slot, -1)) for slot in slots]
            sieves.append(Sieve(lanes, sorted(probes, key=lambda probe: probe[2] < 0)))
        return sieves

    def add_memos(self, visits: Sequence[float]) -> None:
        """Give memos to the levels that are visited most, while they pay and there is room."""
        room = MEMO_BYTES
        for count, index in sorted(zip(visits, range(len(self.levels))), reverse=True):
            level, trie = self.levels[index], self.tries[self.levels[index].slot]
            if self.bag or count < MEMO_VISITS:
                break
            if level.depth > MEMO_DEPTH or not level.steps:
                continue
            letter_sets = self._all_tries.letter_sets
            sides = [(own, letter_sets(self.tries[other], depth)) for other, depth, own in level.steps]
            size = sum(len(sets) for _, sets in sides) * row_size(trie)
            if size <= min(room, count * MEMO_BYTES_A_VISIT):
                room -= size
                self.levels[index] = level._replace(memos=[Memo(trie, *side) for side in sides])

    def _add_twin_levels(self) -> None:
        for level in [level for level in self.levels if level.twins]:
            cells = self.slots[level.slot]
            private = [depth for depth, cell in enumerate(cells) if cell in self._private]
            self.levels.append(
                Level(level.slot, level.depth, private, twins=level.twins, lists_twins=True)
            )
            self.reached.append(self.reached[-1].copy())
            self.reached[-1][level.slot] = len(cells)


def filling_order(layout: Layout, order: Sequence[int]) -> list[int]:
    """The cells by the turn of the slot that fills them, and then by that of their last line."""
    turns: dict[int, list[int]] = {}
    for turn, slot in enumerate(order):
        for cell in layout.slots[slot]:
            if slot < layout.across + layout.down or cell not in turns:
                turns.setdefault(cell, []).append(turn)
    return sorted(turns, key=lambda cell: (turns[cell][0], turns[cell][-1]))
