"""The job that gives a few good results."""

from collections.abc import Collection, Generator, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from itertools import chain, islice
from math import inf

from formist.base.caching import cached_property
from formist.base.effort import Effort, OutOfEffort
from formist.base.errors import InputError
from formist.base.messages import option
from formist.base.results import Stats
from formist.problem import Domain, Problem, spell
from formist.problem.wishes import FEW, UNJUDGED, Levels
from formist.search.core.cases import case_of, counted_form
from formist.search.core.strategy import Goal
from formist.search.running.choice import favours_propagate
from formist.search.running.job import Job, word_count
from formist.search.running.options import Options
from formist.search.running.relaxing import MOST_VARIED, Budgets, Relaxing
from formist.search.strategies import offers

# These are in cycles. Whole words are placed in dense grids, and that search starts sooner.
BUDGETS = Budgets(head_start=600e6, plentiful=300e6, patience=9e9, variety=30e6, reading=100e3)
DENSE_BUDGETS = Budgets(head_start=100e6, plentiful=300e6, patience=2e9, variety=30e6, reading=50e3)
DENSE_PLENTY = 300  # A dense grid with fewer solutions than this has them all listed and compared.
EASY = 30e6  # A grid is easy if its first fill takes less than this.
LIVELY = Goal(lively=True, tier_work=30e6)  # With only clean words, tiers gain little.
QUICK = 500e6  # A search whose first solutions take longer is not begun again for each result.
PRIZE_WORK = 2e9  # A first fill spends this on the words that score far above the rest.

Stream = Generator[str | float, None, None]


class WishingJob(Job):
    def __init__(self, problem: Problem, options: Options, effort: Effort, stats: Stats) -> None:
        super().__init__(problem, options, effort, stats)
        self._refused = offers.PROPAGATE.refusal(self.problem)
        for name in filter(options.__getattribute__, ("varied", "prefer", "polish")):
            if self._refused:
                raise InputError(option(name) + " does not take " + self._refused)
        # The search for dense grids knows no dupes, so its solutions are sifted instead.
        self._dense = not favours_propagate(self.problem, options)

    @cached_property
    def levels(self) -> Levels:
        return Levels(self.problem, self._options.wishes)

    def _found(self) -> Generator[str, None, None]:
        with self._effort.setting_up():
            self._stats.words += word_count(self.problem)
            self.left_out = self.levels.left_out
        given = set()
        if not self._options.divided:
            with closing(self._chosen()) as chosen:
                for letters in islice(chosen, FEW):
                    given.add(letters)
                    self.levels.note(
                        self._entries(letters), self._relaxing.repetitive, self.relaxed
                    )
                    yield letters
            if len(given) < FEW:
                return
            self.relaxed[UNJUDGED] = {}
        with self._effort.setting_up():
            allowed = self.levels.problem(self.levels.last)
        for batch in self._batches(allowed, self._options):
            yield "".join(x for x in allowed.split(batch) if x not in given) if given else batch

    def _chosen(self) -> Generator[str, None, None]:
        levels = self.levels
        strict = range(0 if self._refused else levels.floors if self._dense else levels.last)
        budgets = DENSE_BUDGETS if self._dense else BUDGETS
        if not levels.floors:  # With all the words, the first search is no quicker than the last.
            budgets = budgets._replace(head_start=0)
        with ExitStack() as stack:
            streams = {
                level: stack.enter_context(closing(self._stream(level)))
                for level in (*strict, levels.last)
            }
            self._relaxing = Relaxing(streams, self._judged, budgets)
            yield from self._led_by_prizes(self._relaxing.results())

    def _led_by_prizes(self, results: Iterator[str]) -> Iterator[str]:
        """The results, after a fill that is rich in any words that score far above the rest."""
        if (first := next(results, None)) is None:
            return
        yield (leader := self._enriched(first))
        yield from (letters for letters in chain([first], results) if letters != leader)

    def _enriched(self, letters: str) -> str:
        """The work is counted and has one thread, so the result is always the same."""
        with suppress(OutOfEffort), self._effort.in_force():
            if not self._refused and (prizes := self._standing_out(self.problem)):
                from formist.search.running.improving import packed

                problem = self.levels.problem(self._level_of(letters))
                better = packed(problem, prizes, letters, self._effort, work=PRIZE_WORK).letters
                if better != letters:
                    entries = self._entries(better)
                    prized = {word for word, d in entries if d.lexicon[word] > prizes.ordinary}
                    return self._refilled(problem, better, prized)
        return letters

    def _refilled(self, problem: Problem, letters: str, kept: Collection[str]) -> str:
        """A fill with the kept words in their places, and the rest chosen as a first fill's are."""
        from formist.problem.prizes import with_words_fixed

        if all(domain.lexicon._is_flat for domain in problem.distinct_domains):
            return letters
        work, placed = 0.0, problem.with_choices(case_of(problem, letters).choices)
        stream = self._metered(with_words_fixed(placed, letters, kept), LIVELY)
        with suppress(OutOfEffort), closing(stream):
            for item in stream:
                if isinstance(item, str):
                    return item
                if (work := work + item) > QUICK:
                    break
        return letters

    def _level_of(self, letters: str) -> int:
        return self._judged(letters)[0] or 0

    def _entries(self, letters: str) -> list[tuple[str, Domain]]:
        slots, size = zip(self.problem.slots, self.problem.domains), self.problem.size
        return [(spell(slot, letters), domain) for slot, domain in slots if max(slot) < size]

    def _judged(self, letters: str) -> tuple[int | None, Sequence[str]]:
        return self.levels.judged(self._entries(letters))

    def _stream(self, level: int) -> Stream:
        """A level's first solutions, then unlike ones while those come easily, then the rest."""
        levels, work, wanted = self.levels, 0.0, DENSE_PLENTY if self._dense else 1
        with closing(self._solutions(level)) as stream:
            for item in stream:
                yield item
                if isinstance(item, float):
                    work += item
                    continue
                wanted -= 1
                if not wanted and (self._options.varied or (work < QUICK and not self._refused)):
                    yield from self._varied(
                        min(level, levels.floors) if self._dense else level, item
                    )

    def _solutions(self, level: int) -> Stream:
        levels = self.levels
        if level == levels.last:
            return self._as_given()
        if level < levels.floors:
            return self._metered(self._problem_at(level), LIVELY)
        return self._repaired(self._problem_at(level))

    def _problem_at(self, level: int) -> Problem:
        with self._effort.setting_up():
            return self.levels.problem(level, with_dupes=self._dense)

    def _as_given(self) -> Stream:
        """Without the blocked words a hunt would take another course, and perhaps a longer one."""
        goal = Goal(tier_work=0) if self.levels.floors else Goal()
        if self.problem.rules.wild:  # A blocked word could hide in its wild cells.
            yield from self._metered(self._problem_at(self.levels.last), goal)
            return
        with closing(self._metered(self.problem, goal)) as stream:
            for item in stream:
                # A crossword's search would keep such a word, and vary a far corner without end.
                if isinstance(item, str) and not self._dense and self._judged(item)[0] is None:
                    break
                yield item
            else:
                return
        yield from self._metered(self._problem_at(self.levels.last), goal._replace(near=item))

    def _repaired(self, problem: Problem) -> Stream:
        """A dupe or an unpleasant word is a local fault, so only an easy grid is begun afresh."""
        near, work = self._relaxing.best or "", 0.0
        if self._relaxing.needed < EASY:
            with closing(self._metered(problem, LIVELY)) as stream:
                for item in stream:
                    yield item
                    if (work := work + item if isinstance(item, float) else -inf) > 4 * EASY:
                        break
                else:
                    return
        if near and problem.rules.required:
            problem = problem.with_choices(case_of(problem, near).choices)
            problem = replace(problem, rules=replace(problem.rules, required=()))
        yield from self._metered(problem, Goal(near=near, tier_work=0))

    def _varied(self, level: int, first: str) -> Stream:
        from formist.search.strategies.propagate.model import Model
        from formist.search.strategies.propagate.variety import Variety

        given, noted, insisting = self._relaxing.given, 0, self._options.varied
        with self._effort.setting_up():
            problem = self.levels.problem(level)
            model = Model(problem, lively=self._options.good_words_first)
            variety = Variety(problem, model, case_of(problem, first), self._effort, insisting)
        while insisting or len(given) < MOST_VARIED:
            for letters in given[noted:]:
                variety.note(letters)
            noted = len(given)
            found = variety.fresh_fill()
            if not found and insisting:
                # A hard grid needs all that an ordinary search has, and gets variety from a seed.
                found = self._first_fill(replace(problem, seed=(problem.seed or 0) ^ noted))
            if not found or (found := counted_form(self.problem, found)) in variety.seen:
                return
            yield float(BUDGETS.variety)
            yield found

    def _metered(self, problem: Problem, goal: Goal) -> Stream:
        options, stats = replace(self._options, limit=FEW, wishes=None), Stats()
        with self._effort.inner() as effort:
            job = Job(problem, options, effort, stats, is_valid=True)
            with closing(job.metered(goal)) as stream:
                for item in stream:
                    self._stats.strategy, self._stats.kept = stats.strategy, stats.kept
                    self.progress = job.progress if problem is self.problem else self.progress
                    yield item
        self._stats.strategy, self._stats.kept = stats.strategy, stats.kept
        if job.cut_short:
            raise OutOfEffort

    def _batches(
        self, problem: Problem, options: Options, seconds: float = 0
    ) -> Generator[str, None, None]:
        """An ordinary search's solutions. Raises `OutOfEffort` if it is stopped before its end."""
        stats = Stats()
        with self._effort.inner(seconds) as effort:
            job = Job(problem, options, effort, stats, is_valid=True)
            with closing(job.batches()) as batches:
                for batch in batches:
                    self._stats.strategy = self._stats.strategy or stats.strategy
                    yield batch
        if job.cut_short:
            raise OutOfEffort

    def _first_fill(self, problem: Problem, seconds: float = 0) -> str | None:
        with closing(self._batches(problem, replace(self._options, limit=1), seconds)) as batches:
            return next((batch[: problem.size] for batch in batches if batch), None)
