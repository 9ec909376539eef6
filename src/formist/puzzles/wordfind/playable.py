"""Describes a word-find to the page that plays it. playing/static/word-find.js has the terms."""

from collections.abc import Iterable

from formist.playing.page import Playable, page_of
from formist.printing.grids import reads_leftward
from formist.printing.options import SheetOptions
from formist.puzzles.wordfind.files.text import prompts_of
from formist.puzzles.wordfind.match import DIRECTIONS
from formist.puzzles.wordfind.puzzle import WordFind
from formist.puzzles.wordfind.sheets.handout import notices_of, shown_grid
from formist.text.cells import BLOCK, Place
from formist.text.letters import spelt_out


def as_html(puzzle: WordFind, sheet: SheetOptions) -> str:
    grid = shown_grid(puzzle, sheet)

    def numbered(places: Iterable[Place]) -> list[int]:
        return [row * grid.width + column for row, column in places]

    prompts = iter(prompts_of(puzzle))
    words = [
        {
            "spelling": placement.display,
            "prompt": next(prompts, ""),
            "cells": numbered(placement.cells),
            "step": DIRECTIONS[placement.direction],
        }
        for placement in sorted(puzzle.placements, key=lambda x: x.word in puzzle.secrets)
    ]
    described = {
        "width": grid.width,
        "cells": [None if x == BLOCK else spelt_out(x) for row in grid.cells for x in row],
        "words": words,
        "hasClues": bool(puzzle.clues),
        "message": {
            "text": puzzle.message,
            "blanks": "   ".join(map("\xa0".join, puzzle._blanks)),
            "cells": numbered(puzzle.message_cells),
        },
    }
    solution = puzzle.grid.cells, [word["cells"] for word in words]
    playable = Playable(
        "word-find",
        described,
        solution,
        puzzle.title,
        puzzle.language,
        reads_leftward(grid),
        notices_of(puzzle),
    )
    return page_of(playable, sheet)
