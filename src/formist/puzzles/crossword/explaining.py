"""Says why a crossword has no fill."""

from collections.abc import Sequence
from typing import NamedTuple

from formist.base.effort import Effort
from formist.problem import Problem
from formist.puzzles.crossword.document import Crossword
from formist.search.strategies.propagate.diagnosis import Conflict, Diagnosis
from formist.text.cells import show_cell
from formist.wordlists.lexicon import Lexicon

NAMED_SLOTS = 24  # a larger group explains nothing


class Obstacle(NamedTuple):
    """Slots that cannot be filled together, and why."""

    slots: tuple[str, ...]
    reason: str


def pattern(crossword: Crossword, name: str) -> str:
    cells = (crossword.rebus.get(p) or show_cell(crossword.grid[p]) for p in crossword.slots[name])
    return "".join(cells)


def obstacles(
    crossword: Crossword, problem: Problem, effort: Effort, source: Lexicon | None = None
) -> list[Obstacle]:
    """The slots that no word fits, or else a small group that cannot be filled together."""
    names, diagnosis = list(crossword.slots), Diagnosis(problem, source)
    if dead := [names[slot] for slot in diagnosis.dead_slots()]:
        return [
            Obstacle((name,), f"no word fits {name}, {pattern(crossword, name)}") for name in dead
        ]
    conflict = diagnosis.conflict(effort)
    group = [names[slot] for slot in conflict.slots]
    if not 0 < len(group) <= NAMED_SLOTS:
        return []
    return [Obstacle(tuple(group), _together(crossword, group, conflict))]


def _together(crossword: Crossword, names: Sequence[str], conflict: Conflict) -> str:
    slots = [f"{name} {pattern(crossword, name)}" for name in names]
    listed = f"{', '.join(slots[:-1])} and {slots[-1]}"
    if len(names) == 2 and set(crossword.slots[names[0]]).isdisjoint(crossword.slots[names[1]]):
        return (
            f"{listed} would repeat a word, or too much of one" + ", or be dupes" * conflict.dupes
        )
    needed = ["a dupe"] * conflict.dupes + ["too long a shared run"] * conflict.shared_runs
    return f"{listed} cannot be filled together" + " without " * bool(needed) + " or ".join(needed)
