"""A command's inputs: their wildcards, words that are piped, and that none is written over."""

import io
import os
import stat
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import wraps
from typing import Any

from formist.base import limits
from formist.base.errors import InputError, warn
from formist.base.files import NUMBER, STANDARD_INPUT, numbered, read_bytes
from formist.base.formats import suffix_of
from formist.base.messages import option
from formist.base.overwriting import about_to_write, identity, require_not_output
from formist.wordlists.names import named_file

LIST_OPTIONS = ("wordlist", "ban_list", "pack", "lists", "scores", "missing_from")
INPUT_OPTIONS = (*LIST_OPTIONS, "grid", "shape", "instances", "mask", "font", "clues")
OUTPUT_OPTIONS = ("output", "checkpoint", "export")
NUMBERING_COMMANDS = ("fill", "design")
# These options give a command its words, or let it do without.
_WORD_OPTIONS = ("words", "wordlist", "pack")
_SIZE_OPTIONS = ("size", "sizes", "grid", "containing", "letters")


def with_checked_inputs(command: Callable[..., Any]) -> Callable[..., Any]:
    """Expand the wildcards in a command's inputs, and refuse an input that is also an output."""

    @wraps(command)
    def checked(**options: Any) -> Any:
        options |= {key: _expanded(options[key]) for key in INPUT_OPTIONS if key in options}
        is_unread = "wordlist" in options and not any(map(options.get, _WORD_OPTIONS))
        is_unread = is_unread and _is_piped() and STANDARD_INPUT not in _paths(options)
        if is_unread and _needs_words(command.__name__, options) and _has_input():
            options["wordlist"], is_unread = (STANDARD_INPUT,), False
        numbering = command.__name__ in NUMBERING_COMMANDS and NUMBER in (options["output"] or "")
        outputs = _numbered_outputs(options) if numbering else _outputs(options)
        resaving = command.__name__ == "fill" and not numbering and _is_resaved(options)
        # A file is also checked as it is read, but a command whose time runs out may never read it.
        with about_to_write(outputs):
            for path in _paths({**options, "grid": None} if resaving else options):
                require_not_output(path)
        if resaving:
            _require_nothing_lost(options)
            outputs = _outputs({**options, "output": None})
        try:
            with about_to_write(outputs):
                return command(**options)
        finally:
            if is_unread:
                _remark_on_unread_input()

    return checked


def _expanded(given: object) -> object:
    """The shells of Windows leave wildcards to the program.

    click would expand every argument, and so turn the pattern B??L into a file named BILL.
    """
    if isinstance(given, tuple):
        return tuple(path for name in given for path in _matches(name))
    if not isinstance(given, str):
        return given
    first, *others = _matches(given)
    if others:
        raise InputError(f"{given} matches {1 + len(others)} files, where one is needed")
    return first


def _matches(name: str) -> list[str]:
    if not ("*" in name or "?" in name) or os.path.lexists(name):
        return [name]
    from glob import glob

    # On Windows a bracket is an ordinary part of a name.
    return sorted(glob(name.replace("[", "[[]"), recursive=True)) or [name]  # noqa: PTH207


def _outputs(options: Mapping[str, Any]) -> dict[str, str]:
    """The files to be written, each under the words that name it in a message."""
    output, checkpoint = options.get("output"), options.get("checkpoint")
    outputs: dict[str, str] = {}
    if checkpoint:
        outputs[option("checkpoint") + f" {checkpoint}"] = checkpoint
    if export := options.get("export"):
        outputs[option("export") + f" {export}"] = export
    if output and output != "-":
        if checkpoint and _is_same_file(output, checkpoint):
            both = option("output", "-o") + " and " + option("checkpoint")
            raise InputError(both + " name the same file")
        outputs[option("output", "-o") + f" {output}"] = output
    return outputs


def _is_same_file(path: str, other: str) -> bool:
    if known := identity(path):
        return known == identity(other)
    return os.path.abspath(path) == os.path.abspath(other)  # noqa: PTH100


def _numbered_outputs(options: Mapping[str, Any]) -> dict[str, str]:
    """As `_outputs`, with a file for each result that may come."""
    name = option("output", "-o") + f" {options['output']} makes a file for each result"
    for other in "count", "estimate", "candidates":
        if options.get(other):
            raise InputError(name + ", which contradicts " + option(other))
    most = options["limit"] or options.get("best") or 1
    if options.get("every") or most > limits.NUMBERED_FILES:
        raise InputError(
            name + ": give " + option("limit", "-n") + f" with at most {limits.NUMBERED_FILES:,}"
        )
    outputs: dict[str, str] = {}
    for number in range(1, most + 1):
        outputs |= _outputs({**options, "output": numbered(options["output"], number)})
    return outputs


def _paths(options: Mapping[str, Any]) -> Iterator[str]:
    for key in INPUT_OPTIONS:
        given = options.get(key) or ()
        if given is True:  # For some commands `clues` is a switch.
            continue
        for name in [given] if isinstance(given, str) else given:
            yield (named_file(name) if key in LIST_OPTIONS else None) or name


def _is_resaved(options: Mapping[str, Any]) -> bool:
    """Whether the output is the puzzle that was read, whole and in the same format."""
    grid, output = options["grid"], options["output"]
    if not output or options["format"] or options["count"] or options["candidates"] is not None:
        return False
    from formist.puzzles.losses import WHOLE_PUZZLES

    same_format = suffix_of(grid) == suffix_of(output) in WHOLE_PUZZLES
    return same_format and identity(grid) is not None and identity(grid) == identity(output)


def _require_nothing_lost(options: Mapping[str, Any]) -> None:
    from formist.puzzles.crossword.files.cells import NotKept
    from formist.puzzles.crossword.files.losses import parse_whole

    path = options["grid"]
    try:
        parse_whole(read_bytes(path, limits.PUZZLE_BYTES), path, options["encoding"])
    except NotKept as loss:
        raise InputError(
            f"{loss}; saving over this input would lose that: write to another file"
        ) from None


def _needs_words(command: str, options: Mapping[str, Any]) -> bool:
    """Whether the command has no list to fall back on, and so would only be refused."""
    if command in ("squares", "compare_squares"):
        return not any(map(options.get, _SIZE_OPTIONS))
    return command in ("hide", "crisscross") and not options["secret"]


def _is_piped() -> bool:
    """Whether standard input is a pipe, or a file of which nothing has been read."""
    try:
        mode = os.fstat(number := sys.stdin.fileno()).st_mode
        return stat.S_ISFIFO(mode) or (stat.S_ISREG(mode) and not os.lseek(number, 0, os.SEEK_CUR))
    except (AttributeError, OSError, ValueError):
        return False


def _has_input() -> bool:
    return isinstance(stream := sys.stdin.buffer, io.BufferedReader) and bool(stream.peek(1))


def _remark_on_unread_input() -> None:
    """Nothing is read or waited for, since the input may be that of a loop around the command."""
    with suppress(ImportError, OSError):  # Windows cannot tell.
        from fcntl import ioctl
        from termios import FIONREAD

        if any(ioctl(sys.stdin.fileno(), FIONREAD, bytes(4))):
            warn("standard input was not read; to use its words, give -w -")
