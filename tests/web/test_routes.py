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

import formist
from formist import Lexicon
from formist.web.app import ACTIONS, whole_page
from formist.web.lexicons import CACHED_LISTS, Cache
from support.paths import ROOT
from support.web_helpers import ENDLESS, Server

pytestmark = pytest.mark.xdist_group("web-api")
HARD = {"crossword": {"rows": ["." * 9] * 9}, "list": "english"}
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
        ("wordfind/make", {"words": [1]}, 400, '"words[0]" must be text'),
        ("wordfind/edit", {"saved": "{}", "action": None}, 400, '"action" is required'),
        ("lists", {"data": "!"}, 400, '"data" is not valid'),
        ("crossword/fill", {"crossword": MINI, "min_score": 1e16}, 400, '"min_score" is not valid'),
        ("wordfind/make", {"words": ["cat"], "directions": []}, 400, "at least one direction"),
        ("wordfind/make", {"words": ["cat", "dog", "hen", "pig"], "size": "3"}, 422, "try size"),
        ("wordfind/edit", {"saved": "{}", "action": "open"}, 400, "not a puzzle"),
        ("crossword/open", {"name": "a.puz", "data": "AAAA"}, 400, "a.puz"),
        ("crossword/fill", {"crossword": {"rows": ["." * 32]}}, 400, "limit of 31"),
        ("crossword/fill", {"crossword": MINI | {"rebus": {"9,9": "AB"}}}, 400, "'9,9'"),
        ("squares/trace", {"rows": ["..", "."]}, 400, "row 2"),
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
    documented = (ROOT / "docs/reference/routes.md").read_text("utf-8")
    for route in ACTIONS:
        assert f"`{route}`" in documented
        # A stream that has begun can give its error only as its last line.
        assert json.loads(api.post(route, json={}).text.splitlines()[-1])["kind"] == "input"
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


def test_the_cache_drops_what_was_used_longest_ago():
    cache = Cache()
    for key in range(CACHED_LISTS + 1):
        cache.put(key, Lexicon(["cat"]))
        assert cache.get(0)
    assert cache.get(1) is None


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("crossword/fill", HARD),
        ("crossword/polish", HARD),
        ("crossword/design", {"size": "15", "max_words": 54}),
    ],
)
def test_a_search_stops_when_its_caller_leaves(api, server, route, body):
    for _ in range(5):  # one more than there is room for
        with (
            suppress(httpx.ReadTimeout),
            api.stream("POST", route, json=body, timeout=0.3) as reply,
        ):
            assert reply.is_success
    assert server.is_free()


def test_a_streamed_reply_does_not_keep_its_connection(api):
    with api.stream("POST", "squares", json=ENDLESS) as reply:
        assert reply.headers["connection"] == "close"


def test_a_typed_entry_gets_no_score_that_the_list_does_not_give(api):
    mine = upload(api, b"cat;60\ncab;40\n")["list"]

    def reply(top, slot="1A"):
        crossword = {"rows": [top, "###", "..."]}
        request = {"crossword": crossword, "slot": slot, "list": mine, "min_score": 50}
        found = api.post("crossword/candidates", json=request).json()
        return found["candidates"], found["unlisted"]

    assert reply("CAT") == ([["CAT", 60]], False)
    assert reply("CAB") == ([["CAB", 40]], True)
    assert reply("TAC") == ([["TAC", 0]], True)
    assert reply("ZZZ", "2A") == ([["CAT", 60]], False)


def test_only_the_page_itself_writes_a_personal_list(personal_folder):
    request = {"personal": "mine", "words": ["cat"], "score": 70}
    foreign = [{"origin": "http://a.test"}, {"origin": "http://127.0.0.1:1"}, {"host": "a.test"}]
    foreign += [{"sec-fetch-site": site} for site in ("cross-site", "same-site")]
    with Server() as server, client_of(server) as api:
        for route, headers in product(["score", "remove"], foreign):
            assert (
                api.post(f"personal-lists/{route}", json=request, headers=headers).status_code
                == 403
            )
        for name in "../mine", "crossword", "":
            assert (
                api.post("personal-lists/score", json=request | {"personal": name}).status_code
                == 400
            )
        assert not personal_folder.exists()
        assert api.get(server.address, headers={"sec-fetch-site": "cross-site"}).is_success
        assert api.post("personal-lists/score", json=request).json()["created"]
    assert formist.export_list("mine") == "CAT;70\n"


def test_a_shape_s_name_never_opens_a_file(tmp_path, monkeypatch):
    (tmp_path / "heart").write_text("...\n")
    monkeypatch.chdir(tmp_path)
    with Server() as server, client_of(server) as api:
        request = {"words": ["cat"], "mask": "heart", "size": "9"}
        assert "#" in api.post("wordfind/make", json=request).json()["saved"]
        assert api.post("wordfind/make", json=request | {"mask": "./heart"}).status_code == 400


@pytest.mark.parametrize(
    ("text", "change", "after"),
    [
        ("1. cat\n2. dog\n3. hen", {"word": "dog"}, "1. cat\n3. hen"),
        ("1. cat 2. dog 3. hen", {"word": "dog"}, "1. cat 3. hen"),
        ("cat, Dog\nhen", {"word": "dog"}, "cat\nhen"),
        ("cat dog hen", {"word": "cat"}, "dog hen"),
        (
            "cat: No dog at all\ndog: It barks\nhen: It lays",
            {"word": "dog"},
            "cat: No dog at all\nhen: It lays",
        ),
        ("cat dog hen", {"action": "add", "word": "fox"}, "cat dog hen\nfox"),
        (
            "cat: It purrs\n",
            {"action": "add", "word": "fox", "clue": "Sly"},
            "cat: It purrs\nfox: Sly",
        ),
    ],
)
def test_an_edit_changes_only_its_word_in_the_text(api, text, change, after):
    saved = api.post("wordfind/make", json={"text": text, "size": "9"}).json()["saved"]
    request = {"saved": saved, "text": text, "action": "remove"} | change
    reply = api.post("wordfind/edit", json=request).json()
    assert (reply["text"], reply["notes"]) == (after, [])


def test_a_text_that_cannot_follow_an_edit_is_written_anew(api):
    request = {"text": "cat dog", "reading": "spaces", "size": "9"}
    request["saved"] = api.post("wordfind/make", json=request).json()["saved"]
    reply = api.post("wordfind/edit", json=request | {"action": "add", "word": "red fox"}).json()
    assert reply["text"] == "cat\t\ndog\t\nred fox\t"
    assert "written anew" in reply["notes"][0]


def test_messages_name_the_controls_that_a_request_describes(api):
    request = {"words": ["cat"], "directions": ["UP"], "controls": {"directions": "Ways {0}"}}
    assert api.post("wordfind/make", json=request).json()["error"].startswith("“Ways {0}” takes")


def test_every_control_that_a_message_names_is_on_the_page():
    folder = Path(formist.__file__).parent / "web"
    page = whole_page()
    labels = {
        x.strip() for x in re.findall(r'(?:>|data-tab=")([^<>:,"]+)', re.sub("“.*?”", "", page))
    }
    sources = [
        path for kind in ("py", "js", "css", "html", "svg") for path in folder.rglob(f"*.{kind}")
    ]
    lines = (line for path in sources for line in path.read_text("utf-8").splitlines())
    texts = (line for line in lines if not line.lstrip().startswith("*"))
    named = {name for text in texts for name in re.findall(r"“([A-Z.][^”{]*)”", text)}
    assert len(named) > 20
    assert named <= labels


@pytest.mark.parametrize("wrong", [7, "x", [7], {"a": 7}, -1, True])
def test_no_field_of_the_wrong_kind_breaks_a_route(api, wrong):
    words = {"text": "cat\ntea", "size": "9", "secret": [], "reading": "phrases", "language": "en"}
    saved = api.post("wordfind/make", json=words).json()["saved"]
    crossed = api.post("crisscross/make", json=words).json()["crisscross"]
    mine = {"list": upload(api, b"cat\nore\nweb\ncow\nare\nteb\n")["list"], "personal": "none"}
    grid = {"crossword": MINI | {"bars_right": [], "enumerations": {}}, **mine}
    sheet = {"format": "svg", "copies": 2, "paper": "a4", "large_print": False}
    requests = {
        "lists/look-up": {"pattern": "C..", "anagram": "tac", **mine},
        "wordfind/make": words | {"mask": "ring", "controls": {}},
        "wordfind/edit": words
        | {"saved": saved, "action": "turn", "word": "cat", "direction": "E"},
        "wordfind/copies": {"saved": saved, **sheet},
        "crisscross/make": words | {"seed": 1},
        "crisscross/copies": {"crisscross": crossed, **sheet},
        "crossword/check": grid | {"style": "british"},
        "crossword/polish": grid | {"polish": 1},
        "crossword/refill": grid | {"region": ["1,1"], "limit": 2},
        "crossword/save": grid | sheet | {"enumerate": True, "phrases": ["c at"], "contact": []},
        "squares/trace": {"text": "at to", "rows": ["..", ".."], "cube": False},
        "squares/save": {"squares": [["AT", "TO"]], "cube": False, **sheet},
    }
    for route, request in requests.items():
        assert api.post(route, json=request).is_success, route
        spoilt = [{key: wrong} for key in request]
        for part in request.keys() & {"crossword", "crisscross"}:
            spoilt += [{part: request[part] | {key: wrong}} for key in request[part]]
        for change in spoilt:
            assert api.post(route, json=request | change).status_code != 500, (route, change)


def test_the_review_knows_the_scale_and_the_language_of_the_whole_list(api):
    def kinds(text, **more):
        row, key = text.partition(";")[0].upper(), upload(api, text.encode())["list"]
        request = {"crossword": {"rows": [row]}, "list": key, **more}
        return {x["kind"] for x in api.post("crossword/check", json=request).json()["findings"]}

    assert "junk" in kinds("cat;20\nzebra;60\n")
    assert "junk" not in kinds("cat;20\nzebra;6000\n")
    assert "unpleasant" in kinds("arsch;50\nzebra;60\n", language="de")
