"""Builds `crossword`: `english` with names, abbreviations, contractions and phrases."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import wordnet_files
from dictionary_sources import (
    BEST_LEVEL_OF_SPELLING,
    DICTIONARIES,
    PLAIN_WORD,
    SCOWL_LISTS,
    fold_accents,
    read_edits,
    read_lines,
)
from wordnet_files import Sense

Scored = tuple[str, int]  # a spelling, which may have capitals and punctuation, and its score

SHORTEST, LONGEST = 2, 21
EVERYDAY, FAMILIAR, OBSCURE = 70, 50, 20
EDIT_SCORES = (60, 55, 50, 45, 40, 30, 20)

# Scores by SCOWL level. Level 50 has YENISEI as well as NEPAL, so it does not count as familiar.
NAME_SCORES = {10: 60, 20: 60, 35: 60, 40: 55, 50: 45, 55: 40, 60: 35, 70: 25, 80: 15}
ABBREVIATION_SCORES = {10: 45, 20: 45, 35: 45, 40: 45, 50: 40, 55: 35, 60: 35, 70: 25, 80: 15}
CONTRACTION_SCORES = {10: 60, 20: 60, 35: 60, 40: 55, 50: 50, 55: 45, 60: 40, 70: 25, 80: 15}
ROMAN_NUMERAL_SCORE = 30

WORD_BREAK = re.compile("[_-]")
ABBREVIATED = re.compile(r"[A-Z]{2}|\.|^[A-Z][a-z]?[A-Z]$")
TAXONOMIC_RANK = re.compile("(sub|super)?(genus|family|order|class|phylum|division|kingdom|tribe)_")
LINKING_WORDS = frozenset(
    ["a", "and", "at", "by", "de", "for", "in", "of", "off", "on", "out", "the", "to", "up", "with"]
)


def letters_of(spelling: str) -> str:
    return re.sub("[_'.-]", "", fold_accents(spelling).lower())


def keep_best(entries: Iterable[Scored]) -> dict[str, int]:
    """Map the letters of each entry to its best score, leaving out digits and symbols."""
    scores: dict[str, int] = {}
    for spelling, score in entries:
        if PLAIN_WORD.fullmatch(word := letters_of(spelling)):
            scores[word] = max(score, scores.get(word, score))
    return scores


def holds_blocked_word(spelling: str, blocked: set[str]) -> bool:
    """Whether any word of a phrase is blocked, or any run of its words read as one."""
    words = [letters_of(word.removesuffix("'s")) for word in WORD_BREAK.split(spelling)]
    return any(
        "".join(words[start:end]) in blocked
        for end in range(1, len(words) + 1)
        for start in range(end)
    )


# SCOWL


def scowl_entries(scowl: Path, category: str, scores: dict[int, int]) -> Iterator[Scored]:
    """Yield the entries of one category of files, other than possessives."""
    for spelling, best_level in BEST_LEVEL_OF_SPELLING.items():
        for level in scores:
            path = scowl / SCOWL_LISTS / f"{spelling}-{category}.{level}"
            for entry in read_lines(path) if path.exists() else []:
                if not entry.endswith("'s"):
                    yield entry, scores[max(level, best_level)]


def scowl_names(scowl: Path) -> Iterator[Scored]:
    abbreviations = dict(scowl_entries(scowl, "abbreviations", ABBREVIATION_SCORES))
    for category in ("upper", "proper-names"):
        for name, score in scowl_entries(scowl, category, NAME_SCORES):
            is_abbreviation = len(name) <= 2 or name in abbreviations or ABBREVIATED.search(name)
            yield name, min(score, ABBREVIATION_SCORES[50]) if is_abbreviation else score


def scowl_short_forms(scowl: Path) -> Iterator[Scored]:
    yield from scowl_entries(scowl, "abbreviations", ABBREVIATION_SCORES)
    yield from scowl_entries(scowl, "contractions", CONTRACTION_SCORES)
    for numeral in read_lines(scowl / SCOWL_LISTS / "special-roman-numerals.35"):
        yield numeral, ROMAN_NUMERAL_SCORE


# WordNet


class WordNetEntries:
    """Scores WordNet's names and phrases by their tag counts and their words' scores."""

    def __init__(self, wordnet: Path, english: dict[str, int], names: dict[str, int]) -> None:
        self._english, self._names = english, names
        self._irregular_nouns = wordnet_files.irregular_forms(wordnet, "noun")
        self._irregular_verbs = wordnet_files.irregular_forms(wordnet, "verb")

    def entries(self, sense: Sense) -> Iterator[Scored]:
        words = WORD_BREAK.split(sense.spelling)
        if sense.is_offensive or self._is_taxonomy(sense, words):
            return
        if ABBREVIATED.search(sense.spelling):
            yield sense.spelling, 40 if sense.tags else 25
        elif not sense.spelling.islower():
            yield sense.spelling, self._name_score(sense, words)
        elif len(words) > 1:
            score = self._phrase_score(sense, words)
            yield sense.spelling, score
            # WordNet does not say which nouns have no plural, so only attested ones are trusted.
            limit = FAMILIAR if sense.tags or sense.part_of_speech == "verb" else 45
            for inflected in self._inflections(sense, words):
                yield "_".join(inflected), min(score, limit)

    def _word_score(self, word: str) -> int:
        letters = letters_of(word.removesuffix("'s"))
        as_name = 0 if word.islower() else self._names.get(letters, 0)
        return max(self._english.get(letters, 0), as_name)

    def _is_taxonomy(self, sense: Sense, words: list[str]) -> bool:
        if not sense.is_organism or sense.spelling.islower():
            return False
        is_latin = min(map(self._word_score, words)) < NAME_SCORES[50]
        return is_latin or bool(TAXONOMIC_RANK.match(sense.spelling))

    def _name_score(self, sense: Sense, words: list[str]) -> int:
        if len(words) == 1:
            in_scowl = self._names.get(letters_of(sense.spelling), 0)
            if sense.tags and in_scowl >= NAME_SCORES[50]:
                return 60 if sense.tags >= 5 else FAMILIAR
            return 35 if sense.tags else OBSCURE
        if min(map(self._word_score, words)) < NAME_SCORES[50]:
            return OBSCURE
        return 55 if sense.tags >= 5 else FAMILIAR if sense.tags >= 2 else 35

    def _phrase_score(self, sense: Sense, words: list[str]) -> int:
        weakest = min(map(self._word_score, words))
        if weakest < FAMILIAR:
            return 35 if sense.tags else OBSCURE
        if sense.tags:
            return 60 if sense.tags >= 5 else 55
        if sense.is_organism:
            return 30
        return FAMILIAR if weakest >= EVERYDAY else 40

    def _inflections(self, sense: Sense, words: list[str]) -> Iterator[list[str]]:
        """Yield inflections, such as ATE OUT for EAT OUT and ICE CREAMS for ICE CREAM."""
        if sense.part_of_speech == "verb" and "-" not in sense.spelling and words[0] != "be":
            if words[1] in LINKING_WORDS or sense.tags:  # else the verb may be last: ICE SKATE
                for form in self._familiar(self._verb_forms(words[0])):
                    yield [form, *words[1:]]
        elif sense.part_of_speech == "noun" and LINKING_WORDS.isdisjoint(words):
            for form in self._familiar(self._plurals(words[-1])):
                yield [*words[:-1], form]

    def _familiar(self, forms: set[str]) -> list[str]:
        return [form for form in forms if self._english.get(form, 0) >= FAMILIAR]

    def _plurals(self, noun: str) -> set[str]:
        if noun.endswith("man"):
            return {noun.removesuffix("man") + "men"}
        return self._irregular_nouns.get(noun, {with_s(noun)})

    def _verb_forms(self, verb: str) -> set[str]:
        """Return a verb's inflections, using the regular form wherever it has no irregular one."""
        irregular = self._irregular_verbs.get(verb, set())
        stem = verb.removesuffix("e")
        forms = set(irregular)
        if not any(form.endswith("s") for form in irregular):
            forms.add(verb + "es" if verb.endswith("o") else with_s(verb))
        if not any(form.endswith("ing") for form in irregular):
            forms.add((verb if verb.endswith("ee") else stem) + "ing")
        if not irregular:
            forms.add(stem + "ed")
        return forms


def with_s(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")


# The list


def build_crossword(
    scowl: Path, wordnet: Path, english: dict[str, int], blocklist: set[str]
) -> dict[str, int]:
    """Map each entry to its score. Those that are not in `english` start with a capital."""
    edits = read_edits(DICTIONARIES / "crossword.edits", ["block", *map(str, EDIT_SCORES)])
    blocked = blocklist | edits["block"]
    names = list(scowl_names(scowl))
    scorer = WordNetEntries(wordnet, english, keep_best(names))
    from_wordnet = (
        entry
        for sense in wordnet_files.senses(wordnet)
        if not holds_blocked_word(sense.spelling, blocked)  # which rules out its inflections too
        for entry in scorer.entries(sense)
    )
    extras = keep_best(
        (spelling, score)
        for spelling, score in chain(names, scowl_short_forms(scowl), from_wordnet)
        if not holds_blocked_word(spelling, blocked)
    )
    for score in EDIT_SCORES:
        extras.update(dict.fromkeys(edits[str(score)], score))

    crossword = dict(english)
    for word, score in extras.items():
        if word in english:
            if english[word] < FAMILIAR <= score:
                crossword[word] = score
        elif SHORTEST <= len(word) <= LONGEST and word not in blocked:
            crossword[word.capitalize()] = score
    return crossword
