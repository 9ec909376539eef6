"""Reads back the grid of a square or a fill that Formist wrote as text, lines or JSON.

The entries and scores that come with a grid follow from it, so they are not needed.
"""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from formist.base.effort import keep_time
from formist.base.errors import InputError, quoted, warn
from formist.text.cells import outline
from formist.text.grid_files.rows import PADDING, Line, is_parted
from formist.text.letters import letters_of
from formist.text.marks import MARK_KEYS, ONLY_CROSSWORDS, REBUS, has_marks, unmarked
from formist.text.patterns import matching_all

is_json = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"rows"').match
# This matches the start of any JSON object but a square or a fill. `{SC}..` is a grid too.
OTHER_OBJECT = r'\A\s*+\{(?=\s*+["}])(?!\s*+"rows"(?s:.*)"score"\s*+:)'

_SCORE = r"-?[0-9][0-9.e+-]*+"
_MEAN = matching_all(rf"mean score {_SCORE}(?:; weakest: (?:\S++ {_SCORE},? ?)++)?")
_HEADINGS = re.compile(r"Across\s++Down").fullmatch
_ENTRIES = matching_all(rf"(?:[0-9]++\s++\S++\s++{_SCORE}(?: \(unlisted\))?\s*+){{1,2}}")
_WITHOUT_SYMBOLS = str.maketrans("", "", "#*.?_")


def several_results(name: str, count: int, advice: str = "") -> InputError:
    return InputError(f"{name}: it holds {count:,} results, not one grid: keep only one{advice}")


def _warn_of_clues(name: str) -> None:
    warn(f"{name}: only its grid is read, and not its clues; a file such as x.ipuz keeps both")


def json_result(text: str, name: str, marks: bool) -> tuple[list[Line], dict[str, Any]]:
    """The rows in a file of JSON Lines or in a JSON document, and the object that has them."""
    import json

    text = text.strip()
    try:
        document, end = json.JSONDecoder().raw_decode(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name}: not valid JSON ({getattr(error, 'msg', 'too deep')})") from None
    results = document if isinstance(document, list) else [document]
    if (count := len(results) + text.count('"rows"', end)) > 1:
        raise several_results(name, count)
    if rest := text[end:].strip():
        raise InputError(f"{name}: not valid JSON ({quoted(rest)} follows its end)")
    if unknown := results[0].keys() - {"rows", "words", "score", "clues", "preferred", *MARK_KEYS}:
        raise InputError(f"{name}: not a square or a fill, which has no {quoted(min(unknown))}")
    rows = results[0]["rows"]
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise InputError(f'{name}: "rows" must be a list of text')
    if not marks and any(results[0].get(key) for key in MARK_KEYS):
        raise InputError(f"{name}: {ONLY_CROSSWORDS}")
    if "clues" in results[0]:
        _warn_of_clues(name)
    return [Line(1, row) for row in rows], results[0]


def one_line_rows(paragraphs: Sequence[Sequence[Line]], name: str) -> list[Line] | None:
    """The rows of a file that is one line such as `CAT ORE WEB`. `C A T` is a single row."""
    lines = [line for paragraph in paragraphs for line in paragraph]
    if len(lines) == 1 and (rows := _rows_in(lines[0])):
        return [Line(lines[0].number, row) for row in rows]
    if len(lines) > 1 and all(_rows_in(line) and _is_filled(_unmarked(line)) for line in lines):
        raise several_results(name, len(lines), "; if each line is a row, remove its spaces")
    return None


def _unmarked(line: Line) -> Line:
    """The line with a letter for each rebus or circled cell."""
    text = unmarked(line.text.replace(".", "?")).replace(".", "A")
    return Line(line.number, text)


def _rows_in(line: Line) -> list[str]:
    keep_time()
    rows = bare = line.text.split()
    if has_marks(line.text):
        if is_parted(line):
            return []
        rows = re.findall(rf"(?:{REBUS}|\S)++", line.text)
        bare = list(map(unmarked, rows))
    if len(rows) < 2 or (width := len(outline(bare[0]))) < 2 or not _is_cells(bare[0]):
        return []
    for row in bare:
        keep_time()
        if len(outline(row)) != width:
            return []
    return rows


def _is_cells(text: str) -> bool:
    return (outline(text) + "A").translate(_WITHOUT_SYMBOLS).isalpha()


def _is_filled(line: Line) -> bool:
    """Whether it holds only what a result's rows do: capitals, blocks and wild cells."""
    letters = letters_of(line.text.replace(" ", "").replace("#", "").replace("*", ""))
    return all(x[0].isalpha() and not x[0].islower() for x in set(letters))


def without_scores(paragraphs: list[list[Line]], name: str) -> list[list[Line]]:
    """Remove the table of entries, the mean score and any clues from under a grid."""
    lines = [line for paragraph in paragraphs for line in paragraph]
    means = {line for line in lines if _MEAN(line.text.strip())}
    tables = [index for index, line in enumerate(lines) if _HEADINGS(line.text.strip())]
    if max(len(means), len(tables)) > 1:
        raise several_results(name, max(len(means), len(tables)))
    derived = means
    for start in tables:
        entries = takewhile(lambda line: _ENTRIES(line.text.strip()), lines[start + 1 :])
        derived = means | {lines[start], *entries}
    for paragraph in paragraphs if means else ():
        if paragraph[0].text.strip() == "Clues":
            derived = derived | {*paragraph}
            _warn_of_clues(name)
    if not derived:
        return paragraphs
    kept = ([line for line in paragraph if line not in derived] for paragraph in paragraphs)
    return list(filter(None, kept))


def require_one_result(paragraphs: Sequence[Sequence[Line]], name: str) -> None:
    """Refuse filled grids with blank lines between them, which would read as one tall grid."""
    if len(paragraphs) > 1 and all(map(_is_result, paragraphs)):
        advice = "; if they are parts of one grid, remove the blank lines"
        raise several_results(name, len(paragraphs), advice)


def _is_result(lines: Sequence[Line]) -> bool:
    keep_time()
    if any(has_marks(line.text.strip(PADDING)) and not is_parted(line) for line in lines):
        lines = list(map(_unmarked, lines))
    if len(lines) < 2 or any(" " in line.text.strip() or not _is_filled(line) for line in lines):
        return False
    return len({len(outline(line.text.strip())) for line in lines}) == 1
