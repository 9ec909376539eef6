"""Runs each strategy in turn, and holds those that finish to the same answer."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from formist.comparing.contests import Contest, Entry, Outcome
from formist.comparing.isolation import isolated, peak_megabytes
from formist.comparing.trial import Setting, Trial
from formist.errors import FormistError
from formist.result import Status

GRACE_SECONDS = 1.5  # A strategy has this long to notice its time limit before it is killed.
LISTED_RESULTS = 3_000_000  # Past this many results, only the counts are compared.

Result = TypeVar("Result")


def hold(contest: Contest, setting: Setting, entries: Sequence[Entry]) -> list[Trial]:
    """Run the contest once for each contestant. Raise if those that finish do not agree."""
    trials = [_trial(contest, setting, entry) for entry in entries]
    _require_agreement(contest, list(zip(entries, trials)))
    fastest = min((trial.seconds for trial in trials if trial.finished), default=0)
    return [
        replace(trial, ratio=trial.seconds / fastest) if fastest and trial.seconds else trial
        for trial in trials
    ]


def _apart(entry: Entry, task: Callable[[], Result], seconds: float | None) -> Result | None:
    try:
        return isolated(task, seconds)
    except FormistError as error:
        raise FormistError(f"the strategy {entry.strategy} failed: {error}") from None


def _measure(contest: Contest, entry: Entry) -> tuple[Outcome, float | None]:
    return contest.run(entry), peak_megabytes()


def _trial(contest: Contest, setting: Setting, entry: Entry) -> Trial:
    trial = partial(
        Trial, entry.strategy, setting, entry.prefilter, contest.nodes()[entry.strategy]
    )
    if refused := contest.refusal(entry.strategy):
        return trial("refused", f"does not solve {refused}")
    patience = entry.timeout + GRACE_SECONDS if entry.timeout else None
    measured = _apart(entry, partial(_measure, contest, entry), patience)
    if measured is None:
        note = f"the time limit of {entry.timeout:g} s, and killed before it could report"
        return trial(Status.STOPPED, note, search_seconds=entry.timeout)
    (status, note, stats), peak = measured
    return trial(
        status, note, stats.found, stats.nodes, stats.setup_seconds, stats.search_seconds, peak
    )


def _digest(contest: Contest, entry: Entry) -> int:
    """A hash that is the same for the same results in any order."""
    return sum(zlib.crc32(repr(result).encode()) ** 2 for result in contest.results(entry))


def _require_agreement(contest: Contest, runs: Sequence[tuple[Entry, Trial]]) -> None:
    finished = [(entry, trial) for entry, trial in runs if trial.finished]
    if not finished:
        return
    first = finished[0][1]
    for _, trial in runs:
        if trial.found > first.found or (trial.finished and trial.found != first.found):
            raise _disagreement(first, trial, f"{first.found:,} results against {trial.found:,}")
    if first.found > LISTED_RESULTS:
        return
    digests = [
        _apart(entry, partial(_digest, contest, entry._replace(timeout=0)), None)
        for entry, _ in finished
    ]
    for digest, (_, trial) in zip(digests, finished):
        if digest != digests[0] and not contest.limited:
            raise _disagreement(first, trial, "as many results, but not the same ones")


def _disagreement(first: Trial, second: Trial, how: str) -> FormistError:
    def name(trial: Trial) -> str:
        return trial.strategy + " without the prefilter" * (trial.prefilter is False)

    return FormistError(f"the strategies DISAGREE: {name(first)} and {name(second)} found {how}")
