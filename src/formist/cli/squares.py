"""`formist squares`"""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import click

from formist import Search, Status, search_squares
from formist.cli import flags
from formist.cli.console import Exit, say
from formist.cli.output import DRAWINGS, choose_format, to_terminal
from formist.cli.searching import Writer, check_how_many, deliver, show_estimate
from formist.errors import counted
from formist.formats.reports.fills import WRITERS, as_scored_text
from formist.search.running.run import Batch

TERMINAL_LIMIT = 20

problem_flags = flags.together(
    flags.typed_words,
    click.option(
        "-s", "--size", metavar="K|RxC", help="The side, or a rectangle's rows x columns."
    ),
    flags.flag("--double", help="Rows and columns are different words."),
    flags.flag("--diagonals", help="Both diagonals, read downward, are words too."),
    click.option(
        "--containing", multiple=True, metavar="WORD", help="In a row or column. Repeatable."
    ),
    click.option("--letters", metavar="BAG", help="Use exactly these letters."),
    click.option("--grid", metavar="FILE", help="Fixed letters, choices and blocks."),
    flags.allow_repeats,
    flags.word_lists,
)


@click.command(short_help="Find word squares.")
@problem_flags
@flags.how_many
@flags.seed
@flags.output
@flags.font
@flags.strategy
@flags.timeout("0")
@flags.jobs
@flags.long_search
def squares(
    count: bool,
    every: bool,
    estimate: bool,
    format: str | None,
    output: str | None,
    font: str | None,
    stats: bool,
    timeout: float | None,
    **options: Any,
) -> Exit:
    """Find every word square in some words or a list (by default, the built-in english).

    \b
    Examples:
      formist squares AREA BALL DEAR LADY LEAD YARD
      formist squares -s 6 --best 3
      formist squares -s 8 -w words.txt --count
      formist squares -s 3x5 -n 10
    """
    best = options["best"]
    check_how_many(count, options["limit"], every, best)
    format = choose_format(format, output, () if count else DRAWINGS)
    from_list = options["wordlist"] or not options["words"]
    unbounded = not (count or every or estimate) and best is None and options["limit"] is None
    capped = from_list and unbounded and to_terminal(output)
    if capped:
        options["limit"] = TERMINAL_LIMIT
    search = search_squares(timeout=timeout or 0, **options)
    if estimate:
        return show_estimate(search, count, format, output)
    outcome = deliver(
        search,
        None if count else _writer(format, bool(best), font),
        output,
        noun="square",
        why_none=lambda: _why_none(search),
        ranked=bool(best),
        stats=stats,
    )
    if capped and search.status is Status.LIMIT:
        say(f"these are the first {TERMINAL_LIMIT}; for more give --all, -n N, --count or -o FILE")
    return outcome


def _writer(format: str, ranked: bool, font: str | None) -> Writer:
    def draw(batches: Iterable[Batch]) -> Iterator[bytes]:
        from formist.formats.print.square_sheet import draw_squares

        squares = (fill.rows for batch in batches for fill in batch.fills())
        if first := next(squares, None):
            yield draw_squares(format, chain([first], squares), font=font)

    if format in DRAWINGS:
        return draw
    return as_scored_text if ranked and format == "text" else WRITERS[format]


def _why_none(search: Search) -> str:
    if not search.problems:
        return "no squares: there are no words of 2 or more letters"
    missing = [length for length, words in search.problems[0].words.items() if not words]
    if missing:
        return f"no squares: there are no words of {missing[0]} letters"
    words = counted(search.stats.words, "word")
    return f"no squares: the search finished, and there is none in these {words}"
