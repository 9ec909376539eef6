"""Reads the database files in Debian's wordnet-base package."""

from collections.abc import Iterator
from itertools import pairwise, takewhile
from pathlib import Path
from typing import NamedTuple

from dictionary_sources import read_lines

DATABASE = "usr/share/wordnet"
PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv")
NUMBER_OF_SYNSET_TYPE = {"n": 1, "v": 2, "a": 3, "r": 4, "s": 5}
ANIMALS_AND_PLANTS = {"05", "20"}  # numbers of lexicographer files
USAGE_POINTER = ";u"
OFFENSIVE_USAGES = {"06717170", "06718862", "07124340"}  # disparagement, ethnic slur, obscenity


class Sense(NamedTuple):
    """One spelling of one meaning."""

    spelling: str  # with `_` between words
    part_of_speech: str
    tags: int  # how often it occurs in WordNet's tagged corpus
    is_organism: bool
    is_offensive: bool


def licence(package: Path) -> list[str]:
    """The licence that heads each database file, without its line numbers."""
    head = takewhile(is_licence, read_lines(package / DATABASE / "data.adv"))
    return [line.strip().partition(" ")[2] for line in head]


def is_licence(line: str) -> bool:
    return line.startswith(" ")


def irregular_forms(package: Path, part_of_speech: str) -> dict[str, set[str]]:
    """Map a word to its irregular inflections."""
    forms: dict[str, set[str]] = {}
    for line in read_lines(package / DATABASE / f"{part_of_speech}.exc"):
        form, *bases = line.split()
        for base in bases:
            forms.setdefault(base, set()).add(form)
    return forms


def tag_counts(package: Path) -> dict[str, int]:
    """Map each sense key to its tag count. The head word in some adjectives' keys is left out."""
    counts: dict[str, int] = {}
    for line in read_lines(package / DATABASE / "cntlist.rev"):
        sense_key, _, count = line.split()
        key = sense_key.rsplit(":", 2)[0]
        counts[key] = counts.get(key, 0) + int(count)
    return counts


def senses(package: Path) -> Iterator[Sense]:
    counts = tag_counts(package)
    for part_of_speech in PARTS_OF_SPEECH:
        for line in read_lines(package / DATABASE / f"data.{part_of_speech}"):
            if not is_licence(line):
                yield from senses_of_synset(line, part_of_speech, counts)


def senses_of_synset(line: str, part_of_speech: str, counts: dict[str, int]) -> Iterator[Sense]:
    _, topic, synset_type, size, *fields = line.partition(" | ")[0].split()
    end = 2 * int(size, 16)
    words, pointers = fields[:end], fields[end:]
    is_offensive = any(
        symbol == USAGE_POINTER and target in OFFENSIVE_USAGES
        for symbol, target in pairwise(pointers)
    )
    for word, sense_id in zip(words[::2], words[1::2]):
        spelling = word.partition("(")[0]  # an adjective may end in a marker such as `(p)`
        number = NUMBER_OF_SYNSET_TYPE[synset_type]
        tags = counts.get(f"{spelling.lower()}%{number}:{topic}:{int(sense_id, 16):02}", 0)
        yield Sense(spelling, part_of_speech, tags, topic in ANIMALS_AND_PLANTS, is_offensive)
