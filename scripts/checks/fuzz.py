"""Feeds mutated files to the parsers of ours.

    .venv/bin/python scripts/checks/fuzz.py [SECONDS [SEED]] [--only PARSER]

A fault is any failure but an InputError, a hang, a piece of input that is dropped in silence, or a
file of ours that does not read back. The faults' inputs are saved under build/fuzz/, to
become a test. It needs a system with SIGPROF. All its times are processor time, so a
run may be paused or share a busy machine.
"""

import argparse
import gzip
import json
import random
import re
import signal
import sys
import time
import traceback
import warnings
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib import import_module
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import formist
from formist.base.files import read_text
from formist.web.routes.word_box import WordBox
from formist.web.schema import Request
from formist.wordlists.reading.layout import READINGS

ROOT = Path(__file__).parents[2]
FAULTS = ROOT / "build" / "fuzz"
SAVED_OF_A_KIND = 20  # Faults that are named alike may still have different causes.
SLOW_SECONDS = 3
HUNG_SECONDS = 30
WORDS = ["cat", "ore", "web", "cow", "are", "teb", "ox"]
SNIPPETS = [
    *(text.encode() for text in ";,\t \n\r\"'[]{}()#.*?_-+|:/\\0ßİŉ\u0301\u2028\ufeff…²٣"),
    *(b"\n\n", b"1e999", b"nan", b"null", b"true", b"-1", b"9" * 5000, b"[" * 3000, b"\xff", b"\0"),
    *(b"\\ud800", b" " * 3000, b"1 " * 1500, b"a" * 3000, b"Title line\n", b"3 3\n"),
    *(text.encode() for text in ("कि", "्", "Ä", "\u200d", "\n,,\n", "\n---\n", "word", "\n1. ")),
]


LISTS = [
    "area\nball\nLead\nlady\n",
    'word;score\nab;1,5\n"b a";2\n',
    "['ab', 'ba']\nab 3\n",
    "score,word\n60,ab\n50,किता\n",
    'word,clue\ncat,It purrs\nox,"Big, slow beast"\n',
    "Pets\n\n#\tWord\tLength\tScore\n1\tcat\t3\t9,120,400\n2\tox\t2\t7.5\nTotal\t\t\t9\n",
    "Name: ____\nWeek 5\n#1 cat It purrs.\nHard Words\n#2 ox A slow beast.\n",
    "| Clue | Word |\n|---|---|\n| It purrs | snow_cat (n.) |\n",
    "Find these words: CAT, COW\n1. γάτα\n2. моло́ко\n",
]
GRIDS = [
    "CA.\n.[RE].\n*.#\n",
    "3 3\nc a t\n. . .\n# . .\n",
    "Mine\n\n,1,2\n1,A,.\n2,.,.\n",
    "+---+---+\n| कि | ता |\n+---+---+\n| क् | . |\n",
    "CAT ORE WEB\n",
    '{"rows": ["OX", "XO"], "words": ["OX", "XO"], "score": 50.0}\n',
    "OX\nX#\n\nAcross       Down\n  1 OX  50     1 OX  50\n\nmean score 50; weakest: OX 50\n",
]
MARKED_GRIDS = [
    "CA-T|.\n(.).+{ANT}.\n([RE])-..#\n",
    "Barred\n\n1 c a|t\n2 ({ICE CREAM})- . .\n3 कि+ . (.)\n",
    "| (A) | {7} |\n|---|---|\n| .- | . |\n",
    "(C)A|T O-R{EX} WEB\n",
    '{"rows": ["OX", "XO"], "words": ["OX"], "score": 50.0, "bars_right": [[0, 0]], '
    '"bars_below": [[0, 1]], "circles": [[1, 1]], "rebus": [[1, 0, "XI"]]}\n',
]
WORD_FINDS = [
    "CATS\nOXOA\n\nWords:\ncat, ox\n",
    "Farm fun\nC A T\nO X O\n\ncat\nox\n",
    "zoo\n\n  A\nकि ता ब\nO   X\n\nकिताब\n",
]
PASTED = [
    "cat ore web\ncow are",
    "1. cat   3. web\n2. ore   4. cow\n",
    "Find these words: cat, ore; web, and cow.",
    "cat (n.): A pet\no\tweb - A spider's work\n",
    "cat\tsmall pet\tnoun\ncow\tfarm animal\tnoun\n",
]
CLUES = [
    '1A Pet\n4 across: Mined rock\n5A,WEB,"Net, of a kind"\n1-Down\tMooer\n',
    "Across\n1. Pet\n4. Rock\n\nDown\n1 A mooer\n",
    'word,clue\ncat,It purrs\nore,"Rock, mined"\n',
    "Number;Direction;Clue\n1;Across;Pet\n1;Down;Mooer\n",
    "Across\n1,4 Pet rock (3,3)\n4 See 1\nDown\n1/2 Mooers exist\n",
    "slot,answer,clue\n1A/2D,CATARE,'=Pets exist\n4A,ORE,Rock\n",
]
SHAPES = [
    "1,2,3\n3 4 5 # a comment\n5,6,1\n1=[CT]\n",
    "Title\na;b\nb;c;a\nc=T\n",
    "1,2:own.txt\n2,3\n2=कि\n",
]


class Parser(NamedTuple):
    suffix: str
    samples: list[bytes]  # These are well-formed files.
    use: Callable[[Path], object]
    rule: Callable[[Path], str | None]  # This says how the reading of a file is wrong, if it is.


class Hang(BaseException):
    """Raised by the alarm. It is no Exception, so that nothing catches it by mistake."""


def rule(module: str, name: str, binary: bool = False, **options: Any) -> Callable[[Path], Any]:
    """One of the readers' rules, which the tests share."""

    def check(path: Path) -> Any:
        content = path.read_bytes() if binary else read_text(path, 10**7)
        return getattr(import_module(f"support.reader_rules_{module}"), name)(content, **options)

    return check


def pasted(path: Path) -> object:
    reading = (None, None, *READINGS)[path.stat().st_size % 5]
    return WordBox(Request(text=read_text(path, 10**7), reading=reading)).read()


def pasted_word_dropped(path: Path) -> str | None:
    """A sample's word that stands outside every comment is used, or a warning names its line."""
    with warnings.catch_warnings(record=True, action="always") as told:
        used = str(pasted(path))
    text = re.sub(r"(?:#|```|sep=).*", "", read_text(path, 10**7))
    said = "\n".join(str(each.message) for each in told)
    lost = import_module("support.reader_rules_clues").lost_words(text, used, said)
    return "a word is dropped" if any(word in WORDS for _, word in lost) else None


def parsers(folder: Path) -> dict[str, Parser]:
    def encoded(*texts: str) -> list[bytes]:
        return [text.encode() for text in texts]

    def saved(suffix: str, *puzzles: formist.Crossword | formist.WordFind) -> list[bytes]:
        files = []
        for puzzle in puzzles:
            formist.save_puzzle(puzzle, folder / f"seed{suffix}")
            files.append((folder / f"seed{suffix}").read_bytes())
        return files

    def fill(path: Path) -> None:
        search = formist.fill(path, WORDS, timeout=1)
        if not list(search):
            search.obstacles(0.05)
        saved(".svg", search.crossword)

    def clued(path: Path) -> None:
        search = formist.fill(["CAT", "ORE", "WEB"], WORDS, clues=path)
        saved(".ipuz", search.puzzle(next(search)))

    def fill_or_square(path: Path) -> None:
        if path.stat().st_size % 2:
            fill(path)
        else:
            formist.search_squares(WORDS, grid=path, double=True, timeout=1).count()

    def edit(path: Path) -> None:
        list(formist.find(path))
        saved(".svg", formist.load_puzzle(path))

    def saved_again(path: Path) -> str | None:
        if isinstance(puzzle := formist.load_puzzle(path), formist.Crossword):
            return None
        (first,) = saved(".json", puzzle)
        try:
            (second,) = saved(".json", formist.load_puzzle(folder / "seed.json"))
        except formist.InputError:
            return "it is refused once saved"
        return None if json.loads(first) == json.loads(second) else "it changes when saved"

    def find(path: Path) -> None:
        list(formist.find(path, wordlist={"ox": 1} if path.stat().st_size % 2 else None))

    (folder / "own.txt").write_text("ox\nतकि\n", "utf-8")
    crosswords = [
        formist.Crossword(
            formist.Grid.parse(rows),
            title="Farm",
            clues={"1A": "Pets <b> (1,2)", "1D": clue},
            circles=frozenset({(0, 1)}),
            rebus={(0, 2): "TEN"},
            enumerations={"1A": "1 2"},
        )
        for rows, clue in [("CAT\nO..\nW.#", "Mooing"), ("किताब\nЖ..\nW.#", "It’s mooing")]
    ]
    barred = replace(crosswords[0], grid=formist.Grid.parse("CAT-.\nO.|..\nW+.#|."))
    marked = replace(
        crosswords[0],
        notes="Solve it",
        shading={(1, 0): "#DCDCDC"},
        given=frozenset({(2, 0)}),
        links={"1A": ("2D",)},
        formatting={"1A": (formist.Run("Pets", frozenset({"i", "sup"})),)},
    )
    crosswords.append(marked)
    rules = import_module("support.reader_rules_formats")

    def crossword_format(suffix: str, *more: formist.Crossword) -> Parser:
        files = [rules.written(crossword, suffix) for crossword in (*crosswords, *more)]
        files.append(rules.SAMPLES[suffix].encode())
        return Parser(suffix, files, fill, rule("formats", "file_fault", True, suffix=suffix))

    # A word-find with a letter of several code points is saved as version 2.
    puzzles = [
        formist.hide(WORDS[:3], size=5, message="hi", wrap=True, seed=1),
        formist.hide(["किताब", "पानी"], size=6, seed=1),
    ]
    lists, of_grids = encoded(*LISTS), partial(rule, "grids")
    return {
        "list": Parser(
            ".dict",
            [*lists, gzip.compress(lists[0])],
            lambda path: formist.word_squares(wordlist=path, size=2),
            rule("lists", "list_fault"),
        ),
        "grid": Parser(
            ".txt", encoded(*GRIDS, *MARKED_GRIDS), fill_or_square, of_grids("crossword_text_fault")
        ),
        "find": Parser(
            ".txt", encoded(*WORD_FINDS, *GRIDS), find, of_grids("grid_fault", word_find=True)
        ),
        "shape": Parser(
            ".shape",
            encoded(*SHAPES),
            lambda path: formist.solve(path, WORDS, timeout=1).count(),
            of_grids("shape_fault"),
        ),
        "json": Parser(".json", saved(".json", *puzzles), edit, saved_again),
        "puz": Parser(".puz", saved(".puz", *crosswords), fill, of_grids("puz_fault", True)),
        "ipuz": Parser(".ipuz", saved(".ipuz", *crosswords, barred), fill, of_grids("ipuz_fault")),
        "jpz": Parser(
            ".jpz",
            [
                *saved(".jpz", *crosswords, barred),
                *import_module("support.reader_rules_jpz").SAMPLES,
            ],
            fill,
            rule("jpz", "jpz_fault", True),
        ),
        "xd": crossword_format(".xd", barred),
        "cfp": crossword_format(".cfp"),
        "across-lite": crossword_format(".puz.txt"),
        "clues": Parser(
            ".txt",
            encoded(*CLUES),
            clued,
            rule("clues", "clues_fault"),
        ),
        "pasted": Parser(".txt", encoded(*PASTED, *CLUES), pasted, pasted_word_dropped),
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


def fault_of(step: Callable[[Path], object], path: Path) -> str | None:
    """What is wrong with one step's handling of a file, in words that suit a file's name."""
    started, complaint = time.process_time(), None
    signal.setitimer(signal.ITIMER_PROF, HUNG_SECONDS)
    try:
        complaint = step(path)
    except formist.InputError:
        pass
    except (Exception, Hang) as error:
        frame = traceback.extract_tb(error.__traceback__)[-2 if isinstance(error, Hang) else -1]
        return f"{type(error).__name__}-{Path(frame.filename).stem}-{frame.lineno}"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    if isinstance(complaint, str):
        return "-".join(re.findall("[a-z]+", re.split("['\"{:0-9]", complaint)[0]))
    return "slow" if time.process_time() - started > SLOW_SECONDS else None


def hang(*_: object) -> None:
    raise Hang


def main() -> None:
    sys.path.insert(0, str(ROOT / "tests"))
    signal.signal(signal.SIGPROF, hang)
    warnings.simplefilter("ignore", formist.FormistWarning)
    with TemporaryDirectory() as folder:
        known = parsers(Path(folder))
        command = argparse.ArgumentParser(description="Fuzz the parsers.")
        command.add_argument("seconds", type=int, nargs="?", default=60)
        command.add_argument("seed", type=int, nargs="?", default=0)
        command.add_argument("--only", choices=known, action="append", help="Repeatable.")
        asked = command.parse_args()
        rng, end = random.Random(asked.seed), time.process_time() + asked.seconds
        faults, runs = Counter[str](), 0
        for name in cycle(asked.only or known):
            if time.process_time() > end:
                break
            parser = known[name]
            path, runs = Path(folder, f"input{parser.suffix}"), runs + 1
            path.write_bytes(mutated(rng.choice(parser.samples), rng))
            fault = fault_of(parser.use, path) or fault_of(parser.rule, path)
            if fault:
                faults[kind := f"{name}-{fault}"] += 1
                if faults[kind] <= SAVED_OF_A_KIND:
                    FAULTS.mkdir(parents=True, exist_ok=True)
                    (FAULTS / f"{kind}-{faults[kind]}{parser.suffix}").write_bytes(
                        path.read_bytes()
                    )
    kinds = (f"{kind}: {count}" for kind, count in sorted(faults.items()))
    print(f"{runs:,} inputs in {asked.seconds} s; {faults.total()} faults", *kinds, sep="\n")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
