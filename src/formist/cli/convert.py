"""`formist convert`"""

from typing import Any

import click

import formist
from formist.cli import auto_clues, classroom, finishing, flags
from formist.cli.console import Exit
from formist.cli.inputs import with_checked_inputs


@click.command(short_help="Write a puzzle's file in another format.")
@click.argument("grid", metavar="PUZZLE")
@click.option(
    "-o", "--output", metavar="FILE", required=True, help="Write here; the suffix sets the format."
)
@finishing.every_flag
@auto_clues.flag
@classroom.lower_case
@flags.encoding
@flags.language
@with_checked_inputs
def convert(grid: str, output: str, **options: Any) -> Exit:
    """Write the puzzle in the file PUZZLE in another format, with no search and no change.

    A crossword or a criss-cross becomes .puz, .ipuz, .jpz, .xd, .cfp, .txt, .pdf, .svg or .html,
    and a saved word-find becomes .txt, .json, .pdf, .svg or .html. A warning names whatever the
    new format cannot hold. A .csv is a table of the clues, to fill in and give to --clues.

    \b
    Examples:
      formist convert puzzle.puz -o puzzle.html
      formist convert puzzle.ipuz --no-key --large-print -o solve.pdf
      formist convert grid.txt -o clues.csv
      formist convert grid.txt --clues clues.csv --title "Farm life" -o farm.ipuz
    """
    formist.convert(grid, output, **options)
    return Exit.FOUND
