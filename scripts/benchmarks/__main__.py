"""Measures the figures of docs/internals/benchmarks.md, and prints them as Markdown tables.

That page describes the folder of inputs and the other programs. A program that is not given is left
out of the tables.
"""

import argparse
import contextlib
import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import alphabets
import best_fills
import clues
import counts
import crosswords
import defaults
import keystrokes
import near_misses
import squares
import strategies
from timing import FORMIST, BenchmarkError

DOCS = Path(__file__).parents[2] / "docs"
PAGE, GUIDE = DOCS / "internals" / "benchmarks.md", DOCS / "guides" / "experiment.md"


class Section(NamedTuple):
    measure: Callable[[argparse.Namespace], str]
    seconds: int  # roughly, with every other program given
    summary: str
    by_default: bool = True


# They run in this order. Linux counts this process's peak memory toward each child's, so the
# section that reports memory comes before those that build large lists.
SECTIONS = {
    "release": Section(squares.against_release, 110, "start-up and squares, against a release"),
    "squares": Section(squares.against_peers, 180, "against the yardstick and fieldfinder"),
    "vectors": Section(squares.vector_paths, 30, "the three vector paths"),
    "threads": Section(squares.threads, 25, "two threads against one"),
    "estimates": Section(squares.estimates, 10, "--estimate against the real time"),
    "alphabets": Section(alphabets.large_alphabet, 5, "75 kana against the commonest 64"),
    "loading": Section(alphabets.loading, 20, "a million plain, accented and Cyrillic words"),
    "fill": Section(crosswords.first_fills, 125, "24 patterns, against Ingrid and Orca"),
    "regions": Section(crosswords.regions, 40, "every fill of a region, against Orca"),
    "prefer": Section(best_fills.competition, 240, "the Romanian competition, against a prototype"),
    "own": Section(best_fills.own_words, 220, "designs around ten lists of twenty words"),
    "proofs": Section(best_fills.proofs, 30, "three proofs of a best fill, against a release"),
    "design": Section(crosswords.design, 35, "against a release, and published patterns"),
    "clues": Section(clues.auto_clues, 200, "40 published themes, designed with --auto-clues"),
    "quality": Section(defaults.quality, 110, "default designs, fills and squares"),
    "hunts": Section(defaults.hunts, 90, "what the wishes cost where results are scarce"),
    "near": Section(near_misses.near_misses, 90, "near misses: their count, and their ranking"),
    "cpsat": Section(strategies.against_cpsat, 60, "CP-SAT beside our strategies"),
    "ideas": Section(strategies.ideas, 160, "the guide's experiment, one idea at a time"),
    "editor": Section(keystrokes.keystrokes, 75, "a keystroke to its candidates, in Chromium"),
    "counts": Section(counts.known_counts, 1200, "every known count, on each vector path", False),
}
PROGRAMS = {
    "--release": "the formist command of the release to compare with",
    "--yardstick": "the textbook C search",
    "--fieldfinder": "built to use one thread",
    "--ingrid": "the ingrid_core command",
    "--orca": "the orca command",
    "--orca-grid": "grids/bench_15x15.grid in Orca's source",
    "--theme-beam": "the prototype of a beam that packs theme words",
}


def existing(text: str) -> Path:
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"{text} does not exist")
    return Path(text).absolute()


def parse_arguments() -> argparse.Namespace:
    listing = [
        f"  {name:10}{each.seconds:4} s  {each.summary}{'' if each.by_default else ' (if named)'}"
        for name, each in SECTIONS.items()
    ]
    total = sum(each.seconds for each in SECTIONS.values() if each.by_default)
    parser = argparse.ArgumentParser(
        "scripts/benchmark",
        description=__doc__,
        epilog="\n".join([f"sections (about {total} s if none is named):", *listing]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("inputs", type=existing, metavar="FOLDER", help="the lists and grids")
    add("sections", nargs="*", metavar="SECTION", help="measure only these")
    for flag, meaning in PROGRAMS.items():
        add(flag, type=existing, metavar="PATH", help=meaning)
    add("--fill-seconds", type=float, default=3, metavar="S", help="for one fill [3]")
    add("--prefer-seconds", type=float, default=10, metavar="S", help="for one best fill [10]")
    add("--search-seconds", type=float, default=20, metavar="S", help="for a peer's count [20]")
    add("--strategy-seconds", type=float, default=5, metavar="S", help="beside CP-SAT [5]")
    add("--write", action="store_true", help="also put the tables into the page")
    options = parser.parse_intermixed_args()
    if unknown := [name for name in options.sections if name not in SECTIONS]:
        parser.error(f"there is no section {unknown[0]}: choose from {', '.join(SECTIONS)}")
    return options


def version(program: Path) -> str:
    return subprocess.check_output([program, "--version"], text=True).split()[-1]


def machine(options: argparse.Namespace) -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text() if info.exists() else "")
    release = f" The release is {version(options.release)}." if options.release else ""
    return (
        f"Formist {version(FORMIST)} was measured on {os.cpu_count()} cores of "
        f"{model[1] if model else platform.machine()}, under {platform.system()} "
        f"with Python {platform.python_version()}.{release}"
    )


def report(name: str, text: str, options: argparse.Namespace) -> None:
    print(f"{text}\n", flush=True)
    if options.write:
        start, end = f"<!-- {name} -->\n", "<!-- end -->"
        page = GUIDE if name == "ideas" else PAGE
        before, rest = page.read_text("utf-8").split(start)
        page.write_text(f"{before}{start}\n{text}\n\n{rest[rest.index(end) :]}", "utf-8")


def main() -> None:
    options = parse_arguments()
    chosen = options.sections or [name for name, each in SECTIONS.items() if each.by_default]
    report("machine", machine(options), options)
    failed = []
    # The sections write their lists and grids into the current folder, and so does Orca.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name in filter(chosen.__contains__, SECTIONS):
            print(f"## {name}\n", flush=True)
            started = time.perf_counter()
            try:
                report(name, SECTIONS[name].measure(options), options)
            except (BenchmarkError, OSError, ValueError) as error:
                print(error, file=sys.stderr)
                failed.append(name)
            print(f"{name} took {time.perf_counter() - started:.0f} s\n", file=sys.stderr)
    if failed:
        sys.exit(f"These sections failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
