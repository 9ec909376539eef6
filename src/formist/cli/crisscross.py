"""`formist crisscross`"""

from typing import Any

import click

from formist.base.formats import choose_format
from formist.cli import auto_clues, classroom, flags
from formist.puzzles.crisscross import making as api
from formist.puzzles.crisscross.formats import criss_cross_formats, require_room


@click.command(short_help="Make a free-form crossword of just your words.")
@flags.typed_words
@click.option("-s", "--size", metavar="K|RxC", help="The most rows and columns [to suit].")
@classroom.clues
@auto_clues.flag
@classroom.secret
@classroom.copies
@flags.word_lists
@classroom.seed
@flags.output
@classroom.title
@click.option("--author", default="", metavar="NAME", help="Shown under the grid.")
@classroom.sheet
@classroom.timeout
@classroom.delivered
def crisscross(format: str | None, output: str | None, **options: Any) -> tuple[bytes, int]:
    """Cross every word with the others, in a compact grid.

    A sheet has the clues, or a word bank if there are none, and then the key.
    -o also writes .pdf, .svg, .puz, .ipuz and .jpz.

    \b
    Examples:
      formist crisscross apple pear "passion fruit" plum grape
      formist crisscross -w spelling.txt --clues -o week3.pdf
      formist crisscross comet orbit planet rocket --auto-clues
      formist crisscross -w spelling.txt --copies 25 --large-print -o class.pdf
    """
    chosen = choose_format(format, output, criss_cross_formats(classroom.sheet_options(options)))
    require_room(chosen.suffix, options["copies"] or 1)
    puzzles = classroom.make_copies(api.crisscross, options)
    return chosen.write(puzzles), puzzles[0].seed
