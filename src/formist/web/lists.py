"""The word lists that requests name: built in, personal, or uploaded and kept in bounded memory."""

from collections.abc import Hashable
from hashlib import sha256
from math import inf
from pathlib import Path
from threading import Lock

from formist import Lexicon, load_lexicon
from formist.api.lexicons import parse_lexicon, unpacked
from formist.api.lists import file_of, personal_names
from formist.web.fields import Document, Fields
from formist.web.refusals import Refusal
from formist.web.work import Work

LIST_BYTES = 30_000_000  # after gunzipping
# `lexicon_for` has applied the request's minimum score, so a search must not apply its own.
ANY_SCORE = -inf
SHELF_LISTS = 6
SHELF_WORDS = 2_000_000


class Shelf:
    """A cache of lexicons. When full, it drops the least recently used, but never the newest."""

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
    data = unpacked(data, name, LIST_BYTES)
    lexicon = parse_lexicon(data, name)
    # The list is named by its hash, so uploading it again after a restart gives the same name.
    _whole.put(key := sha256(data).hexdigest(), lexicon)
    return {"list": key, "words": len(lexicon)}


def personal() -> Document:
    return {"personal": personal_names()}


def lexicon_for(fields: Fields, default: str) -> Lexicon:
    """The request's list after its minimum score and bans, so a search need not copy it."""
    name, lowest = fields.get("list", str, default), fields.score("min_score")
    banned = frozenset(fields.texts("ban"))
    # Only names are looked up, so a request cannot read a file of the server's current folder.
    path = file_of(name)
    key = (path, _edition(Path(path))) if path else name
    if (ready := _filtered.get((key, lowest, banned))) is not None:
        return ready
    if (whole := _whole.get(key)) is None:
        if not path:
            raise Refusal(404, "list", "the server does not have this word list: upload it again")
        whole = _whole.put(key, load_lexicon(path, min_score=ANY_SCORE))
    lexicon = load_lexicon(whole, min_score=lowest, ban=banned)
    return whole if lexicon is whole else _filtered.put((key, lowest, banned), lexicon)


def _edition(path: Path) -> Hashable:
    """A value that changes whenever the file does, since lists are edited while the server runs."""
    try:
        status = path.stat()
    except OSError:
        return None  # Reading it will say what is wrong.
    return status.st_ino, status.st_mtime_ns, status.st_size
