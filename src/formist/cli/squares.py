"""`formist squares`"""

from functools import partial
from typing import Any

import click

from formist import search_squares
from formist.base.errors import counted, quoted
from formist.base.formats import Format
from formist.cli import flags
from formist.cli.console import Exit
from formist.cli.searching import list_solutions
from formist.puzzles.squares.search import SquareSearch
from formist.text.letters import length_of
from formist.text.words import normalise

problem_flags = flags.together(
    click.option(
        "-s", "--size", metavar="K|RxC", help="The side, or a rectangle's rows x columns."
    ),
    flags.flag("--double", help="Rows and columns are different words."),
    flags.flag("--diagonals", help="Both diagonals, read downward, are words too."),
    flags.flag("--cube", help="A cube, each of whose layers is a word square."),
    flags.flag("--palindromic", help="It reads the same backward from the last cell."),
    click.option(
        "--containing", multiple=True, metavar="WORD", help="In a row or column. Repeatable."
    ),
    click.option("--letters", metavar="BAG", help="Use exactly these letters."),
    click.option("--grid", metavar="FILE", help="Fixed letters, choices and blocks."),
    flags.allow_repeats,
    flags.no_dupes,
    flags.word_lists,
)


@click.command(short_help="Find word squares.")
@flags.typed_words
@problem_flags
@flags.flag("--largest", help="Take the largest size that has a square.")
@flags.sample
@flags.varied
@flags.near_misses
@flags.searching(flags.font)
@flags.flag("--trace", help="Show each step of the plain search on standard error.")
def squares(trace: bool, font: str | None, **options: Any) -> Exit:
    """Find every word square in some words or a list (by default, the built-in english).

    \b
    Examples:
      formist squares AREA BALL DEAR LADY LEAD YARD
      formist squares -s 6 --best 3
      formist squares -s 8 -w words.txt --count
      formist squares -s 3x5 -n 10
      formist squares -w words.txt --largest --timeout 8h
    """
    noun = "cube" if options["cube"] else "square"
    return list_solutions(
        search_squares,
        noun=noun,
        why_none=lambda search: (
            _why_none(f"no {noun}s", search) + (_hint(options) or _what_would_help(options, search))
        ),
        trace=partial(click.echo, err=True) if trace else None,
        drawings=_drawings(font, options["cube"]) if options["output"] else (),
        **options,
    )


def _drawings(font: str | None, cubes: bool) -> list[Format[Any]]:
    from formist.printing.options import SheetOptions
    from formist.puzzles.squares.formats import square_formats

    return square_formats(SheetOptions(font=font), cubes)


def _hint(options: dict[str, Any]) -> str:
    """Words that are too few to fill a square were more likely meant to be in one."""
    words = options["words"]
    if not words or options["wordlist"] or len(words) >= length_of(normalise(words[0])):
        return ""
    example = words[0] if words[0].isalpha() else quoted(words[0])
    return (
        "; typed words are the whole list, so to build a square around one, "
        f"give --containing {example} in their place"
    )


def _what_would_help(options: dict[str, Any], search: SquareSearch) -> str:
    if search.obstacle() or not search.stats.words:
        return ""
    from formist.puzzles.shared.advice import what_would_help

    return what_would_help(search_squares, options)


def _why_none(verdict: str, search: SquareSearch) -> str:
    if obstacle := search.obstacle():
        return f"{verdict}: {obstacle}"
    if not search.problems:
        return f"{verdict}: there are no words"
    if search.largest:
        return f"{verdict}: the search finished, and no size has one"
    missing = [length for length, words in search.problems[0].words.items() if not words]
    if missing:
        return f"{verdict}: there are no words of {missing[0]} letters"
    words = counted(search.stats.words, "word")
    return f"{verdict}: the search finished, and there is none in these {words}"
