"""The word lists that requests name: built in, or uploaded and kept in bounded memory."""

from collections.abc import Hashable
from hashlib import sha256
from math import inf
from threading import Lock

from formist import InputError, Lexicon, limits, load_lexicon
from formist.api.sources import BUILT_IN
from formist.formats.files import GZIP_MAGIC, decode, gunzip
from formist.formats.lists.wordlist import WordList
from formist.lexicon import DEFAULT_SCORE
from formist.web.fields import Document, Fields
from formist.web.refusals import Refusal
from formist.web.work import Work

LIST_BYTES = 30_000_000  # after gunzipping
SHELF_LISTS = 6
SHELF_WORDS = 2_000_000


class Shelf:
    """Drops the lexicons that were used longest ago, but never the newest."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, Lexicon] = {}
        self._lock = Lock()

    def get(self, key: Hashable) -> Lexicon | None:
        with self._lock:
            if key in self._kept:
                self._kept[key] = self._kept.pop(key)
            return self._kept.get(key)

    def put(self, key: Hashable, lexicon: Lexicon) -> Lexicon:
        with self._lock:
            kept = self._kept
            kept[key] = lexicon
            while len(kept) > SHELF_LISTS or (
                len(kept) > 1 and sum(map(len, kept.values())) > SHELF_WORDS
            ):
                del kept[next(iter(kept))]
        return lexicon


_whole, _filtered = Shelf(), Shelf()


def upload(fields: Fields, _: Work) -> Document:
    data, name = fields.file()
    if data.startswith(GZIP_MAGIC):
        data = gunzip(data, name, LIST_BYTES)
    if len(data) > LIST_BYTES:
        raise InputError(f"{name}: larger than the limit of {LIST_BYTES // 10**6} MB")
    every_length = dict.fromkeys(range(limits.WORD_LENGTH + 1), -inf)
    unscored, scored = WordList(decode(data, name), name).scores(every_length)
    lexicon = Lexicon._of_normal(dict.fromkeys(unscored, DEFAULT_SCORE) | scored)
    # Named by its content, so that uploading it again after a restart gives the same name.
    _whole.put(key := sha256(data).hexdigest(), lexicon)
    return {"list": key, "words": len(lexicon)}


def lexicon_for(fields: Fields, default: str) -> Lexicon:
    """Already filtered, so that a search can use it without copying it."""
    name, lowest = fields.get("list", str, default), fields.score("min_score")
    banned = frozenset(fields.texts("ban"))
    if (ready := _filtered.get((name, lowest, banned))) is not None:
        return ready
    whole = _list(name)
    if not banned and whole._lowest_score >= lowest:
        return whole
    return _filtered.put((name, lowest, banned), load_lexicon(whole, min_score=lowest, ban=banned))


def filters(lexicon: Lexicon) -> Document:
    """Arguments that leave a ready lexicon as it is, though its scores be negative."""
    return {"min_score": lexicon._lowest_score}


def _list(name: str) -> Lexicon:
    if (lexicon := _whole.get(name)) is not None:
        return lexicon
    if name not in BUILT_IN:
        raise Refusal(404, "list", "the server does not have this word list: upload it again")
    return _whole.put(name, load_lexicon(name))
