"""What the squares editor asks of the server."""

import base64
import json
import re

import httpx
import pytest

from support.web_helpers import SIX_WORDS, Server

pytestmark = pytest.mark.xdist_group("web-squares-routes")
BLANK = ["...."] * 4


@pytest.fixture(scope="module")
def post():
    with Server() as server, httpx.Client(trust_env=False, timeout=120) as client:

        def post(route, words=None, **request):
            """The last line of the reply. `words` is the text of a list to use."""
            if words:
                data = base64.b64encode(words.encode()).decode()
                request["list"] = post("lists", data=data)["list"]
            reply = client.post(f"{server.address}api/v1/{route}", json=request)
            return json.loads(reply.text.splitlines()[-1])

        yield post


def rows_of(reply):
    return [" ".join(square["rows"]) for square in reply["squares"]]


# The first four score best, and make a square with an unpleasant word.
UNPLEASANT = "anus;90\nnope;90\nupon;90\nsent;90\n" + SIX_WORDS


def test_the_first_squares_avoid_unpleasant_words_that_the_best_have(post):
    assert rows_of(post("squares", UNPLEASANT, rows=BLANK, best=1)) == ["ANUS NOPE UPON SENT"]
    assert "ANUS" not in str(rows_of(post("squares", UNPLEASANT, rows=BLANK, limit=2)))


def test_a_random_square_may_be_any_that_is_pleasant(post):
    drawn = {
        square
        for seed in range(12)
        for square in rows_of(post("squares", UNPLEASANT, rows=BLANK, sample=1, seed=seed))
    }
    assert drawn == {"BALL AREA LEAD LADY", "LADY AREA DEAR YARD"}


def test_squares_that_all_have_a_rude_word_are_not_called_none(post):
    words = "shit\nhere\nirks\ntest\n"
    assert post("squares", words, rows=BLANK, count=True)["count"] == 1
    reply = post("squares", words, rows=BLANK)
    assert (reply["squares"], reply["rude"]) == ([], 1)


def test_rarer_squares_come_with_the_score_that_lets_them_in(post):
    words, name = "zall;5\narea;60\nlead;35\nlady;40\n", ["ZALL", *BLANK[1:]]
    assert post("squares", words, rows=name, min_score=50)["squares"] == []
    reply = post("squares/rarer", words, rows=name, min_score=50)
    assert (rows_of(reply), reply["min_score"]) == (["ZALL AREA LEAD LADY"], 35)
    assert rows_of(post("squares", words, rows=name, min_score=35)) == rows_of(reply)
    assert post("squares/rarer", words, rows=["QQQQ", *BLANK[1:]], min_score=50)["squares"] == []


def test_a_near_miss_is_marked_on_the_screen_and_on_paper(post):
    [near] = post("squares", text="area ball lead yard dear", missing=1, limit=1)["squares"]
    assert near["rows"] == ["BALL", "AREA", "LEAD", "LAD?"]
    assert {(3, 0), (3, 3)} <= set(map(tuple, near["marked"]))
    file = post("squares/save", squares=[near["rows"]], marked=[near["marked"]], format="svg")
    assert base64.b64decode(file["data"]).count(b"#dddddd") == len(near["marked"])


def test_a_square_to_play_has_a_clue_for_every_word(post):
    file = post("squares/save", squares=[["ZALL", "AREA", "LEAD", "LADY"]], format="html")
    page = base64.b64decode(file["data"]).decode()
    content = base64.b64decode(re.search(r'text/plain">([^<]+)', page)[1]).decode()
    assert content.count("Rearrange") == content.count("Rearrange A L L Z") == 2
    assert "one square" in post("squares/save", squares=[["A"], ["I"]], format="html")["error"]


def test_a_race_runs_only_the_built_in_strategies(post, tmp_path):
    (file := tmp_path / "mine.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    reply = post("squares/race", text=SIX_WORDS, strategy=f"{file}:solve")
    assert {"backtrack", "csp", "join", "propagate"} <= {run["strategy"] for run in reply["runs"]}
    assert all(run["found"] == 2 for run in reply["runs"] if run["finished"])
    assert not (tmp_path / "ran").exists()
