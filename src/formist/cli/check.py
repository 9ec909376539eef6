"""`formist check`"""

from typing import Any

import click

from formist.base.formats import choose_format
from formist.cli import flags
from formist.cli.console import Exit
from formist.cli.output import destination, write
from formist.puzzles.crossword.review import check as review
from formist.puzzles.crossword.review.report import REVIEW_FORMATS


@click.command(short_help="Review a crossword's grid, entries and clues.")
@click.argument("grid", metavar="PUZZLE")
@flags.typed_words
@click.option(
    "--style",
    type=click.Choice(review.STYLES, case_sensitive=False),
    help="The grid's rules [as the grid looks].",
)
@flags.symmetry
@flags.word_lists
@flags.output
@flags.number("--seed", help="Accepted as elsewhere; a review is always the same.")
@flags.timeout("0")
def check(grid: str, format: str | None, output: str | None, **options: Any) -> Exit:
    """Review the crossword in the file PUZZLE, filled or not, in any format that convert reads.

    Each WORD, such as a theme entry, joins the list. The exit code is 1 if there are findings.

    \b
    Examples:
      formist check puzzle.puz
      formist check puzzle.puz "cup of sugar" "can of worms"
      formist check puzzle.ipuz -w words.dict --min-score 50
      formist check grid.txt --style british -f json
    """
    chosen = choose_format(format, output, REVIEW_FORMATS)
    found = review.check(grid, **options)
    with destination(output) as file:
        write(file, chosen.chunks(found))
    return Exit.NONE if found.findings else Exit.FOUND
