"""Where results go, and in which format."""

import json
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from formist.errors import InputError
from formist.formats.files import replacing

TEXT_SUFFIXES = {".txt": "text", ".jsonl": "json", ".json": "document"}
DRAWINGS = (".svg", ".pdf")


def choose_format(flag: str | None, path: str | None, suffixes: Collection[str] = ()) -> str:
    """The format that `-f` names, else the one that `-o` implies. `suffixes` name their own."""
    if flag or path in (None, "-"):
        return flag or "text"
    suffix = Path(str(path)).suffix.lower()
    if suffix not in (*TEXT_SUFFIXES, *suffixes):
        raise InputError(
            f"{path}: the name does not say which format to write; "
            f"end it in {', '.join([*TEXT_SUFFIXES, *suffixes])}, or give -f"
        )
    return TEXT_SUFFIXES.get(suffix, suffix)


def to_terminal(path: str | None) -> bool:
    return path in (None, "-") and sys.stdout.isatty()


@contextmanager
def destination(path: str | None) -> Iterator[BinaryIO]:
    if path is None or path == "-":
        yield sys.stdout.buffer
    else:
        with replacing(path) as file:
            yield file


def json_text(records: Sequence[object], format: str) -> str:
    """JSON Lines, or one document."""
    lines = [json.dumps(record, ensure_ascii=False) for record in records]
    return "[\n" + ",\n".join(lines) + "\n]\n" if format == "document" else "\n".join(lines) + "\n"


def write(file: BinaryIO, chunks: Iterable[str | bytes]) -> None:
    """Always UTF-8, and each chunk as soon as it exists."""
    for chunk in chunks:
        left = memoryview(chunk.encode() if isinstance(chunk, str) else chunk)
        while left:  # an unbuffered stream may take only a part
            left = left[file.write(left) :]
        file.flush()


def write_words(scores: Mapping[str, float], format: str, path: str | None) -> None:
    if format == "count":
        text = f"{len(scores)}\n"
    elif format in ("json", "document") and scores:
        text = json_text([{"word": word, "score": score} for word, score in scores.items()], format)
    else:
        text = "".join(f"{w}\n" if format == "lines" else f"{w}  {s}\n" for w, s in scores.items())
    with destination(path) as file:
        write(file, [text])
