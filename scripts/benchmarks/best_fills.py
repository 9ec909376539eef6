"""The sections on best fills: by preferred words, and by score."""

import json
import re
import subprocess
from argparse import Namespace
from pathlib import Path
from statistics import mean, median

from crosswords import entries, fills
from tables import comparison, table
from timing import FORMIST, BenchmarkError, Job, race, run

PROTOTYPE_WIDTH = 3000
# Each has a pattern, a list, and the total score of the best fill.
PROOFS = [("05.01", "scowl-35", 104), ("05.02", "scowl-55", 120), ("puzzle06", "scowl-55", 137)]


def words_of(path: Path) -> set[str]:
    return set(path.read_text("utf-8").upper().split())


def formists_score(grid: Path, theme: Path, general: Path, seconds: float) -> int:
    """The score is counted from the grid that is printed, once that has been checked."""
    prized = words_of(theme)
    is_right = fills(grid.read_text("utf-8").split(), prized | words_of(general))
    flags = "--prefer", theme, "-w", general, "--polish", seconds, "-f", "lines"
    rows = run(Job([FORMIST, "fill", grid, *flags], lambda out: is_right(out.replace(" ", "\n"))))
    return sum(len(word) for word in entries(rows.out.split()) if word in prized)


def prototypes_score(program: Path, grid: Path, theme: Path, general: Path) -> int:
    command = [program, grid, theme, general, PROTOTYPE_WIDTH]
    printed = subprocess.check_output(list(map(str, command)), text=True)
    if not (found := re.search(r"filled (\d+)", printed)):
        raise BenchmarkError(f"{program} printed no score: {printed[-500:]}")
    return int(found[1])


def competition(options: Namespace) -> str:
    folder, seconds = options.inputs / "romanian", options.prefer_seconds
    grids = sorted(folder.glob("2013-*.txt"))
    lists = folder / "theme-2013.txt", folder / "general.txt"
    if not grids:
        raise BenchmarkError(f"{folder} has no patterns")
    scores = {f"Formist, {seconds:g} s": [formists_score(x, *lists, seconds) for x in grids]}
    if program := options.theme_beam:
        scores["The prototype"] = [prototypes_score(program, grid, *lists) for grid in grids]
    rows = [[name, *each, f"{mean(each):.1f}"] for name, each in scores.items()]
    return table(["Pattern", *(grid.stem[-2:] for grid in grids), "Mean"], rows)


def held(words: list[str], style: str, seconds: float) -> int:
    """How many of the words a design holds. `check` must have no finding about it."""
    Path("own.txt").write_text("\n".join(words), "utf-8")
    flags = "--prefer", "own.txt", "--style", style, "--polish", seconds, "-f", "json"
    rows = json.loads(run(Job([FORMIST, "design", *flags], bool)).out)["rows"]
    Path("grid.txt").write_text("\n".join(rows), "utf-8")
    own = {word.upper() for word in words}
    report = json.loads(run(Job([FORMIST, "check", "grid.txt", *words, "-f", "json"], bool)).out)
    if report["findings"]:
        raise BenchmarkError(f"check finds fault with {' '.join(rows)}: {report['findings']}")
    return len(own.intersection(entries(rows)))


def own_words(options: Namespace) -> str:
    text = (options.inputs / "wordfind" / "vocabulary.txt").read_text("utf-8")
    lists, rows = [line.split() for line in text.splitlines()], []
    for style in "American", "British":
        counts = [held(words, style, options.prefer_seconds) for words in lists]
        rows.append([style, *counts, f"{median(counts):g}"])
    return table(["List", *map(str, range(1, len(lists) + 1)), "Median"], rows)


def total_score(printed: str) -> int:
    found = json.loads(printed)
    return round(found["score"] * len(found["words"]))


def best_fill(program: Path, pattern: str, words: str, folder: Path) -> list[object]:
    files = folder / "academic" / f"{pattern}.txt", "-w", folder / "academic" / f"{words}.dict"
    return [program, "fill", *files, "--best", 1, "-f", "json"]


def proofs(options: Namespace) -> str:
    programs = {"Formist": FORMIST} | ({"Release": options.release} if options.release else {})

    def proof(program: Path, pattern: str, words: str, best: int) -> Job:
        command = [*best_fill(program, pattern, words, options.inputs), "-j", 1]
        return Job(command, lambda out: total_score(out) == best)

    races = {
        f"{pattern}, from {words}": race(
            {name: proof(program, pattern, words, best) for name, program in programs.items()}, 7
        )
        for pattern, words, best in PROOFS
    }
    return comparison("Proving the best fill", races)
