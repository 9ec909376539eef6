"""What a new puzzle's words and message forced on it, which its maker should know."""

from collections.abc import Iterator

from formist.wordfind.hide.board import Board
from formist.wordfind.hide.frame import Frame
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
    frame = Frame(puzzle.grid, puzzle.wrap, puzzle.directions)
    board = Board(frame, watching(puzzle.blocklist, words))
    for place in puzzle.message_cells:
        board.write(frame.cell(place), puzzle.grid[place])
    return sorted({stray.word for stray in board.strays(frame.cells)})
