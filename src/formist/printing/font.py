"""A TrueType font: which letters it has, and how wide text is in it."""

import hashlib
import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from formist.base.errors import InputError, listed, quoted
from formist.base.extras import has_extra
from formist.base.files import FilePath, name_of, read_bytes
from formist.base.messages import option
from formist.printing import shaping

BUILT_IN = Path(__file__).with_name("fonts") / "DejaVuSans.ttf"
DEVANAGARI = BUILT_IN.with_name("NotoSansDevanagari-Regular.ttf")
FONT_BYTES = 50_000_000
NAMED_LETTERS = 5  # A message names at most this many letters that a font lacks.

_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u034f\u200b\ufeff"))
_SHAPELESS = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Font:
    name: str  # as messages show it
    family: str
    embeddable: Any  # an EmbeddedFont
    data: bytes = field(repr=False, compare=False)

    def face_for(self, character: str) -> "Font":
        """The font that draws a character. The built-in one has a companion for Devanagari."""
        is_borrowed = "\u0900" <= character <= "\u097f" and self is load_font()
        return _built_in(DEVANAGARI, "Noto Sans Devanagari") if is_borrowed else self

    def shapes(self, text: str) -> bool:
        """Whether the text is set from `shaped`, and not character by character."""
        if text.isascii():
            return False
        is_borrowed = any(self.face_for(character) is not self for character in text)
        return (is_borrowed or shaping.gains_by_shaping(text)) and has_extra("shaping")

    def shaped(self, text: str) -> Iterator[tuple["Font", list[shaping.Glyph], bool]]:
        """From the left, each run's font and glyphs, and whether it runs leftward."""
        for run, leftward in shaping.visual_runs(text):
            face = self.face_for(run[0])
            yield face, shaping.glyphs(face.data, run, leftward), leftward

    def width(self, text: str, size: float) -> float:
        """The width in points, with a guess for whatever the font lacks."""
        if self.shapes(text) and not self.lacking(text):
            return size * _shaped_width(self, text)
        widths = self.embeddable.face.charWidths
        each = (widths[code] if (code := ord(x)) in widths else _guessed_width(x) for x in text)
        return float(sum(each)) * size / 1000

    def lacking(self, text: str) -> list[str]:
        """The characters of the text that the font cannot draw."""
        return [
            letter
            for letter in dict.fromkeys(text)
            if not self.face_for(letter).embeddable.face.charToGlyph.get(ord(letter))
            and letter not in shaping.DIRECTION_MARKS
        ]

    def require(self, text: str, where: str = "") -> None:
        """Refuse letters that the font lacks, which reportlab would draw as boxes."""
        if lacking := self.lacking(text):
            named = listed((f"{quoted(x)} (U+{ord(x):04X})" for x in lacking), NAMED_LETTERS)
            raise InputError(
                f"the font {self.name} lacks {named}{where}: "
                + option("font", "give another font with --font FILE, or ")
                + "draw an SVG"
            )


@lru_cache(maxsize=4096)
def _shaped_width(font: Font, text: str) -> float:
    return sum(glyph.advance for _, glyphs, _ in font.shaped(text) for glyph in glyphs)


def _guessed_width(character: str) -> int:
    """A letter counts as one em, as CJK ones are. Its marks add little or nothing to that."""
    return {"Mn": 0, "Mc": 500}.get(unicodedata.category(character), 1000)


def load_font(path: FilePath | None = None) -> Font:
    """The font in a file, or the built-in one."""
    if path is None:
        return _built_in(BUILT_IN, "DejaVu Sans")
    try:
        data = read_bytes(path, FONT_BYTES)
    except InputError as error:
        raise InputError("cannot read the font " + error.message) from None
    return _parse(data, name_of(path))


@cache
def _built_in(path: Path, name: str) -> Font:
    return _parse(path.read_bytes(), name)


def label_font(label: str, font: Font) -> Font:
    """The built-in font if it will do, because the user's font may have no Latin letters."""
    return font if load_font().lacking(label) else load_font()


@lru_cache(maxsize=4)
def _parse(data: bytes, name: str) -> Font:
    from formist.printing.embedding import EmbeddedFont

    digest = hashlib.sha256(data).hexdigest()[:12]
    try:
        parsed: Any = EmbeddedFont(digest, io.BytesIO(data))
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
    return Font(name, printable(parsed.face.familyName.decode(errors="replace")), parsed, data)


def printable(text: str) -> str:
    """Put a user's text on one line, and escape control characters and any that XML bars."""
    text = " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())
    return _SHAPELESS.sub(lambda found: ascii(found[0])[1:-1], text)
