"""The lexicon: the words that a search may use, each with its score."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Self

from formist import limits
from formist.errors import InputError, quoted
from formist.grid import BLOCK, EMPTY, WILD, parse_cells
from formist.words import typed_word

DEFAULT_SCORE: float = 50


class Lexicon(Mapping[str, float]):
    """A read-only mapping from words, in their normal spelling, to their scores."""

    def __init__(
        self, words: Iterable[str] | Mapping[str, float] = (), *, fold_accents: bool = False
    ) -> None:
        if isinstance(words, str):
            raise InputError(f"give a list of words, not the one string {quoted(words)}")
        scores = words if isinstance(words, Mapping) else dict.fromkeys(words, DEFAULT_SCORE)
        self._scores = {
            typed_word(word, fold_accents): checked_score(word, score)
            for word, score in scores.items()
        }

    @classmethod
    def _of_normal(cls, scores: dict[str, float]) -> Self:
        """Wrap words that are already in their normal spelling, with no check and no copy."""
        lexicon = cls()
        lexicon._scores = scores
        return lexicon

    def __getitem__(self, word: str) -> float:
        return self._scores[word]

    def __contains__(self, word: object) -> bool:
        return word in self._scores

    def __iter__(self) -> Iterator[str]:
        return iter(self._scores)

    def __len__(self) -> int:
        return len(self._scores)

    def __repr__(self) -> str:
        return f"<Lexicon of {len(self):,} words>"

    @cached_property
    def _by_length(self) -> dict[int, list[str]]:
        groups = defaultdict(list)
        for word in self._scores:
            groups[len(word)].append(word)
        return dict(groups)

    @property
    def lengths(self) -> list[int]:
        """The lengths that its words have, shortest first."""
        return sorted(self._by_length)

    @cached_property
    def _is_flat(self) -> bool:
        """Whether all its words score alike."""
        return len(set(self._scores.values())) < 2

    @cached_property
    def _lowest_score(self) -> float:
        return min(self._scores.values(), default=DEFAULT_SCORE)

    def _plus(self, words: Iterable[str]) -> "Lexicon":
        """A lexicon that also has these words. New words get the default score."""
        if not (new := [word for word in dict.fromkeys(words) if word not in self]):
            return self
        lexicon = Lexicon._of_normal(self._scores | dict.fromkeys(new, DEFAULT_SCORE))
        lexicon._by_length = self._by_length.copy()
        for word in new:
            lexicon._by_length[len(word)] = [*lexicon.of_length(len(word)), word]
        return lexicon

    def of_length(self, length: int) -> Sequence[str]:
        return self._by_length.get(length, ())

    def scores(self, words: Iterable[str]) -> list[float]:
        return list(map(self._scores.__getitem__, words))

    def matching(self, pattern: str, *, fold_accents: bool = False) -> list[str]:
        """The words that fit a pattern in grid syntax, such as `B..L`, best first."""
        cells = parse_cells(pattern, fold_accents)
        if not cells or BLOCK in cells:
            raise InputError(f"{quoted(pattern)} is not a pattern: use letters, . and [AEI]")
        if not (words := self.of_length(len(cells))):
            return []
        regex = "".join("." if cell in (EMPTY, WILD) else f"[{cell}]" for cell in cells)
        return self.best_first(filter(re.compile(regex).fullmatch, words))

    def best_first(self, words: Iterable[str]) -> list[str]:
        """Sort words from the highest score down, and equal scores alphabetically."""
        return sorted(sorted(words), key=self._scores.__getitem__, reverse=True)


def checked_score(word: str, score: float) -> float:
    if not isinstance(score, int | float) or not abs(score) <= limits.SCORE:
        raise InputError(f"the score of {quoted(word)} must be a number within ±{limits.SCORE:g}")
    return score
