"""Turns a fill into a finished crossword, with its credits, clues and enumerations."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from formist.base import limits
from formist.base.errors import listed, quoted, warn
from formist.base.files import FilePath
from formist.base.messages import option
from formist.puzzles.crossword.document import Crossword
from formist.text.words import is_word
from formist.wordlists.given import GivenWords
from formist.wordlists.lexicon import Lexicon

ClueSource = FilePath | Mapping[str, str]


class Finishing:
    """What an author adds to a fill. Making one reads the clues, so do that before a search.

    `words` are those of the fill, and `typed` has any further spellings, as of theme entries.
    `listed_clues` came with the preferred words, and go to answers that have no other.
    With `auto_clues`, the entries that are still bare get clues from the bank.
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
        auto_clues: bool = False,
    ) -> None:
        if auto_clues:
            from formist.wordlists.english.clue_bank import require_english_clues

            require_english_clues(words.orthography.language)
        for key, text in ("title", title), ("author", author):
            if text is not None:
                limits.require_short_text(option(key), text, limits.CAPTION_LENGTH)
        self._words, self._typed, self._listed_clues = words, list(typed), listed_clues
        self._title, self._author = title, author
        self._auto_clues, self._remarks = auto_clues, set[str]()
        self._clues = None
        if clues is not None:
            from formist.puzzles.crossword.files.slot_clues import given_clues

            self._clues = given_clues(clues, words)

    def usable(self, lexicon: Lexicon, own: Iterable[str]) -> Lexicon:
        """The words to fill from. With `auto_clues`, each is the user's `own` or can be clued."""
        if not self._auto_clues:
            return lexicon
        from formist.wordlists.english.clue_bank import clued_part

        by_answer = self._clues.by_answer if self._clues else {}
        clued = (word for word, entry in by_answer.items() if entry.clue)
        return clued_part(lexicon, {*own, *self._words.typed, *clued})

    def finished(self, filled: Crossword, earlier: Crossword, enumerating: bool) -> Crossword:
        """Finish `filled`, which is a fill of `earlier`. Warns of clues that may not suit it.

        Phrases that have no enumeration gain one if `enumerating`.
        """
        clues, spare = self._clues, self._listed_clues
        if clues:
            filled, earlier = clues.linked(filled), clues.linked(earlier)
        stale = _stale_clues(filled, earlier)
        filled = replace(filled, clues={x: c for x, c in filled.clues.items() if x not in stale})
        bare = (name for name in filled.slots if not filled.clues.get(name))
        given = {name: spare[word] for name in bare if (word := filled.answer(name)) in spare}
        if clues:
            # The slots that are about to get our clues are not reported as bare.
            expected = filled
            if self._auto_clues:
                expected = replace(filled, clues=dict.fromkeys(filled.slots, "to come"))
            given |= clues.for_fill(expected, earlier, spare)
        if lost := [f"{x} {quoted(stale[x])}" for x in stale if x not in given]:
            self._remark(
                "the search chose the answers of these slots, so their clues are left out: "
                + listed(lost)
            )
        crossword = replace(
            filled,
            title=filled.title if self._title is None else self._title,
            author=filled.author if self._author is None else self._author,
            clues={**filled.clues, **given},
        )
        if self._auto_clues:
            ours = self._auto_clued(crossword)
            given |= {x: clue for x, clue in ours.clues.items() if clue != crossword.clues.get(x)}
            crossword = ours
        elif crossword.notes and (given or stale):
            from formist.puzzles.crossword.auto_clues import noted

            crossword = noted(crossword)
        if not enumerating and not filled.enumerations:
            return crossword
        from formist.puzzles.crossword.enumerating import enumerated
        from formist.puzzles.crossword.phrases import known_enumerations

        spellings = [word.spelling for word in clues.by_answer.values()] if clues else []
        answers = set(filter(is_word, map(crossword.answer, crossword.slots)))
        known = known_enumerations(answers, self._words, [*spellings, *self._typed])
        return enumerated(crossword, earlier, known, given.keys(), adding=enumerating)

    def _auto_clued(self, crossword: Crossword) -> Crossword:
        from formist.puzzles.crossword.auto_clues import auto_clued, bare_slots
        from formist.wordlists.english.clue_bank import whose_clues

        clued = auto_clued(crossword)
        bare = bare_slots(clued)
        ours = [name for name in bare_slots(crossword) if name not in bare]
        if ours:
            self._remark(whose_clues(ours, [name for name in clued.slots if name not in ours]))
        if bare:
            named = listed(f"{name} {clued.answer(name)}" for name in bare)
            self._remark(f"Formist has no clue for these, so write your own: {named}")
        return clued

    def _remark(self, message: str) -> None:
        """Say it once, however many fills it is true of."""
        if message not in self._remarks:
            self._remarks.add(message)
            warn(message)


def _stale_clues(filled: Crossword, earlier: Crossword) -> dict[str, str]:
    """The clues that were written for other answers, or for ones that the file did not give."""
    changed = {name for name in filled.slots if filled.answer(name) != earlier.answer(name)}
    return {
        name: clue
        for name in filled.slots
        if (clue := filled.clues.get(name)) and changed.intersection(filled.linked(name))
    }
