"""A square, a crossword and any other shape are the same thing: cells, and slots that spell words.

A solution is a string with one letter for each cell, in the order of the cells' numbers.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle
from math import fsum
from typing import TYPE_CHECKING, Self

from formist.base.caching import cached_property
from formist.base.effort import steadily
from formist.base.results import Cube, Fill
from formist.base.sorting import paced_sorted
from formist.problem.domain import Domain, alphabet_of
from formist.problem.layout import Layout, Slot, repeats_of, spell
from formist.problem.proxies import Proxies
from formist.problem.rules import Rules
from formist.wordlists.lexicon import Lexicon

if TYPE_CHECKING:
    from formist.problem.near_miss import NearMiss


@dataclass(frozen=True)
class Problem:
    """What a strategy is given: a `layout`, one of the `domains` for each slot, and `rules`."""

    kind: str  # This only names the problem in messages, as in "queue does not solve crosswords".
    layout: Layout
    domains: tuple[Domain, ...] = field(repr=False)
    rules: Rules
    seed: int | None = None  # This shuffles the order in which words are tried. See `ordered`.
    # If some letter has several code points, the three parts hold proxies in place of letters.
    proxies: Proxies = field(default=Proxies(), repr=False)

    @property
    def slots(self) -> tuple[Slot, ...]:
        """The layout's slots. Each is the numbers of the cells that spell one word."""
        return self.layout.slots

    @property
    def distinct(self) -> bool:
        """Whether the rules forbid using a word twice."""
        return self.rules.distinct

    def candidates(self, slot: Slot) -> list[str]:
        """The words of a slot's domain that fit its own cells, whatever the other slots hold."""
        domain, *others = (own for each, own in zip(self.slots, self.domains) if each == slot)
        words = self._in_order(domain).with_repeats(repeats_of(slot)).words
        for other in others:
            words = [word for word in steadily(words) if word in other]
        for position, cell in enumerate(slot):
            if self.layout.choices[cell] != self.alphabet:
                allowed = set(self.layout.choices[cell])
                words = [word for word in steadily(words) if word[position] in allowed]
        return list(words)

    @cached_property
    def _ordered_domains(self) -> dict[Domain, Domain]:
        return {}

    def _in_order(self, domain: Domain) -> Domain:
        """Many slots share a domain, and a seed's order is slow to work out."""
        if domain not in self._ordered_domains:
            self._ordered_domains[domain] = replace(domain, words=self.ordered(domain.words))
        return self._ordered_domains[domain]

    def ordered(self, words: Iterable[str]) -> list[str]:
        """The words in alphabetical order or, if there is a seed, in the order that it gives."""
        if self.seed is None:
            return paced_sorted(words)
        from hashlib import blake2s

        return paced_sorted(words, lambda word: blake2s(f"{self.seed} {word}".encode()).digest())

    def with_choices(self, choices: Iterable[str]) -> Self:
        """The same problem with other letters allowed in its cells."""
        return replace(self, layout=replace(self.layout, choices=tuple(choices)))

    def with_each_domain(self, change: Callable[[Domain], Domain]) -> Self:
        """The same problem with each domain changed. Slots that shared a domain still do."""
        changed = {domain: change(domain) for domain in self.distinct_domains}
        if all(new is old for old, new in changed.items()):
            return self
        return self.with_domains(map(changed.__getitem__, self.domains))

    def with_domains(self, domains: Iterable[Domain]) -> Self:
        """The same problem with other words, given as a domain for each slot."""
        return replace(self, domains=tuple(domains))

    @cached_property
    def distinct_domains(self) -> list[Domain]:
        """Each domain once, the shortest words first."""
        return sorted(dict.fromkeys(self.domains), key=lambda domain: domain.length)

    @cached_property
    def has_own_lists(self) -> bool:
        """False if all the slots draw on one lexicon, and those of one length on one domain."""
        domains = self.distinct_domains
        lengths, lexicons = {d.length for d in domains}, {id(d.lexicon) for d in domains}
        return len(lengths) < len(domains) or len(lexicons) > 1

    @cached_property
    def lexicon(self) -> Lexicon:
        """The scores of all the domains' words. It may hold other words too."""
        if not self.has_own_lists:
            return self.domains[0].lexicon
        scores: dict[str, float] = {}
        for domain in self.distinct_domains:
            scores.update(zip(steadily(domain.words), domain.scores))
        return Lexicon._of_normal(scores)

    @cached_property
    def words(self) -> Mapping[int, Sequence[str]]:
        """The words of each length, from all the domains together."""
        if self.has_own_lists:
            return {d.length: self.lexicon.of_length(d.length) for d in self.distinct_domains}
        return {domain.length: domain.words for domain in self.distinct_domains}

    @cached_property
    def alphabet(self) -> str:
        """Every letter of the domains' words, in alphabetical order."""
        return alphabet_of(self.domains)

    @cached_property
    def size(self) -> int:
        """The number of letters in a solution."""
        return len(self.layout.choices) - self.rules.wild

    @cached_property
    def shown_slots(self) -> tuple[Slot, ...]:
        """The slots that have no wild cell. A solution spells the words of these."""
        return tuple(slot for slot in self.slots if max(slot) < self.size)

    @cached_property
    def typed_words(self) -> list[str]:
        """The words of the slots whose every cell has only one choice."""
        given = (spell(slot, self.layout.choices) for slot in self.slots)
        return [word for word, slot in zip(given, self.slots) if len(word) == len(slot)]

    @cached_property
    def transposable(self) -> bool:
        """Whether the transpose of every solution is a solution too, with the same score."""
        layout, mirror = self.layout, self.rules.mirror
        if mirror is None:
            return False
        cells = list(zip(layout.choices, layout.weights))
        directions = [1] * layout.across + [-1] * layout.down + [0] * len(self.slots)
        slots = [
            (slot, direction, id(domain), slot in self.rules.typed)
            for slot, direction, domain in zip(self.slots, directions, self.domains)
        ]
        images = [
            (tuple(mirror[cell] for cell in slot), -direction, *rest)
            for slot, direction, *rest in slots
        ]
        return cells == [cells[cell] for cell in mirror] and sorted(slots) == sorted(images)

    def transposed(self, letters: str) -> str:
        """A solution's transpose, or the solution itself if the rules have no mirror."""
        return spell(self.rules.mirror, letters) if self.rules.mirror else letters

    def split(self, batch: str) -> list[str]:
        """The solutions in a batch, which is a string that holds them one after another."""
        return [batch[start : start + self.size] for start in range(0, len(batch), self.size)]

    def scores(self, words: Iterable[str]) -> list[float]:
        """Each word's score in its own slot's list, for the words of one solution after another."""
        if self.rules.missing:  # A row that is in no list scores nothing.
            return [x.lexicon.get(word, 0) for x, word in zip(cycle(self.domains), words)]
        if not self.has_own_lists:
            return self.lexicon.scores(words)
        shown = [d.lexicon for slot, d in zip(self.slots, self.domains) if max(slot) < self.size]
        return [lexicon[word] for lexicon, word in zip(cycle(shown), words)]

    @cached_property
    def scores_alike(self) -> bool:
        """Whether every solution has the same score, because no domain has two scores."""
        return all(len(set(domain.score_range)) == 1 for domain in self.distinct_domains)

    def fill(self, letters: str) -> Fill:
        """A solution as its rows, its words and their mean score."""
        words = tuple([spell(slot, letters) for slot in self.shown_slots])
        rows = tuple([spell(row, letters) for row in self.layout.rows])
        missing = self.missing_slots(words)
        unscored = len(missing) if self.rules.missing and not self.rules.missing.looser else 0
        score = fsum(self.scores(words)) / (len(words) - unscored or 1)
        if self.proxies.letters:
            rows, words = (tuple(map(self.proxies.decode, texts)) for texts in (rows, words))
        if missing:
            return self._near_miss(Fill(rows, words, score), missing)
        return (Fill if self.layout.layers == 1 else Cube)(rows, words, score)

    def missing_slots(self, words: Sequence[str]) -> tuple[int, ...]:
        """If its solutions are near misses, the numbers of the slots of one that spell no word."""
        if not (rule := self.rules.missing):
            return ()
        return tuple(
            number
            for number, (word, domain) in enumerate(zip(words, self.domains))
            if word not in domain or (rule.looser and word in rule.looser[number])
        )

    def _near_miss(self, fill: Fill, missing: tuple[int, ...]) -> "NearMiss":
        from formist.problem.near_miss import NearMiss

        lines = [self.layout.printed_lines[slot] for slot in missing]
        return NearMiss._of(fill, missing, lines, self.layout.layers)
