"""Runs one strategy once, in a process of its own. Whatever happens there becomes a trial."""

import mmap
import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from struct import Struct
from time import perf_counter
from typing import Any, NamedTuple

from formist.base.errors import FormistError, WrongResult
from formist.base.results import Stats, Status
from formist.comparing.contenders import Contender
from formist.comparing.isolation import isolated, peak_megabytes
from formist.comparing.trial import FAILED, REFUSED, WRONG, Trial
from formist.comparing.workloads import Configuration, Workload
from formist.search.strategies.registry import STRATEGIES
from formist.search.strategies.switches import with_settings

GRACE_SECONDS = 0.4  # A strategy has this long to notice its time limit before it is killed.
LISTED_RESULTS = 3_000_000  # Past this many results, only the counts are compared.
# Listing and checking the results may take a minute, and this many time limits more.
CHECK_SECONDS, CHECK_LIMITS = 60, 20

# A run keeps its results and nodes in a file as it goes, so that they outlive its process.
TALLY = Struct("QQ")

Changes = dict[str, Any]  # These are fields of a trial.


class Measured(NamedTuple):
    trial: Trial
    digest: int | None = None  # This is the same for the same results in any order.


def measured(
    workload: Workload, contender: Contender, trial: Trial, checking: bool, folder: str
) -> Measured:
    """Run a trial that has only its settings yet. If `checking`, a count is also listed."""
    if refused := contender.strategy and workload.refusal(contender.strategy):
        return Measured(replace(trial, status=REFUSED, note=f"does not solve {refused}"))
    config = Configuration(trial.strategy, trial.prefilter, trial.timeout, trial.jobs)
    tally, limit = Path(folder, "tally"), trial.timeout
    tally.write_bytes(bytes(TALLY.size))
    task = partial(_steps, workload.with_seed(trial.seed), contender, config, checking, tally)
    started, changes = perf_counter(), Changes()
    with isolated(task, contender.name) as receive:
        try:
            if not (changes := receive(None)):  # Loading does not count toward the time.
                started = perf_counter()
                changes = receive(limit + GRACE_SECONDS if limit else None)
                changes |= receive(CHECK_SECONDS + CHECK_LIMITS * limit if limit else None)
        except TimeoutError:
            note = f"the time limit of {limit:g} s, and killed before it could report"
            unchecked = {"note": "its results took too long to list, and were not checked"}
            killed = {"status": Status.STOPPED, "note": note, "search_seconds": limit}
            changes |= unchecked if changes else killed
        except EOFError:
            changes = {"search_seconds": perf_counter() - started} | changes
            changes |= _failure(trial.strategy, FormistError("its process died"))
    digest, (found, nodes) = changes.pop("digest", None), TALLY.unpack(tally.read_bytes())
    return Measured(replace(trial, **{"found": found, "nodes": nodes} | changes), digest)


def _steps(
    workload: Workload, contender: Contender, config: Configuration, checking: bool, tally: Path
) -> Iterator[Changes]:
    """Load, run, and check. This is the strategy's own process."""
    try:
        if strategy := contender.strategy:
            strategy.load()
            STRATEGIES[strategy.name] = with_settings(strategy, contender.settings)
        with tally.open("r+b") as file:
            shared = mmap.mmap(file.fileno(), 0)
        yield {}
        outcome = workload.run(config, partial(TALLY.pack_into, shared, 0))
        changes = {"status": outcome.status, "note": outcome.note, "score": outcome.score}
        yield changes | _figures(outcome.stats)
        results = outcome.results
        is_whole = outcome.status is not Status.STOPPED
        if results is None and checking and is_whole and outcome.stats.found <= LISTED_RESULTS:
            results = workload.results(config._replace(timeout=0))
        hashes = (zlib.crc32(repr(result).encode()) ** 2 for result in results or ())
        yield {"digest": None if results is None else sum(hashes)}
    except (Exception, SystemExit) as error:
        yield _failure(contender.name, error)
        yield {}


def _figures(stats: Stats) -> Changes:
    names = "found", "nodes", "setup_seconds", "search_seconds", "cpu_seconds"
    return {name: getattr(stats, name) for name in names} | {"peak_megabytes": peak_megabytes()}


def _failure(name: str, error: BaseException) -> Changes:
    note = str(error) if isinstance(error, FormistError) else f"{type(error).__name__}: {error}"
    if not note.startswith(f"the strategy {name} "):
        note = f"the strategy {name} failed: {note}"
    return {"status": WRONG if isinstance(error, WrongResult) else FAILED, "note": note}
