"""Grids with one character for each cell, in which a sign stands for any longer text."""

from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import product
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from formist.base.errors import InputError, counted
from formist.puzzles.crossword.document import Crossword, stand_in
from formist.puzzles.crossword.files.cells import from_texts, require_crossword_size
from formist.text.cells import Place, is_letter
from formist.text.words import Orthography, is_word

# After the digits and a few signs of the keyboard come arrows and the signs of mathematics.
MANY_SIGNS = "1234567890@$%+" + "".join(map(chr, range(0x2190, 0x2300)))


class Rebus(NamedTuple):
    text: str
    letter: str = ""  # This stands for the text in programs that take one letter.


class Signs(NamedTuple):
    """A format's characters. Where it has several for one thing, the first is written."""

    blocks: str
    empty: str
    spare: str  # These may each stand for a rebus.


def signed_rows(
    crossword: Crossword,
    texts: Mapping[Place, str],
    signs: Signs,
    small: Set[Place] = frozenset(),
) -> tuple[list[str], dict[str, Rebus]]:
    """The rows, and what each sign in them stands for. The `small` cells are in lower case."""
    grid, chosen = crossword.grid, dict[tuple[Rebus, bool], str]()
    cells = {p: text or signs.empty[0] for p, text in texts.items()}
    cells |= {p: cells[p].lower() for p in small if cells.get(p) in set(ascii_uppercase)}
    spare = {True: iter(sorted({*ascii_lowercase} - {*cells.values()})), False: iter(signs.spare)}
    for place, text in texts.items():
        is_plain = len(text) == 1 and is_word(text) and (place not in small or text.isascii())
        if text and not is_plain:
            rebus = Rebus(text, grid[place] if is_letter(grid[place]) else stand_in(text))
            if (key := (rebus, place in small)) not in chosen:
                chosen[key] = next(spare[place in small], "")
            cells[place] = chosen[key]
    if not all(chosen.values()):
        many = counted(len(chosen), "different rebus cell")
        raise InputError(f"this format has too few signs for {many}: write an .ipuz file")
    rows = [
        "".join(cells.get((row, column), signs.blocks[0]) for column in range(grid.width))
        for row in range(grid.height)
    ]
    return rows, {sign: rebus for (rebus, _), sign in chosen.items()}


def from_rows(
    rows: Sequence[str], signs: Signs, table: Mapping[str, Rebus], orthography: Orthography
) -> Crossword:
    """A crossword without clues."""
    height, width = len(rows), len(rows[0]) if rows else 0
    require_crossword_size(height, width)
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            cells = counted(len(row), "cell")
            raise InputError(f"row {number} of its grid has {cells}, but row 1 has {width}")
    texts, marks = {}, ""
    for place in product(range(height), range(width)):
        sign = rows[place[0]][place[1]]
        marks += (table[sign].letter if sign in table else "")[:1] or " "
        if sign in table:
            texts[place] = table[sign].text.strip()
        elif sign.isspace():
            raise InputError(f"row {place[0] + 1} of its grid has a space between its cells")
        elif sign not in signs.blocks:
            # Here a small i is only a marked I, even in Turkish.
            texts[place] = "" if sign in signs.empty else sign.upper() if sign.isascii() else sign
    return from_texts(height, width, texts, orthography, marks=marks)


def small_cells(rows: Iterable[str]) -> frozenset[Place]:
    return frozenset(
        (r, c) for r, row in enumerate(rows) for c, sign in enumerate(row) if sign.islower()
    )


def unused_signs(rows: Iterable[str], table: Mapping[str, Rebus]) -> list[str]:
    """The texts in the table that no cell has."""
    used = set("".join(rows))
    return [rebus.text for sign, rebus in table.items() if sign not in used]
