"""Gathers the words and grids that a caller names."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from importlib import import_module
from math import inf
from pathlib import Path

from formist import limits
from formist.api.merging import merged_scores, merged_spellings
from formist.errors import InputError, quoted
from formist.formats.files import FilePath, name_of, read_text
from formist.formats.lists.wordlist import ListedWord, Scores, WordList
from formist.formats.puzzles.grid_text import parse_grid
from formist.grid import Grid
from formist.languages import language_code
from formist.letters import length_of
from formist.lexicon import DEFAULT_SCORE, Lexicon, checked_score
from formist.message import contradiction, option
from formist.words import typed_word

BUILT_IN = ("english", "crossword")
LIST_SUFFIXES = (".txt", ".dict", ".dic", ".csv", ".tsv", ".lst", ".list", ".gz")

Words = Iterable[str] | Mapping[str, float]
ListSource = FilePath | Mapping[str, float]
GridSource = Grid | FilePath | Iterable[str]


def built_in_path(name: str) -> Path:
    return Path(import_module("formist.dictionaries").__path__[0], f"{name}.txt")


@cache
def blocklist() -> frozenset[str]:
    """The offensive words that a word-find must not spell by accident."""
    return frozenset(built_in_path("blocklist").read_text("utf-8").upper().split())


def one_or_many(words: Iterable[str]) -> list[str]:
    return [words] if isinstance(words, str) else list(words)


@dataclass
class WordSources:
    """The typed words and the word lists of one call, with the options that filter them."""

    words: Words | None = None
    wordlist: ListSource | Iterable[ListSource] | None = None
    min_score: float = 0
    ban: Iterable[str] = ()
    plain_words: bool = False
    encoding: str = "utf-8"
    fold_accents: bool = False
    language: str | None = None
    ban_list: FilePath | Iterable[FilePath] = ()

    def __post_init__(self) -> None:
        self.language = language_code(self.language)
        if not isinstance(self.min_score, int | float) or self.min_score != self.min_score:
            raise InputError(option("min_score") + f" must be a number, not {self.min_score!r}")
        if isinstance(self.words, str | os.PathLike):
            raise InputError(
                f"give the words as a list, and a file as wordlist=, not {quoted(str(self.words))}"
            )

    @cached_property
    def lists(self) -> list[ListSource]:
        given = self.wordlist
        lists = [given] if isinstance(given, str | os.PathLike | Mapping) else list(given or ())
        # A mapping from words to scores counts as a list, even when it is passed as `words`.
        return [*lists, self.words] if isinstance(self.words, Mapping) else lists

    @cached_property
    def banned(self) -> set[str]:
        files = [self.ban_list] if isinstance(self.ban_list, str | os.PathLike) else self.ban_list
        lists = [replace(self, plain_words=False).open(file) for file in files]
        listed = {entry.word for each in lists for entry in each.words()}
        return listed | set(map(self.word, one_or_many(self.ban)))

    def required(self, containing: Iterable[str]) -> tuple[str, ...]:
        """The words that a solution must hold, none of which may be banned."""
        required = tuple(dict.fromkeys(map(self.word, one_or_many(containing))))
        if clash := self.banned.intersection(required):
            raise InputError(contradiction("containing", "ban") + f": both name {min(clash)}")
        return required

    def word(self, text: str) -> str:
        """The normal spelling of a word that the user gave."""
        return typed_word(text, self.fold_accents, self.language)

    @cached_property
    def typed(self) -> dict[str, str]:
        """Each typed word, with the spelling that it was first typed in."""
        typed: dict[str, str] = {}
        for spelling in () if isinstance(self.words, Mapping) else self.words or ():
            typed.setdefault(self._typed_word(spelling), spelling)
        return typed

    def _typed_word(self, text: str) -> str:
        if isinstance(text, str) and ("/" in text or text.lower().endswith(LIST_SUFFIXES)):
            advice = option("wordlist", ": give it with -w")
            raise InputError(f"{quoted(text)} looks like a file, not a word" + advice)
        return self.word(text)

    def open(self, source: FilePath) -> WordList:
        if source in BUILT_IN:
            text = built_in_path(str(source)).read_text("utf-8")
        else:
            text = read_text(source, limits.LIST_BYTES, self.encoding)
        return WordList(
            text,
            name_of(source),
            fold_accents=self.fold_accents,
            language=self.language,
            plain_words=self.plain_words,
        )

    def lexicon(
        self, default: str, lengths: Collection[int] | None = None, extra: Collection[str] = ()
    ) -> Lexicon:
        """Merge and filter the words. With no words and no list, use the built-in list `default`.

        If `lengths` is given, words of other lengths may be left out. Words in `extra` are
        included whatever the filters say.
        """
        if len(self.lists) == 1 and isinstance(ready := self.lists[0], Lexicon):
            filtered = self.banned or self.fold_accents or ready._lowest_score < self.min_score
            if not filtered:
                return ready._plus([*self.typed, *extra])
        floors = dict.fromkeys(range(limits.WORD_LENGTH + 1) if lengths is None else lengths, -inf)
        # Low scores can be skipped only in a single list: in a later one they override others.
        if len(self.lists) < 2:
            spared = {length_of(word) for word in (*self.typed, *extra)}
            floors |= dict.fromkeys(floors.keys() - spared, self.min_score)
        lists = self.lists or ([default] if self.words is None else [])
        listed = merged_scores(self._scores(source, floors) for source in lists)
        typed = {word: listed.get(word, DEFAULT_SCORE) for word in (*self.typed, *extra)}
        unlisted = frozenset(word for word in typed if word not in listed)
        if min(listed.values(), default=0) < (lowest := self.min_score):
            listed = {word: score for word, score in listed.items() if score >= lowest}
        listed |= typed
        for word in self.banned.difference(extra):
            listed.pop(word, None)
        return Lexicon._of_normal(listed, unlisted)

    def _scores(self, source: ListSource, floors: Mapping[int, float]) -> Scores:
        if not isinstance(source, Mapping):
            return self.open(source).scores(floors)
        if not isinstance(source, Lexicon) or self.fold_accents:
            source = Lexicon(source, fold_accents=self.fold_accents, language=self.language)
        words = [word for length in floors for word in source.of_length(length)]
        return Scores([], dict(zip(words, source.scores(words))))

    def spellings(self, most: int = limits.LIST_WORDS) -> dict[str, str]:
        """The typed words and then the listed ones, each as it was first written.

        Reading may stop early once there are more than `most` words.
        """
        typed = {word: text for word, text in self.typed.items() if word not in self.banned}
        lists = [self._listed_words(source) for source in self.lists]
        return typed | merged_spellings(lists, self.banned.union(typed), self.min_score, most)

    def _listed_words(self, source: ListSource) -> Iterator[ListedWord]:
        if isinstance(source, Mapping):
            for text, score in source.items():
                word = self.word(text)
                yield ListedWord(word, text, checked_score(text, score))
        elif isinstance(source, str | os.PathLike):
            yield from self.open(source).words()
        else:
            raise InputError("a list is a path, a built-in name, or a mapping from words to scores")

    def grid(self, source: GridSource) -> Grid:
        """Read a grid, its rows or its file. A string with a line break is a grid, not a path."""
        if isinstance(source, Grid):
            return Grid.parse(source.rows, True, self.language) if self.fold_accents else source
        if isinstance(source, str | os.PathLike):
            return parse_grid(*self.grid_text(source), self.fold_accents, self.language)
        return Grid.parse(source, self.fold_accents, self.language)

    def grid_text(self, source: FilePath) -> tuple[str, str]:
        """The text of a grid, and the name by which messages call it."""
        if isinstance(source, str) and "\n" in source:
            return source, "the grid"
        return read_text(source, limits.GRID_BYTES, self.encoding), name_of(source)
