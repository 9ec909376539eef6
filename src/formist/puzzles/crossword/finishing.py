"""Turns a fill into a finished crossword, with its credits, clues and enumerations."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from formist.base import limits
from formist.base.errors import warn
from formist.base.files import FilePath
from formist.base.messages import option
from formist.puzzles.crossword.document import Crossword
from formist.text.words import is_word
from formist.wordlists.given import GivenWords

ClueSource = FilePath | Mapping[str, str]


class Finishing:
    """What an author adds to a fill. Making one reads the clues, so do that before a search.

    `words` are those of the fill, and `typed` has any further spellings, as of theme entries.
    `listed_clues` came with the preferred words, and go to answers that have no other.
    """

    def __init__(
        self,
        words: GivenWords,
        typed: Iterable[str] = (),
        listed_clues: Mapping[str, str] = {},
        *,
        title: str | None = None,
        author: str | None = None,
        clues: ClueSource | None = None,
    ) -> None:
        for key, text in ("title", title), ("author", author):
            if text is not None:
                limits.require_short_text(option(key), text, limits.CAPTION_LENGTH)
        self._words, self._typed, self._listed_clues = words, list(typed), listed_clues
        self._title, self._author = title, author
        self._clues = None
        if clues is not None:
            from formist.puzzles.crossword.files.slot_clues import given_clues

            self._clues = given_clues(clues, words)

    def finished(self, filled: Crossword, earlier: Crossword, enumerating: bool) -> Crossword:
        """Finish `filled`, which is a fill of `earlier`. Warns of clues that may not suit it.

        Phrases that have no enumeration gain one if `enumerating`.
        """
        clues = self._clues
        spare = self._listed_clues
        bare = (name for name in filled.slots if not filled.clues.get(name))
        given = {name: spare[word] for name in bare if (word := filled.answer(name)) in spare}
        given |= clues.for_fill(filled, earlier, spare) if clues else {}
        for name in filled.changed_clues(earlier):
            if name not in given:
                before, after = earlier.answer(name), filled.answer(name)
                warn(f"{name} has a clue, and its answer changed from {before} to {after}")
        crossword = replace(
            filled,
            title=filled.title if self._title is None else self._title,
            author=filled.author if self._author is None else self._author,
            clues={**filled.clues, **given},
        )
        if not enumerating and not filled.enumerations:
            return crossword
        from formist.puzzles.crossword.enumerating import enumerated
        from formist.puzzles.crossword.phrases import known_enumerations

        spellings = [word.spelling for word in clues.by_answer.values()] if clues else []
        answers = set(filter(is_word, map(crossword.answer, crossword.slots)))
        known = known_enumerations(answers, self._words, [*spellings, *self._typed])
        return enumerated(crossword, earlier, known, given.keys(), adding=enumerating)
