"""Reads and writes Across Lite's binary .puz files."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product
from typing import Any

import puz

from formist.base.errors import InputError, listed, quoted, warn
from formist.puzzles.crossword.document import (
    CREDITS,
    STAND_IN,
    Crossword,
    slot_number,
)
from formist.puzzles.crossword.files import lacking
from formist.puzzles.crossword.files.cells import (
    UNFILLED,
    from_texts,
    named_errors,
    require_crossword_size,
    texts_of,
    utf8,
    warn_not_kept,
    warn_of_loss,
    with_digraphs_as_rebuses,
)
from formist.text.cells import Place, name_place
from formist.text.letters import spelt_out
from formist.text.words import PLAIN, Orthography, is_word

KIND = "a .puz file"
MAGIC = b"ACROSS&DOWN"
MAGIC_AT, SIZES_AT, HEADER_SIZE = 2, 0x2C, 0x34
OTHER_TEXTS = 4  # The title, author, copyright and notes end in a NUL, as each clue does.
MAX_SECTIONS = 100

# The optional sections at the end of a file.
MARKUP, REBUS_KEYS, REBUS_TABLE, TIMER, SOLVER_REBUS = b"GEXT", b"GRBS", b"RTBL", b"LTIM", b"RUSR"
SECTIONS = (MARKUP, REBUS_KEYS, REBUS_TABLE, TIMER, SOLVER_REBUS)

BLOCKS = ".:"  # the second is for diagramless puzzles
BLANK = "-"
CIRCLED = 0x80
GIVEN = 0x40
SOLVER_MARKS = 0x70  # These bits say that a letter was wrong, or was revealed.
MAX_REBUSES = 99  # a key has two digits

_SECTION_HEAD = re.compile(rb"(\w{4})(..)..", re.DOTALL)  # a code, a length and a checksum
# puzpy reads version 1 as Latin-1, but Windows editors put curly quotes in its unused codes.
_WINDOWS = {code: bytes([code]).decode("cp1252", "ignore") or code for code in range(0x80, 0xA0)}
_TO_WINDOWS = {ord(sign): code for code, sign in _WINDOWS.items() if isinstance(sign, str)}
_BEYOND_VERSION_1 = re.compile(f"[^\0-\x7f\xa0-\xff{''.join(map(chr, _TO_WINDOWS))}]").search


def parse(data: bytes, name: str, orthography: Orthography = PLAIN) -> Crossword:
    with named_errors(name):
        proper, unused = _cut(data)
        puzzle, sound = _load(proper)
        crossword = _crossword(puzzle, orthography)
        losses = [*_losses(puzzle, crossword), *unused]
    if not sound:
        warn(f"{name}: a checksum is wrong, so the file may be damaged: check its grid and clues")
    if not _has_solution(puzzle):
        _warn_of_empty_cells(puzzle, name)
    warn_not_kept(name, losses)
    return crossword


def _damaged(cause: str) -> InputError:
    return InputError(f"a damaged or truncated .puz file: {cause}")


def _cut(data: bytes) -> tuple[bytes, list[str]]:
    """The bytes of the puzzle itself, and the names of the parts that go unused.

    puzpy takes text after the puzzle for a section, and reads past the end of a file in silence.
    """
    if MAGIC not in data:
        raise InputError(f"not a .puz file: it lacks the mark {MAGIC.decode()}")
    start = data.index(MAGIC) - MAGIC_AT
    if start < 0 or len(data) < start + HEADER_SIZE:
        raise _damaged("its header is not whole")
    width, height, low, high = data[start + SIZES_AT : start + SIZES_AT + 4]
    end = start + HEADER_SIZE + 2 * width * height
    for _ in range(low + 256 * high + OTHER_TEXTS):
        if not (end := data.find(b"\0", end) + 1):
            raise _damaged("it ends too soon")
    sections: list[bytes] = []
    while len(sections) < MAX_SECTIONS and (head := _SECTION_HEAD.match(data, end)):
        stop = head.end() + int.from_bytes(head[2], "little")
        if data[stop : stop + 1] != b"\0":
            break
        sections.append(head[1])
        end = stop + 1
    if (code := data[end : end + 4]) and any(known.startswith(code) for known in SECTIONS):
        raise _damaged("it ends too soon")
    unused = [
        f"the section {quoted(code.decode())}"
        for index, code in enumerate(sections)
        if code not in SECTIONS or code in sections[index + 1 :]
    ]
    for where, around in ("before", data[:start]), ("after", data[end:]):
        if text := around.strip(b"\0\x1a \t\r\n").decode("latin-1"):
            unused.append(f"the text {quoted(text)} {where} the puzzle")
    return data[start:end], unused


def _load(data: bytes) -> tuple[puz.Puzzle, bool]:
    """The puzzle, and whether its checksums are right. puzpy checks them after reading all else."""
    puzzle, sound = puz.Puzzle(), True
    try:
        puzzle.load(data)
    except (puz.PuzzleFormatError, ValueError) as error:
        if not isinstance(error, puz.PuzzleFormatError) or "checksum" not in str(error):
            raise _damaged("it cannot be decoded") from None
        sound = False
    require_crossword_size(puzzle.height, puzzle.width)
    if len(puzzle.solution) != puzzle.height * puzzle.width:
        raise _damaged("its solution does not fit its grid")
    return puzzle, sound


def _warn_of_empty_cells(puzzle: puz.Puzzle, name: str) -> None:
    scrambled = puzzle.solution_state != puz.SolutionState.NotProvided
    rebus = REBUS_TABLE in puzzle.extensions
    cause = "its solution is scrambled" if scrambled else "it has no solution"
    message = f"{name}: {cause}, so its cells are read as empty" + ", rebus cells too" * rebus
    (warn_of_loss if scrambled or rebus else warn)(message)


def _has_solution(puzzle: puz.Puzzle) -> bool:
    return bool(puzzle.solution_state == puz.SolutionState.Unlocked)


def _places(puzzle: puz.Puzzle) -> Iterator[Place]:
    return product(range(puzzle.height), range(puzzle.width))


def _clue_order(crossword: Crossword) -> list[str]:
    """The slots in the order of a file's unnumbered clues: by number, and across before down."""
    return sorted(crossword.slots, key=lambda name: (slot_number(name), name[-1]))


def _text(puzzle: puz.Puzzle, text: str) -> str:
    return text.translate(_WINDOWS) if puzzle.encoding == puz.ENCODING else text


def _crossword(puzzle: puz.Puzzle, orthography: Orthography) -> Crossword:
    marks, texts = _text(puzzle, puzzle.solution), _texts(puzzle)
    bare = from_texts(puzzle.height, puzzle.width, texts, orthography, marks=marks)
    names = _clue_order(bare)
    if len(names) != len(puzzle.clues):
        raise _damaged(f"it has {len(puzzle.clues)} clues for {len(names)} slots")
    credits: dict[str, Any] = {part: _text(puzzle, getattr(puzzle, part)) for part in CREDITS}
    clues = {name: _text(puzzle, clue) for name, clue in zip(names, puzzle.clues) if clue}
    circles = frozenset(_circled(puzzle)).intersection(bare.grid.places())
    given = frozenset(filter(texts.get, _given(puzzle)))
    return replace(bare, clues=clues, circles=circles, given=given, **credits)


def _given(puzzle: puz.Puzzle) -> set[Place]:
    """The letters that are revealed in a puzzle which no one has begun."""
    markup = _cell_bytes(puzzle, MARKUP)
    marked = {place: byte & SOLVER_MARKS for place, byte in markup.items() if byte & SOLVER_MARKS}
    cells = zip(_places(puzzle), puzzle.fill, puzzle.solution)
    typed = {p: GIVEN * (x == right) for p, x, right in cells if x not in BLOCKS + BLANK}
    return (
        set(typed)
        if typed == marked and {*typed.values()} == {GIVEN} and not _is_timed(puzzle)
        else set()
    )


def _is_timed(puzzle: puz.Puzzle) -> bool:
    return not puzzle.extensions.get(TIMER, b"0,").startswith(b"0,")


def _texts(puzzle: puz.Puzzle) -> dict[Place, str]:
    marks = {p: mark for p, mark in zip(_places(puzzle), puzzle.solution) if mark not in BLOCKS}
    if not _has_solution(puzzle):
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
    markup = _cell_bytes(puzzle, MARKUP).values()
    typed = set(puzzle.fill) - set(BLOCKS + BLANK) or any(puzzle.extensions.get(SOLVER_REBUS, b""))
    begun = _is_timed(puzzle) or typed or any(byte & SOLVER_MARKS for byte in markup)
    if begun and not crossword.given:
        yield "a solver's progress"
    if any(byte & ~(SOLVER_MARKS | CIRCLED) for byte in markup):
        yield "marks on cells other than circles"
    if puzzle.puzzletype == puz.PuzzleType.Diagramless:
        yield "that it is diagramless"
    if _circled(puzzle) != crossword.circles:
        yield "circles on blocks"
    if _has_solution(puzzle):
        keys = _cell_bytes(puzzle, REBUS_KEYS).values()
        unused = [text for key, text in _rebus_table(puzzle).items() if key + 1 not in keys]
        yield from (f"the rebus {quoted(text)}, which is in no cell" for text in unused)


def _prose(crossword: Crossword) -> dict[str, str]:
    """All the text that a file will hold, by what a message calls it."""
    cells = (spelt_out(crossword.text_at(place)) for place in crossword.grid.places())
    return {
        **{f"the {part}": getattr(crossword, part) for part in CREDITS},
        **{f"the clue for {name}": crossword.clues.get(name, "") for name in crossword.slots},
        "the grid": "".join(cells),
    }


def publish(crossword: Crossword) -> bytes:
    """Dump a file that others will open, and warn if some of their programs will not."""
    data = dump(crossword)
    causes = [
        f"{quoted(found[0])} in {where}"
        for where, text in _prose(crossword).items()
        if (found := _BEYOND_VERSION_1(text))
    ]
    if causes:
        warn(
            "written as .puz version 2.0, which older programs cannot open, "
            f"because of {listed(causes)}"
        )
    return data


def require_no_bars(crossword: Crossword) -> None:
    lacking.require_no_bars(crossword, KIND)


def dump(crossword: Crossword) -> bytes:
    """Write version 1.3, which every program reads, or 2.0 if the text needs its UTF-8."""
    crossword = with_digraphs_as_rebuses(lacking.simplified(crossword, KIND, holds_given=True))
    texts = texts_of(crossword)
    prose = "".join(_prose(crossword).values())
    if b"\0" in utf8(prose):
        raise InputError("a .puz file cannot hold a NUL character: write an .ipuz file")
    puzzle = puz.Puzzle("2.0" if _BEYOND_VERSION_1(prose) else "1.3")
    puzzle.height, puzzle.width = crossword.grid.height, crossword.grid.width
    credits = (_stored(puzzle, getattr(crossword, part)) for part in CREDITS)
    puzzle.title, puzzle.author, puzzle.copyright, puzzle.notes = credits
    puzzle.clues = [_stored(puzzle, crossword.clues.get(x, "")) for x in _clue_order(crossword)]
    _put_cells(puzzle, crossword, texts)
    circles, given = crossword.circles.intersection(texts), crossword.given_texts()
    if circles or given:
        marks = (CIRCLED * (p in circles) | GIVEN * (p in given) for p in _places(puzzle))
        puzzle.extensions[MARKUP] = bytes(marks)
    return bytes(puzzle.tobytes())


def _stored(puzzle: puz.Puzzle, text: str) -> str:
    return text.translate(_TO_WINDOWS) if puzzle.encoding == puz.ENCODING else text


def _put_cells(puzzle: puz.Puzzle, crossword: Crossword, texts: Mapping[Place, str]) -> None:
    """Store the cells, one byte each. Text that needs more goes in the rebus table."""
    marks = {p: _mark(puzzle, crossword.grid[p]) if text else BLANK for p, text in texts.items()}
    puzzle.solution = "".join(marks.get(place, BLOCKS[0]) for place in _places(puzzle))
    shown = {p: mark if p in crossword.given else BLANK for p, mark in marks.items()}
    puzzle.fill = "".join(shown.get(place, BLOCKS[0]) for place in _places(puzzle))
    rebus = {place: text for place, text in texts.items() if text and text != marks[place]}
    if rebus:
        _put_rebus(puzzle, rebus)
    if letters := [text for place, text in rebus.items() if place not in crossword.rebus]:
        warn(f"a .puz grid cannot hold {listed(letters)}: written as rebus cells; .ipuz can")


def _mark(puzzle: puz.Puzzle, cell: str) -> str:
    one_byte = len(cell) == len(cell.encode(puzzle.encoding, "ignore")) == 1
    return cell if one_byte and is_word(cell) else STAND_IN


def _put_rebus(puzzle: puz.Puzzle, rebus: Mapping[Place, str]) -> None:
    keys = {text: key for key, text in enumerate(dict.fromkeys(rebus.values()), 1)}
    if len(keys) > MAX_REBUSES or any(";" in text for text in keys):
        raise InputError(
            f"a .puz file holds up to {MAX_REBUSES} different rebus cells or letters beyond ASCII, "
            "and none with a semicolon: write an .ipuz file"
        )
    cells = bytes(keys[rebus[place]] + 1 if place in rebus else 0 for place in _places(puzzle))
    table = "".join(f"{key:2}:{text};" for text, key in keys.items())
    puzzle.extensions |= {
        REBUS_KEYS: cells,
        REBUS_TABLE: _stored(puzzle, table).encode(puzzle.encoding),
    }
