"""The formats of word-finds and matches. Slow writers are imported when they are used."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from formist.base.errors import InputError
from formist.base.formats import Format, report_formats, text_formats
from formist.printing.options import SheetOptions
from formist.printing.rendering import drawn_formats
from formist.puzzles.wordfind.files.text import as_line, as_numbered_text, as_text
from formist.puzzles.wordfind.puzzle import WordFind

if TYPE_CHECKING:
    from formist.puzzles.wordfind.solving.matches import Matches

WordFinds = Sequence[WordFind]


def word_find_formats(sheet: SheetOptions, as_set: bool) -> list[Format[WordFinds]]:
    """The formats of one puzzle, or else of a set, which is numbered even if it has only one."""

    def text(puzzles: WordFinds) -> str:
        if as_set:
            return as_numbered_text(puzzles, sheet.lower_case)
        return as_text(puzzles[0], sheet.lower_case)

    def lines(puzzles: WordFinds) -> str:
        return "".join(as_line(puzzle, sheet.lower_case) for puzzle in puzzles)

    def json(as_array: bool, puzzles: WordFinds) -> str:
        from formist.puzzles.wordfind.files.saved import dump_all

        return dump_all(puzzles, as_array)

    def draw(suffix: str, puzzles: WordFinds) -> bytes:
        from formist.puzzles.wordfind.sheets.handout import draw_word_finds

        return draw_word_finds(suffix, puzzles, sheet)

    def page(puzzles: WordFinds) -> str:
        from formist.puzzles.wordfind.playable import as_html

        if len(puzzles) > 1:
            raise InputError(f"a .html file holds one puzzle, not {len(puzzles)}: write a .pdf")
        return as_html(puzzles[0], sheet)

    plain = text_formats(text, lines, partial(json, False), partial(json, as_set))
    return [*plain, Format(".html", page), *drawn_formats(draw)]


def match_formats(sheet: SheetOptions) -> list[Format["Matches"]]:
    from formist.puzzles.wordfind.files import matches

    def draw(suffix: str, found: "Matches") -> bytes:
        from formist.puzzles.wordfind.sheets.handout import draw_matches

        return draw_matches(suffix, found.grid, found, sheet)

    plain = report_formats(matches.as_text, matches.as_lines, matches.as_records)
    return plain + drawn_formats(draw)
