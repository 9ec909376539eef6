"""Requires the runs on one instance to give the same answer."""

from collections.abc import Sequence
from dataclasses import replace

from formist.base.results import GAVE_UP, Status
from formist.comparing.measuring import Measured
from formist.comparing.trial import WRONG, Trial
from formist.search.strategies.registry import BUILT_IN


def judged(runs: Sequence[Measured], limited: bool) -> list[Trial]:
    """The trials, with any that disagree marked. If `limited`, each may find other results."""
    finished = [run for run in runs if run.trial.finished]
    if not finished:
        return [run.trial for run in runs]
    if limited:
        most = max((run.trial for run in runs if run.trial.is_measured), key=lambda x: x.found)
        return [_judged_few(run.trial, most) for run in runs]
    standard = min(finished, key=lambda x: (x.trial.strategy not in BUILT_IN, x.digest is None))
    return [_judged_all(run, standard) for run in runs]


def _judged_few(trial: Trial, most: Trial) -> Trial:
    if not trial.finished or trial.found >= most.found:
        return trial
    if trial.strategy not in BUILT_IN:
        return replace(trial, status=Status.STOPPED, note=GAVE_UP)
    return _wrong(trial, most, f"{most.found:,} results against {trial.found:,}")


def _judged_all(run: Measured, standard: Measured) -> Trial:
    (trial, digest), (right, right_digest) = run, standard
    too_few = trial.finished and trial.found < right.found
    if trial.is_measured and (too_few or trial.found > right.found):
        return _wrong(trial, right, f"{right.found:,} results against {trial.found:,}")
    if trial.finished and None not in (digest, right_digest) and digest != right_digest:
        return _wrong(trial, right, "as many results, but not the same ones")
    return trial


def _wrong(trial: Trial, right: Trial, how: str) -> Trial:
    note = f"the strategies DISAGREE: {right.label} and {trial.label} found {how}"
    return replace(trial, status=WRONG, note=note)
