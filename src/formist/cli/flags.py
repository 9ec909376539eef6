"""Flags that several commands share. Each is named as the library's keyword argument is."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, TypeVar

import click

from formist.base.errors import quoted
from formist.cli.inputs import with_checked_inputs
from formist.wordlists.reading.typed import pasted_words

Command = TypeVar("Command", bound=Callable[..., Any])
Flag = Callable[[Any], Any]
UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86_400}


def together(*flags: Flag) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for flag in reversed(flags):
            command = flag(command)
        return command

    return apply


def flag(*names: str, help: str) -> Flag:
    return click.option(*names, is_flag=True, help=help)


def number(*names: str, help: str, metavar: str = "N") -> Flag:
    return click.option(*names, type=int, metavar=metavar, help=help)


def seconds(text: str | float) -> float:
    """A time such as 90, 5m or 1h30m."""
    if not re.fullmatch(r"(?i)(\d+(\.\d+)?\s*[smhd]\s*)+", str(text)):
        with suppress(ValueError):
            return float(text)
        raise ValueError(f"{quoted(str(text))} is not a time, such as 90, 30s, 5m, 8h or 2d")
    parts = re.findall(r"([\d.]+)\s*([smhd])", str(text).lower())
    return sum(float(number) * UNITS[unit] for number, unit in parts)


def _typed(_context: object, _parameter: object, arguments: Iterable[str]) -> list[str] | None:
    return [word for argument in arguments for word in pasted_words(argument)] or None


typed_words = click.argument("words", nargs=-1, metavar="[WORD]...", callback=_typed)

encoding = click.option(
    "--encoding", default="utf-8", metavar="NAME", help="Of every text file [utf-8]."
)
language = click.option(
    "--language", metavar="CODE", help="Follow this language's rules, as in es or tr."
)


def list_filters(min_score: float | None = 0) -> Flag:
    return together(
        click.option(
            "--min-score",
            type=float,
            default=min_score,
            metavar="N",
            help="Leave out lower-scored entries.",
        ),
        click.option(
            "--ban", multiple=True, metavar="WORD", help="Leave this word out. Repeatable."
        ),
        click.option(
            "--ban-list",
            multiple=True,
            metavar="FILE",
            help="Leave this list's words out. Repeatable.",
        ),
        flag("--plain-words", help="Keep only entries in lower-case letters: no names or phrases."),
        encoding,
        flag("--fold-accents", help="Read an accented letter as the plain one."),
        language,
        click.option(
            "--columns", metavar="ROLES", help="Each column's role, as in skip,word,clue,score."
        ),
        click.option(
            "--header/--no-header", default=None, help="Whether the first row names the columns."
        ),
        click.option(
            "--scores", metavar="LIST", help="Score the words by this list, or by `frequency`."
        ),
    )


word_lists = together(
    click.option(
        "-w",
        "--wordlist",
        multiple=True,
        metavar="LIST",
        help="A file, a list's name, or - for standard input. Repeatable.",
    ),
    list_filters(),
)


output = together(
    click.option(
        "-f",
        "--format",
        type=click.Choice(["text", "lines", "json"]),
        help="For people, a result a line, or JSON Lines.",
    ),
    click.option("-o", "--output", metavar="FILE", help="Write here; the suffix sets the format."),
    with_checked_inputs,
)

font = click.option("--font", metavar="FILE", help="A TrueType font for a PDF [DejaVu Sans].")


paper = click.option(
    "--paper",
    default="a4",
    metavar="SIZE",
    help="a4, letter, or a size such as 6x9in or 148x210mm [a4].",
)
large_print = flag("--large-print", help="All type is 18 points or more.")
no_key = flag("--no-key", help="Leave the answers out.")
count = flag("--count", help="Print only how many there are.")
allow_rude = flag("--allow-rude", help="Let a few results have the list's rude words.")
allow_repeats = flag("--allow-repeats", help="Let a word be used twice.")
containing = click.option(
    "--containing", multiple=True, metavar="WORD", help="In any slot. Repeatable."
)
no_dupes = flag("--no-dupes", help="No two entries share a stem, or a phrase's word.")
entry_rules = together(
    no_dupes,
    number("--max-shared-substring", help="No two entries share more letters in a row."),
    allow_repeats,
)
near_misses = together(
    number("--missing", help="Near misses, in which N of the words are no word."),
    click.option("--missing-from", metavar="LIST", help="Those N come from this looser list."),
)
seed = number("--seed", help="Search in another order.")
jobs = number("-j", "--jobs", help="Threads [all cores].")

every = flag("--all", "every", help="Give every result.")
limit = number("-n", "--limit", help="Stop after N results.")
best = number("--best", help="The N with the highest mean score.")
sample = number("--sample", help="N different ones, each equally likely.")
how_many = together(count, limit, every, best)

stats = flag("--stats", help="Show statistics on standard error.")
strategy = together(
    click.option(
        "--strategy",
        default="auto",
        metavar="NAME",
        help="How to search, or FILE.py:FUNCTION [auto].",
    ),
    stats,
)


long_search = together(
    flag("--estimate", help="Predict the nodes, results and time, and do not search."),
    click.option("--checkpoint", metavar="FILE", help="Keep progress here, and carry on from it."),
    click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
)


polish = click.option(
    "--polish", type=seconds, metavar="TIME", help="Raise the weakest entry, then the mean."
)
prefer = click.option(
    "--prefer",
    metavar="LIST",
    help="Add these words, and fit in as many letters of them as possible.",
)
symmetry = click.option(
    "--symmetry",
    type=click.Choice(["half-turn", "mirror", "none"], case_sensitive=False),
    default="half-turn",
    help="Of the blocks; mirror is left-right [half-turn].",
)
varied = flag("--varied", help="With -n, try harder to share few words.")


def timeout(default: str) -> Flag:
    meaning = f"Stop early, as in 90, 5m or 8h; 0 is no limit [{default}]."
    return click.option("--timeout", type=seconds, metavar="TIME", help=meaning)


def searching(*page_flags: Flag, default_timeout: str = "0") -> Flag:
    """The flags of a command that runs a search. `page_flags` are those for its drawings."""
    return together(
        how_many,
        allow_rude,
        seed,
        output,
        *page_flags,
        strategy,
        timeout(default_timeout),
        jobs,
        long_search,
        click.option("--export", metavar="FILE.mzn", help="Write a MiniZinc model; do not search."),
    )
