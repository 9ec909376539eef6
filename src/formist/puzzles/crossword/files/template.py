"""Writes a crossword's clues as a table, to fill in with a spreadsheet and give to `--clues`."""

import csv
import io

from formist.base.formulas import without_formulas
from formist.puzzles.crossword.document import Crossword
from formist.puzzles.crossword.files.cells import utf8
from formist.text.styled import flattened

HEADER = ("slot", "answer", "clue")


def listed_text(crossword: Crossword, name: str) -> str:
    """A slot's clue as the table has it: plain, and on one line."""
    return " ".join(flattened(crossword.clue_runs(name)).split())


def dump(crossword: Crossword) -> bytes:
    """Without the byte-order mark, Excel would not take the text for UTF-8."""
    writer = csv.writer(file := io.StringIO(), lineterminator="\n")
    writer.writerow(HEADER)
    for name in crossword.slots:
        label, answer = "/".join(crossword.linked(name)), crossword.whole_answer(name)
        writer.writerow([label, answer, listed_text(crossword, name)])
    return utf8("\ufeff" + without_formulas(file.getvalue()))
