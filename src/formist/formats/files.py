"""Reads users' files within a size limit, and replaces them atomically."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from formist.errors import InputError, quoted
from formist.message import option

FilePath = str | os.PathLike[str]
STANDARD_INPUT = "-"
GZIP_MAGIC = b"\x1f\x8b"


def name_of(path: FilePath) -> str:
    return "standard input" if path == STANDARD_INPUT else os.fspath(path)


def read_bytes(path: FilePath, limit: int) -> bytes:
    try:
        if path == STANDARD_INPUT:
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with Path(path).open("rb") as file:
                data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"{name_of(path)}: {getattr(error, 'strerror', error)}") from None
    return unpacked(data, name_of(path), limit)


def unpacked(data: bytes, name: str, limit: int) -> bytes:
    """A file's bytes, decompressed if they are gzipped. More than `limit` bytes are refused."""
    if data.startswith(GZIP_MAGIC) and len(data) <= limit:
        data = gunzip(data, name, limit)
    if len(data) > limit:
        raise InputError(f"{name}: larger than the limit of {limit // 10**6} MB")
    return data


def gunzip(data: bytes, name: str, limit: int) -> bytes:
    import gzip
    import zlib

    try:
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{name}: a damaged gzip file ({error})") from None


def decode(data: bytes, name: str, encoding: str = "utf-8") -> str:
    """Decode a file's bytes, turning every line ending into a newline and dropping any BOM."""
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding).read()
    except LookupError:
        raise InputError(f"{quoted(encoding)} is not a known text encoding") from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"{name}, line {line}: not {encoding} text; it is a binary file, "
            "or " + option("encoding", "needs --encoding (such as cp1252 or utf-16)")
        ) from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(
            f"{name}, line {line}: a NUL byte; it is a binary file, or "
            + option("encoding", "needs --encoding utf-16")
        )
    return text.removeprefix("\ufeff")


def read_text(path: FilePath, limit: int, encoding: str = "utf-8") -> str:
    return decode(read_bytes(path, limit), name_of(path), encoding)


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """Open a temporary file that replaces `path` when the `with` block ends.

    If the block raises an error or writes nothing, `path` is left as it was.
    """
    import shutil

    given = Path(path)
    # A device or a pipe cannot be replaced, and /dev/stdout may lead to a file that is in use.
    if given.exists() and (not given.is_file() or given.parent.as_posix() in ("/dev", "/dev/fd")):
        with _create(given, "ab", path) as file:
            yield file
        return
    target = given.resolve()
    draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.tmp")
    file = _create(draft, "xb", path)
    try:
        with file:
            yield file
            file.flush()
            written = file.tell()
            os.fsync(file.fileno())
        if written:
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _create(path: Path, mode: str, shown: FilePath) -> BinaryIO:
    try:
        return path.open(mode)  # type: ignore[return-value]
    except OSError as error:
        raise InputError(f"{os.fspath(shown)}: cannot be written ({error.strerror})") from None
