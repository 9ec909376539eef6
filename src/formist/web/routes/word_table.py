"""The word table: how pasted words or a file are read, and uploading a list that is read so."""

from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from itertools import islice
from pathlib import PurePath

from msgspec import structs

from formist import InputError
from formist.base.files import unpacked
from formist.base.messages import option
from formist.web.action import Action
from formist.web.corrections import corrected_list
from formist.web.lexicons import whole_lists
from formist.web.routes.word_box import NAME, WordBox
from formist.web.schema import Document, Request
from formist.web.wording import in_page_words
from formist.web.work import Work
from formist.wordlists.loading import lexicon_of
from formist.wordlists.reading.cells import items_of, unquoted, with_whole_rows
from formist.wordlists.reading.deciding import HEAD_WIDTH
from formist.wordlists.reading.layout import Asked, ListLayout
from formist.wordlists.reading.rows import RowReader
from formist.wordlists.reading.vocabulary import WORD, role_named
from formist.wordlists.reading.wordlist import WordList
from formist.wordlists.sources import list_text

LIST_BYTES = 30_000_000  # after gunzipping
BOX_BYTES = 500_000  # The shelf keeps a box's text, and every request carries it.
SHOWN_ROWS, SHOWN_LINES = 20, 1_000  # Blank lines and comments are no rows.
SHOWN_CELLS = 50
_DOCUMENTS = (".docx", ".doc", ".odt", ".pages", ".numbers", ".pdf")


def upload(request: Request, _: Work) -> Document:
    data = unpacked(request.data, request.file_name, LIST_BYTES)
    # Accents are folded when the list is used, since each puzzle chooses that.
    unfolded = structs.replace(request, fold_accents=False)
    listed = corrected_list(_text_of(data, request), request.file_name, unfolded)
    lexicon = lexicon_of(listed.scores())
    # The list is named by its hash, so uploading it again after a restart gives the same name.
    asked, encoding = request.asked, request.encoding != "utf-8" and request.encoding
    choices = (encoding, asked.columns, request.orthography.language, asked.reading, request.lines)
    told = "".join(str(x) for x in choices if x) + str(asked.header) * (asked.header is not None)
    key = sha256(data + told.encode()).hexdigest()
    scores = whole_lists.put(key, lexicon).scores(lexicon)
    return {
        "list": key,
        "words": len(lexicon),
        "kept": sum(score >= request.min_score for score in scores),
        "lowest": min(scores),
        "highest": max(scores),
    }


def as_text(request: Request, _: Work) -> Document:
    """A file's text, for a box. A spreadsheet's cells have tabs between them."""
    text = _text_of(unpacked(request.data, request.file_name, LIST_BYTES), request)
    if not text.strip():
        raise InputError(f"{request.file_name} has no words")
    if len(text.encode()) > BOX_BYTES:
        cause = f"{request.file_name} has more than the {BOX_BYTES // 1000} kB that a box takes"
        raise InputError(cause + ": upload it under " + option("list"))
    return {"text": text.rstrip()}


def layout(request: Request, work: Work) -> Document:
    """How a file or pasted words are read, with the first rows, for a page to show as a table."""
    if request.text is not None:
        box = WordBox(request)
        text, listed = box.text, box.listed()
    elif not request.data:
        raise InputError('"data" or "text" is required')
    else:
        text = _text_of(unpacked(request.data, request.file_name, LIST_BYTES), request)
        listed = corrected_list(text, request.file_name, request)
    lines = with_whole_rows(text).split("\n", SHOWN_LINES)[:SHOWN_LINES]
    found = listed.layout
    rows = [*islice(_rows(found, request.asked, lines), SHOWN_ROWS + 1)]
    width = max((len(row["cells"]) for row in rows if not row["skipped"]), default=0)
    _pass_over(listed, {row["line"] for row in rows[:SHOWN_ROWS] if row["skipped"]})
    entries, count, fault = [], None, None
    try:
        if request.text is not None:
            entries = [*listed.words(printed=True, clues=True)]
            count = len({each.word for each in entries})
        else:  # A file may have millions of words, and this reading of them is the quick one.
            entries = [*islice(listed.words(clues=True), SHOWN_ROWS)]
            count = len(lexicon_of(listed.scores()))
    except InputError as error:  # The table is how a user corrects a list that is refused.
        fault = error.message
    return {
        "columns": found.columns or [WORD] * width,
        "header": found.header or None,
        "title": found.title,
        "separator": found.separator,
        "spaced": found.is_spaced,
        "named": any(role_named(row["text"]) for row in rows[:1]),
        "rows": rows[:SHOWN_ROWS],
        "more": len(rows) > SHOWN_ROWS,
        "entries": [each._asdict() for each in entries[:SHOWN_ROWS]],
        "words": count,
        "fault": fault and in_page_words(fault, work.controls),
    }


def _rows(found: ListLayout, asked: Asked, lines: list[str]) -> Iterator[Document]:
    for number, line in enumerate(lines, 1):
        kind, text = found.skipped.get(number, (None, ""))
        for _, item in [("", text)] if kind else items_of(line, found.numbering):
            if kind:
                cells = [*found.header] if kind == "header" and found.header else [item]
            else:
                cells = _cells(found, asked, found.uncommented(item))
            shown = [cell[:HEAD_WIDTH] for cell in cells[:SHOWN_CELLS]]
            text = line.strip()[:HEAD_WIDTH]
            yield {"line": number, "text": text, "cells": shown, "skipped": kind}


def _cells(found: ListLayout, asked: Asked, item: str) -> list[str]:
    """Without several columns, what a row holds is known only once it is read.

    Quoted and empty cells are shown as they are, so that a role goes to the column that is meant.
    """
    cells = found.cut(item)[0]
    is_tabular = cells[1:] and not found.is_spaced and ('"' in item or not all(cells[:-1]))
    if not (found.columns[1:] or is_tabular):
        with suppress(InputError):
            rows = RowReader(found, asked, NAME).rows(item)
            return [row.spelling + f": {row.clue}" * bool(row.clue) for row in rows]
    return [*map(unquoted, cells)]


def _pass_over(listed: WordList, numbers: set[int]) -> None:
    """Blank the skipped lines that the table shows, so that no note says the same again."""
    found, lines = listed.layout, listed.text.split("\n", SHOWN_LINES)
    listed.text = "\n".join("" if at in numbers else line for at, line in enumerate(lines, 1))
    listed.layout = found._replace(
        skipped={at: x for at, x in found.skipped.items() if at not in numbers},
        doubts={at: x for at, x in found.doubts.items() if at not in numbers},
    )


def _text_of(data: bytes, request: Request) -> str:
    try:
        return list_text(data, request.file_name, request.encoding)
    except InputError:
        require_plain_text(request.file_name)
        raise


def require_plain_text(name: str) -> None:
    """Say what to do with a file that no encoding would make readable."""
    if PurePath(name).suffix.lower() in _DOCUMENTS:
        raise InputError(f"{name} is a document: save it as plain text, and choose that file")


ACTIONS = {
    "lists": Action(upload, "data", megabytes=40),
    "lists/layout": Action(layout, "", megabytes=40),
    "lists/text": Action(as_text, "data", megabytes=40),
}
