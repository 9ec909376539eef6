"""An exported model has the same solutions in MiniZinc as the search has."""

import os
import random
import shutil
import subprocess

import pytest

import formist
from formist.search.running.options import Options
from support import random_problems
from support.brute import CLASSIC, every_string

THREES = [
    "CAT",
    "CATS",
    "COT",
    "COW",
    "ARE",
    "ORE",
    "TEE",
    "WEB",
    "TEB",
    "TOW",
    "ART",
    "RAT",
    "ATE",
]
AB = [word for size in (2, 3) for word in every_string("AB", size)]


@pytest.fixture
def minizinc():
    if not shutil.which("minizinc"):
        missing = pytest.fail if os.environ.get("FORMIST_REQUIRE_MINIZINC") else pytest.skip
        missing("MiniZinc is not installed")

    def solutions(path):
        """The rows of each solution, in the order in which they came."""
        command = ["minizinc", "--solver", "gecode", "--all-solutions", path]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        *found, verdict = done.stdout.split("----------\n")
        assert verdict in ("==========\n", "=====UNSATISFIABLE=====\n"), done.stderr[-600:]
        return [tuple(text.splitlines()) for text in found]

    return solutions


PROBLEMS = {
    "squares": (formist.search_squares, {"size": 3, "min_score": 100}),
    "doubles": (formist.search_squares, {"words": AB, "size": 3, "double": True}),
    "diagonals": (
        formist.search_squares,
        {"words": AB[:-2], "size": 3, "double": True, "diagonals": True, "allow_repeats": True},
    ),
    "a fixed letter": (
        formist.search_squares,
        {"words": AB, "grid": [".B.", "...", "..."], "double": True},
    ),
    "a bag": (formist.search_squares, {"words": AB, "letters": "AAAAABBBB", "double": True}),
    "a cube": (formist.search_squares, {"words": AB, "size": 2, "cube": True}),
    "clusters": (formist.search_squares, {"words": ["किता", "ताकि", "ताता", "ताम"]}),
    "wild cells": (formist.fill, {"grid": ["..*", "...", "#.."], "words": AB}),
    "a required word": (formist.fill, {"grid": ["...", "..."], "words": AB, "containing": "BBA"}),
    "substrings": (
        formist.fill,
        {
            "grid": ["CAT", "###", "RAT", "###", "..."],
            "words": [*THREES, "EBB"],
            "max_shared_substring": 1,
        },
    ),
    "dupes": (
        formist.fill,
        {"grid": ["....", "####", "...#"], "words": [*THREES, "COWS"], "no_dupes": True},
    ),
    "own lists": (formist.solve, {"shape": {(1, 2, 3): THREES[:4], (3, 4, 1): ["TIC", "WAC"]}}),
}


@pytest.mark.parametrize("name", PROBLEMS)
def test_the_same_solutions(minizinc, tmp_path, name):
    start, options = PROBLEMS[name]
    every = {"all": True} if start is formist.fill else {}
    expected = sorted(fill.rows for fill in start(**options, **every))
    start(**options, export=tmp_path / "model.mzn")
    assert sorted(minizinc(tmp_path / "model.mzn")) == expected != []


@pytest.mark.parametrize("part", range(2))
def test_odd_problems_against_brute_force(minizinc, tmp_path, part):
    solved = 0
    for seed in range(part, int(os.environ.get("FORMIST_SHAPES", 30)), 2):
        fields = random_problems.random_fields(random.Random(seed))
        problem = random_problems.problem_of(**fields)
        formist.Search([problem], Options(export=tmp_path / "model.mzn"))
        expected = len(random_problems.problem_solutions(**fields))
        assert len(minizinc(tmp_path / "model.mzn")) == expected, seed
        solved += bool(expected)
    assert solved


def test_the_best_and_the_preferred(minizinc, cli, saved):
    scores = saved("".join(f"{word};{at * 7 % 11 / 4}\n" for at, word in enumerate(AB)))
    arguments = "fill", saved("...\n..#", "grid.txt"), "-w", scores
    best = tuple(cli(*arguments, "--best", 1, "-f", "lines").out.split())
    assert cli(*arguments, "--best", 1, "--export", "best.mzn")[:2] == (0, "")
    assert minizinc("best.mzn")[-1] == best
    cli(*arguments, "--prefer", saved("bbb\nba\nbb", "own.txt"), "--export", "own.mzn")
    assert minizinc("own.mzn")[-1][0] == "BBB"


def test_text_stays_text(minizinc, tmp_path):
    fields = random_problems.random_fields(random.Random(0)) | {"required": (), "bag": None}
    words, row = {2: ['"\\', "\\("]}, (0, 1, '\\(1 div 0)"];%')
    fields |= {"choices": ('"\\(',) * 2, "slots": ((0, 1),), "across": 1, "down": 0, "wild": 0}
    fields |= {"words": words, "rows": (row,), "mirror": None, "typed": frozenset()}
    formist.Search([random_problems.problem_of(**fields)], Options(export=tmp_path / "a.mzn"))
    assert sorted(minizinc(tmp_path / "a.mzn")) == [(word + row[2],) for word in words[2]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--missing 1", "cannot express the near misses of --missing"),
        ("--sample 1", "--export and --sample contradict"),
        ("--estimate", "--export and --estimate contradict"),
        ("-o squares.txt", "--export and --output contradict"),
        ("AT TO", "several lengths: choose one with -s"),
        ("--best 1 -w list.txt", "too many digits"),
        ("--export model.txt", "end model.txt in .mzn"),
    ],
)
def test_a_refusal_names_its_cause(cli, saved, tmp_path, arguments, message):
    saved("BALL;0.333333333333\nAREA;50")
    code, _, err = cli("squares", *CLASSIC, "--export", "model.mzn", *arguments.split())
    assert (code, message in err) == (2, True), err
    assert [path.name for path in tmp_path.iterdir()] == ["list.txt"]
