"""How a list is laid out, and what a user may say about that."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from formist.base import limits
from formist.base.errors import InputError, quoted
from formist.base.messages import option
from formist.wordlists.reading import cells
from formist.wordlists.reading.vocabulary import CLUE, ROLES, SCORE, WORD, is_instruction

# Each line of pasted text has a word or a phrase, or several between commas; a word and its clue;
# or words with spaces between them.
READINGS = PHRASES, CLUES, SPACED = ("phrases", "clues", "spaces")


class Asked(NamedTuple):
    """What the user has said about a list's layout. The rules decide whatever is left open."""

    columns: tuple[str, ...] = ()
    header: bool | None = None
    reading: str | None = None
    pasted: bool = False  # It is the text of a box.
    correctable: bool = True  # `--columns` and `--header` would apply to it.
    in_table: bool = False  # A browser shows it as a table, whose controls correct it.

    def advice(self, flag: str, value: str = "") -> str:
        """The end of a message about a doubt: how to have the list read the other way."""
        if self.in_table:
            return "; if that is wrong, correct it under " + option("layout")
        if not self.correctable:
            return "; if that is wrong, give the list a header such as Word,Score or Word,Clue"
        mention = option(flag.removeprefix("no-"), f"--{flag} {value}".strip())
        return "; if that is wrong, give " + mention


class ListLayout(NamedTuple):
    """What was decided about a whole list. With no `columns`, every cell is a word."""

    columns: tuple[str, ...] = ()
    separator: str = ""
    number_first: bool = False  # The first column is a number, which any separator may follow.
    numbering: str = ""  # See `numbering_of`.
    header: tuple[str, ...] = ()
    skipped: Mapping[int, tuple[str, str]] = {}  # The kind and text of each line that is no row.
    doubts: Mapping[int, str] = {}  # What to say at a line about a choice that may be wrong.
    thousands: str = ""  # The mark that groups the digits of scores, if one does.
    decimals: str = ""  # The marks that are known to start a score's decimals.

    @property
    def title(self) -> str:
        texts = (text for _, (kind, text) in sorted(self.skipped.items()) if kind == "title")
        first = next((text for text in texts if not is_instruction(text.rstrip("!"))), "")
        title = " ".join(re.sub(r"(?i)^title\s*:", "", first.strip(cells.PADDING + '"*:')).split())
        return title if title.isprintable() and len(title) <= limits.CAPTION_LENGTH else ""

    @property
    def is_spaced(self) -> bool:
        return self.separator == cells.SPACE and not self.columns

    def with_marks_of(self, scores: str) -> "ListLayout":
        """`1,234` is a thousand beside `1,234,567`, and a decimal beside `7,5` or after `;`."""
        grouped = re.search(r"\d([.,])\d{3}[.,]\d", scores)
        marks = re.findall(r"(?:(?<!\d)0?|\d(?![.,]\d{3}(?!\d)))([.,])\d", scores)
        decimals = "".join(sorted({*marks, "," if self.separator == ";" else ""}))
        return self._replace(thousands=grouped[1] if grouped else "", decimals=decimals)

    def uncommented(self, text: str) -> str:
        """A row without its comment. A clue may have a # of its own, unless it follows a score."""
        if " #" not in text:
            return text
        before = re.split(r"(?<=\d) #| #(?!\d)" if CLUE in self.columns else " #", text)[0]
        in_clue = CLUE in self.columns and self.columns[:2] != (WORD, SCORE)
        return text if in_clue and cells.separator_of(before, True) else before.rstrip(" ")

    def cut(self, text: str) -> tuple[list[str], str]:
        """The cells of a row, and their separator: the list's, or else the row's own first one."""
        first, roles, separator = [], self.columns, self.separator
        if self.number_first and (found := cells.leading_number(text)) and found[2] != separator:
            first, text = [found[1]], found[3]
        elif self.number_first and text[:1].isalpha():
            first = [""]
        start, *others = cells.pieces_of(text, separator)
        roles = roles[len(first) :]
        if not others or separator == cells.SPACE:
            separator = cells.separator_of(text)
        # A word has no separator in it, so the first one ends it, and its clue may hold any.
        elif roles[:2] == (WORD, CLUE):
            separator = cells.separator_of(start.rstrip()).strip(" ") or separator
        clue = roles.index(CLUE) if CLUE in roles else None
        return first + cells.cells_of(text, separator, clue, len(roles)), separator


UNSAID = Asked()
STORED = ListLayout((WORD, SCORE, CLUE), ";", decimals=",.")  # that of a personal list


def checked_columns(columns: str | Iterable[str] | None) -> tuple[str, ...]:
    """The roles that text such as `skip,word,clue` gives, or a list of them."""
    if not columns:
        return ()
    given = columns if isinstance(columns, Iterable) and not isinstance(columns, str) else [columns]
    roles = tuple(role.strip().lower() for each in given for role in str(each).split(","))
    if wrong := [role for role in roles if role not in ROLES]:
        cause = f" gives each column one of {', '.join(ROLES)}, as in skip,word,clue, and not "
        raise InputError(option("columns") + cause + quoted(wrong[0]))
    if max(1, roles.count(CLUE), roles.count(SCORE)) > roles.count(WORD):
        raise InputError(option("columns") + " needs a word, with at most one clue and one score")
    return roles
