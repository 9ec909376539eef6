"""`formist fill`"""

from functools import partial
from itertools import islice
from time import monotonic
from typing import Any

import click

import formist
from formist import InputError
from formist.base.errors import quoted
from formist.base.formats import Format
from formist.cli import auto_clues, finishing, flags
from formist.cli.console import Exit, say
from formist.cli.output import with_numbered_files, write_words
from formist.cli.searching import deliver, export, show_estimate, with_preferred
from formist.puzzles.crossword.files.entries import as_entries
from formist.puzzles.crossword.files.marked_fills import marked_writer
from formist.puzzles.crossword.fill import FillSearch, quick_obstacles
from formist.puzzles.shared.solution_text import SOLUTION_FORMATS
from formist.puzzles.shared.solutions import Writer, check_how_many, in_time_left
from formist.wordlists.lookup.report import WORD_FORMATS

NAMED_OBSTACLES = 5


def _slot_lists(_context: object, _flag: object, given: tuple[str, ...]) -> dict[str, str] | None:
    if not given:
        return None
    from formist.puzzles.crossword.slot_lists import parsed_slot_lists

    return parsed_slot_lists(given)


problem_flags = flags.together(
    flags.containing,
    click.option(
        "--slot",
        multiple=True,
        metavar="17A=LIST",
        callback=_slot_lists,
        help="That slot's own list. Repeatable.",
    ),
    flags.entry_rules,
    flags.word_lists,
)


@click.command(short_help="Fill a crossword.")
@click.argument("grid")
@flags.typed_words
@problem_flags
@flags.prefer
@auto_clues.flag
@click.option("--candidates", metavar="SLOT", help="List the words that still fit, as in 17A.")
@flags.polish
@flags.varied
@flags.searching(finishing.every_flag, default_timeout="60; 0 with --all, --count or --checkpoint")
def fill(
    candidates: str | None,
    count: bool,
    every: bool,
    estimate: bool,
    format: str | None,
    output: str | None,
    stats: bool,
    **options: Any,
) -> Exit:
    """Fill the crossword in the file GRID: text, or any format that convert reads.

    \b
    Examples:
      formist fill grid.txt
      formist fill grid.txt -w words.dict --min-score 50 -o puzzle.puz
      formist fill grid.txt -n 5 -o 'fill-{n}.puz'
      formist fill grid.txt --polish 10
      formist fill grid.txt --prefer birds.txt
      formist fill done.txt --clues clues.txt --manuscript -o submit.pdf
      formist fill puzzle.ipuz --candidates 17A
    """
    best, limit = options["best"], options["limit"]
    check_how_many(count, limit, every, best)
    for name in filter(options.get, ("prefer", "polish", "varied")):
        if count or estimate or candidates is not None:
            other = "--count" if count else "--estimate" if estimate else "--candidates"
            raise InputError(f"--{name} contradicts {other}")
    if options["export"] is not None and candidates is not None:
        raise InputError("--export contradicts --candidates")
    reports = SOLUTION_FORMATS if candidates is None else WORD_FORMATS
    puzzles = not count and candidates is None
    chosen = finishing.chosen_format(format, output, options, reports, puzzles)
    if options["export"] is not None:
        return export(partial(formist.fill, all=every, **options), estimate, format, output)
    if every or (best or limit or 1) > 1:
        finishing.require_room_for_several(chosen, output, "fill")
    search = formist.fill(all=every, **options)
    _remark_on_typed_words(search, options["words"], bool(options["wordlist"]))
    if candidates is not None:
        return _list_candidates(
            search, candidates, best or limit, None if count else chosen, output
        )
    if estimate:
        return show_estimate(search, count, chosen, output)
    writer, path = None, output
    if not count:
        writer = _writer(search, chosen)
        if options["auto_clues"]:
            writer = auto_clues.with_clues(writer, search.puzzle, chosen)
        writer, path = with_numbered_files(writer, output)
    verdict = "no fill" + " from the words that --auto-clues can clue" * options["auto_clues"]
    return deliver(
        search,
        writer,
        path,
        noun="fill",
        why_none=lambda: _why_none(search, verdict, exhaustive=count or every),
        ranked=bool(best or options["polish"] or options["prefer"] is not None),
        stats=stats,
    )


def _writer(search: FillSearch, format: Format[Any]) -> Writer:
    crossword = search.crossword
    if format.suffix == ".puz":
        from formist.puzzles.crossword.files.puz import require_no_bars

        require_no_bars(crossword)  # This refuses them now, rather than after the search.
    if not format.style:
        return finishing.puzzle_writer(search.puzzle, format)
    if format.style == "text":
        return partial(as_entries, crossword, unlisted=search.unlisted)
    writer = marked_writer(crossword, format) if crossword.has_marks else format.chunks
    return with_preferred(search, writer, format)


def _remark_on_typed_words(search: FillSearch, words: list[str] | None, has_list: bool) -> None:
    for fault, entries in ("not in the list", search.unlisted), ("banned", search.banned):
        if named := ", ".join(f"{name} {word}" for name, word in entries.items()):
            say(f"{fault}, but typed in the grid and so kept: {named}")
    # A word for every slot is a list to fill from. Fewer words are more likely a theme.
    if words and (has_list or 2 * len(words) < len(search.crossword.slots)):
        role = "allowed, but need not be used" if has_list else "the whole list to fill from"
        example = quoted(words[0]) if " " in words[0] else words[0]
        say(f"typed words are {role}; to put one in the fill, give --containing {example}")


def _list_candidates(
    search: FillSearch, slot: str, limit: int | None, format: Format[Any] | None, path: str | None
) -> Exit:
    started = monotonic()
    words = dict(islice(search.candidates(slot).items(), limit))
    write_words(words, format, path)
    if not words:
        verdict = f"no candidates for {slot}"
        explained = in_time_left(search, lambda: _why_none(search, verdict), monotonic() - started)
        say(explained or verdict)
    return Exit.FOUND if words else Exit.NONE


def _why_none(search: FillSearch, verdict: str, exhaustive: bool = False) -> str:
    # A count or a full listing often finds no fill. Explaining that must not take much longer
    # than the search did.
    found = quick_obstacles(search) if exhaustive else search.obstacles()
    reasons = [obstacle.reason for obstacle in found]
    if len(reasons) > NAMED_OBSTACLES:
        reasons[NAMED_OBSTACLES:] = [f"and {len(reasons) - NAMED_OBSTACLES} more"]
    vague = "the search finished, and found no small group of slots to blame"
    if required := search.problems and search.problems[0].rules.required:
        words = ", ".join(map(search.problems[0].proxies.decode, required))
        vague = f"the search finished, having tried {words} in every slot that fits"
    return f"{verdict}: {'; '.join(reasons) or vague}"
