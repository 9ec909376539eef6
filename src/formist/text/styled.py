"""Text with simple formatting, as runs that each have one style."""

from collections import deque
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

# Each is named as its HTML tag is: italic, bold, superscript, subscript, struck out and underlined.
STYLES = ("i", "b", "sup", "sub", "s", "u")


class Run(NamedTuple):
    """A stretch of text. Its `style` is any of `i`, `b`, `sup`, `sub`, `s` and `u`."""

    text: str
    style: frozenset[str] = frozenset()


Runs = tuple[Run, ...]


def plain(runs: Iterable[Run]) -> str:
    return "".join(run.text for run in runs)


def joined(runs: Iterable[Run]) -> Runs:
    """The same text in as few runs as it can be."""
    groups = groupby((run for run in runs if run.text), lambda run: run.style)
    return tuple(Run(plain(group), style) for style, group in groups)


def formatted_start(runs: Iterable[Run]) -> Runs:
    """The runs as far as the last that has a style."""
    runs = joined(runs)
    return runs[:-1] if runs and not runs[-1].style else runs


def styled(text: str, start: Runs) -> Runs:
    """The text in runs. It is formatted like `start` if it starts with the same words."""
    words = plain(start)
    return joined([*start, Run(text[len(words) :])] if text.startswith(words) else [Run(text)])


def as_markup(runs: Iterable[Run]) -> str:
    """The runs as HTML, with all their text escaped."""
    import html

    parts = []
    for text, style in runs:
        tags = [tag for tag in STYLES if tag in style]
        parts += [f"<{tag}>" for tag in tags]
        parts += [html.escape(text, quote=False), *(f"</{tag}>" for tag in reversed(tags))]
    return "".join(parts)


def carried(runs: Runs, lines: Iterable[str]) -> list[Runs]:
    """The lines with the styles of the runs, whose text they have but for its white space."""
    if not any(run.style for run in runs):
        return [joined([Run(line)]) for line in lines]
    waiting = deque(Run(character, run.style) for run in runs for character in run.text)

    def taken(character: str) -> Run:
        while waiting and waiting[0].text.isspace() and not character.isspace():
            waiting.popleft()
        if waiting and (waiting[0].text == character or waiting[0].text.isspace()):
            return Run(character, waiting.popleft().style)
        return Run(character)

    return [joined(map(taken, line)) for line in lines]


def flattened(runs: Iterable[Run]) -> str:
    """The text for a file that has no formatting. A power stays one, as 2³ or 2^n."""

    def raised(text: str) -> str:
        powers = {"1": "¹", "2": "²", "3": "³"}  # Even Latin-1 has these.
        return powers.get(text) or ("^" + text if text[0].isalnum() or text[0] in "+-−" else text)

    parts = joined(Run(text, style & {"sup"}) for text, style in runs)
    return "".join(raised(text) if style else text for text, style in parts)
