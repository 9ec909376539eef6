"""What a front end needs to read and describe grids."""

from formist.crossword.document import unprinted_enumerations
from formist.grid import checked_rows

__all__ = ["checked_rows", "unprinted_enumerations"]
