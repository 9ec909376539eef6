"""What a front end needs to read grids."""

from formist.grid import checked_rows

__all__ = ["checked_rows"]
