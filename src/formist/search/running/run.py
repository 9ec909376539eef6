"""A lazy search: what callers hold while solutions arrive."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple, Self

from formist.base.effort import Effort, OutOfEffort
from formist.base.errors import FormistError, InputError, SearchStopped
from formist.base.files import FilePath
from formist.base.keywords import with_switches
from formist.base.messages import contradiction
from formist.base.results import Fill, Largest, Polishing, Preferring, Stats, Status, StopReason
from formist.problem import Problem
from formist.search import kernels
from formist.search.running.ending import promptly
from formist.search.running.job import Job
from formist.search.running.options import Options
from formist.search.strategies.registry import STRATEGIES

if TYPE_CHECKING:
    from formist.search.running.estimate import Estimate
    from formist.search.running.largest import SizeHunt

ESTIMATE_SECONDS = 2


class Batch(NamedTuple):
    """Solutions packed into one string, one after another, which saves an object for each."""

    problem: Problem
    letters: str

    @property
    def size(self) -> int:
        return len(self.letters) // self.problem.size

    def solutions(self) -> list[str]:
        return self.problem.split(self.letters)

    def fills(self) -> Iterator[Fill]:
        return map(self.problem.fill, self.solutions())


def _gives_likeliest(options: Options, problems: Sequence[Problem]) -> bool:
    return options.wants_few and any(problem.rules.missing for problem in problems)


def _job_for(options: Options, problems: Sequence[Problem]) -> type[Job]:
    if _gives_likeliest(options, problems):
        from formist.search.running.likeliest.job import LikeliestJob

        return LikeliestJob
    if options.sample:
        from formist.search.running.sampling import SamplingJob

        return SamplingJob
    if options.prefer is not None:
        from formist.search.running.preferring import PreferringJob

        return PreferringJob
    if options.polish:
        from formist.search.running.polishing import PolishingJob

        return PolishingJob
    if options.varied or options.wishes:
        from formist.search.running.wishing import WishingJob

        return WishingJob
    return Job


class _Run:
    """A search's state. Its generators hold this and not the Search, so dropping that ends them."""

    def __init__(
        self, problems: Sequence[Problem] | None, options: Options, new_job: Callable[..., Job]
    ) -> None:
        self.status = Status.RUNNING
        self.effort, self.stats = Effort(options.timeout), Stats()
        if options.trace:
            from formist.base.tracing import Trace

            self.effort.trace = Trace(options.trace)
        self.jobs: list[Job] = []
        self.posed = problems is not None
        validating = Effort(options.timeout)
        try:
            with validating.enforced(spent=options.spent):
                self.jobs = [new_job(x, options, self.effort, self.stats) for x in problems or ()]
        except SearchStopped:
            self.posed = False
        self.options = options.after(validating)
        if not self.posed:
            self.effort.expire()
        self.started = 0.0
        self.hunt: SizeHunt | None = None

    @contextmanager
    def _running(self, mode: str) -> Iterator[None]:
        if self.started:
            raise FormistError("a search runs once: start another to count or list again")
        self.started = started = perf_counter()
        self.effort.start(self.options.spent)
        try:
            with ExitStack() as stack:
                # If the search is stopped meanwhile, each job notices before it does anything.
                with suppress(OutOfEffort), self.effort.in_force():
                    self._resume(mode, stack)
                if self.options.largest:
                    self._keep_largest()
                yield
            if self.posed and self.status is Status.RUNNING:
                self.status = Status.FINISHED
        finally:
            if self.status is Status.RUNNING or any(job.cut_short for job in self.jobs):
                self.status = Status.STOPPED
            self.effort.stop(StopReason.READER)
            self.effort.report(self.stats, perf_counter() - started)

    def _resume(self, mode: str, stack: ExitStack) -> None:
        """Give each job its part of the checkpoint, if there is one. The stack closes it."""
        if self.options.checkpoint is not None and self.posed:
            from formist.search.running.checkpoint import Checkpoint

            words = self.options.packed_words() if self.options.packed_words else ()
            problems = [job.problem for job in self.jobs]
            checkpoint = Checkpoint(self.options.checkpoint, problems, mode, words)
            stack.callback(checkpoint.close)
            for job, saved in zip(self.jobs, checkpoint.saved_jobs):
                job.saved = saved

    def _keep_largest(self) -> None:
        from formist.search.running.largest import SizeHunt

        self.hunt = hunt = SizeHunt([job.problem for job in self.jobs], self.options, self.effort)
        try:
            hunt.run()
        except OutOfEffort:
            self.status = Status.STOPPED
        self.jobs = [job for job in self.jobs if hunt.found and job.problem is hunt.found[0]]

    def _listing_mode(self) -> str:
        """What a checkpoint records of the request. Another kind of request cannot resume it."""
        options = self.options
        if options.best:
            return f"the best {options.best} by {options.strategy}"
        return f"a sorted list by {options.strategy}" if options.alphabetical else "a list"

    def _admit(self, found: int) -> int:
        """Record up to `found` more results; return how many the limit allows."""
        limit = self.options.limit or self.options.best
        if limit and self.stats.found + found >= limit:
            found = limit - self.stats.found
            if self.options.limit:
                self.status = Status.LIMIT
        self.stats.found += found
        return found

    def counts(self) -> Iterator[int]:
        """The number found so far, each time that it grows."""
        for name in filter(self.options.__getattribute__, ("best", "sample")):
            raise InputError(contradiction(name, "count"))
        with self._running("a count"):
            for found in (found for job in self.jobs for found in job.count()):
                self._admit(found)
                yield self.stats.found
                if self.status is Status.LIMIT:
                    break

    def batches(self) -> Generator[Batch, None, None]:
        with self._running(self._listing_mode()):
            for batch in self._while_wanted(self._merged()):
                size = self._admit(batch.size) * batch.problem.size
                if size:
                    yield Batch(batch.problem, batch.letters[:size])
                if self.stats.found == (self.options.limit or self.options.best):
                    break
            # If it was stopped, the solution that the hunt met is all that there is to show.
            if self.hunt and self.hunt.found and not self.stats.found:
                self.stats.found = 1
                yield Batch(*self.hunt.found)

    def _while_wanted(self, batches: Iterable[Batch]) -> Iterator[Batch]:
        # The best fills and a polished one are handed over only at the end, so they are wanted.
        options = self.options
        if not (options.best or options.polish or options.sample or options.prefer is not None):
            batches = promptly(batches, lambda batch: len(batch.letters), self.effort)
        try:
            yield from batches
        except OutOfEffort:
            self.status = Status.STOPPED

    def estimate(self, counting: bool) -> "Estimate":
        from formist.search.running.estimate import total_of

        if self.options.largest:
            raise InputError(contradiction("largest", "estimate"))
        with self.effort.enforced("before there was an estimate", self.options.spent):
            self.effort.tick(0)
            parts = [job.estimate(counting, ESTIMATE_SECONDS / len(self.jobs)) for job in self.jobs]
            return total_of(parts, self.effort.setup_seconds)

    def _sampled(self) -> Iterator[Batch]:
        from formist.search.running.sampling import SamplingJob, sampled

        jobs = [job for job in self.jobs if isinstance(job, SamplingJob)]
        for problem, letters in sampled(jobs, self.options.sample or 0, self.options.sample_seed):
            yield Batch(problem, letters)

    def _merged(self) -> Iterable[Batch]:
        if self.options.sample:
            return self._sampled()
        streams = [_batches_of(job) for job in self.jobs]
        if len(streams) < 2 or not (self.options.alphabetical or self.options.best):
            return (batch for stream in streams for batch in stream)

        import heapq

        def key(batch: Batch) -> tuple[float, tuple[str, ...]]:
            fill = batch.problem.fill(batch.letters)
            return -round(fill.score, 9) if self.options.best else 0, fill.rows

        return heapq.merge(*map(_singly, streams), key=key)


def _batches_of(job: Job) -> Iterator[Batch]:
    # A job that designs has another problem for each batch.
    return (Batch(job.problem, letters) for letters in job.batches())


def _singly(batches: Iterable[Batch]) -> Iterator[Batch]:
    for problem, letters in batches:
        yield from (Batch(problem, one) for one in problem.split(letters))


class Search(Iterator[Fill]):
    """Solutions as they are found. It starts when first read, and stops when dropped or closed.

    Running out of time ends the iteration quietly: `status` tells "there is none" from "stopped".
    """

    def __init__(
        self,
        problems: Sequence[Problem] | None,
        options: Options | None = None,
        earlier_lists: Mapping[str, str] | None = None,
        new_job: Callable[..., Job] | None = None,
    ) -> None:
        """`problems` is None if time ran out while the words were read. The search is then stopped.

        If a built-in list changed after the checkpoint began, `earlier_lists` names its stand-in.
        """
        self._posed, self._new_job = problems, new_job
        self.problems, self.earlier_lists = tuple(problems or ()), dict(earlier_lists or {})
        options = options or Options()
        self._open(options)
        if options.export is not None:
            self._export(options.export)

    def _export(self, path: FilePath) -> None:
        from formist.problem.minizinc import save_model

        if not self._run.posed:
            raise SearchStopped("stopped while the words were being read")
        save_model(
            [job.problem for job in self._run.jobs],
            path,
            bool(self.options.best),
            self.options.prefer,
        )

    def _open(self, options: Options) -> None:
        self.options = options
        self._run = _Run(self._posed, options, self._new_job or _job_for(options, self.problems))
        self._estimating: _Run | None = None
        self._batches = self._run.batches()
        self._fills = (fill for batch in self._batches for fill in batch.fills())

    def _switch(self, options: Options) -> None:
        """Take other options, unless the search has begun or been told to stop."""
        if not (self._run.started or self._run.effort.stop_reason):
            self._open(options)

    def _first_problem(self) -> Problem:
        if self._posed is None:
            raise SearchStopped("stopped while the words were being read")
        return self.problems[0]

    def __next__(self) -> Fill:
        return next(self._fills)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def batches(self) -> Iterator[Batch]:
        """The solutions many at a time, which is faster than making a `Fill` for each."""
        return self._batches

    def count(self) -> int:
        """Run the search without listing its solutions, which is much faster."""
        deque(self._run.counts(), maxlen=0)
        return self._run.stats.found

    @with_switches
    def estimate(self, *, count: bool = False) -> "Estimate":
        """Predict the nodes, results and seconds of the whole search. This takes a few seconds.

        Each is a range: `low`, `expected` and `high`. Give `count` if you will count, not list.
        Raises `SearchStopped` if the time limit or `stop` ends it first.
        """
        self._estimating = _Run(self._posed, self.options, Job)
        return self._estimating.estimate(count)

    def stop(self) -> None:
        """Ask it to stop, from any thread. Its last results can still be read."""
        for run in filter(None, (self._run, self._estimating)):
            run.effort.stop(StopReason.REQUEST)

    def close(self) -> None:
        """Stop it, and drop what has not been read."""
        self.stop()
        self._fills.close()
        self._batches.close()
        if self._run.status is Status.RUNNING:
            self._run.status = Status.STOPPED

    @property
    def holds_results_back(self) -> bool:
        """Whether it has results to give when it is stopped, although it has given none."""
        return self.options.largest or _gives_likeliest(self.options, self.problems)

    @property
    def status(self) -> Status:
        return self._run.status

    @property
    def stopped_by(self) -> StopReason | None:
        """Why it was stopped, or None if it was not. `stop_reason` says the same in words."""
        return self._run.effort.stopped_by if self.status is Status.STOPPED else None

    @property
    def stop_reason(self) -> str:
        """What stopped it, such as "the time limit of 5 s"; empty unless it was stopped."""
        return self._run.effort.stop_reason if self.status is Status.STOPPED else ""

    @property
    def score_proved(self) -> bool:
        """With `best`, whether the results are proved to have the best scores that there are.

        If it was stopped all the same, only the choice among results of equal score is open.
        """
        jobs = self._run.jobs
        if not self.options.best or self.status is Status.FINISHED:
            return bool(self.options.best)
        return bool(jobs) and all(job.ranking and job.ranking.score_proved for job in jobs)

    @property
    def polishing(self) -> Polishing | None:
        """With `polish`, the floor and the mean so far. It is None until there is a first fill."""
        return next((job.polishing for job in self._run.jobs), None)

    @property
    def preferring(self) -> Preferring | None:
        """With `prefer`, the words that are used so far. It is None until there is a first fill."""
        return next((job.preferring for job in self._run.jobs), None)

    @property
    def largest(self) -> Largest | None:
        """With `largest`, what is known of the sizes. It is None until the search has begun."""
        return hunt.largest if (hunt := self._run.hunt) else None

    @property
    def relaxed(self) -> dict[str, list[str]]:
        """What the few results so far have against their wishes, each with the words to blame."""
        relaxed: dict[str, list[str]] = {}
        for job in self._run.jobs:
            for wish, words in list(job.relaxed.items()):
                relaxed.setdefault(wish, []).extend(words)
        return relaxed

    @property
    def left_out(self) -> list[str]:
        """The list's rude words that a search for a few results has left out, once it has begun."""
        return sorted({word for job in self._run.jobs for word in job.left_out})

    @property
    def stats(self) -> Stats:
        stats = self._run.stats
        stats.nodes = self._run.effort.nodes
        if not stats.vectors and (strategy := STRATEGIES.get(stats.strategy)) and strategy.compiled:
            stats.vectors = kernels.path_name()
        return stats

    @property
    def progress(self) -> float:
        """The estimated share of the search that is done, from 0 to 1."""
        if self.status is Status.FINISHED:
            return 1.0
        return min(1.0, sum(job.progress for job in self._run.jobs) / max(1, len(self._run.jobs)))

    @property
    def seconds_left(self) -> float | None:
        """The time left at the pace so far, or None until some progress has been made."""
        jobs = self._run.jobs
        gained = self.progress - sum(job.resumed_at for job in jobs) / max(1, len(jobs))
        if gained <= 0:
            return None
        return (perf_counter() - self._run.started) * (1 - self.progress) / gained
