"""Reads and writes Across Lite's text files, whose sections start with tags such as <GRID>."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from formist.base.errors import InputError, counted, quoted, warn
from formist.puzzles.crossword.document import HEADINGS, Crossword
from formist.puzzles.crossword.files.cells import (
    named_errors,
    texts_of,
    utf8,
    warn_not_kept,
    with_digraphs_as_rebuses,
)
from formist.puzzles.crossword.files.clues import NO_CLUE
from formist.puzzles.crossword.files.lacking import simplified, warn_of_changes
from formist.puzzles.crossword.files.signs import (
    Rebus,
    Signs,
    from_rows,
    signed_rows,
    small_cells,
    unused_signs,
)
from formist.text.words import PLAIN, Orthography

KIND = "Across Lite text"
CREDITS = {"TITLE": "title", "AUTHOR": "author", "COPYRIGHT": "copyright"}
TAGS = (*CREDITS, "SIZE", "GRID", "REBUS", "ACROSS", "DOWN", "NOTEPAD")
SIGNS = Signs(blocks=".:", empty="-", spare="1234567890@#$%&+?")
CIRCLES = "MARK"  # With this flag, the cells in lower case are circled.

_FIRST_TAG = re.compile(r"\s*+<ACROSS PUZZLE(?: V2)?>", re.IGNORECASE).match
_SIZE = re.compile(r"([0-9]{1,4}) ?[x×] ?([0-9]{1,4})", re.IGNORECASE).fullmatch
_REBUS = re.compile(r"(.):([^:]+)(?::(.?))?").fullmatch


def parse(text: str, name: str, orthography: Orthography = PLAIN) -> Crossword:
    losses: list[str] = []
    with named_errors(name):
        sections = _sections(text, losses)
        rows = _rows(sections)
        if ":" in "".join(rows):
            losses.append("that it is diagramless")
        table, circled = _rebus_table(sections.get("REBUS", []), losses)
        losses += (f"the rebus {quoted(x)}, which is in no cell" for x in unused_signs(rows, table))
        circles = small_cells(rows) if circled else frozenset()
        if set("".join(rows).upper()) - set(SIGNS.blocks) == {"X"} and not table:
            warn(f"{name}: it has no solution, so its cells are read as empty")
            rows = [re.sub("[Xx]", SIGNS.empty, row) for row in rows]
        bare = from_rows(rows, SIGNS, table, orthography)
        clues = {slot: clue for slot, clue in _clues(bare, sections) if clue not in ("", NO_CLUE)}
    warn_not_kept(name, losses)
    credits: dict[str, Any] = {
        part: " ".join(_filled(sections.get(tag, []))) for tag, part in CREDITS.items()
    }
    notes = "\n".join(sections.get("NOTEPAD", [])).strip()
    return replace(bare, clues=clues, circles=circles, notes=notes, **credits)


def _filled(lines: Sequence[str]) -> list[str]:
    return [line.strip() for line in lines if line.strip()]


def _sections(text: str, losses: list[str]) -> dict[str, list[str]]:
    """The lines under each tag. Only a known tag counts, since a clue may be `<Enter>`."""
    if not (first := _FIRST_TAG(text)):
        raise InputError(f"not {KIND}: it does not start with <ACROSS PUZZLE>")
    sections: dict[str, list[str]] = {"": (lines := [])}
    for line in text[first.end() :].split("\n"):
        tag = line.strip().upper()
        is_tag = tag[:1] + tag[-1:] == "<>" and tag[1:-1] in TAGS
        if is_tag and tag[1:-1] not in sections:
            lines = sections[tag[1:-1]] = []
        else:
            lines.append(line)
    losses += (f"the text {quoted(line)}" for line in _filled(sections[""]))
    return sections


def _rows(sections: dict[str, list[str]]) -> list[str]:
    """Other programs count the cells, and so let a line hold more or less than a row."""
    for tag in "SIZE", "GRID":
        if tag not in sections:
            raise InputError(f"damaged {KIND}: it has no <{tag}>")
    if not (size := _SIZE(said := " ".join(_filled(sections["SIZE"])))):
        raise InputError(f"damaged {KIND}: its size is {quoted(said)}, not one such as 15x15")
    width, height = int(size[1]), int(size[2])
    cells = "".join("".join(sections["GRID"]).split())
    if len(cells) != width * height or not cells:
        raise InputError(f"damaged {KIND}: it is {said}, but has {counted(len(cells), 'cell')}")
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def _rebus_table(lines: Sequence[str], losses: list[str]) -> tuple[dict[str, Rebus], bool]:
    """What each sign stands for, and whether there are circles."""
    table, circled = dict[str, Rebus](), False
    for line in _filled(lines):
        if (found := _REBUS(line)) and found[1] not in table and found[1] not in SIGNS.blocks:
            table[found[1]] = Rebus(found[2].strip(), found[3] or "")
        elif line.upper().strip("; ") == CIRCLES:
            circled = True
        else:
            losses.append(f"the rebus line {quoted(line)}")
    return table, circled


def _clues(crossword: Crossword, sections: dict[str, list[str]]) -> Iterator[tuple[str, str]]:
    """Clues have no numbers, so one too few or too many would put the rest in the wrong slots."""
    for heading, way in HEADINGS.items():
        names = [name for name in crossword.slots if name.endswith(way)]
        lines = sections.get(heading.upper(), [])
        clues = _filled(lines)
        if len(clues) < len(names) <= len(lines) and not _filled(lines[len(names) :]):
            clues = [line.strip() for line in lines[: len(names)]]
        if clues and len(clues) != len(names):
            counts = f"{counted(len(clues), 'clue')} for {counted(len(names), 'slot')}"
            raise InputError(f"damaged {KIND}: under <{heading.upper()}> it has {counts}")
        yield from zip(names, clues)


def dump(crossword: Crossword) -> bytes:
    """Write the first version, which every program reads, unless there is a rebus or a circle."""
    crossword = with_digraphs_as_rebuses(simplified(crossword, KIND))
    texts, grid = texts_of(crossword), crossword.grid
    rows, table = signed_rows(crossword, texts, SIGNS, crossword.circles)
    rebus = [f"{CIRCLES};"] * bool(small_cells(rows))
    rebus += (f"{sign}:{x.text}:{x.letter[0]}" for sign, x in table.items())
    sections = {tag: [getattr(crossword, part)] for tag, part in CREDITS.items()}
    sections |= {"SIZE": [f"{grid.width}x{grid.height}"], "GRID": rows}
    sections |= {"REBUS": rebus} if rebus else {}
    for heading, way in HEADINGS.items():
        clues = (crossword.clues.get(x, "").strip() for x in crossword.slots if x.endswith(way))
        sections[heading.upper()] = [clue or NO_CLUE for clue in clues]
    text = "<ACROSS PUZZLE V2>\n" if rebus else "<ACROSS PUZZLE>\n"
    for tag, lines in sections.items():
        text += f"<{tag}>\n" + "".join(f"\t{' '.join(line.splitlines())}\n" for line in lines)
    if notes := crossword.notes.strip():
        text += "<NOTEPAD>\n" + "".join(f"{line}\n" for line in notes.splitlines())
    text = text.replace("\0", "")
    warn_of_changes(crossword, KIND, lambda: parse(text, ""))
    return utf8(text)
