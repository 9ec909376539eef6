"""A crossword's clues as every sheet sets them, and the check that they can be printed."""

from collections.abc import Iterator

from formist.base.errors import InputError, listed
from formist.printing.font import Font, printable
from formist.puzzles.crossword.document import CREDITS, Crossword
from formist.text.styled import Run, Runs

MAX_CREDIT = 500  # characters in the title, the author or the copyright
MAX_PROSE = 200_000  # in the clues and the notes together
NAMED_PLACES = 5


def hanging_clues(crossword: Crossword, way: str) -> Iterator[tuple[str, str, Runs]]:
    """Each slot, with the number that hangs beside its clue. Linked numbers start the text."""
    for name, label, runs in crossword.listed_clues(way):
        number, comma, rest = label.partition(", ")
        # A direction, or a number that starts the clue, would otherwise run into the words.
        gap = ": " if runs and (rest[-1:].isalpha() or runs[0].text[0].isdigit()) else " "
        yield name, number + comma.strip(), (Run(rest + gap), *runs) if rest else runs


def require_glyphs(crossword: Crossword, font: Font) -> None:
    """A PDF refuses a letter that its font lacks. This says where that letter is."""
    texts = {f"the {part}": getattr(crossword, part) for part in CREDITS}
    texts |= {f"the clue for {name}": crossword.clues.get(name, "") for name in crossword.slots}
    if faulty := {where: x for where, text in texts.items() if font.lacking(x := printable(text))}:
        font.require("".join(faulty.values()), " in " + listed(faulty, NAMED_PLACES))


def require_printable(crossword: Crossword) -> None:
    for field in ("title", "author", "copyright"):
        if len(printable(getattr(crossword, field))) > MAX_CREDIT:
            raise InputError(
                f"the {field} is too long to print: the limit is {MAX_CREDIT} characters"
            )
    if len(crossword.notes) + sum(map(len, crossword.clues.values())) > MAX_PROSE:
        raise InputError(
            f"the clues and notes are too long to print: the limit is {MAX_PROSE:,} characters"
        )
