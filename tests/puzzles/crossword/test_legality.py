"""The rules of a legal grid, against drawn grids and against a plain oracle."""

import random
from collections import Counter
from itertools import product

import pytest

from formist import Grid
from formist.puzzles.crossword.legality import (
    Style,
    breaches,
    caps,
    cheaters,
    counts,
    is_legal,
    style_of,
)

LATTICE = "....... .#.#.#. ....... .#.#.#. ....... .#.#.#. ......."
OFFSET_LATTICE = "#.#.#.# ....... #.#.#.# ....... #.#.#.# ....... #.#.#.#"


def drawn(rows):
    return Grid.parse(rows.split())


def messages(rows, style):
    return [breach.message for breach in breaches(drawn(rows), style)]


def oracle(height, width, cells, walls, style):
    """The kinds broken, the runs at fault and the counts. A wall is a pair of cells."""

    def joined(a, b):
        return a in cells and b in cells and frozenset({a, b}) not in walls

    def turned(place):
        return height - 1 - place[0], width - 1 - place[1]

    runs = []
    for (r, c), (dr, dc) in product(cells, [(0, 1), (1, 0)]):
        if not joined((r - dr, c - dc), (r, c)):
            run = [(r, c)]
            while joined(run[-1], following := (run[-1][0] + dr, run[-1][1] + dc)):
                run.append(following)
            runs += [tuple(run)] * (len(run) > 1)
    uses = Counter(place for run in runs for place in run)
    found = {("short", run) for run in runs if len(run) < 3}
    if {turned(p) for p in cells} != cells or {frozenset(map(turned, w)) for w in walls} != walls:
        found.add(("asymmetric", ()))
    reached = sorted(cells)[:1]
    for place in reached:
        reached += {p for run in runs if place in run for p in run}.difference(reached)
    if len(reached) < len(cells):
        found.add(("disconnected", ()))
    if len(uses) < len(cells):
        found.add(("unchecked", ()))
    for run in runs:
        lone = [uses[place] == 1 for place in run]
        poor = (
            any(all(lone[i : i + 3]) for i in range(len(run) - 2))
            or all(lone[:2])
            or all(lone[-2:])
            or sum(lone) > len(run) - sum(lone) + 1
        )
        if {"american": any(lone), "british": poor, "barred": False}[style]:
            found.add(("unchecked", run))
    return found, (len(runs), height * width - len(cells), sum(len(run) == 3 for run in runs))


def random_pattern(rng):
    height, width = rng.randint(1, 9), rng.randint(1, 9)
    places = list(product(range(height), range(width)))
    blocks = set(rng.sample(places, min(len(places), rng.choice([0, 1, 1, 2, 4, 12]))))
    if rng.random() < 0.4:
        blocks |= {(r, c) for r, c in places if r % 2 and c % 2}
    pairs = [((r, c), p) for r, c in places for p in [(r + 1, c), (r, c + 1)] if p in places]
    walls = set(map(frozenset, rng.sample(pairs, min(len(pairs), rng.choice([0, 0, 1, 4])))))
    if rng.random() < 0.8:
        blocks |= {(height - 1 - r, width - 1 - c) for r, c in blocks}
    if rng.random() < 0.8:
        walls |= {frozenset((height - 1 - r, width - 1 - c) for r, c in wall) for wall in walls}
    cells = set(places) - blocks
    return height, width, cells, {wall for wall in walls if wall <= cells}


def grid_of(height, width, cells, walls):
    rows = tuple(tuple(".#"[(r, c) not in cells] for c in range(width)) for r in range(height))
    right = frozenset(min(wall) for wall in walls if min(wall)[0] == max(wall)[0])
    below = frozenset(min(wall) for wall in walls if min(wall)[0] != max(wall)[0])
    return Grid(rows, right, below)


@pytest.mark.parametrize("style", Style)
def test_the_rules_agree_with_the_oracle(style):
    rng, seen = random.Random(style.value), Counter()
    for _ in range(600):
        pattern = random_pattern(rng)
        grid, (expected, counted) = grid_of(*pattern), oracle(*pattern, style)
        assert {(breach.kind, breach.run) for breach in breaches(grid, style)} == expected, grid
        assert is_legal(grid, style) == (not expected)
        assert counts(grid) == counted
        seen.update({kind for kind, _ in expected} or {"legal"})
    assert len(seen) == 5
    assert min(seen.values()) > 20


@pytest.mark.parametrize(
    ("rows", "style"),
    [
        (LATTICE, "british"),
        (OFFSET_LATTICE, "british"),
        ("..... .#.#. ..... .#.#. .....", "british"),
        ("..... .###. .###. .###. .....", "british"),
        ("..... .#... ..... ...#. .....", "american"),
        ("##.## #...# ..... #...# ##.##", "american"),
        ("... .#. ...", "american"),
        ("..... ..... ..... ..... .....", "american"),
    ],
)
def test_the_style_is_recognised(rows, style):
    assert style_of(drawn(rows)) == style


def test_half_of_an_odd_length_is_rounded_up_only_if_strict():
    assert is_legal(drawn(OFFSET_LATTICE), Style.BRITISH)
    assert not is_legal(drawn(OFFSET_LATTICE), Style.BRITISH, strict=True)
    assert is_legal(drawn(LATTICE), Style.BRITISH, strict=True)


def test_a_mirror_is_named():
    assert "only left-right mirror" in messages("#...# ..... ..... .....", Style.AMERICAN)[0]
    assert "only top-bottom mirror" in messages("#... .... .... #...", Style.AMERICAN)[0]
    assert messages("#... .... .... ....", Style.AMERICAN) == [
        "a half turn finds no partner for the block at row 1, column 1"
    ]


def test_the_caps():
    assert caps(15, 15) == (78, 42, 25)
    assert (caps(21, 21).words, caps(5, 5).words) == (140, 10)
    assert (caps(23, 23).words, caps(31, 31).words) == (168, 305)
    assert caps(15, 15) < caps(15, 16) == caps(16, 15) < caps(16, 16)


def test_cheaters_are_the_blocks_that_add_no_word():
    assert len(cheaters(drawn("##... #.... ..... ....# ...##"))) == 6
    assert cheaters(drawn("...#... ...#... ....... ....... .......")) == []
    assert cheaters(drawn("...##... ...#.... ........ ........ ........")) == [(0, 4)]
