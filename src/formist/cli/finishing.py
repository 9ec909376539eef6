"""The flags that turn a fill into a puzzle to send, for each command that makes a crossword."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import click

from formist import Crossword, Grid, InputError
from formist.base.files import NUMBER
from formist.base.formats import Format, choose_format
from formist.cli import flags
from formist.printing.options import SheetOptions
from formist.puzzles.crossword.formats import SHEETS, crossword_formats, wants_enumerations
from formist.puzzles.shared.solution_text import SOLUTION_FORMATS
from formist.puzzles.shared.solutions import Writer
from formist.search.running.run import Batch

OF_THE_FILE = ("manuscript", "contact", "paper", "font", "large_print", "no_key")
OF_THE_PUZZLE = ("title", "author", "clues")

every_flag = flags.together(
    click.option("--title", metavar="TEXT", help="The title of the puzzle that -o writes."),
    click.option("--author", metavar="NAME", help="Its author."),
    click.option("--clues", metavar="FILE", help="Its clues, by slot (17A) or by answer."),
    flags.flag("--manuscript", help="Lay a PDF out for an editor: clues beside answers."),
    click.option(
        "--contact", multiple=True, metavar="LINE", help="Your address, on it. Repeatable."
    ),
    flags.paper,
    flags.large_print,
    flags.no_key,
    flags.font,
)


def chosen_format(
    style: str | None,
    path: str | None,
    options: dict[str, Any],
    reports: Sequence[Format[Any]] = SOLUTION_FORMATS,
    puzzles: bool = True,
) -> Format[Any]:
    """The format of one of the `reports`, or else of a puzzle, which has no style.

    Flags that it has no use for are refused. Those about the file alone leave `options`.
    """
    sheet = SheetOptions(language=options["language"], **{x: options.pop(x) for x in OF_THE_FILE})
    chosen = choose_format(style, path, [*reports, *(crossword_formats(sheet) if puzzles else ())])
    sheet.check_manuscript(chosen.suffix == ".pdf")
    sheet.check_printing(chosen.suffix, chosen.suffix in SHEETS)
    for key in OF_THE_PUZZLE:
        is_shown = key == "clues" and options.get("auto_clues")  # Text and JSON then have clues.
        if options[key] is not None and chosen.style and not is_shown:
            raise InputError(
                f"--{key} is for a puzzle file: give -o with a file such as x.ipuz or x.pdf"
            )
    return chosen


def require_room_for_several(format: Format[Any], path: str | None, noun: str) -> None:
    if not format.style and path and NUMBER not in path:
        stem, suffix = os.path.splitext(path)  # noqa: PTH122
        raise InputError(
            f"{path} holds one {noun}; for several, give -n and -o '{stem}-{NUMBER}{suffix}', "
            "or write .txt, .json or .jsonl"
        )


def puzzle_writer(finish: Callable[..., Crossword], format: Format[Crossword]) -> Writer:
    """`finish` is a search's `puzzle` method, which warns of clues that went stale."""

    def write(batches: Iterable[Batch]) -> Iterator[bytes]:
        for found in (found for batch in batches for found in batch.fills()):
            wanted = wants_enumerations(format.suffix, Crossword(Grid.parse(found.rows)))
            yield format.write(finish(found, enumerations=wanted))

    return write
