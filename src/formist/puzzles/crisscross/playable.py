"""Describes a criss-cross to the page that plays it, as a crossword with a word bank."""

from formist.playing.page import page_of
from formist.printing.labels import labels_in
from formist.printing.options import SheetOptions
from formist.puzzles.crisscross.puzzle import CrissCross
from formist.puzzles.crossword.playable import playable_of


def as_html(puzzle: CrissCross, sheet: SheetOptions) -> str:
    answers = {puzzle.spelling(name): puzzle.answer(name) for name in puzzle.slots}
    bank = [(answers[spelling], spelling) for spelling in puzzle.word_bank]
    playable = playable_of(puzzle, puzzle.language, bank)
    secrets = labels_in(puzzle.language).secrets.format(len(puzzle.secrets))
    notes = [*playable.notes, secrets if puzzle.secrets else ""]
    return page_of(playable._replace(notes=notes), sheet)
