"""Comparing strategies."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Unpack

from formist.base.errors import WrongResult
from formist.base.files import FilePath
from formist.base.formats import format_to_write
from formist.base.keywords import with_keywords
from formist.comparing.chart import Plot, draw_chart
from formist.comparing.experiment import Experiment, Plan
from formist.comparing.formats import comparison_formats
from formist.comparing.instances import STARTS
from formist.comparing.tables import as_html, as_text
from formist.comparing.trial import WRONG, Trial
from formist.puzzles.crossword.slot_lists import SlotLists
from formist.puzzles.shapes.solve import ShapeSource
from formist.puzzles.squares.search import SquareKeywords
from formist.search.strategies.registry import StrategySource
from formist.text.sizes import Size
from formist.wordlists.options import WordKeywords, Words
from formist.wordlists.output_files import output_file


class Comparison(tuple[Trial, ...]):
    """The trials in the order in which they ran. `str()` gives the table the command prints."""

    def __str__(self) -> str:
        return as_text(self)

    def _repr_html_(self) -> str:
        return as_html(self)

    def chart(self, suffix: str = ".svg", plot: Plot = "time") -> bytes:
        """An `.svg`, `.png` or `.pdf` chart. Needs the extra `plot`."""
        return draw_chart(suffix, plot, self)

    def save(self, path: FilePath, plot: Plot = "time") -> None:
        """Write a table, the runs or a chart, as `-o` does."""
        data = format_to_write(path, comparison_formats(plot)).write(self)
        with output_file(path) as file:
            file.write(data)


class WrongComparison(WrongResult):
    """Some strategy gave a wrong answer. `comparison` still has every run."""

    def __init__(self, message: str, comparison: Iterable[Trial] = ()) -> None:
        super().__init__(message)
        self.comparison = Comparison(comparison)


class _ProblemKeywords(SquareKeywords, WordKeywords, total=False):
    """The keywords with which the four functions state a problem."""

    words: Words | None
    limit: int | None
    best: int | None
    all: bool
    seed: int | None
    shape: ShapeSource
    fixed: Mapping[Hashable, str] | None
    slot: SlotLists | None
    max_shared_substring: int | None
    wrap: bool | None
    directions: str | Iterable[str] | None
    min_length: int


@with_keywords(*STARTS.values())
def compare(
    command: str,
    *arguments: object,
    strategy: StrategySource | Iterable[StrategySource] = (),
    vary: Mapping[str, Iterable[object]] | None = None,
    prefilter: bool | str = True,
    instances: Iterable[FilePath] = (),
    sizes: Iterable[Size] = (),
    list_lengths: Iterable[int] = (),
    seeds: Iterable[int] = (),
    repeat: int = 1,
    timeout: float = 5,
    jobs: int = 1,
    **options: Unpack[_ProblemKeywords],
) -> Comparison:
    """Run every strategy that applies, or those named, on one problem or on many.

    `command` is "squares", "solve", "fill" or "find". `arguments` and `options` are that
    function's. A failure or a time-out is a trial like any other. If some answer is wrong, this
    raises `FormistError` once all have run, and the error's `comparison` has them.
    """
    plan = Plan(
        strategy, vary, prefilter, instances, sizes, list_lengths, seeds, repeat, timeout, jobs
    )
    experiment = Experiment(command, arguments, options, plan)
    experiment.run()
    for trial in experiment.trials:
        if trial.status == WRONG:
            raise WrongComparison(trial.note, experiment.trials)
    return Comparison(experiment.trials)
