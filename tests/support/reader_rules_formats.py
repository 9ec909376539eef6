"""What must hold of whatever is read as .xd, .cfp or Across Lite text, for tests and the fuzzer."""

import re

from formist.printing.options import SheetOptions
from formist.puzzles.crossword.enumerating import as_printed
from formist.puzzles.crossword.files.reading import parse_crossword
from formist.puzzles.crossword.formats import crossword_formats
from support.reader_rules_grids import heard
from support.reader_rules_jpz import content_of

# These words are the content of the samples. All others are their syntax.
WORDS = ("Farm", "Smith", "Pets", "Mined", "Net", "Mooer", "Exist", "Crowd", "Solve", "twice")
SAMPLES = {
    ".xd": """## Metadata

title: Farm
author: Zoë Smith
rebus: ❶=TEN
splitcharacter: |

## Grid

CA❶
ORE
WE.

## Clues

A1. {/Pets {*and*}/} more ~ CA|TEN
A4. Mined\\rock ~ ORE
A5. Net ~ WE

D1. Mooer ~ COW
D2. Exist ~ ARE
D3. Crowd ~ TENE

## Notes

Solve it twice

## Design

<style>O { background: circle } S { background-light: #c0c0c0; background-dark: #111 }</style>

O..
.S.
..#

## Start

...
...
W.#
""",
    ".cfp": """<?xml version="1.0" encoding="utf-8" standalone="no"?>
<CROSSFIRE>
<VERSION>1</VERSION>
<TITLE>Farm</TITLE>
<AUTHOR>Zoë Smith</AUTHOR>
<GRID width="3">
CA@
ORE
WE.
</GRID>
<CIRCLES>0</CIRCLES>
<REBUSES>
<REBUS display="1" input="@" letters="ten"/>
</REBUSES>
<WORDS>
<WORD dir="ACROSS" id="0" isTheme="false" num="1">Pets and more</WORD>
<WORD dir="ACROSS" id="1" isTheme="false" num="4">Mined rock</WORD>
<WORD dir="ACROSS" id="2" isTheme="false" num="5">Net</WORD>
<WORD dir="DOWN" id="3" isTheme="false" num="1">Mooer</WORD>
<WORD dir="DOWN" id="4" isTheme="false" num="2">Exist</WORD>
<WORD dir="DOWN" id="5" isTheme="false" num="3">Crowd</WORD>
</WORDS>
<NOTES>Solve it twice</NOTES>
</CROSSFIRE>
""",
    ".puz.txt": """<ACROSS PUZZLE V2>
<TITLE>
    Farm
<AUTHOR>
    Zoë Smith
<COPYRIGHT>

<SIZE>
    3x3
<GRID>
    cA1
    ORE
    WE.
<REBUS>
MARK;
1:TEN:T
<ACROSS>
    Pets and more
    Mined rock
    Net
<DOWN>
    Mooer
    Exist
    Crowd
<NOTEPAD>
Solve it twice
""",
}


def written(crossword, suffix):
    return next(x for x in crossword_formats(SheetOptions()) if x.suffix == suffix).write(crossword)


def file_fault(data, suffix):
    """Each word is kept unless something is said, and what is kept reads back from each format."""
    crossword, said = heard(parse_crossword, data, "input" + suffix)
    if crossword is None:
        return None if said.split("\n")[-1].startswith("input") else "an error names no file"
    kept = repr([content_of(crossword), crossword.clues]).upper()
    text = re.sub(r"<[^<>]*>", " ", data.decode(errors="replace"))
    if not said and (lost := [x for x in WORDS if x in text and x.upper() not in kept]):
        return f"it drops {lost[0]!r}"
    for other in suffix, ".ipuz":
        again, said = heard(written, crossword, other)
        if again is not None and not said:
            again, complaint = heard(parse_crossword, again, "x" + other)
            meant = content_of(crossword if other == ".ipuz" else as_printed(crossword))
            if again is None or complaint or content_of(again) != meant:
                return f"it does not read back from {other[1:]}"
    return None
