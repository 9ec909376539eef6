"""Depth-first search along the diagonal, in plain Python: the reference for the other strategies.

Slots are taken in the order in which they start, so in a square the words above have settled the
next row up to its diagonal cell. The trie lists the words with that prefix, and a word stays only
while every slot that crosses it still begins like some word.
"""

from collections import Counter
from collections.abc import Iterator

from formist.effort import Effort
from formist.problem import Problem, Slot, spell
from formist.trie import Trie

UNKNOWN = " "


def backtrack(problem: Problem, effort: Effort) -> Iterator[list[str]]:
    tries = {length: Trie(words) for length, words in problem.words.items()}
    choices = [set(letters) for letters in problem.choices]
    order = slot_order(problem)
    crossing = [
        [later for later in order[depth + 1 :] if set(later) & set(slot)]
        for depth, slot in enumerate(order)
    ]

    def extend(letters: list[str], used: tuple[str, ...]) -> Iterator[list[str]]:
        if len(used) == len(order):
            yield [spell(slot, letters) for slot in problem.slots]
            return
        slot = order[len(used)]
        for word in problem.ordered(tries[len(slot)].starting_with(prefix(slot, letters))):
            effort.tick()
            if problem.distinct and word in used:
                continue
            if problem.max_shared_substring and any(
                problem.share_too_much(slot, word, *above) for above in zip(order, used)
            ):
                continue
            after = written(word, slot, letters, choices)
            if after is None or overdraws_bag(problem, after):
                continue
            if all(tries[len(s)].has_prefix(prefix(s, after)) for s in crossing[len(used)]):
                yield from extend(after, (*used, word))

    return extend([cell if len(cell) == 1 else UNKNOWN for cell in problem.choices], ())


def slot_order(problem: Problem) -> list[Slot]:
    """Rows and columns in turn from the top left corner, so that each has a prefix by its turn."""
    lines = problem.across + problem.down
    across, down = problem.slots[: problem.across], problem.slots[problem.across : lines]
    turns = sorted([*enumerate(across), *enumerate(down)], key=lambda turn: turn[0])
    return [slot for _, slot in turns] + list(problem.slots[lines:])


def prefix(slot: Slot, letters: list[str]) -> str:
    return spell(slot, letters).partition(UNKNOWN)[0]


def written(word: str, slot: Slot, letters: list[str], choices: list[set[str]]) -> list[str] | None:
    """The grid with the word in the slot, or None if it does not fit."""
    after = letters.copy()
    for cell, letter in zip(slot, word):
        if letter not in choices[cell] or after[cell] not in (UNKNOWN, letter):
            return None
        after[cell] = letter
    return after


def overdraws_bag(problem: Problem, letters: list[str]) -> bool:
    if problem.bag is None:
        return False
    used = Counter("".join(letter * weight for letter, weight in zip(letters, problem.weights)))
    return any(used[letter] > problem.bag.get(letter, 0) for letter in used.keys() - {UNKNOWN})
