"""`formist solve`"""

from functools import partial
from typing import Any

import click

import formist
from formist.base.errors import counted
from formist.cli import flags
from formist.cli.console import Exit
from formist.cli.searching import list_solutions
from formist.puzzles.shapes.solve import ShapeSearch
from formist.puzzles.shared.advice import what_would_help

problem_flags = flags.together(
    flags.allow_repeats,
    flags.no_dupes,
    flags.word_lists,
)


@click.command(short_help="Put words into any shape.")
@click.argument("shape")
@flags.typed_words
@problem_flags
@flags.sample
@flags.varied
@flags.near_misses
@flags.searching()
def solve(**options: Any) -> Exit:
    """Find every way to put words into the slots that the file SHAPE lists.

    Each line of the file is a slot: the names of its cells, as in 1,2,3. Add :LIST to give the
    slot its own list. A line such as 7=A fixes a cell, and # starts a comment.

    \b
    Examples:
      formist solve star.shape -n 5
      formist solve star.shape -w words.txt --count
      formist solve ring.shape --best 3
    """
    return list_solutions(
        formist.solve, noun="solution", why_none=partial(_why_none, options), **options
    )


def _why_none(options: dict[str, Any], search: ShapeSearch) -> str:
    words = counted(search.stats.words, "word")
    finished = f"the search finished, and there is none in these {words}"
    advice = what_would_help(formist.solve, options)
    return f"no solutions: {search.obstacle() or finished}{advice}"
