"""`formist fill`"""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import click

import formist
from formist.api.fill import EXPLAINING_SECONDS, FillSearch
from formist.api.puzzles import CROSSWORD_SUFFIXES, render_crossword
from formist.cli import flags
from formist.cli.console import Exit, say
from formist.cli.output import choose_format, write_words
from formist.cli.searching import Writer, check_how_many, deliver, show_estimate
from formist.errors import InputError
from formist.formats.reports.entries import as_entries
from formist.formats.reports.fills import WRITERS
from formist.search.running.run import Batch

NAMED_OBSTACLES = 5
QUICK_SECONDS = 0.03

problem_flags = flags.together(
    click.argument("grid"),
    flags.typed_words,
    flags.number("--max-shared-substring", help="No two entries share more letters in a row."),
    flags.allow_repeats,
    flags.word_lists,
)


@click.command(short_help="Fill a crossword.")
@problem_flags
@click.option("--candidates", metavar="SLOT", help="List the words that still fit, as in 17A.")
@flags.how_many
@flags.seed
@flags.output
@flags.paper
@flags.font
@flags.strategy
@flags.timeout("60; 0 with --all, --count or --checkpoint")
@flags.jobs
@flags.long_search
def fill(
    candidates: str | None,
    count: bool,
    every: bool,
    estimate: bool,
    format: str | None,
    output: str | None,
    paper: str,
    font: str | None,
    stats: bool,
    **options: Any,
) -> Exit:
    """Fill the crossword in the file GRID: text, .puz or .ipuz.

    \b
    Examples:
      formist fill grid.txt
      formist fill grid.txt -w words.dict --min-score 50 -o puzzle.puz
      formist fill grid.txt --best 1 --timeout 20
      formist fill puzzle.ipuz --candidates 17A
    """
    best, limit = options["best"], options["limit"]
    check_how_many(count, limit, every, best)
    format = choose_format(format, output, () if count or candidates else CROSSWORD_SUFFIXES)
    if format in CROSSWORD_SUFFIXES and (every or (best or limit or 1) > 1):
        raise InputError(f"{output} holds one fill; for several, write .txt, .json or .jsonl")
    search = formist.fill(all=every, **options)
    if candidates is not None:
        return _list_candidates(search, candidates, best or limit, count, format, output)
    if estimate:
        return show_estimate(search, count, format, output)
    return deliver(
        search,
        None if count else _writer(search, format, paper, font),
        output,
        noun="fill",
        why_none=lambda: _why_none(search, "no fill", exhaustive=count or every),
        ranked=bool(best),
        stats=stats,
    )


def _writer(search: FillSearch, format: str, paper: str, font: str | None) -> Writer:
    def as_puzzle(batches: Iterable[Batch]) -> Iterator[bytes]:
        for found in (found for batch in batches for found in batch.fills()):
            filled = search.crossword.with_rows(found.rows)
            for name in filled.changed_clues(search.crossword):
                before, after = search.crossword.answer(name), filled.answer(name)
                say(f"{name} has a clue, and its answer changed from {before} to {after}")
            yield render_crossword(filled, format, paper=paper, font=font)

    if format in CROSSWORD_SUFFIXES:
        return as_puzzle
    return partial(as_entries, search.crossword) if format == "text" else WRITERS[format]


def _list_candidates(
    search: FillSearch, slot: str, limit: int | None, count: bool, format: str, path: str | None
) -> Exit:
    words = dict(list(search.candidates(slot).items())[:limit])
    write_words(words, "count" if count else format, path)
    if not words:
        say(_why_none(search, f"no candidates for {slot}"))
    return Exit.FOUND if words else Exit.NONE


def _why_none(search: FillSearch, verdict: str, exhaustive: bool = False) -> str:
    # Whoever asks for every fill wants the answer, and "none" is a common one: do not keep them.
    brief = QUICK_SECONDS + search.stats.search_seconds / 20
    found = search.obstacles(min(brief, EXPLAINING_SECONDS) if exhaustive else EXPLAINING_SECONDS)
    reasons = [obstacle.reason for obstacle in found]
    if len(reasons) > NAMED_OBSTACLES:
        reasons[NAMED_OBSTACLES:] = [f"and {len(reasons) - NAMED_OBSTACLES} more"]
    vague = "the search finished, and found no small group of slots to blame"
    return f"{verdict}: {'; '.join(reasons) or vague}"
