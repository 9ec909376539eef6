"""Puts a puzzle into one file with the script and the style that play it."""

import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from functools import cache
from hashlib import sha256
from html import escape
from importlib.resources import files
from json import dumps
from string import Template
from typing import Literal, NamedTuple, get_args

from formist.playing.labels import page_labels_in
from formist.printing.font import printable
from formist.printing.labels import labels_in
from formist.printing.options import SheetOptions
from formist.text.languages import bare_code, language_code

Game = Literal["crossword", "word-find"]  # Each is played by the module of that name in static/.

_IMPORT = re.compile(r'^import [^;]+ from "\./([^"]+)";$', re.MULTILINE)
_COMMENT = re.compile(r"^ *(?://[^\n]*|/\*.*?\*/)", re.MULTILINE | re.DOTALL)


class Playable(NamedTuple):
    """What a page shows. The typedef `Puzzle` in the game's module describes `puzzle`."""

    game: Game
    puzzle: Mapping[str, object]
    solution: object  # Progress is kept under a digest of this, so it outlasts a mended clue.
    title: str
    language: str | None
    leftward: bool
    notes: Sequence[str] = ()
    author: str = ""
    copyright: str = ""


class InlineHashes(NamedTuple):
    """Sources for a Content-Security-Policy, which between them allow every page."""

    script: str
    style: str


def inline_hashes() -> InlineHashes:
    """A frame that is given a page as text also obeys its parent's policy, which needs these."""
    return InlineHashes(" ".join(_hash(_script(x)) for x in get_args(Game)), _hash(_style()))


def page_of(playable: Playable, sheet: SheetOptions) -> str:
    """Only the title is written as HTML. The rest is in Base64, which keeps answers from view."""
    language, labels = playable.language, page_labels_in(playable.language)
    content = {
        "id": sha256(_json(playable.solution)).hexdigest()[:24],
        "author": playable.author,
        "copyright": playable.copyright,
        "notes": list(filter(None, playable.notes)),
        "hasKey": not sheet.no_key,
        "labels": labels_in(language)._asdict() | labels._asdict(),
        "puzzle": playable.puzzle,
    }
    script, style, title = _script(playable.game), _style(), escape(printable(playable.title))
    return Template(_static("page.html")).substitute(
        language=bare_code(language_code(language)) or "en",
        direction="rtl" if playable.leftward else "ltr",
        classes=playable.game + (" large" if sheet.large_print else ""),
        name=title or "Formist",
        title=title,
        needs_script=escape(labels.needs_script),
        content=b64encode(_json(content)).decode(),
        script=script,
        script_hash=_hash(script),
        style=style,
        style_hash=_hash(style),
    )


def _json(content: object) -> bytes:
    """Half of a character has no UTF-8, but its escape is good JSON."""
    text = dumps(content, ensure_ascii=False, separators=(",", ":"))
    return text.encode(errors="backslashreplace")


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


@cache
def _script(game: Game) -> str:
    """The game's modules as one, so no two of them may have the same name at their top level."""
    modules = map(_static, dict.fromkeys(_with_imports(f"{game}.js")))
    return _compact(re.sub(r"(?m)^export ", "", _IMPORT.sub("", "".join(modules))))


def _with_imports(name: str) -> list[str]:
    """The modules in an order that they can run in, with repeats."""
    return [*(x for other in _IMPORT.findall(_static(name)) for x in _with_imports(other)), name]


@cache
def _style() -> str:
    return _compact(_static("page.css"))


def _compact(source: str) -> str:
    """The source without indentation, and without the comments that start a line."""
    return "\n".join(filter(None, map(str.strip, _COMMENT.sub("", source).splitlines())))


def _static(name: str) -> str:
    return files("formist.playing").joinpath("static", name).read_text("utf-8")
