"""Reads and writes .cfp, the XML in which CrossFire keeps a crossword."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import Element

from formist.base.errors import InputError, quoted
from formist.puzzles.crossword.document import HEADINGS, Crossword
from formist.puzzles.crossword.files import xml
from formist.puzzles.crossword.files.cells import (
    named_errors,
    texts_of,
    warn_not_kept,
    with_digraphs_as_rebuses,
)
from formist.puzzles.crossword.files.clues import FileClue, with_clues
from formist.puzzles.crossword.files.lacking import simplified, warn_of_changes
from formist.puzzles.crossword.files.signs import (
    MANY_SIGNS,
    Rebus,
    Signs,
    from_rows,
    signed_rows,
    unused_signs,
)
from formist.text.cells import Place
from formist.text.styled import Run, joined
from formist.text.words import PLAIN, Orthography

KIND = "a .cfp file"
ROOT = "CROSSFIRE"
CREDITS = {"TITLE": "title", "AUTHOR": "author", "COPYRIGHT": "copyright", "NOTES": "notes"}
SIGNS = Signs(blocks=".", empty="-_?", spare=MANY_SIGNS)
WAYS = {heading.upper(): way for heading, way in HEADINGS.items()}
# The attributes of each element that is kept. Anything else is reported as not kept.
KNOWN = dict.fromkeys((ROOT, "VERSION", "CIRCLES", "REBUSES", "WORDS", *CREDITS), "") | {
    "GRID": "width",
    "REBUS": "display input letters",
    "WORD": "dir id num",
}


def parse(data: bytes, name: str, orthography: Orthography = PLAIN) -> Crossword:
    with named_errors(name):
        root = xml.tree(data, KIND)
        if root.tag != ROOT:
            raise InputError(f"not {KIND}: it is XML that starts with {quoted(root.tag)}")
        if len(grids := root.findall("GRID")) != 1:
            raise InputError(f"a damaged .cfp file: it must have one 'GRID', not {len(grids):,}")
        rows, losses = _text(grids[0]).split(), list(_losses(root))
        if rows and grids[0].get("width", width := str(len(rows[0]))) != width:
            raise InputError(f"a damaged .cfp file: its width is not that of its rows, {width}")
        table = _rebus_table(root, losses)
        losses += (f"the rebus {quoted(x)}, which is in no cell" for x in unused_signs(rows, table))
        bare = from_rows(rows, SIGNS, table, orthography)
        crossword, strays = with_clues(bare, map(_clue, root.iter("WORD")))
        circles = frozenset(_circles(root, bare, losses))
    warn_not_kept(name, losses, strays)
    credits: dict[str, Any] = {
        part: "\n".join(filter(None, map(_text, root.iter(tag)))) for tag, part in CREDITS.items()
    }
    return replace(crossword, circles=circles, **credits)


def _text(element: Element) -> str:
    return "".join(element.itertext()).strip()


def _losses(root: Element) -> Iterator[str]:
    for element in root.iter():
        if element.tag not in KNOWN:
            if element.attrib or _text(element):
                yield quoted(element.tag)
            continue
        for key, value in element.items():
            is_said = value not in ("", "false") and not key.startswith("xml")
            if is_said and key not in KNOWN[element.tag].split():
                yield "which entries are the theme" if key == "isTheme" else f"the {quoted(key)}"
        if element.tag in (ROOT, "REBUSES", "REBUS", "WORDS"):
            loose = (text.strip() for text in (element.text, *(x.tail for x in element)) if text)
            yield from (f"the text {quoted(text)}" for text in loose if text)


def _rebus_table(root: Element, losses: list[str]) -> dict[str, Rebus]:
    table: dict[str, Rebus] = {}
    for element in root.iter("REBUS"):
        sign, text = element.get("input", ""), element.get("letters", "")
        if len(sign) == 1 and text and sign not in table:
            table[sign] = Rebus(text, element.get("display", ""))
        elif text:
            losses.append(f"the rebus {quoted(text)}")
    return table


def _circles(root: Element, crossword: Crossword, losses: list[str]) -> Iterator[Place]:
    """Cells are counted from 0, in reading order."""
    width = crossword.grid.width
    cells = {str(row * width + column): (row, column) for row, column in crossword.grid.places()}
    for element in root.iter("CIRCLES"):
        for number in _text(element).replace(",", " ").split():
            if number in cells:
                yield cells[number]
            else:
                losses.append(f"the circle at {quoted(number)}, which is no cell")


def _clue(word: Element) -> FileClue:
    number, direction = word.get("num", ""), word.get("dir", "")
    label = f"{number} {direction.title()}" if number else ""
    name = f"{number}{WAYS.get(direction.upper())}"
    return FileClue([name], joined([Run(_text(word))]), label=label)


def dump(crossword: Crossword) -> bytes:
    crossword = with_digraphs_as_rebuses(simplified(crossword, KIND))
    data = xml.encoded("\n".join(_lines(crossword, texts_of(crossword))) + "\n", KIND)
    warn_of_changes(crossword, KIND, lambda: parse(data, ""))
    return data


def _lines(crossword: Crossword, texts: Mapping[Place, str]) -> Iterator[str]:
    """Some programs read the file line by line, so it is laid out as CrossFire's own are."""
    (rows, table), width = signed_rows(crossword, texts, SIGNS), crossword.grid.width
    *credits, notes = (xml.element(tag, {}, getattr(crossword, x)) for tag, x in CREDITS.items())
    yield '<?xml version="1.0" encoding="utf-8" standalone="no"?>'
    yield from (f"<{ROOT}>", "<VERSION>1</VERSION>", *credits)
    yield from (f'<GRID width="{width}">', *rows, "</GRID>")
    if circles := sorted(crossword.circles & texts.keys()):
        yield xml.element("CIRCLES", {}, ",".join(str(r * width + c) for r, c in circles))
    if table:
        yield "<REBUSES>"
        for sign, (text, letter) in table.items():
            yield xml.element("REBUS", {"display": letter, "input": sign, "letters": text})
        yield "</REBUSES>"
    yield "<WORDS>"
    directions = {way: heading for heading, way in WAYS.items()}
    for index, name in enumerate(crossword.slots):
        where = {
            "dir": directions[name[-1]],
            "id": str(index),
            "isTheme": "false",
            "num": name[:-1],
        }
        yield xml.element("WORD", where, crossword.clues.get(name, ""))
    yield from ("</WORDS>", notes, f"</{ROOT}>")
