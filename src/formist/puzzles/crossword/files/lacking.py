"""For formats that hold less than a `Crossword`: what stands in for the rest, and what is lost."""

import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from formist.base.errors import InputError, listed, warn
from formist.puzzles.crossword.document import (
    CREDITS,
    Crossword,
    printed_enumeration,
    unprinted_enumerations,
)
from formist.puzzles.crossword.enumerating import as_printed, is_british, slot_enumeration
from formist.text.styled import flattened, formatted_start

WHOLE = "; .ipuz has all"
NAMED_SLOTS = 8


def simplified(crossword: Crossword, kind: str, holds_given: bool = False) -> Crossword:
    """The nearest crossword that has only circles and plain clues. Warns of each change.

    `kind` is what a message calls the file, such as `a .puz file`.
    """
    require_no_bars(crossword, kind)
    crossword = as_printed(crossword)
    if crossword.enumerations and is_british(crossword):  # Clues that are not yet written too.
        # A criss-cross's words with no clue and no enumeration are in its word bank.
        wanted = crossword.enumerations if any(crossword.clues.values()) else crossword.slots
        bare = (x for x in crossword.slots if x in wanted and not crossword.clue_runs(x))
        lengths = {x: crossword.enumerations.get(x) or slot_enumeration(crossword, x) for x in bare}
        added = {name: printed_enumeration(text) for name, text in lengths.items()}
        crossword = replace(crossword, clues={**crossword.clues, **added})
    runs = {name: crossword.clue_runs(name) for name in crossword.slots}
    circles = crossword.circles or frozenset(crossword.shading)
    lost = []
    if crossword.shading:
        lost.append("shading" + " (written as circles)" * (not crossword.circles))
    if crossword.given and not holds_given:
        lost.append("which letters are given")
    if crossword.links:
        links = listed(("/".join(crossword.linked(name)) for name in crossword.links), NAMED_SLOTS)
        lost.append(f"linked clues ({links}: each later slot has a clue that points to the first)")
    if formatted := [name for name in runs if formatted_start(runs[name])]:
        lost.append(f"the formatting of clues ({listed(formatted, NAMED_SLOTS)})")
    if lost:
        warn(f"{kind} cannot hold {', or '.join(lost)}{WHOLE}")
    if unprinted := unprinted_enumerations(crossword):
        warn(f"{kind} has no enumerations but those in its clues: left out for {listed(unprinted)}")
    return replace(
        crossword,
        clues={**crossword.clues, **{name: flattened(runs[name]) for name in runs if runs[name]}},
        circles=circles,
        given=crossword.given if holds_given else frozenset(),
        enumerations={},
        shading={},
        links={},
        formatting={},
    )


def require_no_bars(crossword: Crossword, kind: str) -> None:
    if crossword.grid.is_barred:
        raise InputError(f"{kind} cannot hold bars: write .ipuz, .jpz, .xd, .pdf or .svg")


def warn_of_changes(crossword: Crossword, kind: str, read_back: Callable[[], Crossword]) -> None:
    """A format that cannot escape its own signs is read back, to name whatever it changed."""
    try:
        with warnings.catch_warnings(action="ignore"):
            again = dict(_parts(read_back()))
    except InputError:
        raise InputError(f"{kind} would take some of this text for its own signs{WHOLE}") from None
    changed = []
    for name, part in _parts(crossword):
        if part != (other := again[name]):
            if isinstance(part, Mapping) and isinstance(other, Mapping):
                slots = (x for x in {**part, **other} if part.get(x) != other.get(x))
                name += " for " + listed(slots, NAMED_SLOTS)
            changed.append(name)
    if changed:
        warn(f"{kind} cannot hold exactly {'; '.join(changed)}{WHOLE}")


def _parts(crossword: Crossword) -> Iterator[tuple[str, object]]:
    grid, cells = crossword.grid, set(crossword.grid.places())
    for part in CREDITS:  # White space around a line is only layout.
        yield f"the {part}", [x.strip() for x in getattr(crossword, part).strip().split("\n")]
    yield "the cells", {(place, crossword.text_at(place)) for place in cells}
    yield "the bars", (grid.bars_right, grid.bars_below)
    yield "the circles", crossword.circles & cells
    yield "the shading", {(p, x.upper()) for p, x in crossword.shading.items() if p in cells}
    yield "the given letters", crossword.given_texts().keys() | set()
    yield "the clues", {name: crossword.clue_runs(name) for name in crossword.slots}
    yield "the enumerations", {name: crossword.enumerations.get(name) for name in crossword.slots}
    yield "the links", {name: crossword.linked(name) for name in crossword.slots}
