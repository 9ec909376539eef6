"""Drops the words that no crossing can match, before any strategy starts.

A cell can hold a letter only if every slot through it has a word with that letter there, and a
word is of use only if all its letters suit some one slot. Each rule feeds the other.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from formist.problem import Problem, letters_in

# A round costs a pass over the words. Later rounds gain little, and a list can be made to need
# as many rounds as it has words.
MAX_ROUNDS = 12


def prefilter(problem: Problem) -> Problem:
    """The same solutions, from fewer words and letters."""
    words = dict(problem.words)
    choices = [set(letters) for letters in problem.choices]
    changed = set(words)
    columns: dict[int, list[set[str]]] = {}
    for _ in range(MAX_ROUNDS):
        fresh = {length: _letters_by_position(words[length], length) for length in changed}
        if all(columns.get(length) == letters for length, letters in fresh.items()):
            break
        columns |= fresh
        for slot in problem.slots:
            for cell, letters in zip(slot, columns[len(slot)]):
                choices[cell] &= letters
        changed = set()
        for length, group in words.items():
            patterns = [[choices[c] for c in slot] for slot in problem.slots if len(slot) == length]
            words[length] = _fitting(group, columns[length], patterns)
            if len(words[length]) < len(group):
                changed.add(length)
    return replace(problem, words=words, choices=tuple("".join(sorted(c)) for c in choices))


def _letters_by_position(words: Sequence[str], length: int) -> list[set[str]]:
    text = "".join(words)
    return [letters_in(text[position::length]) for position in range(length)]


def _fitting(
    words: Sequence[str], columns: list[set[str]], patterns: list[list[set[str]]]
) -> Sequence[str]:
    """The words that fit at least one pattern."""
    barred = {
        tuple("".join(sorted(present - allowed)) for present, allowed in zip(columns, pattern))
        for pattern in patterns
    }
    if not all(map(any, barred)):
        return words
    regex = "|".join(
        "".join(f"[^{letters}]" if letters else "." for letters in pattern)
        for pattern in sorted(barred, key=lambda pattern: len("".join(pattern)))
    )
    return list(filter(re.compile(regex).match, words))
