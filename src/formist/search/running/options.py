"""How a search is to be run, as opposed to what it is for."""

import math
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self, TypedDict

from formist.base import limits
from formist.base.effort import Effort
from formist.base.errors import InputError
from formist.base.keywords import picked
from formist.base.messages import contradiction, option
from formist.search.strategies import registry

if TYPE_CHECKING:
    from formist.base.tracing import Step
    from formist.problem.wishes import Wishes

TIE_SECONDS = 5
TIE_SHARE = 0.1
CONTRADICTIONS = {
    "polish": ("best", "checkpoint", "scheduler"),
    "varied": ("best", "checkpoint", "scheduler", "sample"),
    "sample": ("limit", "best", "checkpoint", "scheduler"),
    "largest": ("checkpoint", "scheduler", "trace"),
    "export": ("polish", "varied", "sample", "largest", "checkpoint", "scheduler", "trace"),
}


class RunKeywords(TypedDict, total=False):
    """The keywords of every function that lists solutions. Each is the flag of that name."""

    limit: int | None
    best: int | None
    strategy: registry.StrategySource
    prefilter: bool
    jobs: int | None
    checkpoint: str | os.PathLike[str] | None
    scheduler: object
    allow_rude: bool
    export: str | os.PathLike[str] | None


@dataclass(frozen=True, eq=False, repr=False)
class Options:
    """How a search is run, as opposed to what it looks for."""

    strategy: str = registry.AUTO
    limit: int | None = None
    best: int | None = None
    timeout: float = 0
    jobs: int | None = None
    prefilter: bool = True
    checkpoint: str | os.PathLike[str] | None = None
    scheduler: object = None  # This is an address or a Dask client.
    alphabetical: bool = False
    good_words_first: bool = False  # A first result should use high-scoring words, as a fill does.
    spent: float = 0  # Reading the inputs took this many seconds of the time limit.
    trace: "Callable[[Step], object] | None" = None
    polish: float | None = None  # The first fill is improved for this many seconds.
    prefer: tuple[str, ...] | None = None  # The fill is to have as much of these words as it can.
    varied: bool = False
    sample: int | None = None
    sample_seed: int = 0
    largest: bool = False  # Only the largest of the problems that has a solution is searched.
    allow_rude: bool = False
    export: str | os.PathLike[str] | None = None  # A MiniZinc model is written here.
    packed_words: Callable[[], Iterable[bytes]] | None = None  # A new checkpoint stores these.
    wishes: "Wishes | None" = None  # Only a search that `wants_few` is given these.

    def __post_init__(self) -> None:
        registry.require_known(self.strategy)
        limits.require_range(option("limit"), self.limit, 1)
        limits.require_range(option("best"), self.best, 1, limits.BEST)
        limits.require_range(option("jobs"), self.jobs, 1, limits.JOBS)
        limits.require_seconds(option("timeout"), self.timeout)
        if self.best and self.limit:
            raise InputError(
                contradiction("best", "limit") + ": " + option("best") + " N gives N results"
            )
        if not isinstance(seconds := self.polish or 0, int | float) or not 0 <= seconds < math.inf:
            raise InputError(option("polish") + f" must be a number of seconds, not {seconds!r}")
        limits.require_range(option("sample"), self.sample, 1, limits.BEST)
        for name in filter(self.__getattribute__, CONTRADICTIONS):
            for other in filter(self.__getattribute__, CONTRADICTIONS[name]):
                raise InputError(contradiction(name, other))

    @classmethod
    def among(cls, keywords: Mapping[str, object], **more: Any) -> Self:
        """The options that a caller's keywords give. A strategy in a file is loaded."""
        asked = picked(RunKeywords, keywords)
        asked["strategy"] = registry.loaded(asked.get("strategy", registry.AUTO))
        return cls(**asked, **more)

    def traced(self, trace: "Callable[[Step], object] | None") -> Self:
        """The same options with a trace, and with a strategy that can give one."""
        if trace is None:
            return self
        if not callable(trace):
            raise InputError(option("trace", "trace=") + " takes a function, such as print")
        strategy = "backtrack" if self.strategy == registry.AUTO else self.strategy
        if not registry.STRATEGIES[strategy].traced:
            raise InputError(
                option("trace") + f" follows backtrack, queue or textbook, not {strategy}"
            )
        # The prefilter would remove dead ends before the trace could show them.
        return replace(self, strategy=strategy, trace=trace, prefilter=False)

    def after(self, reading: Effort) -> Self:
        return replace(self, spent=reading.seconds_spent)

    @property
    def tie_seconds(self) -> float:
        """How long a search may spend on the order of ties, once its best scores are proved.

        A crossword has countless ties and its maker wants any of them, so a fill with a time limit
        does not use it all up on them.
        """
        if self.good_words_first and self.timeout and self.checkpoint is None:
            return max(TIE_SECONDS, TIE_SHARE * self.timeout)
        return math.inf

    @property
    def wants_few(self) -> bool:
        """Whether it is for a few good results. Any other search takes the list as given."""
        exhaustive = self.best or self.checkpoint is not None or self.strategy != registry.AUTO
        return bool(self.limit) and not exhaustive and self.export is None

    @property
    def divided(self) -> bool:
        """Whether the search must go unit by unit, so that units can be saved or sent away."""
        return self.checkpoint is not None or self.scheduler is not None

    @property
    def threads(self) -> int:
        return self.jobs or core_count()

    @property
    def cores(self) -> int:
        """How many of its threads can run at once."""
        return min(self.threads, core_count())


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
