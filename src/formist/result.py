"""What a search gives back."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Status(StrEnum):
    RUNNING = "running"  # not yet consumed to its end
    FINISHED = "finished"  # every result has been given; if there was none, none exists
    LIMIT = "limit"  # as many results as were asked for have been given
    STOPPED = "stopped"  # ended early, so that more may exist


@dataclass
class Stats:
    strategy: str = ""
    words: int = 0  # of the lengths that the problem needs
    kept: int = 0  # of those, by the prefilter
    nodes: int = 0
    found: int = 0
    setup_seconds: float = 0.0
    search_seconds: float = 0.0


class Fill(NamedTuple):
    """A full grid, the word in each of its slots, and their mean score."""

    rows: tuple[str, ...]
    words: tuple[str, ...]
    score: float

    def __str__(self) -> str:
        return "\n".join(self.rows)
