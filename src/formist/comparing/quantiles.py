"""Medians and quartiles of runs, some of which were stopped before their end."""

from collections.abc import Callable, Iterable
from math import ceil, floor, inf
from typing import NamedTuple

from formist.comparing.trial import Trial

Measure = Callable[[Trial], float]


class Figure(NamedTuple):
    value: float
    is_bound: bool  # It would be larger if the stopped runs had gone on.


def quantile(trials: Iterable[Trial], measure: Measure, share: float = 0.5) -> Figure:
    """Leaving the stopped runs out would flatter a strategy, so they count for what they used."""
    runs = [(measure(trial), trial.finished) for trial in trials]
    used = sorted(value for value, _ in runs)
    at_most = sorted(value if finished else inf for value, finished in runs)
    at = share * (len(runs) - 1)
    low, high = floor(at), ceil(at)
    value = used[low] + (used[high] - used[low]) * (at - low)
    return Figure(value, (used[low], used[high]) != (at_most[low], at_most[high]))


def seconds(trial: Trial) -> float:
    return trial.seconds


def nodes(trial: Trial) -> float:
    return trial.nodes
