"""The record of one run."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from formist.base.errors import counted

Key = TypeVar("Key", bound=Hashable)

# A trial's status is a `Status`, or one of these.
REFUSED, FAILED, WRONG = "refused", "failed", "wrong"


@dataclass(frozen=True)
class Trial:
    """One strategy's run on one instance."""

    strategy: str
    prefilter: bool | None  # This is None for word-finds, which have no prefilter.
    node: str  # This describes what the strategy counts as one node.
    status: str = REFUSED
    note: str = ""  # This says what stopped the strategy, what it refuses, or what went wrong.
    found: int = 0
    nodes: int = 0
    setup_seconds: float = 0
    search_seconds: float = 0
    peak_megabytes: float | None = None
    ratio: float | None = None  # This is its time, divided by that of the fastest in its round.
    size: str | None = None
    list_length: int | None = None
    settings: Mapping[str, object] = field(default_factory=dict, hash=False)
    instance: str | None = None  # This is the file of the grid or the shape.
    seed: int | None = None
    cpu_seconds: float = 0
    score: float | None = None  # With `best`, this is the mean score of the first result.
    repeat: int = 1
    timeout: float = 0
    jobs: int = 1
    command: str = ""  # This runs the trial again, if a command can.

    @property
    def seconds(self) -> float:
        return self.setup_seconds + self.search_seconds

    @property
    def finished(self) -> bool:
        return self.status in ("finished", "limit")

    @property
    def is_measured(self) -> bool:
        """Whether its figures say anything of the strategy's speed."""
        return self.status not in (REFUSED, FAILED, WRONG)

    @property
    def label(self) -> str:
        """The strategy and all that sets this run of it apart, as in `textbook, order=fewest`."""
        settings = (f"{name}={value}" for name, value in self.settings.items())
        return ", ".join([self.strategy, *settings, *["no prefilter"] * (self.prefilter is False)])

    @property
    def sweep(self) -> str:
        """Its point in a sweep, as in `size 5, 200 words`."""
        parts = [f"size {self.size}"] * bool(self.size)
        return ", ".join(parts + [counted(self.list_length or 0, "word")] * bool(self.list_length))


def grouped(trials: Iterable[Trial], key: Callable[[Trial], Key]) -> dict[Key, list[Trial]]:
    groups: dict[Key, list[Trial]] = {}
    for trial in trials:
        groups.setdefault(key(trial), []).append(trial)
    return groups


def by_label(trials: Iterable[Trial]) -> dict[str, list[Trial]]:
    return grouped(trials, lambda trial: trial.label)


def by_sweep(trials: Iterable[Trial]) -> dict[str, list[Trial]]:
    return grouped(trials, lambda trial: trial.sweep)
