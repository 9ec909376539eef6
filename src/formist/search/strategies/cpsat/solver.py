"""Runs CP-SAT for one solution, for all of them, or for the best."""

from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, Queue

from ortools.sat.python import cp_model

from formist.base.errors import FormistError
from formist.problem import spell
from formist.search.core.cases import placements
from formist.search.core.ranking import Ranking
from formist.search.core.strategy import Unit
from formist.search.strategies.cpsat.model import Model
from formist.search.strategies.plain.solver import WordSolver

LOOK_SECONDS = 0.02  # The clock is read this often while the solver works.
MOST_UNREAD = 256  # The solver waits once this many solutions are unread.


class CpSat(WordSolver):
    def _own_cases(self) -> list[Unit]:
        """The usual cases would have it build a model for each letter, to halve the transposes."""
        return list(placements(self.problem))

    def _solutions(self, unit: Unit) -> Iterator[list[str]]:
        model = Model(self.problem.with_choices(unit.choices))
        if unit.tied:
            model.prefer_to_transpose()
        if ranking := self.goal.ranking:
            model.maximize(ranking.points)
        found = self._best(model, ranking, unit) if ranking else self._every(model)
        return ([spell(slot, letters) for slot in self.problem.slots] for letters in found)

    def _every(self, model: Model) -> Iterator[str]:
        """Listing allows only one thread, so a single solution is sought without it."""
        if self.goal.limit == 1:
            if not (first := list(self._solve(model))[-1:]):
                return
            yield first[0]
            model.exclude(first[0])  # A rule that the model lacks has turned it down.
        yield from self._solve(model, listing=True)

    def _best(self, model: Model, ranking: Ranking, unit: Unit) -> Iterator[str]:
        """Find the best grid that clears the bar, until none does. Each one raises the bar."""
        while True:
            if bar := ranking.bar:
                is_turned = self.problem.transposable and not unit.tied
                model.require_clearing(bar[0], "" if is_turned else bar[1])
            found = []
            for letters in self._solve(model):
                found.append(letters)
                yield letters
            if not found:
                return
            model.cp.add(model.total <= self._optimum)
            for letters in found:
                model.exclude(letters)

    def _new_solver(self, listing: bool) -> cp_model.CpSolver:
        """docs/internals/searches.md says how these settings were chosen."""
        solver = cp_model.CpSolver()
        settings = solver.parameters
        settings.enumerate_all_solutions = listing
        settings.num_workers = 1 if listing else self.goal.threads
        settings.random_seed = (self.problem.seed or 0) % 2**31
        settings.cp_model_presolve = False
        settings.cp_model_probing_level = settings.symmetry_level = 0
        settings.linearization_level = 1 if self.goal.ranking else 0
        settings.catch_sigint_signal = False
        return solver

    def _solve(self, model: Model, listing: bool = False) -> Generator[str, None, None]:
        """The solver hands its solutions to a callback, so it runs on a thread of its own."""
        solver, effort = self._new_solver(listing), self.effort
        found, counted = _Solutions(model), 0
        effort.tick()  # This is the root.

        def run() -> object:
            try:
                return solver.solve(model.cp, found)
            finally:
                found.unread.put(("", 0))

        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(run)
            try:
                while True:
                    effort.tick(0)
                    with suppress(Empty):
                        letters, branches = found.unread.get(timeout=LOOK_SECONDS)
                        if not letters:
                            break
                        effort.nodes, counted = effort.nodes + branches - counted, branches
                        yield letters
                status = running.result()
            finally:
                while not running.done():
                    solver.stop_search()
                    with suppress(Empty):
                        found.unread.get(timeout=LOOK_SECONDS)
                if not running.exception():
                    effort.nodes += max(solver.num_branches - counted, 0)
        if status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
            raise FormistError(f"CP-SAT ended without an answer: {solver.solution_info()}")
        if self.goal.ranking and status == cp_model.OPTIMAL:
            self._optimum = solver.value(model.total)


class _Solutions(cp_model.CpSolverSolutionCallback):
    def __init__(self, model: Model) -> None:
        super().__init__()
        self._model = model
        self.unread: Queue[tuple[str, int]] = Queue(MOST_UNREAD)  # Each has the branches so far.

    def on_solution_callback(self) -> None:
        self.unread.put((self._model.letters(self.value), self.num_branches))
