"""Enumerations: the lengths of an answer's words, such as `3,5` or `1-3`."""

import re
from collections import Counter
from collections.abc import Mapping, Set
from dataclasses import replace

from formist.base.errors import quoted, warn
from formist.puzzles.crossword.document import (
    Crossword,
    printed_enumeration,
    unprinted_enumerations,
)
from formist.text.letters import length_of
from formist.text.words import PLAIN, Orthography, is_word, normalise

UNCHECKED_SHARE = 0.1  # An American theme may leave a few cells unchecked, but not this share.

_HYPHENS = "-‐‑–—"
_ENDING = re.compile(r"\(([0-9][0-9 ,.'’–-]{0,99}(?:, \w+ words)?)\)\s*\Z").search


def enumeration_of(spelling: str, orthography: Orthography = PLAIN) -> str:
    """`3,4` for `ask away`, `1-3` for `x-ray`, and `4` for `isn't`."""
    phrase = (re.split(f"[{_HYPHENS}]", word) for word in spelling.split())
    lengths = ([length_of(normalise(x, orthography)) for x in word] for word in phrase)
    return ",".join("-".join(str(n) for n in word if n) for word in lengths if any(word))


def lengths_in(enumeration: str) -> list[int]:
    return [int(digits) for digits in re.findall("[0-9]{1,9}", enumeration)]


def ending_enumeration(clue: str) -> str:
    """The enumeration that was typed at the end of a clue, if any."""
    return found[1] if (found := _ENDING(clue)) else ""


def with_enumeration(clue: str, enumeration: str) -> str:
    printed = printed_enumeration(enumeration)
    return clue if clue.endswith(printed) else f"{clue} {printed}" if clue else printed


def without_enumeration(clue: str, enumeration: str) -> str:
    """The clue that `with_enumeration` would turn into this one."""
    if not enumeration:
        return clue
    bare = clue.removesuffix(printed_enumeration(enumeration)).removesuffix(" ")
    return bare if with_enumeration(bare, enumeration) == clue else clue


def shows_enumerations(crossword: Crossword) -> bool:
    """Whether it has enumerations, and each is at the end of its clue."""
    return bool(crossword.enumerations) and not unprinted_enumerations(crossword)


def is_british(crossword: Crossword) -> bool:
    """Whether the grid is barred or a lattice, so that its solvers expect enumerations."""
    crossings = Counter(place for cells in crossword.slots.values() for place in cells)
    unchecked = sum(count == 1 for count in crossings.values())
    return crossword.grid.is_barred or unchecked > UNCHECKED_SHARE * len(crossings)


def slot_enumeration(crossword: Crossword, name: str, known: Mapping[str, str] = {}) -> str:
    """The lengths of a clue's answer, which breaks between slots and where it is `known` to."""
    answers = map(crossword.answer, crossword.linked(name))
    return ",".join(known.get(answer) or str(length_of(answer)) for answer in answers)


def as_printed(crossword: Crossword) -> Crossword:
    """The crossword with the clues to print: if a British one has any lengths, each clue does."""
    if not crossword.enumerations or not is_british(crossword):
        return crossword
    clues = dict(crossword.clues)
    for name in crossword.slots:
        lengths = crossword.enumerations.get(name)
        is_needed = lengths or name not in crossword.link_starts
        if is_needed and clues.get(name) and not ending_enumeration(clues[name]):
            clues[name] = with_enumeration(
                clues[name], lengths or slot_enumeration(crossword, name)
            )
    return replace(crossword, clues=clues)


def enumerated(
    crossword: Crossword,
    earlier: Crossword,
    known: Mapping[str, str],
    new_clues: Set[str],
    adding: bool,
) -> Crossword:
    """A fill of `earlier` with enumerations that suit its answers, as far as they are `known`.

    If `adding`, phrases gain one. So do single words that have new clues in a British grid.
    """
    clues, enumerations = dict(crossword.clues), dict(crossword.enumerations)
    shown, british = shows_enumerations(earlier), is_british(crossword)
    for name in crossword.slots:
        if name in crossword.link_starts and name not in enumerations:
            continue
        answer, clue = crossword.whole_answer(name), clues.get(name, "")
        old, typed = enumerations.get(name, ""), ending_enumeration(clue)
        whole = str(length_of(answer))
        if typed and name in new_clues and str(sum(lengths_in(typed))) == whole:
            new = typed if adding or old else ""
        elif old:
            changed = is_word(answer) and answer != "".join(
                map(earlier.answer, crossword.linked(name))
            )
            new = _revised(name, answer, old, known.get(answer)) if changed else old
        elif adding and not typed:
            new = slot_enumeration(crossword, name, known)
            new = new if new != whole or (british and name in new_clues) else ""
        else:
            continue
        if new:
            enumerations[name] = new
            if shown or (old and clue.endswith(printed_enumeration(old))):
                clues[name] = with_enumeration(without_enumeration(clue, old), new)
    return replace(crossword, clues=clues, enumerations=enumerations)


def _revised(name: str, answer: str, old: str, known: str | None) -> str:
    """The enumeration of an answer that has changed. A bare length gives way without remark."""
    is_bare = lengths_in(old) == [length_of(answer)]
    if known is None:
        if not is_bare:
            warn(f"{name} is now {answer}: check that its enumeration {quoted(old)} still suits it")
        return old
    if lengths_in(known) == lengths_in(old):
        return old
    if not is_bare:
        warn(f"{name} is now {answer}, so its enumeration {quoted(old)} becomes {quoted(known)}")
    return known
