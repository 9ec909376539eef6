"""Writes word-find matches as text, lines or JSON."""

from collections.abc import Iterator
from itertools import groupby

from formist.errors import counted
from formist.formats.reports.records import json_document, json_lines
from formist.grid import Place, name_place
from formist.wordfind.find.finder import Matches


def as_text(matches: Matches) -> Iterator[str]:
    marked = {place for match in matches for place in match.cells}
    for row, cells in enumerate(matches.grid.cells):
        yield " ".join(_shown(cell, (row, at), marked) for at, cell in enumerate(cells)) + "\n"
    yield "\n"
    for word, group in groupby(matches, key=lambda match: match.word):
        yield f"{word}: {counted(matches.counts[word], 'match', 'matches')}\n"
        for _, direction, (start, *_) in group:
            yield f"  {name_place(start)}, {direction}\n"
    if matches.absent:
        yield f"\nNot found: {', '.join(matches.absent)}\n"


def _shown(cell: str, place: Place, marked: set[Place]) -> str:
    """Show a matched letter as a capital, and any other in lower case, or else as a dot."""
    if place in marked or not cell.isalpha():
        return cell
    return cell.lower() if len(cell.lower()) == 1 and cell.lower() != cell else "·"


def as_lines(matches: Matches) -> Iterator[str]:
    for word, direction, ((row, column), *_) in matches:
        yield f"{word} {row + 1} {column + 1} {direction}\n"


def as_json_lines(matches: Matches) -> Iterator[str]:
    return json_lines(match._asdict() for match in matches)


def as_json_document(matches: Matches) -> Iterator[str]:
    return json_document(match._asdict() for match in matches)
