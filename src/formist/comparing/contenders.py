"""The strategies of a comparison, each in every setting that is to be tried."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from math import prod
from typing import NamedTuple

from formist.base import limits
from formist.base.errors import InputError, quoted
from formist.base.extras import has_extra
from formist.base.messages import option
from formist.comparing.isolation import isolated
from formist.puzzles.wordfind.solving.matches import FINDERS
from formist.search.core.strategy import Strategy
from formist.search.strategies.registry import BUILT_IN, STRATEGIES, StrategySource, resolved
from formist.search.strategies.switches import Settings, Switches, typed_value

Varied = Mapping[str, Sequence[object]]


class Contender(NamedTuple):
    name: str
    node: str
    strategy: Strategy | None  # A word-find's strategy is known by its name alone.
    settings: Settings
    prefilter: bool | None
    is_nameable: bool  # A command could ask for it.


def varied_values(texts: Iterable[str]) -> Varied:
    """Read arguments such as `order=static,fewest`."""
    vary: dict[str, list[object]] = {}
    for text in texts:
        name, _, values = (part.strip() for part in text.partition("="))
        if not (name and values):
            example = " takes a switch and its values, as in order=static,fewest, not "
            raise InputError(option("vary") + example + quoted(text))
        vary.setdefault(name, []).extend(typed_value(x.strip()) for x in values.split(","))
    return vary


def finders(names: Sequence[StrategySource]) -> list[Contender]:
    for name in names:
        if name not in FINDERS:
            known = ", ".join(FINDERS)
            raise InputError(f"find has no strategy {quoted(str(name))}: choose from {known}")
    return [Contender(x, FINDERS[x].node, None, {}, None, True) for x in map(str, names or FINDERS)]


def contenders(
    sources: Sequence[StrategySource], vary: Varied, prefilters: Iterable[bool]
) -> list[Contender]:
    """With no sources, these are all the strategies that are installed."""
    limits.require_few_runs(prod(map(len, vary.values())))
    usual = (x for x in STRATEGIES.values() if x.by_default and (not x.extra or has_extra(x.extra)))
    found: list[Contender] = []
    namesakes, unused = Counter[str](), dict.fromkeys(vary)
    for source in sources or [strategy.name for strategy in usual]:
        strategy, own = resolved(source)
        if callable(source):
            namesakes[strategy.name] += 1
            if (number := namesakes[strategy.name]) > 1:
                strategy = replace(strategy, name=f"{strategy.name} {number}")
        is_file = isinstance(source, str) and not strategy.by_default
        switches = _switches_apart(strategy) if is_file else _switches(strategy, bool(vary or own))
        varied = {name: values for name, values in vary.items() if switches.has(name)}
        unused = {name: None for name in unused if name not in varied}
        for values, prefilter in product(product(*varied.values()), prefilters):
            settings = {**dict(zip(varied, values)), **own}
            switches.require(settings, strategy.name)
            is_nameable = is_file or strategy.name in BUILT_IN
            new = Contender(
                strategy.name, strategy.node, strategy, settings, prefilter, is_nameable
            )
            found += [new] * (new not in found)
    for name in unused:
        known = ", ".join(Switches.of(STRATEGIES["textbook"]).values)
        cause = f" names {quoted(name)}, which none of these strategies has; textbook has {known}"
        raise InputError(option("vary") + cause)
    return found


def _switches(strategy: Strategy, needed: bool) -> Switches:
    """What this process imports would count toward the memory of every run."""
    may_have_some = strategy.name == "textbook" or strategy.name not in BUILT_IN
    return Switches.of(strategy) if needed and may_have_some else Switches()


def _switches_apart(strategy: Strategy) -> Switches:
    """A file is run in another process, for the same reason. One that does not load is refused."""
    try:
        with isolated(partial(_tell_switches, strategy), strategy.name) as receive:
            answer: Switches | str = receive(None)
    except EOFError:
        answer = f"the strategy {strategy.name} does not load: its process died"
    if isinstance(answer, str):
        raise InputError(answer)
    return answer


def _tell_switches(strategy: Strategy) -> Iterator[Switches | str]:
    try:
        yield Switches.of(strategy)
    except InputError as error:
        yield str(error)
