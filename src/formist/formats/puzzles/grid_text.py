"""Grids as text, a row a line, with the titles, numbers and separators that people add."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, islice, pairwise
from typing import NamedTuple

from formist import limits
from formist.errors import InputError, counted, quoted, warn
from formist.grid import Grid, parse_cells

MAX_TITLE_LINES = 3
LIKELY_WORD_LENGTH = 5  # Lines up to this long under a grid are taken as words, with no warning.

_BLANK = re.compile(r'[\s,;"]*|[\s|+]*[-=]{3}[-=+|\s]*|```\w*\s*|sep=.\s*').fullmatch
_NUMBERS = re.compile(r'[\s,;|"]*(?:[0-9]{1,9}+[\s,;|"]*)+').fullmatch
_ROW_NUMBER = re.compile(r'^[\s,;|]*"?[0-9]+"?(?:[.:)](?=\s)|:)?|(?<=[\s,;|])[0-9]+\s*$')
_PROSE = re.compile(r"[^\W\d_]{2}[\s\d:!'’-]+\w|\w[\s\d:!'’-]+[^\W\d_]{2}|[^\W\d_]{2}[:!]")


class _NumberedLine(NamedTuple):
    number: int
    text: str


def parse_grid(
    text: str, name: str, fold_accents: bool = False, language: str | None = None
) -> Grid:
    """The grid that a whole file holds."""
    paragraphs = _paragraphs(text, name)
    if len(paragraphs) == 2 and len(paragraphs[0]) == 1 and paragraphs[0][0].text.strip().isalpha():
        paragraphs = (
            _skip_title(paragraphs, 1, name)
            if _is_apart(paragraphs[0][0], paragraphs[1])
            else paragraphs
        )
    lines = [line for paragraph in _without_title(paragraphs, name) for line in paragraph]
    return _grid(lines, name, fold_accents, language)


def parse_word_find(
    text: str, name: str, fold_accents: bool = False, language: str | None = None
) -> tuple[Grid, str]:
    """The grid, and the text under it, in which the words keep their line numbers."""
    paragraphs = _without_title(_paragraphs(text, name), name)
    if len(paragraphs) > 1 and len(paragraphs[0]) == 1 and _is_bare_title(paragraphs):
        paragraphs = _skip_title(paragraphs, 1, name)
    size = _grid_paragraphs(paragraphs)
    grid = _grid(
        [line for paragraph in paragraphs[:size] for line in paragraph],
        name,
        fold_accents,
        language,
    )
    below = [line for paragraph in paragraphs[size:] for line in paragraph]
    if below and below[0].text.rstrip(' ,;\t"').endswith(":"):
        warn(f"{name}, line {below[0].number}: skipped the heading {quoted(below[0].text)}")
        del below[0]
    widths = {len(line.text.strip()) for line in paragraphs[size]} if below else set()
    even = len(widths) == 1 and max(widths) > LIKELY_WORD_LENGTH and len(paragraphs[size]) > 1
    if even and (grid.height == 1 or widths == {grid.width}):
        warn(f"{name}, line {below[0].number}: these look like rows, but are read as words")
    words = {line.number: re.sub(r"(?<=\w) {2,}(?=[^\W\d])", ",", line.text) for line in below}
    return grid, "\n".join(words.get(n, "") for n in range(1, max(words, default=0) + 1))


def _paragraphs(text: str, name: str) -> list[list[_NumberedLine]]:
    """Split the text into paragraphs: groups of lines with blank or ruled lines between them."""
    limits.require_few_lines(name, text, limits.GRID_LINES)
    lines = (_NumberedLine(number, line) for number, line in enumerate(text.split("\n"), 1))
    groups = groupby(lines, key=lambda line: bool(_BLANK(line.text)))
    return [list(group) for blank, group in groups if not blank]


def _bare(line: _NumberedLine) -> str:
    return _ROW_NUMBER.sub("", line.text).strip(' ,;\t|"')


def _is_spaced(line: _NumberedLine) -> bool:
    """Whether the line is single letters with separators, as in `A B C`, and so not a word."""
    fields = re.split(r'[\s,;|"]+', _bare(line))
    return len(fields) > 1 and all(len(field) == 1 for field in fields)


def _width(line: _NumberedLine) -> int:
    return len(re.sub(r'[\s,;|"]', "", _bare(line)))


def _is_apart(line: _NumberedLine, rows: Sequence[_NumberedLine]) -> bool:
    """Whether a line differs from the last of the rows in its width or its spacing."""
    return _width(line) != _width(rows[-1]) or _is_spaced(line) != _is_spaced(rows[-1])


def _is_title(line: _NumberedLine, below: _NumberedLine) -> bool:
    text = re.sub(r"\[.*?\]", ".", _bare(line)[:200])
    if _PROSE.search(text):
        return True
    # One capitalised word may be a row, if the next is capitalised too or follows it as wide.
    set_apart = below.number > line.number + 1 or _is_apart(line, [below])
    capitalised = len(text) > 2 and text.isalpha() and text.istitle()
    return capitalised and set_apart and not _bare(below).istitle()


def _without_title(paragraphs: list[list[_NumberedLine]], name: str) -> list[list[_NumberedLine]]:
    head = list(islice(chain.from_iterable(paragraphs), MAX_TITLE_LINES + 2))
    size = next((i for i, pair in enumerate(pairwise(head)) if not _is_title(*pair)), 0)
    return _skip_title(paragraphs, size, name)


def _is_bare_title(paragraphs: list[list[_NumberedLine]]) -> bool:
    """Whether the first line is a title in capitals, and not a grid of one row."""
    title, rows = paragraphs[0][0], paragraphs[1]
    even = len(rows) > 1 and len({_width(line) for line in rows[1:]}) == 1
    gridlike = _is_spaced(rows[-1]) or (len(paragraphs) > 2 and len(rows) > 2)
    return _bare(title).isalpha() and even and gridlike and _is_apart(title, rows)


def _skip_title(
    paragraphs: list[list[_NumberedLine]], size: int, name: str
) -> list[list[_NumberedLine]]:
    for _ in range(size):
        title, *rest = paragraphs[0]
        warn(f"{name}, line {title.number}: skipped the title {quoted(title.text.strip(' ,;'))}")
        paragraphs = [rest, *paragraphs[1:]] if rest else paragraphs[1:]
    return paragraphs


def _grid_paragraphs(paragraphs: list[list[_NumberedLine]]) -> int:
    """Count the paragraphs that the grid takes: several, if blank lines separate its rows."""
    start = int(bool(paragraphs) and all(_NUMBERS(line.text) for line in paragraphs[0]))
    if start >= len(paragraphs):
        return start
    width = _width(paragraphs[start][-1])
    size = start + 1
    while size < len(paragraphs) and all(_width(line) == width for line in paragraphs[size]):
        size += 1
    parted = paragraphs[start:size]
    if len(parted) > 2 and all(len(paragraph) == 1 for paragraph in parted):
        return size
    return start + 1 + sum(all(map(_is_spaced, paragraph)) for paragraph in parted[1:])


def _grid(lines: list[_NumberedLine], name: str, fold_accents: bool, language: str | None) -> Grid:
    if len(lines) > limits.GRID_SIDE + 2:
        raise InputError(f"{name}: more than the limit of {limits.GRID_SIDE:,} rows")
    if any(len(line.text) > limits.GRID_LINE for line in lines):
        raise InputError(f"{name}: a row is longer than the limit of {limits.GRID_SIDE:,} cells")
    heading = lines[0] if lines and _NUMBERS(lines[0].text) else None
    rows = _unnumbered([line for line in lines[bool(heading) :] if not _is_ruler(line)])
    cells = []
    for index, (number, text) in enumerate(_unseparated(rows, name), 1):
        try:
            cells.append(parse_cells(text, fold_accents, language))
        except InputError as error:
            raise InputError(f"{name}, line {number} (row {index}): " + error.message) from None
    try:
        grid = Grid(tuple(cells))
    except InputError as error:
        raise InputError(f"{name}: " + error.message) from None
    if heading and not (_is_ruler(heading) and len(_numbers(heading)) == grid.width):
        _check_size(heading, grid, name)
    return grid


def _numbers(line: _NumberedLine) -> list[int]:
    return [int(number) for number in re.findall(r"[0-9]{1,9}", line.text)]


def _is_ruler(line: _NumberedLine) -> bool:
    """Whether the line numbers the columns, as in `1 2 3 4`."""
    numbers = _numbers(line) if _NUMBERS(line.text) else []
    return len(numbers) > 1 and all((n - numbers[0] - i) % 10 == 0 for i, n in enumerate(numbers))


def _check_size(heading: _NumberedLine, grid: Grid, name: str) -> None:
    digits = re.sub(r"\D", "", heading.text)
    if _numbers(heading) != [grid.height, grid.width] and not (
        len(digits) == grid.width and digits in "0123456789" * (grid.width // 10 + 2)
    ):
        raise InputError(
            f"{name}, line {heading.number}: {quoted(heading.text.strip())} is neither the grid's "
            f"size nor its column numbers: it has {counted(grid.height, 'row')} of {grid.width}"
        )


def _unnumbered(lines: list[_NumberedLine]) -> list[_NumberedLine]:
    """If every row is numbered, remove the numbers, and any column letters above the rows."""
    numbered = [bool(re.match(r'[\s,;|"]*[0-9]', line.text)) for line in lines]
    if len(lines) < 2 or not all(numbered[1:]):
        return lines
    if not numbered[0]:
        if not "ABCDEFGHIJKLMNOPQRSTUVWXYZ".startswith(re.sub(r"\W", "", lines[0].text).upper()):
            return lines
        lines = lines[1:]
    return [_NumberedLine(number, _ROW_NUMBER.sub("", text)) for number, text in lines]


def _unseparated(lines: list[_NumberedLine], name: str) -> Iterator[_NumberedLine]:
    """Remove the separators between cells, and a spreadsheet's empty columns at the sides."""
    table = [_fields(line.text) for line in lines]
    used = {index for fields in table for index, field in enumerate(fields) if field}
    left, right = min(used, default=0), max(used, default=0) + 1
    for line, fields in zip(lines, table):
        if sum(map(bool, fields)) == 1 and len("".join(fields)) > 1:  # a whole row in one field
            yield _NumberedLine(line.number, "".join(fields))
        elif all(fields[left:right]):
            yield _NumberedLine(line.number, "".join(fields[left:right]))
        else:
            raise InputError(
                f"{name}, line {line.number}: field {fields.index('', left) + 1} is blank; "
                "write . for an empty cell, or # for a block"
            )


def _fields(text: str) -> list[str]:
    text = re.sub(r"\[[^\[\]]*\]", lambda choice: choice[0].replace(",", ""), text)
    return [field.strip().strip('"') for field in re.split(r"[,;\t|]", text)]
