"""Rebuild the files in dictionaries/ from Debian's scowl packages.

The output depends only on those packages and the two .edits files, so a rebuild is identical
byte for byte. See docs/dictionaries.md.
"""

import argparse
import re
import subprocess
import sys
import tempfile
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

DICTIONARIES = Path(__file__).resolve().parent.parent / "dictionaries"
SCOWL_VERSION = "2020.12.07"

SCORE_OF_LEVEL = {10: 100, 20: 85, 35: 70, 40: 60, 50: 50, 55: 45, 60: 40, 70: 30, 80: 20}

# SCOWL gives a variant the level of its standard spelling, which makes ALTHO as common as
# ALTHOUGH. So each family of spellings has a best level, which none of its words can beat.
BEST_LEVEL_OF_SPELLING = {
    "english": 10,
    "american": 10,
    "british": 10,
    "british_z": 10,
    "variant_1": 50,
    "british_variant_1": 50,
    "variant_2": 55,
    "british_variant_2": 55,
    "variant_3": 70,
}

OFFENSIVE_LISTS = ("offensive.1", "offensive.2", "profane.1", "profane.3")
PLAIN_WORD = re.compile("[a-z]+")
LETTER_OR_ITS_PLURAL = re.compile("[a-z]s?")

NOTICE_HEAD = f"""\
english.txt and blocklist.txt are modified versions of lists in SCOWL {SCOWL_VERSION},
by Kevin Atkinson, as packaged by Debian. Formist selects, folds and scores the
words, and applies the model-chosen changes in english.edits and blocklist.edits.

english.txt includes words from The UK Advanced Cryptics Dictionary (UKACD),
Copyright (c) J Ross Beresford 1993-2000. All Rights Reserved.

SCOWL's notices and the UKACD's document follow in full.
"""


# Fetching


def run(*command: str, cwd: Path) -> str:
    """Return a command's output, or exit with its complaint."""
    try:
        done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    except FileNotFoundError:
        sys.exit(f"{command[0]} is not installed: pass --scowl and --scowl-source instead")
    if done.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
    return done.stdout


def fetch_binary(package: str, work: Path) -> Path:
    """Download and unpack a binary package, returning its root."""
    run("apt-get", "download", package, cwd=work)
    (archive,) = work.glob(f"{package}_*.deb")
    run("dpkg-deb", "--extract", archive.name, package, cwd=work)
    return work / package


def private_apt_options(work: Path) -> list[str]:
    """Give apt source entries for the system's Debian mirrors, with all its state in `work`."""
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


def fold_accents(word: str) -> str:
    # Unicode has no decomposition for the stroke in ø.
    letters = unicodedata.normalize("NFD", word.replace("ø", "o"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def plain_words(entries: Iterable[str]) -> set[str]:
    """Fold accents, and leave out possessives and anything with a capital."""
    return {word for word in map(fold_accents, entries) if PLAIN_WORD.fullmatch(word)}


def read_lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()


def read_edits(path: Path, actions: Iterable[str]) -> dict[str, set[str]]:
    """Map each action to the words listed after it."""
    edits: dict[str, set[str]] = {action: set() for action in actions}
    for line in read_lines(path):
        if line.strip() and not line.startswith("#"):
            action, *words = line.split()
            if action not in edits or not all(map(PLAIN_WORD.fullmatch, words)):
                sys.exit(f"{path.name}: cannot read {line!r}")
            edits[action].update(words)
    return edits


def graded_words(scowl: Path) -> Iterator[tuple[str, int]]:
    """Yield each word with its level, once for every SCOWL file that has it."""
    for spelling, best_level in BEST_LEVEL_OF_SPELLING.items():
        for level in SCORE_OF_LEVEL:
            path = scowl / "usr/share/dict/scowl" / f"{spelling}-words.{level}"
            for word in plain_words(read_lines(path)):
                yield word, max(level, best_level)


def check_version(source: Path) -> None:
    version = (source / "VERSION").read_text(encoding="utf-8").strip()
    if version != SCOWL_VERSION:
        sys.exit(f"expected SCOWL {SCOWL_VERSION}, found {version}")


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


def build_notice(source: Path) -> list[str]:
    lines = NOTICE_HEAD.splitlines()
    for title, name in (("SCOWL", "Copyright"), ("UKACD", "r/ukacd/readme.txt")):
        lines += ["", f" {title} ".center(78, "="), "", *read_lines(source / name)]
    return lines


# Writing


def write_lines(path: Path, lines: Iterable[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")


def write_scores(path: Path, scores: dict[str, int]) -> None:
    write_lines(path, (f"{word};{scores[word]}" for word in sorted(scores)))


def build(scowl: Path, source: Path, output: Path) -> None:
    check_version(source)
    blocklist = build_blocklist(source)
    english = build_english(scowl, blocklist)
    notice = build_notice(source)
    output.mkdir(parents=True, exist_ok=True)
    write_scores(output / "english.txt", english)
    write_lines(output / "blocklist.txt", sorted(blocklist))
    write_lines(output / "NOTICE", notice)
    print(f"english: {len(english):,} words; blocklist: {len(blocklist):,} words")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scowl", type=Path, help="unpacked binary package (default: fetch it)")
    parser.add_argument(
        "--scowl-source", type=Path, help="unpacked source package (default: fetch it)"
    )
    parser.add_argument("--output", type=Path, default=DICTIONARIES, help="folder to write to")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    with tempfile.TemporaryDirectory() as work:
        scowl = arguments.scowl or fetch_binary("scowl", Path(work))
        source = arguments.scowl_source or fetch_source("scowl", Path(work))
        try:
            build(scowl, source, arguments.output)
        except OSError as error:
            sys.exit(str(error))


if __name__ == "__main__":
    main()
