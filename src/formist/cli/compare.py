"""`formist compare`"""

import os
import re
import sys
from collections.abc import Iterable
from dataclasses import fields
from inspect import signature
from typing import Any

import click

import formist
from formist import Comparison, InputError
from formist.base import limits
from formist.base.errors import quoted
from formist.base.extras import require_extra
from formist.base.formats import choose_format
from formist.cli import fill, find, flags, solve, squares
from formist.cli.console import Exit, say
from formist.cli.output import destination, write
from formist.comparing.chart import CHART_SUFFIXES, PLOTS, Plot
from formist.comparing.contenders import varied_values
from formist.comparing.experiment import Experiment, Plan
from formist.comparing.formats import comparison_formats
from formist.comparing.trial import FAILED, WRONG
from formist.puzzles.shared.solutions import check_how_many
from formist.wordlists.reading.typed import pasted_words
from formist.wordlists.sources import looks_like_file


def _series(_context: object, _parameter: object, texts: Iterable[str]) -> list[str]:
    """Read a series of values, written as `3,4,5` or as `3-5`."""
    items: list[str] = []
    for text in texts:
        before = len(items)
        for part in text.replace(",", " ").split():
            span = re.fullmatch(r"([0-9]{1,18})-([0-9]{1,18})", part)
            values = range(int(span[1]), int(span[2]) + 1) if span else [part]
            limits.require_few_runs(len(items) + len(values))
            items += map(str, values)
        if len(items) == before:
            raise click.BadParameter("it names no value")
    return items


def _numbers(context: object, parameter: object, texts: Iterable[str]) -> list[int]:
    items = _series(context, parameter, texts)
    for item in items:
        if not re.fullmatch(r"-?[0-9]{1,30}", item):
            raise click.BadParameter(f"{quoted(item)} is not a whole number")
    return list(map(int, items))


def _series_flag(*names: str, metavar: str, help: str, read: Any = _numbers) -> flags.Flag:
    return click.option(*names, multiple=True, metavar=metavar, callback=read, help=help)


def _files(context: click.Context, _parameter: object, arguments: tuple[str, ...]) -> object:
    """The first argument is a file. Of the rest, any that is no file is a typed word."""
    files = [
        text
        for at, text in enumerate(arguments)
        if not at or looks_like_file(text) or os.path.isfile(text) or "*" in text  # noqa: PTH113
    ]
    typed = [word for text in arguments if text not in files for word in pasted_words(text)]
    context.params["words"] = typed or None
    return tuple(files)


def _instances(kind: str) -> flags.Flag:
    metavar = f"{kind}... [WORD]..."
    return click.argument("instances", nargs=-1, required=True, metavar=metavar, callback=_files)


common_flags = flags.together(
    click.option("--strategy", multiple=True, metavar="NAME", help="Repeatable [all that apply]."),
    click.option("--repeat", default=1, metavar="N", help="Run each N times, in turns [1]."),
    click.option(
        "--timeout", default=5.0, type=flags.seconds, metavar="TIME", help="For each run [5]."
    ),
    _series_flag("--list-lengths", metavar="N,N", help="Sweep over samples."),
    click.option("--plot", type=click.Choice(PLOTS), help="What a chart from -o shows [time]."),
    flags.output,
)
sizes = _series_flag("--sizes", metavar="K,K|K-K", help="Sweep over sizes.", read=_series)
search_flags = flags.together(
    flags.count,
    flags.every,
    flags.limit,
    flags.best,
    click.option(
        "--vary",
        multiple=True,
        metavar="SWITCH=A,B",
        callback=lambda _context, _parameter, texts: varied_values(texts),
        help="Run every combination of these values. Repeatable.",
    ),
    _series_flag("--seeds", "--seed", metavar="N,N|N-N", help="Run once in each of these orders."),
    click.option("-j", "--jobs", default=1, metavar="N", help="Threads [1]."),
    click.option(
        "--prefilter",
        type=click.Choice(["on", "off", "both"]),
        default="on",
        callback=lambda _context, _parameter, mode: {"on": True, "off": False}.get(mode, mode),
        help="Drop words that no crossing can match [on].",
    ),
)


@click.group(short_help="Compare strategies on equal terms.")
def compare() -> None:
    """Run strategies on one problem or on many, each run under its own time limit.

    \b
    Examples:
      formist compare squares -s 5 --min-score 50
      formist compare squares -s 4 --strategy textbook --vary propagation=none,forward,arc
      formist compare squares -s 4 --list-lengths 200,400,800 -o chart.svg
      formist compare fill grids/*.txt --repeat 5 --seeds 1-10 -o runs.csv
      formist compare fill grids/*.txt --plot cactus -o cactus.svg
      formist compare find puzzle.txt -w english
    """


@compare.command("squares")
@flags.together(flags.typed_words, squares.problem_flags, search_flags, sizes, common_flags)
def compare_squares(count: bool, every: bool, **options: Any) -> Exit:
    """Compare the strategies on word squares. They count them all, unless told otherwise."""
    check_how_many(count, options["limit"], every, options["best"])
    return _report("squares", **options)


@compare.command("solve")
@flags.together(_instances("SHAPE"), solve.problem_flags, search_flags, common_flags)
def compare_solve(count: bool, every: bool, **options: Any) -> Exit:
    """Compare the strategies on shapes. They count all solutions, unless told otherwise."""
    check_how_many(count, options["limit"], every, options["best"])
    return _report("solve", **options)


@compare.command("fill")
@flags.together(_instances("GRID"), fill.problem_flags, search_flags, common_flags)
def compare_fill(count: bool, every: bool, **options: Any) -> Exit:
    """Compare the strategies on crosswords: one fill, or all with --count."""
    return _report("fill", all=(count and options["limit"] is None) or every, **options)


@compare.command("find")
@flags.together(_instances("PUZZLE"), find.problem_flags, flags.count, sizes, common_flags)
def compare_find(count: bool, **options: Any) -> Exit:
    """Compare the strategies on word-find puzzles."""
    return _report("find", **options)


def _report(
    command: str, format: str | None, output: str | None, plot: Plot | None, **options: Any
) -> Exit:
    chosen = choose_format(format, output, comparison_formats(plot or "time"))
    if chosen.suffix in CHART_SUFFIXES:
        require_extra("plot", "a chart")
    elif plot:
        raise InputError(f"--plot is for a chart: give -o with {', '.join(CHART_SUFFIXES)}")
    defaults = signature(formist.compare).parameters
    plan = Plan(*(options.pop(field.name, defaults[field.name].default) for field in fields(Plan)))
    experiment, code = Experiment(command, (), options, plan), Exit.FOUND
    with destination(output) as file:
        try:
            experiment.run(_show_progress)
        except KeyboardInterrupt:
            if not experiment.trials:
                raise
            code = Exit.INTERRUPTED
        finally:
            _show_progress(0, 0)
        trials = Comparison(experiment.trials)
        write(file, chosen.chunks(trials))
    if not chosen.style:
        click.echo(str(trials), nl=False)
    faults = dict.fromkeys(trial.note for trial in trials if trial.status in (FAILED, WRONG))
    for note in faults:
        say(note)
    if code is Exit.INTERRUPTED:
        say("stopped by Ctrl-C; these are the runs that had ended by then")
    return code or (Exit.FAILED if faults else Exit.FOUND)


def _show_progress(done: int, total: int) -> None:
    """This comes between the runs, since a thread that drew a bar would disturb their times."""
    if sys.stderr.isatty():
        text = f"{done:,} of {total:,} runs" * bool(total)
        print(f"\r{text:30}\r", end="", file=sys.stderr, flush=True)
