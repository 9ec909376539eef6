"""Turns the rules about a whole grid into partial grids, so that any strategy prunes by them.

"Contains this word" is one case for each slot that the word could take. "A grid and its transpose
count as one" is a case for each letter of some cell, whose mirror image then takes no earlier one.
"""

from collections.abc import Iterator, Sequence

from formist.problem import Problem, Slot, spell
from formist.search.core.strategy import Solver, Unit

SAMPLES = 100
WORTH_WEIGHING = 1e9  # cycles


def cases(solver: Solver) -> list[Unit]:
    """Partial grids that, between them and after `keeps`, give each solution exactly once."""
    problem = solver.problem
    if problem.transposable and not problem.required and not solver.in_order:
        return list(_halves(solver))
    return list(placements(problem))


def _overlapping(problem: Problem) -> bool:
    return bool(problem.required) and not problem.distinct


def _half_mirrored(problem: Problem) -> bool:
    return problem.mirror is not None and not problem.transposable


def need_sifting(problem: Problem) -> bool:
    """Whether `keeps` has anything to reject."""
    return _overlapping(problem) or _half_mirrored(problem)


def keeps(problem: Problem, letters: str, unit: Unit) -> bool:
    if _overlapping(problem):
        words = [spell(slot, letters) for slot in problem.slots]
        if tuple(map(words.index, problem.required)) != unit.hosts:
            return False
    if not _half_mirrored(problem):
        return True
    transposed = problem.transposed(letters)
    return transposed >= letters or not _solves(problem, transposed)


def _solves(problem: Problem, letters: str) -> bool:
    """For the transpose of a solution, whose letters, rows and columns are known to do."""
    if not _fits(letters, problem.choices):
        return False
    words = [spell(slot, letters) for slot in problem.slots]
    repeats = problem.distinct and len(set(words)) < len(words)
    return not repeats and all(word in problem.lexicon for word in words)


def _fits(letters: str, choices: Sequence[str]) -> bool:
    return all(map(str.__contains__, choices, letters))


def placements(problem: Problem) -> Iterator[Unit]:
    """Every way to write the required words into the rows and columns."""
    # A word that is used once is in a row of a grid or else in a row of its transpose.
    halved = problem.transposable and problem.distinct and bool(problem.required)

    def place(unit: Unit, words: Sequence[str]) -> Iterator[Unit]:
        if not words:
            yield unit
            return
        lines = problem.across + (0 if halved and not unit.hosts else problem.down)
        for host, slot in enumerate(problem.slots[:lines]):
            if len(slot) == len(words[0]) and _fits(words[0], [unit.choices[c] for c in slot]):
                choices = _narrowed(unit.choices, slot, words[0])
                yield from place(Unit(choices, unit.tied, (*unit.hosts, host)), words[1:])

    return place(Unit(problem.choices, tied=problem.transposable and not halved), problem.required)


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
