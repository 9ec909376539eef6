"""Runs attempts on many threads until there are enough designs."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import count

from formist.base.effort import Effort, OutOfEffort
from formist.base.errors import InputError
from formist.base.results import Polishing, Stats
from formist.problem import Domain, Problem
from formist.problem.wishes import Levels
from formist.puzzles.crossword.design.attempts import Attempt, Design, Pattern
from formist.puzzles.crossword.design.brief import Brief
from formist.puzzles.crossword.design.supply import Supply
from formist.puzzles.crossword.legality import SHORTEST_ENTRY
from formist.search.running.job import Job, word_count
from formist.search.running.options import Options
from formist.search.running.polishing import PolishingJob
from formist.search.running.relaxing import Budgets, Relaxing
from formist.search.running.threads import OrderedThreads
from formist.search.strategies import offers
from formist.text.grid import Grid

# These count attempts. Each search avoids the words of earlier designs by itself.
BUDGETS = Budgets(head_start=60, plentiful=100, patience=300, variety=0, reading=0)
# A small grid has few patterns, or none. After so many attempts have repeated a pattern, patterns
# are used again with other words.
MOST_REPEATS = 60
# A search gives up after so many attempts have repeated a design, or have reached no legal pattern.
MOST_FUTILE = 300

Stream = Generator[Design | float, None, None]


class DesignJob(Job):
    """Its `problem` is at first the supply's, and then that of the latest design.

    `pose` makes the problem of filling a grid.
    """

    def __init__(
        self,
        problem: Problem,
        options: Options,
        effort: Effort,
        stats: Stats,
        *,
        brief: Brief,
        seed: int,
        pose: Callable[[Grid], Problem],
    ) -> None:
        super().__init__(problem, options, effort, stats)
        if refused := offers.PROPAGATE.refusal(self.problem):
            raise InputError("design does not take " + refused)
        self._brief, self._seed, self._pose, self._supplied = brief, seed, pose, self.problem
        self._reusing = False  # The patterns have run out.
        self._lacking = ""
        self._supplies: dict[int, Supply] = {}
        self._polisher: PolishingJob | None = None

    @property
    def polishing(self) -> Polishing | None:
        return self._polisher.polishing if self._polisher else None

    def _found(self) -> Iterator[str]:
        self._stats.strategy = "propagate"
        self._stats.words = self._stats.kept = word_count(self.problem)
        with self._effort.setting_up():
            self._levels = levels = Levels(self.problem, self._options.wishes)
        self.left_out = levels.left_out
        with ExitStack() as stack:
            streams = {
                level: stack.enter_context(closing(self._stream(level)))
                for level in range(levels.last + 1)
            }
            self._relaxing = relaxing = Relaxing(streams, self._judged, BUDGETS)
            for design in relaxing.results():
                self.progress = len(relaxing.given) / (self._options.limit or 1)
                yield self._finished(design)
        self._effort.stop(f"a lack of {self._lacking}")
        raise OutOfEffort

    def _entries(self, design: Design) -> list[tuple[str, Domain]]:
        words = map(self._supplied.proxies.encode, design.words)
        return [(word, self._supplied.domains[len(word) - SHORTEST_ENTRY]) for word in words]

    def _judged(self, design: Design) -> tuple[int | None, Sequence[str]]:
        return self._levels.judged(self._entries(design))

    def _supply(self, level: int) -> Supply:
        if level not in self._supplies:
            with self._effort.setting_up():
                lively = level < max(1, self._levels.last)
                self._supplies[level] = Supply(self._levels.problem(level), lively)
        return self._supplies[level]

    def _stream(self, level: int) -> Stream:
        supply = self._supply(level)
        own, noted = set[Design](), 0
        for turn in count():
            for design in self._relaxing.given[noted:]:
                supply.note_uses(design.words)
            noted = len(self._relaxing.given)
            if not (yield from self._attempts(supply, f"{self._seed} {turn}", own)):
                return

    def _attempts(
        self, supply: Supply, seed: str, own: set[Design]
    ) -> Generator[Design | float, None, bool]:
        """Attempts in their own order, so threads change only the time. False means give up."""
        relaxing, brief = self._relaxing, self._brief
        given, refilled = {*relaxing.given}, set[Design | None]([None])
        known = frozenset[Pattern](() if self._reusing else (x.pattern for x in given))

        def attempt(number: int) -> Attempt:
            return Attempt(brief, supply, seed, number, self._options.varied, effort)

        def attempted(number: int) -> Iterator[Design | Attempt]:
            yield (made := attempt(number)).design(known) or made

        repeats = 0
        # Whoever sets a cap expects a hard search, so that one runs until its time is up.
        has_hope = (brief.max_words, brief.max_blocks) != (None, None)
        with self._effort.inner() as effort:
            threads = OrderedThreads(attempted, count(), effort, eager=False)
            with closing(threads.run(self._options.cores)) as tries:
                for failures, outcome in enumerate(tries, 1):
                    is_design = isinstance(outcome, Design)
                    if isinstance(outcome, Design) and outcome not in own | given:
                        own.add(outcome)
                        yield outcome
                        return True
                    yield 1.0
                    if len(relaxing.given) > len(given):
                        return True
                    # A looser search has found a pattern, which may well take better words.
                    if (poor := relaxing.best) not in refilled and poor:
                        refilled.add(poor)
                        yield from filter(None, [attempt(failures).refilled(poor)])
                    repeats += is_design or (isinstance(outcome, Attempt) and outcome.met_known)
                    has_hope |= isinstance(outcome, Design) or outcome.met_legal
                    if known and repeats == MOST_REPEATS:
                        self._reusing = True
                        return True
                    if (repeats if has_hope else failures) == MOST_FUTILE:
                        self._lacking = "new designs" if has_hope else "legal patterns"
                        return False
        return False

    def _posed(self, design: Design) -> str:
        """Make the design's pattern the problem, and return its fill as a solution."""
        self.problem = self._pose(design.unfilled)
        cells = map(design.filled.__getitem__, design.filled.places())
        return "".join(map(self.problem.proxies.encode, cells))

    def _finished(self, design: Design) -> str:
        letters = self._posed(design)
        if not self._options.polish:
            self._levels.note(self._entries(design), self._relaxing.repetitive, self.relaxed)
            return letters
        self._polisher = PolishingJob(self.problem, self._options, self._effort, self._stats)
        letters = self._polisher.polished(letters)
        self.cut_short, self.relaxed = self._polisher.cut_short, self._polisher.relaxed
        return letters
