"""The rules on pairs of words, in the one form that a general solver needs."""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from formist.problem.problem import Problem


class Exclusion(NamedTuple):
    """Among the slots of any one group, no two words have a key in common."""

    name: str  # This is what a key is.
    keys: Callable[[str], Collection[str]]
    groups: list[list[int]]


def exclusions(problem: Problem) -> Iterator[Exclusion]:
    """The rules on dupes and on shared substrings."""
    rules, every = problem.rules, list(range(len(problem.slots)))
    if rules.dupes:
        yield Exclusion("root", rules.dupes.remembered, [every])
    if rules.max_shared_substring is not None:
        size = rules.max_shared_substring + 1
        typed = [slot for slot in every if problem.slots[slot] in rules.typed]
        free = [slot for slot in every if slot not in typed]
        yield Exclusion(
            "substring",
            lambda word: {word[at : at + size] for at in range(len(word) - size + 1)},
            [[*free, slot] for slot in typed] or [free],  # Two typed words may share anything.
        )
