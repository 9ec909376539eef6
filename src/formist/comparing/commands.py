"""Writes the command that runs one trial again."""

import os
import shlex
from collections.abc import Iterator, Mapping
from inspect import signature
from typing import Any

from formist.base.messages import option
from formist.comparing.instances import file_keyword, start_of
from formist.comparing.trial import Trial

MOST_WORDS = 200  # More would be repeated in every record.


class _Unwritable(Exception):
    """The value was given in memory, and no flag can say it."""


def command_for(command: str, asked: Mapping[str, Any], trial: Trial) -> str:
    """It is for a POSIX shell, and is empty if the problem did not come from files and flags."""
    defaults, file = signature(start_of(command)).parameters, file_keyword(command)
    keywords = {key: x for key, x in asked.items() if x != defaults[key].default}
    keywords |= {file: trial.instance} if trial.instance else {}
    arguments = [] if command == "squares" else [keywords.pop(file)]
    words = keywords.pop("words", ())
    keywords |= {
        "sizes": trial.size,
        "list_lengths": trial.list_length,
        "strategy": trial.strategy,
        "vary": trial.settings,
        "prefilter": "off" if trial.prefilter is False else None,
        "seed": trial.seed,
        "jobs": None if trial.jobs == 1 else trial.jobs,
        "timeout": trial.timeout,
    }
    try:
        is_unnamed = (arguments or file in keywords) and not trial.instance
        if is_unnamed or isinstance(words, Mapping) or len(words) > MOST_WORDS:
            raise _Unwritable
        flags = [part for key, value in keywords.items() for part in _flags(key, value)]
        typed = [*map(_text, [*arguments, *words])]
    except _Unwritable:
        return ""
    is_like_flags = any(text.startswith("-") and text != "-" for text in typed)
    parts = [*flags, "--", *typed] if is_like_flags else [*typed, *flags]
    return shlex.join(["formist", "compare", command, *parts])


def _flags(key: str, value: Any) -> Iterator[str]:
    flag = option(key)
    if isinstance(value, bool):
        yield from [flag] if value else [option("header", "--no-header")] * (key == "header")
    elif isinstance(value, Mapping):
        if value and key not in ("slot", "vary"):
            raise _Unwritable
        for name, each in value.items():
            yield from (flag, f"{name}={_text(each)}")
    elif isinstance(value, list | tuple):
        joint = {"size": "x", "columns": ",", "directions": ","}.get(key)
        for each in [joint.join(map(_text, value))] if joint and value else value:
            yield from (flag, _text(each))
    elif value is not None:
        yield from (flag, _text(value))


def _text(value: object) -> str:
    if isinstance(value, str | os.PathLike):
        return str(os.fspath(value))
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise _Unwritable
    return str(value).removesuffix(".0")
