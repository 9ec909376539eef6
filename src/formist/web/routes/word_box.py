"""The text of a box for words: reads it, and adds or removes one word while the rest stays."""

import re
from collections.abc import Iterable, Iterator
from contextlib import nullcontext, suppress
from itertools import islice

from msgspec import structs

from formist import InputError
from formist.base.errors import warn
from formist.base.messages import option
from formist.web.corrections import corrected_list
from formist.web.schema import Document, Request
from formist.web.work import unnoted
from formist.wordlists.listed import ListedWord
from formist.wordlists.reading.layout import PHRASES
from formist.wordlists.reading.vocabulary import CLUE, SKIP, WORD
from formist.wordlists.reading.wordlist import WordList

NAME = "the words"
TRIES = 20  # A word's spelling may also be in many clues, and each try reads the whole text.

Entries = dict[str, tuple[str, str]]  # Each word has its spelling and its clue.


class WordBox:
    """A request's `text`, read by its layout's fields and its language, or else by `reading`."""

    def __init__(self, request: Request, reading: str | None = None) -> None:
        self.text = re.sub("\r\n?", "\n", request.text or "")
        is_said = request.reading or request.columns
        self._request = request if is_said else structs.replace(request, reading=reading)

    def listed(self, text: str | None = None) -> WordList:
        return corrected_list(self.text if text is None else text, NAME, self._request, pasted=True)

    @property
    def title(self) -> str:
        return self.listed().layout.title

    def read(self, text: str | None = None) -> list[ListedWord]:
        """Each word once, in order, with any clue."""
        with unnoted() if self._request.tabled else nullcontext():
            return self.listed(text).distinct(clues=self._request.reading != PHRASES)

    def clues(self) -> dict[str, str]:
        """Each word as it was typed, with its clue. That is empty if it has none."""
        return {entry.spelling: entry.clue for entry in self.read()}

    def words(self) -> set[str]:
        """The words in their normal spelling."""
        return set(self._entries(self.text) or ())

    def with_word(self, word: str, spelling: str, clue: str) -> Document:
        """The new `text`, with a `layout` if it had to be written anew."""
        text, entries = self.text.rstrip(), self._entries(self.text) or {}
        rows = [f"{spelling}{mark}{clue}" for mark in (": ", "\t", ",")] if clue else [spelling]
        rows = [*self._rows_like_the_last(spelling, clue), *rows]
        texts = (text + gap * bool(text) + row for gap in ("\n", ", ", " ") for row in rows)
        return self._first_that_reads(texts, entries | {word: (spelling, clue)})

    def without_word(self, word: str, spelling: str) -> Document:
        wanted = self._entries(self.text) or {}
        if wanted.pop(word, None) is None:
            return {"text": self.text}
        return self._first_that_reads(self._cuts(spelling), wanted)

    def _rows_like_the_last(self, spelling: str, clue: str) -> Iterator[str]:
        """A row of the box's own table, with the next number if its first column counts."""
        found = self.listed().layout
        if not found.columns[1:] or found.separator not in ("\t", ",", ";", "|"):
            return
        cells = [""] * len(found.columns)
        for role, cell in (WORD, spelling), (CLUE, clue):
            if role in found.columns:
                cells[found.columns.index(role)] = cell
        last = re.match(r"\d{1,6}\b", self.text.rstrip().rpartition("\n")[2])
        if last and found.columns[0] == SKIP:
            cells[0] = str(int(last[0]) + 1)
        yield found.separator.join(cells).rstrip(found.separator)

    def _cuts(self, spelling: str) -> Iterator[str]:
        """The text without a line that has the spelling, or without the spelling alone."""
        text, word = self.text, r"\s+".join(map(re.escape, spelling.split()))
        for found in islice(re.finditer(rf"(?i)(?<!\w){word}(?!\w)", text), TRIES):
            before, after = text[: found.start()], text[found.end() :]
            yield (before[: before.rfind("\n") + 1] + after.partition("\n")[2]).rstrip("\n")
            before = re.sub(r"[0-9]{1,4}[.)] {0,4}\Z", "", before)
            rest = after.lstrip(" ,;\t")
            yield before + rest if rest[:1] not in ("", "\n") else before.rstrip(" ,;\t") + rest

    def _first_that_reads(self, texts: Iterable[str], wanted: Entries) -> Document:
        """If no small change gives these entries, they are written as a table that always does."""
        clues = {word: clue for word, (_, clue) in wanted.items()}
        for text in texts:
            found = self._entries(text)
            if found is not None and {word: x[1] for word, x in found.items()} == clues:
                return {"text": text}
        warn(option("words") + " was written anew, with a word on each line, to take this change")
        rows = (_tabbed(spelling, clue) for spelling, clue in wanted.values())
        title = self.title
        layout = {
            "columns": [WORD, CLUE] if any(clues.values()) else [WORD],
            "header": False,
            "lines": {title: "title"} if title else {},
        }
        return {"text": "\n".join(filter(None, [title, *rows])), "layout": layout}

    def _entries(self, text: str) -> Entries | None:
        with suppress(InputError), unnoted():
            return {entry.word: (entry.spelling, entry.clue) for entry in self.read(text)}
        return None


def _tabbed(spelling: str, clue: str) -> str:
    """The tab is there even without a clue, so that no space is taken for the end of the word."""
    return spelling + "\t" + ('"' + clue.replace('"', '""') + '"' if '"' in clue else clue)


def brief_in(request: Request) -> Document:
    """The arguments that `hide` and `crisscross` share."""
    box = WordBox(request)
    pasted = box.clues()
    return {
        "words": [*pasted, *request.words],
        "clues": {word: clue for word, clue in pasted.items() if clue} | request.clues,
        "secret": request.secret,
        "size": request.size,
        "title": request.title or box.title,
        "seed": request.seed,
        "ban": request.ban,
        "fold_accents": request.fold_accents,
        "language": request.language,
    }
