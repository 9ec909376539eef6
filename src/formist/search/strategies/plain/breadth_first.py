"""The classic method: a queue of partial squares, each extended at its first empty diagonal cell.

It visits the nodes that `backtrack` does, but a whole level before any of the next, so it holds a
level in memory and finds nothing until it reaches the last.
"""

import sys
from collections import deque
from collections.abc import Iterator
from functools import cache

from formist.effort import Effort
from formist.problem import Problem
from formist.search.strategies.plain.tries import trie_for

MEMORY_LIMIT = 128_000_000  # The queue may hold this many bytes of partial squares.
POINTER = 8

Rows = tuple[str, ...]


def breadth_first(problem: Problem, effort: Effort) -> Iterator[Rows]:
    size = problem.across
    trie_of = {domain: trie_for(domain.words) for domain in problem.distinct_domains}
    tries = [trie_of[domain] for domain in problem.domains]
    starting_with = cache(lambda prefix: problem.ordered(tries[len(prefix)].starting_with(prefix)))
    choices = [[set(problem.choices[cell]) for cell in slot] for slot in problem.slots]
    capacity = MEMORY_LIMIT // (sys.getsizeof((None,) * size) + POINTER)

    def column(rows: Rows, index: int) -> str:
        return "".join([row[index] for row in rows])

    def extensions(rows: Rows) -> Iterator[Rows]:
        for word in starting_with(column(rows, len(rows))):
            effort.tick()
            if problem.distinct and word in rows:
                continue
            longer = (*rows, word)
            fits = all(map(set.__contains__, choices[len(rows)], word))
            later = range(len(longer), size)
            if fits and all(tries[i].has_prefix(column(longer, i)) for i in later):
                yield longer

    def search(queue: deque[Rows]) -> Iterator[Rows]:
        while queue:
            for rows in extensions(queue.popleft()):
                if len(rows) == size:
                    yield rows
                elif len(queue) < capacity:
                    queue.append(rows)
                else:
                    effort.give_up(f"the queue's memory limit of {MEMORY_LIMIT / 1e6:g} MB")

    return search(deque([()]))
