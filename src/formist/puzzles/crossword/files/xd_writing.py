"""Writes crosswords in .xd: in its first form, which every program reads, if that holds them."""

from collections.abc import Iterator, Mapping
from itertools import product
from string import ascii_letters

from formist.base.errors import listed, quoted, warn
from formist.puzzles.crossword.document import GREY, HEADINGS, Crossword
from formist.puzzles.crossword.enumerating import as_printed
from formist.puzzles.crossword.files import xd
from formist.puzzles.crossword.files.cells import (
    own_letters,
    texts_of,
    utf8,
    with_digraphs_as_rebuses,
)
from formist.puzzles.crossword.files.clues import NO_CLUE
from formist.puzzles.crossword.files.lacking import warn_of_changes
from formist.puzzles.crossword.files.signs import MANY_SIGNS, signed_rows
from formist.text.cells import Place
from formist.text.styled import Runs
from formist.text.words import is_word, normalise

KIND = "an .xd file"


def dump(crossword: Crossword) -> bytes:
    crossword = with_digraphs_as_rebuses(as_printed(crossword))
    texts = texts_of(crossword)
    # Only a symbol needs its letter, to be filled around.
    pairs = ((crossword.rebus[place], x) for place, x in own_letters(crossword).items())
    if lost := [
        f"{quoted(text)} counts as {x}" for text, x in pairs if not is_word(normalise(text))
    ]:
        warn(f"{KIND} cannot hold that the rebus {listed(lost)}; .ipuz can")
    special, small = _special(crossword, texts)
    rows, table = signed_rows(crossword, texts, xd.SIGNS, small)
    headers = {
        "Author": crossword.author,
        "Copyright": crossword.copyright,
        "Rebus": " ".join(f"{sign}={rebus.text}" for sign, rebus in table.items()),
        "Special": special,
        "Form": "barred" * crossword.grid.is_barred,  # Puzzmo looks for bars only then.
        xd.LINKS: "; ".join("+".join(map(_slot, crossword.linked(x))) for x in crossword.links),
        xd.ENUMERATIONS: "; ".join(f"{_slot(n)}={x}" for n, x in crossword.enumerations.items()),
    }
    # The first reader of the format needs some header, with a value.
    headers = {"Title": crossword.title or "N/A"} | {key: x for key, x in headers.items() if x}
    sections = {
        "Metadata": "\n".join(f"{key}: {' '.join(x.splitlines())}" for key, x in headers.items()),
        "Grid": "\n".join(rows),
        "Clues": "\n\n".join(
            "\n".join(_clues(crossword, way)) for way in HEADINGS.values()
        ).strip(),
        "Notes": "\n".join(crossword.notes.strip().splitlines()),
    }
    added = {"Design": "" if special else _design(crossword), "Start": _start(crossword, rows)}
    if any(added.values()):
        text = "\n\n".join(f"## {name}\n\n{x}" for name, x in (sections | added).items() if x)
    else:
        text = "\n\n\n".join(filter(None, sections.values()))
    text = text.replace("\0", "") + "\n"
    warn_of_changes(crossword, KIND, lambda: xd.parse(text, ""))
    return utf8(text)


def _slot(name: str) -> str:
    return name[-1:] + name[:-1]


def _special(crossword: Crossword, texts: Mapping[Place, str]) -> tuple[str, frozenset[Place]]:
    """What the cells in lower case mean, and which they are, if that is all the design there is."""
    circles, shading = crossword.circles, crossword.shading
    cells = frozenset(circles | shading.keys())
    is_grey = all(colour.upper() == GREY for colour in shading.values())
    # Only the letters A to Z are sure to have a small form. Puzzmo reads only its own section.
    has_case = all(texts.get(p, "").isascii() and texts.get(p, "").isalpha() for p in cells)
    has_more = crossword.grid.is_barred or crossword.given or (circles and shading)
    if not cells or has_more or not is_grey or not has_case:
        return "", frozenset()
    return "shaded" if shading else "circle", cells


def _clues(crossword: Crossword, way: str) -> Iterator[str]:
    for name, _, runs in crossword.listed_clues(way):
        yield f"{_slot(name)}. {_markup(runs).strip() or NO_CLUE} ~ {crossword.answer(name)}"


def _markup(runs: Runs) -> str:
    parts = []
    for text, style in runs:
        for sign in (sign for sign, name in xd.MARKUP.items() if name in style):
            text = "{" + sign + text + sign + "}"
        parts.append(text)
    return "\\".join("".join(parts).splitlines())


def _design(crossword: Crossword) -> str:
    grid, signs, cells = crossword.grid, dict[str, str](), dict[Place, str]()
    for row, column in product(range(grid.height), range(grid.width)):
        colour = crossword.shading.get(place := (row, column))
        settings = {
            "background: circle": place in crossword.circles,
            f"background-light: {colour}; background-dark: {colour}": colour,
            "bar-top: true": (row - 1, column) in grid.bars_below,
            "bar-left: true": (row, column - 1) in grid.bars_right,
        }
        if style := "; ".join(filter(settings.get, settings)):
            spare = (ascii_letters + MANY_SIGNS)[len(signs) : len(signs) + 1]
            cells[place] = signs.setdefault(style, spare) or "."
    if not cells:
        return ""
    rules = (f"{sign} {{ {style} }}" for style, sign in signs.items() if sign)
    return "\n".join(["<style>", *rules, "</style>", "", _picture(crossword, cells)])


def _start(crossword: Crossword, rows: list[str]) -> str:
    given = {(row, column): rows[row][column] for row, column in crossword.given_texts()}
    return _picture(crossword, given) if given else ""


def _picture(crossword: Crossword, signs: Mapping[Place, str]) -> str:
    return "\n".join(
        "".join(signs.get((r, c), "#" if cell == "#" else ".") for c, cell in enumerate(row))
        for r, row in enumerate(crossword.grid.cells)
    )
