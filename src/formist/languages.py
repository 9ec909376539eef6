"""What differs from one language to another. To add a language, add a row to `LANGUAGES`."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from formist.errors import InputError, quoted
from formist.message import option


class Language(NamedTuple):
    alphabet: str = ""  # A word-find's filler takes these letters, besides those of its words.
    name_label: str = "Name"  # This is printed before the line for the solver's name.
    key_label: str = "Answer key"
    capitals: Mapping[str, str] = {}  # These pairs of small and capital letters override Unicode's.
    unfolded: str = ""  # Folding keeps these, since they are letters of their own.
    folds: Mapping[str, str] = {}  # Folding spells these out, and does not just drop the accent.


_LATIN = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

# The labels are model-translated. A language's rude words are in dictionaries/blocklist-CODE.txt.
LANGUAGES = {
    "ar": Language("ابتثجحخدذرزسشصضطظعغفقكلمنهوي", "الاسم", "الحل"),
    "de": Language(_LATIN + "ÄÖÜ", "Name", "Lösung", folds={"Ä": "AE", "Ö": "OE", "Ü": "UE"}),
    "el": Language("ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ", "Όνομα", "Λύση"),
    "en": Language(_LATIN),
    "es": Language(_LATIN + "Ñ", "Nombre", "Solución", unfolded="Ñ"),
    "fr": Language(_LATIN, "Nom", "Solution"),
    "he": Language("אבגדהוזחטיכלמנסעפצקרשת", "שם", "פתרון"),
    "hi": Language("अआइईउऊएऐओऔकखगघचछजझटठडढणतथदधनपफबभमयरलवशषसह", "नाम", "उत्तर कुंजी"),
    "it": Language("ABCDEFGHILMNOPQRSTUVZ", "Nome", "Soluzione"),
    "nl": Language(_LATIN, "Naam", "Oplossing"),
    "pt": Language(_LATIN, "Nome", "Solução"),
    "ru": Language("АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ", "Имя", "Ответы"),
    "tr": Language(
        "ABCÇDEFGĞHIİJKLMNOÖPRSŞTUÜVYZ",
        "Adı",
        "Cevap anahtarı",
        capitals={"i": "İ", "ı": "I"},
        unfolded="ÇĞİÖŞÜ",
    ),
}
UNSTATED = Language()


def language_code(text: str | None) -> str | None:
    """The key of `LANGUAGES` that text such as `TR` or `es-MX` means."""
    if text is None:
        return None
    code = re.split("[-_]", str(text).strip().lower())[0]
    if code not in LANGUAGES:
        raise InputError(
            option("language") + f" is one of {', '.join(LANGUAGES)}, not {quoted(str(text))}"
        )
    return code


def language_named(code: str | None) -> Language:
    return LANGUAGES.get(code or "") or LANGUAGES.get(language_code(code) or "", UNSTATED)
