"""Uploading word lists, looking words up, and writing them into personal lists."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import islice
from pathlib import PurePath

from formist import InputError
from formist.base.files import unpacked
from formist.web.action import Action
from formist.web.lexicons import lexicon_for, whole_lists
from formist.web.person import personal_lists, put_on_top
from formist.web.routes.word_box import WordBox
from formist.web.schema import Document, Request
from formist.web.work import Work
from formist.wordlists.loading import parse_lexicon
from formist.wordlists.options import ListOptions
from formist.wordlists.personal.lists import remove_words, score_words
from formist.wordlists.reading.cells import items_of
from formist.wordlists.reading.deciding import HEAD_LINES
from formist.wordlists.reading.vocabulary import WORD
from formist.wordlists.reading.wordlist import WordList
from formist.wordlists.sources import list_text

LIST_BYTES = 30_000_000  # after gunzipping
SHOWN_WORDS = 200
SHOWN_ROWS, SHOWN_LINES = 20, 1_000  # Blank lines and comments are no rows.
_DOCUMENTS = (".docx", ".doc", ".odt", ".pages", ".numbers", ".pdf")


def upload(request: Request, _: Work) -> Document:
    name, asked = request.file_name, request.asked
    data = unpacked(request.data, name, LIST_BYTES)
    options = ListOptions(columns=asked.columns, header=asked.header, language=request.language)
    lexicon = parse_lexicon(_text_of(data, request), name, options)
    # The list is named by its hash, so uploading it again after a restart gives the same name.
    choices = (request.encoding != "utf-8" and request.encoding, asked.columns, options.language)
    told = "".join(str(x) for x in choices if x) + (
        "" if asked.header is None else str(asked.header)
    )
    key = sha256(data + told.encode()).hexdigest()
    scores = whole_lists.put(key, lexicon).scores(lexicon)
    return {
        "list": key,
        "words": len(lexicon),
        "kept": sum(score >= request.min_score for score in scores),
        "lowest": min(scores),
        "highest": max(scores),
    }


def layout(request: Request, _: Work) -> Document:
    """How a file or pasted words are read, with the first rows, for a page to show as a table."""
    name, asked = request.file_name, request.asked
    if request.text is not None:
        listed = WordBox(request).listed()
    elif not request.data:
        raise InputError('"data" or "text" is required')
    else:
        text = _text_of(unpacked(request.data, name, LIST_BYTES), request)
        listed = WordList(text, name, asked, request.orthography, may_be_empty=True)
    found, entries, fault = listed.layout, [], None
    try:
        entries = [each._asdict() for each in islice(listed.words(clues=True), HEAD_LINES)]
    except InputError as error:  # The table is how a user corrects a list that is refused.
        fault = str(error)
    rows = [*islice(_table(listed), SHOWN_ROWS)]
    width = max((len(row["cells"]) for row in rows if not row["skipped"]), default=0)
    return {
        "columns": found.columns or [WORD] * width,
        "header": found.header or None,
        "title": found.title,
        "separator": found.separator,
        "rows": rows,
        "entries": entries[:SHOWN_ROWS],
        "fault": fault,
    }


def _table(listed: WordList) -> Iterator[Document]:
    found = listed.layout
    for number, line in enumerate(listed.text.split("\n", SHOWN_LINES)[:SHOWN_LINES], 1):
        kind, text = found.skipped.get(number, (None, ""))
        for _, item in [("", text)] if kind else items_of(line, found.numbering):
            cells = found.header if kind == "header" else [item] if kind else found.cut(item)[0]
            yield {"line": number, "cells": cells, "skipped": kind}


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


def look_up(request: Request, _: Work) -> Document:
    lexicon = lexicon_for(request)
    found = lexicon.look_up(request.pattern, regex=request.regex, anagram=request.anagram)
    return {"words": [(word, lexicon[word]) for word in found[:SHOWN_WORDS]], "count": len(found)}


def score(request: Request, _: Work) -> Document:
    return score_words(request.personal, request.score, request.words)._asdict()


def remove(request: Request, _: Work) -> Document:
    return remove_words(request.personal, request.words)._asdict()


def on_top(request: Request, _: Work) -> Document:
    put_on_top(request.personal)
    return personal_lists()


ACTIONS = {
    "lists": Action(upload, "data", megabytes=40),
    "lists/layout": Action(layout, "", megabytes=40),
    "lists/look-up": Action(look_up, "", "searches"),
    "personal-lists/score": Action(score, "personal score"),
    "personal-lists/on-top": Action(on_top, "personal"),
    "personal-lists/remove": Action(remove, "personal"),
}
