"""Reads and writes a crossword's grid and marks as text, without its clues."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from formist.base import limits
from formist.base.errors import InputError, listed, quoted, warn
from formist.puzzles.crossword.document import CREDITS, Crossword, marked_crossword, stand_in
from formist.puzzles.crossword.files.cells import require_cell
from formist.text.cells import Place, name_place, show_cell, show_row
from formist.text.grid import Grid
from formist.text.grid_files.reading import whole_grid
from formist.text.grid_files.results import is_json, json_result
from formist.text.grid_files.rows import Reading, grid_of_rows
from formist.text.marks import MARK_KEYS, is_rebus_text
from formist.text.words import PLAIN, Orthography, is_word, normalise

_BESIDE_THE_GRID = (*CREDITS, "clues", "enumerations", "shading", "given", "links", "formatting")

Cell = TypeVar("Cell")


def parse(
    text: str, name: str, orthography: Orthography = PLAIN, side: int = limits.FILL_SIDE
) -> Crossword:
    reading = Reading(name, orthography, side, marks=True)
    if not is_json(text):
        return marked_crossword(whole_grid(text, reading))
    rows, record = json_result(text, name, marks=True)
    if not any(key in record for key in MARK_KEYS):
        return marked_crossword(grid_of_rows(rows, reading))
    grid = grid_of_rows(rows, reading._replace(marks=False)).grid
    try:
        return _from_record(grid, record)
    except InputError as error:
        raise InputError(f"{name}: " + error.message) from None


def _from_record(grid: Grid, record: Mapping[str, Any]) -> Crossword:
    """The grid with the marks that follow a fill's rows in JSON. Places count from 0."""
    every = {(row, column) for row in range(grid.height) for column in range(grid.width)}
    cells = set(grid.places())
    right, below = (frozenset(_marked(record, key, every)) for key in MARK_KEYS[:2])
    return Crossword(
        replace(grid, bars_right=right, bars_below=below),
        circles=frozenset(_marked(record, "circles", cells)),
        rebus=_marked(record, "rebus", cells),
    )


def _marked(record: Mapping[str, Any], key: str, places: set[Place]) -> dict[Place, str]:
    """The places under a key, each with its text if it is a rebus."""
    shape = "[row, column, text]" if key == "rebus" else "[row, column]"
    types = [int, int, str] if key == "rebus" else [int, int]
    items, found = record.get(key, []), {}
    for item in items if isinstance(items, list) else [None]:
        if not isinstance(item, list) or list(map(type, item)) != types or "" in item:
            raise InputError(f'"{key}" must be a list of {shape}')
        place, text = (item[0], item[1]), "".join(item[2:])
        if place not in places or place in found:
            raise InputError(f'"{key}" has {list(place)}, which is no cell or is given twice')
        require_cell(place, text)
        found[place] = text
    return found


def dump(crossword: Crossword) -> str:
    lost = [part for part in _BESIDE_THE_GRID if getattr(crossword, part)]
    if lost := [part.replace("given", "given letters") for part in lost]:
        warn(f"a text file holds only the grid, so it lacks the {', '.join(lost)}; .ipuz has all")
    return "\n".join(Marking(crossword).rows(crossword)) + "\n"


class Marking:
    """Puts a crossword's marks on rows of cells. It warns once of any that text cannot hold."""

    def __init__(self, crossword: Crossword) -> None:
        grid, cells = crossword.grid, set(crossword.grid.places())
        self._bars, self._circles = grid.bar_signs(), crossword.circles & cells
        self._rebus: dict[Place, str] = {}
        lost = [f"the circle at {name_place(p)}" for p in sorted(crossword.circles - cells)]
        for place, text in crossword.rebus.items():
            if place not in cells or not is_rebus_text(text) or len(text) > limits.WORD_LENGTH:
                lost.append(f"the rebus {quoted(text)}")
                continue
            self._rebus[place] = "{" + text + "}"
            if not is_word(normalise(text)) and grid[place] != stand_in(text):
                lost.append(f"that the rebus {quoted(text)} counts as {grid[place]}")
        if lost:
            warn(f"a text grid cannot hold {listed(lost)}")

    def parts(self, number: int, row: Sequence[Cell]) -> list[list[Cell | str]]:
        """Each cell of the row with that number, between its marks."""
        marked: list[list[Cell | str]] = []
        for column, cell in enumerate(row):
            place = number, column
            opening, closing = "()" if place in self._circles else ("", "")
            marked.append(
                [opening, self._rebus.get(place, cell), closing, self._bars.get(place, "")]
            )
        return marked

    def rows(self, crossword: Crossword) -> list[str]:
        """The rows of the crossword, or of any fill of it."""
        return [
            show_row(list(map("".join, self.parts(number, list(map(show_cell, row))))))
            for number, row in enumerate(crossword.grid.cells)
        ]
