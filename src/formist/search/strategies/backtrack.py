"""Depth-first search along the diagonal, in plain Python: the reference for the other strategies.

Slots are taken in the order in which they start, so in a square the words above have settled the
next row up to its diagonal cell. The trie lists the words with that prefix, and a word stays only
while every slot that crosses it still begins like some word.
"""

from collections.abc import Iterator

from formist.base.effort import Effort
from formist.base.tracing import MISFIT, REPEAT, no_word
from formist.problem import Layout, Problem, Slot, spell
from formist.search.strategies.plain.tries import trie_for

UNKNOWN = " "


def backtrack(problem: Problem, effort: Effort) -> Iterator[list[str]]:
    layout, rules = problem.layout, problem.rules
    trie_of = {domain: trie_for(domain.words) for domain in problem.distinct_domains}
    choices = [set(letters) for letters in layout.choices]
    order = slot_order(layout)
    slots = [layout.slots[number] for number in order]
    tries = [trie_of[problem.domains[number]] for number in order]
    trace = effort.trace
    names = [layout.line_name(number) for number in order] if trace else []
    crossing = [
        [later for later in range(depth + 1, len(slots)) if set(slots[later]) & set(slot)]
        for depth, slot in enumerate(slots)
    ]

    def extend(letters: list[str], used: tuple[str, ...]) -> Iterator[list[str]]:
        depth = len(used)
        if depth == len(slots):
            yield [spell(slot, letters) for slot in layout.slots]
            return
        slot = slots[depth]
        start = prefix(slot, letters)
        words = problem.ordered(tries[depth].starting_with(start))
        if trace:
            trace.prefix(used, names[depth], start, words)
        for word in words:
            effort.tick()
            after = written(word, slot, letters, choices)
            broken = broken_rule(word, used, after)
            stuck = None if broken else stuck_slot(depth, after)
            if trace:
                if stuck is not None:
                    broken = no_word(names[stuck], prefix(slots[stuck], after))
                placed = (*used, word)
                trace.tried(placed, broken, placed if len(placed) == len(slots) else ())
            if not broken and stuck is None:
                yield from extend(after, (*used, word))

    def broken_rule(word: str, used: tuple[str, ...], after: list[str]) -> str | None:
        if not after:
            return MISFIT
        if rules.distinct and word in used:
            return REPEAT
        if rules.compares_words and any(
            rules.share_too_much(slots[len(used)], word, *above) for above in zip(slots, used)
        ):
            return "it shares too much with another word"
        if rules.bag and rules.overdraw_bag(layout, known(after)):
            return "the bag has too few of its letters"
        return None

    def stuck_slot(depth: int, letters: list[str]) -> int | None:
        """The first later slot whose letters so far begin no word."""
        for later in crossing[depth]:
            if not tries[later].has_prefix(prefix(slots[later], letters)):
                return later
        return None

    return extend([cell if len(cell) == 1 else UNKNOWN for cell in layout.choices], ())


def slot_order(layout: Layout) -> list[int]:
    """Rows and columns in turn from the top left corner, so that each has a prefix by its turn."""
    lines = range(len(layout.lines))
    turns = sorted(lines, key=lambda slot: slot if slot < layout.across else slot - layout.across)
    return turns + list(range(len(lines), len(layout.slots)))


def prefix(slot: Slot, letters: list[str]) -> str:
    return spell(slot, letters).partition(UNKNOWN)[0]


def written(word: str, slot: Slot, letters: list[str], choices: list[set[str]]) -> list[str]:
    """The grid with the word in the slot, or an empty list if it does not fit."""
    after = letters.copy()
    for cell, letter in zip(slot, word):
        if letter not in choices[cell] or after[cell] not in (UNKNOWN, letter):
            return []
        after[cell] = letter
    return after


def known(letters: list[str]) -> Iterator[tuple[int, str]]:
    """Each filled cell, with its letter."""
    return ((cell, letter) for cell, letter in enumerate(letters) if letter != UNKNOWN)
