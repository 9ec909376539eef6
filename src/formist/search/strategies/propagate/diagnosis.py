"""Answers questions about a problem without solving it: which words still fit, and why none do."""

import math
from collections.abc import Collection, Iterable, Iterator
from copy import copy
from dataclasses import replace
from itertools import filterfalse
from typing import TYPE_CHECKING, NamedTuple

from formist.base.caching import cached_property
from formist.base.effort import Effort, OutOfEffort, steadily
from formist.problem import Problem, columns_of, spell, without
from formist.search.core.slices import SLICE_WORK
from formist.search.strategies import offers
from formist.search.strategies.propagate.index import model_sharing_index
from formist.search.strategies.propagate.model import Model
from formist.search.strategies.propagate.proving import Prover
from formist.wordlists.lexicon import Lexicon

if TYPE_CHECKING:
    from formist.search.kernels.propagate.kernel import Propagator

TEST_WORK = 300e6  # Testing one smaller group of slots may take this many cycles.
LOOSER_WORK = 4  # A proof without a rule may take this many times the work of the one with it.


class Conflict(NamedTuple):
    """Slots that cannot be filled together, and whether the proof needed each of two rules."""

    slots: list[int]
    dupes: bool = False
    shared_runs: bool = False


class Diagnosis:
    def __init__(self, problem: Problem, source: Lexicon | None = None) -> None:
        """An editor gives `source`, the lexicon as it was before the typed entries joined it.

        Indexing a list takes far longer than propagating, so the source's index is used again.
        """
        self._problem, self._source = problem, source
        self._everything = range(len(problem.slots))

    @cached_property
    def _shared(self) -> Model | None:
        if self._source is None or offers.PROPAGATE.refusal(self._problem):
            return None
        return model_sharing_index(self._problem, self._source)

    @cached_property
    def _model(self) -> Model | None:
        if offers.PROPAGATE.refusal(self._problem):
            return None
        return self._shared or Model(self._problem)

    @cached_property
    def _propagator(self) -> "Propagator":
        assert self._model
        return self._model.new_propagator()

    def _start(self, slots: Collection[int]) -> "Propagator":
        """Start a search that leaves out every slot but these."""
        assert self._model
        model, propagator = self._model, self._propagator
        model.lay(propagator, [len(w) if s in slots else None for s, w in enumerate(model.words)])
        weights = [1] * len(model.slots)
        propagator.start(model.coding.masks(model.problem.layout.choices), weights, 0, True)
        return propagator

    def dead_slots(self) -> list[int]:
        """The slots whose own cells no word fits."""
        if self._model is None:
            return [slot for slot in self._everything if not self.fitting_alone(slot)]
        # Most grids have none, and one propagation proves that.
        if not self._start(self._everything).finished:
            return []
        return [slot for slot in self._everything if self._start([slot]).finished]

    def candidates(self, slot: int) -> list[str]:
        """The slot's words after propagation that keep the rules, best first."""
        return [*self.keeping_rules(slot, steadily(self.survivors(slot)))]

    def survivors(self, slot: int) -> list[str]:
        """The slot's words after propagation, best first."""
        problem = self._problem
        if self._model and self._model.digits == 1:
            (words,) = self._left_in([slot], self._everything)
        elif self._model:  # Digits agree more easily than letters, so the kernel leaves too many.
            words = _consistent(problem, self._left_in(self._everything, self._everything))[slot]
        else:
            words = _consistent(problem, list(map(problem.candidates, problem.slots)))[slot]
        return self._ranked(slot, words)

    def _ranked(self, slot: int, words: list[str]) -> list[str]:
        """A shared index gives its words in order."""
        return words if self._shared else self._problem.domains[slot].lexicon.best_first(words)

    def keeping_rules(self, slot: int, words: Iterable[str]) -> Iterator[str]:
        """Those that may stand beside the typed and the required words. Finding roots is slow."""
        problem = self._problem
        own, rules = problem.slots[slot], problem.rules
        typed = {other: spell(other, problem.layout.choices) for other in rules.typed - {own}}
        used = set(typed.values() if rules.distinct else ())
        dupes, roots = rules.dupes, set[str]()
        if dupes:
            roots.update(*map(dupes.remembered, typed.values()))
        runs = replace(rules, dupes=None)

        def breaks_one(word: str) -> bool:
            if dupes and not roots.isdisjoint(dupes.remembered(word)):
                return True
            if dupes and any(x != word and dupes.clash(word, x) for x in rules.required):
                return True
            rivals = typed.items() if runs.compares_words else ()
            return word in used or any(runs.share_too_much(own, word, *x) for x in rivals)

        return filterfalse(breaks_one, words)

    def proofs(self, slot: int, words: Iterable[str], most: int) -> Iterator[tuple[str, bool]]:
        """Each word that is proved to lead to a fill, or not to. It may never end."""
        if self._model is None:
            return iter(())
        return Prover(self._model, slot).proofs(words, most)

    def fitting_alone(self, slot: int) -> list[str]:
        """The words that fit the slot's own cells, whatever the other slots hold, best first."""
        if self._model is None:
            return self._ranked(slot, self._problem.candidates(self._problem.slots[slot]))
        return self._ranked(slot, self._left_in([slot], [slot])[0])

    def _left_in(self, asked: Iterable[int], slots: Collection[int]) -> list[list[str]]:
        """The words that the kernel leaves in some slots when it propagates among these."""
        assert self._model
        live, every = self._start(slots).words, self._model.plain_words
        return [list(map(every(slot).__getitem__, steadily(live(slot)))) for slot in asked]

    def conflict(self, effort: Effort) -> Conflict:
        """A small group of slots that cannot be filled together. It is empty if none is found."""
        if self._model is None or not self._cannot_fill(self._everything, effort, math.inf):
            return Conflict([])
        # A rule is dropped if the grid has no fill even without it, so that it is not blamed.
        loosest = self
        for rule in "no_dupes", "shared_limit":
            if getattr(self._model, rule):
                looser = loosest._without(rule)
                budget = TEST_WORK + LOOSER_WORK * loosest._propagator.work
                if looser._cannot_fill(self._everything, effort, budget):
                    loosest = looser
        return loosest._smallest_conflict(effort)

    def _without(self, rule: str) -> "Diagnosis":
        """The same, with one of the model's rules switched off."""
        looser = Diagnosis(self._problem)
        looser._model = copy(self._model)
        setattr(looser._model, rule, 0)
        return looser

    def _smallest_conflict(self, effort: Effort) -> Conflict:
        assert self._model
        weights = self._propagator.weights
        # The slots that failed least are the likeliest to play no part, so they are dropped first.
        worst = set(self._problem.slots[weights.index(max(weights))])
        crosses_worst = [not worst.isdisjoint(slot) for slot in self._problem.slots]
        group = sorted(self._everything, key=lambda slot: (weights[slot], crosses_worst[slot]))
        stride = len(group) // 2
        while stride:
            start = 0
            while start < len(group):
                rest = group[:start] + group[start + stride :]
                if rest and self._cannot_fill(set(rest), effort, TEST_WORK):
                    group = rest
                else:
                    start += stride
            stride //= 2
        return Conflict(sorted(group), bool(self._model.no_dupes), bool(self._model.shared_limit))

    def _cannot_fill(self, slots: Collection[int], effort: Effort, budget: float) -> bool:
        """Whether the slots are proved to have no fill, within the budget and the time."""
        assert self._model
        output, found = bytearray(self._model.problem.size), 0
        try:
            effort.tick(0)
            propagator = self._start(slots)
            while not (propagator.finished or found) and propagator.work < budget:
                effort.tick(0)
                _, found = propagator.collect(SLICE_WORK // 4, output)
        except OutOfEffort:
            return False
        return propagator.finished and not found


def _consistent(problem: Problem, words: list[list[str]]) -> list[list[str]]:
    """Each slot's words that are left once every crossing agrees, found in plain Python."""
    slots, through = problem.slots, problem.layout.slots_through
    allowed: dict[int, set[str]] = {}
    waiting = set(range(len(slots)))
    while waiting:
        waiting.remove(number := min(waiting, key=lambda number: len(words[number])))
        places, before = list(enumerate(slots[number])), None
        while before != len(words[number]):
            before, columns = len(words[number]), columns_of(words[number], len(places))
            for (position, cell), letters in zip(places, columns):
                barred = letters - allowed.get(cell, letters)
                words[number] = without(words[number], position, barred)
        if not words[number]:
            return [[] for _ in slots]
        for (_, cell), letters in zip(places, columns):
            if allowed.get(cell) != letters:
                waiting.update(set(through[cell]) - {number})
                allowed[cell] = letters
    return words
