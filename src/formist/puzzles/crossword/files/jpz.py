"""Reads crosswords in .jpz, Crossword Compiler's XML."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any
from xml.etree.ElementTree import Element

from formist.base.errors import InputError, listed, quoted
from formist.puzzles.crossword.document import HEADINGS, Crossword
from formist.puzzles.crossword.enumerating import enumeration_of
from formist.puzzles.crossword.files.cells import (
    UNFILLED,
    colour_of,
    from_texts,
    named_errors,
    require_crossword_size,
    warn_not_kept,
)
from formist.puzzles.crossword.files.clues import (
    TAG_STYLES,
    FileClue,
    label_parts,
    slots_along,
    with_clues,
)
from formist.puzzles.crossword.files.xml import tree, unzipped
from formist.text.cells import Place, name_place
from formist.text.styled import Run, Runs, carried, joined, plain
from formist.text.words import PLAIN, Orthography, normalise

ROOTS = ("crossword-compiler", "crossword-compiler-applet")
METADATA = {"title": "title", "creator": "author", "copyright": "copyright", "description": "notes"}
# The format has no way to say that a clue's own text ended with its enumeration.
LENGTHS_IN_CLUES = "<!-- Formist: each enumeration is part of its clue. -->"
LETTER = "<!-- Formist: the rebus at x={}, y={} counts as {}. -->"  # Nor can it say this.
BARS = {"left-bar": "L", "right-bar": "R", "top-bar": "T", "bottom-bar": "B"}

_CELL = ("x", "y", "type", "solution", "number", "solve-state", "hint", "background-shape", *BARS)
_COLOUR = "background-color"
_WHITE = "#FFFFFF"
_LETTERS = re.compile(LETTER.format("([0-9]{1,2})", "([0-9]{1,2})", r"(\w)\S{0,9}")).findall
_TRUE = ("true", "1")
_RANGE = re.compile(r"\s*([0-9]{1,6})\s*(?:-\s*([0-9]{1,6})\s*)?").fullmatch
_INDENTATION = re.compile(r"\n[ \t]++")


def parse(data: bytes, name: str, orthography: Orthography = PLAIN) -> Crossword:
    """Read a file, plain or zipped."""
    with named_errors(name):
        xml, others = unzipped(data)
        reader = _Reader(orthography, xml.decode(errors="replace"))
        crossword = reader.crossword(tree(xml, "a .jpz file"))
    zipped = [f"the zipped file {quoted(other)}" for other in others]
    warn_not_kept(name, reader.losses + zipped, reader.strays)
    return crossword


def unindented(text: str) -> str:
    """The text without the white space that lays out the XML around it."""
    return _INDENTATION.sub(" ", text.strip(" \t\n"))


def _damaged(cause: str) -> InputError:
    return InputError(f"a damaged .jpz file: {cause}")


def _span(element: Element, key: str) -> range:
    """The numbers of an attribute such as `3` or `1-5`. A range may run backward."""
    if not (found := _RANGE(element.get(key, ""))):
        raise _damaged(f"a {element.tag}'s {key} is {quoted(element.get(key, ''))}, not a number")
    first, last = int(found[1]), int(found[2] or found[1])
    return range(first, last + 1) if first <= last else range(first, last - 1, -1)


class _Reader:
    """Reads one document, and notes what a `Crossword` cannot hold."""

    def __init__(self, orthography: Orthography, source: str) -> None:
        self.accented = Orthography(language=orthography.language)
        self.lengths_in_clues = LENGTHS_IN_CLUES in source
        self.letters = {(int(y) - 1, int(x) - 1): letter for x, y, letter in _LETTERS(source)}
        self.losses: list[str] = []
        self.strays: list[str] = []
        self.height = self.width = 0
        self.labels: dict[Place, str] = {}  # These are the file's own numbers.
        self.shading: dict[Place, str] = {}
        self.given: set[Place] = set()

    def crossword(self, root: Element) -> Crossword:
        puzzle, settings = root, []
        if root.tag in ROOTS:
            puzzle = self._only(root, "rectangular-puzzle")
            settings = root.findall("applet-settings")
            self._note_others(root, ("rectangular-puzzle", "applet-settings"))
        elif root.tag != "rectangular-puzzle":
            raise InputError(f"not a .jpz file: it is XML that starts with {quoted(root.tag)}")
        kinds = [part.tag for part in puzzle if part.find("grid") is not None]
        if kinds and "crossword" not in kinds:
            raise InputError(f"not a crossword: its kind is {quoted(kinds[0])}")
        self._note_others(puzzle, ("metadata", "instructions", "crossword"), "alphabet")
        body = self._only(puzzle, "crossword")
        self._note_others(body, ("grid", "word", "clues"))
        crossword = self._clued(self._grid(self._only(body, "grid")), body)
        return replace(crossword, **self._credits(puzzle, settings))

    def _only(self, parent: Element, tag: str) -> Element:
        if len(found := parent.findall(tag)) != 1:
            raise _damaged(f"it must have one {quoted(tag)}, not {len(found):,}")
        return found[0]

    def _note_others(self, element: Element, tags: tuple[str, ...], *keys: str) -> None:
        """Note whatever an element has besides these children and attributes."""
        for child in element:
            if child.tag not in tags and (child.attrib or len(child) or (child.text or "").strip()):
                self.losses.append(quoted(child.tag))
        for loose in (element.text, *(child.tail for child in element)):
            if loose and loose.strip():
                self.losses.append(f"the text {quoted(loose.strip())}")
        self._note_attributes(element, *keys)

    def _note_attributes(self, element: Element, *kept: str) -> None:
        for key, value in element.items():
            is_syntax = key.startswith(("xml", "xsi:"))
            if key not in kept and value not in ("", "false") and not is_syntax:
                self.losses.append(f"a {element.tag}'s {quoted(key)}")

    def _plain(self, element: Element) -> str:
        if any(run.style for run in self._runs(element)):
            self.losses.append("HTML formatting outside the clues")
        return plain(self._runs(element))

    def _runs(self, element: Element) -> Runs:
        # No XML holds a NUL, so one can keep a <br/> apart from the indentation.
        runs = joined(self._pieces(element, frozenset()))
        if element.get("xml:space") != "preserve":
            (runs,) = carried(runs, [unindented(plain(runs))])
        return tuple(Run(text.replace("\0", "\n"), style) for text, style in runs)

    def _pieces(self, element: Element, style: frozenset[str]) -> Iterator[Run]:
        yield Run(element.text or "", style)
        for index, child in enumerate(element):
            if child.tag == "br" or (index and child.tag in ("p", "div")):
                yield Run("\0", style)
            if child.tag not in ("br", "p", "div", "span", *TAG_STYLES) or child.attrib:
                self.losses.append("HTML formatting")
            added = {TAG_STYLES[child.tag]} if child.tag in TAG_STYLES else set()
            yield from self._pieces(child, style | added)
            yield Run(child.tail or "", style)

    def _credits(self, puzzle: Element, settings: list[Element]) -> dict[str, Any]:
        found: dict[str, list[str]] = {field: [] for field in METADATA.values()}
        fields = {**METADATA, "author": "author", "instructions": "notes"}
        metadata = puzzle.findall("metadata")
        for part in metadata:
            self._note_others(part, tuple(fields))
        parts = [child for parent in (*metadata, *settings) for child in parent]
        for part in (*parts, *puzzle.findall("instructions")):
            if part.tag in fields:
                found[fields[part.tag]].append(self._plain(part))
        # The other settings are only the colours and buttons of a solver's program.
        if any("".join(x.itertext()).strip() for s in settings for x in s.iter("completion")):
            self.losses.append("the message for a solver who finishes")
        return {key: "\n".join(dict.fromkeys(filter(None, texts))) for key, texts in found.items()}

    def _places(self, element: Element) -> list[Place]:
        rows, columns = _span(element, "y"), _span(element, "x")
        sides = (rows, self.height), (columns, self.width)
        inside = all(1 <= end <= side for span, side in sides for end in (span[0], span[-1]))
        if not inside or min(len(rows), len(columns)) > 1:
            where = f"x={quoted(element.get('x', ''))}, y={quoted(element.get('y', ''))}"
            raise _damaged(f"{where} is no cell or line of its {self.height}x{self.width} grid")
        return [(row - 1, column - 1) for row in rows for column in columns]

    def _grid(self, grid: Element) -> Crossword:
        self.height, self.width = _span(grid, "height")[-1], _span(grid, "width")[-1]
        require_crossword_size(self.height, self.width)
        self._note_others(grid, ("cell", "grid-look"), "width", "height")
        cells: dict[Place, Element] = {}
        for cell in grid.findall("cell"):
            for place in self._places(cell):
                if cells.setdefault(place, cell) is not cell:
                    raise _damaged(f"it has {name_place(place)} twice")
        if not cells:
            raise _damaged("its grid has no cells")
        if len(cells) < self.height * self.width:
            self.losses.append("omitted cells, which become blocks")
        texts = {p: text for p, cell in cells.items() if (text := self._text(p, cell)) is not None}
        bars = [(p, BARS[key]) for p in cells for key in BARS if cells[p].get(key) in _TRUE]
        places = product(range(self.height), range(self.width))
        letters = "".join(self.letters.get(place, " ") for place in places)
        bare = from_texts(self.height, self.width, texts, self.accented, bars, letters)
        circles = {p for p, cell in cells.items() if cell.get("background-shape") == "circle"}
        if circles - texts.keys():
            self.losses.append("circles on blocks")
        given = frozenset(filter(texts.get, self.given))
        circles &= texts.keys()
        return replace(bare, circles=frozenset(circles), shading=self.shading, given=given)

    def _text(self, place: Place, cell: Element) -> str | None:
        """The text of a cell, or None for a block."""
        kind, shape = cell.get("type") or "letter", cell.get("background-shape", "")
        solution, entered = cell.get("solution", ""), cell.get("solve-state", "").strip()
        # Crossword Compiler gives the solver a letter in a cell of the type `clue`.
        is_given = cell.get("hint") in _TRUE or (
            kind == "clue" and solution.strip() not in UNFILLED
        )
        kind = "letter" if kind == "clue" and is_given else kind
        colour = colour_of(cell.get(_COLOUR, ""))
        is_block = kind in ("block", "void", "clue")
        is_kept = colour == "#000000" if is_block else colour
        self._note_others(cell, (), *_CELL, _COLOUR if is_kept else "")
        if shape not in ("", "circle"):
            self.losses.append(f"the cell shape {quoted(shape)}")
        if is_block:
            if kind != "block":
                self.losses.append(f"{kind} cells, which become blocks")
            for text in solution, entered, cell.get("number", ""):
                if text.strip("#. "):
                    self.losses.append(f"{quoted(text)} on a block")
            return None
        if kind != "letter":
            self.losses.append(f"the cell type {quoted(kind)}")
        if label := cell.get("number", "").strip():
            self.labels[place] = label
        if colour not in ("", _WHITE):
            self.shading[place] = colour
        if is_given:
            self.given.add(place)
            solution = solution or entered
        if entered and not (is_given and entered.upper() == solution.strip().upper()):
            self.losses.append("the solver's letters")
        return "" if solution.strip() in UNFILLED else solution

    def _words(
        self, crossword: Crossword, body: Element
    ) -> tuple[dict[str, list[str]], dict[str, str]]:
        """The slots of each word by its id, and the enumerations that their spellings show."""
        slots, spelled, covered = dict[str, list[str]](), dict[str, str](), set[str]()
        for word in body.findall("word"):
            self._note_others(word, ("cells",), "id", "x", "y", "solution")
            parts = [word] * ("x" in word.attrib or "y" in word.attrib) + word.findall("cells")
            places = tuple(place for part in parts for place in self._places(part))
            names = slots_along(places, crossword)
            covered.update(names)
            if not names:
                self.losses.append("words that do not run across or down between blocks or bars")
                continue
            if slots.setdefault(word.get("id", ""), names) != names:
                raise _damaged(f"two words have the id {quoted(word.get('id', ''))}")
            spelling = word.get("solution", "")
            if normalise(spelling, self.accented) == "".join(map(crossword.answer, names)):
                spelled[names[0]] = enumeration_of(spelling, self.accented)
            elif spelling.strip("".join(UNFILLED)):
                self.losses.append(f"the answer {quoted(spelling)}")
        if covered and (others := [name for name in crossword.slots if name not in covered]):
            self.losses.append(f"that it has no word at {listed(others)}")
        return slots, {name: text for name, text in spelled.items() if not text.isdecimal()}

    def _clued(self, crossword: Crossword, body: Element) -> Crossword:
        words, spelled = self._words(crossword, body)
        if any(str(crossword.numbers.get(place)) != x for place, x in self.labels.items()):
            self.losses.append("its own numbering")
        numbers = {x: str(crossword.numbers.get(place)) for place, x in self.labels.items()}
        has_words, records = body.find("word") is not None, []
        for heading, clue in self._clues(body):
            label = clue.get("number", "").strip()
            first, *rest = (numbers.get(part, part) for part in label_parts(label))
            parts = [f"{first.rstrip('AD')}{HEADINGS.get(heading.title())}", *rest]
            if has_words and "word" in clue.attrib:
                names = words.get(clue.attrib["word"], [])
                # A clue such as `See 4` has the word of the clue that it points to.
                numbered = [name for name in names[1:] if name[:-1] == first and not rest]
                if parts[0] in numbered or (
                    numbered and parts[0] != names[0] and clue.get("is-link")
                ):
                    parts = [parts[0] if parts[0] in numbered else numbered[0]]
                else:
                    parts = [*names, *rest] if len(names) == 1 else names
            where = f"{label} {heading}".strip() if label else ""
            records.append(FileClue(parts, self._runs(clue), clue.get("format", ""), where))
        clued, self.strays = with_clues(crossword, records, self.lengths_in_clues)
        links = {
            names[0]: tuple(names[1:])
            for names in words.values()
            if len({*names}) == len(names) > 1
        }
        return replace(
            clued, enumerations=spelled | {**clued.enumerations}, links=links | {**clued.links}
        )

    def _clues(self, body: Element) -> Iterator[tuple[str, Element]]:
        """Each clue with its heading."""
        for group in body.findall("clues"):
            self._note_others(group, ("title", "clue"), "ordering")
            heading = "".join(x for title in group.findall("title") for x in title.itertext())
            heading = heading.strip()[:100]
            if heading and heading.title() not in HEADINGS:
                self.losses.append(f"the heading {quoted(heading)}")
            for clue in group.findall("clue"):
                self._note_attributes(clue, "word", "number", "format", "is-link")
                yield heading, clue
