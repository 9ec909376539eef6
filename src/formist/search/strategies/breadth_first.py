"""The classic method: a queue of partial squares, each extended at its first empty diagonal cell.

It visits the nodes that `backtrack` does, but a whole level before any of the next, so it holds a
level in memory and finds nothing until it reaches the last.
"""

import sys
from collections import deque
from collections.abc import Iterator
from functools import cache

from formist.base.effort import Effort, OutOfEffort
from formist.base.tracing import MISFIT, REPEAT, no_word
from formist.problem import Problem
from formist.search.strategies.plain.tries import trie_for

MEMORY_LIMIT = 128_000_000  # The queue may hold this many bytes of partial squares.
POINTER = 8

Rows = tuple[str, ...]


def breadth_first(problem: Problem, effort: Effort) -> Iterator[Rows]:
    size, trace = problem.layout.across, effort.trace
    trie_of = {domain: trie_for(domain.words) for domain in problem.distinct_domains}
    tries = [trie_of[domain] for domain in problem.domains]
    starting_with = cache(lambda prefix: problem.ordered(tries[len(prefix)].starting_with(prefix)))
    choices = [[set(problem.layout.choices[cell]) for cell in slot] for slot in problem.slots]
    capacity = MEMORY_LIMIT // (sys.getsizeof((None,) * size) + POINTER)

    def column(rows: Rows, index: int) -> str:
        return "".join([row[index] for row in rows])

    def extensions(rows: Rows) -> Iterator[Rows]:
        start = column(rows, len(rows))
        if trace:
            trace.prefix(rows, f"row {len(rows) + 1}", start, starting_with(start))
        for word in starting_with(start):
            effort.tick()
            longer = (*rows, word)
            reason = dead_end(longer)
            if trace:
                trace.tried(longer, reason, longer if len(longer) == size else ())
            if not reason:
                yield longer

    def dead_end(rows: Rows) -> str | None:
        if problem.rules.distinct and rows[-1] in rows[:-1]:
            return REPEAT
        if not all(map(set.__contains__, choices[len(rows) - 1], rows[-1])):
            return MISFIT
        for later in range(len(rows), size):
            if not tries[later].has_prefix(start := column(rows, later)):
                return no_word(f"row {later + 1}", start) if trace else MISFIT
        return None

    def search(queue: deque[Rows]) -> Iterator[Rows]:
        while queue:
            for rows in extensions(queue.popleft()):
                if len(rows) == size:
                    yield rows
                elif len(queue) < capacity:
                    queue.append(rows)
                else:
                    effort.stop(f"the queue's memory limit of {MEMORY_LIMIT / 1e6:g} MB")
                    raise OutOfEffort

    return search(deque([()]))
