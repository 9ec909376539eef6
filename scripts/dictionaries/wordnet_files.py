"""Reads the database files in Debian's wordnet-base package."""

from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from dictionary_sources import read_lines

DATABASE = "usr/share/wordnet"
PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv")
NUMBER_OF_SYNSET_TYPE = {"n": 1, "v": 2, "a": 3, "r": 4, "s": 5}
ANIMALS_AND_PLANTS = {"05", "20"}  # numbers of lexicographer files
PART_OF_LETTER = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}
DERIVATION_POINTERS = {"+", "\\"}
USAGE_POINTER = ";u"
OFFENSIVE_USAGES = {"06717170", "06718862", "07124340"}  # disparagement, ethnic slur, obscenity


class Sense(NamedTuple):
    """One spelling of one meaning."""

    spelling: str  # with `_` between words
    part_of_speech: str
    tags: int  # how often it occurs in WordNet's tagged corpus
    is_organism: bool
    is_offensive: bool
    relatives: set[str]  # the words that it is derived from, or that are derived from it
    rank: int  # its place among the meanings of this spelling and part of speech, from 0
    synset: str  # This names the meaning.
    synonyms: list[str]
    gloss: str  # the definition, and then any examples in quotes
    topic: str  # the number of its lexicographer file
    pointers: set[str]  # the symbols of its links to other meanings


def licence(package: Path) -> list[str]:
    """The licence that heads each database file, without its line numbers."""
    head = takewhile(is_licence, read_lines(package / DATABASE / "data.adv"))
    return [line.strip().partition(" ")[2] for line in head]


def is_licence(line: str) -> bool:
    return line.startswith(" ")


def exceptions(package: Path) -> Iterator[tuple[str, str]]:
    """Yield each irregular inflection with its base."""
    for part_of_speech in PARTS_OF_SPEECH:
        for line in read_lines(package / DATABASE / f"{part_of_speech}.exc"):
            form, *bases = line.split()
            yield from ((form, base) for base in bases)


def tag_counts(package: Path) -> dict[str, int]:
    """Map each sense key to its tag count. The head word in some adjectives' keys is left out."""
    counts: dict[str, int] = {}
    for line in read_lines(package / DATABASE / "cntlist.rev"):
        sense_key, _, count = line.split()
        key = sense_key.rsplit(":", 2)[0]
        counts[key] = counts.get(key, 0) + int(count)
    return counts


def records(package: Path, kind: str) -> Iterator[tuple[str, str]]:
    """Yield each line of the `data` or the `index` files, after its part of speech."""
    for part_of_speech in PARTS_OF_SPEECH:
        for line in read_lines(package / DATABASE / f"{kind}.{part_of_speech}"):
            if not is_licence(line):
                yield part_of_speech, line


def senses(package: Path) -> Iterator[Sense]:
    counts = tag_counts(package)
    lines = {(part, line[:8]): line.partition(" | ") for part, line in records(package, "data")}
    synsets = {key: line[0].split() for key, line in lines.items()}
    index = ((part, line.split()) for part, line in records(package, "index"))
    orders = {(part, fields[0]): fields[-int(fields[2]) :] for part, fields in index}
    for (part_of_speech, offset), (_, topic, synset_type, size, *fields) in synsets.items():
        end = 2 * int(size, 16)
        pointers = [fields[at : at + 4] for at in range(end + 1, end + 4 * int(fields[end]), 4)]
        is_offensive = any(
            symbol == USAGE_POINTER and target in OFFENSIVE_USAGES
            for symbol, target, *_ in pointers
        )
        for place, (word, sense_id) in enumerate(zip(fields[:end:2], fields[1:end:2]), 1):
            spelling, number = without_marker(word), NUMBER_OF_SYNSET_TYPE[synset_type]
            tags = counts.get(f"{spelling.lower()}%{number}:{topic}:{int(sense_id, 16):02}", 0)
            # A pointer ends with the places of its two words in their synsets, in hexadecimal.
            relatives = {
                without_marker(synsets[PART_OF_LETTER[letter], target][2 + 2 * int(places[2:], 16)])
                for symbol, target, letter, places in pointers
                if symbol in DERIVATION_POINTERS and int(places[:2], 16) == place
            }
            is_organism = topic in ANIMALS_AND_PLANTS
            yield Sense(
                *(spelling, part_of_speech, tags, is_organism, is_offensive, relatives),
                rank=orders[part_of_speech, spelling.lower()].index(offset),
                synset=part_of_speech + offset,
                synonyms=[without_marker(other) for other in fields[:end:2] if other != word],
                gloss=lines[part_of_speech, offset][2].strip(),
                topic=topic,
                pointers={symbol for symbol, *_ in pointers},
            )


def without_marker(word: str) -> str:
    """An adjective may end in a marker such as `(p)`."""
    return word.partition("(")[0]
