"""Says whether writing over a puzzle's file would lose any of its author's work."""

import re
from contextlib import AbstractContextManager
from functools import partial
from typing import BinaryIO

from formist.base import limits
from formist.base.files import FilePath
from formist.base.formats import suffix_of
from formist.wordlists.output_files import output_file

WHOLE_PUZZLES = (".puz", ".ipuz", ".jpz", ".xd", ".cfp")


def result_file(path: FilePath) -> AbstractContextManager[BinaryIO]:
    """As `output_file`. A puzzle that Formist wrote is also kept, if it has clues or the like."""
    return output_file(path, partial(_loses_work, suffix_of(path)))


def _loses_work(suffix: str, old: str, new: str, is_result: bool) -> bool:
    if suffix in WHOLE_PUZZLES or (suffix == ".txt" and _start_of(old).startswith(b"<ACROSS")):
        from formist.puzzles.crossword.files.losses import loses_work

        return loses_work(suffix, _start_of(old), _start_of(new), is_result)
    if is_result and suffix in (".json", ".jsonl"):
        return bool(clues := _word_find_clues(old)) and not clues <= _word_find_clues(new)
    return not is_result


def _word_find_clues(path: str) -> set[bytes]:
    return set(re.findall(rb'"clue": ("(?:[^"\\]|\\.)++")', _start_of(path)))


def _start_of(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read(limits.PUZZLE_BYTES)
