"""A trace shows the plain search as it really runs."""

from collections import Counter

import pytest

import formist
from formist.base import tracing
from support.brute import CLASSIC


@pytest.mark.parametrize("strategy", ["auto", "backtrack", "queue"])
def test_every_node_and_square_is_shown(strategy):
    steps = []
    search = formist.search_squares([*CLASSIC, "QUIZ"], strategy=strategy, trace=steps.append)
    squares = [fill.rows for fill in search]
    kinds = Counter(step.kind for step in steps)
    assert search.stats.strategy == strategy.replace("auto", "backtrack")
    assert kinds.total() - kinds["prefix"] == search.stats.nodes
    assert [step.placed for step in steps if step.kind == "square"] == squares != []
    for step in (step for step in steps if step.kind == "prefix"):
        assert step.prefix == "".join(row[len(step.placed)] for row in step.placed)
        assert step.words == tuple(
            w for w in [*CLASSIC[:5], "QUIZ", "YARD"] if w.startswith(step.prefix)
        )
    assert "  QUIZ is a dead end: row 2 would start U, and no word does" in steps


def test_the_queue_takes_the_same_steps_level_by_level():
    depth_first, breadth_first = [], []
    formist.word_squares(CLASSIC, strategy="backtrack", trace=depth_first.append)
    formist.word_squares(CLASSIC, strategy="queue", trace=breadth_first.append)
    assert breadth_first == sorted(depth_first, key=lambda s: len(s.placed) - (s.kind != "prefix"))


def test_standard_output_is_unchanged(cli):
    code, out, err = cli("squares", *CLASSIC, "--trace")
    assert (code, out, "") == cli("squares", *CLASSIC)
    assert 10 < len(err.splitlines()) <= 24
    assert max(map(len, err.splitlines())) <= 80


def test_a_long_trace_is_cut_and_the_search_goes_on(cli, monkeypatch):
    monkeypatch.setattr(tracing, "MOST_STEPS", 5)
    code, out, err = cli("squares", *CLASSIC, "--trace", "--count")
    assert (code, out) == (0, "2\n")
    assert err.splitlines()[5:] == ["the trace is cut after 5 steps; the search goes on"]


def test_other_dead_ends_and_alphabets():
    steps = []
    formist.word_squares(
        ["किता", "ताकि", "ताता"], double=True, containing="किता", trace=steps.append
    )
    assert "    after किता, column 1 starts कि: the trie gives किता" in steps
    assert "      किता is a dead end: it is already in the grid" in steps


def test_a_kernel_has_no_trace(cli):
    code, _, err = cli("squares", *CLASSIC, "--trace", "--strategy", "join")
    assert (code, err) == (2, "formist: --trace follows backtrack, queue or textbook, not join\n")
    with pytest.raises(formist.InputError, match="takes a function"):
        formist.word_squares(CLASSIC, trace=True)
