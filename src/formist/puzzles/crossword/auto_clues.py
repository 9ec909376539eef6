"""Gives a crossword's bare entries clues from the bank, and notes which those are."""

from collections.abc import Collection, Container
from dataclasses import replace
from typing import TypeVar

from formist.puzzles.crossword.document import Crossword
from formist.puzzles.crossword.enumerating import ending_enumeration, lengths_in
from formist.text.letters import length_of
from formist.text.words import is_word
from formist.wordlists.english.clue_bank import SOURCES, chosen_clues, is_ours, whose_clues

Puzzle = TypeVar("Puzzle", bound=Crossword)


def auto_clued(crossword: Puzzle, *, skip: Container[str] = ()) -> Puzzle:
    """The crossword with one of Formist's clues for each whole entry that has none, if we have one.

    The slots in `skip` get none. No two clues are the same, and the notes say which are ours.
    """
    answers = {name: crossword.whole_answer(name) for name in bare_slots(crossword)}
    whole = {name: word for name, word in answers.items() if is_word(word) and name not in skip}
    added = chosen_clues(whole, crossword.clues.values())
    return noted(replace(crossword, clues={**crossword.clues, **added}), added)


def bare_slots(crossword: Crossword) -> list[str]:
    """The slots that lack a clue. One that only continues an answer needs none."""
    unlinked = (name for name in crossword.slots if name not in crossword.link_starts)
    return [name for name in unlinked if not _is_written(crossword, name)]


def _is_written(crossword: Crossword, name: str) -> bool:
    """A setter's program may give an enumeration before the clue is written."""
    clue = crossword.clues.get(name, "").strip()
    lengths = ending_enumeration(clue)
    is_lengths = sum(lengths_in(lengths)) == length_of(crossword.whole_answer(name))
    return bool(clue) and not (is_lengths and clue == f"({lengths})")


def noted(crossword: Puzzle, added: Collection[str] = ()) -> Puzzle:
    """Its note of our clues brought up to date, since the user may have rewritten some."""
    lines = crossword.notes.split("\n") if crossword.notes else []
    kept = [line for line in lines if not _is_note(line)]
    ours = [
        name
        for name in crossword.slots
        if name in added
        or (kept != lines and is_ours(crossword.clues.get(name, ""), crossword.whole_answer(name)))
    ]
    others = [name for name in crossword.slots if name not in ours]
    note = [whose_clues(ours, others) + "."] if ours else []
    return replace(crossword, notes="\n".join(kept + note))


def _is_note(line: str) -> bool:
    return line.startswith("Formist supplied ") and line.rstrip().endswith(f"({SOURCES}).")
