"""`formist find`"""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import click

import formist
from formist.base.formats import choose_format
from formist.cli import flags
from formist.cli.console import Exit, say, show_stats
from formist.cli.output import destination, write
from formist.printing.options import SheetOptions
from formist.puzzles.wordfind.formats import match_formats

problem_flags = flags.together(
    click.option("--wrap", is_flag=True, default=None, help="Words may run over the edges."),
    click.option("--directions", metavar="E,S,SE", help="Compass points [all eight]."),
    click.option("--min-length", default=3, metavar="N", help="For words from a list [3]."),
    flags.word_lists,
)


@click.command(short_help="Solve a word-find puzzle.")
@click.argument("grid", metavar="PUZZLE")
@flags.typed_words
@problem_flags
@flags.count
@flags.output
@flags.font
@flags.strategy
def find(
    count: bool,
    format: str | None,
    output: str | None,
    font: str | None,
    stats: bool,
    **options: Any,
) -> Exit:
    """Find words in the grid in the file PUZZLE: those typed, those of a list, or its own.

    \b
    Examples:
      formist find puzzle.txt BAT --count --wrap
      formist find puzzle.txt -w english --min-length 4
      formist find puzzle.json -o solved.pdf
    """
    formats = match_formats(SheetOptions(font=font))
    chosen = choose_format(format, output, [x for x in formats if x.style or not count])
    matches = formist.find(**options)
    with destination(output) as file:
        if count:
            write(file, [f"{matches.count()}\n"])
        elif next(iter(matches), None):
            chunks = chosen.chunks(matches)
            write(file, _in_thousands(map(str, chunks)) if chosen.style else chunks)
    if stats:
        show_stats(matches.stats, formist.Status.FINISHED)
    if matches.absent and (count or output or chosen.style != "text" or not matches.counts):
        say(f"not found: {', '.join(matches.absent)}")
    elif not matches.counts:
        say("no word of the list is in the grid")
    return Exit.FOUND if matches.counts else Exit.NONE


def _in_thousands(lines: Iterator[str]) -> Iterator[str]:
    """Join the lines a thousand at a time, because `write` flushes after every piece."""
    while chunk := "".join(islice(lines, 1000)):
        yield chunk
