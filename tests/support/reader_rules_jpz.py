"""What must hold of any bytes that are read as .jpz. The tests and the fuzzer share this."""

import io
import re
import zipfile
from xml.etree import ElementTree

from formist.puzzles.crossword.files import jpz, jpz_writing
from formist.puzzles.crossword.files.xml import unzipped
from support.reader_rules_grids import heard

SAMPLE = """<?xml version="1.0" encoding="UTF-8"?>
<crossword-compiler-applet xmlns="http://crossword.info/xml/crossword-compiler-applet">
<applet-settings width="720"><title>Farm</title><completion/></applet-settings>
<rectangular-puzzle xmlns="http://crossword.info/xml/rectangular-puzzle" alphabet="ABC">
<metadata><creator>Zoë Smith</creator><description>First<br/>Second</description></metadata>
<instructions>Solve it</instructions>
<crossword><grid width="3" height="3"><grid-look numbering-scheme="normal"/>
<cell x="1" y="1" solution="C" number="1"/><cell x="2" y="1" solution="a" number="2"/>
<cell x="3" y="1" solution="TEN" bottom-bar="true"/>
<cell x="1" y="2" solution="O" number="3" background-shape="circle"/><cell x="2" y="2"/>
<cell x="3" y="2" solution="E" left-bar="true"/>
<cell x="1" y="3" solution="W"/><cell x="2-3" y="3" type="block"/></grid>
<word id="1" x="1-3" y="1" solution="cat-en"/><word id="2" x="1-2" y="2"/>
<word id="3"><cells x="1" y="1-2"/><cells x="1" y="3"/></word><word id="4" x="2" y="1-2"/>
<clues ordering="normal"><title><b>Across</b></title>
<clue word="1" number="1">Pets &amp; more</clue>
<clue word="2" number="3"><span>Beast</span></clue></clues>
<clues><title>Down</title><clue word="3" number="1" format="1,2">
  It’s always
  mooing
</clue></clues></crossword></rectangular-puzzle></crossword-compiler-applet>
"""


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return data.getvalue()


SAMPLES = [SAMPLE.encode(), zipped({"farm.xml": SAMPLE})]


def content_of(crossword):
    """All but the letters that stand in for rebus cells, which the format does not hold."""
    grid = crossword.grid
    cells = {place: crossword.text_at(place) for place in grid.places()}
    marks = grid.height, grid.width, grid.bars_right, grid.bars_below, crossword.circles
    credits = crossword.title, crossword.author, crossword.copyright, crossword.notes
    marks += dict(crossword.shading), crossword.given, dict(crossword.links)
    clues = {name: runs for name in crossword.slots if (runs := crossword.clue_runs(name))}
    return cells, marks, credits, clues, dict(crossword.enumerations)


def _elements(text):
    """ElementTree refuses a prefix that names no namespace, which the reader lets pass."""
    try:
        return ElementTree.fromstring(re.sub(rb'xmlns="[^"]*"', b"", text)).iter()
    except ElementTree.ParseError:
        return ()


def jpz_fault(data):
    """Each word of the clues and credits is kept or named, and what is kept reads back."""
    crossword, said = heard(jpz.parse, data, "input")
    if crossword is None:
        return None if said.startswith("input") else "an error names no file"
    kept = repr([content_of(crossword), crossword.clues]) + said
    text = unzipped(data)[0]
    if not said and text.startswith(SAMPLE[:38].encode()):
        for element in _elements(text):
            if element.tag in ("clue", "creator", "description", "instructions"):
                words = (x for piece in element.itertext() for x in re.findall("[a-z]{3,}", piece))
                if lost := [word for word in words if word not in kept]:
                    return f"it drops {lost[0]!r}"
    written, said = heard(jpz_writing.dump, crossword)
    again, complaint = heard(jpz.parse, written, "x")
    if again is None or complaint or not (said or content_of(again) == content_of(crossword)):
        return "it does not read back"
    return None
