"""What each of `textbook`'s ideas is known to do. Its solutions are tested with all the others'."""

import random
from collections import Counter

import pytest

import formist
from formist.search.running.options import Options
from formist.search.strategies import textbook
from formist.search.strategies.registry import loaded
from support import random_problems
from support.brute import CLASSIC

LEVELS = "none", "forward", "arc"


@pytest.fixture(scope="module")
def words():
    return formist.load_lexicon(min_score=100).of_length(4)[::3]


def nodes(problems, settings, **options):
    search = formist.Search(problems, Options(loaded(f"textbook:{settings}"), **options))
    search.count()
    return search.stats.nodes


@pytest.mark.parametrize("limit", [None, 1])
def test_more_propagation_never_visits_more_nodes(limit):
    gains = Counter()
    for seed in range(150):
        problems = [
            random_problems.problem_of(**random_problems.random_fields(random.Random(seed)))
        ]
        options = {"limit": limit, "prefilter": seed % 3 == 0}
        none, forward, arc = (nodes(problems, f"propagation={x}", **options) for x in LEVELS)
        assert none >= forward >= arc, seed
        fewest = [nodes(problems, f"propagation={x},order=fewest", **options) for x in LEVELS[:2]]
        assert fewest[0] >= fewest[1], seed
        gains.update(forward=none > forward, arc=forward > arc)
    assert min(gains.values()) > 5


@pytest.mark.parametrize("order", ["fewest", "weighted"])
def test_a_dynamic_order_saves_nodes(words, order):
    problems = formist.search_squares(words, size=4).problems
    static = nodes(problems, "propagation=forward")
    assert nodes(problems, f"propagation=forward,order={order}") < static


def test_the_least_constraining_word_comes_first():
    shape = {(1, 2): ["AB", "AC"], (2, 3): ["BA", "CA", "CB"]}
    firsts = [
        next(formist.solve(shape, strategy=f"textbook:values={values}")).words
        for values in ("listed", "least-constraining")
    ]
    assert firsts == [("AB", "BA"), ("AC", "CA")]


def test_the_luby_sequence():
    assert list(map(textbook.luby, range(1, 16))) == [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]


def test_a_trace_shows_every_node_and_restart(monkeypatch):
    monkeypatch.setattr(textbook, "LUBY_UNIT", 1)
    steps, strategy = [], "textbook:propagation=forward,order=fewest,restarts=luby"
    search = formist.search_squares(CLASSIC, strategy=strategy, trace=steps.append)
    assert search.count() == 2
    kinds = Counter(step.kind for step in steps)
    assert kinds["try"] + kinds["dead end"] + kinds["square"] == search.stats.nodes
    assert steps[:3] == [
        "row 1 is next, and can take AREA BALL DEAR LADY LEAD YARD",
        "  AREA is a dead end: row 2 would have no word left",
        "the search restarts, after 1 failure",
    ]
    assert any(step.endswith("completes LADY AREA DEAR YARD") for step in steps)
