"""What a search gives back."""

from dataclasses import dataclass
from enum import StrEnum
from math import isqrt
from typing import NamedTuple


class Status(StrEnum):
    """How far a search has come."""

    RUNNING = "running"  # The search has not yet been read to its end.
    FINISHED = "finished"  # Every result has been given. If there was none, none exists.
    LIMIT = "limit"  # As many results as were asked for have been given.
    STOPPED = "stopped"  # The search ended early, so more results may exist.


class StopReason(StrEnum):
    """Why a search ended early. Each value completes the sentence "It was stopped by ..."."""

    TIME_LIMIT = "the time limit"
    REQUEST = "request"  # Someone called `stop` or `close`.
    READER = "its reader"  # The caller stopped reading the results.
    ERROR = "an error"
    STRATEGY = "the strategy"  # It gave up, as `queue` does at its memory limit.
    TIES = "the time allowed for ties"  # The best scores are proved, but not the order of ties.


GAVE_UP = "the strategy, which gave up though there are more results"


@dataclass
class Stats:
    """What a search has done so far."""

    strategy: str = ""
    words: int = 0  # How many words the slots could choose from at the start.
    kept: int = 0  # How many of those words the prefilter kept.
    nodes: int = 0
    found: int = 0
    setup_seconds: float = 0.0
    search_seconds: float = 0.0
    vectors: str = ""  # The kernel's path, such as "NEON, 128 bits". Plain strategies have none.
    cpu_seconds: float = 0.0  # The whole process used this much processor time meanwhile.


class Polishing(NamedTuple):
    """How far the polishing of a fill has come."""

    # This is the lowest score of an entry that the search chose. It is None if all score alike.
    floor: float | None
    mean: float
    floor_proved: bool  # No fill has a higher floor.
    mean_proved: bool  # No fill with this floor has a higher mean.
    progress: float  # This share of the time is gone.
    rows: tuple[str, ...]  # This is the best fill so far.


class Preferring(NamedTuple):
    """How far the search for a fill with the preferred words has come."""

    used: tuple[str, ...]  # These are the preferred words in the grid, in the order of its slots.
    left_out: tuple[str, ...]
    length: int  # This is the total length of the words that are used.
    proved: bool  # No fill has a greater length.
    proved_among_clean: bool  # No fill whose other entries are as clean has a greater length.
    progress: float  # This share of the time is gone.
    rows: tuple[str, ...]  # This is the best fill so far.


class Largest(NamedTuple):
    """What is known of the largest size that has a square."""

    size: int | None  # This is the largest at which one was found.
    ruled_out: tuple[int, ...]  # These larger sizes have none.
    unfinished: tuple[int, ...]  # These larger sizes may have one.


class Fill(NamedTuple):
    """A full grid, the word in each of its slots, and the mean score of those words."""

    rows: tuple[str, ...]
    words: tuple[str, ...]
    score: float

    def __str__(self) -> str:
        return "\n".join(self.rows)

    def _repr_svg_(self) -> str | None:
        from formist.base.notebook import squares_svg

        return squares_svg([self.rows])


class Cube(Fill):
    """A word cube. Its rows are those of the first layer, then those of the second, and so on."""

    __slots__ = ()

    @property
    def layers(self) -> tuple[tuple[str, ...], ...]:
        side = isqrt(len(self.rows))
        return tuple(self.rows[start : start + side] for start in range(0, len(self.rows), side))

    def __str__(self) -> str:
        return "\n\n".join(map("\n".join, self.layers))

    def _repr_svg_(self) -> str | None:
        from formist.base.notebook import squares_svg

        return squares_svg([self.rows], cubes=True)
