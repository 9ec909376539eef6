"""Runs a search for a person: writes its results, and says how it ended."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from threading import Event

from formist.cli.console import Exit, progress_bar, say, show_stats, stopping_on_ctrl_c
from formist.cli.output import destination, to_terminal, write
from formist.errors import InputError, counted
from formist.result import Status
from formist.search.run import Batch, Search

Writer = Callable[[Iterable[Batch]], Iterable[str | bytes]]


def check_how_many(count: bool, limit: int | None, every: bool, best: int | None) -> None:
    if every and (limit is not None or best is not None):
        other = "--limit" if best is None else "--best"
        raise InputError(f"--all and {other} contradict each other")
    if count and best is not None:
        raise InputError("--best and --count contradict each other")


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
    """With no writer, count."""
    # A stream has nothing to finish after Ctrl-C, and may be blocked on its reader.
    streaming = writer is not None and path in (None, "-") and not ranked

    def state() -> tuple[float, str]:
        return search.progress, f"{search.stats.found:,} found"

    def chunks() -> Iterator[str | bytes]:
        with progress_bar(state, wanted=not (streaming and to_terminal(path))):
            if streaming or (writer and not ranked):
                yield from writer(search._in_batches())  # type: ignore[misc]
                return
            last = writer(list(search._in_batches())) if writer else [f"{search.count()}\n"]
        yield from last

    catching = nullcontext(Event()) if streaming else stopping_on_ctrl_c(search.stop)
    with destination(path) as file, search, catching as ctrl_c:
        write(file, chunks())
    if stats:
        show_stats(search.stats, search.status)
    if search.status is Status.STOPPED:
        reason = "Ctrl-C" if ctrl_c.is_set() else search.stop_reason
        say(f"stopped by {reason}; {_partial(search.stats.found, noun, not writer, ranked)}")
        return Exit.INTERRUPTED if ctrl_c.is_set() else Exit.STOPPED
    if not search.stats.found:
        say(why_none())
        return Exit.NONE
    return Exit.FOUND


def _partial(found: int, noun: str, counting: bool, ranked: bool) -> str:
    if counting:
        return "the count is partial"
    if not found:
        return f"no {noun} was found by then, but one may exist"
    if ranked:
        return "the result is partial: these are the best found by then"
    return f"the list is partial: {counted(found, noun)} found by then"
