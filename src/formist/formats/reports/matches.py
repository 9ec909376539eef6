"""Writes word-find matches as text, lines or JSON."""

import json
from collections.abc import Callable, Iterator
from itertools import groupby

from formist.errors import counted
from formist.grid import Place
from formist.wordfind.find.finder import Matches
from formist.wordfind.match import Match


def as_text(matches: Matches) -> Iterator[str]:
    marked = {place for match in matches for place in match.cells}
    for row, cells in enumerate(matches.grid.cells):
        yield " ".join(_shown(cell, (row, at), marked) for at, cell in enumerate(cells)) + "\n"
    yield "\n"
    for word, group in groupby(matches, key=lambda match: match.word):
        yield f"{word}: {counted(matches.counts[word], 'match', 'matches')}\n"
        for _, direction, ((row, column), *_) in group:
            yield f"  row {row + 1}, column {column + 1}, {direction}\n"
    if matches.absent:
        yield f"\nNot found: {', '.join(matches.absent)}\n"


def _shown(cell: str, place: Place, marked: set[Place]) -> str:
    """Capitals mark the matches. Other letters are small, or a dot if they cannot be."""
    if place in marked or not cell.isalpha():
        return cell
    return cell.lower() if len(cell.lower()) == 1 and cell.lower() != cell else "·"


def as_lines(matches: Matches) -> Iterator[str]:
    for word, direction, ((row, column), *_) in matches:
        yield f"{word} {row + 1} {column + 1} {direction}\n"


def _json(match: Match) -> str:
    return json.dumps(match._asdict(), ensure_ascii=False)


def as_json_lines(matches: Matches) -> Iterator[str]:
    return (_json(match) + "\n" for match in matches)


def as_json_document(matches: Matches) -> Iterator[str]:
    for index, match in enumerate(matches):
        yield (",\n" if index else "[\n") + _json(match)
    yield "\n]\n"


WRITERS: dict[str, Callable[[Matches], Iterator[str]]] = {
    "text": as_text,
    "lines": as_lines,
    "json": as_json_lines,
    "document": as_json_document,
}
