"""Reads crosswords in ipuz, an open JSON format."""

import html
import json
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import product
from typing import Any

from formist.base.errors import InputError, listed, quoted
from formist.puzzles.crossword.document import (
    GREY,
    HEADINGS,
    Crossword,
)
from formist.puzzles.crossword.files.cells import (
    UNFILLED,
    Bar,
    colour_of,
    from_texts,
    named_errors,
    require_crossword_size,
    utf8,
    warn_not_kept,
)
from formist.puzzles.crossword.files.clues import (
    TAG_STYLES,
    FileClue,
    with_clues,
)
from formist.puzzles.crossword.files.ipuz_values import (
    clue_labels,
    clue_object,
    label_of,
    optional,
    slots_of_cells,
    typed,
)
from formist.text.cells import BLOCK, Place, name_place
from formist.text.styled import Run, Runs, joined, plain
from formist.text.words import PLAIN, Orthography, normalise

VERSION = "http://ipuz.org/v2"
KIND = "http://ipuz.org/crossword#1"
CIRCLE = {"shapebg": "circle"}
# This field of our own has the letter that stands for a rebus, as [row, column, letter].
LETTERS = "formist:letters"
# Any other field is reported as not kept.
KNOWN_FIELDS = {
    *("version", "kind", "origin", "dimensions", "block", "empty", "styles", "showenumerations"),
    *("title", "author", "copyright", "intro", "notes", "puzzle", "solution", "clues", LETTERS),
}

_CROSSWORD = re.compile(r"https?://(?:www\.)?ipuz\.org/crossword(?:/(\w+))?/?(?:#.*)?").fullmatch
_JSONP = re.compile(r"[\w$.]++\s*+\((.*)\);?", re.DOTALL).fullmatch
_BREAK = re.compile(r"<br\s*+/?>|</p>\s*+<p>", re.IGNORECASE)
# These match only real tags and whole entities, as many files leave `<Enter>` or `R&B` unescaped.
_TAG = re.compile(
    r"<(/?)([abipsu]|em|strong|strike|del|big|small|su[bp]|span|div|font|img)(?:\s[^<>]*+)?/?>",
    re.IGNORECASE,
)
_DIRECTED = re.compile(r"([0-9]+)([AD])").fullmatch
_ENTITY = re.compile(r"&#?\w{1,32};")


def parse(text: str, name: str, orthography: Orthography = PLAIN) -> Crossword:
    document, repeated = _json(text, name)
    with named_errors(name):
        reader = _Reader(document)
        crossword = reader.crossword(orthography)
    earlier = [f"an earlier {quoted(key)}" for key in repeated]
    warn_not_kept(name, reader.losses + earlier, reader.strays)
    return crossword


def _json(text: str, name: str) -> tuple[object, list[str]]:
    """The document, and the keys that one object has twice, of which only the last counts."""
    repeated: list[str] = []

    def record(pairs: list[tuple[str, object]]) -> dict[str, object]:
        fields = dict(pairs)
        if len(fields) < len(pairs):
            repeated.extend(key for key, value in pairs if value is not fields[key])
        return fields

    text = text.removeprefix("\ufeff")
    call = _JSONP(text.strip())
    try:
        return json.loads(call[1] if call else text, object_pairs_hook=record), repeated
    except json.JSONDecodeError as error:
        raise InputError(f"{name}, line {error.lineno}: not valid JSON ({error.msg})") from None
    except (RecursionError, ValueError):
        raise InputError(f"{name}: not a puzzle: nested too deeply, or a number too long") from None


def _sides(barred: str) -> set[str]:
    if not (sides := set(barred.upper()) - set(", ")) <= set("TRBL"):
        raise InputError(f"'barred' is {quoted(barred)}, but the sides are T, R, B and L")
    return sides


class _Reader:
    """Reads one document, and notes what a `Crossword` cannot hold."""

    def __init__(self, document: object) -> None:
        if not isinstance(document, dict) or "kind" not in document:
            raise InputError("not an .ipuz file: it names no kind of puzzle")
        self.document: dict[str, Any] = document
        self.losses = [
            quoted(key) for key, value in document.items() if value and key not in KNOWN_FIELDS
        ]
        self.strays: list[str] = []
        self._require_crossword()
        sides = typed(document.get("dimensions"), dict, "'dimensions'")
        self.height = typed(sides.get("height"), int, "the height")
        self.width = typed(sides.get("width"), int, "the width")
        require_crossword_size(self.height, self.width)
        self.block = label_of(document.get("block", BLOCK), "'block'")
        self.empty = label_of(document.get("empty", 0), "'empty'")
        self._note_other_keys(sides, "the grid", "height", "width")
        self.labels: dict[Place, str] = {}  # These are the file's own numbers.
        self.circles: set[Place] = set()
        self.shading: dict[Place, str] = {}
        self.given: set[Place] = set()
        self.bars: list[Bar] = []

    def _require_crossword(self) -> None:
        kinds = [typed(x, str, "a kind") for x in typed(self.document["kind"], list, "'kind'")]
        matches = [match for kind in kinds if (match := _CROSSWORD(kind))]
        if not matches:
            raise InputError(f"not a crossword: its kind is {listed(map(quoted, kinds)) or 'none'}")
        self.diagramless = any(match[1] == "diagramless" for match in matches)
        self.losses += [f"the kind {quoted(match[1])}" for match in matches if match[1]]
        self.losses += [f"the kind {kind[:80]!r}" for kind in kinds if not _CROSSWORD(kind)]

    def crossword(self, orthography: Orthography) -> Crossword:
        texts = self._texts()
        bare = from_texts(self.height, self.width, texts, orthography, self.bars, self._letters())
        bare = self._clued(bare)
        if any(x != "#000000" for place, x in self.shading.items() if place not in texts):
            self.losses.append("colours on blocks")
        circles = frozenset(self.circles).intersection(texts)
        if circles != self.circles:
            self.losses.append("circles on blocks")
        # Of these, only the copyright is not HTML.
        copyright = utf8(optional(self.document, "copyright", str)).decode()
        title, author, *notes = (
            self._plain(optional(self.document, key, str))
            for key in ("title", "author", "intro", "notes")
        )
        return replace(
            bare,
            title=title,
            author=author,
            copyright=copyright,
            notes="\n".join(dict.fromkeys(filter(None, notes))),
            circles=circles,
            shading={p: x for p, x in self.shading.items() if p in texts and x != "#FFFFFF"},
            given=frozenset(filter(texts.get, self.given)),
        )

    def _letters(self) -> str:
        letters = [" "] * (self.height * self.width)
        for item in optional(self.document, LETTERS, list):
            match item:
                case [int(row), int(column), str(letter)] if (
                    0 <= row < self.height and 0 <= column < self.width and len(letter) == 1
                ):
                    letters[row * self.width + column] = letter
                case _:
                    self.losses.append(quoted(LETTERS))
        return "".join(letters)

    def _plain(self, markup: str) -> str:
        if any(run.style for run in self._runs(markup)):
            self.losses.append("HTML formatting outside the clues")
        return plain(self._runs(markup))

    def _runs(self, markup: str) -> Runs:
        first, *rest = _TAG.split(_BREAK.sub("\n", utf8(markup).decode()))
        runs, depths = [Run(first)], Counter[str]()
        for closing, tag, text in zip(rest[::3], rest[1::3], rest[2::3]):
            if style := TAG_STYLES.get(tag.lower()):
                depths[style] = max(0, depths[style] + (-1 if closing else 1))
            else:
                self.losses.append("HTML formatting")
            runs.append(Run(text, frozenset(+depths)))
        return joined(Run(_ENTITY.sub(lambda x: html.unescape(x[0]), t), s) for t, s in runs)

    def _table(self, key: str) -> dict[Place, Any]:
        rows = [typed(row, list, "a row") for row in typed(self.document.get(key), list, key)]
        if [len(row) for row in rows] != [self.width] * self.height:
            raise InputError(f"a damaged .ipuz file: its {key} is not {self.height}x{self.width}")
        return {(r, c): rows[r][c] for r, c in product(range(self.height), range(self.width))}

    def _texts(self) -> dict[Place, str]:
        solution = self._table("solution") if self.document.get("solution") else {}
        texts = {}
        for place, cell in self._table("puzzle").items():
            try:
                text = self._cell(place, cell, solution.get(place))
            except InputError as error:
                raise InputError(f"{name_place(place)}: " + error.message) from None
            if text is not None:
                texts[place] = text
        # Crossword Compiler puts the cells' numbers in the solution of an unfilled grid.
        numbers = {
            place: text
            for place, text in texts.items()
            if text.isdecimal() and isinstance(solution.get(place), int | str)
        }
        unfilled = len(numbers) > 1 or not all(texts.values())
        if unfilled and numbers.items() <= self.labels.items():
            texts |= dict.fromkeys(numbers, "")
        return texts

    def _cell(self, place: Place, cell: object, answer: object) -> str | None:
        """The text of a cell, or None for a block."""
        given = None
        if isinstance(cell, dict):
            self._style(place, cell.get("style"))
            self._note_other_keys(cell, "a cell", "cell", "style", "value")
            cell, given = cell.get("cell", self.empty), cell.get("value")
        if cell is None:
            self.losses.append("omitted cells, which become blocks")
        label = self.block if cell is None else label_of(cell, "a cell")
        shown = self._answer(place, given)
        text = self._answer(place, answer) or shown
        if text and text.upper() in (shown.upper(), str(given or "").upper()):
            self.given.add(place)
        elif shown:
            self.losses.append("given letters that are not those of the solution")
        if label == self.block and text not in ("", self.block):
            raise InputError(f"a damaged .ipuz file: a block has the solution {quoted(text)}")
        if self.block in (label, answer):
            if label not in (self.block, self.empty, "", "0"):
                self.diagramless |= label.isdecimal()
                if not label.isdecimal():
                    self.losses.append(f"the label {quoted(label)} on a block")
            return None
        if label not in (self.empty, "", "0"):
            self.labels[place] = label
        return text

    def _answer(self, place: Place, value: object) -> str:
        spelled_out = isinstance(value, dict)
        if isinstance(value, dict):
            self._style(place, value.get("style"))
            self._note_other_keys(value, "a solution", "cell", "style", "value", *HEADINGS)
            value = [value[key] for key in ("value", *HEADINGS) if key in value]
        while isinstance(value, list):
            if len(value) > 1:
                self.losses.append("a cell's solutions after its first")
            value = value[0] if value else None
        text = "" if value is None or value == 0 else label_of(value, "a solution").strip()
        return "" if not spelled_out and (text in UNFILLED or text == self.empty) else text

    def _style(self, place: Place, style: object) -> None:
        if isinstance(style, str):
            # A style that the file never defines is named as lost, even if it is called barred.
            styles = optional(self.document, "styles", dict)
            if style not in styles:
                self.losses.append(f"the cell style {quoted(style)}")
            style = styles.get(style)
        for key, value in typed(style or {}, dict, "a style").items():
            if key == "barred" and value:
                self.bars += ((place, side) for side in _sides(typed(value, str, "'barred'")))
            elif (key, value) in CIRCLE.items():
                self.circles.add(place)
            elif key == "color" and isinstance(value, str) and colour_of(value):
                self.shading[place] = colour_of(value)
            elif key == "highlight" and value is True:
                self.shading.setdefault(place, GREY)
            elif key == "color" and type(value) is int and value:  # It leaves the colour to us.
                self.shading.setdefault(place, GREY)
                self.losses.append("numbered colours, which become grey")
            elif value:
                self.losses.append(f"the cell style {quoted(key)}")

    def _clued(self, crossword: Crossword) -> Crossword:
        """Read the clues. Each goes to the slot that starts at the cell which has its number."""
        starts = {str(n): place for place, n in crossword.numbers.items()}
        # A diagramless puzzle is numbered as if it had no blocks, or hardly at all. Its clues have
        # the numbers of the solved grid.
        renumbered = any(starts.get(label) != place for place, label in self.labels.items())
        if renumbered and not self.diagramless:
            self.losses.append("its own numbering")
            starts = {label: place for place, label in reversed(self.labels.items())}
        numbers = {label: str(crossword.numbers.get(place)) for label, place in starts.items()}
        records = []
        for heading, clues in optional(self.document, "clues", dict).items():
            direction, _, caption = heading.partition(":")
            if caption not in ("", direction):
                self.losses.append(f"the heading {quoted(caption)}")
            for clue in typed(clues or [], list, "a set of clues"):
                records.append(self._clue(crossword, clue_object(clue), direction, numbers))
        shown = bool(self.document.get("showenumerations"))
        crossword, self.strays = with_clues(crossword, records, shown)
        return crossword

    def _clue(
        self, crossword: Crossword, clue: dict[str, Any], direction: str, numbers: Mapping[str, str]
    ) -> FileClue:
        """`numbers` has our number for each of the file's."""
        lengths = clue.get("enumeration") or []
        lengths = lengths if isinstance(lengths, list) else [lengths]
        enumeration = self._plain(",".join(label_of(part, "an enumeration") for part in lengths))
        labels = clue_labels(clue)
        split = [_DIRECTED(label) for label in labels]
        parts = [
            numbers.get(x[1], "?") + x[2] if x and label not in numbers else numbers.get(label, "?")
            for label, x in zip(labels, split)
        ]
        parts[:1] = [f"{first.rstrip('AD')}{HEADINGS.get(direction)}" for first in parts[:1]]
        kept = ["number", "numbers", "continued", "clue", "enumeration"]
        if along := slots_of_cells(crossword, clue.get("cells")):
            parts = along if len(parts) < 2 and parts in ([], along[:1]) else parts
            kept += ["cells"] * (along[0] == parts[0])
        if len(parts) > 1 or str(clue.get("label")) in labels:
            kept.append("label")
        answer = "".join(crossword.answer(name) for name in parts if name in crossword.slots)
        if isinstance(said := clue.get("answer"), str) and normalise(said) == answer:
            kept.append("answer")
        self._note_other_keys(clue, "a clue", *kept)
        where = f"{labels[0]} {direction}" if labels else ""
        return FileClue(parts, self._runs(optional(clue, "clue", str)), enumeration, where)

    def _note_other_keys(self, record: Mapping[str, Any], owner: str, *kept: str) -> None:
        others = [key for key, value in record.items() if value and key not in kept]
        self.losses += [f"{owner}'s {quoted(key)}" for key in others]
