"""Feeds mutated files to every parser of ours. Any failure but an InputError is a fault.

    .venv/bin/python scripts/fuzz.py [SECONDS [SEED]]

Each distinct fault's input is saved under build/fuzz/, to become a test.
"""

import gzip
import random
import sys
import time
import traceback
import warnings
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import formist

FAULTS = Path(__file__).parent.parent / "build" / "fuzz"
SLOW_SECONDS = 3
WORDS = ["cat", "ore", "web", "cow", "are", "teb", "ox"]
SNIPPETS = [
    *(text.encode() for text in ";,\t \n\r\"'[]{}#.*?_-+|:/\\0ßİŉ\u0301\u2028\ufeff…²٣"),
    *(b"\n\n", b"1e999", b"nan", b"null", b"true", b"-1", b"9" * 5000, b"[" * 3000, b"\xff", b"\0"),
    *(b"\\ud800", b" " * 3000, b"1 " * 1500, b"a" * 3000, b"Title line\n", b"3 3\n"),
]


def seeds(folder: Path) -> dict[str, tuple[list[bytes], Callable[[Path], object]]]:
    """Maps each suffix to some well-formed files, and to a function that uses such a file."""
    crossword = formist.Crossword(
        formist.Grid.parse("CAT\nO..\nW.#"),
        title="Farm",
        clues={"1A": "Pet <b>", "1D": "Moo"},
        circles=frozenset({(0, 1)}),
        rebus={(0, 2): "TEN"},
    )
    puzzle = formist.hide(WORDS[:3], size=5, message="hi", wrap=True, seed=1)

    def saved(puzzle: formist.Crossword | formist.WordFind, suffix: str) -> list[bytes]:
        formist.save_puzzle(puzzle, folder / f"seed{suffix}")
        return [(folder / f"seed{suffix}").read_bytes()]

    def fill(path: Path) -> None:
        search = formist.fill(path, WORDS, timeout=1)
        if not list(search):
            search.obstacles(0.05)
        for suffix in (".puz", ".ipuz", ".svg"):
            formist.save_puzzle(search.crossword, folder / f"out{suffix}")

    def edit(path: Path) -> None:
        list(formist.find(path))
        formist.save_puzzle(formist.load_puzzle(path), folder / "out.svg")

    lists = [b"area\nball\nLead\nlady\n", b'word;score\nab;1,5\n"b a";2\n', b"['ab', 'ba']\nab 3\n"]
    grids = [b"CA.\n.[RE].\n*.#\n", b"3 3\nc a t\n. . .\n# . .\n", b"Mine\n\n,1,2\n1,A,.\n2,.,.\n"]
    return {
        ".dict": (
            [*lists, gzip.compress(lists[0])],
            lambda p: formist.word_squares(wordlist=p, size=2),
        ),
        ".grid": (grids, fill),
        ".form": (grids, lambda path: formist.word_squares(WORDS, grid=path, double=True)),
        ".txt": (
            [b"CATS\nOXOA\n\nWords:\ncat, ox\n", *grids],
            lambda p: list(formist.find(p, WORDS)),
        ),
        ".own": (
            [b"Farm fun\nC A T\nO X O\n\ncat\nox\n"],
            lambda p: formist.find(p, wordlist={"ox": 1}),
        ),
        ".shape": (
            [b"1,2,3\n3 4 5 # a comment\n5,6,1\n1=[CT]\n", b"Title\na;b\nb;c;a\nc=T\n"],
            lambda path: formist.solve(path, WORDS, timeout=1).count(),
        ),
        ".json": (saved(puzzle, ".json"), edit),
        ".puz": (saved(crossword, ".puz"), fill),
        ".ipuz": (saved(crossword, ".ipuz"), fill),
    }


def mutated(data: bytes, rng: random.Random) -> bytes:
    for _ in range(rng.randint(1, 4)):
        start = rng.randint(0, len(data))
        end = min(len(data), start + rng.choice([0, 0, 1, 1, 3, 20]))
        other = rng.randint(0, len(data))
        insert = rng.choice(
            [rng.choice(SNIPPETS)] * 3 + [b"", rng.randbytes(1), data[other : other + 9]]
        )
        data = data[:start] + insert + data[end:]
    return data


def fault_of(use: Callable[[Path], object], path: Path) -> str | None:
    started = time.monotonic()
    try:
        use(path)
    except formist.InputError:
        pass
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        return f"{type(error).__name__}-{Path(frame.filename).stem}-{frame.lineno}"
    return "slow" if time.monotonic() - started > SLOW_SECONDS else None


def main() -> None:
    seconds = int(sys.argv[1]) if sys.argv[1:] else 60
    seed = int(sys.argv[2]) if sys.argv[2:] else 0
    warnings.simplefilter("ignore", formist.FormistWarning)
    rng, end, faults, runs = random.Random(seed), time.monotonic() + seconds, set(), 0
    with TemporaryDirectory() as folder:
        for suffix, (samples, use) in cycle(seeds(Path(folder)).items()):
            if time.monotonic() > end:
                break
            path, runs = Path(folder, f"input{suffix}"), runs + 1
            path.write_bytes(mutated(rng.choice(samples), rng))
            if (fault := fault_of(use, path)) and fault + suffix not in faults:
                faults.add(fault + suffix)
                FAULTS.mkdir(parents=True, exist_ok=True)
                (FAULTS / (fault + suffix)).write_bytes(path.read_bytes())
    print(f"{runs:,} inputs in {seconds} s; {len(faults)} faults", *sorted(faults), sep="\n")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
