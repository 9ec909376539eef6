"""Reads .xd, a plain-text format, with the sections Design and Start that Puzzmo added to it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from formist.base import limits
from formist.base.errors import InputError, quoted
from formist.puzzles.crossword.document import GREY, Crossword
from formist.puzzles.crossword.enumerating import enumeration_of
from formist.puzzles.crossword.files.cells import colour_of, named_errors, warn_not_kept
from formist.puzzles.crossword.files.clues import NO_CLUE, FileClue, with_clues
from formist.puzzles.crossword.files.signs import (
    MANY_SIGNS,
    Rebus,
    Signs,
    from_rows,
    small_cells,
    unused_signs,
)
from formist.text.cells import EMPTY, Place
from formist.text.styled import Run, Runs, joined
from formist.text.words import PLAIN, Orthography

SIGNS = Signs(blocks="#_", empty=EMPTY, spare=MANY_SIGNS)
IN_ORDER = ("metadata", "grid", "clues", "notes")
SECTIONS = (*IN_ORDER, "design", "start")
MARKUP = {"/": "i", "*": "b", "^": "sup", "~": "sub", "-": "s", "_": "u"}
# The format has no links or enumerations, but allows any header, which other programs ignore.
LINKS, ENUMERATIONS = "Linked", "Enumerations"
MAX_LINES = 20_000

_UNSET = ("", "N/A", "Not set")  # Converters write these for a header that has no value.
_HEADING = re.compile(r"## ++(\w[\w ]*+)").fullmatch
_CLUE = re.compile(r"([AD])([0-9]{1,4})(?:\.(.*)| ++\^(\w++):.*)").fullmatch
_SLOT = re.compile(r"([AD])([0-9]{1,4})").fullmatch
_TAG = re.compile(r"(\{[/*^~_-]|[/*^~_-]\})")
_OTHER_TAG = re.compile(r"\{([@#=]|!!?)([^{}]*)[@#=!]\}")
_RULE = re.compile(r"(\S)\s*+\{([^{}]*+)\}")


def parse(text: str, name: str, orthography: Orthography = PLAIN) -> Crossword:
    limits.require_few_lines(name, text, MAX_LINES)
    with named_errors(name):
        reader = _Reader(text)
        crossword, strays = reader.crossword(orthography)
    warn_not_kept(name, reader.losses, strays)
    return crossword


def _without_comments(lines: Sequence[str]) -> Iterator[str]:
    inside = False
    for line in lines:
        if inside := inside or line.lstrip().startswith("<!--"):
            inside = not line.rstrip().endswith("-->")
        else:
            yield line


def _slot(text: str) -> str:
    """`17A` for `A17`."""
    return f"{int(found[2])}{found[1]}" if (found := _SLOT(text.strip())) else text.strip()


class _Reader:
    """Reads one file, and notes what a `Crossword` cannot hold."""

    def __init__(self, text: str) -> None:
        self.losses: list[str] = []
        self.sections: dict[str, list[str]] = {name: [] for name in SECTIONS}
        lines = list(_without_comments(text.split("\n")))
        if lines != text.split("\n"):
            self.losses.append("comments")
        if _HEADING(next(filter(str.strip, lines), "").strip()):
            self._by_headings(lines)
        else:
            self._in_order(lines)
        self.headers: dict[str, str] = {}
        for line in self._lines("metadata"):
            key, colon, value = map(str.strip, line.partition(":"))
            if not colon or key.lower() in self.headers:
                self.losses.append(f"the line {quoted(line)}")
            elif value not in _UNSET:
                self.headers[key.lower()] = value

    def _by_headings(self, lines: Sequence[str]) -> None:
        section: list[str] = []
        for line in lines:
            if heading := _HEADING(line.strip()):
                if (name := heading[1].lower()) not in SECTIONS:
                    self.losses.append(f"the section {quoted(heading[1])}")
                section = self.sections.get(name, [])
            else:
                section.append(line.rstrip())

    def _in_order(self, lines: Sequence[str]) -> None:
        """Two blank lines part the sections. The headers and the clues may be missing."""
        text = "\n".join(line.rstrip() for line in lines).strip("\n")
        for name in IN_ORDER[:-1]:
            part, _, rest = text.partition("\n\n\n")
            if name == "metadata" and ":" not in part:
                continue
            if name == "clues" and not any(_CLUE(line.strip()) for line in part.split("\n")):
                break
            self.sections[name], text = part.split("\n"), rest.lstrip("\n")
            # Some files have two blank lines between Across and Down too.
            if name == "clues" and re.match(r"\s*+[AD][0-9]++\. .* ~ ", text):
                part, _, text = text.partition("\n\n\n")
                self.sections[name] += part.split("\n")
        self.sections["notes"] = text.split("\n")

    def _lines(self, section: str) -> list[str]:
        return [line.strip() for line in self.sections[section] if line.strip()]

    def _header(self, key: str) -> str:
        return self.headers.pop(key.lower(), "")

    def crossword(self, orthography: Orthography) -> tuple[Crossword, list[str]]:
        if not (rows := self._lines("grid")):
            raise InputError("not an .xd file: it has no grid after two blank lines, or '## Grid'")
        entries = list(self._entries())
        bare = self._marked(self._grid(rows, entries, orthography), rows)
        crossword, strays = with_clues(bare, list(self._clues(bare, entries)))
        notes = self._header("description"), self._header("notes")
        texts = dict.fromkeys([*notes, "\n".join(self.sections["notes"]).strip()])
        crossword = replace(
            crossword,
            title=self._header("title"),
            author=self._header("author") or self._header("creator"),
            copyright=self._header("copyright"),
            notes="\n".join(filter(None, texts)),
        )
        evident = ("width", "height", "form" * crossword.grid.is_barred)
        self.losses += (quoted(key) for key in self.headers if not key or key not in evident)
        return crossword, strays

    def _entries(self) -> Iterator[tuple[str, str, str]]:
        """Each clue's slot, text and answer."""
        for line in self._lines("clues"):
            if not (found := _CLUE(line)):
                self.losses.append(f"the line {quoted(line)}")
            elif found[4]:
                self.losses.append(f"a clue's {quoted(found[4])}")
            else:
                clue, tilde, answer = f"{found[3]} ".rpartition(" ~ ")
                clue, answer = (clue, answer) if tilde else (answer, "")
                yield f"{int(found[2])}{found[1]}", clue.strip(), answer.strip()

    def _grid(
        self, rows: list[str], entries: Sequence[tuple[str, str, str]], orthography: Orthography
    ) -> Crossword:
        table: dict[str, Rebus] = {}
        for item in filter(None, re.split(r"[,\s](?=\S=)", self._header("rebus"))):
            if item[1:2] == "=" and (text := item[2:].strip()) and item[0] not in table:
                table[item[0]] = Rebus(text)
            else:
                self.losses.append(f"the rebus {quoted(item)}")
        unused = unused_signs(rows, table)
        self.losses += (f"the rebus {quoted(text)}, which is in no cell" for text in unused)
        cells, answers = "".join(rows), "".join(answer for *_, answer in entries)
        if "_" in cells:
            self.losses.append("omitted cells, which become blocks")
        # By the specification a dot is an empty cell, but Puzzmo writes one for a block.
        dotted = answers and EMPTY not in answers and "#" not in cells
        signs = SIGNS._replace(blocks=SIGNS.blocks + EMPTY) if dotted else SIGNS
        return from_rows(rows, signs, table, orthography)

    def _marked(self, crossword: Crossword, rows: list[str]) -> Crossword:
        grid, special = crossword.grid, self._header("special").lower()
        cells = set(grid.places())
        # Without the header, a grid that is all in lower case has no special cells.
        small = small_cells(rows) & cells
        small = small if special or "".join(rows) != "".join(rows).lower() else frozenset()
        if special not in ("", "circle", "shaded"):
            self.losses.append(f"the special cells {quoted(special)}, which become circles")
        shading = dict.fromkeys(small if special == "shaded" else (), GREY)
        circles, right, below = set(small - shading.keys()), set[Place](), set[Place]()
        for (row, column), key, value in self._design(crossword):
            if (key, value) == ("background", "circle"):
                circles.add((row, column))
            elif key in ("background", "background-light") and (colour := colour_of(value)):
                shading[row, column] = colour
            elif (key, value) == ("bar-left", "true"):
                right.add((row, column - 1))
            elif (key, value) == ("bar-top", "true"):
                below.add((row - 1, column))
            elif key != "background-dark" and value != "false":
                self.losses.append(f"the cell style {quoted(key)}")
        if (circles | shading.keys()) - cells:
            self.losses.append("circles or shading on blocks")
        start = self._overlay(self._lines("start"), crossword, "Start")
        given = {
            p for p, x in start.items() if p in cells and x.upper() == rows[p[0]][p[1]].upper()
        }
        if start.keys() - given:
            self.losses.append("given letters that are not those of the solution")
        return replace(
            crossword,
            grid=replace(grid, bars_right=frozenset(right), bars_below=frozenset(below)),
            circles=frozenset(circles & cells),
            shading={place: colour for place, colour in shading.items() if place in cells},
            given=frozenset(given),
        )

    def _design(self, crossword: Crossword) -> Iterator[tuple[Place, str, str]]:
        """Each styled cell, with each property and its value."""
        style, _, picture = "\n".join(self._lines("design")).rpartition("</style>")
        rules = {sign: body.lower().split(";")[:20] for sign, body in _RULE.findall(style)}
        if stray := " ".join(re.sub("</?style>", " ", _RULE.sub(" ", style)).split()):
            self.losses.append(f"the text {quoted(stray)} among the styles")
        for place, sign in self._overlay(picture.split(), crossword, "Design").items():
            if sign not in rules:
                self.losses.append(f"the cell style {quoted(sign)}")
            for setting in filter(str.strip, rules.get(sign, ())):
                key, _, value = setting.partition(":")
                yield place, key.strip(), value.strip()

    def _overlay(self, rows: list[str], crossword: Crossword, section: str) -> dict[Place, str]:
        """The signs in a second picture of the grid."""
        if rows and list(map(len, rows)) != [crossword.grid.width] * crossword.grid.height:
            self.losses.append(f"the section {section!r}, which does not fit the grid")
            return {}
        return {(r, c): x for r, row in enumerate(rows) for c, x in enumerate(row) if x not in "#."}

    def _clues(
        self, crossword: Crossword, entries: Sequence[tuple[str, str, str]]
    ) -> Iterator[FileClue]:
        split, links, lengths = self._header("splitcharacter"), {}, {}
        for item in filter(str.strip, self._header(LINKS).split(";")):
            first, *rest = map(_slot, item.split("+"))
            links[first] = rest
        for item in filter(str.strip, self._header(ENUMERATIONS).split(";")):
            lengths[_slot(item.partition("=")[0])] = item.partition("=")[2].strip()
        for name, clue, answer in entries:
            words, enumeration = answer.split(split) if split else [answer], lengths.pop(name, "")
            if len(words) > 1 and not enumeration:
                enumeration = enumeration_of(" ".join(words))
            said = "".join(words).upper()
            if said and name in crossword.slots and said != crossword.answer(name).upper():
                self.losses.append(f"the answer {quoted(answer)}, which is not what {name} has")
            runs = () if clue in (NO_CLUE, "[XXX]") else self._runs(clue)
            yield FileClue([name, *links.pop(name, ())], runs, enumeration, name)
        for name in {**links, **lengths}:
            yield FileClue([name, *links.get(name, ())], (), lengths.get(name, ""), name)

    def _runs(self, clue: str) -> Runs:
        """A sign that opens or closes nothing is text."""
        clue, others = _OTHER_TAG.subn(_shown_text, clue.replace("\\", "\n"))
        if others:
            self.losses.append("links, pictures, colours or small capitals in clues")
        pieces, opened, tags = _TAG.split(clue), list[int](), set[int]()
        for at in range(1, len(pieces), 2):
            if pieces[at][0] == "{":
                opened.append(at)
            elif opened and pieces[opened[-1]][1] == pieces[at][0]:
                tags |= {opened.pop(), at}
        runs, styles = [], [frozenset[str]()]
        for at, piece in enumerate(pieces):
            if at not in tags:
                runs.append(Run(piece, styles[-1]))
            elif piece[0] == "{":
                styles.append(styles[-1] | {MARKUP[piece[1]]})
            else:
                styles.pop()
        return joined(runs)


def _shown_text(tag: re.Match[str]) -> str:
    """The words of a link or of coloured text, or those that describe a picture."""
    parts = tag[2].split("|")
    return parts[tag[1][0] == "!" and len(parts) > 1].strip()
