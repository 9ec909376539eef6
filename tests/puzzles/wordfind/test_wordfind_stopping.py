"""A time limit, or a cancelled request, stops every phase of a word-find."""

import base64
from itertools import count

import pytest

from formist import SearchStopped, hide
from formist.base import effort
from formist.puzzles.wordfind.files.saved import dump
from formist.web.action import Action
from formist.web.routes import solver, word_table, wordfinds
from formist.web.schema import checked
from formist.web.work import Work

SAVED = dump(hide(["cat", "dog"], size=9, seed=1))
LIST = base64.b64encode(b"cat\ndog\n").decode()


def test_the_limit_holds_wherever_it_falls(monkeypatch, saved):
    """The clock gains a second at each look, so each limit falls on a later look than the last."""
    words, causes = saved("cat,It purrs\ndog,It barks\n"), set()
    hide(["cat"])  # The first puzzle to use a blocklist looks at the clock more often.
    for limit in count(1):
        clock = count()
        monkeypatch.setattr(effort, "monotonic", clock.__next__)
        try:
            hide(
                wordlist=words, clues=True, ban=["cod"], size=4, message="hi", seed=1, timeout=limit
            )
        except SearchStopped as error:
            assert f"the time limit of {limit} s" in str(error)
            # The limit runs from the second look, and no look follows the one that finds it passed.
            assert next(clock) == limit + 3
            causes.add("being read" in str(error))
        else:
            break
    assert causes == {True, False}


@pytest.mark.parametrize(
    ("route", "request_"),
    [
        (wordfinds.make, {"words": ["cat"]}),
        (wordfinds.edit, {"saved": SAVED, "action": "add", "word": "hen"}),
        (solver.solve, {"grid": "CAT\nDOG\n", "words": ["cat"]}),
        (word_table.upload, {"name": "mine.txt", "data": LIST}),
    ],
)
def test_a_cancelled_request_stops(route, request_):
    def task(work):
        return Action(route, "").run(request_, work)

    work = Work()
    assert work.run(task)[0] == 200
    work.stop()
    status, document = work.run(task)
    assert (status, document["kind"]) == (422, "stopped")


def test_routes_take_letters_languages_bans_and_clues():
    order = {"words": ["iğne"], "language": "tr", "ban": ["ılık"], "clues": {"iğne": "Sharp"}}
    saved = wordfinds.make(checked(order, wordfinds.WordFindRequest), Work())["saved"]
    change = {"saved": saved, "action": "add", "word": "iki", "clue": "Two"}
    saved = wordfinds.edit(checked(change, wordfinds.WordFindRequest), Work())["saved"]
    assert all(part in saved for part in ('"İKİ"', '"Sharp"', '"Two"', '["ILIK"]', '"tr"'))
    solved = solver.solve(
        checked({"grid": "कि ता ब", "words": ["किताब"]}, solver.SolverRequest), Work()
    )
    assert (solved["cells"], solved["count"]) == ((("कि", "ता", "ब"),), 1)
