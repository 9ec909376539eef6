"""Grid sizes, as callers give them."""

import re

from formist.errors import InputError, quoted

Size = int | str | tuple[int, int]


def parse_size(size: Size, smallest: int, largest: int) -> tuple[int, int]:
    """Rows and columns, from `5`, `"5"`, `"3x5"` or `(3, 5)`."""
    text = "x".join(map(str, size)) if isinstance(size, tuple | list) else str(size)
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[xX×]\s*([0-9]{1,9})\s*)?", text)
    if not match:
        raise InputError(f"{quoted(text)} is not a size: give one number, or rows x columns: 3x5")
    sides = int(match[1]), int(match[2] or match[1])
    if not all(smallest <= side <= largest for side in sides):
        raise InputError(f"size {text} is out of range: sides run from {smallest} to {largest:,}")
    return sides
