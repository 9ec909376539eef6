"""`formist hide`"""

from typing import Any

import click

from formist.base.formats import choose_format
from formist.cli import auto_clues, classroom, flags
from formist.puzzles.wordfind import hide as api
from formist.puzzles.wordfind.formats import word_find_formats


@click.command(short_help="Make a word-find puzzle.")
@flags.typed_words
@click.option("-s", "--size", metavar="K|RxC", help="The side, or rows x columns [to suit].")
@classroom.mask
@classroom.directions
@flags.flag("--wrap", help="Let words continue over the edges.")
@click.option("--message", default="", metavar="TEXT", help="Spelled by the leftover cells.")
@click.option("--pack", metavar="LIST", help="Cover all but the message with these words.")
@classroom.clues
@auto_clues.flag
@classroom.secret
@classroom.copies
@flags.word_lists
@classroom.seed
@flags.output
@classroom.title
@classroom.lower_case
@classroom.sheet
@classroom.timeout
@classroom.delivered
def hide(format: str | None, output: str | None, **options: Any) -> tuple[bytes, int]:
    """Make a word-find puzzle in which each word appears once. -o also writes .pdf and .svg.

    \b
    Examples:
      formist hide "ice cream" waffle -s 12 --message "well done" -o treats.pdf
      formist hide -w spelling.txt --directions E,S --lower-case --mask heart
      formist hide -w vocabulary.csv --clues --language es --copies 25 -o class.pdf
      formist hide -s 10 --pack english --min-score 60 --message "all packed"
    """
    sheet, as_set = classroom.sheet_options(options), options["copies"] is not None
    chosen = choose_format(format, output, word_find_formats(sheet, as_set))
    puzzles = classroom.make_copies(api.hide, options)
    return chosen.write(puzzles), puzzles[0].seed
