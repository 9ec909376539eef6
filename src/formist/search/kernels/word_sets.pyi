from array import array
from collections.abc import Iterable

class WordSets:
    def __init__(
        self,
        spellings: bytes,
        length: int,
        ease: array[float],
        grades: Iterable[tuple[int, float, int]],
    ) -> None: ...
