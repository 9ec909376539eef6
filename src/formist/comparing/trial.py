"""The results of a comparison."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Setting(NamedTuple):
    """One point of a sweep. Only trials in the same setting are compared."""

    size: str | None = None
    list_length: int | None = None


@dataclass(frozen=True)
class Trial:
    """One strategy's run."""

    strategy: str
    setting: Setting
    prefilter: bool | None  # This is None for word-finds, which have no prefilter.
    node: str  # This describes what the strategy counts as one node.
    status: str  # This is a Status, or "refused".
    note: str = ""  # This says what stopped the strategy, or what it refuses.
    found: int = 0
    nodes: int = 0
    setup_seconds: float = 0
    search_seconds: float = 0
    peak_megabytes: float | None = None
    ratio: float | None = None  # This is its time, divided by that of the fastest to finish.

    @property
    def seconds(self) -> float:
        return self.setup_seconds + self.search_seconds

    @property
    def finished(self) -> bool:
        return self.status in ("finished", "limit")


def by_setting(trials: Sequence[Trial]) -> dict[Setting, list[Trial]]:
    groups: dict[Setting, list[Trial]] = {}
    for trial in trials:
        groups.setdefault(trial.setting, []).append(trial)
    return groups
