"""Turns the rules about a whole grid into partial grids, so that any strategy prunes by them.

"Contains this word" is one case for each slot that the word could take. "A grid and its transpose
count as one" is a case for each letter of some cell, whose mirror image then takes no earlier one.
"""

from collections.abc import Iterator, Sequence

from formist.problem import Problem, Slot, spell
from formist.search.strategy import Solver, Unit

SAMPLES = 100
WORTH_WEIGHING = 1e9  # cycles


class Cases:
    """Partial grids that, between them and after `keeps`, give each solution exactly once."""

    def __init__(self, solver: Solver) -> None:
        self._problem = problem = solver.problem
        self._overlapping = bool(problem.required) and not problem.distinct
        self._half_mirrored = problem.mirror is not None and not problem.transposable
        # Whether `keeps` has anything to reject.
        self.need_sifting = self._overlapping or self._half_mirrored
        if problem.required:
            tied = problem.transposable and self._overlapping
            grids = dict.fromkeys(placements(problem))
            self.units = [Unit(grid, tied, case) for case, grid in enumerate(grids)]
        elif problem.transposable and not solver.in_order:
            self.units = list(_halves(solver))
        else:
            self.units = [Unit(problem.choices, tied=problem.transposable)]

    def keeps(self, letters: str, unit: Unit) -> bool:
        if self._overlapping and any(
            _fits(letters, earlier.choices) for earlier in self.units[: unit.case]
        ):
            return False
        if not self._half_mirrored:
            return True
        transposed = self._problem.transposed(letters)
        return transposed >= letters or not self._solves(transposed)

    def _solves(self, letters: str) -> bool:
        """For the transpose of a solution, whose letters, rows and columns are known to do."""
        problem = self._problem
        if not _fits(letters, problem.choices):
            return False
        words = [spell(slot, letters) for slot in problem.slots]
        repeats = problem.distinct and len(set(words)) < len(words)
        return not repeats and all(word in problem.lexicon for word in words)


def _fits(letters: str, choices: Sequence[str]) -> bool:
    return all(map(str.__contains__, choices, letters))


def placements(problem: Problem) -> Iterator[tuple[str, ...]]:
    """Every way to write the required words into the rows and columns."""
    lines = problem.slots[: problem.across + problem.down]
    # A word that is used once is in a row of a grid or else in a row of its transpose.
    first_hosts = lines[: problem.across] if problem.transposable and problem.distinct else lines

    def place(choices: tuple[str, ...], words: Sequence[str]) -> Iterator[tuple[str, ...]]:
        if not words:
            yield choices
            return
        for slot in first_hosts if len(words) == len(problem.required) else lines:
            if len(slot) == len(words[0]) and _fits(words[0], [choices[cell] for cell in slot]):
                yield from place(_narrowed(choices, slot, words[0]), words[1:])

    return place(problem.choices, problem.required)


def _narrowed(choices: Sequence[str], cells: Slot, letters: Sequence[str]) -> tuple[str, ...]:
    changes = dict(zip(cells, letters))
    return tuple(changes.get(cell, old) for cell, old in enumerate(choices))


def _halves(solver: Solver) -> Iterator[Unit]:
    """Split on the pair of mirrored cells that the search completes first."""
    problem = solver.problem
    assert problem.mirror
    filled = set()
    for second in solver.cell_order:
        first = problem.mirror[second]
        if first in filled and len(problem.choices[first]) > 1:
            break
        filled.add(second)
    else:
        yield Unit(problem.choices, tied=True)
        return
    letters = _cheapest_order(solver, first, second)
    for index, letter in enumerate(letters):
        yield Unit(_narrowed(problem.choices, (first, second), (letter, letter)), tied=True)
        if later := "".join(sorted(letters[index + 1 :])):
            yield Unit(_narrowed(problem.choices, (first, second), (letter, later)))


def _cheapest_order(solver: Solver, first: int, second: int) -> Sequence[str]:
    """Any order of the letters gives each pair of transposes once. This one picks the cheaper.

    The work with A in the first cell and B in the second is about first(A) * second(B), so the
    letters that are dear in the first cell, against the second, should come last.
    """
    choices = solver.problem.choices

    def work(cell: int, letters: str) -> float:
        forecast = solver.forecast(Unit(_narrowed(choices, (cell,), (letters,))), SAMPLES)
        return max(forecast.work, 1) if forecast else 1

    if work(first, choices[first]) < WORTH_WEIGHING:
        return choices[first]
    return sorted(choices[first], key=lambda letter: work(first, letter) / work(second, letter))
