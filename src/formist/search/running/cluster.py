"""Runs a search's pieces on Dask distributed. Placing tasks and retrying them are Dask's."""

import pickle
import threading
import zlib
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from formist.effort import Effort
from formist.errors import FormistError, InputError, warn
from formist.extras import require_extra
from formist.message import option
from formist.search.core.ranking import Ranking
from formist.search.core.solving import solve
from formist.search.core.strategy import Item, Solver
from formist.search.core.units import Frontier, Piece, cut
from formist.search.strategies.registry import STRATEGIES

CONNECT_SECONDS = 8
TASK_WORK = 1.2e9  # A task of this many cycles dwarfs Dask's overhead, yet is little to lose.
TASKS_A_THREAD = 6  # This many are in flight, so that one slow task leaves no worker idle.
POLL_SECONDS = 0.1
RETRIES = 2
CACHED_SOLVERS = 2

_solvers: dict[str, Solver] = {}  # On a worker, this has the solver of each recent search.
_building = threading.Lock()


@contextmanager
def connected(scheduler: Any) -> Iterator[Any]:
    """Give the caller's own client, or connect to an address and close it afterward."""
    require_extra("cluster", option("scheduler"))
    from distributed import Client

    if isinstance(scheduler, Client):
        yield scheduler
        return
    if not isinstance(scheduler, str) or not scheduler:
        raise InputError(
            option("scheduler") + " takes an address, as in tcp://host:8786, or a Dask client"
        )
    try:
        client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except ValueError as error:
        raise InputError(f"{scheduler!r} is not a scheduler's address ({error})") from None
    except (OSError, AssertionError, TimeoutError):
        raise FormistError(f"no Dask scheduler answers at {scheduler}") from None
    try:
        yield client
    finally:
        client.close(timeout=2)  # type: ignore[no-untyped-call]


def run(
    scheduler: Any, strategy: str, solver: Solver, frontier: Frontier
) -> Generator[Item | Frontier, None, None]:
    """Each task's results and the frontier after it, in order, as threads would give them."""
    with connected(scheduler) as client:
        # The problem goes as a task and not as scattered data, so Dask can always send it again.
        parcel = client.submit(bytes, _parcel(strategy, solver), pure=False)
        tasks, flying = _tasks(solver, frontier), deque[tuple[Any, Frontier]]()
        ranking, threads = solver.goal.ranking, _thread_count(client)
        if not threads:
            warn("the scheduler has no workers yet; waiting for one")
        try:
            while True:
                room = TASKS_A_THREAD * max(threads, 1) - len(flying)
                for pieces, target, after in islice(tasks, max(room, 0)):
                    work = parcel.key, parcel, pieces, target, ranking and ranking.best()
                    flying.append((client.submit(_work, *work, pure=False, retries=RETRIES), after))
                if not flying:
                    return
                items, nodes = _result(client, flying[0][0], solver.effort)
                solver.effort.nodes += nodes
                yield from items
                yield (after := flying.popleft()[1])
                if after.done % 16 == 0 or not threads:
                    threads = _thread_count(client)
        finally:
            if flying and client.status == "running":
                client.cancel([future for future, _ in flying])


def _thread_count(client: Any) -> int:
    return sum(client.nthreads().values())


def _result(client: Any, future: Any, effort: Effort) -> tuple[list[Item], int]:
    while True:
        effort.tick(0)
        try:
            return future.result(timeout=POLL_SECONDS)  # type: ignore[no-any-return]
        except TimeoutError:
            if client.status != "running":
                raise FormistError("the scheduler was lost") from None
        except Exception as error:
            cause = "the scheduler was lost" if client.status != "running" else "a task failed"
            raise FormistError(f"{cause} ({type(error).__name__}: {error})") from None


def _tasks(solver: Solver, frontier: Frontier) -> Iterator[tuple[bytes, float, Frontier]]:
    """Group the pieces into tasks, which a worker cuts further. Here `done` counts tasks."""
    pieces: list[Piece] = []
    done = frontier.done
    for piece, after in cut(solver, frontier, coarse=TASK_WORK):
        pieces.append(piece)
        growing = frontier.target < solver.unit_work
        if sum(p.work for p in pieces) > TASK_WORK / 2 or growing or not after.pending:
            done += 1
            # The pieces are pickled, since Dask would search nested tuples for its own keys.
            yield pickle.dumps(pieces), frontier.target, after._replace(done=done)
            pieces = []
        frontier = after


def _parcel(strategy: str, solver: Solver) -> bytes:
    problem, goal = solver.problem, solver.goal
    # Each domain travels with the scores of its own words only, not with its whole lexicon.
    slim = {domain: domain.detached() for domain in problem.distinct_domains}
    problem = problem.with_domains([slim[domain] for domain in problem.domains])
    places = goal.ranking.size if goal.ranking else 0
    contents = strategy, problem, goal._replace(ranking=None), places
    return zlib.compress(pickle.dumps(contents), 1)


def _solver(key: str, parcel: bytes) -> Solver:
    with _building:
        if key not in _solvers:
            strategy, problem, goal, places = pickle.loads(zlib.decompress(parcel))
            goal = goal._replace(ranking=Ranking(problem, places) if places else None)
            for stale in list(_solvers)[: 1 - CACHED_SOLVERS]:
                del _solvers[stale]
            _solvers[key] = STRATEGIES[strategy].solver(problem, goal, _WorkerEffort())
        return _solvers[key]


class _WorkerEffort(Effort, threading.local):
    """A count of nodes for each of a worker's threads, which share one solver."""


def _work(
    key: str, parcel: bytes, pieces: bytes, target: float, best: Iterable[str] | None
) -> tuple[list[Item], int]:
    solver = _solver(key, parcel)
    solver.effort.nodes = 0
    if best and solver.goal.ranking:
        solver.goal.ranking.offer(best)
    frontier = Frontier(tuple(pickle.loads(pieces))[::-1], target)
    items = [item for piece, _ in cut(solver, frontier) for item in solve(solver, piece.unit)]
    return items, solver.effort.nodes
