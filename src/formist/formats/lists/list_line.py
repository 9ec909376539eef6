"""Parses one line of a word list into its words and its score."""

import csv
import re
from typing import NamedTuple

from formist import limits
from formist.errors import InputError, quoted
from formist.message import option

_NUMBER = r"[-+]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_IS_NUMBER = re.compile(_NUMBER, re.ASCII).fullmatch
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+").fullmatch
_SPACED_SCORE = re.compile(
    rf"([^\d;,\t]*[^\d\s;,]) +({_NUMBER})(?: .*|[;,\t]*)", re.ASCII
).fullmatch
_QUOTED = re.compile(r'"[^"]*"')
_QUOTES = "\"'“”‘’ "


class ListLine(NamedTuple):
    """A parsed line. `ice cream;60` has one spelling, the score 60 and the separator `;`."""

    spellings: list[str]
    score: float | None = None
    separator: str = ""
    written_score: str = ""


def parse_line(line: str) -> ListLine:
    """Parse a line. A blank line, a comment or a spreadsheet's empty row has no spellings."""
    line = line.partition(" #")[0].strip()
    if line.lstrip('"').startswith(("#", "```", "sep=")):
        return ListLine([])
    if line.isalpha():
        return ListLine([line])
    line = line.removeprefix("[").removesuffix(",").removesuffix("]").strip()
    if spaced := _SPACED_SCORE(line):
        return ListLine([spaced[1].strip(_QUOTES)], _score(spaced[2], " "), " ", spaced[2])
    separator, fields = _split(line)
    if len(fields) > 1 and _IS_NUMBER(fields[1]):
        return ListLine(fields[:1], _score(fields[1], separator), separator, fields[1])
    if len(fields) > 2 and any(map(_IS_NUMBER, fields[2:])):
        raise InputError(f"the score must be the second field, which is {quoted(fields[1])}")
    return ListLine(fields, None, separator)


def _split(line: str) -> tuple[str, list[str]]:
    """The separator, and the fields that are not empty."""
    bare = _QUOTED.sub("", line)
    marks = re.findall(r"[;\t]", bare)[:1]
    # A comma may be part of a phrase or of a number, unless a score follows the first one.
    if not marks or re.match(rf"[^;\t,]*, *{_NUMBER} *,", bare):
        marks = [","]
    try:
        fields = next(csv.reader([line], delimiter=marks[0], skipinitialspace=True))
    except csv.Error as error:
        raise InputError(str(error)) from None
    fields = [field.strip() for field in fields]
    return marks[0], [_unquoted(field) for field in fields if field]


def _unquoted(field: str) -> str:
    wrapped = len(field) > 2 and field[0] in _QUOTES and field[-1] in _QUOTES
    return field[1:-1] if wrapped else field


def _score(text: str, separator: str) -> float:
    if separator != ";" and _THOUSANDS(text):
        raise InputError(f"the score {text} is ambiguous: drop the comma, or use a decimal point")
    score = float(text.replace(",", "."))
    if not abs(score) <= limits.SCORE:
        raise InputError(f"the score {quoted(text)} is past the limit of ±{limits.SCORE:g}")
    return int(score) if score.is_integer() else score


def pasted_words(argument: str) -> list[str]:
    """The words in a command-line argument, which may be part of `['AREA', 'BALL']`."""
    if argument == "-":
        raise InputError("to read words from standard input, give " + option("wordlist", "-w -"))
    pieces = (piece.strip(" []") for piece in argument.split(","))
    return [_unquoted(piece) for piece in pieces if piece] or ([] if argument.strip() else [""])
