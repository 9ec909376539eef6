"""Tells the name of a list from the path of a file."""

import os

from formist.formats.lists.built_in import BUILT_IN, EARLIER, built_in_file


def named_file(source: object) -> str | None:
    """The file of the list that has this name, or None if the source is not a list's name.

    A file in the current folder wins over any name but `english` and `crossword`, as it did
    in release 0.1, which had no other names.
    """
    if not isinstance(source, str):
        return None
    if source in BUILT_IN:
        return built_in_file(source)
    if os.path.exists(source) and not os.path.isdir(source):
        return None
    return built_in_file(source) if source in EARLIER.values() else None
