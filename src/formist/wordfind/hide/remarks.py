"""Warnings about a new puzzle, such as that one of its words can be read inside another."""

from collections.abc import Iterator

from formist.wordfind.hide.draft import Draft
from formist.wordfind.hide.geometry import Geometry
from formist.wordfind.hide.placement import listed, message_letters
from formist.wordfind.hide.puzzle import WordFind
from formist.wordfind.hide.watchlist import Watchlist, watching


def remarks(puzzle: WordFind) -> Iterator[str]:
    words = [placement.word for placement in puzzle.placements]
    watchlist = Watchlist(words)
    nested = [
        f"{inner} {'in' if inner in word else 'backwards in'} {word}"
        for word in words
        for inner in dict.fromkeys(watchlist.within(word))
        if inner != word
    ]
    if nested:
        yield f"besides its own place, a word can be read within another: {listed(nested)}"
    if spelt := _spelt_by_message(puzzle, words):
        yield f"the message itself spells {listed(spelt)}; reword it to avoid that"
    own = set("".join(words) + message_letters(puzzle.message))
    if borrowed := sorted({puzzle.grid[place] for place in puzzle.grid.places()} - own):
        yield f"the words' own letters would repeat a word, so the filler adds {listed(borrowed)}"


def _spelt_by_message(puzzle: WordFind, words: list[str]) -> list[str]:
    if not puzzle.message:
        return []
    geometry = Geometry(puzzle.grid, puzzle.wrap, puzzle.directions)
    draft = Draft(geometry, watching(puzzle.blocklist, words))
    for place in puzzle.message_cells:
        draft.write(geometry.cell(place), puzzle.grid[place])
    return sorted({stray.word for stray in draft.strays(geometry.cells)})
