"""A way to write a file, and the choice of one. Each kind of result lists its own formats."""

import os
from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from formist.base.errors import InputError
from formist.base.files import FilePath, name_of
from formist.base.messages import option
from formist.base.records import json_document, json_lines

Content = TypeVar("Content")
Written = str | bytes | Iterable[str]


class Format(NamedTuple, Generic[Content]):
    suffix: str  # This is empty if the format can be chosen only by its style.
    writer: Callable[[Content], Written]
    style: str = ""  # This is text, lines, json or document. A drawing or a puzzle file has none.

    def chunks(self, content: Content) -> Iterable[str | bytes]:
        """The file in pieces, made as they are read."""
        written = self.writer(content)
        return [written] if isinstance(written, str | bytes) else written

    def write(self, content: Content) -> bytes:
        """The whole file. Text is encoded as UTF-8."""
        return b"".join(x.encode() if isinstance(x, str) else x for x in self.chunks(content))


def text_formats(
    text: Callable[[Content], Written],
    lines: Callable[[Content], Written],
    json: Callable[[Content], Written],
    document: Callable[[Content], Written],
) -> list[Format[Content]]:
    """The four styles: for people, a result a line, JSON Lines, and one JSON document."""
    return [
        Format(".txt", text, "text"),
        Format("", lines, "lines"),
        Format(".jsonl", json, "json"),
        Format(".json", document, "document"),
    ]


def report_formats(
    text: Callable[[Content], Written],
    lines: Callable[[Content], Written],
    records: Callable[[Content], Iterable[object]],
) -> list[Format[Content]]:
    """The four styles, for content whose JSON is a series of records."""
    return text_formats(
        text, lines, lambda x: json_lines(records(x)), lambda x: json_document(records(x))
    )


def by_suffix(formats: Iterable[Format[Content]]) -> dict[str, Format[Content]]:
    """The formats that have a suffix. Where two have the same, the first is taken."""
    found: dict[str, Format[Content]] = {}
    for format in formats:
        if format.suffix:
            found.setdefault(format.suffix, format)
    return found


def suffix_of(path: FilePath) -> str:
    return os.path.splitext(name_of(path))[1].lower()


def format_to_write(
    path: FilePath, formats: Iterable[Format[Content]], advice: str = ""
) -> Format[Content]:
    """The format that the path's suffix names. If none does, the error ends with `advice`."""
    known = by_suffix(formats)
    if suffix_of(path) not in known:
        raise InputError(
            f"{os.fspath(path)}: the name does not say which format to write; "
            f"end it in {', '.join(known)}" + advice
        )
    # A suffix may end with another, as .puz.txt does.
    return known[max(filter(name_of(path).lower().endswith, known), key=len)]


def choose_format(
    style: str | None, path: str | None, formats: Iterable[Format[Content]]
) -> Format[Content]:
    """The format of the given style, or else the one that the path's suffix names, or else text.

    The path `-` means standard output.
    """
    if style or path is None or path == "-":
        return next(format for format in formats if format.style == (style or "text"))
    return format_to_write(path, formats, option("format", ", or give -f"))
