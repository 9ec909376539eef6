"""Opens and saves puzzles of every kind."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from formist.base import limits
from formist.base.errors import InputError
from formist.base.files import FilePath, name_of, read_text
from formist.base.formats import Format, format_to_write, suffix_of
from formist.base.keywords import with_switches
from formist.base.overwriting import about_to_write
from formist.printing.options import SheetOptions
from formist.puzzles.crisscross.formats import criss_cross_formats
from formist.puzzles.crisscross.puzzle import CrissCross
from formist.puzzles.crossword.document import Crossword, require_well_typed
from formist.puzzles.crossword.files.reading import open_crossword, parse_crossword
from formist.puzzles.crossword.formats import crossword_formats
from formist.puzzles.losses import result_file
from formist.puzzles.wordfind.files.opening import is_saved_word_find, parse_saved_word_find
from formist.puzzles.wordfind.files.saved import parse_all
from formist.puzzles.wordfind.formats import word_find_formats
from formist.puzzles.wordfind.puzzle import WordFind
from formist.text.grid_files.results import is_json
from formist.wordlists.quality.blocklists import blocklist


def load_puzzle(path: FilePath) -> WordFind | Crossword:
    """A word-find that was saved as `.json`, or a crossword in any format that Formist reads."""
    if suffix_of(path) not in (".json", ".jsonl"):
        return open_crossword(Path(path))
    text, name = read_text(path, limits.PUZZLE_BYTES), name_of(path)
    if is_json(text) and not is_saved_word_find(text):
        return parse_crossword(text.encode(), name)
    return parse_saved_word_find(text, name)


def load_puzzles(path: FilePath) -> list[WordFind]:
    """The word-finds of a class set or a book that was saved as `.json` or `.jsonl`."""
    return parse_all(read_text(path, limits.PUZZLE_BYTES), name_of(path), blocklist())


def saved_word_finds(path: FilePath) -> list[WordFind]:
    """As `load_puzzles`, but there are none in a file of any other kind."""
    if suffix_of(path) not in (".json", ".jsonl"):
        return []
    text = read_text(path, limits.PUZZLE_BYTES)
    is_saved = is_saved_word_find(text) and "ipuz.org" not in text
    return parse_all(text, name_of(path), blocklist()) if is_saved else []


@with_switches
def save_puzzle(
    puzzle: WordFind | Crossword | Sequence[WordFind] | Sequence[CrissCross],
    path: FilePath,
    *,
    paper: str = "a4",
    lower_case: bool = False,
    font: FilePath | None = None,
    manuscript: bool = False,
    contact: str | Iterable[str] = (),
    large_print: bool = False,
    no_key: bool = False,
    language: str | None = None,
) -> None:
    """Write a puzzle, or copies, in the format that the suffix names. It is replaced in one step.

    `paper` is a name or a size, such as `6x9in`, and `font` is a TrueType file. `large_print` sets
    all type in 18 points or more, `no_key` leaves the answers out, and `lower_case` shows a
    word-find's grid in small letters.
    `manuscript` lays a crossword's PDF out for an editor, with `contact` under its author.
    `language` is for a crossword's labels. The other puzzles have their own.
    """
    sheet = SheetOptions(
        paper=paper,
        font=font,
        large_print=large_print,
        no_key=no_key,
        lower_case=lower_case,
        language=language,
        manuscript=manuscript,
        contact=contact,
    )
    formats, content = formats_of(puzzle, sheet)
    format: Format[Any] = format_to_write(path, formats)
    first = content[0] if isinstance(content, list) else content
    sheet.check_manuscript(isinstance(first, Crossword) and format.suffix == ".pdf")
    with about_to_write({name_of(path): path}):
        data = format.write(content)
    with result_file(path) as file:
        file.write(data)


def formats_of(puzzle: object, sheet: SheetOptions) -> tuple[list[Format[Any]], object]:
    """The formats of a puzzle or of copies, and what each is to be given."""
    copies = list(puzzle) if isinstance(puzzle, list | tuple) and puzzle else [puzzle]
    formats: list[Format[Any]]
    content: object = copies
    if all(isinstance(copy, CrissCross) for copy in copies):
        formats = criss_cross_formats(sheet)
    elif all(isinstance(copy, WordFind) for copy in copies):
        formats = word_find_formats(sheet, as_set=not isinstance(puzzle, WordFind))
    elif isinstance(puzzle, Crossword):
        require_well_typed(puzzle)
        formats, content = crossword_formats(sheet), puzzle
    else:
        raise InputError(
            f"a puzzle to save is a Crossword or a WordFind, not {type(puzzle).__name__}; "
            "for rows of letters, give Crossword(Grid.parse(rows))"
        )
    return formats, content
