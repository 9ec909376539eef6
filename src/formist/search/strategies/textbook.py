"""Backtracking as a textbook on constraints gives it, with each idea behind a switch.

A slot is a variable, its words are its domain, and each pair of slots has one constraint. With
every switch off, this is plain chronological backtracking. Any setting finds the same solutions.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count
from math import inf, prod
from operator import itemgetter
from random import Random
from typing import Literal

from formist.base.effort import Effort
from formist.problem import Problem
from formist.search.strategies.backtrack import slot_order

Assignment = dict[int, str]  # Each filled slot has its word, in the order of filling.
Domains = dict[int, list[str]]  # Each open slot has its words, in the static order of the slots.
Legal = Callable[[int], list[str]]  # This gives an open slot's words that fit the assignment.

LUBY_UNIT = 100  # The shortest run ends after this many words have failed.


class Restart(Exception):
    """A run has used up its failures."""


class State:
    """What the ideas share. It outlasts a restart."""

    def __init__(self, problem: Problem, effort: Effort) -> None:
        self.problem, self.effort = problem, effort
        self.random = Random(problem.seed or 0)
        self.wipeouts = Counter[frozenset[int]]()  # How often each constraint emptied a domain.
        self.failures_left = inf
        # For two slots that cross, these are the positions of their shared cells in each.
        self.crossings: list[dict[int, list[tuple[int, int]]]] = [{} for _ in problem.slots]
        for slot, cells in enumerate(problem.slots):
            for position, cell in enumerate(cells):
                for other in sorted(set(problem.layout.slots_through[cell]) - {slot}):
                    shared = position, problem.slots[other].index(cell)
                    self.crossings[slot].setdefault(other, []).append(shared)


def textbook(
    problem: Problem,
    effort: Effort,
    *,
    propagation: Literal["none", "forward", "arc"] = "none",
    order: Literal["static", "fewest", "weighted"] = "static",
    values: Literal["listed", "random", "least-constraining"] = "listed",
    restarts: Literal["off", "luby"] = "off",
) -> Iterator[list[str]]:
    state, trace, name = State(problem, effort), effort.trace, problem.layout.line_name
    propagate, select, arrange = PROPAGATION[propagation], ORDER[order], VALUES[values]

    def backtrack(assignment: Assignment, domains: Domains) -> Iterator[list[str]]:
        if not domains:
            state.failures_left = inf  # A restart would now find this solution again.
            yield in_slot_order(assignment)
            return

        def legal(slot: int) -> list[str]:
            unchecked = assignment if propagation == "none" else {}
            return backward_checking(state, slot, domains[slot], unchecked)

        slot = select(state, domains, legal)
        others = {other: words for other, words in domains.items() if other != slot}
        words = arrange(state, slot, others, legal)
        if trace:
            trace.chosen([*assignment.values()], name(slot), words)
        for word in words:
            effort.tick()
            extended, left = assignment | {slot: word}, propagate(state, slot, word, others)
            empty = next((other for other in left if not left[other]), None)
            if trace:
                dead_end = None if empty is None else f"{name(empty)} would have no word left"
                solution = () if left else in_slot_order(extended)
                trace.tried([*extended.values()], dead_end, solution)
            if empty is None:
                yield from backtrack(extended, left)
            state.failures_left -= 1
            if state.failures_left <= 0:
                raise Restart

    start = {slot: problem.candidates(problem.slots[slot]) for slot in slot_order(problem.layout)}
    if propagation == "arc":
        start = ac3(state, start, list(start))
    return RESTARTS[restarts](state, lambda: backtrack({}, start))


def in_slot_order(assignment: Assignment) -> list[str]:
    return [assignment[slot] for slot in sorted(assignment)]


def consistent(state: State, slot: int, words: list[str], other: int, word: str) -> list[str]:
    """The constraint: those of a slot's words that may stand with another slot's word."""
    state.effort.tick(0)
    rules, slots = state.problem.rules, state.problem.slots
    for own, theirs in state.crossings[slot].get(other, ()):
        words = [each for each in words if each[own] == word[theirs]]
    if rules.distinct and len(word) == len(slots[slot]) and word in words:
        words = [each for each in words if each != word]
    if rules.compares_words:
        words = [x for x in words if not rules.share_too_much(slots[slot], x, slots[other], word)]
    if not words:
        state.wipeouts[frozenset((slot, other))] += 1
    return words


def backward_checking(
    state: State, slot: int, words: list[str], assignment: Assignment
) -> list[str]:
    """Test a slot's words against those already placed. Propagation makes this needless."""
    for other, word in assignment.items():
        words = words and consistent(state, slot, words, other, word)
    return words


# Propagation narrows the open slots once a word is placed. An empty domain is a dead end.


def no_propagation(state: State, slot: int, word: str, domains: Domains) -> Domains:
    return domains


def forward_checking(state: State, slot: int, word: str, domains: Domains) -> Domains:
    """Drop the words that disagree with the new one (Haralick and Elliott, 1980)."""
    left = dict(domains)
    for other, words in domains.items():
        left[other] = consistent(state, other, words, slot, word)
        if not left[other]:
            break
    return left


def maintaining_arc_consistency(state: State, slot: int, word: str, domains: Domains) -> Domains:
    """Check forward, and then pass each loss on (Sabin and Freuder, 1994)."""
    left = forward_checking(state, slot, word, domains)
    return ac3(state, left, [other for other in left if len(left[other]) < len(domains[other])])


def ac3(state: State, domains: Domains, changed: list[int]) -> Domains:
    """Revise the slots that cross a changed one, until none changes (Mackworth, 1977)."""
    domains, queue = dict(domains), dict.fromkeys(changed if all(domains.values()) else ())
    while queue:
        del queue[slot := min(queue, key=lambda each: len(domains[each]))]
        for other in filter(domains.__contains__, state.crossings[slot]):
            words = revise(state, other, slot, domains)
            if not words:
                state.wipeouts[frozenset((slot, other))] += 1
                return domains | {other: words}
            if len(words) < len(domains[other]):
                domains[other], queue[other] = words, None
    return domains


def revise(state: State, slot: int, other: int, domains: Domains) -> list[str]:
    """Those of a slot's words that some word of the other slot can cross."""
    state.effort.tick(0)
    own, theirs = shared_letters(state, slot, other)
    supported = set(map(theirs, domains[other]))
    return [word for word in domains[slot] if own(word) in supported]


def shared_letters(state: State, slot: int, other: int) -> list[Callable[[str], object]]:
    """For each of two slots, a function that gives a word's letters where they cross."""
    return [itemgetter(*positions) for positions in zip(*state.crossings[slot][other])]


# A variable order selects the slot to fill next.


def static_order(state: State, domains: Domains, legal: Legal) -> int:
    """Rows and columns in turn, from the top left."""
    return next(iter(domains))


def minimum_remaining_values(state: State, domains: Domains, legal: Legal) -> int:
    """Fail first: take the slot with the fewest words."""
    return min(domains, key=lambda slot: len(legal(slot)))


def dom_over_wdeg(state: State, domains: Domains, legal: Legal) -> int:
    """Take the fewest words for each failure at a slot's open crossings (Boussemart, 2004)."""

    def weighted_degree(slot: int) -> float:
        crossing = filter(domains.__contains__, state.crossings[slot])
        return sum(1 + state.wipeouts[frozenset((slot, other))] for other in crossing)

    return min(domains, key=lambda slot: len(legal(slot)) / max(weighted_degree(slot), 0.5))


# A value order arranges the words of that slot.


def listed_order(state: State, slot: int, others: Domains, legal: Legal) -> list[str]:
    """Alphabetical order or, with a seed, one shuffle that lasts for the whole search."""
    return legal(slot)


def random_order(state: State, slot: int, others: Domains, legal: Legal) -> list[str]:
    words = legal(slot)
    return state.random.sample(words, len(words))


def least_constraining_value(state: State, slot: int, others: Domains, legal: Legal) -> list[str]:
    """Succeed first: start with the word that leaves the most ways to fill its crossings."""
    supports = []
    for other in filter(others.__contains__, state.crossings[slot]):
        own, theirs = shared_letters(state, slot, other)
        supports.append((own, Counter(map(theirs, legal(other)))))
    return sorted(legal(slot), key=lambda word: -prod(ways[own(word)] for own, ways in supports))


# A restart policy decides how often the search is run.

Run = Callable[[], Iterator[list[str]]]


def no_restarts(state: State, run: Run) -> Iterator[list[str]]:
    return run()


def luby_restarts(state: State, run: Run) -> Iterator[list[str]]:
    """Begin again after ever more failures (Luby, Sinclair and Zuckerman, 1993).

    A run differs from the last only by random values or by weights. The allowance has no limit, so
    some run finishes, and the search stays complete.
    """
    for number in count(1):
        state.failures_left = LUBY_UNIT * luby(number)
        try:
            yield from run()
            return
        except Restart:
            if trace := state.effort.trace:
                trace.restarted(LUBY_UNIT * luby(number))


def luby(number: int) -> int:
    """The sequence 1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8 and so on."""
    power = 1 << number.bit_length() - 1
    return power if number == 2 * power - 1 else luby(number - power + 1)


PROPAGATION = {
    "none": no_propagation,
    "forward": forward_checking,
    "arc": maintaining_arc_consistency,
}
ORDER = {"static": static_order, "fewest": minimum_remaining_values, "weighted": dom_over_wdeg}
VALUES = {
    "listed": listed_order,
    "random": random_order,
    "least-constraining": least_constraining_value,
}
RESTARTS = {"off": no_restarts, "luby": luby_restarts}
