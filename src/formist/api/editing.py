"""What an editor asks about a crossword while its constructor types."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from formist.api.fill import FillSearch, scored
from formist.api.phrases import known_enumerations
from formist.api.sources import WordSources
from formist.crossword.document import Crossword
from formist.crossword.enumerating import ending_enumeration, with_enumeration
from formist.crossword.explaining import Obstacle
from formist.crossword.regions import region_alone
from formist.crossword.review import whole_entries
from formist.letters import length_of
from formist.lexicon import Lexicon
from formist.search.strategies.propagate.diagnosis import Diagnosis

__all__ = ["live_obstacles", "region_alone", "suggestions", "whole_entries", "with_enumerations"]


class Suggestions(NamedTuple):
    """The words that an editor offers for a slot."""

    best: list[tuple[str, float]]  # These are the highest-scoring words, with their scores.
    total: int
    alone: bool  # This is true if the words fit the slot's own cells, but not its crossings.


def suggestions(search: FillSearch, slot: str, source: Lexicon, most: int) -> Suggestions:
    """Up to `most` words for a slot, quickly enough to ask again after every keystroke.

    `source` is the lexicon that was given to `fill`. Its index is kept from one call to the next.
    If no word fits some other slot, propagation empties this slot too; the words that fit its
    own cells are then offered instead.
    """
    problem, index = search._first_problem(), list(search.crossword.slots).index(slot)
    words = Diagnosis(problem, source).candidates(index)
    if alone := not words:
        words = problem.domains[index].lexicon.best_first(problem.candidates(problem.slots[index]))
    return Suggestions(list(scored(problem, index, words[:most]).items()), len(words), alone)


def live_obstacles(search: FillSearch, source: Lexicon, seconds: float) -> list[Obstacle]:
    """The obstacles that are found in time, with the index that `suggestions` keeps."""
    return search._obstacles(seconds, 0, source)


def with_enumerations(crossword: Crossword, phrases: Iterable[str] = ()) -> Crossword:
    """The crossword with its answer's lengths after each clue. `phrases` show where words break."""
    entries = whole_entries(crossword)
    known = known_enumerations(set(entries.values()), WordSources(), phrases)
    clues, enumerations = dict(crossword.clues), dict(crossword.enumerations)
    for name, word in entries.items():
        if not ending_enumeration(clue := clues.get(name, "")):
            enumerations.setdefault(name, known.get(word) or str(length_of(word)))
            clues[name] = with_enumeration(clue, enumerations[name])
    return replace(crossword, clues=clues, enumerations=enumerations)
