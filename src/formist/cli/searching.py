"""Runs a search for a person: writes its results, and says how it ended."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from threading import Event
from typing import Any, TypeVar

from formist import InputError, Search, Status
from formist.base.errors import counted, listed
from formist.base.formats import Format, choose_format
from formist.base.messages import contradiction
from formist.cli.console import (
    Exit,
    percentage,
    progress_bar,
    say,
    say_seed,
    show_stats,
    stopping_on_ctrl_c,
)
from formist.cli.output import destination, to_terminal, write
from formist.puzzles.shared.solution_text import SOLUTION_FORMATS, as_scored_text
from formist.puzzles.shared.solutions import (
    Writer,
    check_how_many,
    describe_largest,
    describe_polishing,
    describe_preferring,
    in_time_left,
    relaxed_wishes,
    replay,
    rude_words_note,
)
from formist.search.running.run import Batch

TERMINAL_LIMIT = 20
NAMED_LEFT_OUT = 40

AnySearch = TypeVar("AnySearch", bound=Search)


def list_solutions(
    start: Callable[..., AnySearch],
    *,
    noun: str,
    why_none: Callable[[AnySearch], str],
    drawings: Iterable[Format[Any]] = (),
    count: bool,
    every: bool,
    estimate: bool,
    format: str | None,
    output: str | None,
    stats: bool,
    timeout: float | None,
    **options: Any,
) -> Exit:
    """Run a command that streams its solutions, as `squares` does.

    The arguments from `count` on are the values of `flags.searching` and of the command's own
    flags. Those that are not about output go to `start`, the library function that makes the
    search. A search of a list, rather than of typed words, shows a terminal only its first few.
    """
    if options["export"] is not None:
        return export(partial(start, timeout=timeout or 0, **options), estimate, format, output)
    best = options["best"]
    if options["missing"] or options["missing_from"]:
        noun, why_none = "near miss", _why_no_near_miss
    check_how_many(count, options["limit"], every, best)
    chosen = choose_format(format, output, [*SOLUTION_FORMATS, *(() if count else drawings)])
    if every and options["sample"] is not None:
        raise InputError(contradiction("all", "sample"))
    unbounded = (
        not (count or every or estimate or options["sample"])
        and best is None
        and options["limit"] is None
    )
    from_list = options["wordlist"] or not options["words"]
    if capped := from_list and unbounded and to_terminal(output):
        options["limit"] = TERMINAL_LIMIT
    search = start(timeout=timeout or 0, **options)
    if estimate:
        return show_estimate(search, count or bool(options["sample"]), chosen, output)
    if options["sample"] and options["seed"] is None and not count:
        say_seed(search.options.sample_seed, "draw this sample")
    outcome = deliver(
        search,
        None if count else _writer(chosen, bool(best)),
        output,
        noun=noun,
        why_none=lambda: why_none(search),
        ranked=bool(best),
        stats=stats,
    )
    if capped and search.status is Status.LIMIT:
        say(f"this stops at {TERMINAL_LIMIT}; for more give --all, -n N, --count or -o FILE")
    return outcome


def export(start: Callable[[], Search], estimate: bool, *output: str | None) -> Exit:
    """`start` makes the search, which writes its model as it is made."""
    if estimate or any(output):
        raise InputError(contradiction("export", "estimate" if estimate else "output"))
    path = start().options.export
    say(f"wrote {path}; to solve it, run minizinc --all-solutions on it")
    return Exit.FOUND


def _why_no_near_miss(search: Search) -> str:
    words = counted(search.stats.words, "word")
    return f"no near misses: the search finished, and there is none in these {words}"


def _writer(format: Format[Any], ranked: bool) -> Writer:
    """Ranked text also shows scores. A drawing is made from the rows of each solution."""
    if format.style:
        return as_scored_text if ranked and format.style == "text" else format.chunks
    return lambda batches: format.chunks(fill.rows for batch in batches for fill in batch.fills())


def with_preferred(search: Search, writer: Writer, format: Format[Any]) -> Writer:
    """The writer, but adding the key `preferred` to the JSON of a search's one fill."""

    def write_json(batches: Iterable[Batch]) -> Iterator[str]:
        import json

        text = "".join(map(str, writer(batches)))
        if preferring := search.preferring:
            start, _, end = text.rpartition("}")
            text = f'{start}, "preferred": {json.dumps(preferring.used, ensure_ascii=False)}}}{end}'
        yield text

    is_json = format.style in ("json", "document")
    return write_json if is_json and search.options.prefer is not None else writer


def show_estimate(search: Search, counting: bool, format: Format[Any], path: str | None) -> Exit:
    from formist.puzzles.shared.estimates import estimate_report

    as_json = format.style in ("json", "document")
    threads, cores = search.options.threads, search.options.cores
    text = estimate_report(search.estimate(count=counting), threads, cores, as_json)
    if threads > cores:
        say(f"this plans for {threads} cores like this machine's, which has only {cores}")
    if path is not None:
        say(f"{path} is kept for the results: the estimate is not written there")
    write(sys.stdout.buffer, [text])
    return Exit.FOUND


def deliver(
    search: Search,
    writer: Writer | None,
    path: str | None,
    *,
    noun: str,
    why_none: Callable[[], str],
    ranked: bool,
    stats: bool,
) -> Exit:
    """Run the search, write its solutions with `writer`, and say how it ended.

    If there is no writer, only the number of solutions is written.
    """
    to_file, checkpoint = path not in (None, "-"), search.options.checkpoint
    if to_file and checkpoint and os.path.realpath(checkpoint) == os.path.realpath(str(path)):
        raise InputError("-o and --checkpoint name the same file")
    for name, earlier in search.earlier_lists.items():
        say(f"{checkpoint} began before the list {name} changed, so it goes on with {earlier}")
    if search.options.scheduler is not None:
        os.environ.setdefault("DASK_LOGGING__DISTRIBUTED", "critical")  # Formist reports errors.
    # Ctrl-C ends a stream at once: it has nothing left to write, and its reader may be blocking it.
    streaming = bool(writer) and not (to_file or ranked or search.holds_results_back)
    with (
        search,
        _saying_how_far(search),
        nullcontext(Event()) if streaming else stopping_on_ctrl_c(search.stop) as ctrl_c,
    ):
        if to_file and checkpoint:
            _write_when_complete(search, writer, path, ranked)
        else:
            with destination(path) as file:
                write(file, _chunks(search, writer, ranked, not (streaming and to_terminal(path))))
    if stats:
        show_stats(search.stats, search.status)
    if search.largest and (search.largest.size or search.largest.unfinished):
        say(describe_largest(search.largest, noun))
    for message in relaxed_wishes(search, noun):
        say(message)
    if preferring := search.preferring:
        say("stopped by Ctrl-C; " * ctrl_c.is_set() + describe_preferring(preferring, noun))
        if preferring.left_out:
            say(f"left out: {listed(preferring.left_out, NAMED_LEFT_OUT)}")
    if polishing := search.polishing:
        say("stopped by Ctrl-C; " * ctrl_c.is_set() + describe_polishing(polishing))
    if preferring or polishing:
        return Exit.INTERRUPTED if ctrl_c.is_set() else Exit.FOUND
    if search.status is Status.STOPPED:
        return _say_stopped(search, ctrl_c.is_set(), noun, counting=not writer)
    if not search.stats.found:
        plainly = f"no {noun}: the search finished, but no time was left to find out why"
        say((in_time_left(search, why_none) or plainly) + rude_words_note(search))
        return Exit.NONE
    return Exit.FOUND


def _say_stopped(search: Search, ctrl_c: bool, noun: str, counting: bool) -> Exit:
    checkpoint, options = search.options.checkpoint, search.options
    advice = "; the same command carries on from the checkpoint" if checkpoint else ""
    if search.score_proved:
        scores = "the score is" if options.best == 1 else "the scores are"
        outcome = f"{scores} proved best, and only the order of ties is open"
        if not (ctrl_c or checkpoint):
            say(f"{outcome}; --timeout 0 goes on to find the first in alphabetical order")
            return Exit.FOUND
    else:
        outcome = _partial(search.stats.found, noun, counting, bool(options.best))
        if options.sample and not search.stats.found:
            outcome = f"a fair sample needs every {noun} to be counted first"
        outcome += _how_far(search)
    say(f"stopped by {'Ctrl-C' if ctrl_c else search.stop_reason}; {outcome}{advice}")
    return Exit.INTERRUPTED if ctrl_c else Exit.STOPPED


def _how_far(search: Search) -> str:
    from formist.puzzles.shared.estimates import duration

    if (left := search.seconds_left) is None or search.progress == 1:
        return ""
    return f"; it was {percentage(search.progress)} done, with about {duration(left)} left"


@contextmanager
def _saying_how_far(search: Search) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        if how_far := _how_far(search):
            say("stopped by Ctrl-C" + how_far)
        raise


def _chunks(
    search: Search, writer: Writer | None, ranked: bool, bar: bool
) -> Iterator[str | bytes]:
    def state() -> tuple[float, str]:
        from formist.puzzles.shared.estimates import duration

        if polishing := search.polishing:
            return polishing.progress, describe_polishing(polishing)
        if preferring := search.preferring:
            return preferring.progress, describe_preferring(preferring, "best")
        left = search.seconds_left
        note = "" if left is None else f", about {duration(left)} left"
        if search.score_proved:
            return search.progress, "the score is proved best; putting ties in order"
        return search.progress, f"{search.stats.found:,} found{note}"

    with progress_bar(state, wanted=bar):
        if writer and not ranked:
            yield from writer(search.batches())
            return
        last = writer(list(search.batches())) if writer else [f"{search.count()}\n"]
    yield from last


def _write_when_complete(
    search: Search, writer: Writer | None, path: str | None, ranked: bool
) -> None:
    """Write the file from the checkpoint when the search ends, so a kill leaves no half of it."""
    with destination(path):
        pass  # This refuses a bad path now, rather than after a search of days.

    def discard(batches: Iterable[Batch]) -> Iterable[str]:
        deque(batches, maxlen=0)
        return ()

    chunks: Iterable[str | bytes] = list(_chunks(search, writer and discard, ranked, True))
    if search.status is Status.STOPPED:
        return
    with destination(path) as file:
        if writer:
            # From here Ctrl-C abandons the file, so that it is written whole or not at all.
            signal.signal(signal.SIGINT, signal.default_int_handler)
            chunks = writer(replay(search).batches())
        write(file, chunks)


def _partial(found: int, noun: str, counting: bool, ranked: bool) -> str:
    if counting:
        return "the count is partial"
    if not found:
        return f"no {noun} was found by then, but one may exist"
    if ranked:
        return "the result is partial: these are the best found by then"
    return f"the list is partial: {counted(found, noun)} found by then"
