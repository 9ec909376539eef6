"""Compares a crossword's file with the one that is to replace it."""

import warnings

from formist.base.errors import InputError
from formist.puzzles.crossword.document import CREDITS, Crossword
from formist.puzzles.crossword.files.cells import NotKept
from formist.puzzles.crossword.files.reading import parse_crossword
from formist.text.cells import EMPTY
from formist.text.words import normalise


def parse_whole(data: bytes, name: str, encoding: str = "utf-8") -> Crossword:
    """Read a file in silence. Raises `NotKept` if it holds more than a `Crossword` does."""
    with warnings.catch_warnings(action="ignore"):
        warnings.simplefilter("error", NotKept)
        return parse_crossword(data, name, encoding)


def loses_work(suffix: str, old: bytes, new: bytes, is_result: bool) -> bool:
    """`is_result` says that Formist wrote the old file, so a whole fill in it is no one's work."""
    try:
        before = parse_whole(old, "old" + suffix)
    except (InputError, NotKept):
        return not is_result
    try:
        after = parse_whole(new, "new" + suffix)
    except (InputError, NotKept):
        after = None
    work = _additions(before)
    if not is_result or any(before.text_at(place) == EMPTY for place in before.grid.places()):
        work |= _grid(before)
    return not work <= (_additions(after) | _grid(after) if after else set())


def _additions(crossword: Crossword) -> set[object]:
    """What no search makes: texts and marks."""
    answers = {normalise(crossword.answer(name)) for name in crossword.slots}
    credits = (line for part in CREDITS for line in getattr(crossword, part).splitlines())
    # A criss-cross has its word bank in the notes.
    written = (line for line in credits if {*map(normalise, line.split(", "))} != answers)
    texts = filter(None, map(str.strip, [*written, *crossword.clues.values()]))
    marks = crossword.rebus, crossword.shading, crossword.links, dict.fromkeys(crossword.given)
    formatted = crossword.formatting.values()
    return {*texts, *crossword.circles, *formatted, *(x for part in marks for x in part.items())}


def _grid(crossword: Crossword) -> set[object]:
    grid = crossword.grid
    cells = ((place, crossword.text_at(place)) for place in grid.places())
    return {frozenset(crossword.slots.values()), *(cell for cell in cells if cell[1] != EMPTY)}
