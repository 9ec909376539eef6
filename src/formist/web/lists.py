"""The word lists that requests name: built in, personal or uploaded."""

from collections.abc import Hashable
from hashlib import sha256
from math import inf
from pathlib import Path, PurePath

from formist import InputError, Lexicon, load_lexicon
from formist.api.lexicons import parse_lexicon, unpacked
from formist.api.lists import file_of, has_words
from formist.api.vocabulary import option, warn
from formist.web.cache import CACHED_LISTS, Cache
from formist.web.fields import Document, Fields
from formist.web.refusals import Refusal
from formist.web.work import Work

LIST_BYTES = 30_000_000  # after gunzipping
# `lexicon_for` has applied the request's minimum score, so a search must not apply its own.
ANY_SCORE = -inf
SHOWN_WORDS = 200
_SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_DOCUMENTS = (".docx", ".doc", ".odt", ".pages", ".pdf")

Shelf, SHELF_LISTS = Cache, CACHED_LISTS  # Release 0.1 had the cache under these names.
_whole, _merged, _filtered = Cache(), Cache(), Cache()


def upload(fields: Fields, _: Work) -> Document:
    data, name = fields.file()
    encoding, floor = fields.get("encoding", str, "utf-8"), fields.score("min_score")
    data = unpacked(data, name, LIST_BYTES)
    try:
        lexicon = parse_lexicon(data, name, encoding)
    except InputError:
        require_plain_text(name)
        raise
    # The list is named by its hash, so uploading it again after a restart gives the same name.
    key = sha256(data + (b"" if encoding == "utf-8" else encoding.encode())).hexdigest()
    scores = _whole.put(key, lexicon).scores(lexicon)
    return {
        "list": key,
        "words": len(lexicon),
        "kept": sum(score >= floor for score in scores),
        "lowest": min(scores),
        "highest": max(scores),
    }


def require_plain_text(name: str) -> None:
    """Say what to do with a file that no encoding would make readable."""
    suffix = PurePath(name).suffix.lower()
    if suffix in _SPREADSHEETS:
        raise InputError(f"{name} is a spreadsheet: save it as CSV, and choose that file")
    if suffix in _DOCUMENTS:
        raise InputError(f"{name} is a document: save it as plain text, and choose that file")


def look_up(fields: Fields, _: Work) -> Document:
    pattern, regex, anagram = (fields.optional(key, str) for key in ("pattern", "regex", "anagram"))
    lexicon = lexicon_for(fields, "crossword")
    found = lexicon.look_up(pattern, regex=regex, anagram=anagram)
    return {"words": [(word, lexicon[word]) for word in found[:SHOWN_WORDS]], "count": len(found)}


def lexicon_for(fields: Fields, default: str) -> Lexicon:
    """The request's list after its minimum score and bans, so a search need not copy it."""
    lowest, banned = fields.score("min_score"), frozenset(fields.texts("ban"))
    key = (_keys(fields, default), lowest, banned)
    lexicon = _filtered.made(
        key, lambda: load_lexicon(whole_lexicon(fields, default), min_score=lowest, ban=banned)
    )
    if not lexicon and (best := max(whole_lexicon(fields, default).values())) < lowest:
        warn(option("min_score") + f" {lowest:g} leaves no words: the best scores {best:g}")
    return lexicon


def whole_lexicon(fields: Fields, default: str) -> Lexicon:
    """Every word of the request's list, with the words and scores of its personal list on top."""
    keys = _keys(fields, default)
    if len(keys) == 1:
        return _listed(*keys[0])

    def merged() -> Lexicon:
        if not has_words(keys[1][0]):
            return _listed(*keys[0])
        return load_lexicon(*(_listed(*key) for key in keys), min_score=ANY_SCORE)

    return _merged.made(keys, merged)


def _keys(fields: Fields, default: str) -> tuple[tuple[str, Hashable], ...]:
    """Each list's name and edition. A personal list that is not yet made has no words to add."""
    name, personal = fields.get("list", str, default), fields.get("personal", str, "")
    names = [name, personal] if personal and personal != name and file_of(personal) else [name]
    return tuple((each, _edition(each)) for each in names)


def _listed(name: str, edition: Hashable) -> Lexicon:
    # Only names are looked up, so a request cannot read a file of the server's current folder.
    if path := file_of(name):
        return _whole.made((path, edition), lambda: load_lexicon(path, min_score=ANY_SCORE))
    if (whole := _whole.get(name)) is None:
        message = "the server does not have this word list: upload it again, or choose another "
        raise Refusal(404, "list", message + option("list"))
    return whole


def _edition(name: str) -> Hashable:
    """A value that changes whenever the file does, since lists are edited while the server runs."""
    try:
        status = Path(path).stat() if (path := file_of(name)) else None
    except OSError:
        return None  # Reading it will say what is wrong.
    return status and (path, status.st_ino, status.st_mtime_ns, status.st_size)
