"""What counts as a word, and its one normal spelling."""

import unicodedata

from formist import limits
from formist.errors import InputError, quoted

_IGNORED = dict.fromkeys(map(ord, "-‐‑–—'’‘ʼ`´.\u00ad\u200b\u200c\u200d\ufeff"))
_ACCENTS = dict.fromkeys(range(0x300, 0x370))
# Letters whose accent is part of the shape, which Unicode does not take apart.
_STROKED = str.maketrans({"Ø": "O", "Ł": "L", "Đ": "D", "Ħ": "H", "Æ": "AE", "Œ": "OE"})


def upper(text: str, fold_accents: bool = False) -> str:
    """Convert to upper case in Unicode NFC. Folding drops accents, but keeps vowel signs."""
    if text.isascii():
        return text.upper()
    text = unicodedata.normalize("NFC", text).replace("ẞ", "ß").upper()
    if fold_accents:
        text = unicodedata.normalize("NFD", text).translate(_ACCENTS).translate(_STROKED)
    return unicodedata.normalize("NFC", text)


def normalise(text: str, fold_accents: bool = False) -> str:
    """The normal spelling: upper case, without spaces, hyphens, apostrophes or full stops."""
    return upper("".join(text.translate(_IGNORED).split()), fold_accents)


def is_word(text: str) -> bool:
    """Whether it is all letters. A mark that NFC leaves apart, as in Hindi or Thai, is a letter."""
    return text.isalpha() or (
        bool(text) and all(unicodedata.category(letter)[0] in "LM" for letter in text)
    )


def is_plain(spelling: str) -> bool:
    """Whether it is written in lower-case letters alone: not a name, possessive or phrase."""
    return is_word(spelling) and spelling == spelling.lower() and "ʼ" not in spelling


def typed_word(text: str, fold_accents: bool = False) -> str:
    """The normal spelling of a word that the user gave, which must be a word."""
    if not isinstance(text, str):
        raise InputError(f"a word must be text, not {type(text).__name__}")
    word = normalise(text, fold_accents)
    if not is_word(word):
        cause = "it has digits or symbols" if word else "it has no letters"
        raise InputError(f"{quoted(text)} is not a word: {cause}")
    if len(word) > limits.WORD_LENGTH:
        raise InputError(f"{quoted(text)} is longer than the limit of {limits.WORD_LENGTH} letters")
    return word
