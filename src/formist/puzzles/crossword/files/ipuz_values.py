"""The values in an ipuz document, each of which may be written in several ways."""

from collections.abc import Mapping
from typing import Any, TypeVar

from formist.base.errors import InputError, quoted
from formist.puzzles.crossword.document import (
    HEADINGS,
    Crossword,
)
from formist.puzzles.crossword.files.clues import (
    label_parts,
    slots_along,
)

_TYPES = {dict: "an object", list: "a list", str: "text", int: "a whole number"}

T = TypeVar("T")


def typed(value: object, kind: type[T], what: str) -> T:
    if not isinstance(value, kind) or isinstance(value, bool):
        raise InputError(f"a damaged .ipuz file: {what} must be {_TYPES[kind]}")
    return value


def optional(record: Mapping[str, Any], key: str, kind: type[T]) -> T:
    return kind() if record.get(key) is None else typed(record[key], kind, quoted(key))


def label_of(value: object, what: str) -> str:
    """Read a label as text. Files write a number as 1 or as "1", even both ways in one file."""
    return str(value) if type(value) is int else typed(value, str, what)


def clue_object(clue: object) -> dict[str, Any]:
    if isinstance(clue, list) and len(clue) in (2, 3):
        return dict(zip(("number", "clue", "enumeration"), clue))
    return {"clue": clue} if isinstance(clue, str) else typed(clue, dict, "a clue")


def clue_labels(clue: Mapping[str, Any]) -> list[str]:
    """The file's numbers for a clue's slots. The later ones may have a direction, as `2D` has."""
    number = clue.get("number")
    numbers = number if isinstance(number, list) else [number] * (number is not None)
    numbers = max(numbers, optional(clue, "numbers", list), key=len)
    labels = [x for each in numbers for x in label_parts(label_of(each, "a clue's number")) if x]
    if continued := optional(clue, "continued", list):
        labels = labels[:1] or [""]
        for part in (typed(each, dict, "'continued'") for each in continued):
            way = HEADINGS.get(optional(part, "direction", str).partition(":")[0], "")
            labels.append(label_of(part.get("number"), "a clue's number") + way)
    elif len(labels) == 1 and isinstance(label := clue.get("label"), str):
        parts = label_parts(label)
        labels += parts[1:] if parts[0].rstrip("AD") == labels[0] else []
    return labels


def slots_of_cells(crossword: Crossword, cells: object) -> list[str]:
    """A clue may list its cells as [x, y]. Some programs count them from 1, and some from 0."""
    if not isinstance(cells, list) or not all(
        isinstance(cell, list) and list(map(type, cell)) == [int, int] for cell in cells
    ):
        return []
    along = (slots_along([(y - n, x - n) for x, y in cells], crossword) for n in (1, 0))
    return next(filter(None, along), [])
