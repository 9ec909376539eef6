"""Rebuild dictionaries/clues.txt from the model-written clues and from WordNet.

A rebuild is identical byte for byte. See docs/internals/building-lists.md.
"""

import argparse
import sys
import tempfile
from pathlib import Path

import wheel_files
import wordnet_files
from build_dictionaries import fetch_binary, fetch_wheels, write_lines
from clue_rules import fault
from dictionary_sources import DICTIONARIES, read_lines
from gloss_grammar import Grammar
from inflection import Inflector
from list_labels import read_labels
from wordnet_clues import ClueMaker

WRITTEN = DICTIONARIES / "clues" / "written.txt"
NO_CLUE = "-"
LOWEST_SCORE = 30  # Under it are the unpleasant entries, and those that hardly anyone knows.


def read_scores(name: str) -> dict[str, int]:
    pairs = (line.split(";") for line in read_lines(DICTIONARIES / f"{name}.txt"))
    return {word.lower(): int(score) for word, score in pairs}


def read_written(path: Path = WRITTEN) -> dict[str, list[str]]:
    """Map each entry, in capitals, to its clues. An entry that is to have none maps to none."""
    written = {}
    for line in read_lines(path):
        if line and not line.startswith("#"):
            answer, *clues = line.split("\t")
            if answer in written or not clues:
                sys.exit(f"{path.name}: {answer} is repeated, or has no clue")
            written[answer] = [clue for clue in clues if clue != NO_CLUE]
    return written


def require_fair(written: dict[str, list[str]]) -> None:
    faults = [
        f"{answer}: {clue!r} {cause}"
        for answer, clues in written.items()
        for clue in clues
        if (cause := fault(answer, clue))
    ]
    if faults:
        sys.exit("\n".join(faults))


def build(wordnet: Path, wheels: Path, output: Path) -> None:
    written, english, scores = read_written(), read_scores("english"), read_scores("crossword")
    require_fair(written)
    zipf, paradigms = wheel_files.zipf_values(wheels), wheel_files.paradigms(wheels)
    senses = list(wordnet_files.senses(wordnet))
    labels = read_labels(DICTIONARIES / "labels", Inflector(paradigms, english))
    maker = ClueMaker(senses, labels, Grammar(senses, paradigms, english, zipf), english, zipf)
    bank = written | {
        word.upper(): maker.clues(word, score)
        for word, score in scores.items()
        if score >= LOWEST_SCORE and len(word) > 2 and word.upper() not in written
    }
    lines = ["\t".join([answer, *clues]) for answer, clues in sorted(bank.items()) if clues]
    write_lines(output / "clues.txt", lines)
    print(
        f"entries with clues: {len(lines):,}; model-written: {sum(map(bool, written.values())):,}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wordnet", type=Path, help="unpacked wordnet-base (default: fetch it)")
    parser.add_argument("--wheels", type=Path, help="folder of the wheels (default: fetch them)")
    parser.add_argument("--output", type=Path, default=DICTIONARIES, help="folder to write to")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        wordnet = arguments.wordnet or fetch_binary("wordnet-base", Path(work))
        build(wordnet, arguments.wheels or fetch_wheels(Path(work)), arguments.output)


if __name__ == "__main__":
    main()
