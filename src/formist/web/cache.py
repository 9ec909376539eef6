"""Keeps the word lists that were used last, in bounded memory."""

from collections.abc import Callable, Hashable
from threading import Lock

from formist import Lexicon

CACHED_LISTS = 6
CACHED_WORDS = 2_000_000


class Cache:
    """When full, it drops the lexicon that was used longest ago, but never the newest."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, Lexicon] = {}
        self._lock, self._making = Lock(), Lock()

    def get(self, key: Hashable) -> Lexicon | None:
        with self._lock:
            if key in self._kept:
                self._kept[key] = self._kept.pop(key)
            return self._kept.get(key)

    def made(self, key: Hashable, make: Callable[[], Lexicon]) -> Lexicon:
        """A page asks several things at once, and each would otherwise read the list for itself."""
        if (kept := self.get(key)) is not None:
            return kept
        with self._making:
            return self.put(key, make()) if (kept := self.get(key)) is None else kept

    def put(self, key: Hashable, lexicon: Lexicon) -> Lexicon:
        with self._lock:
            kept = self._kept
            kept[key] = lexicon
            while len(kept) > CACHED_LISTS or (
                len(kept) > 1 and sum(map(len, kept.values())) > CACHED_WORDS
            ):
                del kept[next(iter(kept))]
        return lexicon
