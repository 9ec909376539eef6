"""Prized words: the few that are worth far more to a fill than all the others."""

from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from formist.base.effort import paced, steadily
from formist.base.sorting import paced_sorted
from formist.problem.domain import Domain
from formist.problem.layout import spell
from formist.problem.problem import Problem
from formist.wordlists.lexicon import Lexicon

MOST_PRIZED = 0.1  # At most this share of the words can stand out.
FAR_ABOVE = 1.5  # They score at least this many times what any other word does.
SAMPLE = 100  # So many words of each length tell most lists apart, in which none stands out.
UNITS = 1000  # The highest gain of a word that stands out is this many units.


class Prizes(NamedTuple):
    """A word is prized if it scores more than `ordinary`. Its gain is how much more, in units."""

    ordinary: float
    unit: float

    def gain(self, score: float) -> int:
        return max(0, round((score - self.ordinary) / self.unit))


def standing_out(problem: Problem) -> Prizes | None:
    """The prizes, if a gap parts a few words from the rest, and is as wide as the rest's range."""
    domains = [domain for domain in problem.distinct_domains if not domain.lexicon._is_flat]
    sample = sorted(x for d in domains for x in d.scores[:: len(d.words) // SAMPLE + 1])
    top = max((domain.score_range[1] for domain in domains if domain.words), default=0)
    steps = pairwise([*sample[len(sample) // 2 :], top])
    if not any(_is_far_above(higher, lower, sample[0]) for lower, higher in steps):
        return None
    ordinary = _highest_ordinary(domains)
    if ordinary is None or not any(_has_both(domain, ordinary) for domain in domains):
        return None
    return Prizes(ordinary, (top - ordinary) / UNITS)


def _is_far_above(score: float, ordinary: float, lowest: float) -> bool:
    gap = score - ordinary
    return gap > 0 and gap >= ordinary - lowest and gap >= (FAR_ABOVE - 1) * abs(ordinary)


def _highest_ordinary(domains: Collection[Domain]) -> float | None:
    scores = paced_sorted([score for domain in domains for score in steadily(domain.scores)])
    for place in steadily(range(max(1, round((1 - MOST_PRIZED) * len(scores))), len(scores))):
        if _is_far_above(scores[place], scores[place - 1], scores[0]):
            return scores[place - 1]
    return None


def _has_both(domain: Domain, ordinary: float) -> bool:
    """Whether a slot can choose between prized words and others. Unlisted ones do not count."""
    unlisted, scored = domain.lexicon._unlisted, zip(steadily(domain.words), domain.scores)
    has_prized = any(score > ordinary and word not in unlisted for word, score in scored)
    return has_prized and domain.score_range[0] <= ordinary


def prized_by_length(problem: Problem, words: Collection[str]) -> tuple[Problem, Prizes]:
    """The problem with these words scored above all others, so that each gains its length."""
    domains = problem.distinct_domains
    ordinary = max(1, *(abs(score) for domain in domains for score in domain.score_range))
    tables: dict[int, dict[str, float]] = {id(domain.lexicon): {} for domain in domains}
    for domain in domains:
        table = tables[id(domain.lexicon)]
        for some, scores in zip(paced(domain.words), paced(domain.scores)):
            table.update(zip(some, scores))
    for table in tables.values():
        table.update({word: ordinary * (1 + len(word)) for word in words if word in table})
    lexicons = {key: Lexicon._of_normal(table) for key, table in tables.items()}
    rescored = problem.with_each_domain(lambda d: replace(d, lexicon=lexicons[id(d.lexicon)]))
    return rescored, Prizes(ordinary, ordinary)


def with_words_fixed(problem: Problem, letters: str, words: Collection[str]) -> Problem:
    """The problem with those of the words that a solution shows written into their cells."""
    kept = {cell for slot in problem.shown_slots if spell(slot, letters) in words for cell in slot}
    choices = enumerate(problem.layout.choices)
    return problem.with_choices(letters[cell] if cell in kept else own for cell, own in choices)
