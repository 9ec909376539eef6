"""`formist design`"""

from collections.abc import Iterable, Iterator
from typing import Any

import click

import formist
from formist import Crossword, Grid
from formist.base.formats import Format
from formist.cli import auto_clues, finishing, flags
from formist.cli.console import Exit, say_seed
from formist.cli.output import with_numbered_files
from formist.cli.searching import deliver, with_preferred
from formist.puzzles.crossword.design.search import DesignSearch
from formist.puzzles.crossword.files.entries import as_entries
from formist.puzzles.shared.solutions import Writer
from formist.search.running.run import Batch


@click.command(short_help="Design and fill a crossword around a theme.")
@click.argument("theme", nargs=-1, metavar="[ENTRY]...")
@click.option("-s", "--size", default="15", metavar="N|RxC", help="Rows and columns [15].")
@click.option(
    "--style",
    type=click.Choice(["american", "british"], case_sensitive=False),
    default="american",
    help="Every cell checked, or a lattice [american].",
)
@flags.symmetry
@flags.number("--max-words", help="At most N entries [78 at 15x15].")
@flags.number("--max-blocks", help="At most N blocks [42 at 15x15].")
@flags.containing
@flags.prefer
@flags.entry_rules
@flags.word_lists
@flags.polish
@flags.number("-n", "--limit", help="Give N designs that are unlike one another.")
@flags.varied
@flags.allow_rude
@flags.number("--seed", help="Make the same design again [a new one each time].")
@flags.output
@finishing.every_flag
@auto_clues.flag
@flags.stats
@flags.timeout("60")
@flags.jobs
def design(format: str | None, output: str | None, stats: bool, **options: Any) -> Exit:
    """Choose the blocks around the theme entries, and fill the rest.

    Theme entries go across, at symmetric places, so give them in pairs of equal length, with at
    most one more for the centre. With --symmetry mirror, any that can be centred needs no partner.
    With no entry, the result is a themeless.

    \b
    Examples:
      formist design "cup of sugar" "bag of tricks" "can of worms" -o theme.puz
      formist design -s 15 --max-words 72
      formist design -s 5 -n 3 -o 'mini-{n}.puz'
      formist design --prefer birds.txt -o birds.puz
      formist design --prefer trip.csv --auto-clues -o trip.ipuz
      formist design --style british --polish 5
    """
    chosen = finishing.chosen_format(format, output, options)
    if (options["limit"] or 1) > 1:
        finishing.require_room_for_several(chosen, output, "design")
    search = formist.design(**options)
    is_preferring = options["prefer"] is not None
    if options["seed"] is None and not is_preferring:  # Such a design depends on the clock too.
        say_seed(search.seed, "make this design")
    writer = _writer(search, chosen)
    if options["auto_clues"]:
        writer = auto_clues.with_clues(writer, search.puzzle, chosen)
    return deliver(
        search,
        *with_numbered_files(writer, output),
        noun="design",
        why_none=lambda: "no design",
        ranked=bool(options["polish"]) or is_preferring,
        stats=stats,
    )


def _writer(search: DesignSearch, format: Format[Any]) -> Writer:
    def as_text(batches: Iterable[Batch]) -> Iterator[str]:
        for index, batch in enumerate(batches):
            crossword = Crossword(Grid.parse(next(batch.fills()).rows))
            unlisted = [x for x in crossword.slots if crossword.answer(x) in search.unlisted]
            yield "\n" * bool(index) + "".join(as_entries(crossword, [batch], unlisted))

    if not format.style:
        return finishing.puzzle_writer(search.puzzle, format)
    return as_text if format.style == "text" else with_preferred(search, format.chunks, format)
