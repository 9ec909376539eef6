"""Opening and saving puzzles of either kind."""

import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from formist import limits
from formist.api.sources import GridSource, WordSources
from formist.crossword.document import Crossword
from formist.errors import InputError
from formist.formats.files import FilePath, decode, name_of, read_bytes, read_text, replacing
from formist.formats.puzzles.grid_text import parse_grid

if TYPE_CHECKING:
    from formist.wordfind.hide.puzzle import WordFind

CROSSWORD_SUFFIXES = (".puz", ".ipuz", ".svg", ".pdf")
PUZ_MAGIC = b"ACROSS&DOWN\0"


def load_puzzle(path: FilePath) -> "WordFind | Crossword":
    """A word-find that was saved as `.json`, or a crossword: `.puz`, `.ipuz` or a grid as text."""
    if Path(path).suffix.lower() not in (".json", ".jsonl"):
        return read_crossword(Path(path), WordSources())
    from formist.api.hide import blocklist
    from formist.formats.puzzles import wordfind_json

    return wordfind_json.parse(read_text(path, limits.PUZZLE_BYTES), name_of(path), blocklist())


def save_puzzle(
    puzzle: "WordFind | Crossword",
    path: FilePath,
    *,
    paper: str = "a4",
    lower_case: bool = False,
    font: FilePath | None = None,
) -> None:
    """Write a puzzle in the format that the suffix names, replacing the file in one step."""
    from formist.api import hide

    suffix = Path(path).suffix.lower()
    known = (*CROSSWORD_SUFFIXES, ".txt") if isinstance(puzzle, Crossword) else tuple(hide.SAVED)
    if suffix not in known:
        raise InputError(
            f"{os.fspath(path)}: the name does not say which format to write; "
            f"end it in {', '.join(known)}"
        )
    if isinstance(puzzle, Crossword):
        data = render_crossword(puzzle, suffix, paper=paper, font=font)
    else:
        data = hide.render(
            puzzle, hide.SAVED[suffix], paper=paper, lower_case=lower_case, font=font
        )
    with replacing(path) as file:
        file.write(data)


def read_crossword(source: GridSource | Crossword, sources: WordSources) -> Crossword:
    if isinstance(source, Crossword):
        crossword = source
    elif isinstance(source, os.PathLike) or (isinstance(source, str) and "\n" not in source):
        data = read_bytes(source, limits.PUZZLE_BYTES)
        crossword = parse_crossword(data, name_of(source), sources.encoding)
    else:
        crossword = Crossword(sources.grid(source))
    if max(crossword.grid.height, crossword.grid.width) > limits.FILL_SIDE:
        raise InputError(f"the grid's sides are past the limit of {limits.FILL_SIDE}")
    return replace(crossword, grid=sources.grid(crossword.grid))


def parse_crossword(data: bytes, name: str, encoding: str = "utf-8") -> Crossword:
    suffix = Path(name).suffix.lower()
    if suffix == ".puz" or PUZ_MAGIC in data:
        from formist.formats.puzzles import puz

        return puz.parse(data, name)
    text = decode(data, name, encoding)
    if suffix == ".ipuz" or text.lstrip().startswith(("{", "ipuz(")):
        from formist.formats.puzzles import ipuz

        return ipuz.parse(text, name)
    return Crossword(parse_grid(text, name))


def render_crossword(
    crossword: Crossword, suffix: str, *, paper: str = "a4", font: FilePath | None = None
) -> bytes:
    if suffix == ".txt":
        return f"{crossword.grid}\n".encode()
    if suffix == ".puz":
        from formist.formats.puzzles import puz

        return puz.dump(crossword)
    if suffix == ".ipuz":
        from formist.formats.puzzles import ipuz

        return ipuz.dump(crossword)
    from formist.formats.print.crossword_sheet import draw_crossword

    return draw_crossword(suffix, crossword, paper=paper, font=font)
