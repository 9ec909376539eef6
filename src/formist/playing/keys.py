"""Tells a page what each typed character means, so that its script needs no rules of its own."""

import unicodedata
from collections.abc import Collection
from itertools import chain

from formist.text.languages import language_named
from formist.text.letters import CH, IJ, spelt_out
from formist.text.words import Orthography, upper

# Keyboards for Latin, Greek, Cyrillic, Hebrew, Arabic and kana type these code points.
_TYPED = (
    range(0x41, 0x180),
    range(0x218, 0x21C),
    range(0x300, 0x302),
    range(0x370, 0x700),
    range(0x1E9E, 0x1F00),
    range(0x3041, 0x3100),
    range(0xFF66, 0xFFA0),
)


def key_rules(answers: Collection[str], language: str | None) -> dict[str, object]:
    """The typedef `KeyRules` in static/typing.js describes these.

    A puzzle does not record whether its accents were folded. If it has none, typed ones are folded.
    """
    text, accented = " ".join(answers), Orthography(language=language)
    folded = Orthography(True, language)
    spelling = folded if upper(text, folded) == upper(text, accented) else accented
    scripts, in_grid = set(map(_script_of, text)), set(spelt_out(text))
    respelt = {}
    for key in map(chr, chain(*_TYPED)):
        letters = spelt_out(key if key in in_grid else upper(key, spelling))
        if letters != key.upper() and (not letters or _script_of(letters[0]) in scripts):
            respelt[key] = letters
    digraphs = {*language_named(language).digraphs.values(), *(x for x in (IJ, CH) if x in text)}
    return {"respelt": respelt, "digraphs": sorted(map(spelt_out, digraphs))}


def _script_of(character: str) -> str:
    """Unicode's name for a letter starts with its script."""
    return unicodedata.name(character, "").partition(" ")[0]
