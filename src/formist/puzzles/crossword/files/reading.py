"""Opens a crossword, in whatever form it is given."""

import os
import re
from dataclasses import replace

from formist.base import limits
from formist.base.errors import InputError
from formist.base.files import FilePath, decode, name_of, read_bytes
from formist.base.formats import suffix_of
from formist.base.messages import option
from formist.puzzles.crossword.document import Crossword, marked_crossword, require_well_typed
from formist.puzzles.crossword.files import text as crossword_text
from formist.text.cells import checked_rows
from formist.text.decoding import Decoding
from formist.text.grid import Grid, Marked
from formist.text.grid_files.results import OTHER_OBJECT
from formist.text.grid_files.sources import GridSource
from formist.text.letters import length_of
from formist.text.words import Orthography, is_word, upper

# A file that matches one of these is in that format, whatever its name.
PUZ_SIGNATURE = b"ACROSS&DOWN\0"
# This matches the XML, or a zip file that starts with XML and is not an Office document.
JPZ_SIGNATURE = (
    rb"(?s)\A(?:\xef\xbb\xbf)?\s*+(?=<).{0,999}?<(?:\w+:)?(?:crossword-compiler|rectangular-puzzle)"
    rb"|\APK\x03\x04.{26}[^\[/\0]{0,200}?\.(?:xml|jpz)"
)
IPUZ_SIGNATURE = OTHER_OBJECT + r"|\A\s*+ipuz\("
XD_SIGNATURE = r"(?im)\A\s*+## (?:metadata|grid)\s*?$|^[AD][0-9]++\. .* ~ \S++$"
_EXPORT = "export it from that program as .ipuz, .jpz or .puz"
_ORIGINAL = "give the puzzle file that it was made from"
# These cannot be read. Each has its suffixes, how it starts in lower case, and what to do instead.
UNREAD = {
    "a Crossword Compiler file (.ccw)": ([".ccw"], (b"\xa5d\xef\x01",), _EXPORT),
    "a Qxw file (.qxw)": ([".qxw"], (b"#qxw2",), _EXPORT),
    "an Exolve puzzle": ([".exolve"], (b"exolve-",), _EXPORT),
    "a PDF or a drawing": ([".pdf", ".svg"], (b"%pdf-", b"<svg"), _ORIGINAL),
    "a web page": ([".html"], (b"<!doctype html", b"<html"), _ORIGINAL),
    "a table of clues": ([], (b"slot,answer,clue",), "give it to " + option("clues")),
}


def read_crossword(
    source: GridSource | Crossword, decoding: Decoding, side: int = limits.FILL_SIDE
) -> tuple[Crossword, bool]:
    """The crossword to fill or review, and whether it came in a form that has clues."""
    orthography, has_clues = decoding.orthography, False
    if isinstance(source, Crossword):
        crossword = source
        require_well_typed(crossword)
    elif isinstance(source, Grid):
        crossword = Crossword(source)
    elif isinstance(source, str) and "\n" in source:
        crossword = crossword_text.parse(source, "the grid", orthography)
    elif isinstance(source, str | os.PathLike):
        data = read_bytes(source, limits.PUZZLE_BYTES)
        try:
            crossword, has_clues = _parsed(data, name_of(source), decoding, side)
        except InputError as error:
            # These files state their own encoding.
            is_text = suffix_of(source) not in (".puz", ".jpz", ".cfp")
            raise (decoding.with_advice(error, data) if is_text else error) from None
    else:
        crossword = Crossword.parse(checked_rows(source, limits.FILL_SIDE), **vars(orthography))
    limits.require_sides(crossword.grid.height, crossword.grid.width, side)
    if orthography.respells:
        crossword = _respelt(crossword, orthography)
    return crossword, has_clues or bool(crossword.clues)


def _respelt(crossword: Crossword, orthography: Orthography) -> Crossword:
    """A rebus such as IJ may turn out to be one letter."""
    texts = {place: upper(text, orthography) for place, text in crossword.rebus.items()}
    letters = {place: x for place, x in texts.items() if length_of(x) == 1 and is_word(x)}
    grid = marked_crossword(Marked(crossword.grid._respelt(orthography), frozenset(), letters)).grid
    return replace(crossword, grid=grid, rebus={p: texts[p] for p in texts if p not in letters})


def open_crossword(path: FilePath, encoding: str = "utf-8") -> Crossword:
    return parse_crossword(read_bytes(path, limits.PUZZLE_BYTES), name_of(path), encoding)


def parse_crossword(data: bytes, name: str, encoding: str = "utf-8") -> Crossword:
    """A crossword from a file's bytes, in the format that its name or its content shows."""
    return _parsed(data, name, Decoding(encoding))[0]


def _parsed(
    data: bytes, name: str, decoding: Decoding, side: int = limits.FILL_SIDE
) -> tuple[Crossword, bool]:
    suffix, orthography = suffix_of(name), decoding.orthography
    if suffix == ".puz" or PUZ_SIGNATURE in data:
        from formist.puzzles.crossword.files import puz

        return puz.parse(data, name, orthography), True
    if suffix == ".jpz" or re.search(JPZ_SIGNATURE, data):
        from formist.puzzles.crossword.files import jpz

        return jpz.parse(data, name, orthography), True
    start = data[:1000].removeprefix(b"\xef\xbb\xbf").lstrip().lower()
    if suffix == ".cfp" or (start.startswith((b"<?xml", b"<cross")) and b"<crossfire>" in start):
        from formist.puzzles.crossword.files import cfp

        return cfp.parse(data, name, orthography), True
    for kind, (suffixes, starts, advice) in UNREAD.items():
        if suffix in suffixes or start.startswith(starts):
            raise InputError(f"{name}: it is {kind}, which Formist cannot read: " + advice)
    text = decode(data, name, decoding.encoding)
    if suffix == ".ipuz" or re.search(IPUZ_SIGNATURE, text):
        from formist.puzzles.crossword.files import ipuz

        return ipuz.parse(text, name, orthography), True
    if text[:1000].lstrip().upper().startswith("<ACROSS PUZZLE"):
        from formist.puzzles.crossword.files import across_lite

        return across_lite.parse(text, name, orthography), True
    if suffix == ".xd" or (("~" in text or "## " in text) and re.search(XD_SIGNATURE, text)):
        from formist.puzzles.crossword.files import xd

        return xd.parse(text, name, orthography), True
    return crossword_text.parse(text, name, orthography, side), False
