"""Shows a plain search step by step."""

from collections.abc import Callable, Sequence
from typing import Self

from formist.base.errors import counted

MOST_STEPS = 2_000
SHOWN_WORDS = 8

# These are the reasons for a dead end.
MISFIT = "it does not fit the letters that its cells allow"
REPEAT = "it is already in the grid"


def no_word(line: str, prefix: str) -> str:
    return f"{line} would start {prefix}, and no word does"


class Step(str):
    """One line of a trace, which also keeps its parts.

    `kind` is "prefix", "choice", "try", "dead end", "square", "restart" or "cut". `placed` has the
    words in the grid, the latest last. A "prefix" step has the `prefix` and all the `words` that
    the trie gave for it. A "choice" step has the `words` of the slot that `textbook` chose.
    """

    kind: str
    placed: tuple[str, ...]
    prefix: str
    words: tuple[str, ...]

    def __new__(
        cls,
        text: str,
        kind: str = "",
        placed: Sequence[str] = (),
        prefix: str = "",
        words: Sequence[str] = (),
    ) -> Self:
        step = super().__new__(cls, text)
        step.kind, step.placed, step.prefix, step.words = kind, tuple(placed), prefix, tuple(words)
        return step


class Trace:
    """Words a search's steps, and hands them to the user's function. It is false once it is cut."""

    def __init__(self, show: Callable[[Step], object]) -> None:
        self._show, self._steps = show, 0
        self.decode: Callable[[str], str] = str  # This turns a problem's proxies into letters.

    def __bool__(self) -> bool:
        return self._steps <= MOST_STEPS

    def prefix(self, placed: Sequence[str], line: str, prefix: str, words: Sequence[str]) -> None:
        """The trie was asked for the words of a line, such as "row 2", that start with a prefix."""
        asked = f"starts {prefix}" if prefix else "has no prefix"
        text = f"{_after(placed)}{line} {asked}: the trie gives {_some_of(words)}"
        self._add(len(placed), Step(text, "prefix", placed, prefix, words))

    def chosen(self, placed: Sequence[str], line: str, words: Sequence[str]) -> None:
        """A line is to be filled next, with each of these words in turn."""
        text = f"{_after(placed)}{line} is next, and can take {_some_of(words)}"
        self._add(len(placed), Step(text, "choice", placed, words=words))

    def tried(self, placed: Sequence[str], dead_end: str | None, solution: Sequence[str]) -> None:
        """The latest word was tried. It may be a `dead_end`, or complete a `solution`."""
        kind, text = "try", "fits"
        if dead_end:
            kind, text = "dead end", f"is a dead end: {dead_end}"
        elif solution:
            kind, text = "square", f"completes {' '.join(solution)}"
        self._add(len(placed) - 1, Step(f"  {placed[-1]} {text}", kind, placed))

    def restarted(self, failures: int) -> None:
        self._add(0, Step(f"the search restarts, after {counted(failures, 'failure')}", "restart"))

    def _add(self, depth: int, step: Step) -> None:
        self._steps += 1
        if self:
            decode = self.decode
            text, prefix = "    " * depth + decode(step), decode(step.prefix)
            placed, words = [*map(decode, step.placed)], [*map(decode, step.words)]
            step = Step(text, step.kind, placed, prefix, words)
        else:
            step = Step(f"the trace is cut after {MOST_STEPS:,} steps; the search goes on", "cut")
        self._show(step)


def _after(placed: Sequence[str]) -> str:
    return f"after {' '.join(placed)}, " * bool(placed)


def _some_of(words: Sequence[str]) -> str:
    more = f" and {len(words) - SHOWN_WORDS:,} more" * (len(words) > SHOWN_WORDS)
    return " ".join(words[:SHOWN_WORDS]) + more if words else "nothing"
