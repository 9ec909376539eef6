"""Writes pages as one SVG image, each page under the last."""

import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from formist.base.direction import starts_from_the_right
from formist.base.effort import keep_time
from formist.printing.drawing import Box, Circle, Page, Segment, Shape, Text
from formist.printing.font import Font
from formist.printing.formatted import pieces

# Verdana is about as wide as DejaVu Sans, in which the text is measured.
FALLBACK_FONTS = "Verdana, sans-serif"


def write_svg(pages: Sequence[Page], title: str = "") -> bytes:
    width, height = pages[0].width, sum(page.height for page in pages)
    across, down = _value(width), _value(height)
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {across} {down}")
    root.attrib |= {"width": f"{across}pt", "height": f"{down}pt", "stroke-linecap": "round"}
    if title:
        SubElement(root, "title").text = title
    root.append(_element(Box(0, 0, width, height, "#ffffff", None)))
    formatted: list[tuple[Element, Text]] = []
    for number, page in enumerate(pages):
        keep_time()
        group = SubElement(root, "g", transform=f"translate(0 {_value(number * page.height)})")
        group.extend(elements := [_element(shape) for shape in page.shapes])
        formatted += (
            (e, x) for e, x in zip(elements, page.shapes) if isinstance(x, Text) and x.runs
        )
    indent(root, "")
    for element, text in formatted:  # Indenting these would put spaces between their runs.
        element.text = None
        element.extend(list(_spans(text)))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'.encode()


def _element(shape: Shape) -> Element:
    match shape:
        case Text(x, y, text, font, size, centred, colour, flush_right):
            element = _tag("text", x=x, y=y, font_size=size, fill=colour, font_family=_family(font))
            if leftward := len(text) > 1 and starts_from_the_right(text):
                element.set("direction", "rtl")
            if centred or flush_right != leftward:
                element.set("text-anchor", "middle" if centred else "end")
            element.text = text
            return element
        case Box(x, y, width, height, fill, stroke, weight):
            paint = {"fill": fill, "stroke": stroke, "stroke_width": weight}
            return _tag("rect", x=x, y=y, width=width, height=height, **paint)
        case Segment(x1, y1, x2, y2, stroke, weight, opacity):
            paint = {"stroke": stroke, "stroke_width": weight, "stroke_opacity": opacity}
            return _tag("line", x1=x1, y1=y1, x2=x2, y2=y2, **paint)
        case Circle(x, y, radius, fill, stroke, weight):
            paint = {"fill": fill, "stroke": stroke, "stroke_width": weight}
            return _tag("circle", cx=x, cy=y, r=radius, **paint)


def _spans(text: Text) -> Iterator[Element]:
    """Firefox has no `baseline-shift`, so each run moves from where the last one was."""
    last = 0.0
    for words, style, size, rise in pieces(text):
        lines = (
            line for name, line in (("s", "line-through"), ("u", "underline")) if name in style
        )
        attributes: dict[str, str | float] = {
            "font_style": "italic" * ("i" in style),
            "font_weight": "bold" * ("b" in style),
            "text_decoration": " ".join(lines),
            "font_size": size * (size != text.size),
            "dy": last - rise,
        }
        span = _tag("tspan", **{key: value for key, value in attributes.items() if value})
        span.text, last = words, rise
        yield span


def _tag(name: str, **attributes: str | float | None) -> Element:
    return Element(name, {key.replace("_", "-"): _value(v) for key, v in attributes.items()})


def _value(value: str | float | None) -> str:
    if value is None or isinstance(value, str):
        return value or "none"
    return f"{value:.2f}".rstrip("0").rstrip(".")


def _family(font: Font) -> str:
    name = re.sub(r"[^\w .-]", "", font.family)
    return f"'{name}', {FALLBACK_FONTS}"
