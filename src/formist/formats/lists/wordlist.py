"""Word lists, as people save them. docs/word-lists.md gives the rules."""

import re
from array import array
from collections.abc import Iterator, Mapping
from itertools import islice, pairwise
from math import inf
from typing import NamedTuple

from formist import limits
from formist.errors import InputError, counted, quoted, warn
from formist.formats.lists.list_line import ListLine, parse_line
from formist.letters import length_of
from formist.search.kernels.list_scan import Scanner
from formist.words import is_plain, is_word, normalise

MAX_HEADER_LINES = 4
HEAD_LINES = 50  # This many lines are read to tell a header from the words under it.
COLUMN_NAMES = {"WORD", "WORDS", "WORDLIST", "ENTRY", "ENTRIES", "ANSWER", "ANSWERS", "TERM"}

_FILLED_LINE = re.compile(r"\S.*\n")
_BLANK_LINES = re.compile(rb"\n*")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}").fullmatch
_HUNSPELL = re.compile(r"\s*+\d++[ \t]*+\n(?:.*\n){0,200}?[^\s/]+/\S")


class ListedWord(NamedTuple):
    """A word of a list. `ice cream;60` gives ICECREAM, the spelling `ice cream`, and 60."""

    word: str
    spelling: str
    score: float | None


class Scores(NamedTuple):
    """The words of a list, divided into those that it gives a score and those it does not."""

    unscored: list[str]  # a word may be here and have a score on another line
    scored: dict[str, float]


class WordList:
    """The text of one list. Reading it warns of whatever is skipped."""

    def __init__(
        self,
        text: str,
        name: str,
        *,
        fold_accents: bool = False,
        language: str | None = None,
        plain_words: bool = False,
    ) -> None:
        limits.require_few_lines(name, text, limits.LIST_WORDS)
        self._text = text if text.endswith("\n") else text + "\n"
        self._name, self._fold_accents, self._plain_words = name, fold_accents, plain_words
        self._language = language
        self._skipped: list[str] = []  # This describes the first word that was skipped.
        self._skipped_count = self._usable_count = 0
        self._doubts: dict[str, str] = {}  # This holds the first warning of each kind.
        self._scored = False
        if _HUNSPELL.match(text[:20_000]):
            raise InputError(
                f"{name}: this is a Hunspell dictionary, of stems and affix flags, not a word "
                "list; expand it first, with Hunspell's `unmunch FILE.dic FILE.aff`"
            )

    def words(self) -> Iterator[ListedWord]:
        """Every word with its spelling and score, in the list's order."""
        start, number = self._skip_header()
        for number, line in enumerate(self._text[start:].split("\n"), number):  # noqa: B020
            yield from self._words_on(line, number)
        self._report()

    entries = words  # Release 0.1 had it under this name.

    def scores(self, floors: Mapping[int, float]) -> Scores:
        """Read the list quickly, without spellings.

        `floors` maps each wanted word length to a minimum score. Words that score less may be
        left out, but need not be.
        """
        start, number = self._skip_header()
        data = self._text[start:].encode()
        scanner = self._scan(data, number, floors)
        if not scanner:
            scanner = self._scan(data, number, dict.fromkeys(floors, -inf))
        assert scanner
        self._report()
        return Scores(scanner.unscored, scanner.scored)

    def _scan(self, data: bytes, number: int, floors: Mapping[int, float]) -> Scanner | None:
        """Read simple lines with the compiled scanner, and the others with `parse_line`.

        Returns None if low scores are being skipped and the list may repeat a word. Skipping a
        word's last score would wrongly keep an earlier one, so the caller must scan again.
        """
        by_length = array("d", [floors.get(n, inf) for n in range(limits.WORD_LENGTH + 1)])
        scanner, passing_over = (
            Scanner(by_length, self._plain_words),
            max(floors.values(), default=0) > 0,
        )
        self._skipped_count = self._usable_count = start = scanned = 0
        while start < len(data):
            start = scanner.take(data, start)
            self._count_usable(scanner.lines - scanned)
            scanned, end = scanner.lines, data.find(b"\n", start) + 1 or start
            listed = list(self._words_on(data[start:end].decode(), number + scanned))
            if passing_over and (listed or not scanner.ascending):
                return None
            for word, _, score in listed:
                if length_of(word) in floors and score is None:
                    scanner.unscored.append(word)
                elif length_of(word) in floors and score is not None:
                    scanner.scored[word] = score
            start = _BLANK_LINES.match(data, end).end()  # type: ignore[union-attr]
            number += 1 + start - end
        return scanner

    def _parse(self, line: str, number: int) -> ListLine:
        try:
            if len(line) > limits.LINE_LENGTH:
                raise InputError(f"longer than the limit of {limits.LINE_LENGTH:,} characters")
            return parse_line(line)
        except InputError as error:
            raise InputError(f"{self._name}, line {number}: " + error.message) from None

    def _words_on(self, line: str, number: int) -> Iterator[ListedWord]:
        spellings, score, separator, written = self._parse(line, number)
        if self._scored and len(spellings) > 1 and separator != ",":
            raise InputError(f"{self._name}, line {number}: {quoted(spellings[1])} is not a score")
        if self._scored and len(spellings) > 1:
            self._doubt("fields", number, f"{quoted(spellings[1])} is read as a word, not a score")
        if _GROUPED(written):
            self._doubt("point", number, f"the score {written} is read as a decimal, not thousands")
        elif "." in written:
            self._doubts["point"] = ""  # A score such as 0.5 shows that points are decimal.
        for spelling in spellings:
            word = normalise(spelling, self._fold_accents, self._language)
            if not is_word(word) or len(word) > limits.WORD_LENGTH:
                self._skipped_count += 1
                self._skipped = self._skipped or [f"{quoted(spelling)} on line {number}"]
                continue
            self._count_usable(1)
            if not self._plain_words or is_plain(spelling):
                yield ListedWord(word, spelling, score)

    def _doubt(self, kind: str, number: int, message: str) -> None:
        self._doubts.setdefault(kind, f"{self._name}, line {number}: {message}")

    def _count_usable(self, count: int) -> None:
        self._usable_count += count
        if self._usable_count > limits.LIST_WORDS:
            raise InputError(f"{self._name}: more than the limit of {limits.LIST_WORDS:,} words")

    def _report(self) -> None:
        skipped = ""
        if self._skipped:
            skipped = (
                f"skipped {counted(self._skipped_count, 'entry', 'entries')} with digits, symbols "
                f"or over {limits.WORD_LENGTH} letters, the first being {self._skipped[0]}"
            )
        if not self._usable_count:
            raise InputError(f"{self._name}: the list has no words{skipped and '; '}{skipped}")
        if skipped:
            warn(f"{self._name}: {skipped}")
        for doubt in filter(None, self._doubts.values()):
            warn(doubt)

    def _head(self) -> Iterator["_HeadLine"]:
        number = end = 0
        for match in _FILLED_LINE.finditer(self._text):
            number, end = number + self._text.count("\n", end, match.end()), match.end()
            try:
                line = self._parse(match[0], number)
            except InputError:
                line = ListLine([match[0].strip()])  # if it is not a header, it is refused later
            if line.spellings:
                yield _HeadLine(line, number, match.end(), match[0].strip())

    def _skip_header(self) -> tuple[int, int]:
        """The offset and the line number at which the words start."""
        head = list(islice(self._head(), HEAD_LINES))
        size = _header_size(head)
        self._scored = any(each.line.score is not None for each in head[size:])
        for each in head[:size]:
            warn(f"{self._name}, line {each.number}: skipped the header {quoted(each.text)}")
        if size:
            return head[size - 1].end, head[size - 1].number + 1
        if _looks_like_title(head) and head[0].line.score is None:
            warn(
                f"{self._name}, line {head[0].number}: {quoted(head[0].text)} looks like a title, "
                "but is read as a word; put # before it to leave it out"
            )
        return 0, 1


class _HeadLine(NamedTuple):
    """One of a list's first lines, which may be a header. `end` is the offset just after it."""

    line: ListLine
    number: int
    end: int
    text: str


def _header_size(head: list[_HeadLine]) -> int:
    """How many lines without a score stand above the scored ones, as a title or column names."""
    marks = [each.line.separator if each.line.score is not None else "" for each in head]
    if len(marks) > 1 and marks[0] == " " and " " not in marks[1:] and any(marks[1:]):
        marks[0] = ""  # The first line is a title that ends in a number, such as a year.
    size = next((index for index, mark in enumerate(marks) if mark), 0)
    if size <= 1:
        return size
    unlike_words = all(not each.text.isalpha() for each in head[1:size])
    return size if size <= MAX_HEADER_LINES and (unlike_words or _looks_like_title(head)) else 0


def _looks_like_title(head: list[_HeadLine]) -> bool:
    if len(head) < 2:
        return False
    spaced = [" " in each.line.spellings[0] for each in head]
    set_apart = [below.number > above.number + 1 for above, below in pairwise(head)]
    first, second = (normalise(each.line.spellings[0]) for each in head[:2])
    return (
        (spaced[0] and not any(spaced[1:]))
        or (set_apart[0] and not any(set_apart[1:]))
        or (first in COLUMN_NAMES and first > second)
        or head[0].text.endswith(":")
    ) and is_word(first)
