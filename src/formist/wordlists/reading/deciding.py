"""Decides a list's layout, once, by the rules in docs/reference/word-lists.md."""

import re
from collections import Counter
from itertools import islice, takewhile
from typing import NamedTuple

from formist.base.errors import quoted
from formist.wordlists.reading import cells as cut
from formist.wordlists.reading import vocabulary as known
from formist.wordlists.reading.cells import LETTER, PADDING, PAIR_MARKS, PROSE, SPACE, SPACES
from formist.wordlists.reading.layout import CLUES, PHRASES, SPACED, UNSAID, Asked, ListLayout
from formist.wordlists.reading.roles import Roles, most
from formist.wordlists.reading.vocabulary import CLUE, SCORE, SKIP, WORD, role_named

HEAD_LINES, HEAD_WIDTH = 300, 2_000  # The rules see this many lines, and characters of each.
TITLE_LINES = 3  # Up to this many rows above a header are a title, and more are words.
PHRASE_WORDS = 4  # More words than this may be a list, or a word and its clue.

_WHOLE = r"(?<![\d.])\d++"
_PLAIN = r"(?:# .*\n)*+(?:(?:(?!\d++\.)[\w'&.-]++\n){9,}+|((?!\d++\W)\w[\w'&. -]*+;\d++\n){9,}+)"
# Programs put no space after a separator, as people do in a sentence.
_TABLE_SIGNS = {
    "\t": r"(?<![:=–—-])\t",
    "|": r"\|",
    ";": r";\S",
    SPACES: r"[^\s,;:=–—-] {3,}+[^,;:=–—-]",
    ",": r",[^\s\d]|\D,\d",
}


class _Line(NamedTuple):
    number: int
    marker: str
    text: str


def decide(text: str, asked: Asked) -> ListLayout:
    """A list that starts with only words, or only words with whole scores, needs no rules."""
    plain = re.fullmatch(_PLAIN, text[: text.rfind("\n", 0, HEAD_WIDTH) + 1])
    last = text[-HEAD_WIDTH:].rstrip().rpartition("\n")[2]
    named = plain and not plain[1] and role_named(plain[0].partition("\n")[0])
    if plain and asked[:3] == UNSAID[:3] and not named and not known.is_total(last):
        return ListLayout((WORD, SCORE), ";", decimals=",") if plain[1] else ListLayout()
    return _Decision(text, asked).layout


class _Decision:
    """Each step sets aside some lines that are no rows, or fills in a part of the layout."""

    def __init__(self, text: str, asked: Asked) -> None:
        raw, number, start = {}, 1, 0
        for found in islice(re.finditer(r"(?m)^(?!# [^ ])[^\S\n]*+\S.*", text), HEAD_LINES):
            number, start = number + text.count("\n", start, found.start()), found.start()
            raw[number] = found[0][:HEAD_WIDTH]
        self._asked, self._lines = asked, list[_Line]()
        self._skipped, self._doubts = dict[int, tuple[str, str]](), dict[int, str]()
        numbering = cut.numbering_of([*raw.values()])
        for number, line in raw.items():
            # The # of `#,Word,Clue`, `Word | # | Clue` and `#RANK  WORD` starts no comment.
            if "#" in line and known.names_columns(_own_cells(line.strip("| "))):
                self._lines.append(_Line(number, "", line.strip("| ")))
                continue
            for marker, item in cut.items_of(line, numbering):
                self._lines.append(_Line(number, marker, re.sub(r" #(?!\d).*", "", item)))
        self.layout = ListLayout(numbering=numbering, skipped=self._skipped, doubts=self._doubts)
        self._skip_captions()
        self._choose_separator()
        self._skip_header()
        self._skip_unnumbered()
        self._skip_title()
        self._skip_totals(text)
        self._choose_columns()

    def _skip(self, lines: list[_Line], kind: str) -> None:
        self._skipped |= {line.number: (kind, line.text.strip()) for line in lines}
        self._lines = [line for line in self._lines if line.number not in self._skipped]

    def _skip_captions(self) -> None:
        """A worksheet's name, date and `Week 5`, unless such numbers are the list's scores."""
        lines = self._lines
        scored = lines[2:] and most(cut.separator_of(line.text) == SPACE for line in lines[1:])
        for line in (line for line in lines[:-1] if not line.marker):
            if known.is_form_field(text := line.text.strip(PADDING + '"')):
                self._skip([line], "line")
            elif known.is_title(text) and not (scored and cut.separator_of(text) == SPACE):
                self._skip([line], "title" if line is self._lines[0] else "heading")

    def _choose_separator(self) -> None:
        """A table's, if half the lines have one, or else the one that most often comes first."""
        lines, roles = self._lines, self._asked.columns
        numbers = [cut.leading_number(line.text) for line in lines]
        found = [x for x in numbers if x]
        # With only a space after them, a few numbers may be parts of names, as in `7 dwarfs`.
        sure = any(x[2] for x in found) or [x[1] for x in found[:2]] == ["1", "2"]
        needed = max(1, (len(lines) - TITLE_LINES) / 2) if sure else max(2, len(lines) - 1)
        counted = len(found) >= needed and roles[:1] != (WORD,)
        texts = [x[3] if x and counted else line.text for x, line in zip(numbers, lines)]
        gaps = most(cut.separator_of(text, gaps=True) == SPACES for text in texts)
        votes = Counter(cut.separator_of(text, gaps) for text in texts)
        separator = max(votes, key=lambda x: (bool(x), votes[x], x != SPACE), default="")
        regular = (x for x, sign in _TABLE_SIGNS.items() if most(re.search(sign, t) for t in texts))
        # If clues are wanted and there is no separator, the first space ends a long line's word.
        spaces = 1 if CLUE in roles else 3 if self._asked.reading == CLUES else HEAD_WIDTH
        long = 2 * votes[""] > len(texts) and most(text.count(" ") >= spaces for text in texts)
        if table := next(regular, ""):
            separator = table
        elif (long or most(map(cut.sentence_start, texts))) and (CLUE in roles or not roles):
            separator = PROSE
        after_number = (x[2] for x in numbers if counted and x and x[2] in (",", ";", "\t"))
        separator = separator or next(after_number, "")
        self.layout = self.layout._replace(separator=separator, number_first=counted)

    def _table(self) -> tuple[list[list[str]], bool]:
        """The filled cells of each line, and whether most lines under the first have several."""
        rows = [_own_cells(line.text, self.layout.separator) for line in self._lines]
        rows = [[*filter(None, row)] or [""] for row in rows]
        return rows, most(row[1:] for row in rows[1:])

    def _skip_header(self) -> None:
        """The header is the row that names known columns, or that is unlike those under it."""
        lines, asked, (rows, wide) = self._lines, self._asked, self._table()
        if asked.header is False or not lines:
            return
        named = [n for n, x in enumerate(rows) if known.names_columns(x) and not lines[n].marker]
        at = next((n for n, row in enumerate(rows[: TITLE_LINES + 1]) if wide and row[1:]), 0)
        lone = rows[1:] and not rows[0][1:] and " " not in rows[0][0] and role_named(rows[0][0])
        # `English, French, German` is a list of words.
        typed = (not rows[1:] or (rows[at][2:] and ", " in lines[at].text)) and not asked.header
        if typed and not any(known.names_columns(rows[n], True) for n in named):
            return
        if named and named[0] <= TITLE_LINES and named[0] + 1 not in named:
            at = named[0]
        elif not asked.header and not lines[at].marker and _is_unlike(rows[at], rows[at + 1 :]):
            self._doubts[lines[at].number] = asked.advice("no-header")
        elif not asked.header:
            is_name = lone == WORD and (wide or asked.reading == CLUES)
            at = 0 if is_name or (lone and "_" in rows[0][0]) else -1
        again = [n for n in named if at < n < len(rows) - 1 and known.names_columns(rows[n], True)]
        self._skip([lines[n] for n in again], "header")
        if at >= 0:
            self._skip(lines[:at], "title")
            self._skip([lines[at]], "header")
            header = _own_cells(lines[at].text, self.layout.separator)
            self.layout = self.layout._replace(header=tuple(header))

    def _skip_unnumbered(self) -> None:
        """Among numbered lines, one with no number is a title or a heading."""
        lines = self._lines
        numbers = {line: found[1] for line in lines if (found := cut.leading_number(line.text))}
        counts = [*numbers.values()][:2] == ["1", "2"]
        counted = [line.number for line in lines if line.marker or (counts and line in numbers)]
        if len(counted) < 2 or 2 * (len(counted) + TITLE_LINES) < len(lines):
            return
        for line in (line for line in lines if line.number not in counted):
            if known.lead_in(line.text) and known.is_list(line.text.partition(":")[2]):
                continue
            prose = known.is_instruction(line.text) or known.opens_sentence(line.text)
            added = line.number > counted[-1] and not prose
            if line.number < counted[0] or not (added or line.text[:1].islower()):
                self._skip([line], "title" if line.number < counted[0] else "heading")

    def _skip_title(self) -> None:
        """Above a table, a line of one cell is a title, unless it is like the words under it."""
        (rows, wide), lines, asked = self._table(), self._lines, self._asked
        if self.layout.header or len(lines) < 2 or lines[0].marker or known.lead_in(lines[0].text):
            return
        if self.layout.separator not in (SPACE, SPACES) and lines[0].text[:1].isupper():
            rows[0] = [""] if cut.separator_of(lines[0].text) == SPACE else rows[0]  # `Mine 2024`
        size = len([*takewhile(lambda row: not row[1:], rows if wide else rows[:1])])
        words = [next((x for x in row if not cut.is_number(x)), "") for row in rows[size:]]
        scores = sum(any(map(cut.is_number, row)) for row in rows[size:]) * wide
        scored = 2 * scores > len(words) + (self.layout.separator == SPACE) and asked.header is None
        gaps = [b.number > a.number + 1 for a, b in zip(lines[size - 1 :], lines[size:])]
        for line in lines[:size] if size <= TITLE_LINES + 1 and words else ():
            text = line.text.strip(PADDING + '"')
            bare = wide and line.text.replace('""', "").strip(" ") == line.text.strip(PADDING)
            signs = [
                gaps[0] and not any(gaps[1:]),
                " " in text and (known.announces_words(text) or " " not in "".join(words)),
                bare and not any(word[:1].isupper() for word in words),
            ]
            is_name = role_named(text) == WORD and (bare or not wide)
            unlike = is_name and (text.istitle() or text.lower() > words[0].lower())
            unlike = unlike or (not text.islower() and any(signs))
            if wide and (unlike or (bare and scored and (size == 1 or not text.islower()))):
                self._skip([line], "title")
            elif unlike and asked.header is None and not cut.separator_of(text):
                cause = f"{quoted(text)} looks like a title, but is read as a word"
                self._doubts[line.number] = cause + asked.advice("header")

    def _skip_totals(self, text: str) -> None:
        """A last row `Total,307.5` is no word if its size, or its capital, sets it apart."""
        tail = enumerate(text[-HEAD_WIDTH:].split("\n")[:0:-1])
        filled = ((back, row) for back, row in tail if not cut.is_blank(row))
        above = [line.text for line in self._lines if not known.is_total(line.text)]
        for back, row in takewhile(lambda each: known.is_total(each[1]), filled):
            *scores, total = (float([0, *re.findall(_WHOLE, x)][-1]) for x in (*above, row))
            *capitals, capital = (re.sub(r"[\W\d]", "", x)[:1].isupper() for x in (*above, row))
            is_sum = total >= sum(scores) > max(scores, default=0)
            if is_sum or (capital and not (most(scores) and most(capitals))):
                self._skip([_Line(text.count("\n") + 1 - back, "", row)], "total")

    def _choose_columns(self) -> None:
        asked, layout, header = self._asked, self.layout, self.layout.header
        lines = [line for line in self._lines if not known.lead_in(line.text)]
        rows, columns = [self._cells(line.text) for line in lines], asked.columns
        if most(line.marker for line in lines):  # The column of `1.` and `2.` is already cut off.
            header = header[bool(header) and role_named(header[0] or "#") == SKIP :]
            columns = columns[columns[:1] == (SKIP,) and len(columns) > len(rows[0]) :]
        rests, paired = [row[-1] for row in rows if row[1:]], layout.separator in PAIR_MARKS
        # `Pets: cat, dog` has no clue, and a few numbers may be parts of names, as in `Apollo 11`.
        listing = paired and all(map(known.is_list, rests)) and asked.reading != CLUES
        listing |= layout.separator == SPACE and 2 * len(rests) <= len(rows)
        if not columns and asked.reading != SPACED and (header or not listing):
            roles = Roles(rows, header, paired or layout.separator == PROSE, asked.reading == CLUES)
            columns, (doubt, other) = roles.columns, roles.doubt
            typed = layout.separator in ",;" and most(re.search("[,;] ", x.text) for x in lines)
            if doubt and asked.reading != PHRASES and (columns or asked.pasted or not typed):
                self._doubts[lines[0].number] = doubt + asked.advice("columns", other)
            # A clue takes the rest of its line, unless every row has a further column.
            ragged = (typed or len({*map(len, rows)}) > 1) and layout.separator != "\t"
            ragged |= columns[:2] == (WORD, SCORE)
            while ragged and CLUE in columns and columns[-1] == SKIP and not header:
                columns = columns[:-1]
            if asked.reading == PHRASES and SCORE not in columns:
                columns = tuple(WORD if x == CLUE else x for x in columns if layout.number_first)
        undivided = columns[:2] == (WORD, WORD) and not layout.separator
        if asked.reading == SPACED or undivided or (not columns and self._is_spaced(lines, rows)):
            self.layout = layout._replace(separator=SPACE, number_first=False)
        elif columns:
            scores = " ".join(x for row in rows for role, x in zip(columns, row) if role == SCORE)
            self.layout = layout.with_marks_of(scores)._replace(columns=columns)
        else:
            gaps = SPACES if layout.separator == SPACES else ""
            self.layout = layout._replace(separator=gaps, number_first=False)

    def _cells(self, text: str) -> list[str]:
        """A row's cells. If some of its commas have no space after them, the others are prose."""
        layout, mark = self.layout, re.escape(self.layout.separator)
        if mark in (",", ";") and re.search(rf"{mark}[^\s\d,;]", text) and f'{mark}"' not in text:
            text = re.sub(rf"{mark} (?=\D)", " ", text)
        if cut.separator_of(text) in PAIR_MARKS and "\t" not in mark and not layout.header[2:]:
            layout = layout._replace(columns=(SKIP,) * layout.number_first + (WORD, CLUE))
        return [cut.unquoted(cell).rstrip(",") for cell in layout.cut(text)[0]]

    def _is_spaced(self, lines: list[_Line], rows: list[list[str]]) -> bool:
        """Whether spaces part the words. What may be more than a phrase raises a doubt."""
        asked, texts = self._asked, [cell for row in rows for cell in row]
        if asked.reading or not (sizes := [len(re.findall(rf"(?<!\S){LETTER}", x)) for x in texts]):
            return False
        # The last line of a paragraph may be short, and nobody makes a puzzle of one phrase.
        alone = not sizes[1:] and sizes[0] > (1 if asked.pasted else PHRASE_WORDS)
        spaced = alone or (asked.pasted and min(sizes[:-1], default=0) > 2)
        spaced = spaced and len(texts) == len(rows) and not lines[0].marker
        if spaced or (any if asked.pasted else most)(size > PHRASE_WORDS for size in sizes):
            phrase = f"{quoted(max(texts, key=len))} is read as one phrase"
            cause = "each space is read as the end of a word" if spaced else phrase
            advice = asked.advice("columns", WORD if spaced else "word,clue or word,word")
            self._doubts[lines[0].number] = cause + advice
        return spaced


def _own_cells(text: str, separator: str = "") -> list[str]:
    """The cells of a line that may be no row, and so may have another separator than the rows."""
    if separator in (SPACE, PROSE) or len(cut.pieces_of(text, separator)) == 1:
        separator = cut.separator_of(text, gaps=True) or PROSE * bool(cut.sentence_start(text))
    if not separator and known.names_columns(text.split(), True) and role_named(text) != WORD:
        return text.split()
    return [*map(cut.unquoted, cut.cells_of(text, separator))]


def _is_unlike(names: list[str], below: list[list[str]]) -> bool:
    """Whether a row of short names differs from all the rows under it in some column."""
    brief = not any(x.count(" ") > 2 or known.opens_sentence(x) or cut.is_number(x) for x in names)
    if not (brief and names[1:] and most(len(row) >= len(names) for row in below)):
        return False
    capitals = {name[0].isupper() for name in names}
    for at, name in enumerate(names):
        cells = [row[at] for row in below if row[at:]]
        signs = [
            role_named(name) in (WORD, CLUE, SCORE),
            cells[1:] and all(cell[:1].islower() for cell in cells),
            cells[2:] and " " not in name and all(cell.count(" ") > 1 for cell in cells),
        ]
        named = any(signs) if capitals == {True} else capitals == {False} and name in (WORD, CLUE)
        if named or (all(map(cut.is_number, cells)) and not re.search(r"\d|#N/A", name)):
            return True
    return False
