"""Compiles a problem into the tables that the propagate kernel reads."""

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from copy import copy
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING

from formist.problem import Problem, shape_of
from formist.search import kernels
from formist.search.core.coding import MAX_LETTERS, Coding
from formist.search.core.ranking import Ranking
from formist.search.kernels.word_sets import WordSets

if TYPE_CHECKING:
    from formist.search.kernels.propagate import Propagator

MAX_LENGTH = 32
MAX_SLOTS = 1024
EASE = 0.5
EASE_SAMPLE = 500  # words of each length
# A word's merit halves this many times from the top of the list to its foot. Going by rank, not by
# score, treats a list scored from 0 to 100 and a list of frequencies alike.
MERIT_HALVINGS = 12
# The shares of the list, from its top, with which a first fill is tried before the whole.
TIERS = (0.3, 0.55)


def refusal(problem: Problem) -> str | None:
    if len(problem.alphabet) > MAX_LETTERS:
        return f"alphabets of more than {MAX_LETTERS} letters"
    if max(problem.words) > MAX_LENGTH:
        return f"words of more than {MAX_LENGTH} letters"
    return f"grids of more than {MAX_SLOTS} slots" if len(problem.slots) > MAX_SLOTS else None


class Model:
    def __init__(self, problem: Problem, ranking: Ranking | None = None) -> None:
        self.problem, self.coding = problem, Coding(problem)
        self.slots, self.weights, self.shown_count = problem.slots, problem.weights, problem.size
        self.distinct, self.shared_limit = problem.distinct, problem.max_shared_substring or 0
        self.typed = [slot in problem.typed for slot in problem.slots]
        self.bag = self.coding.counts(problem.bag)
        self.every_letter = self.coding.mask(problem.alphabet)

        shapes = [shape_of(slot) for slot in problem.slots]
        graded = {shape: self._graded(problem.shaped_words(shape)) for shape in set(shapes)}
        self._uses = sum((uses for _, uses in graded.values()), Counter[float]())
        sets = {shape: self._word_sets(len(shape), *graded[shape], ranking) for shape in graded}
        self.word_sets = [sets[shape] for shape in shapes]
        self.words = [graded[shape][0] for shape in shapes]  # by slot, best first

    def for_other_letters(self, problem: Problem) -> "Model | None":
        """A model that shares this one's index, if the problem has the same slots and words."""
        ours = self.problem
        if (ours.slots, ours.alphabet, ours.words) != (
            problem.slots,
            problem.alphabet,
            problem.words,
        ):
            return None
        model = copy(self)  # Another thread may be using this one.
        model.problem, model.typed = problem, [slot in problem.typed for slot in problem.slots]
        return model

    def _graded(self, words: Sequence[str]) -> tuple[Sequence[str], Counter[float]]:
        """The words, best first, and how many have each score."""
        lexicon = self.problem.lexicon
        if lexicon._is_flat:
            return words, Counter({lexicon[word]: len(words) for word in words[:1]})
        scores = lexicon.scores(words)
        order = sorted(range(len(words)), key=scores.__getitem__, reverse=True)
        return list(map(words.__getitem__, order)), Counter(scores)

    @cached_property
    def _shares(self) -> dict[float, float]:
        """For each score, the share of all the words that score more."""
        scores, total = sorted(self._uses, reverse=True), self._uses.total()
        above = accumulate(map(self._uses.__getitem__, scores), initial=0)
        return {score: count / total for score, count in zip(scores, above)}

    @cached_property
    def _ease(self) -> "array[float]":
        """How easily each letter is crossed: above 1 for the commoner ones."""
        groups = self.problem.words.values()
        sample = "".join("".join(words[:: len(words) // EASE_SAMPLE + 1]) for words in groups)
        uses = [sample.count(letter) + 1 for letter in self.coding.alphabet]
        typical = sum(count * count for count in uses) / (sum(uses) or 1)
        return array("d", [(count / typical) ** EASE for count in uses])

    def _word_sets(
        self, length: int, words: Sequence[str], uses: Counter[float], ranking: Ranking | None
    ) -> WordSets:
        scores, shares = sorted(uses, reverse=True), self._shares
        grades = zip(
            accumulate(map(uses.__getitem__, scores)),
            (0.5 ** round(MERIT_HALVINGS * shares[score]) for score in scores),
            map(ranking.points if ranking else int, scores),
        )
        spellings = self.coding.encode("".join(words))
        return WordSets(spellings, length, self._ease, grades)

    def tiers(self) -> list[list[int]]:
        """Ever larger shares of the list, short of the whole, as a count of words for each slot."""
        scores, shares = list(self._shares), list(self._shares.values())
        # The first score left out is the one whose share above is the nearest to the tier's.
        cuts = {min(range(len(shares)), key=lambda i: abs(shares[i] - tier)) for tier in TIERS}
        return [self._counts_above(scores[cut]) for cut in sorted(cuts) if cut]

    def _counts_above(self, score: float) -> list[int]:
        lexicon = self.problem.lexicon
        return [
            len(words) if typed else bisect_left(words, -score, key=lambda w: -lexicon[w])
            for words, typed in zip(self.words, self.typed)
        ]

    def new_propagator(self) -> "Propagator":
        """Each thread needs its own."""
        propagator: Propagator = kernels.load("propagate").Propagator(self)
        return propagator

    def lay(self, propagator: "Propagator", counts: Sequence[int | None] | None = None) -> None:
        propagator.lay(
            self.coding.masks(self.problem.choices), counts or list(map(len, self.words))
        )
