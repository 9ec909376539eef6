"""Gives a crossword the clues that were read from its file, with their links and formatting."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from formist.base.errors import quoted
from formist.puzzles.crossword.document import ACROSS, DOWN, Crossword
from formist.puzzles.crossword.enumerating import with_enumeration
from formist.text.cells import Place
from formist.text.styled import Runs, formatted_start, plain

# The tags of HTML that have a style of ours.
TAG_STYLES = {"i": "i", "em": "i", "b": "b", "strong": "b", "sup": "sup", "sub": "sub", "u": "u"}
TAG_STYLES |= dict.fromkeys(("s", "strike", "del"), "s")
NO_CLUE = "[no clue]"  # This holds a clue's place where other programs would skip a blank.

_PART = r"[0-9]{1,4}+(?:[ -]?(?:across|down|ac|dn)\b|-?[ad]\b)?"
LINK_LABEL = rf"{_PART}(?: ?[,/&] ?{_PART}){{1,40}}"  # as in `1,4` or `1A/2 Down`
is_pointer = re.compile(rf"(?i)\W*+see (?:{LINK_LABEL}|{_PART})\.?(?: \([0-9, -]++\))?").fullmatch


class FileClue(NamedTuple):
    """`parts` are its slot and any linked ones. Those may lack their direction, as `4` does."""

    parts: Sequence[str]
    runs: Runs
    enumeration: str = ""
    label: str = ""  # A message calls it this, if it is for no slot.


def label_parts(label: str) -> list[str]:
    """`1` and `2D` for `1/2 Down`. Any other label is one part."""
    if not re.fullmatch(LINK_LABEL, label.strip(), re.IGNORECASE):
        return [label]
    return [f"{int(n)}{way}" for n, way in re.findall(r"([0-9]+)[ -]?([AD]?)", label.upper())]


def is_free(clue: str) -> bool:
    """Whether a slot with this clue may only continue another's answer."""
    return not clue.strip("-–—.… ") or bool(is_pointer(clue))


def linked_slots(
    crossword: Crossword, parts: Sequence[str], clues: Mapping[str, str]
) -> tuple[str, ...]:
    """The slots that follow the first part, or none if any part names no further slot.

    A bare number means the slot with no clue of its own, or else the one that runs the same way.
    """
    names = [parts[0]]
    for part in parts[1:]:
        ways = (ACROSS, DOWN) if parts[0].endswith(ACROSS) else (DOWN, ACROSS)
        meant = [part + way for way in ways] if part.isdecimal() else [part]
        if not (meant := [x for x in meant if x in crossword.slots and x not in names]):
            return ()
        names.append(min(meant, key=lambda x: (not is_free(clues.get(x, "")), not clues.get(x))))
    return tuple(names[1:])


def slots_along(places: Sequence[Place], crossword: Crossword) -> list[str]:
    """The whole slots that these cells run through in turn, or none if they do anything else."""
    names, at = [], 0
    while at + 1 < len(places):
        way = ACROSS if places[at][0] == places[at + 1][0] else DOWN
        name = f"{crossword.numbers.get(places[at])}{way}"
        cells = crossword.slots.get(name)
        if not cells or tuple(places[at : at + len(cells)]) != cells:
            break
        names.append(name)
        at += len(cells)
    return names if at == len(places) else []


def with_clues(
    crossword: Crossword, records: Iterable[FileClue], shown: bool = False
) -> tuple[Crossword, list[str]]:
    """The crossword, and the names of the clues and links that are for no slot.

    If enumerations are `shown`, each also ends its clue.
    """
    kept, strays = dict[str, FileClue](), list[str]()
    for record in records:
        name = record.parts[0] if record.parts else ""
        if record.runs or record.enumeration or len(record.parts) > 1:
            if name in crossword.slots and name not in kept:
                kept[name] = record
            else:
                strays.append(quoted(record.label or plain(record.runs)))
    clues = {name: plain(record.runs) for name, record in kept.items()}
    links = {name: linked_slots(crossword, record.parts, clues) for name, record in kept.items()}
    unlinked = (x.parts for name, x in kept.items() if len(x.parts) > 1 and not links[name])
    strays += (f"the link {quoted(', '.join(parts))}" for parts in unlinked)
    enumerations = {name: x.enumeration for name, x in kept.items() if x.enumeration}
    if shown:
        clues |= {name: with_enumeration(clues[name], x) for name, x in enumerations.items()}
    clued = replace(
        crossword,
        clues={name: text for name, text in clues.items() if text},
        enumerations=enumerations,
        links={name: rest for name, rest in links.items() if rest},
        formatting={name: start for name, x in kept.items() if (start := formatted_start(x.runs))},
    )
    return clued, strays
