"""Compiles an order of slots into the tables that the join kernel walks."""

from array import array
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, chain, compress
from typing import NamedTuple

from formist.problem import Problem, shape_of
from formist.search.core.coding import Coding
from formist.search.core.ranking import Ranking
from formist.search.kernels.tries import Memo, Trie, Twins

LANES = 16
SKETCHED_CELLS = 8  # how far along its slot a trie node can see
CLASSES = 16
MAX_SIEVES = 3
MEMO_VISITS = 20_000
MEMO_BYTES = 48_000_000
MEMO_BYTES_A_VISIT = 20  # a level visited less often is scanned sooner than its memos are made
CLASS_SAMPLE = 50_000  # letters


class Sieve(NamedTuple):
    cells: list[int]
    probes: list[tuple[int, int, int]]  # slot, depth, and the step that moves it, or -1


class Level(NamedTuple):
    slot: int
    depth: int  # of its cursor when its turn comes
    tested: Sequence[int]  # the depths whose cells' choices it applies
    steps: Sequence[tuple[int, int, int]] = ()  # a crossing slot, its depth, and this slot's
    sieves: Sequence[Sieve] = ()
    twins: Twins | None = None
    lists_twins: bool = False
    memos: Sequence[Memo] = ()  # one a step, or none


class Stock:
    """The tries of one problem. Slots and plans that read words in the same order share one."""

    def __init__(self, problem: Problem, ranking: Ranking | None) -> None:
        self.coding = Coding(problem)
        self._words = problem.words
        self._spellings = {n: self.coding.encode("".join(w)) for n, w in problem.words.items()}
        ends = list(accumulate(map(len, problem.words.values()), initial=0))
        self._first_id, self.id_count = dict(zip(problem.words, ends)), ends[-1]
        self.classes = _classes(b"".join(self._spellings.values()), len(self.coding.alphabet))
        self._points = None
        if ranking:
            scores = problem.lexicon.scores(chain.from_iterable(problem.words.values()))
            self._points = array("q", map(ranking.points, scores))
        self.trie, self.twins = cache(self._trie), cache(Twins)

    def _trie(self, positions: tuple[int, ...], shape: tuple[int, ...]) -> Trie:
        """`shape` gives, for each position of the slot, the first that has the same cell."""
        length = len(shape)
        words, spellings = self._words[length], self._spellings[length]
        ids: Sequence[int] = range(self._first_id[length], self._first_id[length] + len(words))
        if len(positions) < length:
            fits = [
                all(letter == word[first] for letter, first in zip(word, shape)) for word in words
            ]
            spellings = self.coding.encode("".join(compress(words, fits)))
            ids = list(compress(ids, fits))
        trie = Trie(spellings, length, positions, array("I", ids), self.classes)
        if self._points:
            trie.rank(self._points)
        return trie


def _classes(spellings: bytes, letter_count: int) -> bytes:
    """Group the letters into classes of about equal use, for look-ahead masks of 16 bits."""
    # An odd step, and not a small one, so that the sample meets every position in a word.
    sample = spellings[::17] if len(spellings) > CLASS_SAMPLE else spellings
    uses = [sample.count(code) for code in range(letter_count)]
    loads, classes = [0] * CLASSES, bytearray(letter_count)
    for code in sorted(range(letter_count), key=uses.__getitem__, reverse=True):
        classes[code] = loads.index(min(loads))
        loads[classes[code]] += uses[code] + 1
    return bytes(classes)


class Plan:
    def __init__(self, problem: Problem, stock: Stock, order: Sequence[int], twinned: bool) -> None:
        self.cell_count, self.id_count = len(problem.choices), stock.id_count
        self.distinct, self.weights = problem.distinct, problem.weights
        self.mirror = problem.mirror if problem.transposable else None
        self.bag = stock.coding.counts(problem.bag)

        turns = _turns(problem, order)
        self.cell_order = sorted(turns, key=turns.__getitem__)
        self.slots = [sorted(set(slot), key=turns.__getitem__) for slot in problem.slots]
        self.tries = [
            stock.trie(tuple(map(slot.index, cells)), shape_of(slot))
            for slot, cells in zip(problem.slots, self.slots)
        ]
        self.levels: list[Level] = []
        self.reached: list[list[int]] = [[0] * len(self.slots)]  # by level, each slot's depth
        if not all(self.tries):
            return
        uses = Counter(cell for cells in self.slots for cell in cells)
        self._private = {cell for cell in uses if uses[cell] == 1} if twinned else set()
        self.cell_order = [cell for cell in self.cell_order if cell not in self._private]
        self._depths = self.reached[0].copy()
        for slot in order:
            if self._depths[slot] < len(self.slots[slot]):
                self._add_level(slot, stock)
        self._add_twin_levels()

    def _add_level(self, slot: int, stock: Stock) -> None:
        cells, depth = self.slots[slot], self._depths[slot]
        tested = [d for d in range(depth, len(cells)) if cells[d] not in self._private]
        steps = [
            (other, self._depths[other], own)
            for own in tested
            for other, others_cells in enumerate(self.slots)
            if other != slot and cells[own] in others_cells
        ]
        self._depths[slot] = len(cells)
        for other, _, _ in steps:
            self._depths[other] += 1
        twins = None
        if len(tested) < len(cells) - depth:
            shared = sum(1 << d for d, cell in enumerate(cells) if cell not in self._private)
            twins = stock.twins(self.tries[slot], shared)
        moves = {other: index for index, (other, _, _) in enumerate(steps)}
        self.levels.append(Level(slot, depth, tested, steps, self._sieves(moves), twins))
        # A slot's word is not final until its twins have been listed.
        unsettled = {level.slot for level in self.levels if level.twins}
        self.reached.append([0 if s in unsettled else d for s, d in enumerate(self._depths)])

    def _sieves(self, moves: dict[int, int]) -> list[Sieve]:
        """Look ahead at each empty cell where a slot that this level moves meets a started one."""
        watchers: dict[int, list[int]] = {}
        for slot, depth in enumerate(self._depths):
            if depth:
                for cell in self.slots[slot][depth : depth + SKETCHED_CELLS]:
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
            probes = [(slot, self._depths[slot], moves.get(slot, -1)) for slot in slots]
            sieves.append(Sieve(lanes, sorted(probes, key=lambda probe: probe[2] < 0)))
        return sieves

    def add_memos(self, visits: Sequence[float]) -> None:
        """Give memos to the levels that are visited most, while they pay and there is room."""
        room = MEMO_BYTES
        for count, index in sorted(zip(visits, range(len(self.levels))), reverse=True):
            level, trie = self.levels[index], self.tries[self.levels[index].slot]
            if self.bag or count < MEMO_VISITS:
                break
            if level.depth or not level.steps:  # a short range scans faster than memos load
                continue
            sides = [(trie, own, self.tries[other], depth) for other, depth, own in level.steps]
            rows = sum(len(set(other.letter_sets(depth))) for _, _, other, depth in sides)
            size = rows * len(trie) // 8
            if size <= min(room, count * MEMO_BYTES_A_VISIT):
                room -= size
                self.levels[index] = level._replace(memos=[Memo(*side) for side in sides])

    def _add_twin_levels(self) -> None:
        for level in [level for level in self.levels if level.twins]:
            cells = self.slots[level.slot]
            private = [depth for depth, cell in enumerate(cells) if cell in self._private]
            self.levels.append(
                Level(level.slot, level.depth, private, twins=level.twins, lists_twins=True)
            )
            self.reached.append(self.reached[-1].copy())
            self.reached[-1][level.slot] = len(cells)


def _turns(problem: Problem, order: Sequence[int]) -> dict[int, tuple[int, int]]:
    """When each cell is filled: by the turn of its first slot, then by that of its next one."""
    visits: dict[int, list[int]] = {}
    lines = problem.across + problem.down
    for turn, slot in enumerate(order):
        for cell in dict.fromkeys(problem.slots[slot]):
            if slot < lines or cell not in visits:
                visits.setdefault(cell, []).append(turn)
    return {cell: (turns[0], turns[-1]) for cell, turns in visits.items()}
