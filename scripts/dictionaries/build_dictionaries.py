"""Rebuild the files in dictionaries/ from SCOWL, WordNet, wordfreq and lemminflect.

The output depends only on those packages, the labels and the .edits files, so a rebuild is
identical byte for byte. See docs/internals/building-lists.md.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path

import keep_editions
import wheel_files
import wordnet_files
from crossword_list import build_crossword
from dictionary_sources import (
    BEST_LEVEL_OF_SPELLING,
    DICTIONARIES,
    PLAIN_WORD,
    SCOWL_LISTS,
    fold_accents,
    read_edits,
    read_lines,
)
from word_stems import stems_code

SCOWL_VERSION = "2020.12.07"
WORDNET_VERSION = "3.0"

SCORE_OF_LEVEL = {10: 100, 20: 85, 35: 70, 40: 60, 50: 50, 55: 45, 60: 40, 70: 30, 80: 20}

OFFENSIVE_LISTS = ("offensive.1", "offensive.2", "profane.1", "profane.3")
LETTER_OR_ITS_PLURAL = re.compile("[a-z]s?")

NOTICE_HEAD = f"""\
english.txt and blocklist.txt are modified versions of lists in SCOWL {SCOWL_VERSION},
by Kevin Atkinson, as packaged by Debian. Formist selects, folds and scores the
words, and applies the model-chosen changes in english.edits and blocklist.edits.

crossword.txt holds english.txt, more of SCOWL, and names and phrases from
WordNet {WORDNET_VERSION}, Copyright 2006 by Princeton University. Formist selects, folds,
inflects and scores them, and adds model-labelled entries and scores. Its
inflections, and crossword-stems.txt, draw on WordNet and on the tables of
lemminflect {wheel_files.LEMMINFLECT_VERSION}. Those derive from the SPECIALIST Lexicon,
courtesy of the U.S. National Library of Medicine, and may not reflect its
current data. crossword-breaks.txt divides its phrases into words.
crossword-2.xz and crossword-1.xz hold the lists of earlier releases, as
differences from these files, and are under the same terms. unpleasant.txt and
blocked.txt are model-labelled, with forms and phrases from the same sources.

clues.txt holds model-written clues, and clues that Formist makes by selecting,
shortening and inflecting the definitions and synonyms of WordNet {WORDNET_VERSION},
Copyright 2006 by Princeton University. Its entries are from crossword.txt.

The scores in crossword.txt are adapted from the word frequencies in wordfreq
{wheel_files.WORDFREQ_VERSION}, by Robyn Speer, https://github.com/rspeer/wordfreq
Those include the freely available SUBTLEX lists of Marc Brysbaert and others.
Formist turns the frequencies into a few grades. Like wordfreq's data,
crossword.txt is licensed, without warranties, under Creative Commons
Attribution-ShareAlike 4.0: https://creativecommons.org/licenses/by-sa/4.0/

All these lists include words from The UK Advanced Cryptics Dictionary (UKACD),
Copyright (c) J Ross Beresford 1993-2000. All Rights Reserved.

The files blocklist-CODE.txt are modified versions of lists in the List of Dirty,
Naughty, Obscene, and Otherwise Bad Words, (c) 2012-2020 Shutterstock, Inc., from
https://github.com/LDNOOBW/List-of-Dirty-Naughty-Obscene-and-Otherwise-Bad-Words
Formist keeps only single words of three or more letters of the language's own
script, and adds those of blocklist-languages.edits. The lists are licensed,
without warranties, under Creative Commons
Attribution 4.0 International: https://creativecommons.org/licenses/by/4.0/

The sources' own notices follow in full.
"""


# Fetching


def run(*command: str, cwd: Path) -> str:
    """Return a command's output, or exit with its complaint."""
    try:
        done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    except FileNotFoundError:
        sys.exit(f"{command[0]} is not installed: pass --scowl, --scowl-source and --wordnet")
    if done.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
    return done.stdout


def fetch_binary(package: str, work: Path) -> Path:
    """Download and unpack a binary package, returning its root."""
    run("apt-get", "download", package, cwd=work)
    (archive,) = work.glob(f"{package}_*.deb")
    run("dpkg-deb", "--extract", archive.name, package, cwd=work)
    return work / package


def fetch_wheels(work: Path) -> Path:
    """Download the pinned wheels, returning their folder."""
    pins = [f"{package}=={version}" for package, (version, _) in wheel_files.PINS.items()]
    run(
        sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", *pins, cwd=work
    )
    return work


def private_apt_options(work: Path) -> list[str]:
    """Return options that let apt fetch Debian's sources while keeping its state in `work`."""
    entry = "deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)"
    filters = ("Label: Debian", "Identifier: Packages")
    entries = run("apt-get", "indextargets", "--format", entry, *filters, cwd=work)
    write_lines(work / "sources.list", sorted(set(entries.splitlines())))
    for folder in ("parts", "lists/partial", "cache"):
        (work / folder).mkdir(parents=True, exist_ok=True)
    return [
        f"--option=Dir::Etc::SourceList={work / 'sources.list'}",
        f"--option=Dir::Etc::SourceParts={work / 'parts'}",
        f"--option=Dir::State::Lists={work / 'lists'}",
        f"--option=Dir::Cache={work / 'cache'}",
    ]


def fetch_source(package: str, work: Path) -> Path:
    """Download and unpack a source package, returning its root."""
    options = private_apt_options(work)
    run("apt-get", *options, "update", cwd=work)
    run("apt-get", *options, "source", "--download-only", package, cwd=work)
    (description,) = work.glob(f"{package}_*.dsc")
    run("dpkg-source", "--extract", description.name, f"{package}-source", cwd=work)
    return work / f"{package}-source"


# Reading


def plain_words(entries: Iterable[str]) -> set[str]:
    """Fold accents, and leave out possessives and anything with a capital."""
    return {word for word in map(fold_accents, entries) if PLAIN_WORD.fullmatch(word)}


def graded_words(scowl: Path) -> Iterator[tuple[str, int]]:
    """Yield each word with its level, once for every SCOWL file that has it."""
    for spelling, best_level in BEST_LEVEL_OF_SPELLING.items():
        for level in SCORE_OF_LEVEL:
            path = scowl / SCOWL_LISTS / f"{spelling}-words.{level}"
            for word in plain_words(read_lines(path)):
                yield word, max(level, best_level)


def check_versions(source: Path, wordnet: Path) -> None:
    version = (source / "VERSION").read_text(encoding="utf-8").strip()
    if version != SCOWL_VERSION:
        sys.exit(f"expected SCOWL {SCOWL_VERSION}, found {version}")
    if f"WordNet {WORDNET_VERSION} " not in " ".join(wordnet_files.licence(wordnet)):
        sys.exit(f"expected WordNet {WORDNET_VERSION}")


# Building


def build_blocklist(source: Path) -> set[str]:
    entries = (line for name in OFFENSIVE_LISTS for line in read_lines(source / "misc" / name))
    edits = read_edits(DICTIONARIES / "blocklist.edits", ["block", "allow"])
    return (plain_words(map(str.lower, entries)) | edits["block"]) - edits["allow"]


def best_levels(scowl: Path) -> dict[str, int]:
    """Map each word to the most familiar level at which it appears."""
    levels: dict[str, int] = {}
    for word, level in graded_words(scowl):
        if not LETTER_OR_ITS_PLURAL.fullmatch(word):
            levels[word] = min(level, levels.get(word, level))
    return levels


def build_english(scowl: Path, blocklist: set[str]) -> dict[str, int]:
    """Map each word of `english` to its score."""
    edits = read_edits(DICTIONARIES / "english.edits", ["drop", *map(str, SCORE_OF_LEVEL)])
    levels = best_levels(scowl)
    for level in SCORE_OF_LEVEL:
        levels.update(dict.fromkeys(edits[str(level)], level))
    kept = levels.keys() - blocklist - edits["drop"]
    return {word: SCORE_OF_LEVEL[levels[word]] for word in kept}


def build_notice(source: Path, wordnet: Path, wheels: Path) -> list[str]:
    notices = {
        "SCOWL": read_lines(source / "Copyright"),
        "UKACD": read_lines(source / "r/ukacd/readme.txt"),
        "WordNet": wordnet_files.licence(wordnet),
        "lemminflect": wheel_files.lemminflect_licence(wheels),
        "wordfreq": wheel_files.wordfreq_terms(wheels),
    }
    lines = NOTICE_HEAD.splitlines()
    for title, notice in notices.items():
        lines += ["", f" {title} ".center(78, "="), "", *notice]
    return lines


# Writing


def write_lines(path: Path, lines: Iterable[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")


def write_scores(path: Path, scores: dict[str, int]) -> None:
    write_lines(path, (f"{word};{scores[word]}" for word in sorted(scores, key=str.lower)))


def breaks_code(words: list[str]) -> str:
    """Write how many letters come before each break in a phrase: `4` for ICED TEA."""
    return ",".join(map(str, accumulate(map(len, words[:-1]))))


def build(scowl: Path, source: Path, wordnet: Path, wheels: Path, output: Path) -> None:
    check_versions(source, wordnet)
    # The released lists are kept as differences from the list that is about to be replaced.
    editions = keep_editions.read_editions(DICTIONARIES)
    blocklist = build_blocklist(source)
    english = build_english(scowl, blocklist)
    crossword, phrases, stems, blocked, unpleasant = build_crossword(
        scowl, wordnet, wheels, english, blocklist
    )
    notice = build_notice(source, wordnet, wheels)
    output.mkdir(parents=True, exist_ok=True)
    write_scores(output / "english.txt", english)
    write_scores(output / "crossword.txt", crossword)
    entries = sorted(map(str.lower, crossword))
    write_lines(output / "crossword-breaks.txt", (breaks_code(phrases.get(x, [])) for x in entries))
    write_lines(output / "crossword-stems.txt", (stems_code(x, stems.get(x, ())) for x in entries))
    keep_editions.write_editions(output, editions)
    write_lines(output / "blocklist.txt", sorted(blocklist))
    write_lines(output / "blocked.txt", sorted(blocked))
    write_lines(output / "unpleasant.txt", sorted(unpleasant))
    write_lines(output / "NOTICE", notice)
    print(
        f"english: {len(english):,}; crossword: {len(crossword):,}; blocklist: {len(blocklist):,}"
    )


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scowl", type=Path, help="unpacked binary package (default: fetch it)")
    parser.add_argument(
        "--scowl-source", type=Path, help="unpacked source package (default: fetch it)"
    )
    parser.add_argument("--wordnet", type=Path, help="unpacked wordnet-base (default: fetch it)")
    parser.add_argument("--wheels", type=Path, help="folder of the wheels (default: fetch them)")
    parser.add_argument("--output", type=Path, default=DICTIONARIES, help="folder to write to")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    with tempfile.TemporaryDirectory() as work:
        scowl = arguments.scowl or fetch_binary("scowl", Path(work))
        source = arguments.scowl_source or fetch_source("scowl", Path(work))
        wordnet = arguments.wordnet or fetch_binary("wordnet-base", Path(work))
        wheels = arguments.wheels or fetch_wheels(Path(work))
        try:
            build(scowl, source, wordnet, wheels, arguments.output)
        except OSError as error:
            sys.exit(str(error))


if __name__ == "__main__":
    main()
