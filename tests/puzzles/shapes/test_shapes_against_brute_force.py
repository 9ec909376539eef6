"""Every strategy in the registry gives exactly the solutions of a random shape, or refuses it.

FORMIST_SHAPES sets how many shapes are tried, and how many odd problems.
"""

import os
import random
from contextlib import nullcontext
from fractions import Fraction
from itertools import product
from unittest import mock

import pytest

import formist
from formist.problem.checker import faults
from formist.search.running.options import Options
from formist.search.strategies import textbook
from formist.search.strategies.join import planner
from formist.search.strategies.registry import STRATEGIES, loaded
from formist.search.strategies.switches import Switches
from support import random_problems
from support.small_as_large import as_if_large

SHAPES = int(os.environ.get("FORMIST_SHAPES", 120))
PARTS = 4  # The seeds are shared out among this many tests, which can run side by side.
every_part = pytest.mark.parametrize("part", range(PARTS))
every_strategy = pytest.mark.parametrize("strategy", [*STRATEGIES, "auto"])
about_own_lists = pytest.mark.filterwarnings(
    "ignore:every slot has its own list", "ignore:.*is no number"
)
SWITCHES = Switches.of(STRATEGIES["textbook"]).values
TEXTBOOKS = [
    "textbook:" + ",".join(map("=".join, zip(SWITCHES, values)))
    for values in product(*SWITCHES.values())
]


def ways_to_run(rng):
    """A build of the kernels, with or without all that only a long search gets."""
    portable = mock.patch.dict(os.environ, FORMIST_VECTORS=rng.choice(["", "128", "0"]))
    size = as_if_large(rng.choice([2e3, 5e4])) if rng.random() < 0.5 else nullcontext()
    return portable, size, {"jobs": rng.randint(1, 3), "prefilter": rng.random() < 0.5}


def shape_file(slots, own, fixed, folder):
    lines = [f"{cell}=[{letters}]" for cell, letters in fixed.items()]
    for slot, words in zip(slots, own):
        if words:
            text = "".join(f"{word};{score}\n" for word, score in words.items())
            (folder / f"{id(words)}.dict").write_text(text)
        lines.append(",".join(map(str, slot)) + (f":{id(words)}.dict" if words else ""))
    (folder / "random.shape").write_text("\n".join(lines))
    return folder / "random.shape"


@every_part
@every_strategy
@about_own_lists
def test_random_shapes(strategy, part, tmp_path):
    solved = shapes_solved(strategy, range(part, SHAPES, PARTS), tmp_path)
    assert strategy == "queue" or solved > SHAPES / PARTS / 3


@pytest.mark.parametrize("number", range(len(TEXTBOOKS)), ids=TEXTBOOKS.__getitem__)
@about_own_lists
def test_every_setting_of_textbook(number, tmp_path, monkeypatch):
    monkeypatch.setattr(textbook, "LUBY_UNIT", 1)  # Small problems would never restart.
    seeds = range(number, SHAPES * 4, len(TEXTBOOKS))
    assert shapes_solved(TEXTBOOKS[number], seeds, tmp_path)
    odd_problems_solved(loaded(TEXTBOOKS[number]), seeds)


def shapes_solved(strategy, seeds, tmp_path):
    solved = 0
    for seed in seeds:
        rng = random.Random(seed)
        slots, own, shared, fixed = random_problems.random_shape(rng)
        lists, repeats = [words or shared for words in own], rng.random() < 0.6
        expected = random_problems.shape_solutions(slots, lists, fixed, repeats)
        portable, size, options = ways_to_run(rng)
        options |= {"strategy": strategy, "allow_repeats": repeats, "seed": rng.choice([None, 5])}
        if len(set(slots)) < len(slots):  # A mapping cannot hold a slot twice.
            shape = shape_file(slots, own, fixed, tmp_path)
        else:
            shape = dict(zip(slots, own))
            options["fixed"] = {cell: f"[{letters}]" for cell, letters in fixed.items()}
        try:
            search = formist.solve(shape, shared, **options)
        except formist.InputError as error:
            assert str(error) == "the strategy queue does not solve this shape", seed
            continue
        with portable, size:
            fills = list(search)
            assert sorted(fill.words for fill in fills) == expected, seed
            assert formist.solve(shape, shared, **options).count() == len(expected), seed
            best = [fill.words for fill in formist.solve(shape, shared, best=3, **options)]
            few = {fill.words for fill in formist.solve(shape, shared, limit=4, **options)}
        totals = {x: sum(Fraction(ws[w]) for ws, w in zip(lists, x)) for x in expected}
        assert best == sorted(expected, key=lambda words: -totals[words])[:3], seed
        assert len(few & set(expected)) == min(4, len(expected)), seed
        for fill in fills[:5]:
            assert fill.score == pytest.approx(float(totals[fill.words]) / len(slots)), seed
            assert not faults(search.problems[0], fill), seed
        solved += bool(expected)
    return solved


@every_part
def test_join_takes_the_slots_of_a_shape_in_any_order(part):
    for seed in range(part, SHAPES, PARTS):
        rng = random.Random(seed)
        slots, _, words, _ = random_problems.random_shape(rng)
        expected = random_problems.shape_solutions(slots, [words] * len(slots), {}, True)
        order = rng.sample(range(len(slots)), len(slots))
        with as_if_large(5e4), mock.patch.object(planner, "orders", return_value=[order]):
            search = formist.solve(slots, words, strategy="join", allow_repeats=True)
            assert sorted(fill.words for fill in search) == expected, seed


@every_part
@every_strategy
def test_odd_problems(strategy, part):
    """These are made with the public constructor, and obey none of the puzzles' conventions."""
    solved = odd_problems_solved(strategy, range(part, SHAPES, PARTS))
    assert strategy == "queue" or solved > SHAPES / PARTS / 10


def odd_problems_solved(strategy, seeds):
    solved = 0
    for seed in seeds:
        rng = random.Random(seed)
        fields = random_problems.random_fields(rng)
        expected = random_problems.problem_solutions(**fields)
        portable, size, options = ways_to_run(rng)
        problems, options = [random_problems.problem_of(**fields)], Options(strategy, **options)
        try:
            search = formist.Search(problems, options)
        except formist.InputError as error:
            assert strategy in ("queue", "join"), seed
            assert f"the strategy {strategy} does not solve" in str(error), seed
            continue
        with portable, size:
            found = [letters for batch in search.batches() for letters in batch.solutions()]
            assert sorted(found) == expected, seed
            assert formist.Search(problems, options).count() == len(expected), seed
        solved += bool(expected)
    return solved
