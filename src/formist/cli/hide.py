"""`formist hide`"""

from typing import Any

import click

from formist import DoesNotFit, SearchStopped
from formist.api import hide as api
from formist.api.formats import Holds, choose_format
from formist.api.puzzles import render_puzzle
from formist.cli import flags
from formist.cli.console import Exit, say
from formist.cli.output import destination, write

puzzle_flags = flags.together(
    flags.typed_words,
    click.option("-s", "--size", metavar="K|RxC", help="The side, or rows x columns [to suit]."),
    click.option("--mask", metavar="FILE", help="A grid whose blocks (#) stay blank."),
    click.option("--directions", metavar="E,S,SE", help="The ways a word may run [all eight]."),
    flags.flag("--wrap", help="Let words continue over the edges."),
    click.option("--message", default="", metavar="TEXT", help="Spelled by the leftover cells."),
    click.option("--pack", metavar="LIST", help="Cover all but the message with these words."),
    flags.flag("--clues", help="Print each list's second column in place of its words."),
    flags.word_lists,
    flags.number("--seed", help="Make the same puzzle again."),
)

page_flags = flags.together(
    click.option("--title", default="", metavar="TEXT", help="Shown above the grid."),
    flags.paper,
    flags.flag("--lower-case", help="Show the grid in small letters."),
    flags.font,
)


@click.command(short_help="Make a word-find puzzle.")
@puzzle_flags
@flags.output
@page_flags
@flags.timeout(str(api.DEFAULT_TIMEOUT))
def hide(
    format: str | None,
    output: str | None,
    paper: str,
    lower_case: bool,
    font: str | None,
    timeout: float | None,
    **options: Any,
) -> Exit:
    """Make a word-find puzzle in which each word appears once. -o also writes .pdf and .svg.

    \b
    Examples:
      formist hide "ice cream" waffle -s 12 --message "well done" -o treats.pdf
      formist hide -w spelling.txt --directions E,S --lower-case
      formist hide -w vocabulary.csv --clues --language es -o class.pdf
      formist hide -s 10 --pack english --min-score 60 --message "all packed"
    """
    chosen = choose_format(format, output, Holds.WORD_FIND)
    try:
        puzzle = api.hide(timeout=api.DEFAULT_TIMEOUT if timeout is None else timeout, **options)
    except (DoesNotFit, SearchStopped) as error:
        say(str(error))
        return Exit.NONE if isinstance(error, DoesNotFit) else Exit.STOPPED
    data = render_puzzle(puzzle, chosen, paper=paper, lower_case=lower_case, font=font)
    with destination(output) as file:
        write(file, [data])
    if options["seed"] is None:
        say(f"seed {puzzle.seed}; give --seed {puzzle.seed} to make this puzzle again")
    return Exit.FOUND
