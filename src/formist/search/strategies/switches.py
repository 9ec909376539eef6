"""A plain strategy's switches are the keywords of its function. Settings give them values."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from inspect import Parameter, signature
from typing import Literal, NamedTuple, get_args, get_origin

from formist.base.errors import InputError, quoted
from formist.search.core.strategy import Strategy

Settings = Mapping[str, object]


class Switches(NamedTuple):
    values: Mapping[str, Sequence[object]] = {}  # A switch that lists none takes any.
    takes_any: bool = False

    @classmethod
    def of(cls, strategy: Strategy) -> "Switches":
        """This loads the strategy's code."""
        if not callable(function := strategy.load()):
            return cls()
        every = list(signature(function).parameters.values())
        named = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
        return cls(
            {x.name: _listed_values(x.annotation) for x in every[2:] if x.kind in named},
            any(x.kind is Parameter.VAR_KEYWORD for x in every),
        )

    def has(self, name: str) -> bool:
        return self.takes_any or name in self.values

    def require(self, settings: Settings, strategy: str) -> None:
        for name, value in settings.items():
            if not self.has(name):
                known = f": choose from {', '.join(self.values)}" * bool(self.values)
                raise InputError(f"the strategy {strategy} has no switch {quoted(name)}{known}")
            if (allowed := self.values.get(name)) and value not in allowed:
                choice = ", ".join(map(str, allowed))
                raise InputError(f"{strategy}'s {name} is one of {choice}, not {value!r}")


def _listed_values(annotation: object) -> Sequence[object]:
    return get_args(annotation) if get_origin(annotation) is Literal else ()


def with_settings(strategy: Strategy, settings: Settings) -> Strategy:
    return replace(strategy, solver=partial(strategy.solver, **settings)) if settings else strategy


def parted_settings(text: str) -> tuple[str, Settings]:
    """The name and the settings in text such as `textbook:propagation=arc,order=fewest`."""
    if not (found := re.fullmatch(r"(.+?):(\w+=[^,=:]+(?:, ?\w+=[^,=:]+)*)", text)):
        return text, {}
    pairs = (pair.strip().split("=") for pair in found[2].split(","))
    return found[1], {name: typed_value(value) for name, value in pairs}


def typed_value(text: str) -> object:
    """A value from the command line. One that is written as a number is a number."""
    for kind in (int, float) if re.fullmatch(r"-?[0-9][0-9.e+-]{0,30}", text) else ():
        with suppress(ValueError):
            return kind(text)
    return text
