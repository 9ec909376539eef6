"""What must hold of any text that is read as words or clues, for the tests and the fuzzer."""

import re

from formist.puzzles.crossword.files.slot_clues import read_slot_clues
from formist.wordlists.reading.cells import with_whole_rows
from support.reader_rules_grids import heard

FURNITURE = re.compile(
    r"(?m)^ *(?:\d+[.)]|[-*•] )?[^\S\n]*(?:#|```|sep=).*|across|down|^slot,answer,clue$"
)
QUOTED = re.compile(r"""(?<!\w)(?:'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*")""")


def named_lines(said):
    """The numbers in `line 3` and in `lines 4-6, 9`, outside what the warnings quote."""
    lists = re.findall(r"\blines? (\d[\d, -]*)", QUOTED.sub("", said))
    runs = re.findall(r"(\d+)(?:-(\d+))?", " ".join(lists))
    return {n for first, last in runs for n in range(int(first), int(last or first) + 1)}


def lost_words(text, kept, said):
    """Each (line number, word) that is not kept, though no warning names the word or its line."""
    named = named_lines(said)
    # A warning's own words, such as "clue" and "header", name nothing.
    accounted = " ".join([kept, *QUOTED.findall(said)]).casefold()
    return [
        (number, word)
        for number, line in enumerate(text.casefold().split("\n"), 1)
        if number not in named
        for word in re.findall("[a-z]{3,}", line)
        if word not in accounted
    ]


def clues_fault(text):
    """Each word of the text is in a clue or an answer, or is named, unless the text is refused."""
    given, said = heard(read_slot_clues, text, "input")
    if not all(message.startswith("input") for message in said.splitlines()):
        return "a message names no file"
    if given is None:
        return None
    answers = (f"{each.spelling} {each.clue}" for each in given.by_answer.values())
    kept = " ".join([*given.by_slot.values(), *given.answers.values(), *answers])
    lost = lost_words(FURNITURE.sub(" ", with_whole_rows(text).casefold()), kept, said)
    return f"it drops {lost[0][1]!r}" if lost else None
