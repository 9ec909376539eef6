"""What makes one of a few results good. Unlike a rule, a wish gives way when it must."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import compress
from typing import NamedTuple

from formist.base.effort import paced, steadily
from formist.problem.domain import Domain
from formist.problem.dupes import Dupes
from formist.problem.problem import Problem
from formist.wordlists.quality.scale import CLEAN, PASSABLE, is_usual_scale

FEW = 10_000  # Any further results come as they are found, whatever the wishes.

# Each of these names what a result has if it breaks the wish.
CLEAN_WORDS = f"words that score under {CLEAN}"
NO_JUNK = f"words that score under {PASSABLE}"
NO_DUPES = "dupes"
PLEASANT = "unpleasant words"
UNLIKE = "most of the words of earlier results"
UNJUDGED = f"any words after the first {FEW:,} results"
FLOORS = {CLEAN_WORDS: CLEAN, NO_JUNK: PASSABLE}

Entries = Sequence[tuple[str, Domain]]  # These are a solution's words, each with its slot's domain.


class Wishes(NamedTuple):
    """The words that a few results avoid. The user's `own` words break no wish but that on dupes.

    A `blocked` word is never placed.
    """

    blocked: frozenset[str] = frozenset()
    unpleasant: frozenset[str] = frozenset()
    dupes: Dupes | None = None
    own: frozenset[str] = frozenset()
    scores: bool = False  # Low scores are avoided too.
    # This finds blocked words that are in no list, as the missing row of a near miss may be.
    blocked_among: Callable[[Collection[str]], frozenset[str]] | None = None


class Levels:
    """One problem's wishes, in the order in which they give way.

    Level 0 keeps them all, level 1 all but the first, and level `last` none.
    """

    def __init__(self, problem: Problem, wishes: Wishes | None) -> None:
        wishes = wishes or Wishes()
        self._problem, encode = problem, problem.proxies.encode
        typed = set(problem.typed_words)
        self._own = typed.union(problem.rules.required, map(encode, wishes.own))
        self._blocked = self._usable(map(encode, wishes.blocked))
        self._unpleasant = self._usable(map(encode, wishes.unpleasant)) - self._blocked
        self.left_out = sorted(map(problem.proxies.decode, self._blocked))
        self._dupes = None
        if wishes.dupes and problem.rules.distinct and not problem.rules.dupes:
            insisted = (*wishes.dupes.insisted, *map(problem.proxies.decode, sorted(typed)))
            self._dupes = replace(wishes.dupes, insisted=insisted, proxies=problem.proxies)
        self._graded = _on_the_usual_scale(problem.distinct_domains if wishes.scores else ())
        lowest = min((domain.score_range[0] for domain in self._graded), default=CLEAN)
        self.wishes = [wish for wish, floor in FLOORS.items() if lowest < floor]
        self.floors = len(self.wishes)  # This many wishes, the first ones, are about scores.
        self.wishes += [NO_DUPES] * bool(self._dupes) + [PLEASANT] * bool(self._unpleasant)
        self.last = len(self.wishes)
        self._narrowed = cache(self._narrow)

    def _usable(self, words: Iterable[str]) -> set[str]:
        """Those of the words that the search could choose."""
        lexicons = {(d.length, id(d.lexicon)): d.lexicon for d in self._problem.distinct_domains}
        return {
            word
            for word in set(words) - self._own
            if any(n == len(word) and word in lexicon for (n, _), lexicon in lexicons.items())
        }

    def problem(self, level: int, with_dupes: bool = False) -> Problem:
        """The problem whose solutions keep a level's wishes, unless they may be `with_dupes`."""
        kept = self.wishes[level:]
        floor = FLOORS.get(kept[0]) if kept else None
        problem = self._narrowed(floor, PLEASANT in kept)
        if NO_DUPES in kept and not with_dupes:
            return replace(problem, rules=replace(problem.rules, dupes=self._dupes))
        return problem

    def _narrow(self, floor: float | None, pleasant: bool) -> Problem:
        unwanted = self._blocked | self._unpleasant if pleasant else self._blocked
        lengths = set(map(len, unwanted))

        def narrowed(domain: Domain) -> Domain:
            words = domain.words
            if floor is not None and domain in self._graded:
                own = {word for word in self._own if len(word) == domain.length}
                words = []
                for some, scores in zip(paced(domain.words), paced(domain.scores)):
                    kept = [score >= floor for score in scores]
                    if own and not own.isdisjoint(some):
                        kept = [is_kept or word in own for is_kept, word in zip(kept, some)]
                    words += compress(some, kept)
            if domain.length in lengths:
                words = [word for some in paced(words) for word in some if word not in unwanted]
            return domain.narrowed(words)

        return self._problem.with_each_domain(narrowed)

    def _broken(self, entries: Entries) -> dict[str, list[str]]:
        """The wishes that a solution breaks, each with the words to blame."""
        chosen = [(word, domain) for word, domain in entries if word not in self._own]
        scored = [(word, d.lexicon[word]) for word, d in chosen if d in self._graded]
        blamed = {wish: [word for word, x in scored if x < floor] for wish, floor in FLOORS.items()}
        blamed[PLEASANT] = [word for word, _ in chosen if word in self._unpleasant]
        blamed[NO_DUPES] = self._dupes.among([word for word, _ in entries]) if self._dupes else []
        return {wish: blamed[wish] for wish in self.wishes if blamed[wish]}

    def judged(self, entries: Entries) -> tuple[int | None, list[str]]:
        """A solution's level, or None if it has a blocked word, and the words chosen for it."""
        chosen = [word for word, _ in entries if word not in self._own]
        level = max((self.wishes.index(wish) + 1 for wish in self._broken(entries)), default=0)
        return level if self._blocked.isdisjoint(chosen) else None, chosen

    def has_blocked(self, words: Iterable[str]) -> bool:
        return not self._blocked.isdisjoint(words)

    def note(self, entries: Entries, repetitive: bool, relaxed: dict[str, dict[str, None]]) -> None:
        """Add the wishes that a solution breaks to `relaxed`."""
        broken = self._broken(entries)
        if junk := broken.get(NO_JUNK):
            broken[CLEAN_WORDS] = [word for word in broken[CLEAN_WORDS] if word not in junk]
        for wish, words in broken.items():
            for word in words:
                relaxed.setdefault(wish, {})[self._problem.proxies.decode(word)] = None
        if repetitive:
            relaxed.setdefault(UNLIKE, {})


def _on_the_usual_scale(domains: Sequence[Domain]) -> set[Domain]:
    """A list is judged as a whole, since its words of one length may all be poor."""
    best: dict[int, float] = {}
    scored = [domain for domain in domains if domain.words and not domain.lexicon._is_flat]
    for domain in scored:
        top = _highest_listed(domain)
        best[id(domain.lexicon)] = max(top, best.get(id(domain.lexicon), top))
    return {domain for domain in scored if is_usual_scale(best[id(domain.lexicon)])}


def _highest_listed(domain: Domain) -> float:
    """The score that an unlisted word is given says nothing of the list's scale."""
    top, unlisted = domain.score_range[1], domain.lexicon._unlisted
    if not any(len(word) == domain.length and domain.lexicon.get(word) == top for word in unlisted):
        return top
    scored = zip(steadily(domain.words), domain.scores)
    return max((score for word, score in scored if word not in unlisted), default=0)
