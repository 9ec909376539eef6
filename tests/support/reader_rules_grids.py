"""The readers' rule for grids, shapes and crossword files, for the tests and the fuzzer.

Every non-blank piece of an input is used, or is named in a warning or an error, and whatever
Formist writes, it reads back. Each function returns how its input breaks that rule, or None.
"""

import html
import json
import re
import unicodedata
import warnings
from collections import Counter

from formist import FormistWarning, InputError
from formist.base import limits
from formist.puzzles.crossword.document import Crossword
from formist.puzzles.crossword.files import ipuz, ipuz_writing, puz
from formist.puzzles.crossword.files import text as crossword_text
from formist.puzzles.crossword.files.lacking import simplified
from formist.puzzles.shapes import text as shape_text
from formist.text.grid_files import reading as grid_text
from formist.text.words import PLAIN, upper

# These lines are a file's syntax, and not its content.
FURNITURE = re.compile(r'[\s,;"]*(```[a-z]*|sep=\W?)[\s,;"]*').fullmatch
DERIVED = re.compile(r"\s*(mean score .*|Across\s+Down\s*|\d+\s+\S+\s+-?\d.*)").fullmatch


def heard(read, *arguments):
    """What a call returns, or None if it refuses its input, and all that it says."""
    with warnings.catch_warnings(record=True, action="always", category=FormistWarning) as caught:
        try:
            result, refusal = read(*arguments), []
        except InputError as error:
            result, refusal = None, [str(error)]
    return result, "\n".join([*(str(each.message) for each in caught), *refusal])


def unnamed_lines(text, said):
    named = set(map(int, re.findall(r"^input, line (\d+): skipped", said, re.MULTILINE)))
    lines = enumerate(text.split("\n"), 1)
    return [line for number, line in lines if number not in named and not FURNITURE(line)]


def ink(text):
    """All that is not a separator, a number or a rule, with ! for each choice."""
    text = re.sub(r"\[[^\[\]]*\]", lambda x: "!" if x[0][1:-1].strip() else x[0], text)
    text = re.sub(r"(?<=\d)[.:)]", "", text.replace("…", "..."))
    text = upper(re.sub(r'[\s,;"|+=:0-9-]', "", text)).replace("?", ".").replace("_", ".")
    return Counter(unicodedata.normalize("NFD", text))


def grid_fault(text, word_find=False):
    read, said = heard(
        grid_text.parse_word_find if word_find else grid_text.parse_grid, text, "input"
    )
    if read is None:
        return None if said.split("\n")[-1].startswith("input") else "an error names no file"
    grid, below = read if word_find else (read, "")
    if heard(grid_text.parse_grid, f"{grid}\n", "again", PLAIN, 5000) != (grid, ""):
        return "its text is read as another grid"
    if re.match(r'[\s\[]*\{\s*"rows"', text):
        text = "\n".join(json.loads(text.strip().strip("[]"))["rows"])
    lines = unnamed_lines(text, said)
    if any("mean score" in line or "Across" in line for line in lines):
        lines = [line for line in lines if not DERIVED(line)]
    lost = sum(map(ink, lines), Counter()) - sum(
        map(ink, f"{grid}\n{below}".split("\n")), Counter()
    )
    del lost["!"]  # A choice of one letter is that letter.
    column_letters = Counter("ABCDEFGHIJKLMNOPQRSTUVWXYZ"[: grid.width])
    if lost and not (lost == column_letters and re.search(r"[0-9]", text)):
        return f"it drops {''.join(lost)!r}"
    return None


def crossword_text_fault(text):
    """A grid without marks is read as any command reads it, and one with marks reads back."""
    crossword, said = heard(crossword_text.parse, text, "input")
    plain, _ = heard(grid_text.parse_grid, text, "input", PLAIN, limits.FILL_SIDE)
    if plain is not None:
        return grid_fault(text) if crossword == Crossword(plain) else "fill reads another grid"
    if crossword is None:
        return None if said.split("\n")[-1].startswith("input") else "an error names no file"
    written, complaint = heard(crossword_text.dump, crossword)
    again, _ = heard(crossword_text.parse, written, "again")
    if not complaint and (again is None or _content(again) != _content(crossword)):
        return "its text is read as another crossword"
    if '"rows"' in text:
        return None
    lines = [line for line in unnamed_lines(text, said) if not DERIVED(line)]
    lost = sum(map(ink, lines), Counter()) - ink(written)
    for sign in "!{}":  # One letter in braces or brackets is that letter.
        del lost[sign]
    column_letters = Counter("ABCDEFGHIJKLMNOPQRSTUVWXYZ"[: crossword.grid.width])
    if lost and not (lost == column_letters and re.search(r"[0-9]", text)):
        return f"it drops {''.join(lost)!r}"
    return None


def shape_fault(text):
    shape, said = heard(shape_text.parse, text, "input")
    if shape is None:
        return None if said.split("\n")[-1].startswith("input") else "an error names no file"
    kept = [*(cell for slot in shape.slots for cell in slot.cells), *shape.fixed]
    kept += [slot.own_list or "" for slot in shape.slots]
    kept += [cell.letters for cell in shape.fixed.values()]
    lines = [line.partition("#")[0] for line in unnamed_lines(text, said)]
    lines = [line for line in lines if not FURNITURE(line)]
    slots = [
        line for line in lines if line.strip().strip(' \t,;"') and "=" not in line.split(":")[0]
    ]
    if len(slots) != len(shape.slots):
        return f"it has {len(slots)} slots, but {len(shape.slots)} are read"

    def marks(texts):
        text = unicodedata.normalize("NFD", upper(" ".join(texts)))
        return {str(unicodedata.decimal(mark, mark)) for mark in text}

    lost = {mark for mark in marks(lines) - marks(kept) - set(',;:="[]0') if not mark.isspace()}
    return f"it drops {''.join(lost)!r}" if lost else None


def round_trip_fault(crossword):
    """A format must give the crossword back, or say when it is written that it cannot."""
    for format in (puz, ipuz, crossword_text):
        written, said = heard((ipuz_writing if format is ipuz else format).dump, crossword)
        if written is not None:
            again, complaint = heard(
                format.parse, written.decode() if format is ipuz else written, "x"
            )
            complaint = re.sub(r".*: \* is read as .*", "", complaint)  # It may be a block.
            # A format that has no enumerations puts those of a British grid in its clues.
            meant = _content(
                heard(simplified, crossword, "", True)[0] if format is puz else crossword
            )
            if again is None or complaint or not (said or _content(again) == meant):
                return f"{format.__name__} does not read it back"
    return None


def _content(crossword: Crossword):
    texts = [
        [crossword.text_at((r, c)) for c in range(crossword.grid.width)]
        for r in range(crossword.grid.height)
    ]
    credits = crossword.title, crossword.author, crossword.copyright, crossword.notes
    bars = crossword.grid.bars_right, crossword.grid.bars_below
    clues = {name: crossword.clue_runs(name) for name in crossword.slots}
    marks = crossword.circles, dict(crossword.shading), crossword.given, dict(crossword.links)
    return texts, credits, clues, marks, bars


def _all_text(crossword, said):
    cells = "".join(map(crossword.text_at, crossword.grid.places()))
    credits = crossword.title, crossword.author, crossword.copyright, crossword.notes
    parts = [*credits, *crossword.clues.values(), *crossword.enumerations.values(), cells]
    return "\n".join([*parts, *crossword.rebus.values(), said]).upper()


def puz_fault(data):
    """Every run of letters after the header must be kept or named."""
    crossword, said = heard(puz.parse, data, "input")
    if crossword is None:
        return None if said.startswith("input") else "an error names no file"
    start = data.index(b"ACROSS&DOWN") - 2
    prose = data[start + 0x34 + 2 * crossword.grid.height * crossword.grid.width :]
    prose = re.sub(rb"(?s)(GEXT|GRBS|RTBL|LTIM|RUSR)....", b" ", prose)
    kept = _all_text(crossword, said)
    lost = [
        x
        for x in re.findall(rb"[A-Za-z]{4,}", data[:start] + b" " + prose)
        if x.decode().upper() not in kept
    ]
    if lost and not re.search("…['\"]|the section|rebus cells too|solver's|marks on cells", said):
        return f"it drops {lost[0]!r}"
    return round_trip_fault(crossword)


def _words_in(node, keys=()):
    """Each word of each text in a JSON value, with the keys that lead to it."""
    if isinstance(node, dict | list):
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from _words_in(child, (*keys, str(key)))
    elif isinstance(node, str):
        plain = html.unescape(re.sub(r"<[^<>]*>", " ", node))
        yield from ((keys, word) for word in re.findall(r"[A-Za-z]{4,}", plain))


def ipuz_fault(text):
    crossword, said = heard(ipuz.parse, text, "input")
    if crossword is None:
        return None if said.startswith("input") else "an error names no file"
    document = json.loads(text[text.index("{") : text.rindex("}") + 1])
    kept = _all_text(crossword, said)
    syntax = {"version", "kind", "origin", "block", "empty", "styles", "shapebg", "style"}
    syntax |= {"label", "continued"} if crossword.links else set()
    excused = re.search("no slot|numbering|after its first|given letters|…['\"]", said)
    for keys, word in _words_in(document):
        named = syntax.intersection(keys) or any(repr(key) in said for key in keys)
        if word.upper() not in kept and not named and not excused:
            return f"it drops {word!r}"
    return round_trip_fault(crossword)
