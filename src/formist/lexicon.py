"""The lexicon: the words that a search may use, each with its score."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Self

from formist import limits
from formist.effort import paced
from formist.errors import InputError, quoted
from formist.grid import BLOCK, EMPTY, WILD, parse_cells
from formist.letters import any_clusters, length_of, letters_of, parted
from formist.words import typed_word

DEFAULT_SCORE: float = 50


class Lexicon(Mapping[str, float]):
    """A read-only mapping from words, in their normal spelling, to their scores."""

    # These words were typed and are in no list, so their score is only the default.
    _unlisted: frozenset[str] = frozenset()

    def __init__(
        self,
        words: Iterable[str] | Mapping[str, float] = (),
        *,
        fold_accents: bool = False,
        language: str | None = None,
    ) -> None:
        if isinstance(words, str):
            raise InputError(f"give a list of words, not the one string {quoted(words)}")
        scores = words if isinstance(words, Mapping) else dict.fromkeys(words, DEFAULT_SCORE)
        self._scores = {
            typed_word(word, fold_accents, language): checked_score(word, score)
            for some in paced(scores.items())
            for word, score in some
        }

    @classmethod
    def _of_normal(cls, scores: dict[str, float], unlisted: frozenset[str] = frozenset()) -> Self:
        """Wrap words that are already in their normal spelling, with no check and no copy."""
        lexicon = cls()
        lexicon._scores, lexicon._unlisted = scores, unlisted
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
        groups, measure = defaultdict(list), length_of if self._has_clusters else len
        for words in paced(self._scores):
            for word in words:
                groups[measure(word)].append(word)
        return dict(groups)

    @cached_property
    def _has_clusters(self) -> bool:
        """Whether some letter of its words has more than one code point."""
        return any(map(any_clusters, paced(self._scores)))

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
        lexicon = Lexicon._of_normal(
            self._scores | dict.fromkeys(new, DEFAULT_SCORE), frozenset(new)
        )
        lexicon._by_length = self._by_length.copy()
        lexicon._has_clusters = self._has_clusters or any_clusters(new)
        for word, length in zip(new, map(length_of, new)):
            lexicon._by_length[length] = [*lexicon.of_length(length), word]
        return lexicon

    def of_length(self, length: int) -> Sequence[str]:
        return self._by_length.get(length, ())

    def scores(self, words: Iterable[str]) -> list[float]:
        return list(map(self._scores.__getitem__, words))

    def matching(
        self, pattern: str, *, fold_accents: bool = False, language: str | None = None
    ) -> list[str]:
        """The words that fit a pattern in grid syntax, such as `B..L`, best first."""
        cells = parse_cells(pattern, fold_accents, language)
        if not cells or BLOCK in cells:
            raise InputError(f"{quoted(pattern)} is not a pattern: use letters, . and [AEI]")
        if not (words := self.of_length(len(cells))):
            return []
        if self._has_clusters or any_clusters(cells):
            wanted = [
                (i, parted(cell)) for i, cell in enumerate(cells) if cell not in (EMPTY, WILD)
            ]
            spelled = zip(words, map(letters_of, words))
            return self.best_first(
                word for word, letters in spelled if all(letters[i] in ok for i, ok in wanted)
            )
        regex = "".join("." if cell in (EMPTY, WILD) else f"[{cell}]" for cell in cells)
        return self.best_first(filter(re.compile(regex).fullmatch, words))

    def best_first(self, words: Iterable[str]) -> list[str]:
        """Sort words from the highest score down, and equal scores alphabetically."""
        return sorted(sorted(words), key=self._scores.__getitem__, reverse=True)


def checked_score(word: str, score: float) -> float:
    if not isinstance(score, int | float) or not abs(score) <= limits.SCORE:
        raise InputError(f"the score of {quoted(word)} must be a number within ±{limits.SCORE:g}")
    return score
