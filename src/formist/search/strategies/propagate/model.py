"""Compiles a problem into the tables that the propagate kernel reads."""

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from copy import copy
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from formist.base.caching import cached_property
from formist.base.effort import keep_time, steadily
from formist.base.sorting import paced_sorted
from formist.problem import Domain, Problem, repeats_of
from formist.search import kernels
from formist.search.core.coding import Coding, Spelling, digits_needed
from formist.search.core.ranking import Ranking
from formist.search.kernels.propagate.word_sets import WordSets

if TYPE_CHECKING:
    from formist.search.kernels.propagate.kernel import Propagator


class Preference(NamedTuple):
    """Which words a search tries first."""

    ease: float  # A letter's ease is its frequency, against a typical letter's, to this power.
    final_s: float  # A word that ends in S has this share of its merit.
    # A word's merit halves this many times from the top of the list to its foot. Going by rank,
    # not by score, treats a list scored from 0 to 100 and a list of frequencies alike.
    halvings: int


EASY = Preference(ease=0.5, final_s=1, halvings=12)
# This gives about the letters and the plurals of published puzzles.
LIVELY = Preference(ease=0, final_s=0.4, halvings=8)
EASE_SAMPLE = 500  # The letters of about this many words of each domain are counted.
# A first fill is tried with these shares of the list, from its top, before the whole list.
TIERS = (0.3, 0.55)
SHORT_LIST = 200
LONGEST_RUN = 32  # No word is longer, so a higher limit on shared runs changes nothing.


def _spelling_for(problem: Problem) -> Spelling:
    if digits_needed(problem) == 1:
        return Spelling()
    from formist.search.core.digits import Digits

    return Digits(problem)


class Model:
    def __init__(
        self, problem: Problem, ranking: Ranking | None = None, lively: bool = False
    ) -> None:
        """`self.problem` is the problem as `self.spelling` has written it for the kernel."""
        self._preference = LIVELY if lively else EASY
        self.spelling = _spelling_for(problem)
        problem = self.spelling.translated(problem)
        self.coding = Coding(problem)
        self.distinct, self.digits = problem.rules.distinct, problem.layout.digits
        self.bag = self.coding.counts(problem.rules.bag)
        self.every_letter = self.coding.mask(problem.alphabet)
        self._take_layout(problem)

        keys = list(zip(problem.domains, map(repeats_of, problem.slots)))
        graded = {key: _graded(key[0].with_repeats(key[1])) for key in set(keys)}
        self.uses: dict[float, int] = {}  # This many words have each score.
        for _, uses in graded.values():
            for score, count in steadily(uses.items()):
                self.uses[score] = self.uses.get(score, 0) + count
        sets = {key: self._word_sets(key[0].length, *graded[key], ranking) for key in graded}
        self.word_sets = [sets[key] for key in keys]
        self.words = [graded[key][0] for key in keys]  # These are each slot's words, best first.
        self._plain: dict[WordSets, Sequence[str]] = {}

    def _take_layout(self, problem: Problem) -> None:
        self.problem = problem
        self.slots, self.weights = problem.slots, problem.layout.weights
        self.shown_count, limit = problem.size, problem.rules.max_shared_substring
        self.shared_limit = (min(limit, LONGEST_RUN) + 1) * self.digits - 1 if limit else 0
        self.no_dupes = problem.rules.dupes is not None
        self.typed = [slot in problem.rules.typed for slot in problem.slots]
        passes = Counter(cell for slot in problem.slots for cell in slot)
        self.use_counts = [passes[cell] for cell in range(len(problem.layout.choices))]

    def for_other_slots(self, problem: Problem) -> "Model":
        """A model that shares this one's index. Each slot takes the words of one of its length."""
        problem = self.spelling.translated(problem)
        by_length = {len(slot): number for number, slot in enumerate(self.slots)}
        numbers = [by_length[len(slot)] for slot in problem.slots]
        model = copy(self)
        model._take_layout(problem)
        model.word_sets = [self.word_sets[number] for number in numbers]
        model.words = [self.words[number] for number in numbers]
        return model

    def with_own_words(self, words: Mapping[int, str]) -> "Model":
        """A model in which each of these slots takes only its word, which the index may lack."""
        typed = {number: self.spelling.encode(word) for number, word in words.items()}
        score = {next(iter(self.uses), 0): 1}
        sets = {word: self._word_sets(len(word), [word], score, None) for word in typed.values()}
        model = copy(self)
        model.words, model.word_sets = list(self.words), list(self.word_sets)
        for number, word in typed.items():
            model.words[number], model.word_sets[number] = [word], sets[word]
        return model

    def plain_words(self, slot: int) -> Sequence[str]:
        """A slot's `words` in letters, and not in digits."""
        if (sets := self.word_sets[slot]) not in self._plain:
            plain = self.spelling.decode_words(self.words[slot])
            if len(plain) == 1:  # Keeping each typed word would fill an editor's index up.
                return plain
            self._plain[sets] = plain
        return self._plain[sets]

    @cached_property
    def first_digit_sets(self) -> list[WordSets]:
        """Each slot's words with one code for each letter, which several letters may share."""
        if self.digits == 1:
            return self.word_sets
        texts = (self.coding.encode_words(words)[:: self.digits] for words in self.words)
        lengths = (len(slot) // self.digits for slot in self.slots)
        return [WordSets(text, length, self.ease, (), None) for text, length in zip(texts, lengths)]

    @cached_property
    def _shares(self) -> dict[float, float]:
        """For each score, the share of all the words that score more."""
        scores, total = paced_sorted(self.uses)[::-1], sum(self.uses.values())
        above = accumulate(map(self.uses.__getitem__, scores), initial=0)
        return {score: count / total for score, count in zip(steadily(scores), above)}

    @cached_property
    def ease(self) -> "array[float]":
        """How easily each letter is crossed. The commoner letters are above 1."""
        groups = (domain.words for domain in self.problem.distinct_domains)
        sample = "".join("".join(words[:: len(words) // EASE_SAMPLE + 1]) for words in groups)
        uses = [sample.count(letter) + 1 for letter in self.coding.alphabet]
        typical = sum(count * count for count in uses) / (sum(uses) or 1)
        return array("d", [(count / typical) ** self._preference.ease for count in uses])

    def _word_sets(
        self, length: int, words: Sequence[str], uses: dict[float, int], ranking: Ranking | None
    ) -> WordSets:
        scores, shares = list(uses), self._shares
        grades = zip(
            accumulate(steadily(uses.values())),
            (0.5 ** round(self._preference.halvings * shares[score]) for score in scores),
            map(ranking.points if ranking else int, scores),
        )
        dupes = self.problem.rules.dupes
        roots = None if dupes is None else lambda number: dupes.roots(words[number])
        endings = array("d", [self._preference.final_s ** (x == "S") for x in self.coding.alphabet])
        return WordSets(self.coding.encode_words(words), length, self.ease, grades, roots, endings)

    def codes_near(self, letters: str) -> bytes:
        """A code for each cell, if there are letters. The words may lack some of them."""
        cells = len(self.use_counts) if letters else 0
        return bytes(max(0, self.coding.alphabet.find(x)) for x in letters.ljust(cells))

    def tiers(self, hosts: Collection[int] = ()) -> list[list[int]]:
        """For each tier, how many of its best words each slot may use.

        Words that the user chose are not held to a tier: those of typed slots, of the `hosts` of
        required words, and of a slot's own short list.
        """
        scores, shares = list(self._shares), list(self._shares.values())
        if not scores:
            return []
        # The first score left out is the one whose share above is the nearest to the tier's.
        cuts = {_nearest(shares, tier) for tier in TIERS}
        return [self._counts_above(scores[cut], hosts) for cut in sorted(cuts) if cut]

    def _counts_above(self, score: float, hosts: Collection[int]) -> list[int]:
        own_lists = self.problem.has_own_lists
        chosen = [
            typed or number in hosts or (own_lists and len(words) <= SHORT_LIST)
            for number, (typed, words) in enumerate(zip(self.typed, self.words))
        ]
        return [
            len(words) if whole else bisect_left(words, -score, key=lambda w: -domain.lexicon[w])
            for words, whole, domain in zip(self.words, chosen, self.problem.domains)
        ]

    def new_propagator(self) -> "Propagator":
        """Make a search over this model. Each thread needs its own."""
        propagator: Propagator = kernels.load("propagate").Propagator(self)
        return propagator

    def laid_propagator(self) -> "Propagator":
        """A new search whose board has all the words."""
        self.lay(propagator := self.new_propagator())
        return propagator

    def lay(self, propagator: "Propagator", counts: Sequence[int | None] | None = None) -> None:
        """Set a search's board up, with all the words or with so many of each slot's best."""
        keep_time()
        propagator.lay(
            self.coding.masks(self.problem.layout.choices), counts or list(map(len, self.words))
        )


def _nearest(rising: Sequence[float], value: float) -> int:
    after = bisect_left(rising, value, hi=len(rising) - 1)
    return min(max(after - 1, 0), after, key=lambda index: abs(rising[index] - value))


def _graded(domain: Domain) -> tuple[Sequence[str], dict[float, int]]:
    """The domain's words, and how many of them have each score, both from the best down."""
    words = domain.words
    if domain.lexicon._is_flat:
        return words, {domain.lexicon[word]: len(words) for word in words[:1]}
    uses = Counter(steadily(domain.scores))
    uses_by_rank = {score: uses[score] for score in steadily(reversed(paced_sorted(uses)))}
    places = dict(zip(steadily(uses_by_rank), accumulate(uses_by_rank.values(), initial=0)))
    ranked = [""] * len(words)
    for word, score in zip(steadily(words), domain.scores):
        ranked[places[score]] = word
        places[score] += 1
    return ranked, uses_by_rank
