"""Describes a crossword to the page that plays it. playing/static/solving.js has the terms."""

from collections.abc import Mapping, Sequence

from formist.base.errors import InputError, counted, listed, warn
from formist.playing.keys import key_rules
from formist.playing.page import Playable, page_of
from formist.printing.grids import reads_leftward
from formist.printing.options import SheetOptions
from formist.puzzles.crossword.document import ACROSS, DOWN, Crossword, ListedClue
from formist.puzzles.crossword.enumerating import as_printed
from formist.puzzles.crossword.files.cells import require_crossword_size
from formist.puzzles.crossword.review.references import only_refers, references
from formist.text.cells import EMPTY, Place
from formist.text.letters import length_of, spelt_out
from formist.text.styled import plain
from formist.text.words import upper


def as_html(crossword: Crossword, sheet: SheetOptions) -> str:
    """One file that plays the crossword. The grid must be full, but clues may be missing."""
    require_crossword_size(crossword.grid.height, crossword.grid.width)
    page = page_of(playable_of(crossword, sheet.language), sheet)
    if bare := [name for name in crossword.slots if not crossword.clue_runs(name)]:
        warn(f"the page has no clue for {counted(len(bare), 'slot')}: {listed(bare, 8)}")
    return page


def playable_of(
    crossword: Crossword, language: str | None, bank: Sequence[tuple[str, str]] = ()
) -> Playable:
    """The `bank` has words for the solver to place: each answer, and how it is spelt."""
    grid, answers = crossword.grid, _answers(crossword)
    in_slots = {place for cells in crossword.slots.values() for place in cells}
    marks = {
        "given": crossword.given | (answers.keys() - in_slots),  # No clue leads to a lone cell.
        "circled": crossword.circles,
        "bar-after": grid.bars_right,
        "bar-below": grid.bars_below,
    }

    def cell(place: Place) -> dict[str, object]:
        return _without_blanks(
            answer=spelt_out(answers[place]),
            short=_short_answer(crossword, place),
            number=crossword.numbers.get(place),
            shade=crossword.shading.get(place),
            marks=[mark for mark, places in marks.items() if place in places],
        )

    places = [(row, column) for row in range(grid.height) for column in range(grid.width)]
    puzzle = {
        "width": grid.width,
        "cells": [cell(place) if place in answers else None for place in places],
        "slots": _slots(as_printed(crossword)),
        "bank": [
            {"answer": spelt_out(answer), "spelling": spelling, "length": length_of(answer)}
            for answer, spelling in bank
        ],
        "freeForm": not crossword._black_blocks,
        "hasRebus": bool(crossword.rebus),
        "keys": key_rules(answers.values(), language),
    }
    return Playable(
        "crossword",
        puzzle,
        [grid.width, *map(answers.get, places)],
        crossword.title,
        language,
        reads_leftward(grid),
        [crossword.notes],
        crossword.author,
        crossword.copyright,
    )


def _answers(crossword: Crossword) -> dict[Place, str]:
    answers = {place: upper(crossword.text_at(place)) for place in crossword.grid.places()}
    if empty := sum(answer == EMPTY for answer in answers.values()):
        raise InputError(
            f"a page needs the whole solution, but the grid has {counted(empty, 'empty cell')}: "
            "fill it first"
        )
    if not crossword.slots:
        raise InputError("the grid has no slot, so there is nothing to solve")
    return answers


def _short_answer(crossword: Crossword, place: Place) -> str:
    """A rebus may be given as the letter that stands for it, unless it is a number."""
    rebus = crossword.rebus.get(place, "")
    return crossword.grid[place] if rebus and not rebus.isdecimal() else ""


def _slots(crossword: Crossword) -> list[dict[str, object]]:
    index = {name: at for at, name in enumerate(crossword.slots)}
    clues = crossword.listed_clues(ACROSS) + crossword.listed_clues(DOWN)
    return [_slot(crossword, clue, index) for clue in clues]


def _slot(crossword: Crossword, clue: ListedClue, index: Mapping[str, int]) -> dict[str, object]:
    name, text, width = clue.slot, plain(clue.runs), crossword.grid.width
    only_continues = name in crossword.link_starts and only_refers(text)
    meanings = [names & index.keys() for names in references(text).values()]
    return {"clue": [(run.text, sorted(run.style)) for run in clue.runs]} | _without_blanks(
        way="across" if name.endswith(ACROSS) else "down",
        label=clue.label,
        cells=[row * width + column for row, column in crossword.slots[name]],
        rest=[index[other] for other in crossword.linked(name)[1:]],
        start=index[crossword.link_starts[name]] if only_continues else None,
        mentions=[index[names.pop()] for names in meanings if len(names) == 1],
    )


def _without_blanks(**fields: object) -> dict[str, object]:
    """Leaving them out keeps the page small."""
    return {name: value for name, value in fields.items() if value not in (None, "", [])}
