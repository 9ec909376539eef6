"""Runs every contender on every instance, in turns."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from inspect import signature
from itertools import product
from tempfile import TemporaryDirectory
from typing import Any

from formist.base import limits
from formist.base.errors import FormistWarning, InputError
from formist.base.files import FilePath
from formist.base.messages import option
from formist.comparing.agreement import judged
from formist.comparing.commands import command_for
from formist.comparing.contenders import Contender, contenders, finders
from formist.comparing.instances import Instance, Instances, start_of
from formist.comparing.measuring import Measured, measured
from formist.comparing.trial import REFUSED, Trial, grouped
from formist.comparing.workloads import Workload
from formist.search.strategies.registry import StrategySource
from formist.text.sizes import Size

PREFILTERS = {True: [True], False: [False], "both": [True, False]}


@dataclass(frozen=True)
class Plan:
    """What is to be run, as opposed to the problem. Each field is the keyword of `compare`."""

    strategy: StrategySource | Iterable[StrategySource]
    vary: Mapping[str, Iterable[object]] | None
    prefilter: bool | str
    instances: Iterable[FilePath]
    sizes: Iterable[Size]
    list_lengths: Iterable[int]
    seeds: Iterable[int]
    repeat: int
    timeout: float
    jobs: int

    def __post_init__(self) -> None:
        limits.require_seconds(option("timeout"), self.timeout)
        limits.require_range(option("jobs"), self.jobs, 1, limits.JOBS)
        limits.require_range(option("repeat"), self.repeat, 1, limits.RUNS)
        if self.prefilter not in PREFILTERS:
            raise InputError('prefilter is True, False or "both"')
        if not isinstance(self.vary or {}, Mapping):
            raise InputError(option("vary") + " maps switches to values: {'order': ['fewest']}")

    def contenders(self, command: str) -> list[Contender]:
        sources = list(dict.fromkeys(_several(self.strategy)))
        vary = {name: _several(values) for name, values in (self.vary or {}).items()}
        for name in (name for name, values in vary.items() if not values):
            raise InputError(option("vary") + f" gives {name} no value")
        if command != "find":
            return contenders(sources, vary, PREFILTERS[self.prefilter])
        if self.prefilter is not True or vary or self.seeds:
            raise InputError("the strategies of find have no prefilter, switch or seed")
        return finders(sources)


def _several(given: Any) -> list[Any]:
    is_one = isinstance(given, str | os.PathLike) or not isinstance(given, Iterable)
    return [given] if is_one else list(given)


class Experiment:
    """`trials` has what has run so far, even if `run` is interrupted."""

    def __init__(
        self, command: str, arguments: Sequence[object], problem: Mapping[str, Any], plan: Plan
    ) -> None:
        asked = signature(start_of(command)).bind_partial(*arguments, **problem).arguments
        # The problem is loaded more than once, and an iterator can be read only once.
        asked = {key: list(x) if isinstance(x, Iterator) else x for key, x in asked.items()}
        seeds = [*_several(plan.seeds), asked.pop("seed", None)]
        self._seeds = [*dict.fromkeys(seed for seed in seeds if seed is not None)] or [None]
        for seed in self._seeds:
            limits.require_seed(seed)
        self._command, self._asked, self._plan = command, asked, plan
        self._contenders = plan.contenders(command)
        self.trials: list[Trial] = []

    def run(self, report: Callable[[int, int], object] = lambda done, total: None) -> None:
        plan = self._plan
        with TemporaryDirectory(prefix="formist-", ignore_cleanup_errors=True) as folder:
            files, sizes, lengths = map(_several, (plan.instances, plan.sizes, plan.list_lengths))
            instances = Instances(self._command, self._asked, files, sizes, lengths, folder)
            each = len(self._contenders) * len(self._seeds) * plan.repeat
            limits.require_few_runs(total := each * len(instances.all))
            self._require_able(instances)
            for instance in instances.all:
                with warnings.catch_warnings(action="ignore", category=FormistWarning):
                    workload = instances.workload(instance)
                runs: list[Measured] = []
                try:
                    for run in self._runs(instance, workload, folder):
                        runs.append(run)
                        report(len(self.trials) + len(runs), total)
                finally:
                    self.trials += _with_ratios(judged(runs, workload.limited))
                del workload

    def _require_able(self, instances: Instances) -> None:
        """Load every instance before any is run, so that bad input is refused at once."""
        named = {x.name: x.strategy for x in self._contenders if x.strategy and self._plan.strategy}
        refusals: dict[str, list[str | None]] = {name: [] for name in named}
        for instance in instances.all:
            workload = instances.workload(instance)
            for name, strategy in named.items():
                refusals[name].append(workload.refusal(strategy))
            del workload
        for name, causes in refusals.items():
            if all(causes):
                raise InputError(f"the strategy {name} does not solve " + (causes[0] or ""))

    def _runs(self, instance: Instance, workload: Workload, folder: str) -> Iterator[Measured]:
        """Each round runs every contender once, and starts with the next of them."""
        plan, checked, refusing = self._plan, set[int](), set[int]()
        count = len(self._contenders)
        for turn, (repeat, seed) in enumerate(product(range(1, plan.repeat + 1), self._seeds)):
            for number in ((turn + place) % count for place in range(count)):
                if number in refusing:
                    continue
                contender = self._contenders[number]
                trial = self._blank(contender, instance, seed, repeat)
                run = measured(workload, contender, trial, number not in checked, folder)
                checked |= {number} if run.digest is not None else set()
                refusing |= {number} if run.trial.status == REFUSED else set()
                yield run

    def _blank(
        self, contender: Contender, instance: Instance, seed: int | None, repeat: int
    ) -> Trial:
        trial = Trial(
            contender.name,
            contender.prefilter,
            contender.node,
            settings=contender.settings,
            instance=instance.file,
            size=instance.size,
            list_length=instance.list_length,
            seed=seed,
            repeat=repeat,
            timeout=self._plan.timeout,
            jobs=self._plan.jobs,
        )
        if not contender.is_nameable:
            return trial
        return replace(trial, command=command_for(self._command, self._asked, trial))


def _with_ratios(trials: Sequence[Trial]) -> Iterator[Trial]:
    for rivals in grouped(trials, lambda trial: (trial.repeat, trial.seed)).values():
        fastest = min((trial.seconds for trial in rivals if trial.finished), default=0)
        for trial in rivals:
            has_ratio = fastest and trial.is_measured and trial.seconds
            yield replace(trial, ratio=trial.seconds / fastest) if has_ratio else trial
