"""A TrueType font: which letters it has, and how wide text is in it."""

import hashlib
import io
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from formist.errors import InputError, quoted
from formist.formats.files import FilePath, name_of, read_bytes
from formist.message import option

BUILT_IN = Path(__file__).with_name("fonts") / "DejaVuSans.ttf"
FONT_BYTES = 50_000_000
NAMED_LETTERS = 5  # A message names at most this many letters that a font lacks.

_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\ufeff"))


@dataclass(frozen=True)
class Font:
    name: str  # as messages show it
    family: str
    embeddable: Any  # reportlab's TTFont

    def width(self, text: str, size: float) -> float:
        """The width in points, with a guess for whatever the font lacks."""
        widths = self.embeddable.face.charWidths
        each = (widths[code] if (code := ord(x)) in widths else _guessed_width(x) for x in text)
        return float(sum(each)) * size / 1000

    def lacking(self, text: str) -> list[str]:
        """The characters of the text that the font cannot draw."""
        glyphs = self.embeddable.face.charToGlyph
        return [letter for letter in dict.fromkeys(text) if not glyphs.get(ord(letter))]

    def require(self, text: str) -> None:
        """Refuse letters that the font lacks, which reportlab would draw as boxes."""
        if lacking := self.lacking(text):
            named = ", ".join(f"{quoted(x)} (U+{ord(x):04X})" for x in lacking[:NAMED_LETTERS])
            more = len(lacking) - NAMED_LETTERS
            raise InputError(
                f"the font {self.name} lacks {named}{f' and {more:,} more' if more > 0 else ''}: "
                + option("font", "give another font with --font FILE, or ")
                + "draw an SVG"
            )


def _guessed_width(character: str) -> int:
    """A letter counts as one em, as CJK ones are. Its marks add little or nothing to that."""
    return {"Mn": 0, "Mc": 500}.get(unicodedata.category(character), 1000)


def load_font(path: FilePath | None = None) -> Font:
    """The font in a file, or the built-in one."""
    try:
        data = read_bytes(BUILT_IN if path is None else path, FONT_BYTES)
    except InputError as error:
        raise InputError("cannot read the font " + error.message) from None
    return _parse(data, "DejaVu Sans" if path is None else name_of(path))


@lru_cache(maxsize=4)
def _parse(data: bytes, name: str) -> Font:
    from reportlab.pdfbase.ttfonts import TTFont

    digest = hashlib.sha256(data).hexdigest()[:12]
    try:
        parsed: Any = TTFont(digest, io.BytesIO(data))
        if any(t["offset"] + t["length"] > len(data) for t in parsed.face.table.values()):
            raise EOFError
        parsed.face.makeSubset([ord(" ")])
    except Exception as error:  # a damaged file fails wherever the parser happens to be
        barred = "embedding" in str(error)
        cause = "its licence bars embedding it" if barred else "not a TrueType font, or damaged"
        raise InputError(
            f"{name}: {cause}" + option("font", "; --font takes a .ttf file")
        ) from None
    # reportlab keeps one font a face name for the whole process, and two files may share a name.
    parsed.face.name += f"-{digest}".encode()
    return Font(name, printable(parsed.face.familyName.decode(errors="replace")), parsed)


def printable(text: str) -> str:
    """Put a user's text on one line, and escape control characters and any that XML bars."""
    text = " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())
    return "".join(ascii(letter)[1:-1] if _shapeless(letter) else letter for letter in text)


def _shapeless(letter: str) -> bool:
    return unicodedata.category(letter) in ("Cc", "Cs") or letter in "\ufffe\uffff"
