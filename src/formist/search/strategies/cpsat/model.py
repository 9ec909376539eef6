"""A Boolean for each word of each slot, and for each letter of each cell.

A letter holds exactly if one of the words that put it there does, so unit propagation keeps every
crossing arc consistent. CP-SAT makes much the same of a table constraint, but takes longer.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from math import gcd
from typing import Any, TypeVar

from ortools.sat.python import cp_model

from formist.base.effort import keep_time, steadily
from formist.problem import Problem
from formist.problem.exclusions import exclusions

Key = TypeVar("Key", bound=Hashable)
Literal = Any

LARGEST_SUM = 2**58  # CP-SAT refuses a sum whose terms together could overflow.


class Model:
    def __init__(self, problem: Problem) -> None:
        self.cp, self._problem = cp_model.CpModel(), problem
        self._cells = [self._one_of(letters) for letters in problem.layout.choices]
        self._slots = [self._one_of(problem.candidates(slot)) for slot in problem.slots]
        for slot, words in zip(problem.slots, self._slots):
            for position, cell in enumerate(slot):
                self._link(self._cells[cell], _grouped(words, lambda x, at=position: x[at]))  # type: ignore[misc]
        if problem.rules.distinct:
            self._at_most_one(self._slots, lambda word: [word])
        for _, keys, groups in exclusions(problem):
            for group in groups:
                self._at_most_one([self._slots[slot] for slot in group], keys)
        if (bag := problem.rules.bag) is not None:
            self._use_up(bag)
        self._codes = [_weighted(zip(cell.values(), map(ord, cell))) for cell in self._cells]

    def letters(self, value: Callable[[Any], int]) -> str:
        """A solution's letters, given the solver's `value` of an expression."""
        return "".join([chr(value(code)) for code in self._codes])

    def exclude(self, letters: str) -> None:
        shown = zip(self._cells[: self._problem.size], letters)
        self.cp.add_bool_or([~cell[letter] for cell, letter in shown])

    def prefer_to_transpose(self) -> None:
        """Keep only the grids that may sort before their transposes, by the first cell to tell."""
        mirror = enumerate(self._problem.rules.mirror or ())
        for cell, image in [(cell, image) for cell, image in mirror if cell != image][:1]:
            for letter, holds in self._cells[cell].items():
                later = [each for x, each in self._cells[image].items() if x >= letter]
                self.cp.add_bool_or([~holds, *later])

    def maximize(self, points: Callable[[float], int]) -> None:
        """A Boolean for each score of each slot gives a far better bound than one for each word."""
        problem, terms = self._problem, list[tuple[Literal, int]]()
        for slot, domain, words in zip(problem.slots, problem.domains, self._slots):
            if max(slot) < problem.size:
                scored = _grouped(words, lambda x, own=domain.lexicon: points(own[x]))  # type: ignore[misc]
                self._link(levels := self._one_of(scored), scored)
                terms += zip(levels.values(), levels)
        # Points are rounded up to whole units if they must be, so the total stays an upper bound.
        sizes = [abs(size) for _, size in terms]
        self._unit = max(gcd(*sizes), sum(sizes) // LARGEST_SUM + 1)
        self.total = _weighted((level, -(-size // self._unit)) for level, size in terms)
        self.cp.maximize(self.total)

    def require_clearing(self, points: int, letters: str) -> None:
        """Score above the points, or else equal them and sort no later than the letters."""
        same = self.cp.new_bool_var("")  # The grid ties, and has had these letters so far.
        self.cp.add(self.total > points // self._unit).only_enforce_if(~same)
        self.cp.add(self.total >= -(-points // self._unit))
        for cell, last in zip(self._cells, letters):
            self.cp.add_bool_or([~same, *(each for x, each in cell.items() if x <= last)])
            if last not in cell:
                break
            self.cp.add_bool_or([~same, ~cell[last], same := self.cp.new_bool_var("")])

    def _one_of(self, keys: Iterable[Key]) -> dict[Key, Literal]:
        literals = {key: self.cp.new_bool_var("") for key in steadily(keys)}
        self.cp.add_exactly_one(literals.values())
        return literals

    def _link(self, kinds: Mapping[Key, Literal], words: Mapping[Key, list[Literal]]) -> None:
        """Each kind holds exactly if one of its words does."""
        keep_time()
        for key, holds in kinds.items():
            self.cp.add_exactly_one([~holds, *words.get(key, ())])

    def _at_most_one(
        self, slots: Iterable[Mapping[str, Literal]], keys: Callable[[str], Iterable[str]]
    ) -> None:
        having = defaultdict(list)
        for words in slots:
            for word, literal in steadily(words.items()):
                for key in keys(word):
                    having[key].append(literal)
        for literals in steadily(having.values()):
            if len(literals) > 1:
                self.cp.add_at_most_one(literals)

    def _use_up(self, bag: Mapping[str, int]) -> None:
        cells = list(zip(self._cells, self._problem.layout.weights))
        for letter in sorted({letter for cell in self._cells for letter in cell}):
            uses = _weighted((cell[letter], weight) for cell, weight in cells if letter in cell)
            self.cp.add(uses <= bag.get(letter, 0))


def _grouped(words: Mapping[str, Literal], key: Callable[[str], Key]) -> dict[Key, list[Literal]]:
    groups = defaultdict(list)
    for word, literal in words.items():
        groups[key(word)].append(literal)
    return groups


def _weighted(terms: Iterable[tuple[Literal, int]]) -> Any:
    pairs = list(terms)
    return cp_model.LinearExpr.weighted_sum([x for x, _ in pairs], [x for _, x in pairs])
