"""Words that were pasted into a box, where nothing says whether they come with clues."""

import re
from collections.abc import Sequence

from formist import limits
from formist.errors import InputError, quoted, warn
from formist.formats.lists import columns
from formist.formats.lists.clues import CluedWord, read_clues
from formist.formats.lists.list_line import content_of, parse_line
from formist.formats.lists.typed import without_lead_in, without_markers
from formist.formats.lists.wordlist import HEAD_LINES, WordList
from formist.message import Message, option
from formist.words import typed_word

# Each line has a word or a phrase, or several between commas; a word and its clue; or words with
# spaces between them.
READINGS = PHRASES, CLUES, SPACES = ("phrases", "clues", "spaces")
SPACED_WORDS = 3  # Lines that all have this many words are taken for lists, and not for phrases.
LONGEST_PHRASE = 4  # A phrase of more words may be a list, and gets a warning.


def read_pasted(
    text: str,
    name: str,
    reading: str | None = None,
    fold_accents: bool = False,
    language: str | None = None,
) -> list[CluedWord]:
    """Each word once, in order. Without a `reading`, the likeliest is taken, and a doubt is told."""
    if reading not in (None, *READINGS):
        raise InputError(option("reading") + f" is one of {', '.join(READINGS)}")
    limits.require_few_lines(name, text, limits.LIST_WORDS)
    text = re.sub("\r\n?", "\n", text)
    if not (lines := [line for line in text.split("\n") if content_of(line).strip(" ,;\t")]):
        return []
    reading = reading or _likely_reading(lines[:HEAD_LINES], name)
    if reading == CLUES:
        return read_clues(text, name, fold_accents, language)
    if reading == SPACES:
        pieces = re.findall(r"[^\s,;]+", "\n".join(map(content_of, lines)))
        text = "\n".join(without_markers(without_lead_in(pieces)))
        for piece in text.split():
            typed_word(piece, fold_accents, language)
        text = text.replace("\n", ",") + ","  # One line has no title, and no column of clues.
    # People mix their separators when they type, which a list's file would not.
    text = re.sub(r'(?m)^[^\d"\n]*$', lambda line: re.sub("[;\t]", ",", line[0]), text)
    listed = WordList(text, name, fold_accents=fold_accents, language=language, to_hide=True)
    found: dict[str, CluedWord] = {}
    for word, spelling, _ in listed.words():
        found.setdefault(word, CluedWord(word, spelling, ""))
    return list(found.values())


def _likely_reading(lines: Sequence[str], name: str) -> str:
    parse = columns.line_parser(lines) or parse_line
    parsed = [columns.parsed_or_whole(parse, line) for line in lines]
    if any(line.clue for line in parsed) and all(len(line.spellings) <= 2 for line in parsed):
        return CLUES
    pairs = [line for line in parsed if len(line.spellings) == 2 and not line.lead_in]
    if len(pairs) == len(parsed) > 1:
        word, clue = pairs[0].spellings
        warn(f"{name}: {quoted(clue)} is read as the clue for {quoted(word)}" + _or_else())
        return CLUES
    spellings = [spelling for line in parsed for spelling in line.spellings]
    sizes = [len(re.findall(r"(?<!\S)[^\W\d_]", spelling)) for spelling in spellings]
    undivided = all(len(line.spellings) <= 1 and line.score is None for line in parsed)
    # The last line of a paragraph may be short, and nobody makes a puzzle of one phrase.
    if undivided and sizes and (min(sizes[:-1]) >= SPACED_WORDS if sizes[1:] else sizes[0] > 1):
        warn(f"{name}: each space is read as the end of a word" + _or_else())
        return SPACES
    if sizes and max(sizes) > LONGEST_PHRASE:
        longest = spellings[sizes.index(max(sizes))]
        warn(f"{name}: {quoted(longest)} is read as one phrase" + _or_else())
    return PHRASES


def _or_else() -> Message:
    return "; if that is wrong, set " + option("reading")
