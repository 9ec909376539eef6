"""Writes pages as a PDF, with the letters that it uses embedded."""

import io
import threading
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import cast

from reportlab.pdfbase.pdfmetrics import getFont, registerFont
from reportlab.pdfgen.canvas import Canvas

from formist.base.direction import starts_from_the_right
from formist.base.effort import keep_time
from formist.base.errors import quoted
from formist.base.extras import require_extra
from formist.printing.drawing import THINNEST, Box, Circle, Page, Segment, Shape, Text
from formist.printing.embedding import EmbeddedFont
from formist.printing.font import Font, load_font
from formist.printing.formatted import pieces
from formist.printing.shaping import DIRECTION_MARKS, needs_shaping

# These are in font sizes.
SLANT = 0.2
BOLD_OUTLINE = 0.035
RULES = {"s": 0.28, "u": -0.13}  # the heights of the lines that strike out and underline

# reportlab shares its fonts across the process, so only one thread may write a PDF at a time.
_WRITING = threading.Lock()


def write_pdf(pages: Sequence[Page], title: str = "") -> bytes:
    texts = (shape for page in pages for shape in page.shapes if isinstance(shape, Text))
    fonts = _checked_fonts(dict.fromkeys((text.font, text.text) for text in texts))
    file = io.BytesIO()
    with _WRITING:
        canvas = _canvas(file, fonts or [load_font()], title)
        for page in pages:
            keep_time()
            canvas.setPageSize((page.width, page.height))
            canvas.setLineCap(1)
            for is_plain, shapes in groupby(page.shapes, _is_plain_text):
                if is_plain:
                    _write(canvas, cast(Iterable[Text], shapes), page.height)
                    continue
                for shape in shapes:
                    _draw(canvas, shape, page.height)
            canvas.showPage()
        canvas.save()
    return file.getvalue()


def _checked_fonts(texts: Iterable[tuple[Font, str]]) -> list[Font]:
    """The fonts that draw these texts. Text that would be drawn wrongly is refused."""
    by_font: dict[Font, list[str]] = {}
    for font, text in texts:
        by_font.setdefault(font, []).append(text)
    faces: dict[Font, None] = {}
    for font, own in by_font.items():
        font.require("".join(own))
        for text in own:
            used = dict.fromkeys(map(font.face_for, dict.fromkeys(text)))
            if needs_shaping(text) or used.keys() - {font}:
                require_extra("shaping", f"a PDF with text such as {quoted(text)}")
            faces |= {font: None} | used
    return list(faces)


def _canvas(file: io.BytesIO, fonts: Sequence[Font], title: str) -> Canvas:
    for font in fonts:
        registerFont(font.embeddable)
    # Without a first font of ours, the file names Helvetica and does not embed it.
    canvas = Canvas(file, invariant=True, initialFontName=fonts[0].embeddable.fontName)
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("Formist")
    return canvas


def _is_plain_text(shape: Shape) -> bool:
    return isinstance(shape, Text) and not shape.runs and not shape.font.shapes(shape.text)


def _write(canvas: Canvas, texts: Iterable[Text], top: float) -> None:
    """A grid has hundreds of texts, so they share one text object, and its font and colour."""
    pen, style = canvas.beginText(), None
    for text in texts:
        if style != (style := (text.font, text.size, text.colour)):
            pen.setFont(text.font.embeddable.fontName, text.size)
            pen.setFillColorRGB(*_rgb(text.colour))
        pen.setTextOrigin(text.left, top - text.y)
        pen.textOut(text.text.lstrip(DIRECTION_MARKS))
    canvas.drawText(pen)


def _write_shaped(canvas: Canvas, text: Text, top: float) -> None:
    x, y, size = text.left, top - text.y, text.size
    canvas.setFillColorRGB(*_rgb(text.colour))
    for font, glyphs, leftward in text.font.shaped(text.text):
        # reportlab keeps the first font of each name, which may be from an earlier reading.
        embedded = cast(EmbeddedFont, getFont(font.embeddable.fontName))
        pen = canvas.beginText()
        pen.setFont(embedded.fontName, size)
        for (right, up), level in groupby(glyphs, lambda glyph: (glyph.right, glyph.up)):
            some = list(level)
            pen.setTextOrigin(x + right * size, y + up * size)
            pen.textOut("".join(map(embedded.character_for, some)))
            x += size * sum(glyph.advance for glyph in some)
        # Without this, a reader may take a glyph that has no text of its own for a space.
        actual = "" if leftward else "".join(glyph.text for glyph in glyphs)
        if actual:
            canvas.addLiteral(f"/Span <</ActualText <feff{actual.encode('utf-16-be').hex()}>>> BDC")
        canvas.drawText(pen)
        if actual:
            canvas.addLiteral("EMC")


def _write_formatted(canvas: Canvas, text: Text, top: float) -> None:
    parts = [(piece, text.font.width(piece.text, piece.size)) for piece in pieces(text)]
    share = 0.5 if text.centred else float(text.flush_right)
    x, leftward = text.x - share * sum(w for _, w in parts), starts_from_the_right(text.text)
    for (words, style, size, rise), width in parts[:: -1 if leftward else 1]:
        canvas.saveState()
        canvas.transform(1, 0, SLANT * ("i" in style), 1, x, top - text.y + rise)
        if "b" in style:
            _paint(canvas, None, text.colour, BOLD_OUTLINE * size)
            canvas.addLiteral("2 Tr")  # Each glyph is filled, and then outlined.
        # The mark keeps a run of only spaces and signs in its line's direction.
        piece = Text(
            0, 0, DIRECTION_MARKS[1] * leftward + words, text.font, size, colour=text.colour
        )
        if _is_plain_text(piece):
            _write(canvas, [piece], 0)
        else:
            _write_shaped(canvas, piece, 0)
        for height in (RULES[name] * size for name in RULES if name in style):
            _draw(canvas, Segment(0, -height, width, -height, text.colour, THINNEST), 0)
        canvas.restoreState()
        x += width


def _draw(canvas: Canvas, shape: Shape, top: float) -> None:
    """A PDF measures upward from the foot of the page, so each y is taken from `top`."""
    match shape:
        case Text() if shape.runs:
            _write_formatted(canvas, shape, top)
        case Text():
            _write_shaped(canvas, shape, top)
        case Box(x, y, width, height, fill, stroke, weight):
            _paint(canvas, fill, stroke, weight)
            canvas.rect(x, top - y - height, width, height, bool(stroke), bool(fill))
        case Segment(x1, y1, x2, y2, stroke, weight, opacity):
            _paint(canvas, None, stroke, weight, opacity)
            canvas.line(x1, top - y1, x2, top - y2)
        case Circle(x, y, radius, fill, stroke, weight):
            _paint(canvas, fill, stroke, weight)
            canvas.circle(x, top - y, radius, bool(stroke), bool(fill))


def _paint(
    canvas: Canvas, fill: str | None, stroke: str | None, weight: float, opacity: float = 1.0
) -> None:
    if fill:
        canvas.setFillColorRGB(*_rgb(fill))
    if stroke:
        canvas.setStrokeColorRGB(*_rgb(stroke), alpha=opacity)
        canvas.setLineWidth(weight)


def _rgb(colour: str) -> tuple[float, float, float]:
    """Parse `#rrggbb`. reportlab's own parser is too slow to call for every letter."""
    red, green, blue = bytes.fromhex(colour[1:])
    return red / 255, green / 255, blue / 255
