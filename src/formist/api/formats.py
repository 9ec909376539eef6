"""Chooses the format in which a front end writes its results."""

from formist.formats.files import replacing
from formist.formats.table import Format, Holds, by_suffix, format_to_write, formats_for
from formist.message import option

__all__ = ["Format", "Holds", "by_suffix", "choose_format", "formats_for", "replacing"]


def choose_format(style: str | None, path: str | None, *kinds: Holds) -> Format:
    """The format of the given style, or else the one that the path's suffix names, or else text.

    `kinds` says what the results can be written as. The path `-` means standard output.
    """
    formats = formats_for(*kinds)
    if style or path is None or path == "-":
        return next(format for format in formats if format.style == (style or "text"))
    return format_to_write(path, formats, option("format", ", or give -f"))
