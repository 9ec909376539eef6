"""A crossword as its constructor keeps it, whatever file it came from."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from formist.base.caching import cached_property
from formist.base.errors import InputError, quoted
from formist.text.cells import EMPTY, WILD, Place, is_choice, named_rows
from formist.text.grid import Grid, Marked, parse_marked_rows
from formist.text.letters import length_of, letters_of
from formist.text.styled import STYLES, Run, Runs, styled
from formist.text.words import Orthography, is_word

ACROSS = "A"
DOWN = "D"
HEADINGS = {"Across": ACROSS, "Down": DOWN}
GREY = "#DCDCDC"  # A cell has this shade if its file names no colour.
CREDITS = ("title", "author", "copyright", "notes")
STAND_IN = "X"  # The grid holds this letter for a rebus that has none, such as 7.


class ListedClue(NamedTuple):
    """A clue as a solver sees it. Its `label` is `17`, or `1, 4` if it is for linked slots."""

    slot: str
    label: str
    runs: Runs


def stand_in(rebus: str) -> str:
    """The letter that the grid holds for a rebus, unless its file gives another."""
    return next(filter(is_word, letters_of(rebus)), STAND_IN)


def marked_crossword(marked: Marked) -> "Crossword":
    """A crossword without clues. One letter in braces is only that letter."""
    grid, circles, texts = marked
    cells = [list(row) for row in grid.cells]
    for (row, column), text in texts.items():
        cells[row][column] = stand_in(text)
    rebus = {p: text for p, text in texts.items() if length_of(text) > 1 or not is_word(text)}
    return Crossword(replace(grid, cells=tuple(map(tuple, cells))), circles=circles, rebus=rebus)


def slot_number(name: str) -> int:
    """The number in a slot's name: 17 for `17A`."""
    return int(name[:-1])


def slot_named(crossword: "Crossword", text: str) -> str:
    """The name of the slot that a person means by text such as `17a` or `17-Across`."""
    name = str(text).upper().replace("-", "").replace(" ", "")
    name = name.replace("ACROSS", ACROSS).replace("DOWN", DOWN)
    if name not in crossword.slots:
        example = next(iter(crossword.slots))
        raise InputError(f"the grid has no slot {quoted(str(text))}: name one such as {example}")
    return name


def printed_enumeration(enumeration: str) -> str:
    """An enumeration as it follows a clue: `(3,2,5)` for `3 2 5`."""
    return "(" + re.sub(r"(?<=[0-9]) +(?=[0-9])", ",", enumeration.strip("() ")) + ")"


def unprinted_enumerations(crossword: "Crossword") -> list[str]:
    """The slots that have an enumeration which their clue does not end with."""
    return [
        name
        for name, enumeration in crossword.enumerations.items()
        if not crossword.clues.get(name, "").endswith(printed_enumeration(enumeration))
    ]


def require_well_typed(crossword: "Crossword") -> None:
    """Refuse a crossword that a program made from values of the wrong types."""
    if not isinstance(crossword.grid, Grid):
        raise InputError("a crossword's grid must be a Grid: make one with Grid.parse(rows)")
    for part in CREDITS:
        if not isinstance(getattr(crossword, part), str):
            raise InputError(f"a crossword's {part} must be text")
    for part, key in ("clues", str), ("enumerations", str), ("rebus", tuple), ("shading", tuple):
        texts = getattr(crossword, part)
        if not isinstance(texts, Mapping) or not all(
            isinstance(where, key) and isinstance(text, str) for where, text in texts.items()
        ):
            keys = "(row, column)" if key is tuple else "names such as 17A"
            raise InputError(f"a crossword's {part} must be a mapping from {keys} to text")
    for part in "circles", "given":
        places = getattr(crossword, part)
        if not isinstance(places, set | frozenset) or not all(isinstance(x, tuple) for x in places):
            raise InputError(f"a crossword's {part} must be a set of (row, column)")
    for colour in crossword.shading.values():
        if not re.fullmatch("#[0-9A-Fa-f]{6}", colour):
            raise InputError(f"a crossword's shading has {quoted(colour)}: give one like {GREY}")
    for part, kind in ("links", str), ("formatting", Run):
        lists = getattr(crossword, part)
        if not isinstance(lists, Mapping) or not all(
            isinstance(items, tuple | list) and all(isinstance(item, kind) for item in items)
            for items in lists.values()
        ):
            what = "Runs" if kind is Run else "other slots"
            raise InputError(f"a crossword's {part} must map names such as 17A to tuples of {what}")
    for text, style in (run for runs in crossword.formatting.values() for run in runs):
        if not isinstance(text, str) or not isinstance(style, frozenset) or style - {*STYLES}:
            raise InputError(f"a Run has text, and a frozenset of any of {', '.join(STYLES)}")
    for first, rest in crossword.links.items():
        if not rest or len({first, *rest} & crossword.slots.keys()) != 1 + len(rest):
            names = quoted(", ".join(map(str, [first, *rest])))
            raise InputError(f"a link joins two or more different slots of the grid, not {names}")


@dataclass(frozen=True)
class Crossword:
    """A crossword, whose `grid` is the solution so far.

    `clues` are keyed by slot names, such as `17A` and `3D`. `rebus` has the text of each cell that
    holds anything but one letter, such as HEART or 7. The grid has a stand-in letter there.
    `enumerations` has the lengths of an answer's words, such as `3,5`, where a file gave them.

    `shading` has colours such as `#DCDCDC`, and the solver is shown the letters that are `given`.
    `links` has the slots in which an answer goes on, by the slot that starts it and has its clue.
    `formatting` has the start of a clue as styled runs. It lapses if the clue is reworded.
    """

    grid: Grid
    title: str = ""
    author: str = ""
    copyright: str = ""
    notes: str = ""
    clues: Mapping[str, str] = field(default_factory=dict)
    circles: frozenset[Place] = frozenset()
    rebus: Mapping[Place, str] = field(default_factory=dict)
    enumerations: Mapping[str, str] = field(default_factory=dict)
    shading: Mapping[Place, str] = field(default_factory=dict)
    given: frozenset[Place] = frozenset()
    links: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    formatting: Mapping[str, Runs] = field(default_factory=dict)

    _black_blocks = True  # A free-form grid is drawn without them.

    @staticmethod
    def parse(
        rows: str | Iterable[str], fold_accents: bool = False, language: str | None = None
    ) -> "Crossword":
        """Make a crossword from its rows, which may have bars, rebus cells and circles."""
        return marked_crossword(
            parse_marked_rows(named_rows(rows), Orthography(fold_accents, language))
        )

    @property
    def has_marks(self) -> bool:
        return bool(self.grid.is_barred or self.rebus or self.circles)

    @cached_property
    def numbers(self) -> dict[Place, int]:
        """The number of each cell that starts a slot, in reading order."""
        starts = sorted({run[0] for run in self.grid.across() + self.grid.down()})
        return {place: number for number, place in enumerate(starts, 1)}

    @cached_property
    def slots(self) -> dict[str, tuple[Place, ...]]:
        """The cells of each slot by its name: those across, then those down."""
        runs = {ACROSS: self.grid.across(), DOWN: self.grid.down()}
        return {f"{self.numbers[run[0]]}{way}": run for way in runs for run in runs[way]}

    def text_at(self, place: Place) -> str:
        """What the solution has in a cell: a rebus in full, and `.` if it is undecided."""
        cell = self.grid[place]
        return self.rebus.get(place) or (EMPTY if is_choice(cell) or cell == WILD else cell)

    def _repr_svg_(self) -> str | None:
        from formist.base.notebook import GridPicture, grid_svg

        grid = self.grid
        cells = [[self.text_at((r, c)) for c in range(grid.width)] for r in range(grid.height)]
        marks = grid.bars_right, grid.bars_below, self.numbers, self.circles
        return grid_svg(GridPicture(cells, *marks, black_blocks=self._black_blocks), self.title)

    def answer(self, name: str) -> str:
        return "".join(map(self.text_at, self.slots[name]))

    def linked(self, name: str) -> tuple[str, ...]:
        """The slots that a slot's clue is for: itself, and any in which its answer goes on."""
        return (name, *self.links.get(name, ()))

    def whole_answer(self, name: str) -> str:
        return "".join(map(self.answer, self.linked(name)))

    def given_texts(self) -> dict[Place, str]:
        """What the solver is shown in each given cell that has been filled."""
        texts = {place: self.text_at(place) for place in self.grid.places() if place in self.given}
        return {place: x for place, x in texts.items() if x != EMPTY or place in self.rebus}

    @cached_property
    def link_starts(self) -> dict[str, str]:
        """For each slot that only continues an answer, the first slot that has its clue."""
        pairs = ((name, first) for first, rest in reversed([*self.links.items()]) for name in rest)
        return {name: first for name, first in pairs if name not in self.links}

    def reference(self, name: str, way: str) -> str:
        """What a clue that runs one way calls a slot: `4`, or `4 Down` if it runs the other."""
        number, heading = name[:-1], "Across" if name.endswith(ACROSS) else "Down"
        return number if name.endswith(way) else f"{number} {heading}"

    def clue_runs(self, name: str) -> Runs:
        """A slot's clue with its formatting. One that continues an answer has `See 1`, at least."""
        if not (text := self.clues.get(name, "")) and name in self.link_starts:
            text = "See " + self.reference(self.link_starts[name], name[-1])
        return styled(text, self.formatting.get(name, ()))

    def listed_clues(self, way: str) -> list[ListedClue]:
        """A clue for each slot that runs one way, `A` or `D`. It has no runs if it is unwritten."""
        return [
            ListedClue(
                name,
                ", ".join(self.reference(part, way) for part in self.linked(name)),
                self.clue_runs(name),
            )
            for name in self.slots
            if name.endswith(way)
        ]

    def with_rows(self, rows: Iterable[str]) -> Self:
        """The same crossword with other letters, given in grid syntax. Its bars stay."""
        return replace(self, grid=Grid.parse(rows).with_bars_of(self.grid))

    def changed_clues(self, earlier: "Crossword") -> list[str]:
        """The slots with a clue that was written for another answer."""
        return [
            name
            for name in self.slots
            if self.clues.get(name)
            and (name not in earlier.slots or self.answer(name) != earlier.answer(name))
        ]
