"""Keeps one list's index from keystroke to keystroke, whatever the grid's blocks and entries."""

from collections.abc import Mapping
from dataclasses import replace
from threading import Lock
from typing import NamedTuple

from formist.base.sorting import paced_sorted
from formist.problem import Dupes, Problem, Rules, spell
from formist.problem.dupes import RootFinder
from formist.problem.posing import one_slot_each
from formist.search.strategies import offers
from formist.search.strategies.propagate.model import Model
from formist.wordlists.lexicon import Lexicon


class _Index(NamedTuple):
    every: Problem  # This has one slot of each length.
    model: Model

    def serves(self, lengths: set[int], dupes: Dupes | None) -> bool:
        own = self.every.rules.dupes
        has_roots = dupes is None or (own is not None and own.finder is dupes.finder)
        return has_roots and lengths <= set(map(len, self.every.slots))


class _Excusing(NamedTuple):
    """Leaves a root that typed entries share to the first of them.

    They are then no dupes of each other, while the roots in the index stay true of every grid.
    """

    finder: RootFinder
    own: Mapping[str, frozenset[str]]  # The roots of the typed entries that have lost one.

    def __call__(self, word: str, /) -> frozenset[str]:
        return self.own[word] if word in self.own else self.finder(word)

    def identity(self) -> str:
        return self.finder.identity()

    @classmethod
    def of(cls, dupes: Dupes) -> "_Excusing":
        own, taken = {}, set[str]()
        for word in dict.fromkeys(dupes.insisted):
            if not taken.isdisjoint(roots := dupes.finder(word)):
                own[word] = roots - taken
            taken |= roots
        return cls(dupes.finder, own)


_latest: list[tuple[Lexicon, _Index]] = []  # This holds one index at most.
_indexing = Lock()  # A second request waits for the index, and does not make its own.


def indexed_problem(source: Lexicon, lengths: set[int], rules: Rules) -> Problem | None:
    """A problem with the index's words and proxies, for posing others like it."""
    return index.every if (index := _index(source, lengths, rules.dupes)) else None


def model_sharing_index(problem: Problem, source: Lexicon) -> Model | None:
    """A model of a problem whose words are those of `source` and its own typed entries.

    It is None if the problem has rules or letters that the index lacks.
    """
    rules = problem.rules
    if rules.required or rules.bag or not rules.distinct or problem.has_own_lists:
        return None
    if not (index := _index(source, set(map(len, problem.slots)), rules.dupes)):
        return None
    every, choices = index.every, problem.layout.choices
    typed = {n: spell(slot, choices) for n, slot in enumerate(problem.slots) if slot in rules.typed}
    unknown = set(problem.alphabet).union(*typed.values()) - set(every.alphabet)
    if unknown or problem.proxies != every.proxies:
        return None
    own = {word for word in typed.values() if word not in every.lexicon}
    if rules.dupes:
        roots = _Excusing.of(rules.dupes)
        own.update(map(problem.proxies.encode, roots.own))
        dupes = Dupes(roots, proxies=problem.proxies)
        problem = replace(problem, rules=replace(rules, dupes=dupes))
    domains = {domain.length: domain for domain in every.domains}
    model = index.model.for_other_slots(
        problem.with_domains(domains[len(s)] for s in problem.slots)
    )
    if not set(model.problem.domains) <= set(index.model.problem.domains):
        return None  # Digits cannot state some cell's choice of letters.
    return model.with_own_words({n: word for n, word in typed.items() if word in own})


def _index(source: Lexicon, lengths: set[int], dupes: Dupes | None) -> _Index | None:
    with _indexing:
        for indexed, index in _latest:
            if indexed is source and index.serves(lengths, dupes):
                return index
        # Taking a block away joins two slots, so longer words may soon be wanted.
        wanted = range(min(2, *lengths), 2 * max(lengths) + 2)
        rules = Rules(dupes=dupes and Dupes(dupes.finder))
        every = one_slot_each(wanted, source, rules)
        if (longest := offers.PROPAGATE.longest_word(every)) < max(lengths):
            return None
        if longest < wanted[-1]:
            every = one_slot_each(range(wanted.start, longest + 1), source, rules)
        if not every.alphabet:
            return None
        # The model ranks words by score alone, so ties keep this order and need no sorting later.
        every = every.with_each_domain(lambda x: replace(x, words=paced_sorted(x.words)))
        _latest[:] = [(source, index := _Index(every, Model(every)))]
        return index
