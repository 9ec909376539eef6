"""The formats that a crossword is written in. Each writer is imported only when it is used."""

from functools import partial
from importlib import import_module

from formist.base.formats import Format
from formist.printing.options import SheetOptions
from formist.printing.rendering import drawn_formats
from formist.puzzles.crossword.document import Crossword
from formist.puzzles.crossword.files import text

ACROSS_LITE = ".puz.txt"
# Each holds one puzzle. These are the module of `files` that writes it, and its function.
_WRITERS = {
    ".puz": ("puz", "publish"),
    ".ipuz": ("ipuz_writing", "dump"),
    ".jpz": ("jpz_writing", "dump"),
    ".xd": ("xd_writing", "dump"),
    ".cfp": ("cfp", "dump"),
    ACROSS_LITE: ("across_lite", "dump"),
    ".csv": ("template", "dump"),
}
PUZZLE_FILES = tuple(_WRITERS)
SHEETS = (".pdf", ".svg", ".html")  # These are laid out for a solver.
WITH_ENUMERATIONS = (".ipuz", ".jpz", ".xd", *SHEETS)


def wants_enumerations(suffix: str, crossword: Crossword) -> bool:
    """A format that has no place for them still has those of a British puzzle, in its clues."""
    from formist.puzzles.crossword.enumerating import is_british

    return suffix in WITH_ENUMERATIONS or (suffix != ".csv" and is_british(crossword))


def crossword_formats(sheet: SheetOptions) -> list[Format[Crossword]]:
    def draw(suffix: str, crossword: Crossword) -> bytes:
        from formist.puzzles.crossword.enumerating import as_printed
        from formist.puzzles.crossword.sheets.manuscript import draw_manuscript
        from formist.puzzles.crossword.sheets.newspaper import draw_crossword

        layout = draw_manuscript if sheet.manuscript else draw_crossword
        return layout(suffix, as_printed(crossword), sheet)

    def page(crossword: Crossword) -> str:
        from formist.puzzles.crossword.playable import as_html

        return as_html(crossword, sheet)

    files = [Format(suffix, partial(_puzzle_file, suffix)) for suffix in PUZZLE_FILES]
    return [*files, *drawn_formats(draw), Format(".html", page), Format(".txt", text.dump)]


def _puzzle_file(suffix: str, crossword: Crossword) -> bytes:
    module, function = _WRITERS[suffix]
    dump = getattr(import_module(f"formist.puzzles.crossword.files.{module}"), function)
    return bytes(dump(crossword))
