"""How a sheet is to look."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from formist.base import limits
from formist.base.caching import cached_property
from formist.base.errors import InputError
from formist.base.files import FilePath
from formist.base.messages import contradiction, option
from formist.printing.paper import paper_size

if TYPE_CHECKING:
    from formist.printing.font import Font

LARGE_PRINT = 18  # In large print, no type has fewer points.
CONTACT_LINES = 10


@dataclass(frozen=True)
class SheetOptions:
    """Making one checks it. Each kind of sheet uses the options that apply to it."""

    paper: str = "a4"
    font: FilePath | None = None
    large_print: bool = False
    no_key: bool = False
    lower_case: bool = False
    svg_keys: bool = False  # A handout's SVG has the keys too, as its PDF does.
    language: str | None = None  # This is for a crossword's labels. Other puzzles have their own.
    manuscript: bool = False
    contact: str | Iterable[str] = ()  # An author's address, which is kept as a tuple of lines.

    def __post_init__(self) -> None:
        paper_size(self.paper)
        if self.manuscript and self.large_print:
            raise InputError(contradiction("manuscript", "large_print"))
        if self.manuscript and self.no_key:
            raise InputError(contradiction("manuscript", "no_key"))
        lines = tuple(_contact_lines(self.contact))
        object.__setattr__(self, "contact", lines)
        if lines and not self.manuscript:  # Solvers see every other sheet.
            raise InputError(option("contact") + " is printed only with " + option("manuscript"))
        if len(lines) > CONTACT_LINES:
            raise InputError(option("contact") + f" is past the limit of {CONTACT_LINES} lines")

    def check_manuscript(self, is_crossword_pdf: bool) -> None:
        """Refuse a manuscript in any other kind of file."""
        if self.manuscript and not is_crossword_pdf:
            advice = option("output", ": give -o with a name that ends in .pdf")
            raise InputError(option("manuscript") + " is a layout for a crossword's PDF" + advice)

    def check_printing(self, suffix: str, is_sheet: bool) -> None:
        """Refuse what a crossword's other files would ignore, so that none is sent by mistake."""
        advice = option("output", ": give -o with a name that ends in .pdf or .svg")
        if self.no_key and (suffix == ".html" or not is_sheet):
            cause = " is for a printed sheet, and this file always holds the answers"
            raise InputError(option("no_key") + cause + advice)
        if self.large_print and not is_sheet:
            raise InputError(option("large_print") + " is for a printed sheet" + advice)

    @cached_property
    def face(self) -> "Font":
        """The font, which is read only if something is drawn."""
        from formist.printing.font import load_font

        return load_font(self.font)

    def has_keys(self, suffix: str) -> bool:
        """A handout's SVG is one image to give out, so only a PDF has keys, unless `svg_keys`."""
        return (suffix == ".pdf" or self.svg_keys) and not self.no_key

    @property
    def least_size(self) -> float:
        return LARGE_PRINT if self.large_print else 0


def _contact_lines(contact: str | Iterable[str]) -> Iterator[str]:
    for text in contact if isinstance(contact, list | tuple | Iterator) else [contact]:
        limits.require_short_text(option("contact"), text, limits.CAPTION_LENGTH)
        yield from str(text).splitlines()
