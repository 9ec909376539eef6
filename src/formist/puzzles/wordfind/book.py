"""Makes books of word-finds."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from math import ceil, sqrt
from pathlib import PurePath
from typing import Any, Unpack

from formist.base import limits
from formist.base.effort import Effort
from formist.base.errors import FormistError, InputError, warn
from formist.base.files import FilePath, name_of
from formist.base.formats import Format, format_to_write
from formist.base.keywords import picked, with_keywords
from formist.base.overwriting import about_to_write
from formist.printing.font import load_font
from formist.printing.options import SheetOptions
from formist.puzzles.shared.own_words import WHILE_READING, chosen_seed
from formist.puzzles.wordfind.formats import WordFinds, word_find_formats
from formist.puzzles.wordfind.making.request import SharedKeywords, WordFindMaker
from formist.puzzles.wordfind.puzzle import WordFind
from formist.puzzles.wordfind.sheets.book import draw_book, page_count
from formist.text.captions import caption
from formist.text.grid import Grid
from formist.wordlists.given import read_words
from formist.wordlists.options import ListKeywords, ListOptions, Words
from formist.wordlists.output_files import output_file

BASE_SECONDS, SECONDS_A_PUZZLE = 10, 1  # These make the default time limit.
FULLEST = 0.8  # A grid shrinks to suit the page only until its words take this share of it.


@dataclass(frozen=True)
class Book:
    """Word-finds, and how they are to be printed.

    A title or an author adds a title page. The other fields are as `save_puzzle` takes them.
    """

    puzzles: Sequence[WordFind]
    title: str = ""
    author: str = ""
    paper: str = "a4"
    font: FilePath | None = None
    large_print: bool = False
    lower_case: bool = False
    no_key: bool = False

    def __iter__(self) -> Iterator[WordFind]:
        return iter(self.puzzles)

    def __len__(self) -> int:
        return len(self.puzzles)

    def save(self, path: FilePath) -> None:
        """Write the book as `.pdf`, or its puzzles as `.txt`, `.json` or `.jsonl`."""
        sheet = SheetOptions(self.paper, self.font, self.large_print, self.no_key, self.lower_case)
        format = format_to_write(path, word_find_formats(sheet, as_set=True))
        format = book_format(format, sheet, self.title, self.author)
        if not self.puzzles:
            raise InputError("a book needs at least one puzzle")
        with about_to_write({name_of(path): path}):
            data = format.write(self.puzzles)
        with output_file(path) as file:
            file.write(data)


def book_format(
    format: Format[WordFinds], sheet: SheetOptions, title: str, author: str
) -> Format[WordFinds]:
    """The format that writes a book, in place of this format of a set."""
    if format.suffix in (".svg", ".html"):
        raise InputError(f"a book has pages to bind, so end its name in .pdf, not {format.suffix}")
    bound = Format(".pdf", partial(draw_book, sheet=sheet, title=title, author=author))
    return bound if format.suffix == ".pdf" else format


class _Keywords(SharedKeywords, ListKeywords):
    pass


@with_keywords(WordFindMaker, ListOptions)
def book(
    lists: Iterable[FilePath] | Mapping[str, Words],
    *,
    title: str = "",
    author: str = "",
    paper: str = "a4",
    font: FilePath | None = None,
    large_print: bool = False,
    lower_case: bool = False,
    no_key: bool = False,
    seed: int | None = None,
    timeout: float | None = None,
    **keywords: Unpack[_Keywords],
) -> Book:
    """A word-find for each list, titled by its own title or its name.

    `lists` may also map titles to words.

    Each other argument is the `formist book` flag of that name.
    """
    seed = chosen_seed(seed)
    sheet = SheetOptions(paper, font, large_print, no_key, lower_case)
    credits = caption(title, "the title"), caption(author, "the author")
    chapters, puzzles = _chapters(lists), []
    load_font(font)  # A bad font is refused before any puzzle is made.
    # Each puzzle reads these again, so an iterator must not be used up.
    asked: dict[str, Any] = {
        k: [*x] if isinstance(x, Iterator) else x
        for k, x in picked(SharedKeywords, keywords).items()
    }
    seconds = BASE_SECONDS + SECONDS_A_PUZZLE * len(chapters) if timeout is None else timeout
    with Effort(seconds).enforced(WHILE_READING) as effort:
        bans = read_words(None, ListOptions.among(keywords))
        for number, (name, heading, source) in enumerate(chapters, 1):
            with _naming(name):
                given = bans.instead(source)
                own = "" if isinstance(lists, Mapping) else given.title(asked.get("clues"))
                maker = WordFindMaker(given, title=own or heading, **asked)
                puzzle = maker.puzzle((seed + number - 1) % 2**63, effort)
                if maker.size is None:
                    puzzle = _fitted(maker, puzzle, number, sheet, effort)
            for remark in maker.remarks(puzzle):
                warn(f"{name}: " + remark)
            puzzles.append(puzzle)
    return Book(tuple(puzzles), *credits, paper, font, large_print, lower_case, no_key)


def _chapters(
    lists: Iterable[FilePath] | Mapping[str, Words],
) -> list[tuple[str, str, Words | FilePath]]:
    """Each list's name in messages, its title, and its words."""
    chapters: list[tuple[str, str, Words | FilePath]]
    if isinstance(lists, Mapping):
        chapters = [(name, name, words) for name, words in lists.items()]
    else:
        files = [lists] if isinstance(lists, str | os.PathLike) else lists
        chapters = [(name_of(x), _title_of(x), x) for x in files]
    if not 1 <= len(chapters) <= limits.COPIES:
        raise InputError(f"a book takes 1 to {limits.COPIES} lists, not {len(chapters):,}")
    return chapters


def _title_of(path: FilePath) -> str:
    return PurePath(name_of(path).removesuffix(".gz")).stem.replace("_", " ")


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except FormistError as error:
        if not str(error).startswith(name):
            error.args = (f"{name}: " + error.message,)
        raise


def _fitted(
    maker: WordFindMaker, puzzle: WordFind, number: int, sheet: SheetOptions, effort: Effort
) -> WordFind:
    """The puzzle again in a smaller grid, if that takes fewer pages or suits large print."""
    lengths = [len(placement.cells) for placement in puzzle.placements]
    side, cells = puzzle.grid.width, sum(1 for _ in puzzle.grid.places())
    smallest = max(ceil(side * sqrt(sum(lengths) / FULLEST / cells)), max(lengths) + 1)
    pages: dict[int, int] = {}
    for each in range(side, min(smallest, side) - 1, -1):
        corner = Grid(tuple(row[:each] for row in puzzle.grid.cells[:each]))
        with suppress(InputError):  # It is too large to print.
            pages[each] = page_count(replace(puzzle, grid=corner), number, sheet)
        if pages.get(each) == 1:
            break
    best = min(pages, key=pages.__getitem__, default=side)
    return puzzle if best == side else maker.puzzle(puzzle.seed, effort, Grid.blank(best, best))
