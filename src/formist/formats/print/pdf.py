"""Writes pages as a PDF, with the letters that it uses embedded."""

import io
import threading
import unicodedata
from collections.abc import Sequence

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfgen.canvas import Canvas

from formist.errors import warn
from formist.formats.print.drawing import Box, Circle, Page, Segment, Shape, Text
from formist.formats.print.font import Font, load_font

# reportlab shares its fonts across the process, so only one thread may write a PDF at a time.
_WRITING = threading.Lock()
_VIRAMA = 9  # Unicode gives this combining class to the marks that join consonants.


def write_pdf(pages: Sequence[Page], title: str = "") -> bytes:
    texts = [shape for page in pages for shape in page.shapes if isinstance(shape, Text)]
    fonts = list(dict.fromkeys(text.font for text in texts)) or [load_font()]
    for font in fonts:
        font.require("".join(text.text for text in texts if text.font == font))
    if any(_right_to_left(text.text) for text in texts):
        warn("a PDF sets all text from left to right, so some words are backwards: draw an SVG")
    if any(_needs_shaping(text.text) for text in texts):
        warn("a PDF does not join or reorder a letter's parts, so some are misshapen: draw an SVG")
    file = io.BytesIO()
    with _WRITING:
        canvas = _canvas(file, fonts, title)
        for page in pages:
            canvas.setPageSize((page.width, page.height))
            canvas.setLineCap(1)
            for shape in page.shapes:
                _draw(canvas, shape, page.height)
            canvas.showPage()
        canvas.save()
    return file.getvalue()


def _right_to_left(text: str) -> bool:
    return sum(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text) > 1


def _needs_shaping(text: str) -> bool:
    """Whether it has the vowel signs or the conjuncts of an Indic script."""
    return not text.isascii() and any(
        unicodedata.category(part) == "Mc" or unicodedata.combining(part) == _VIRAMA
        for part in text
    )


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


def _draw(canvas: Canvas, shape: Shape, top: float) -> None:
    """A PDF measures upward from the foot of the page, so each y is taken from `top`."""
    match shape:
        case Text(x, y, text, font, size, centred, colour):
            canvas.setFont(font.embeddable.fontName, size)
            canvas.setFillColorRGB(*_rgb(colour))
            canvas.drawString(x - font.width(text, size) / 2 if centred else x, top - y, text)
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
