"""The formats that criss-crosses are written in. Their text has the forms that `fill` has."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from formist.base.errors import InputError
from formist.base.formats import Format, Written, report_formats
from formist.base.messages import option
from formist.printing.options import SheetOptions
from formist.printing.rendering import drawn_formats
from formist.puzzles.crisscross.puzzle import CrissCross
from formist.puzzles.crossword.document import ACROSS, DOWN, Crossword, slot_number
from formist.puzzles.crossword.enumerating import as_printed
from formist.puzzles.crossword.formats import PUZZLE_FILES, crossword_formats
from formist.text.cells import BLOCK, EMPTY


def criss_cross_formats(sheet: SheetOptions) -> list[Format[Sequence[CrissCross]]]:
    """Their own formats come first, and then a crossword's, which hold one puzzle."""

    def draw(suffix: str, puzzles: Sequence[CrissCross]) -> bytes:
        from formist.puzzles.crisscross.sheet import draw_criss_crosses

        return draw_criss_crosses(suffix, puzzles, sheet)

    def page(puzzles: Sequence[CrissCross]) -> str:
        from formist.puzzles.crisscross.playable import as_html

        require_room(".html", len(puzzles))
        return as_html(puzzles[0], sheet)

    def as_crossword(format: Format[Crossword], puzzles: Sequence[CrissCross]) -> Written:
        require_room(format.suffix, len(puzzles), sheet.manuscript)
        return format.writer(puzzles[0].as_crossword())

    drawn = [] if sheet.manuscript else drawn_formats(draw)
    borrowed = [Format(x.suffix, partial(as_crossword, x)) for x in crossword_formats(sheet)]
    text = partial(_as_text, _unsolved if sheet.no_key else _described)
    return [*report_formats(text, _as_lines, _as_records), *drawn, Format(".html", page), *borrowed]


def require_room(suffix: str, copies: int, manuscript: bool = False) -> None:
    if copies > 1 and (manuscript or suffix in (*PUZZLE_FILES, ".html")):
        raise InputError(
            f"a {suffix} file holds one puzzle: for " + option("copies") + ", write a .pdf"
        )


def _as_text(describe: Callable[[CrissCross, str], str], puzzles: Sequence[CrissCross]) -> str:
    numbers = [f"#{n} " if len(puzzles) > 1 else "" for n in range(1, len(puzzles) + 1)]
    return "\n".join(map(describe, puzzles, numbers))


def _unsolved(puzzle: CrissCross, number: str) -> str:
    """The title, the empty and numbered grid, the clues, and the word bank."""
    numbers, size = puzzle.numbers, len(str(len(puzzle.numbers)))
    rows = (
        " ".join(
            (" " if cell == BLOCK else str(numbers.get((row, column), EMPTY))).rjust(size)
            for column, cell in enumerate(cells)
        ).rstrip()
        for row, cells in enumerate(puzzle.grid.cells)
    )
    parts, clues = [(number + puzzle.title).strip(), "\n".join(rows)], as_printed(puzzle).clues
    for heading, way in ("Across", ACROSS), ("Down", DOWN):
        names = [name for name in puzzle.slots if name.endswith(way) and clues.get(name)]
        entries = [f"{slot_number(name):>3} {clues[name]}" for name in names]
        parts.append("\n".join([heading, *entries]) if entries else "")
    return "\n\n".join(filter(None, [*parts, "\n".join(puzzle.word_bank)])) + "\n"


def _described(puzzle: CrissCross, number: str) -> str:
    """The title, the grid, and the numbered words with their clues."""
    parts = [(number + puzzle.title).strip(), str(puzzle.grid)]
    for heading, way in ("Across", ACROSS), ("Down", DOWN):
        entries = [_entry(puzzle, name) for name in puzzle.slots if name.endswith(way)]
        parts.append("\n".join([heading, *entries]) if entries else "")
    return "\n\n".join(filter(None, parts)) + "\n"


def _entry(puzzle: CrissCross, name: str) -> str:
    clue = puzzle.clues.get(name)
    return f"{slot_number(name):>3} {puzzle.spelling(name)}" + (f": {clue}" if clue else "")


def _as_lines(puzzles: Sequence[CrissCross]) -> Iterator[str]:
    return (" ".join(puzzle.rows) + "\n" for puzzle in puzzles)


def _as_records(puzzles: Sequence[CrissCross]) -> Iterator[object]:
    for x in puzzles:
        clues = {"clues": dict(x.clues)} if x.clues else {}
        yield {"rows": x.rows, "words": x.words, "score": x.score} | clues
