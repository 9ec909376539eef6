"""A saved word-find puzzle. docs/hide.md describes the format."""

import json
from collections.abc import Iterable
from typing import Any, TypeVar

from formist import limits
from formist.errors import InputError, quoted
from formist.grid import BLOCK, Grid, Place
from formist.wordfind.hide.placement import Placement, caption, checked_message
from formist.wordfind.hide.puzzle import WordFind
from formist.wordfind.match import DIRECTIONS, parse_directions, run_of
from formist.words import is_word, typed_word, upper

VERSION = 1

T = TypeVar("T")
_KINDS = {int: "a whole number", str: "text", bool: "true or false", list: "a list"}


def dump(puzzle: WordFind) -> str:
    """Write the puzzle on one line, so that it is both a JSON document and JSON Lines."""
    document = {
        "version": VERSION,
        "rows": puzzle.grid.rows,
        "placements": [
            # "broken" marks a word that `set_letter` overwrote, so it is not read as damage.
            p._asdict() | ({} if puzzle.reads(p.cells) == p.word else {"broken": True})
            for p in puzzle.placements
        ],
        "seed": puzzle.seed,
        "title": puzzle.title,
        "message": puzzle.message,
        "wrap": puzzle.wrap,
        "directions": puzzle.directions,
    }
    return json.dumps(document, ensure_ascii=False) + "\n"


def parse(text: str, name: str, blocklist: Iterable[str]) -> WordFind:
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"{name}, line {error.lineno}: not valid JSON ({error.msg})") from None
    except (RecursionError, ValueError):
        raise InputError(f"{name}: not a puzzle: nested too deeply, or a number too long") from None
    try:
        return _puzzle(document, frozenset(map(upper, blocklist)))
    except InputError as error:
        raise InputError(f"{name}: " + error.message) from None


def _field(record: dict[str, Any], key: str, kind: type[T]) -> T:
    if key not in record:
        raise InputError(f'"{key}" is missing')
    value = record[key]
    if type(value) is not kind:
        raise InputError(f'"{key}" must be {_KINDS[kind]}')
    return value


def _texts(record: dict[str, Any], key: str) -> list[str]:
    items = _field(record, key, list)
    if not all(isinstance(item, str) for item in items):
        raise InputError(f'"{key}" must be a list of text')
    return items


def _puzzle(document: object, blocklist: frozenset[str]) -> WordFind:
    if not isinstance(document, dict) or "version" not in document:
        raise InputError('not a puzzle saved by `formist hide`: it has no "version"')
    if (version := _field(document, "version", int)) != VERSION:
        hint = "it needs a newer Formist" if version > VERSION else "there is no such version"
        raise InputError(f"format version {str(version)[:20]} is not {VERSION}: {hint}")
    grid, wrap = _grid(_texts(document, "rows")), _field(document, "wrap", bool)
    limits.require_range('"seed"', seed := _field(document, "seed", int), 0, 2**63 - 1)
    names = _texts(document, "directions")
    if not names or not set(names) <= DIRECTIONS.keys():
        raise InputError(f'"directions" must list some of {",".join(DIRECTIONS)}')
    return WordFind(
        grid,
        _placements(_field(document, "placements", list), grid, wrap),
        seed,
        caption(_field(document, "title", str), "the title"),
        checked_message(_field(document, "message", str)),
        wrap,
        parse_directions(names),
        blocklist,
    )


def _grid(rows: list[str]) -> Grid:
    limits.require_sides(len(rows), max(map(len, rows), default=0), limits.HIDE_SIDE)
    for number, row in enumerate(rows, 1):
        for cell in row:
            if cell != BLOCK and not (is_word(cell) and upper(cell) == cell):
                raise InputError(f"row {number}: {quoted(cell)} is not a capital letter or #")
    return Grid(tuple(map(tuple, rows)))


def _placements(records: list[Any], grid: Grid, wrap: bool) -> tuple[Placement, ...]:
    placements: dict[str, Placement] = {}
    letters: dict[Place, str] = {}
    for number, record in enumerate(records, 1):
        try:
            new = _placement(record, grid, wrap)
            if placements.setdefault(new.word, new) is not new:
                raise InputError(f"{new.word} is placed twice")
            if any(letters.setdefault(at, c) != c for at, c in zip(new.cells, new.word)):
                raise InputError(f"{new.word} disagrees with a word that it crosses")
        except InputError as error:
            raise InputError(f"placement {number}: " + error.message) from None
    return tuple(placements.values())


def _placement(record: object, grid: Grid, wrap: bool) -> Placement:
    if not isinstance(record, dict):
        raise InputError("must be an object")
    word, direction = typed_word(_field(record, "word", str)), _field(record, "direction", str)
    display = caption(_field(record, "display", str), '"display"')
    if typed_word(display, True) != typed_word(word, True):
        raise InputError(f"{quoted(display)} is not a spelling of {word}")
    if direction not in DIRECTIONS:
        raise InputError(f"{quoted(direction)} is not a direction")
    cells = tuple(map(_place, _field(record, "cells", list)))
    shape = (grid.height, grid.width)
    if not cells or cells != run_of(cells[0], direction, len(word), shape, wrap):
        raise InputError(f"the cells of {word} are not a run of {len(word)} going {direction}")
    spelt = "".join(grid[place] for place in cells)
    if BLOCK in spelt or (spelt != word and record.get("broken") is not True):
        raise InputError(f"the cells of {word} spell {spelt}")
    return Placement(word, direction, cells, display)


def _place(cell: object) -> Place:
    if not isinstance(cell, list) or [type(part) for part in cell] != [int, int]:
        raise InputError("a cell must be [row, column]")
    return cell[0], cell[1]
