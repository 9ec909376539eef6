"""What filling a crossword means: turns its grid into a problem."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from formist.base.errors import InputError
from formist.problem import Domain, Layout, Problem, Rules
from formist.problem.posing import posed, require_room
from formist.puzzles.crossword.document import Crossword
from formist.text.cells import EMPTY, WILD, Place, is_choice, is_letter, name_place
from formist.text.letters import letters_of
from formist.text.words import is_word, normalise
from formist.wordlists.lexicon import Lexicon

USUAL_RULES = Rules()


def _given(crossword: Crossword, place: Place) -> Sequence[str]:
    """The letter typed in a cell, or the letters of its rebus. There may be none."""
    if place in crossword.rebus and is_word(rebus := normalise(crossword.rebus[place])):
        return letters_of(rebus)
    cell = crossword.grid[place]
    return [cell] if is_letter(cell) else []


def typed_entries(crossword: Crossword) -> dict[str, str]:
    """The slots that are typed whole, and their words."""
    letters = {
        name: [_given(crossword, place) for place in run] for name, run in crossword.slots.items()
    }
    return {name: "".join(chain(*found)) for name, found in letters.items() if all(found)}


def slot_lengths(crossword: Crossword) -> dict[str, int]:
    """How many letters each slot's word has."""
    return {
        name: sum(len(_given(crossword, place) or EMPTY) for place in run)
        for name, run in crossword.slots.items()
    }


def fill_problem(
    crossword: Crossword,
    lexicon: Lexicon,
    rules: Rules = USUAL_RULES,
    seed: int | None = None,
    own_lists: Mapping[str, Lexicon] | None = None,
    like: Problem | None = None,
) -> Problem:
    """`lexicon` must hold the typed entries and the required words.

    A slot that `own_lists` names draws on its lexicon there instead. `like` is as for `posed`.
    """
    grid = crossword.grid
    rebuses = {p: text for p in crossword.rebus if len(text := _given(crossword, p)) > 1}
    plain = [place for place in _covered(crossword) if place not in rebuses]
    shown, wild = ([p for p in plain if (grid[p] == WILD) is flag] for flag in (False, True))
    # A rebus becomes a fixed cell for each of its letters, apart for each slot through it.
    spelled = [
        (name, place, index)
        for name, run in crossword.slots.items()
        for place in run
        for index in range(len(rebuses.get(place, "")))
    ]
    cells = {key: number for number, key in enumerate([*shown, *spelled, *wild])}

    def cells_of(name: str, place: Place) -> list[int]:
        if place not in rebuses:
            return [cells[place]]
        return [cells[name, place, index] for index in range(len(rebuses[place]))]

    slots = {
        name: tuple(cell for place in run for cell in cells_of(name, place))
        for name, run in crossword.slots.items()
    }
    require_room(rules.required, map(len, slots.values()), "slot")
    lexicons = [(own_lists or {}).get(name, lexicon) for name in slots]
    domains = Domain.for_slots(map(len, slots.values()), lexicons)
    printed = {place: cells[place] for place in shown}
    across = len(grid.across())
    layout = Layout(
        choices=(
            *(grid[place] for place in shown),
            *(rebuses[place][index] for _, place, index in spelled),
            *[EMPTY] * len(wild),
        ),
        slots=tuple(slots.values()),
        across=across,
        down=len(slots) - across,
        rows=tuple(
            tuple(printed.get((row, column), cell) for column, cell in enumerate(line))
            for row, line in enumerate(grid.cells)
        ),
    )
    typed = frozenset(slots[name] for name in typed_entries(crossword))
    rules = replace(rules, wild=len(wild), typed=typed)
    return posed("crosswords", layout, domains, rules, seed, like)


def _covered(crossword: Crossword) -> Iterator[Place]:
    """The places that lie in a slot. Any other place must hold a letter already."""
    grid = crossword.grid
    covered = {place for run in crossword.slots.values() for place in run}
    if not covered:
        raise InputError("the grid has no run of two or more cells")
    if all(grid[place] == WILD for place in covered):
        raise InputError("every cell is *, so there is nothing to fill: use . for an empty cell")
    for place in grid.places():
        if place in covered:
            yield place
        elif grid[place] == EMPTY or is_choice(grid[place]):
            raise InputError(f"{name_place(place)} lies in no word: make it a block or a letter")
