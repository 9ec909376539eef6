"""Packs prized words into a grid, by beams over the whole of it and over one region at a time.

A beam chooses only prized words, and `propagate` then fills the rest of its best grids.
"""

import random
from array import array
from collections.abc import Container, Generator, Iterator, Sequence
from itertools import takewhile
from math import exp, log
from typing import NamedTuple, Self

from formist.problem import spell
from formist.problem.prizes import Prizes
from formist.search.core.cases import with_word
from formist.search.core.strategy import Unit
from formist.search.kernels.packing.kernel import PackingBeam
from formist.search.strategies.propagate.bounded import SharedBest
from formist.search.strategies.propagate.repair import region_of

MOST_BYTES = 1 << 30  # The beams of all the threads take at most this much memory.
BEAM_BYTES = 64 << 20
CACHE_BYTES = 64 << 20
CACHE_BYTES_A_WORD = 1024
START_WORK = 300e3  # Even a beam that ends at once counts as this many cycles.

# Gains are counted in letters of prized words. A pair is a range to draw from.
EQUAL = 1e-3  # Gains that differ by less are equal.
FIRST_WIDTH = 6
WIDENING = 1.3
FIRST_SLOTS = 0.25  # A beam over the whole grid starts from this share of the slots.
WORTH_REPACKING = 30  # Its fill is of use if it is at most this far behind the best.
PATIENCE = 5  # Repacking ends after this many times that beam's work has brought no gain.
REGION = (0.08, 0.35)  # A region is the cells of about this share of the slots.
REGION_WIDTH = (2, 20)
CONFINED = 0.3  # This share of the regions keep every letter outside, and not just prized words.
SWAPS = 0.5  # This share of them must give up a word, and so may lose a little.
LOSS = 3  # They may end about this far behind.
STAYING = 0.9  # A required word keeps its slot in this share of them.

LONGEST_REACH = 200.0
FINISHING_WORK = (10e6, 60e6)

Steps = Generator[None, None, "Packed | None"]


class Packed(NamedTuple):
    gain: float
    letters: str


class Aim(NamedTuple):
    """What one beam looks for."""

    width: float
    least_gain: float
    most_gain: float  # A grid that gains this much goes no further.
    declined: Container[int] = ()  # The beam chooses no word for these slots.
    barred: tuple[int, int] | None = None  # It may not give this slot the word with this number.


class Temper(NamedTuple):
    """How one beam judges its partial grids."""

    hope: float  # An open slot that many prized words fit should gain this share of one.
    caution: float  # It is worth this much that a slot has twice the words.
    plenty: float  # A slot has no use for more words than this.
    noise: float  # Chance makes each word in each slot worth up to this much more or less.

    @classmethod
    def drawn(cls, rng: random.Random) -> Self:
        """No temper suits every grid, and unlike beams go wrong in unlike places."""
        return cls(*(_drawn(rng, *ends) for ends in zip(*TEMPERS)))


TEMPERS = Temper(0.15, 0.04, 32, 0.2), Temper(0.55, 0.16, 1000, 1)


def _drawn(rng: random.Random, least: float, most: float) -> float:
    return exp(rng.uniform(log(least), log(most)))


class Pace:
    """Learns how bold a beam may be. In a hard grid, only one word at a time can be added."""

    def __init__(self) -> None:
        self.reach = LONGEST_REACH  # A beam looks for at most this much more gain.
        self.finishing_work = FINISHING_WORK[0]

    def note(self, finished_best: bool, finished_any: bool) -> None:
        reach = self.reach * (2 if finished_best else 0.7 if finished_any else 0.25)
        work = self.finishing_work * (0.75 if finished_any else 1.1)
        self.reach = min(max(reach, 1), LONGEST_REACH)
        self.finishing_work = min(max(work, FINISHING_WORK[0]), FINISHING_WORK[1])


class Packer:
    """One thread's search. It offers every fill that it finishes to the ranking."""

    def __init__(
        self, shared: SharedBest, prizes: Prizes, rng: random.Random, threads: int
    ) -> None:
        self._shared, self._model, self._rng, self._pace = shared, shared.model, rng, Pace()
        model, share = shared.model, MOST_BYTES // (2 * threads)
        self._gains = _gains(shared, prizes)
        # For each slot, this has the number of each prized word.
        self._prized = [
            dict(zip(words, range(len(gains)))) for words, gains in zip(model.words, self._gains)
        ]
        words = sum(len(domain.words) for domain in model.problem.distinct_domains)
        cache = min(CACHE_BYTES, CACHE_BYTES_A_WORD * words, share)
        self._beam = PackingBeam(model, self._gains, cache, min(BEAM_BYTES, share))
        with shared.effort.in_force():
            self._finisher = model.laid_propagator()
        self._other_work = 0.0

    @property
    def _work(self) -> float:
        return self._beam.work + self._other_work

    def turns(self, work: float) -> Iterator[None]:
        """Search without end, and pause after each turn's work."""
        end = work
        for _ in self._steps():
            self._shared.effort.tick(0)
            while self._work >= end:
                end += work
                yield

    def _steps(self) -> Iterator[None]:
        """Each round builds a fill with a wider beam, and repacks both that and the best so far."""
        width = float(FIRST_WIDTH)
        while True:
            before = self._work
            fresh = yield from self._afresh(width)
            patience = PATIENCE * (self._work - before)
            if fresh:
                yield from self._wander(fresh, patience)
            yield from self._wander(self._leader(), patience)
            width = min(width * WIDENING, self._beam.most_width)

    def _leader(self) -> Packed:
        return self._scored(self._shared.ranking.leader or "")

    def _placed(self, letters: str) -> Iterator[tuple[int, int]]:
        """The slots of a fill that have prized words, each with its word's number."""
        for number, (slot, prized) in enumerate(zip(self._model.slots, self._prized)):
            if prized and (word := prized.get(spell(slot, letters))) is not None:
                yield number, word

    def _scored(self, letters: str) -> Packed:
        return Packed(sum(self._gains[slot][word] for slot, word in self._placed(letters)), letters)

    def _afresh(self, width: float) -> Steps:
        """The best fill that a beam builds from the empty grid."""
        hosts = [number for number, gains in enumerate(self._gains) if gains]
        first = self._rng.sample(hosts, min(len(hosts), 1 + int(FIRST_SLOTS * len(hosts))))
        best = self._leader().gain
        aim = Aim(width, max(0, best - WORTH_REPACKING), best + self._pace.reach)
        return self._pack(self._model.problem.layout.choices, aim, first)

    def _wander(self, fill: Packed, patience: float) -> Iterator[None]:
        """Repack one region after another, until so much work has brought no gain.

        A small loss is accepted, since the way to a better fill often leads through a worse one.
        """
        best, end = fill.gain, self._work + patience
        while self._work < end:
            fill = (yield from self._repack(fill, best)) or fill
            if fill.gain > best + EQUAL:
                best, end = fill.gain, self._work + patience

    def _repack(self, fill: Packed, best: float) -> Steps:
        """Keep the prized words outside a region, and let a beam choose those that meet it."""
        layout, rng = self._model.problem.layout, self._rng
        region = region_of(layout, _drawn(rng, *REGION) * len(layout.slots), rng)
        far = {number for number, slot in enumerate(layout.slots) if region.isdisjoint(slot)}
        placed = list(self._placed(fill.letters))
        kept = {cell for number, _ in placed if number in far for cell in layout.slots[number]}
        if rng.random() < CONFINED:
            kept = set(range(len(fill.letters))) - region
        choices = [fill.letters[n] if n in kept else own for n, own in enumerate(layout.choices)]
        aim = Aim(_drawn(rng, *REGION_WIDTH), fill.gain + EQUAL, best + self._pace.reach, far)
        if (met := [each for each in placed if each[0] not in far]) and rng.random() < SWAPS:
            least = best - LOSS * rng.expovariate(1)
            aim = aim._replace(least_gain=least, barred=rng.choice(met))
        return self._pack(choices, aim, [None], fill.letters)

    def _pack(
        self, choices: Sequence[str], aim: Aim, first: Sequence[int | None], near: str = ""
    ) -> Steps:
        """Run one beam, and give the best fill that its finalists quickly lead to."""
        beam, rng = self._beam, self._rng
        self._other_work += START_WORK
        yield
        if not (unit := self._with_required(Unit(tuple(choices)), near)):
            return None
        masks = self._model.coding.masks(unit.choices)
        beam.start(masks, aim, Temper.drawn(rng), rng.getrandbits(64))
        for slot in first:
            beam.branch(slot)
            yield
        while not beam.finished:
            self._shared.effort.nodes += beam.advance(int(FINISHING_WORK[0]))
            yield
        return (yield from self._finish_best(near))

    def _with_required(self, unit: Unit, near: str) -> Unit | None:
        """Write the required words in, mostly where the fill that is `near` has them."""
        problem, rng = self._model.problem, self._rng
        for word in problem.rules.required:
            if not (units := list(with_word(problem, unit))):
                return None
            hosts = [(each, problem.slots[each.hosts[-1]]) for each in units]
            same = [x for x, slot in hosts if max(slot) < len(near) and spell(slot, near) == word]
            unit = rng.choice(same if same and rng.random() < STAYING else units)
        return unit

    def _finish_best(self, near: str) -> Steps:
        """Try the best finalist, then the worst, and then bisect between the two."""
        finalists, best = self._beam.finalists(), None
        failed, place, finished = -1, 0, len(finalists)
        while failed < place < finished:
            if letters := self._finished(finalists[place], near):
                best, finished = self._scored(letters), place
            else:
                failed = place
            yield
            place = (failed + finished) // 2 if best else finished - 1
        if finalists:
            self._pace.note(finished == 0, best is not None)
        return best

    def _finished(self, masks: bytes, near: str) -> str | None:
        model, finisher = self._model, self._finisher
        finisher.start(array("Q", masks), finisher.weights, self._rng.getrandbits(64), True)
        if near:
            finisher.follow(model.codes_near(near))
        output = bytearray(model.problem.size)
        nodes, found = finisher.collect(int(self._pace.finishing_work), output)
        self._shared.effort.nodes += nodes
        self._other_work += finisher.work
        if not found:
            return None
        letters = model.coding.decode(output)
        self._shared.offer(letters, Unit(model.problem.layout.choices))
        return letters


def _gains(shared: SharedBest, prizes: Prizes) -> list[list[float]]:
    """The gains of each slot's prized words, scaled so that a letter gains 1 on average."""
    model, problem = shared.model, shared.model.problem
    found: dict[object, list[float]] = {}
    letters = 0.0
    for sets, words, domain in zip(model.word_sets, model.words, problem.domains):
        if sets not in found:
            gains = (domain.lexicon[word] - prizes.ordinary for word in words)
            found[sets] = list(takewhile(lambda gain: gain > 0, gains))
            letters += len(found[sets]) * domain.length / model.digits
    unit = sum(map(sum, found.values())) / (letters or 1)
    scaled = {sets: [gain / unit for gain in gains] for sets, gains in found.items()}
    shown = (max(slot) < problem.size for slot in model.slots)
    return [scaled[sets] if is_shown else [] for sets, is_shown in zip(model.word_sets, shown)]
