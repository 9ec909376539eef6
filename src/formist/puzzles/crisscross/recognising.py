"""Tells a saved criss-cross from other crosswords, since no file says which it holds."""

from dataclasses import fields

from formist.puzzles.crisscross.puzzle import CrissCross
from formist.puzzles.crossword.document import Crossword
from formist.puzzles.crossword.enumerating import is_british
from formist.text.cells import is_letter
from formist.text.words import Orthography, normalise

MOST_CELLS = 0.65  # A lattice has more of its grid in cells than this, and a criss-cross has less.


def as_criss_cross(crossword: Crossword, language: str | None) -> CrissCross | None:
    """Undo `CrissCross.as_crossword`, if the grid is filled, sparse and without symmetry."""
    grid, cells = crossword.grid, set(crossword.grid.places())
    *notes, last = crossword.notes.split("\n")
    answers = set(map(crossword.answer, crossword.slots))
    bank = {normalise(word, Orthography(language=language)): word for word in last.split(", ")}
    has_bank = len(bank) > 1 and bank.keys() <= answers
    turned = {(grid.height - 1 - row, grid.width - 1 - column) for row, column in cells}
    mirrored = {(row, grid.width - 1 - column) for row, column in cells}
    is_sparse = len(cells) <= MOST_CELLS * grid.height * grid.width and cells not in (
        turned,
        mirrored,
    )
    is_plain = not crossword.has_marks and all(is_letter(grid[place]) for place in cells)
    if not (is_plain and is_british(crossword) and (has_bank or is_sparse)):
        return None
    parts = {part.name: getattr(crossword, part.name) for part in fields(Crossword)}
    if has_bank:
        parts["notes"] = "\n".join(notes)
    else:
        bank = {}
    unclued = (x for x in crossword.slots if not crossword.clue_runs(x))
    # Where some words have a clue or are in the bank, the others were secrets.
    hidden = set(map(crossword.answer, unclued)) - bank.keys() if bank or crossword.clues else ()
    return CrissCross(
        **parts,
        spellings=bank,
        secrets=frozenset(hidden),
        language=language,
    )
