"""The problems of a comparison: each file, at each size and each length of list."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple, TypeGuard

from formist.base import limits
from formist.base.errors import InputError, quoted
from formist.base.files import STANDARD_INPUT, FilePath, read_bytes
from formist.base.messages import contradiction, option
from formist.comparing.workloads import FillWorkload, FindWorkload, Workload
from formist.puzzles.crossword.fill import fill
from formist.puzzles.shapes.solve import solve
from formist.puzzles.squares.search import search_squares
from formist.puzzles.wordfind.find import find
from formist.text.sizes import Size, parse_size
from formist.wordlists.options import list_sources

STARTS: dict[str, Callable[..., Any]] = {
    "squares": search_squares,
    "solve": solve,
    "fill": fill,
    "find": find,
}


class Instance(NamedTuple):
    file: str | None
    size: str | None
    list_length: int | None


def start_of(command: str) -> Callable[..., Any]:
    if command not in STARTS:
        raise InputError(f"compare takes squares, solve, fill or find, not {quoted(str(command))}")
    return STARTS[command]


def file_keyword(command: str) -> str:
    return "shape" if command == "solve" else "grid"


class Instances:
    """Only one is loaded at a time, since a run's memory includes all that its parent holds.

    `asked` has the arguments of the command's function. A pipe is copied into the `folder`.
    """

    def __init__(
        self,
        command: str,
        asked: Mapping[str, Any],
        files: Sequence[FilePath],
        sizes: Sequence[Size],
        list_lengths: Sequence[int],
        folder: str,
    ) -> None:
        self._command, self._key = command, file_keyword(command)
        if sizes and command in ("fill", "solve"):
            puzzle = "crossword" if command == "fill" else "shape"
            raise InputError(f"a {puzzle} has one size: sweep over " + option("list_lengths"))
        if sizes and asked.get("size") is not None:
            raise InputError(contradiction("size", "sizes"))
        if files and asked.get(self._key) is not None:
            raise InputError(contradiction("instances", self._key))
        for length in list_lengths:
            limits.require_range(option("list_lengths"), length, 1)
        self._sides = {_name(*x): x for x in (parse_size(s, 1, limits.GRID_SIDE) for s in sizes)}
        given = files or [path for path in [asked.get(self._key)] if _is_path(path)]
        self._files = {os.fspath(path): _rereadable(path, folder) for path in given}
        self._asked = dict(asked)
        if len(self._files) > 1 or len(self._sides) > 1:
            for key in {"wordlist", "ban_list"}.intersection(asked):
                self._asked[key] = [_rereadable(x, folder) for x in list_sources(asked[key])]
        parts = [*self._files], [*self._sides], [*dict.fromkeys(list_lengths)]
        self.all = list(map(Instance._make, product(*(part or [None] for part in parts))))
        self._whole = lru_cache(1)(self._load)

    def workload(self, instance: Instance) -> Workload:
        workload = self._whole(instance.file, None if self._command == "find" else instance.size)
        if isinstance(workload, FindWorkload) and instance.size:
            workload = workload.with_size(*self._sides[instance.size])
        length = instance.list_length
        return workload.with_list_length(length) if length else workload

    def _load(self, file: str | None, size: str | None) -> Workload:
        self._whole.cache_clear()
        asked = self._asked | ({self._key: self._files[file]} if file else {})
        if self._command == "find":
            return FindWorkload(find(**asked))
        return FillWorkload(
            STARTS[self._command](timeout=0, **asked | ({"size": size} if size else {}))
        )


def _name(rows: int, columns: int) -> str:
    return str(rows) if rows == columns else f"{rows}x{columns}"


def _is_path(source: object) -> TypeGuard[FilePath]:
    return isinstance(source, os.PathLike) or (isinstance(source, str) and "\n" not in source)


def _rereadable(source: Any, folder: str) -> Any:
    """The source, or a copy of it if it is a pipe."""
    is_special = _is_path(source) and os.path.exists(source) and not os.path.isfile(source)
    if source != STANDARD_INPUT and not is_special:
        return source
    copy = os.path.join(folder, f"piped-{len(os.listdir(folder)) + 1}")
    with open(copy, "wb") as file:
        file.write(read_bytes(source, limits.LIST_BYTES))
    return copy
