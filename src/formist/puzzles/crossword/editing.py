"""What an editor asks about a crossword while its constructor types."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from formist.base.effort import Effort
from formist.problem import Problem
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
from formist.search.strategies.propagate.diagnosis import Diagnosis
from formist.search.strategies.propagate.index import indexed_problem, model_sharing_index
from formist.text.letters import length_of
from formist.wordlists.given import read_words
from formist.wordlists.lexicon import Lexicon
from formist.wordlists.options import ListOptions


class Suggestions(NamedTuple):
    """The words that an editor offers for a slot, best first."""

    words: list[str]
    total: int
    alone: bool  # This is true if the words fit the slot's own cells, but not its crossings.


def suggestions(crossword: Crossword, slot: str, source: Lexicon, most: int) -> Suggestions:
    """Up to `most` words for a slot, quickly enough to ask again after every keystroke.

    If no word fits some other slot, propagation empties this slot too; the words that fit its own
    cells are then offered instead. A typed entry is its slot's only word, even if it is unlisted.
    """
    problem, index = _posed(crossword, source), list(crossword.slots).index(slot)
    diagnosis = Diagnosis(problem, source)
    words = diagnosis.survivors(index)
    if typed := typed_entries(crossword).get(slot):
        return Suggestions([typed], 1, not words)
    if alone := not words:
        words = diagnosis.fitting_alone(index)
    if problem.lexicon is not source:
        words = [word for word in map(problem.proxies.decode, words) if word in source]
    return Suggestions(source.best_first(words)[:most], len(words), alone)


def live_obstacles(crossword: Crossword, source: Lexicon, seconds: float) -> list[Obstacle]:
    """The slots that no word fits, or a group that cannot be filled if one is found in time."""
    problem, effort = _posed(crossword, source), Effort(seconds)
    effort.start()
    return obstacles(crossword, problem, effort, source)


def _posed(crossword: Crossword, source: Lexicon) -> Problem:
    """Adding typed entries copies the list, which is needless if its index can be shared."""
    lengths = set(slot_lengths(crossword).values())
    like = indexed_problem(source, lengths) if lengths else None
    problem = fill_problem(crossword, source, like=like)
    if model_sharing_index(problem, source):
        return problem
    return fill_problem(crossword, source._plus(typed_entries(crossword).values()))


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
