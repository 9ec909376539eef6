"""What a front end needs to read words that were pasted into a box."""

from formist.formats.lists.pasted import read_pasted
from formist.formats.lists.typed import without_markers

__all__ = ["read_pasted", "without_markers"]
