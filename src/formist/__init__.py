"""Word squares, crossword fill and word-find puzzles."""

from formist.api.lexicons import load_lexicon
from formist.api.squares import search_squares, word_squares
from formist.errors import FormistError, FormistWarning, InputError, SearchStopped
from formist.grid import Grid
from formist.lexicon import Lexicon
from formist.result import Fill, Status
from formist.search.run import Search

__all__ = [
    "Fill",
    "FormistError",
    "FormistWarning",
    "Grid",
    "InputError",
    "Lexicon",
    "Search",
    "SearchStopped",
    "Status",
    "load_lexicon",
    "search_squares",
    "word_squares",
]
