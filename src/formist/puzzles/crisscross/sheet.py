"""Lays criss-crosses out as handouts."""

from collections.abc import Sequence

from formist.printing.class_set import draw_handouts
from formist.printing.columns import Item, ItemList
from formist.printing.font import Font, printable
from formist.printing.handout import Handout, PageWriter
from formist.printing.options import SheetOptions
from formist.puzzles.crisscross.puzzle import CrissCross
from formist.puzzles.crossword.document import ACROSS, DOWN, slot_number
from formist.puzzles.crossword.sheets.handout import handout_of


def draw_criss_crosses(suffix: str, puzzles: Sequence[CrissCross], sheet: SheetOptions) -> bytes:
    handouts = [_handout(puzzle, sheet.face) for puzzle in puzzles]
    return draw_handouts(suffix, handouts, sheet, keys=sheet.has_keys(suffix))


def large_print_room(puzzle: CrissCross, sheet: SheetOptions) -> tuple[int, int]:
    """The most rows and columns that a copy of this puzzle may have in large print."""
    handout = _handout(puzzle, sheet.face)
    writer = PageWriter(sheet, handout.leftward)
    writer.label(handout.labels.name)
    writer.title(handout.title)
    cell = handout.puzzle.large_cell
    return int((writer.page.bottom - writer.top) / cell), int(writer.page.span / cell)


def _handout(puzzle: CrissCross, font: Font) -> Handout:
    """It has a word bank. The key lists the words that the sheet does not, as they are spelt."""
    handout = handout_of(puzzle, font, puzzle.language, free_form=True)
    labels, bank = handout.labels, [Item(printable(word)) for word in puzzle.word_bank]
    if bank and any(puzzle.clues.values()):
        bank[0] = bank[0]._replace(heading=labels.words)
    secrets = [labels.secrets.format(len(puzzle.secrets))] if puzzle.secrets else []
    unshown = [x for x in puzzle.slots if puzzle.clues.get(x) or puzzle.answer(x) in puzzle.secrets]
    answers = [
        Item(printable(f"{slot_number(name)}. {puzzle.spelling(name)}"), "", "" if at else heading)
        for heading, way in ((labels.across, ACROSS), (labels.down, DOWN))
        for at, name in enumerate(x for x in unshown if x.endswith(way))
    ]
    return handout._replace(
        notices=[*handout.notices, *secrets],
        item_lists=[*handout.item_lists, ItemList(bank, ticked=True)],
        answers=answers,
    )
