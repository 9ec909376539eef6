"""Reads and writes Across Lite's binary .puz files."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product

import puz

from formist.crossword.document import Crossword, slot_number
from formist.errors import InputError, quoted, warn
from formist.formats.puzzles.crossword_cells import (
    STAND_IN,
    UNFILLED,
    from_texts,
    listed,
    require_crossword_size,
    texts_of,
    utf8,
    warn_not_kept,
)
from formist.grid import Place, name_place
from formist.words import is_word

MAGIC = b"ACROSS&DOWN"
BLOCKS = ".:"  # the second is for diagramless puzzles
BLANK = "-"
CIRCLED = 0x80
MAX_REBUSES = 99  # a key has two digits

# The optional sections at the end of a file.
MARKUP, REBUS_KEYS, REBUS_TABLE, TIMER, SOLVER_REBUS = b"GEXT", b"GRBS", b"RTBL", b"LTIM", b"RUSR"
SECTIONS = (MARKUP, REBUS_KEYS, REBUS_TABLE, TIMER, SOLVER_REBUS)

_LATIN_1 = re.compile("[\0-\x7f\xa0-\xff]*").fullmatch
# puzpy reads version 1 as Latin-1, but Windows editors put curly quotes in its unused codes.
_WINDOWS = {code: bytes([code]).decode("cp1252", "ignore") or code for code in range(0x80, 0xA0)}


def parse(data: bytes, name: str) -> Crossword:
    try:
        puzzle = _load(data)
        crossword = _crossword(puzzle)
    except InputError as error:
        raise InputError(f"{name}: " + error.message) from None
    if puzzle.solution_state == puz.SolutionState.NotProvided:
        warn(f"{name}: it has no solution, so its cells are read as empty")
    warn_not_kept(name, list(_losses(puzzle, crossword)))
    return crossword


def _damaged(cause: str) -> InputError:
    return InputError(f"a damaged or truncated .puz file: {cause}")


def _load(data: bytes) -> puz.Puzzle:
    if MAGIC not in data:
        raise InputError(f"not a .puz file: it lacks the mark {MAGIC.decode()}")
    try:
        puzzle = puz.load(data)
        whole = len(puzzle.tobytes())  # puzpy reads past the end of a file without complaint
    except (puz.PuzzleFormatError, ValueError) as error:
        checksum = "checksum" in str(error)
        raise _damaged("a checksum is wrong" if checksum else "it cannot be decoded") from None
    tail = puzzle.postscript[:4]
    if whole > len(data) or (tail and any(code[: len(tail)] == tail for code in SECTIONS)):
        raise _damaged("it ends too soon")
    if puzzle.solution_state not in (puz.SolutionState.Unlocked, puz.SolutionState.NotProvided):
        raise InputError("its solution is scrambled: unlock it with its key, and save it again")
    require_crossword_size(puzzle.height, puzzle.width)
    if len(puzzle.solution) != puzzle.height * puzzle.width:
        raise _damaged("its solution does not fit its grid")
    return puzzle


def _places(puzzle: puz.Puzzle) -> Iterator[Place]:
    return product(range(puzzle.height), range(puzzle.width))


def _clue_order(crossword: Crossword) -> list[str]:
    """The slots in the order of a file's unnumbered clues: by number, and across before down."""
    return sorted(crossword.slots, key=lambda name: (slot_number(name), name[-1]))


def _text(puzzle: puz.Puzzle, text: str) -> str:
    return text.translate(_WINDOWS) if puzzle.encoding == puz.ENCODING else text


def _crossword(puzzle: puz.Puzzle) -> Crossword:
    bare = from_texts(puzzle.height, puzzle.width, _texts(puzzle), _text(puzzle, puzzle.solution))
    names = _clue_order(bare)
    if len(names) != len(puzzle.clues):
        raise _damaged(f"it has {len(puzzle.clues)} clues for {len(names)} slots")
    return replace(
        bare,
        title=_text(puzzle, puzzle.title),
        author=_text(puzzle, puzzle.author),
        copyright=_text(puzzle, puzzle.copyright),
        notes=_text(puzzle, puzzle.notes),
        clues={name: _text(puzzle, clue) for name, clue in zip(names, puzzle.clues) if clue},
        circles=frozenset(_circled(puzzle)).intersection(bare.grid.places()),
    )


def _texts(puzzle: puz.Puzzle) -> dict[Place, str]:
    marks = {p: mark for p, mark in zip(_places(puzzle), puzzle.solution) if mark not in BLOCKS}
    if puzzle.solution_state == puz.SolutionState.NotProvided:
        return dict.fromkeys(marks, "")
    texts = {place: "" if mark in UNFILLED else mark for place, mark in marks.items()}
    table = _rebus_table(puzzle)
    for place, key in _cell_bytes(puzzle, REBUS_KEYS).items():
        if place not in texts or key - 1 not in table:
            raise _damaged(f"the rebus at {name_place(place)} has no cell or no text")
        texts[place] = table[key - 1]
    return {place: _text(puzzle, text) for place, text in texts.items()}


def _cell_bytes(puzzle: puz.Puzzle, code: bytes) -> dict[Place, int]:
    """The non-zero bytes of a section that has one byte for each cell, by their places."""
    section = puzzle.extensions.get(code, b"")
    if section and len(section) != len(puzzle.solution):
        raise _damaged(f"its {code.decode()} section does not fit its grid")
    return {place: byte for place, byte in zip(_places(puzzle), section) if byte}


def _circled(puzzle: puz.Puzzle) -> set[Place]:
    return {place for place, byte in _cell_bytes(puzzle, MARKUP).items() if byte & CIRCLED}


def _rebus_table(puzzle: puz.Puzzle) -> dict[int, str]:
    try:
        records = puzzle.extensions.get(REBUS_TABLE, b"").decode(puzzle.encoding).split(";")
        pairs = [record.split(":", 1) for record in records if record.strip()]
        return {int(key): text for key, text in pairs}
    except ValueError:
        raise _damaged("its rebus table cannot be decoded") from None


def _losses(puzzle: puz.Puzzle, crossword: Crossword) -> Iterator[str]:
    started = not puzzle.extensions.get(TIMER, b"0,").startswith(b"0,")
    if started or set(puzzle.fill) - set(BLOCKS + BLANK):
        yield "a solver's progress"
    if puzzle.puzzletype == puz.PuzzleType.Diagramless:
        yield "that it is diagramless"
    if _circled(puzzle) != crossword.circles:
        yield "circles on blocks"
    for code in puzzle.extensions:
        if code not in SECTIONS:
            yield f"the section {quoted(code.decode('latin-1'))}"


def dump(crossword: Crossword) -> bytes:
    """Write version 1.3, which every program reads, or 2.0 if the text needs its UTF-8."""
    texts = texts_of(crossword)
    clues = [crossword.clues.get(name, "") for name in _clue_order(crossword)]
    credits = crossword.title, crossword.author, crossword.copyright, crossword.notes
    prose = "".join([*credits, *clues, *texts.values()])
    if b"\0" in utf8(prose):
        raise InputError("a .puz file cannot hold a NUL character: write an .ipuz file")
    puzzle = puz.Puzzle("1.3" if _LATIN_1(prose) else "2.0")
    puzzle.height, puzzle.width = crossword.grid.height, crossword.grid.width
    puzzle.title, puzzle.author, puzzle.copyright, puzzle.notes = credits
    puzzle.clues = clues
    _put_cells(puzzle, crossword, texts)
    if circles := crossword.circles.intersection(texts):
        puzzle.extensions[MARKUP] = bytes(CIRCLED * (p in circles) for p in _places(puzzle))
    return bytes(puzzle.tobytes())


def _put_cells(puzzle: puz.Puzzle, crossword: Crossword, texts: Mapping[Place, str]) -> None:
    """Store the cells, one byte each. Text that needs more goes in the rebus table."""
    marks = {p: _mark(puzzle, crossword.grid[p]) if text else BLANK for p, text in texts.items()}
    puzzle.solution = "".join(marks.get(place, BLOCKS[0]) for place in _places(puzzle))
    puzzle.fill = "".join(BLANK if place in marks else BLOCKS[0] for place in _places(puzzle))
    rebus = {place: text for place, text in texts.items() if text and text != marks[place]}
    if rebus:
        _put_rebus(puzzle, rebus)
    if letters := [text for place, text in rebus.items() if place not in crossword.rebus]:
        warn(f"a .puz grid cannot hold {listed(letters)}: written as rebus cells; .ipuz can")


def _mark(puzzle: puz.Puzzle, cell: str) -> str:
    return cell if is_word(cell) and len(cell.encode(puzzle.encoding, "ignore")) == 1 else STAND_IN


def _put_rebus(puzzle: puz.Puzzle, rebus: Mapping[Place, str]) -> None:
    keys = {text: key for key, text in enumerate(dict.fromkeys(rebus.values()), 1)}
    if len(keys) > MAX_REBUSES or any(";" in text for text in keys):
        raise InputError(
            f"a .puz file holds up to {MAX_REBUSES} different rebus cells or letters beyond ASCII, "
            "and none with a semicolon: write an .ipuz file"
        )
    cells = bytes(keys[rebus[place]] + 1 if place in rebus else 0 for place in _places(puzzle))
    table = "".join(f"{key:2}:{text};" for text, key in keys.items())
    puzzle.extensions |= {REBUS_KEYS: cells, REBUS_TABLE: table.encode(puzzle.encoding)}
