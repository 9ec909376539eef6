"""The errors and warnings that Formist gives, and helpers for wording them."""

import warnings
from collections.abc import Iterable, Sequence

from formist.base.messages import Message


class _Worded(Exception):
    """An error or warning that knows which options its message mentions."""

    @property
    def message(self) -> Message:
        """The text, with its mentions of options, for a front end to word in its own way."""
        return self.args[0] if self.args and type(self.args[0]) is Message else Message(str(self))

    @property
    def options(self) -> tuple[str, ...]:
        """The keyword names of the options that it is about, such as `("min_score",)`."""
        return self.message.options


class FormistError(_Worded):
    """The base of every error that Formist raises on purpose.

    `options` names the keyword arguments that the error is about, and is empty if there are
    none: `fill(grid, all=True, limit=2)` raises an error whose options are `("all", "limit")`.
    The text names them as the command's flags; `message.worded(...)` can name them another way.
    """


class InputError(FormistError, ValueError):
    """The input is bad, or past a stated limit. The message names the place and the cause."""


class WrongResult(FormistError):
    """A strategy gave what is no solution, or missed one."""


class SearchStopped(FormistError):
    """A search was stopped before it finished. `found` holds what it had found by then."""

    def __init__(self, message: str, found: Sequence[object] = ()) -> None:
        super().__init__(message)
        self.found = list(found)


class DoesNotFit(FormistError):
    """No puzzle keeps the rules. `words` are those that the best try left out."""

    def __init__(self, message: str, words: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.words = list(words)


class FormistWarning(_Worded, UserWarning):
    """Some of the input was skipped, or may not mean what its author intended."""


def warn(message: str) -> None:
    warnings.warn(message, FormistWarning, stacklevel=2)


def quoted(text: str) -> str:
    """A user's text as a message shows it: short, and with control characters escaped."""
    return repr(text if len(text) <= 40 else text[:39] + "…")


def counted(count: int, noun: str, plural: str = "") -> str:
    plural = plural or noun + ("es" if noun.endswith("ss") else "s")
    return f"{count:,} {noun if count == 1 else plural}"


def listed(names: Iterable[str], most: int = 20) -> str:
    """The first few names, and how many more there are."""
    unique = list(dict.fromkeys(names))
    more = len(unique) - most
    return ", ".join(unique[:most]) + f" and {more:,} more" * (more > 0)
