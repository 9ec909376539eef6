"""The fields that many routes take. A module of routes/ adds its own in a subclass of `Request`."""

import json
import re
from collections.abc import Collection, Iterable
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta, Struct, ValidationError, convert, field

from formist import Grid, InputError
from formist.base import limits
from formist.base.errors import quoted
from formist.base.messages import Message, option
from formist.text.cells import checked_rows
from formist.text.words import Orthography
from formist.wordlists.reading.layout import READINGS, Asked, checked_columns

Document = dict[str, Any]
Score = Annotated[float, Meta(ge=-limits.SCORE, le=limits.SCORE)]
Schema = TypeVar("Schema")

NAME_LENGTH = 50
_KINDS = {
    "str": "text",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "array": "a list",
    "object": "an object",
}


class Request(Struct):
    # A file. Its name is for messages, and is never opened.
    name: str = "the file"
    data: bytes = b""
    encoding: str = "utf-8"
    # The layout of a list, in a file or pasted
    columns: str | list[str] | None = None
    header: bool | None = None
    lines: Annotated[dict[str, Literal["title", "words"]], Meta(max_length=100)] = {}
    tabled: bool = False  # The page shows the reader's warnings in its word table.
    # A list
    list_name: str | None = field(default=None, name="list")
    personal: str = ""
    scores: str | None = None
    min_score: Score = 0
    ban: tuple[str, ...] = ()
    score: Score = 0
    pattern: str | None = None
    regex: str | None = None
    anagram: str | None = None
    # Pasted or typed words
    text: str | None = None
    reading: str | None = None
    fold_accents: bool = False
    language: str | None = None
    words: tuple[str, ...] = ()
    clues: dict[str, str] = {}
    secret: tuple[str, ...] = ()
    # Any puzzle to make
    size: str | None = None
    title: str | None = None
    seed: int | None = None
    limit: int | None = None
    copies: int | None = None
    # A sheet
    format: str | None = None
    paper: str = "a4"
    large_print: bool = False
    no_key: bool = False
    lower_case: bool = False
    svg_keys: bool = False

    @property
    def file_name(self) -> str:
        return self.name[-2 * NAME_LENGTH :]

    @property
    def asked(self) -> Asked:
        if self.reading not in (None, *READINGS):
            raise InputError(option("reading") + f" is one of {', '.join(READINGS)}")
        return Asked(checked_columns(self.columns), self.header, self.reading)

    @property
    def orthography(self) -> Orthography:
        return Orthography(self.fold_accents, self.language)


class Envelope(Struct):
    """This is read first, so that a message about any other field can name the page's control."""

    controls: dict[str, str] = {}


def parse_json(body: bytes) -> Document:
    """A field that is null counts as absent."""
    try:
        document = json.loads(body, object_hook=_without_nulls)
        json.dumps(document, ensure_ascii=False).encode()  # This rejects lone surrogates.
    except (ValueError, RecursionError):
        raise InputError("the request is not valid JSON") from None
    if not isinstance(document, dict):
        raise InputError("the request must be a JSON object")
    return document


def _without_nulls(document: Document) -> Document:
    return {key: value for key, value in document.items() if value is not None}


def checked(document: Document, schema: type[Schema], required: Iterable[str] = ()) -> Schema:
    for name in required:
        if name not in document:
            raise InputError(_mention(name) + " is required")
    try:
        return convert(document, schema)
    except ValidationError as error:
        cause, _, path = str(error).partition(" - at `$.")
        field_name = _mention(path.rstrip("`"))
        if wrong_type := re.match(r"Expected `(\w+).*`, got", cause):
            raise InputError(field_name + f" must be {_KINDS[wrong_type[1]]}") from None
        raise InputError(field_name + f" is not valid: {cause}") from None


def _mention(name: str) -> Message:
    return option(name, f'"{name}"')


def one_of(name: str, value: str | None, options: Collection[str]) -> str:
    if value is None or value not in options:
        raise InputError(f'"{name}" is one of {", ".join(options)}, not {quoted(str(value))}')
    return value


def how_many(name: str, value: int | None, default: int, most: int) -> int:
    limits.require_range(option(name), value, 1, most)
    return value or default


def grid_of(rows: Iterable[str], side: int) -> Grid:
    grid = Grid.parse(checked_rows(rows, side))
    limits.require_sides(grid.height, grid.width, side)
    return grid
