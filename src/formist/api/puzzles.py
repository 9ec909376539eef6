"""Opening and saving puzzles of either kind."""

import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from formist import limits
from formist.api.sources import GridSource, WordSources, blocklist
from formist.crossword.document import Crossword
from formist.errors import InputError, quoted
from formist.formats.files import FilePath, decode, name_of, read_bytes, read_text, replacing
from formist.formats.table import Format, Holds, by_suffix, format_to_write, formats_for, suffix_of
from formist.message import option

if TYPE_CHECKING:
    from formist.wordfind.hide.puzzle import WordFind

PAPERS = ("a4", "letter")
SAVED_WORD_FIND = by_suffix(formats_for(Holds.WORD_FIND))[".json"]


def load_puzzle(path: FilePath) -> "WordFind | Crossword":
    """A word-find that was saved as `.json`, or a crossword: `.puz`, `.ipuz` or a grid as text."""
    format = by_suffix(formats_for(Holds.WORD_FIND)).get(suffix_of(path))
    if format is None or not format.reader:
        return read_crossword(Path(path), WordSources())
    return parse_saved_word_find(read_text(path, limits.PUZZLE_BYTES), name_of(path), format)


def save_puzzle(
    puzzle: "WordFind | Crossword",
    path: FilePath,
    *,
    paper: str = "a4",
    lower_case: bool = False,
    font: FilePath | None = None,
) -> None:
    """Write a puzzle in the format that the suffix names, replacing the file in one step."""
    holds = Holds.CROSSWORD if isinstance(puzzle, Crossword) else Holds.WORD_FIND
    format = format_to_write(path, formats_for(holds))
    data = render_puzzle(puzzle, format, paper=paper, lower_case=lower_case, font=font)
    with replacing(path) as file:
        file.write(data)


def render_puzzle(
    puzzle: "WordFind | Crossword",
    format: Format,
    *,
    paper: str = "a4",
    lower_case: bool = False,
    font: FilePath | None = None,
) -> bytes:
    """The bytes of a file that holds the puzzle."""
    if format.holds is Holds.WORD_FIND and paper not in PAPERS:
        raise InputError(option("paper") + f" is {' or '.join(PAPERS)}, not {quoted(str(paper))}")
    return format.write(puzzle, paper=paper, lower_case=lower_case, font=font)


def parse_saved_word_find(text: str, name: str, format: Format = SAVED_WORD_FIND) -> "WordFind":
    """A word-find from the text that Formist saved it as. Messages call the text `name`."""
    puzzle: WordFind = format.read(text, name, blocklist())
    return puzzle


def read_crossword(source: GridSource | Crossword, sources: WordSources) -> Crossword:
    if isinstance(source, Crossword):
        crossword = source
    elif isinstance(source, os.PathLike) or (isinstance(source, str) and "\n" not in source):
        data = read_bytes(source, limits.PUZZLE_BYTES)
        crossword = parse_crossword(data, name_of(source), sources.encoding)
    else:
        crossword = Crossword(sources.grid(source))
    limits.require_sides(crossword.grid.height, crossword.grid.width, limits.FILL_SIDE)
    return replace(crossword, grid=sources.grid(crossword.grid))


def parse_crossword(data: bytes, name: str, encoding: str = "utf-8") -> Crossword:
    """A crossword from a file's bytes, in the format that its name or its content shows."""
    for format in formats_for(Holds.CROSSWORD):
        if format.reader:
            content = data if format.binary else decode(data, name, encoding)
            if format.suffix == suffix_of(name) or format.recognises(content):
                crossword: Crossword = format.read(content, name)
                return crossword
    raise AssertionError("the plain-text format recognises any file")
