"""Cuts a search into even units of work.

The cut depends on the problem and the strategy alone, never on timing or on the number of
threads, so the units' results, taken in order, are the same in every run. Units are cut as they
are needed, so a search of a year starts as quickly as one of a second.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from formist.search.strategy import Solver, Unit

SAMPLES = 12
# With a seed the first units are tiny, so that the first solution comes from a random corner.
FIRST_SEEDED_WORK = 2e3
SEEDED_GROWTH = 1.3


class Piece(NamedTuple):
    unit: Unit
    work: float
    share: float  # of the whole search


class Cutter:
    def __init__(self, solver: Solver, units: Sequence[Unit]) -> None:
        self._solver = solver
        self._target = solver.unit_work if solver.problem.seed is None else FIRST_SEEDED_WORK
        if solver.problem.seed is not None:
            names = {" ".join(unit.choices): unit for unit in units}
            units = [names[name] for name in solver.problem.ordered(names)]
        self._pending = _shared_out([(unit, self._work(unit)) for unit in units], 1)[::-1]

    def __iter__(self) -> Iterator[Piece]:
        while self._pending:
            piece = self._pending.pop()
            cell = self._solver.open_cell(piece.unit) if piece.work > self._target else None
            if cell is None:
                self._target = min(self._target * SEEDED_GROWTH, self._solver.unit_work)
                yield piece
            else:
                self._pending += self._split(piece, cell)[::-1]

    def _work(self, unit: Unit) -> float:
        self._solver.effort.tick(0)
        forecast = self._solver.forecast(unit, SAMPLES)
        return max(forecast.work, 1) if forecast else 1

    def _split(self, piece: Piece, cell: int) -> list[Piece]:
        """Part the cell's letters, keeping neighbours together while they are light."""
        choices = piece.unit.choices

        def narrowed(letters: str) -> Unit:
            letters = "".join(sorted(letters))
            return piece.unit._replace(choices=(*choices[:cell], letters, *choices[cell + 1 :]))

        groups: list[tuple[str, float]] = []
        for letter in self._letter_order(choices, cell):
            work = self._work(narrowed(letter))
            if groups and groups[-1][1] + work <= self._target:
                groups[-1] = groups[-1][0] + letter, groups[-1][1] + work
            else:
                groups.append((letter, work))
        return _shared_out([(narrowed(letters), work) for letters, work in groups], piece.share)

    def _letter_order(self, choices: Sequence[str], cell: int) -> list[str]:
        # The cell's number is in the name so that a seed orders each cell differently.
        names = self._solver.problem.ordered(f"{cell}{letter}" for letter in choices[cell])
        return [name[-1] for name in names]


def _shared_out(parts: Sequence[tuple[Unit, float]], share: float) -> list[Piece]:
    total = sum(work for _, work in parts)
    return [Piece(unit, work, share * work / total) for unit, work in parts]
