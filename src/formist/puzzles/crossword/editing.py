"""What an editor asks about a crossword while its constructor types."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import islice
from threading import Lock
from typing import NamedTuple

from formist.base import limits
from formist.base.effort import Effort, steadily
from formist.base.messages import option
from formist.problem import Dupes, Problem, Rules
from formist.puzzles.crossword.document import Crossword
from formist.puzzles.crossword.enumerating import (
    ending_enumeration,
    slot_enumeration,
    with_enumeration,
)
from formist.puzzles.crossword.explaining import Obstacle, obstacles
from formist.puzzles.crossword.phrases import known_enumerations
from formist.puzzles.crossword.posing import fill_problem, slot_lengths, typed_entries
from formist.puzzles.crossword.review.findings import whole_entries
from formist.puzzles.shared.dupes import roots_for
from formist.search.strategies.propagate.diagnosis import Diagnosis
from formist.search.strategies.propagate.index import indexed_problem, model_sharing_index
from formist.text.letters import length_of
from formist.wordlists.english.roots import Roots
from formist.wordlists.given import GivenWords, read_words
from formist.wordlists.lexicon import Lexicon
from formist.wordlists.options import ListOptions
from formist.wordlists.quality.unwanted import blocked_among

MOST_PROVED = 2000  # Proofs look no further down a slot's words than this.


class Suggestions(NamedTuple):
    """The words that an editor offers for a slot, best first."""

    words: list[str]
    total: int  # This many fit. Those past the `words` have not been checked against the rules.
    alone: bool  # This is true if the words fit the slot's own cells, but not its crossings.


class Adviser:
    """Answers for one grid, by the rules of its fill, quickly enough for every keystroke."""

    def __init__(
        self,
        crossword: Crossword,
        source: Lexicon,
        no_dupes: bool = False,
        max_shared_substring: int | None = None,
        language: str | None = None,
    ) -> None:
        limits.require_range(
            option("max_shared_substring"), max_shared_substring, 1, limits.WORD_LENGTH
        )
        self._crossword, self._typed = crossword, typed_entries(crossword)
        self._source = _without_blocked(source, language)
        dupes = Dupes(_roots(language), tuple(self._typed.values())) if no_dupes else None
        self._problem = self._posed(Rules(max_shared_substring=max_shared_substring, dupes=dupes))
        self._diagnosis = Diagnosis(self._problem, self._source)

    def _posed(self, rules: Rules) -> Problem:
        """Adding typed entries copies the list, which is needless if its index can be shared."""
        crossword, source = self._crossword, self._source
        lengths = set(slot_lengths(crossword).values())
        like = indexed_problem(source, lengths, rules) if lengths else None
        problem = fill_problem(crossword, source, rules, like=like)
        if model_sharing_index(problem, source):
            return problem
        return fill_problem(crossword, source._plus(self._typed.values()), rules)

    def suggestions(self, slot: str, most: int) -> Suggestions:
        """Up to `most` words for a slot.

        If no word fits some other slot, propagation empties this slot too; the words that fit its
        own cells are then offered instead. A typed entry is its slot's only word, listed or not.
        """
        problem, diagnosis, index = self._problem, self._diagnosis, self._number(slot)
        words = diagnosis.survivors(index)
        if typed := self._typed.get(slot):
            return Suggestions([typed], 1, not words)
        if alone := not words:
            words = diagnosis.fitting_alone(index)
        ranked, decode = iter(words), problem.proxies.decode
        if problem.lexicon is not self._source:
            ranked = (word for word in words if decode(word) in self._source)
        kept = [*islice(diagnosis.keeping_rules(index, ranked), most)]
        return Suggestions([*map(decode, kept)], len(kept) + len([*ranked]), alone)

    def proofs(self, slot: str, most: int) -> Iterator[tuple[str, bool]]:
        """Each suggestion, with whether it leads to a fill, once that is proved.

        The next best word takes the place of each that does not. Only an effort may end this.
        """
        proxies, words = self._problem.proxies, self.suggestions(slot, MOST_PROVED).words
        proofs = self._diagnosis.proofs(self._number(slot), map(proxies.encode, words), most)
        return ((proxies.decode(word), fills) for word, fills in proofs)

    def obstacles(self, seconds: float) -> list[Obstacle]:
        """The slots that no word fits, or a group that cannot be filled if one is found in time."""
        effort = Effort(seconds)
        effort.start()
        return obstacles(self._crossword, self._problem, effort, self._source)

    def _number(self, slot: str) -> int:
        return list(self._crossword.slots).index(slot)


@cache
def _roots(language: str | None) -> Roots:
    """The index keeps the roots that it has learned for as long as it is given the same finder."""
    return roots_for(GivenWords({}, [], frozenset(), ListOptions(language=language)))


_latest: list[tuple[Lexicon, str | None, Lexicon]] = []  # This holds one list at most.
_cleaning = Lock()


def _without_blocked(source: Lexicon, language: str | None) -> Lexicon:
    """No fill places an obscenity or a slur, so no advice may count on one."""
    with _cleaning:
        if not (_latest and _latest[0][0] is source and _latest[0][1] == language):
            clean = source
            if blocked := blocked_among(source, language):
                words = [word for word in steadily(source) if word not in blocked]
                clean = Lexicon._of_normal(dict(zip(words, source.scores(words))))
            _latest[:] = [(source, language, clean)]
        return _latest[0][2]


def with_enumerations(crossword: Crossword, phrases: Iterable[str] = ()) -> Crossword:
    """The crossword with its answer's lengths after each clue. `phrases` show where words break."""
    entries = whole_entries(crossword)
    known = known_enumerations(set(entries.values()), read_words(None, ListOptions()), phrases)
    clues, enumerations = dict(crossword.clues), dict(crossword.enumerations)
    for name, word in entries.items():
        clue = clues.get(name, "")
        if name not in crossword.link_starts and not ending_enumeration(clue):
            linked = name in crossword.links and slot_enumeration(crossword, name, known)
            enumerations.setdefault(name, linked or known.get(word) or str(length_of(word)))
            clues[name] = with_enumeration(clue, enumerations[name])
    return replace(crossword, clues=clues, enumerations=enumerations)
