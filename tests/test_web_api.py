"""`formist serve` over HTTP."""

import base64
import gzip
import json
import re
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import product
from pathlib import Path

import httpx
import pytest
from web_helpers import Server

from formist import Lexicon, fill
from formist.search.strategies.propagate.diagnosis import Diagnosis
from formist.web.app import ACTIONS
from formist.web.lists import SHELF_LISTS, Shelf

pytestmark = pytest.mark.xdist_group("web-api")
ENDLESS = {"rows": ["." * 8] * 8, "double": True, "count": True}
MINI = {"rows": ["CA.", "...", "..."]}


def client_of(server):
    return httpx.Client(base_url=f"{server.address}api/v1/", trust_env=False, timeout=60)


@pytest.fixture(scope="module")
def server():
    with Server() as server:
        yield server


@pytest.fixture
def api(server):
    with client_of(server) as client:
        yield client


def upload(api, data, name="mine.txt"):
    return api.post("lists", json=encoded(data, name)).json()


def test_the_page_comes_with_a_strict_policy(api, server):
    reply = api.get(server.address)
    assert "<title>Formist" in reply.text
    assert "default-src 'none'" in reply.headers["content-security-policy"]


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "a.test"},
        {"host": "localhost.a.test"},
        {"origin": "http://a.test"},
        {"origin": "null"},
    ],
)
def test_other_sites_are_refused(api, headers):
    assert api.post("wordfind/make", json={"words": ["cat"]}, headers=headers).status_code == 403


@pytest.mark.parametrize(
    ("route", "body", "status", "message"),
    [
        ("wordfind/make", "{", 400, "not valid JSON"),
        ("wordfind/make", "[]", 400, "must be a JSON object"),
        ("wordfind/make", '{"title": "\\ud800"}', 400, "not valid JSON"),
        ("wordfind/make", {"title": "x" * 2_000_000}, 413, "limit of 2 MB"),
        ("wordfind/make", {"words": "cat"}, 400, '"words" must be a list'),
        ("wordfind/make", {"words": ["cat"], "directions": []}, 400, "at least one direction"),
        ("wordfind/make", {"words": ["cat", "dog", "hen", "pig"], "size": "3"}, 422, "try size"),
        ("wordfind/edit", {"saved": "{}"}, 400, "not a puzzle"),
        ("crossword/open", {"name": "a.puz", "data": "AAAA"}, 400, "a.puz"),
        ("crossword/fill", {"crossword": {"rows": ["." * 32]}}, 400, "limit of 31"),
        ("crossword/fill", {"crossword": MINI | {"rebus": {"9,9": "AB"}}}, 400, "'9,9'"),
        ("squares", {"rows": ["..", "."]}, 400, "row 2"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_gets_a_clear_message(api, route, body, status, message):
    content = body if isinstance(body, str) else json.dumps(body)
    reply = api.post(route, content=content, headers={"content-type": "application/json"})
    assert reply.status_code == status
    assert message in reply.json()["error"]


def encoded(data, name):
    return {"name": name, "data": base64.b64encode(data).decode()}


@pytest.mark.parametrize(
    ("route", "body", "words"),
    [
        ("wordfind/make", {"words": []}, "there are no words to hide: type some"),
        ("wordfind/make", {"words": ["a.txt"]}, "'a.txt' looks like a file, not a word"),
        ("wordfind/make", {"words": ["cat"], "seed": -1}, "seed must be a whole number"),
        ("wordfind/make", {"words": ["cat"], "directions": ["UP"]}, "directions takes some of"),
        ("wordfind/solve", {"grid": "AB\nCD", "min_length": 0}, "min length must be"),
        ("lists", encoded(b"caf\xe9", "a"), "it is a binary file, or must be saved as UTF-8"),
        ("crossword/save", {"crossword": MINI | {"title": "字"}, "format": "pdf"}, ": draw an SVG"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_reply_names_no_flag(api, route, body, words):
    message = api.post(route, json=body).json()["error"]
    assert words in message
    assert not re.search(r"(^| )--?[a-z]", message)


def test_users_text_that_looks_like_a_flag_is_left_alone(api):
    name = "my --wrap --timeout list"
    assert upload(api, b"caf\xe9", name)["error"].startswith(f"{name}, line 1")
    assert upload(api, b"cat\nr2d2\n", name)["notes"][0].startswith(f"{name}: skipped")
    assert "'1 --wrap'" in api.post("wordfind/make", json={"words": ["1 --wrap"]}).json()["error"]


def test_every_route_is_documented_and_refuses_an_empty_request(api):
    documented = (Path(__file__).parents[1] / "docs/serve.md").read_text("utf-8")
    for route in ACTIONS:
        assert f"`{route}`" in documented
        assert api.post(route, json={}).status_code == 400
        assert api.post(route, content="{}").status_code == 415


def test_a_path_is_never_opened(api, saved):
    path = str(saved("CAT\nORE\nWEB\n"))
    assert api.post("squares", json=MINI | {"list": path}).status_code == 404
    assert api.post("squares", json={"rows": path}).status_code == 400
    assert api.post("wordfind/solve", json={"grid": path, "words": ["cat"]}).status_code == 400


def test_each_request_gets_its_own_warnings(api):
    def notes(n):
        return upload(api, gzip.compress(b"cat\ndog\nr2d2\n"), f"list{n}")["notes"]

    with ThreadPoolExecutor(6) as pool:
        for n, [note] in enumerate(pool.map(notes, range(12))):
            assert note.startswith(f"list{n}: skipped 1 entry")


def test_candidates_follow_edits_scores_and_bans(api):
    mine = upload(api, b"cat;60\ncab;40\nore\nweb\ncow\nare\nteb\nbeb\n")["list"]

    def fitting(rows=MINI["rows"], slot="1A", **more):
        request = {"crossword": {"rows": rows}, "slot": slot, "list": mine, **more}
        return [
            word for word, _ in api.post("crossword/candidates", json=request).json()["candidates"]
        ]

    assert fitting() == ["CAT", "CAB"]
    assert fitting(["CA.", "...", "..B"], min_score=50) == ["CAT"]
    assert fitting(ban=["cat"]) == ["CAB"]
    assert fitting(["CAZ", "...", "..."]) == ["CAZ"]
    assert fitting(["...", "...", "..."], "2D") == ["ARE", "ORE"]


@pytest.mark.parametrize("title", ['../<b>&"\\', "CON", "", "Ж" * 200])
def test_any_title_gives_a_safe_file_name(api, title):
    request = {"crossword": MINI | {"title": title}, "format": "ipuz"}
    name = api.post("crossword/save", json=request).json()["name"]
    assert name.removesuffix("crossword.ipuz").replace("-", "a").isalnum() or not title
    assert len(name.encode()) < 255


def test_searches_are_limited_and_stop_when_their_callers_leave(api):
    with ExitStack() as stack:
        for _ in range(4):
            stack.enter_context(api.stream("POST", "squares", json=ENDLESS))
        assert api.post("squares", json=MINI).status_code == 429
        assert api.post("crossword/save", json={"crossword": MINI, "format": "puz"}).is_success
    assert any(api.post("squares", json=MINI).is_success for _ in range(40))


def test_ctrl_c_ends_the_server_quietly_during_a_search():
    with Server() as server, client_of(server) as api, api.stream("POST", "squares", json=ENDLESS):
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 130
        assert server.process.stderr.read() == ""


def test_a_port_in_use_is_explained(cli, server):
    code, _, err = cli("serve", "--port", server.port)
    assert code == 2
    assert "choose another with --port" in err


def test_the_shelf_drops_what_was_used_longest_ago():
    shelf = Shelf()
    for key in range(SHELF_LISTS + 1):
        shelf.put(key, Lexicon(["cat"]))
        assert shelf.get(0)
    assert shelf.get(1) is None


def test_a_reused_index_gives_the_library_s_candidates():
    lexicon = Lexicon(["cat", "cab", "ore", "web", "cow", "are", "teb", "beb", "at", "to"])
    for top, bottom in product(["...", "C..", "CAT", "CAW", "Z..", "#.."], ["...", "WEB"]):
        search = fill([top, "...", bottom], lexicon)
        quick = Diagnosis(search.problems[0], lexicon)
        for number, slot in enumerate(search.crossword.slots):
            assert quick.candidates(number) == list(search.candidates(slot))


def test_a_fill_stops_when_its_caller_leaves(api):
    hard = {"crossword": {"rows": ["." * 9] * 9}, "list": "english"}
    for _ in range(5):  # one more than there is room for
        with suppress(httpx.ReadTimeout):
            api.post("crossword/fill", json=hard, timeout=0.3)
    assert any(api.post("squares", json=MINI).is_success for _ in range(40))
