"""A crossword's clues as its constructor types them, each after its slot's name or its answer."""

import os
import re
from collections.abc import Container, Mapping
from dataclasses import replace
from typing import NamedTuple

from formist.base import limits
from formist.base.errors import InputError, listed, quoted, warn
from formist.base.files import FilePath, name_of, read_bytes
from formist.base.formulas import with_formulas
from formist.base.messages import option
from formist.puzzles.crossword.document import Crossword
from formist.puzzles.crossword.files.clues import (
    LINK_LABEL,
    is_free,
    is_pointer,
    label_parts,
    linked_slots,
)
from formist.puzzles.crossword.files.template import HEADER, listed_text
from formist.text.words import PLAIN, Orthography, is_word, normalise
from formist.wordlists.given import GivenWords
from formist.wordlists.listed import ListedWord
from formist.wordlists.reading.cells import cells_of, is_number, quoted_row, with_whole_rows
from formist.wordlists.reading.layout import CLUES, UNSAID, Asked
from formist.wordlists.reading.vocabulary import CLUE, WORD, role_named
from formist.wordlists.reading.wordlist import WordList
from formist.wordlists.sources import list_text

MAX_LINES = 100_000
SLOT_HEADINGS = ("slot", "number", "no", "#", "direction")

_AFTER_KEY = r"(?:\s*+[,;:=.)：—]|\s++[-–]++(?=\s)|\s|$)"
_SLOT = re.compile(rf'\s*+"?([0-9]{{1,4}})[ -]?(across|down|a|d)"?({_AFTER_KEY})', re.I).match
_NUMBER = re.compile(rf"\s*+([0-9]{{1,4}})({_AFTER_KEY})").match
_LETTER_JOINED = re.compile(r"\s*+[0-9]{1,4}-?(?:[AaDd]|(?i:across|down))\b").match
_LEADING = re.compile(r"([^\s,;:]++)(?: ?[,;:]| [-–—] | ) *+(.+)").fullmatch
_LINKED = re.compile(rf'\s*+"?({LINK_LABEL})"?({_AFTER_KEY})', re.I).match
_COMMA = re.compile(r"\s*+[0-9]++(?:[ -]?[A-Za-z]++)?,").match
_HEADING = re.compile(r"[\s#*<]*+(across|down)[\s:*>,;]*+", re.I).fullmatch


class _Link(NamedTuple):
    """A line that starts with several numbers. `17,20 questions` may only look like one."""

    parts: list[str]
    clue: str
    is_certain: bool


class GivenClues(NamedTuple):
    by_slot: dict[str, str]
    by_answer: dict[str, ListedWord]
    answers: Mapping[str, str] = {}  # These are in a column beside the slots.
    orthography: Orthography = PLAIN
    links: Mapping[str, _Link] = {}

    def linked(self, crossword: Crossword) -> Crossword:
        """The crossword with the links that these clues make, as `1,2 Feline summit` does."""
        return replace(crossword, links={**crossword.links, **self._links(crossword)})

    def _links(self, crossword: Crossword) -> dict[str, tuple[str, ...]]:
        clues, links = {**crossword.clues, **self.by_slot}, {}
        for name, link in self.links.items():
            rest = linked_slots(crossword, link.parts, clues) if name in crossword.slots else ()
            if rest and (link.is_certain or all(is_free(clues.get(x, "")) for x in rest)):
                links[name] = rest
        return links

    def for_fill(
        self, filled: Crossword, earlier: Crossword, spare: Container[str] = ()
    ) -> dict[str, str]:
        """The given clue of each slot that has one. A slot's own clue wins over its answer's.

        The `spare` words have clues from elsewhere, and need not be in the grid.
        """
        links, by_answer = self._links(earlier), self.by_answer
        if unmade := [x.parts for n, x in self.links.items() if x.is_certain and n not in links]:
            warn(f"these links name no slots, and are left out: {listed(map('/'.join, unmade))}")
        by_slot = self.by_slot | {name: self.links[name].clue for name in links}
        filled, earlier = (replace(x, links={**x.links, **links}) for x in (filled, earlier))
        answers = {name: filled.whole_answer(name) for name in filled.slots}
        own = {name: word for name, word in answers.items() if name not in filled.link_starts}
        given = {name: by_answer[word].clue for name, word in own.items() if word in by_answer}
        for name, (stated, clue) in self._replace(by_slot=by_slot)._stated(answers).items():
            meant = stated.upper(), normalise(stated, self.orthography)
            if not stated or {answers[name], earlier.whole_answer(name)}.intersection(meant):
                # A clue that comes back from our table as it went keeps its formatting.
                is_same = clue == listed_text(earlier, name)
                given[name] = earlier.clues.get(name, clue) if is_same else clue
            else:
                cause = f"it is for {quoted(stated)}, but {name} is {answers[name]}"
                warn(f"the clue for {name} is left out: {cause}")
        given = {name: clue for name, clue in given.items() if clue}
        unused = [word for word in by_answer if word not in answers.values() and word not in spare]
        if strays := [*(name for name in by_slot if name not in answers), *unused]:
            warn(f"these clues match no slot or answer, and are left out: {listed(strays)}")
        if fresh := [x for x in by_slot if x in answers and answers[x] != earlier.whole_answer(x)]:
            named = listed(f"{name} {answers[name]}" for name in fresh)
            warn(f"the search chose these answers, so check that their clues suit them: {named}")
        clued = {*given, *filter(filled.clues.get, answers), *filled.link_starts}
        if bare := [
            name for name, word in answers.items() if name not in clued and word not in spare
        ]:
            warn(f"these slots have no clue: {listed(bare)}")
        return given

    def _stated(self, answers: Mapping[str, str]) -> dict[str, tuple[str, str]]:
        """The answer that each slot's clue was written for, if that is known, and the clue.

        The capitals of `NASA employee` are an answer only where most clues start with their own.
        """
        clues = {name: clue for name, clue in self.by_slot.items() if name in answers}
        led = {name: found for name, clue in clues.items() if (found := _LEADING(clue))}
        led = {name: found for name, found in led.items() if name not in self.answers}
        own = [name for name in led if led[name][1] == answers[name]]
        stated = {name: (self.answers.get(name, ""), clue) for name, clue in clues.items()}
        for name in led if 2 * len(own) >= len(clues) else own:
            if led[name][1].isupper() or name in own:
                stated[name] = led[name][1], led[name][2]
        return stated


def given_clues(source: FilePath | Mapping[str, str], words: GivenWords) -> GivenClues:
    if isinstance(source, str | os.PathLike):
        name, asked = name_of(source), words.options.asked
        text = list_text(read_bytes(source, limits.PUZZLE_BYTES), name, words.options.encoding)
        asked = asked if CLUE in asked.columns else UNSAID  # Otherwise it is about a word list.
        return read_slot_clues(text, name, words.orthography, asked)
    if not isinstance(source, Mapping) or not all(
        isinstance(text, str) for pair in source.items() for text in pair
    ):
        raise InputError(option("clues") + " is a file, or maps slots or answers to clues")
    links: dict[str, _Link] = {}
    given = GivenClues({}, {}, links=links)
    for key, clue in source.items():
        if parts := _slot_keys(key):
            given.by_slot[parts[0]] = clue
            links |= {parts[0]: _Link(parts, clue, True)} if parts[1:] else {}
        else:
            given.by_answer[words.word(key)] = ListedWord(words.word(key), key, None, clue)
    return given


def _slot_key(text: str) -> str | None:
    """The name `17A`, if the text is a way to write it."""
    found = _SLOT(text)
    return f"{int(found[1])}{found[2][0].upper()}" if found and found.end() == len(text) else None


def _slot_keys(text: str, way: str = "") -> list[str]:
    """One slot, or linked ones. The first takes its direction from `way`, or else from the rest."""
    if slot := _slot_key(text):
        return [slot]
    first, *rest = label_parts(text)
    way = way or next((part[-1] for part in rest if not part.isdecimal()), "")
    first += way * first.isdecimal()
    return [first, *rest] if rest and not first.isdecimal() else []


class _Table(NamedTuple):
    """Where a header puts the slot, which may take two columns, the clue and any answer."""

    separator: str
    slot: list[int]
    clue: int
    answer: int | None
    width: int

    def row(self, line: str) -> tuple[list[str], str, str, list[str]]:
        """The slots, the answer, the clue and the other cells."""
        cells = dict(enumerate(cells_of(line, self.separator, self.clue, self.width)))
        slots = _slot_keys("".join(cells.pop(at, "") for at in self.slot))
        answer = "" if self.answer is None else cells.pop(self.answer, "")
        return slots, answer, cells.pop(self.clue, ""), [x for x in cells.values() if x]


def _table_under(line: str) -> _Table | None:
    for separator in "\t,;":
        names = cells_of(line, separator)
        keys = [name.strip(".").casefold().removesuffix("s") for name in names]
        slot = [keys.index(heading) for heading in SLOT_HEADINGS if heading in keys]
        roles = [*map(role_named, names)]
        if slot and CLUE in roles:
            answer = roles.index(WORD) if WORD in roles else None
            return _Table(separator, slot, roles.index(CLUE), answer, len(names))
    return None


def read_slot_clues(
    text: str, name: str, orthography: Orthography = PLAIN, asked: Asked = UNSAID
) -> GivenClues:
    """Read lines such as `17A Pet`, or `17. Pet` under the heading `Across`.

    The lines that name no slot, such as `cat: Pet`, are read as any list with clues is.
    """
    limits.require_few_lines(name, text, MAX_LINES)
    lines, way, table = with_whole_rows(text).split("\n"), "", None
    by_slot, answers, links = dict[str, str](), dict[str, str](), dict[str, _Link]()
    for at, line in enumerate(lines):
        where, slot = f"{name}, line {at + 1}", None
        if not table and not by_slot and (table := _table_under(line)):
            if tuple(cells_of(line, table.separator)) == HEADER:  # The table is one of ours.
                lines[at:] = map(with_formulas, lines[at:])
            else:
                warn(f"{where}: skipped the header {quoted(line)}")
            lines[at] = ""
        elif heading := _HEADING(line):
            way, lines[at] = heading[1][0].upper(), ""
        elif table:
            parts, answer, clue, unused = table.row(line)
            slot = parts[0] if parts else None
            if slot and parts[1:]:
                links.setdefault(slot, _Link(parts, " ".join(clue.split()), True))
            answer, clue = (
                (answer, clue) if clue or line.count(table.separator) > 1 else ("", answer)
            )
            if slot and not all(map(is_number, unused)):
                warn(
                    f"{where}: {quoted(', '.join(unused))} is in a further column, and is not used"
                )
        elif (key := _LINKED(line)) and (parts := _slot_keys(key[1], way)):
            slot, (answer, clue) = parts[0], _answer_and_clue(line, key)
            # A comma may also part one number from a clue that starts with another.
            alone = _COMMA(line)
            links.setdefault(slot, _Link(parts, " ".join(clue.split()), not alone))
            if alone and slot not in by_slot:
                clue = _answer_and_clue(line, alone)[1]
        # Under a heading, `1 A pet` and `2 Down under` start with only a number.
        elif way and not _LETTER_JOINED(line) and (key := _NUMBER(line)):
            slot, (answer, clue) = f"{int(key[1])}{way}", _answer_and_clue(line, key)
        elif key := _SLOT(line):
            slot, (answer, clue) = f"{int(key[1])}{key[2][0].upper()}", _answer_and_clue(line, key)
        if slot:
            clue, lines[at] = " ".join(clue.split()), ""
            if clue and by_slot.setdefault(slot, clue) != clue:
                warn(f"{where}: skipped {quoted(line)}: {slot} has a clue above")
            elif answer:
                answers[slot] = answer
    # Where commas part the columns, only a clue such as `See 1` shows that there are links.
    has_columns = any(_COMMA(line) and not _LINKED(line) for line in text.split("\n"))
    if has_columns and not any(map(is_pointer, by_slot.values())):
        links = {name: link for name, link in links.items() if link.is_certain}
    rest = WordList(
        "\n".join(lines), name, asked._replace(reading=CLUES), orthography, may_be_empty=True
    )
    words = rest.distinct(clues=True)
    if not by_slot and not any(word.clue for word in words):
        raise InputError(f"{name}: it has no clues; write each as in '17A Pet' or 'cat: Pet'")
    return GivenClues(by_slot, {word.word: word for word in words}, answers, orthography, links)


def _answer_and_clue(line: str, key: re.Match[str]) -> tuple[str, str]:
    """What follows a slot's name. A column of one word, before the clue, is the answer.

    Many clues are quotations, so quotes stay unless a spreadsheet would have had to add them.
    """
    rest, separator, answer = line[key.end() :].strip(" "), key[0][-1], ""
    if separator not in "\t,;":
        return "", rest
    first, _, after = rest.partition(separator)
    # A clue such as `NASA, for one` has a space after its comma.
    apart = after.strip(separator + " ") and (separator == "\t" or after[0] != " ")
    if apart and is_word(normalise(first.strip('"'))) and (first.isupper() or " " not in first):
        answer, rest = first.strip('" '), after
    clue = separator.join(filter(None, quoted_row([rest], separator)[0]))
    needed = separator in clue or '"' in clue or '"' in key[0]
    is_quoted = rest.lstrip().startswith('"') and clue and needed
    return answer, clue if is_quoted else rest.strip(separator)
